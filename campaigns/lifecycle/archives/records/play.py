"""Orders and the log, and the referee's tables, reminders and wanderers."""

from typing import Annotated, Literal
from uuid import UUID

from pydantic import AwareDatetime, Field, StrictBool, StringConstraints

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
    Small,
)
from rules.core.calendar import DateNumber
from rules.core.fields import Label
from rules.core.reminders import Words
from rules.core.tables import TableKind
from rules.core.wanderers import Course


class Table(Record):
    kind: TableKind
    name: Name
    text: str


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
