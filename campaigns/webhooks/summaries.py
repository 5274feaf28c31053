"""A feed told for a chat channel. Its words come from the feed's own messages, and so say no more than they do."""

import logging
from collections.abc import Collection, Iterable, Iterator, Sequence
from datetime import timedelta
from itertools import groupby
from typing import NamedTuple

from pydantic import BaseModel

from campaigns.feeds.encoders import Body
from campaigns.journal.presenters import paragraphs_of
from campaigns.mapmaking.exports.files import export
from campaigns.mapmaking.exports.subjects import ChartSubject
from campaigns.mapmaking.schemas.exports import ChartOptions
from campaigns.maps.models import Map
from campaigns.parties.models import Party
from campaigns.webhooks import notices
from campaigns.webhooks.discord import lines_of, packed
from rules.core.hexes import Labels
from rules.core.words import counted, spaced

DEBOUNCE = timedelta(minutes=1)
"""An open day is told so far after this much quiet, since play by post may rest there for hours."""
_HALTS = {"camp", "resumed", "blocked", "arrived", "travel_stopped", "stay_stopped"}
_WORTH_A_PICTURE = {"camp", "moved", "halted", "announced", "fled", "placed", "new_map"}
_TOLD_TO_BOTH = {"set_out", "split"}
_PICTURE = ChartOptions.model_validate({"format": "png", "radius": 5, "width": 900})

logger = logging.getLogger(__name__)


class Post(NamedTuple):
    subject: str
    text: str
    chart_of: str | None = None
    trail_of: str | None = None


# Only the fields that are told, of either feed's messages.
class _Event(BaseModel):
    type: str
    text: str
    secret: bool = False


class _Entry(BaseModel):
    id: str
    day: int
    date: str
    events: list[_Event]


class _Standing(BaseModel):
    name: str
    kind: str = "expedition"
    state: str = "active"
    day: int
    phase: str
    map: str
    hex: str
    mp: int
    left: str = ""
    """A message stored by the first release has only `mp`."""
    watch: str | None = None
    food_days: int | None
    water_days: int | None


class _Change(BaseModel):
    party_id: str
    party: _Standing
    chart: dict[str, object]
    entries: list[_Entry]
    retracted: list[str]
    redraw: bool = False

    @property
    def alters_the_picture(self) -> bool:
        return bool(self.chart or self.redraw or self.retracted) or self.has(_WORTH_A_PICTURE)

    def has(self, types: set[str]) -> bool:
        return any(event.type in types for entry in self.entries for event in entry.events)


def ready_to_post(messages: list[Body]) -> list[Body]:
    """Those that need no lull. So that a day reads as one, its steps wait for its end, a halt or a notice."""
    end, marching = 0, False
    for count, body in enumerate(messages, 1):
        if change := _change_in(body):
            marching = change.party.phase == "day" and not change.retracted and not change.has(_HALTS)
        marching = marching and not notices.is_notice(body)
        if not marching:
            end = count
    return messages[:end]


def posts_of(bodies: Sequence[Body], told_elsewhere: Collection[str] = ()) -> Iterator[Post]:
    """The notices of the parties that are `told_elsewhere` are left out."""
    # The message that brought a note is emptied when the note is changed, and the last about it has its words.
    latest = {body["id"]: body for body in bodies if body["type"] in ("note", "recap")}
    for are_notices, run in groupby(bodies, notices.is_notice):
        if not are_notices:
            yield from _posts_of_the_log(run)
            continue
        for body in (body for body in run if body["party_id"] not in told_elsewhere):
            yield from _posts_of_a_notice(latest.pop(body["id"], {}) if "id" in body else body)


