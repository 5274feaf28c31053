"""What a feed can carry. Each app declares its own messages, and the schema lists every subclass that has a `type`."""

import uuid
from typing import Annotated, Literal

from pydantic import BaseModel, Field

from campaigns.access.models import Role

Panels = Annotated[list[str], Field(description="For the pages: which of their panels to load again.")]


class Numbered(BaseModel):
    seq: int = Field(0, description="From 1, without gaps.")  # `publish` gives it


class PlayersMessage(Numbered):
    """A message of a party's feed."""


class RefereesMessage(Numbered):
    """A message of the referees' feed."""


class PeopleMessage(RefereesMessage):
    """Someone has joined, left or moved: read the people again."""

    type: Literal["people"] = "people"
    panels: Panels = ["people"]


class HeartbeatMessage(BaseModel):
    """The socket has caught up, and is alive."""

    type: Literal["heartbeat"] = "heartbeat"
    latest: int = Field(description="The feed's newest number.")


class PresentPerson(BaseModel):
    id: uuid.UUID
    name: str
    role: Role


class PresenceMessage(BaseModel):
    """Who is connected. Only on a referees' socket that was opened with `?presence`."""

    type: Literal["presence"] = "presence"
    people: list[PresentPerson]


class TrialMessage(BaseModel):
    """What a webhook's test sends."""

    type: Literal["test"] = "test"
