"""What the API and the feeds say of the journal and the pins."""

import uuid
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, StringConstraints

from campaigns.feeds.messages import Panels, PlayersMessage, RefereesMessage
from campaigns.journal.models import PinKind, Truth
from rules.core import schemas
from rules.core.fields import Flag, Input, Label
from rules.core.hexes import Labels, Layout

CHARACTERS_IN_A_NOTE = 5_000
CHARACTERS_IN_A_PIN = 500
CHARACTERS_IN_A_RECAP = 20_000
_OF_TRUTH = "Whether a rumour is true. Only referees give it or get it."

NoteText = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=CHARACTERS_IN_A_NOTE)]
PinText = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=CHARACTERS_IN_A_PIN)]


class NewNote(Input):
    day: int = Field(strict=True, ge=0, lt=2**31, description="One that has begun, or 0 for setting out.")
    text: NoteText
    secret: Flag = Field(False, description="For referees only.")


class NoteChange(Input):
    text: NoteText | None = None
    secret: Flag | None = None


class NewPin(Input):
    hex: Label
    kind: PinKind = "note"
    text: PinText
    truth: Truth | None = Field(None, description=_OF_TRUTH)


class PinChange(Input):
    hex: Label | None = None
    kind: PinKind | None = None
    text: PinText | None = None
    truth: Truth | None = Field(None, description=_OF_TRUTH)


class _WritingView(BaseModel):
    model_config = ConfigDict(from_attributes=True)

    id: uuid.UUID
    author: uuid.UUID | None = Field(
        validation_alias="author_id", description="Their seat, unless they have left the campaign."
    )
    by: str
    edited_by: str = Field(description="Who last changed the words, if not their author.")
    text: str = Field(description="Plain text.")


class NoteView(_WritingView):
    day: int
    secret: bool = Field(description="Only referees get such a note.")
    held: bool = Field(False, description="Players get it once the curtain holds nothing of its day.")


class RecapView(_WritingView):
    title: str
    day: int = Field(description="The party's day when the session ended.")
    has_picture: bool = Field(description="Of its trail, at `picture/`. It has none if the party did not move.")


class SheetNotes(BaseModel):
    id: uuid.UUID = Field(description="The character's.")
    member: str
    text: str = Field(description="Plain text, which only the character's player and the referees get.")


class SheetNotesChange(Input):
    text: Annotated[str, StringConstraints(strip_whitespace=True, max_length=CHARACTERS_IN_A_NOTE)] | None = None


class PinView(_WritingView):
    hex: str = Field(validation_alias="label")
    kind: PinKind


class RefereePinView(PinView):
    truth: Truth = Field(description=_OF_TRUTH)


def pin_view(pin: object, *, referee: bool) -> RefereePinView | PinView:
    return (RefereePinView if referee else PinView).model_validate(pin)


class NoteMessage(PlayersMessage, RefereesMessage):
    """A note has been written, changed or deleted."""

    type: Literal["note"] = "note"
    party_id: uuid.UUID
    id: uuid.UUID
    note: NoteView | None = Field(description="Null when it is gone.")
    new: bool = Field(False, description="This feed has not had it before.")
    panels: Panels = ["log"]


class RecapMessage(PlayersMessage, RefereesMessage):
    """A session's recap has been posted, changed or deleted."""

    type: Literal["recap"] = "recap"
    party_id: uuid.UUID
    id: uuid.UUID
    recap: RecapView | None = Field(description="Null when it is gone.")
    new: bool = Field(False, description="It has just been posted.")


class _PinMessage(BaseModel):
    type: Literal["pin"] = "pin"
    party_id: uuid.UUID
    map: uuid.UUID
    id: uuid.UUID


class PinMessage(_PinMessage, PlayersMessage):
    """A pin has been placed, changed or taken away."""

    pin: PinView | None = Field(description="Null when it is gone.")


class RefereePinMessage(_PinMessage, RefereesMessage):
    """A pin has been placed, changed, judged or taken away."""

    pin: RefereePinView | None = Field(description="Null when it is gone.")


class March(BaseModel):
    """An unbroken line of hexes. There is only one where the party stood still."""

    map: uuid.UUID
    layout: Layout
    labels: Labels
    hexes: list[str]


class _Day(BaseModel):
    day: int = Field(description="0 is setting out.")
    date: str
    undone: bool = Field(description="It has been taken back, and is here only for its notes and recaps.")
    food: int | None = Field(description="Left at its end, or so far.")
    water: int | None
    trail: list[March]
    put_right: bool = Field(description="The party was lost, and has since learned where it went.")
    notes: list[NoteView]
    recaps: list[RecapView] = Field(description="Of the sessions that ended on this day.")


class KnownDay(_Day):
    events: list[schemas.EventView]


class TrueDay(_Day):
    events: list[schemas.RefereeEventView]
    believed_trail: list[March] = Field(description="What the players have in its place, if that differs.")
