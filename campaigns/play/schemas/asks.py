"""What the API and the feeds say of the rolls that an order waits for."""

import uuid
from typing import Literal

from pydantic import BaseModel, Field

from campaigns.feeds.messages import PlayersMessage, RefereesMessage
from rules.core.fields import Input
from rules.core.orders import Total


class AskChoice(BaseModel):
    total: int
    name: str


class AskView(BaseModel):
    """A roll that someone is asked to make. It never has a target, a day or a hex."""

    id: uuid.UUID
    name: str = Field(description="The roll's, as in `ask_for`.")
    title: str = Field(description="What it is for, such as Navigation.")
    text: str = Field(description="As in “Wick, roll Survival (d20 +3)”.")
    member: str | None = Field(description="Whose roll it is. With none, it is the referee's own.")
    player: uuid.UUID | None = Field(description="The seat that plays that member. With none, the referee answers.")
    dice: str
    least: int = Field(description="The lowest total that the dice can show.")
    most: int
    bonus: int = Field(description="What the member's sheet adds. The server adds this, and any other modifiers.")
    choices: list[AskChoice] = Field(description="For the weather: its names, each with a total that gives it.")
    total: int | None = Field(description="What the dice showed, once it is answered.")
    faces: list[int] = Field(description="Each die, if the server rolled them.")


class AskAnswer(Input):
    total: Total | None = Field(None, description="What real dice show, before modifiers. Left out, they are rolled.")


class KnownAsksMessage(PlayersMessage):
    """All the rolls that the party's players are now asked for. It replaces the last such message."""

    type: Literal["asks"] = "asks"
    party_id: uuid.UUID
    asks: list[AskView]
    new: list[str] = Field([], description="The `text` of those that the last such message did not have.")


class WaitingOrder(BaseModel):
    id: uuid.UUID
    text: str
    so_far: list[str] = Field(description="The last lines that lead to the rolls. They are not in the log yet.")
    held: bool = Field(False, description="The curtain keeps asks from their players, until a `release` of everything.")
    answered: list[AskView] = Field(description="The latest of its rolls that have been made.")


class TrueAsksMessage(RefereesMessage):
    """All the rolls that a party's order now waits for. It replaces the last such message about that party."""

    type: Literal["asks"] = "asks"
    party_id: uuid.UUID
    asks: list[AskView]
    waiting: WaitingOrder | None = Field(description="Null once the order no longer waits.")
    refusal: str | None = Field(None, description="Why it could not be played after all.")
