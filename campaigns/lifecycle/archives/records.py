"""The campaign file's lines: a class for each kind. These define the format, independently of the models.

A file of any earlier version must still open. So for any change here, other than a new section or a new field with a
default, increase `reader.VERSION` and add a step to `upgrades.UPGRADES`.
"""

from typing import Annotated, Any, Literal
from uuid import UUID

from pydantic import AwareDatetime, Base64Bytes, BaseModel, ConfigDict, Field, StrictBool, StringConstraints

from rules.core.calendar import DateNumber
from rules.core.chart import Known
from rules.core.fields import Label
from rules.core.hexes import Labels, Layout
from rules.core.limits import (
    ALIASES_OF_A_PAGE,
    CHARACTERS_IN_A_KIND,
    CHARACTERS_IN_A_NAME,
    CHARACTERS_IN_A_TEXT,
    HIGHEST_HEX_NUMBER,
    MILES_TO_A_HEX,
)
from rules.core.members import Status
from rules.core.party import Kind, State
from rules.core.places import BarrierKind, Crossing, Found, PathKind, Zone
from rules.core.prices import PriceList
from rules.core.reminders import Words
from rules.core.stores import Food, Quality
from rules.core.tables import TableKind
from rules.core.wanderers import Course

Name = Annotated[str, StringConstraints(max_length=CHARACTERS_IN_A_NAME)]
Key = Annotated[str, StringConstraints(max_length=40)]
Text = Annotated[str, StringConstraints(max_length=CHARACTERS_IN_A_TEXT)]
Exact = Annotated[str, StringConstraints(pattern=r"^[0-9]+(/[1-9][0-9]*)?$")]
Weight = Annotated[Exact, StringConstraints(max_length=40)]
Small = Annotated[int, Field(strict=True, ge=0, lt=2**15)]
Count = Annotated[int, Field(strict=True, ge=0, le=10**9)]
Large = Annotated[int, Field(strict=True, ge=0, le=10**18)]
Signed = Annotated[int, Field(strict=True, ge=-(10**9), le=10**9)]
# Wider than a printed number, since a slanted axis and a lost party's reckoning both reach past those.
Coordinate = Annotated[int, Field(strict=True, ge=-10 * HIGHEST_HEX_NUMBER, le=10 * HIGHEST_HEX_NUMBER)]
Side = Annotated[int, Field(strict=True, ge=0, le=2)]
Object = dict[str, Any]


class Record(BaseModel):
    model_config = ConfigDict(extra="forbid", use_enum_values=True, defer_build=True)


class Campaign(Record):
    id: UUID
    name: Name
    ruleset: Key
    ruleset_text: str = ""
    house_rules: Object
    rules_set_aside: list[Object] = []
    calendar: list[Object]
    almanac: Object = {}
    seed: Annotated[str, StringConstraints(min_length=1, max_length=64)]
    last_map_number: Count
    created: AwareDatetime


class Audience(Record):
    id: UUID
    name: Name
    for_referees: StrictBool


class Seat(Record):
    id: UUID
    name: Name
    role: Literal["referee", "player", "spectator", "observer"]
    audience: UUID
    is_owner: StrictBool
    is_person: StrictBool
    created: AwareDatetime


class Table(Record):
    kind: TableKind
    name: Name
    text: str


class Map(Record):
    id: UUID
    number: Count
    name: Name
    layout: Layout
    labels: Labels = Labels.DIGITS
    miles: Annotated[int, Field(strict=True, ge=1, le=MILES_TO_A_HEX)] = 6
    first_column: Coordinate
    last_column: Coordinate
    first_row: Coordinate
    last_row: Coordinate
    created: AwareDatetime


class Region(Record):
    id: Large
    map: UUID
    name: Name
    tribe: Name


class Located(Record):
    map: UUID
    column: Coordinate
    row: Coordinate


class Hex(Located):
    terrain: Name
    zone: Zone
    region: Large | None
    description: Text
    notes: Text


class Feature(Located):
    id: UUID
    key: Key
    position: Count
    name: Name
    kind: Annotated[str, StringConstraints(max_length=CHARACTERS_IN_A_KIND)]
    text: Text
    notes: Text
    found: Found
    height: Count
    water: StrictBool
    shelter: StrictBool
    prices: PriceList