def _posts_of_a_notice(body: Body) -> Iterator[Post]:
    if body and (party := Party.objects.filter(pk=body["party_id"]).first()):
        texts, subject = packed(notices.lines_for(body, party)), notices.SUBJECTS[body["type"]]
        for count, text in enumerate(texts, 1):
            trail_of = body["id"] if body["type"] == "recap" and count == len(texts) else None
            yield Post(f"{subject}, part {count}" if len(texts) > 1 else subject, text, trail_of=trail_of)


def _posts_of_the_log(bodies: Iterable[Body]) -> Iterator[Post]:
    by_party: dict[str, list[_Change]] = {}
    for change in _without_duplicates(filter(None, map(_change_in, bodies))):
        by_party.setdefault(change.party_id, []).append(change)
    for party_id, changes in by_party.items():
        texts = packed(_lines(changes))
        pictured = changes[-1].party.state == "active" and any(change.alters_the_picture for change in changes)
        heading = f"Day {day}" if (day := changes[-1].party.day) else "News"
        for count, text in enumerate(texts, 1):
            subject = f"{heading}, part {count}" if len(texts) > 1 else heading
            yield Post(subject, text, party_id if pictured and count == len(texts) else None)


def picture_of(party_id: str) -> bytes | None:
    """What the party's players know of the land around them, as of now."""
    party = Party.objects.select_related("map", "campaign").filter(pk=party_id).first()
    try:
        return export(ChartSubject(party, _PICTURE)).data if party else None
    except Exception:
        logger.exception("A chart could not be drawn, so its post goes without it.")
        return None


def _change_in(body: Body) -> _Change | None:
    return _Change.model_validate(body) if body.get("entries") or body.get("retracted") else None


def _without_duplicates(changes: Iterable[_Change]) -> Iterator[_Change]:
    """An order that makes a party tells the old one and then the new one the same, and referees hear both."""
    said: list[_Event] = []
    for change in changes:
        for entry in change.entries:
            entry.events = [event for event in entry.events if event not in said]
        said = [event for entry in change.entries for event in entry.events if event.type in _TOLD_TO_BOTH]
        yield change


def _lines(changes: list[_Change]) -> Iterator[str]:
    party = changes[-1].party
    written = [entry for change in changes for entry in change.entries]
    undone = {id for change in changes for id in change.retracted}
    # What was undone before it was told needs no word.
    entries = [entry for entry in written if entry.id not in undone and entry.events]
    if undone - {entry.id for entry in written}:
        yield from lines_of(f"{party.name}: the referee has taken back the latest of what was told.", "**{}**")
    elif not entries:
        return
    for (day, date), run in groupby(entries, lambda entry: (entry.day, entry.date)):
        yield from lines_of(" · ".join(filter(None, (party.name, f"Day {day}" if day else "", date))), "### {}")
        yield from _prose([event for entry in run for event in entry.events])
    if party.kind == "expedition" and party.state == "active":
        map = Map.objects.filter(pk=party.map).first()
        yield from lines_of(_standing(party, map.naming if map else Labels.DIGITS), "-# {}")
        yield from notices.link("Open the map", notices.map_of(map.campaign_id, changes[-1].party_id)) if map else ()


def _prose(events: list[_Event]) -> Iterator[str]:
    for paragraph in paragraphs_of([event for event in events if not event.secret]):
        yield from lines_of(paragraph.text, {"told": "> {}", "notable": "**{}**"}.get(paragraph.tone, "{}"))
    yield from lines_of(" ".join(event.text for event in events if event.secret), "*Secret:* {}")


def _standing(party: _Standing, labels: Labels) -> str:
    left = ", ".join(filter(None, (spaced(party.watch or ""), f"{party.left or f'{party.mp} MP'} left")))
    doing = {"camp": "in camp", "day": left}.get(party.phase, "halted")
    stores = {"food": party.food_days, "water": party.water_days}
    lasting = (f"{name} for {counted(days, 'day', 'days')}" for name, days in stores.items() if days is not None)
    return " · ".join((f"Now day {party.day}, in {labels.shown(party.hex)}, {doing}", *lasting))
