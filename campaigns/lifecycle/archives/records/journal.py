"""What people have written: notes, recaps and pins."""

from typing import Literal
from uuid import UUID

from pydantic import AwareDatetime, Base64Bytes, StrictBool

from campaigns.lifecycle.archives.records.base import (
    Coordinate,
    Count,
    Large,
    Located,
    Name,
    Record,
    Text,
)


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