class Page(Record):
    id: UUID
    name: Name
    aliases: Annotated[list[Name], Field(max_length=ALIASES_OF_A_PAGE)]
    kind: Annotated[str, StringConstraints(max_length=CHARACTERS_IN_A_KIND)]
    text: Text
    generated_with: UUID | None = None


class Path(Located):
    side: Side
    kind: PathKind


class Barrier(Located):
    side: Side
    kind: BarrierKind
    crossing: Literal[Crossing, ""]


class Reminder(Record):
    id: UUID
    text: Words
    players_text: Words
    date_number: DateNumber | None
    days_after_found: Small | None
    every: Annotated[Small, Field(ge=1)] | None
    map: UUID | None
    column: Coordinate | None
    row: Coordinate | None
    feature: UUID | None
    reveal: UUID | None
    hide: UUID | None
    generated: StrictBool = False


class Wanderer(Record):
    id: UUID
    map: UUID
    name: Name
    route: list[Label]
    course: Course
    hexes_a_day: Annotated[Exact, StringConstraints(max_length=20)]
    date_number: DateNumber
    last_date_number: DateNumber | None
    appearing: str
    text: Words


class Picture(Record):
    id: UUID
    map: UUID
    width: Annotated[Count, Field(ge=1)]
    height: Annotated[Count, Field(ge=1)]
    grid: Object | None
    safe: StrictBool


class Tile(Record):
    picture: UUID
    level: Small
    x: Small
    y: Small
    webp: Base64Bytes


class Handout(Record):
    id: UUID
    name: Name
    created: AwareDatetime
    map: UUID | None
    column: Coordinate | None
    row: Coordinate | None
    feature_key: Key
    page: UUID | None
    width: Small
    height: Small
    digest: Annotated[str, StringConstraints(pattern="^[0-9a-f]{64}$")]
    thumbnail: Base64Bytes
    webp: Base64Bytes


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


class Order(Record):
    id: UUID
    party: UUID
    given_by: UUID | None
    by_referee: StrictBool
    version: Small
    body: Object
    approval: Object | None
    wait: Object | None = None
    created: AwareDatetime
    status: Literal["proposed", "pending", "waiting", "done", "refused", "failed"]
    code: Key
    detail: str
    seq: Large | None
    public: StrictBool
    shown_as: Literal["", "proposed", "replaced"] = ""


class Ask(Record):
    id: UUID
    order: UUID
    place: Annotated[str, StringConstraints(max_length=300)]
    name: Name
    dice: Name
    member_key: Key
    member: Name
    skill: Annotated[str, StringConstraints(max_length=300)]
    bonus: Signed
    choices: list[Object]
    faces: list[Count]
    total: Signed | None


class Entry(Record):
    id: UUID
    party: UUID
    order: UUID
    first: StrictBool
    day: Count
    date: Count
    public: StrictBool
    version: Small
    played: Object
    before: Object
    events: list[Object]
    held: Object | None = None
    stages: list[Object] | None = None
    handover: Object | None
    map: UUID | None
    steps: list[list[list[Coordinate]]]
    bearings: StrictBool
    food: Large
    water: Large


class Weather(Record):
    entry: UUID
    map: UUID
    date: Count
    total: Signed


class KeyUse(Located):
    entry: UUID


class Redo(Record):
    order: UUID
    party_number: Count
    name: str
    version: Small
    outcome: Object


class Writing(Record):
    id: UUID
    author: UUID | None
    by: Name
    edited_by: Name
    text: Text


class Note(Writing):
    party: UUID
    day: Count
    secret: StrictBool
    held: StrictBool = False


class Recap(Writing):
    party: UUID
    title: Name
    day: Count
    xp: Count
    picture: Base64Bytes
    through_seq: Large
    through_lines: Count
    created: AwareDatetime


class Pin(Writing, Located):
    audience: UUID
    kind: Literal["note", "rumour"]
    truth: Literal["undecided", "true", "false"]
    lineage: str
    moves: Count = 0
    true_column: Coordinate | None = None
    true_row: Coordinate | None = None


class Unpinned(Record):
    audience: UUID
    lineage: str


class Edit(Record):
    id: Large
    map: UUID
    author: UUID
    summary: str
    undone: StrictBool
    order: UUID | None


class Patch(Record):
    edit: Large
    layer: str
    places: list[list[Any]]
    size: Count
    before: Any
    after: Any
    undone: StrictBool


class Message(Record):
    audience: UUID
    seq: Large
    version: Small
    text: str
    about: UUID | None = None
    patch: str | None = None
    created: AwareDatetime
