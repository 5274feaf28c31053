"""A map or a chart, set out as a booklet: its key, its pages and an index."""

import re
import unicodedata
from collections import defaultdict
from contextlib import suppress
from itertools import groupby
from typing import Any

from campaigns.mapmaking.exports.concurrency import turn
from campaigns.mapmaking.exports.subjects import Subject
from campaigns.maps.drafts import Draft, DraftFeature, Number
from campaigns.maps.links import LINK, Link, links_of, name_key
from campaigns.maps.notes import render_notes
from rules.core.hexes import LabelError
from rules.core.places import FOUND_WORDS
from rules.core.prices import written
from rules.core.refusal import Refusal

ENTRIES_IN_A_GAZETTEER = 5_000
CHARACTERS_IN_A_GAZETTEER = 1_500_000


def gazetteer_of(subject: Subject) -> dict[str, Any]:
    with turn():
        plate = subject.plate()
        pictures = defaultdict(list)
        for handout, at, owner in subject.attach(plate.draft):
            pictures[id(owner) if owner else at].append(handout)
        book = _Book(plate.draft, {id: terrain.name for id, terrain in plate.terrains.items()}, pictures)
        return {
            "title": plate.title,
            "subtitle": plate.subtitle,
            "wide": len(plate.columns) > 1.5 * len(plate.rows),
            "regions": book.regions(),
            "hexes": book.hexes(),
            "pages": book.pages(),
            "index": book.index(),
            "mixed": any(book.secrets) and any(book.told),
        }


class _Book:
    def __init__(self, draft: Draft, terrains: dict[str, str], pictures: dict[Any, list[Any]]) -> None:
        self._draft, self._terrains, self._pictures = draft, terrains, pictures
        self._keyed = {
            at: hex
            for at, hex in sorted(draft.hexes.items())
            if hex.description or hex.notes or hex.features or at in pictures
        }
        self._features = [(at, feature) for at, hex in self._keyed.items() for feature in hex.features]
        self.secrets = [hex.notes for hex in self._keyed.values()] + [feature.notes for _, feature in self._features]
        self.told = [hex.description for hex in self._keyed.values()] + [feature.text for _, feature in self._features]
        self._check_length()
        self._pages = {name_key(alias): n for n, page in enumerate(draft.pages) for alias in page.aliases}
        self._pages |= {name_key(page.name): n for n, page in enumerate(draft.pages)}
        self._places = {name_key(feature.name): at for at, feature in reversed(self._features)}
        self._mentions: dict[int, dict[Number, None]] = defaultdict(dict)

    def _check_length(self) -> None:
        texts = self.told + [page.text for page in self._draft.pages]
        if len(texts) > ENTRIES_IN_A_GAZETTEER or sum(map(len, texts + self.secrets)) > CHARACTERS_IN_A_GAZETTEER:
            raise Refusal(
                "area_too_large",
                f"A gazetteer holds {ENTRIES_IN_A_GAZETTEER:,} keyed hexes, features and pages, and "
                f"{CHARACTERS_IN_A_GAZETTEER:,} characters. Choose a smaller area, with From hex and To hex.",
            )

    def regions(self) -> list[dict[str, Any]]:
        numbers = defaultdict(list)
        for at, hex in sorted(self._draft.hexes.items()):
            if hex.region:
                numbers[hex.region].append(at)
        return [
            {"name": name, "tribe": self._draft.tribes.get(name), "around": self._label(hexes[len(hexes) // 2])}
            for name, hexes in sorted(numbers.items(), key=lambda region: _filed(region[0]))
        ]

    def hexes(self) -> list[dict[str, Any]]:
        return [
            {
                "label": self._label(at),
                "terrain": self._terrains.get(hex.terrain or "", hex.terrain),
                "facts": ", ".join(filter(None, [hex.region, hex.zone if hex.zone != "wilderness" else None])),
                "text": hex.description,
                "notes": self._notes(hex.notes, at),
                "pictures": self._pictures.get(at, ()),
                "features": [self._feature(at, feature) for feature in hex.features],
            }
            for at, hex in self._keyed.items()
        ]

    def _feature(self, at: Number, feature: DraftFeature) -> dict[str, Any]:
        facts = [
            feature.kind != "site" and feature.kind,
            feature.height and f"{feature.height:,} ft",
            feature.water and "water",
            feature.shelter and "shelter",
            feature.prices and f"prices: {written(feature.prices)}",
        ]
        return {
            "name": feature.name,
            "facts": ", ".join(str(fact) for fact in facts if fact),
            "hidden": feature.found != "entering" and FOUND_WORDS[feature.found],
            "text": feature.text,
            "notes": self._notes(feature.notes, at),
            "pictures": self._pictures.get(id(feature), ()),
        }

    def pages(self) -> list[dict[str, Any]]:
        return [
            page.facts()
            | {"text": "", "notes": self._notes(page.text, None), "pictures": self._pictures.get(id(page), ())}
            for page in self._draft.pages
        ]

    def index(self) -> list[tuple[str, list[dict[str, Any]]]]:
        """By first letter: each feature with its hexes, and each page with the hexes that mention it."""
        places: dict[str, dict[Number, None]] = defaultdict(dict)
        for at, feature in self._features:
            places[feature.name][at] = None
        entries: list[dict[str, Any]] = [{"name": name, "hexes": hexes} for name, hexes in places.items()]
        entries += [
            {"name": page.name, "page": n + 1, "hexes": self._mentions[n]} for n, page in enumerate(self._draft.pages)
        ]
        for entry in entries:
            entry["hexes"] = [self._label(at) for at in entry["hexes"]]
        entries.sort(key=lambda entry: _filed(entry["name"]))
        return [(letter, list(alike)) for letter, alike in groupby(entries, lambda each: _initial(each["name"]))]

    def _label(self, at: Number) -> str:
        return self._draft.labels.of(*at)

    def _notes(self, text: str, within: Number | None) -> str:
        return render_notes(LINK.sub(lambda link: self._link(link[0], within), text), {})

    def _link(self, source: str, within: Number | None) -> str:
        """Paper cannot be clicked, so a link to a place gives its hex."""
        if not (link := next(links_of(source), None)):
            return source
        words = link.words or link.name or link.heading
        if at := self._hex(link):
            label = self._label(at)
            shown = label if words.upper() in (label, link.name.upper()) and self._number(link) else words
            beside = f" ({label})" if shown != label and at != within else ""
            return f"[{shown}](#hex-{label}){beside}" if at in self._keyed else shown + beside
        page = next((self._pages[key] for key in link.keys if key in self._pages), None)
        if page is not None and within:
            self._mentions[page][within] = None
        return words if page is None else f"[{words}](#page-{page + 1})"

    def _hex(self, link: Link) -> Number | None:
        return self._number(link) or next((self._places[key] for key in link.keys if key in self._places), None)

    def _number(self, link: Link) -> Number | None:
        with suppress(LabelError):
            return self._draft.labels.parse(link.target.upper())
        return None


def _filed(name: str) -> str:
    """Without its accents and its article."""
    letters = "".join(each for each in unicodedata.normalize("NFKD", name) if not unicodedata.combining(each))
    return re.sub(r"^\W*(?:(?:the|an?) )?", "", letters.casefold())


def _initial(name: str) -> str:
    return first.upper() if (first := _filed(name)[:1]).isalpha() else "#"
