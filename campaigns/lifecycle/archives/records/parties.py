"""Parties, what they carry and what they have charted."""

from uuid import UUID

from pydantic import StrictBool

from campaigns.lifecycle.archives.records.base import (
    Coordinate,
    Count,
    Exact,
    Key,
    Large,
    Located,
    Name,
    Object,
    Record,
    Signed,
    Text,
    Weight,
)
from rules.core.chart import Known
from rules.core.members import Status
from rules.core.party import Kind, State
from rules.core.stores import Food, Quality


class Party(Located):
    id: UUID
    number: Count
    audience: UUID
    name: Name
    kind: Kind
    state: State
    origin: UUID | None
    heir: UUID | None
    set_out: Count
    day: Count
    coins: Large
    water: Large
    containers: Large
    direct_orders: StrictBool
    curtain: StrictBool = False
    released: Object | None = None
    progress: Object


class Witness(Record):
    party: UUID
    seat: UUID


class Reader(Record):
    party: UUID
    audience: UUID


class Character(Record):
    id: UUID
    key: Key
    party: UUID | None
    position: Count
    player: UUID | None
    name: Name
    kind: Key
    hireling: StrictBool
    status: Status
    level: Count
    xp: Count = 0
    hp: Count | None
    max_hp: Count | None
    damage: Count = 0
    gear: Weight
    speed: Count | None
    flies: StrictBool
    rides: Key | None
    sheet: dict[Key, StrictBool | Signed | Name | list[Key]]
    tracks: dict[Key, Count]
    counts: dict[Key, Signed]
    hungry_days: Count
    thirsty_days: Count
    morale: Signed
    home_on: Count | None
    notes: Text = ""


class Lot(Record):
    party: UUID
    kind: Food
    quality: Quality
    count: Large
    date: Count
    age: Exact


class Cargo(Record):
    party: UUID
    name: Name
    weight: Weight
    coins: Large
    value: Large


class Cache(Located):
    key: Key
    date: Count
    left_by: Name
    dungeon: StrictBool
    stores: Object


class ChartedHex(Located):
    audience: UUID
    known: Known
    date: Count
    terrain: Name | None
    description: Text
    paths: list[Object]
    barriers: list[Object]
    features: list[Object]
    source: list[Coordinate] | None
