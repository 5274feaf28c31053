"""A day in words, for the page and the export alike."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple, Protocol

from campaigns.journal.days import Day
from campaigns.journal.ways import Way, step_in
from rules.core.schemas import RefereeEventView
from rules.core.words import counted

_TONES = dict.fromkeys(("description", "view", "page_given"), "told") | dict.fromkeys(
    ("found", "reached", "revealed", "landmark", "announced", "hazard", "bearings", "lost", "new_map", "news"),
    "notable",
)
"""These get a paragraph each. The rest run on as prose."""
_WAY = "way"
_OF_A_PLACE = {"description", "found", "reached", "hazard"}
_INTERRUPTS = {
    "announced",
    "encounter_closed",
    "bearings",
    "lost",
    "detour",
    "fled",
    "placed",
    "new_map",
    "mode",
    "camp",
}
_BOOKKEEPING = {"way_kept"}
_LEAD = re.compile(r"[^\W\d_][^:.!?]{0,59}:(?= |$)")


class _Event(Protocol):
    @property
    def type(self) -> str: ...
    @property
    def text(self) -> str: ...


@dataclass(frozen=True)
class Paragraph:
    tone: str
    text: str
    place: str
    """The hex on the day's way that it tells of."""


class _Line(NamedTuple):
    type: str
    text: str
    place: str = ""


@dataclass(frozen=True)
class DayInWords:
    day: Day

    @property
    def title(self) -> str:
        return f"Day {self.day.day}" if self.day.day else "Setting out"

    @property
    def march(self) -> str:
        trail = self.day.trail
        if not trail:
            return ""
        first, last = trail[0].labels.shown(trail[0].hexes[0]), trail[-1].labels.shown(trail[-1].hexes[-1])
        if steps := sum(len(march.hexes) - 1 for march in trail):
            return f"{counted(steps, 'hex', 'hexes')}, {first} to {last}"
        return f"In {last}"

    @property
    def trails(self) -> str:
        """JSON for the map."""
        return self.day.model_dump_json(include={"day", "trail", "believed_trail"})

    @property
    def paragraphs(self) -> list[Paragraph]:
        return paragraphs_of(event for event in self.day.events if not _is_secret(event))

    @property
    def secrets(self) -> list[str]:
        return [event.text for event in self.day.events if _is_secret(event)]


def paragraphs_of(events: Iterable[_Event]) -> list[Paragraph]:
    """A paragraph each for the morning, the march and the evening, split further at notable events."""
    runs: list[list[_Line]] = []
    for line in _with_steps_joined(events):
        if not runs or line.type in ("camp", _WAY) or line.type in _TONES or runs[-1][0].type in _TONES:
            runs.append([])
        runs[-1].append(line)
    return [Paragraph(_TONES.get(run[0].type, ""), " ".join(line.text for line in run), run[0].place) for run in runs]


def _with_steps_joined(events: Iterable[_Event]) -> list[_Line]:
    """The day's steps are one sentence, where the first of them was. Only what interrupts the march starts another."""
    lines: list[_Line] = []
    way, start = Way([]), 0
    for event in events:
        if event.type in ("moved", "underway") and (step := step_in(event.text)):
            if not way.steps:
                start = len(lines)
                lines.append(_Line(_WAY, ""))
            way.steps.append(step)
            lines[start] = _Line(_WAY, way.sentence)
        elif event.type not in _BOOKKEEPING:
            place = way.entered[-1].hex if way.entered and event.type in _OF_A_PLACE else ""
            lines.append(_Line(event.type, event.text, place))
        if event.type in _INTERRUPTS:
            way = Way([])
    return lines


def recap_lines(text: str) -> list[list[tuple[str, str]]]:
    """Its blocks of lines. A line may have a lead to set in bold, such as "Day 3:"."""
    blocks = (run for filled, run in groupby(map(str.strip, text.splitlines()), bool) if filled)
    return [[_led(line) for line in block] for block in blocks]


def _led(line: str) -> tuple[str, str]:
    lead = _LEAD.match(line)
    return (lead[0], line[lead.end() :].strip()) if lead else ("", line)


def _is_secret(event: _Event) -> bool:
    return isinstance(event, RefereeEventView) and event.secret
