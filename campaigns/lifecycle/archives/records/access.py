"""A campaign, its people and its feeds."""

from typing import Annotated, Literal
from uuid import UUID

from pydantic import AwareDatetime, StrictBool, StringConstraints

from campaigns.lifecycle.archives.records.base import (
    Count,
    Key,
    Large,
    Name,
    Object,
    Record,
    Small,
)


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


class Message(Record):
    audience: UUID
    seq: Large
    version: Small
    text: str
    about: UUID | None = None
    patch: str | None = None
    created: AwareDatetime
