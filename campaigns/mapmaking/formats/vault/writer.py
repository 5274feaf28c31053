"""Writes a draft as notes: one for each keyed hex, feature, region and page, so that Obsidian follows their links."""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import count
from pathlib import PurePosixPath
from typing import Any, NamedTuple

from campaigns.mapmaking.formats import sheets
from campaigns.mapmaking.formats.fingerprints import digest, fingerprint
from campaigns.mapmaking.formats.limits import BYTES_IN_A_FILE, BYTES_OF_NOTES, NOTES_IN_AN_EXPORT
from campaigns.mapmaking.formats.vault.archive import zipped
from campaigns.mapmaking.formats.vault.contents import FEATURES, HEADINGS, PAGES, Contents
from campaigns.mapmaking.formats.vault.manifest import MANIFEST, Entry, Manifest, Type
from campaigns.mapmaking.formats.vault.notes import (
    MARK,
    Note,
    for_players,
    for_referees,
    on_any_disk,
    safe_stem,
    written,
)
from campaigns.maps.drafts import Draft, DraftHex, DraftPicture, Number
from campaigns.maps.links import LINK, Link, links_of, name_key
from rules.core.hexes import LabelError, Labels, format_label
from rules.core.prices import written as written_prices
from rules.core.refusal import Refusal

_FOLDERS = {"feature": f"{FEATURES}/", "page": f"{PAGES}/", "region": "Regions/", "map": ""}
_PICTURES = "Pictures"


class Source(NamedTuple):
    name: str
    campaign: str = ""
    map: str = ""
    """With `campaign`, where the notes can be merged back. A handout has neither, and no fingerprints."""
    drawing: str = ""
    """The map, as SVG."""


@dataclass(eq=False)
class _Thing:
    type: Type
    name: str
    stem: str
    values: dict[str, Any]
    at: Number | None = None
    id: str = ""
    owner: object = None
    """Of its pictures."""


def write(draft: Draft, source: Source) -> bytes:
    """Refuses a zip that an import would not take."""
    data = zipped(_Writer(draft, source).files())
    if len(data) > BYTES_IN_A_FILE:
        raise too_heavy()
    return data


def too_heavy() -> Refusal:
    return _too_large(f"{BYTES_IN_A_FILE // 2**20} MB. Leave out the pictures, or choose an area")


def _too_large(limit: str) -> Refusal:
    return Refusal("area_too_large", f"A zip of notes holds at most {limit}.")


class _Writer:
    def __init__(self, draft: Draft, source: Source) -> None:
        self._draft, self._source = draft, source
        self._taken: set[str] = set()
        self._things: list[_Thing] = []
        self._folder = safe_stem(source.name)
        if on_any_disk(self._folder) in ("features", "pages", "regions", "pictures", MANIFEST):
            self._folder = "Hexes"
        self._pictures: dict[object, list[DraftPicture]] = defaultdict(list)
        for picture in draft.pictures:
            self._pictures[id(picture.owner) if picture.owner else picture.at].append(picture)
        self._hexes = {at: self._add_hex(at) for at in self._noted()}
        self._features: dict[Number, list[_Thing]] = {
            at: [self._add("feature", f.name, f.facts(), at, f.key, id(f)) for f in draft.hexes[at].features]
            for at in self._hexes
        }
        regions = sorted({hex.region for hex in draft.hexes.values() if hex.region})
        self._regions = {name: self._add("region", name, {}) for name in regions}
        self._pages = [self._add("page", page.name, page.facts(), None, page.id, id(page)) for page in draft.pages]
        # Of several with one name, a link leads to the first.
        self._named = {name_key(alias): page for page in self._pages for alias in page.values["aliases"]}
        self._named |= {name_key(thing.name): thing for thing in reversed(self._things) if thing.type != "hex"}
        self._add("map", source.name, {})

    def _noted(self) -> list[Number]:
        """The hexes that have something to say, and those that a link leads to."""
        hexes = self._draft.hexes
        keyed = {at for at, hex in hexes.items() if hex.description or hex.notes or hex.features}
        texts = [hexes[at].notes for at in keyed] + [each.notes for at in keyed for each in hexes[at].features]
        texts += [page.text for page in self._draft.pages]
        linked = {self._number(link) for text in texts for link in links_of(text)}
        return sorted(at for at in hexes if at in keyed or at in linked or at in self._pictures)

    def _number(self, link: Link) -> Number | None:
        folder = link.target.partition("#")[0].rpartition("/")[0]
        with suppress(LabelError):
            if name_key(folder) in ("", name_key(self._source.name)):
                return self._draft.labels.parse(link.name.upper())
        return None

    def _add_hex(self, at: Number) -> _Thing:
        return self._add("hex", self._draft.labels.of(*at), self._draft.hexes[at].facts(), at, format_label(*at), at)

    def _add(
        self,
        type: Type,
        name: str,
        values: dict[str, Any],
        at: Number | None = None,
        id: str = "",
        owner: object = None,
    ) -> _Thing:
        if len(self._things) >= NOTES_IN_AN_EXPORT:
            raise _too_large(f"{NOTES_IN_AN_EXPORT:,} notes. Choose an area")
        stem = self._unique(name, self._draft.labels.of(*at) if at else type)
        self._things.append(thing := _Thing(type, name, stem, values, at, id, owner))
        return thing

    def _unique(self, name: str, which: str) -> str:
        """In the whole vault, since a link names no folder."""
        stem = safe_stem(name)
        endings = ("" if n == 0 else f" ({which})" if n == 1 else f" ({which}, {n})" for n in count())
        stem = next(stem + ending for ending in endings if on_any_disk(stem + ending) not in self._taken)
        self._taken.add(on_any_disk(stem))
        return stem

    def files(self) -> dict[str, bytes]:
        draft, source = self._draft, self._source
        manifest = Manifest(campaign=source.campaign, map=source.map, labels=draft.labels, miles=draft.miles)
        files: dict[str, bytes] = {}
        notes: dict[Note, _Thing] = {}
        for position, thing in enumerate(self._things):
            entry = Entry(type=thing.type, stem=thing.stem, name=thing.name, position=position)
            entry.hex = format_label(*thing.at) if thing.at else ""
            entry.exported = fingerprint(thing.id, thing.values) if source.map and thing.values else None
            for picture in self._pictures.get(thing.owner, ()):
                name = f"{self._unique(picture.name, thing.stem)}.webp"
                files[f"{_PICTURES}/{name}"], entry.pictures[name] = picture.data, digest(picture.data)
            # The id changes with the values, so that a note left from an earlier export is not taken for an edit.
            id = digest([thing.stem, thing.id, thing.values])
            manifest.notes[id] = entry
            path = f"{_FOLDERS.get(thing.type, f'{self._folder}/')}{thing.stem}.md"
            text = self._text(thing, {MARK: f"{thing.type} {id}"}, [f"![[{name}]]" for name in entry.pictures])
            files[path], notes[Note.of(PurePosixPath(path), text)] = text.encode(), thing
        if sum(len(files[str(note.path)]) for note in notes) > BYTES_OF_NOTES:
            raise _too_large(f"{BYTES_OF_NOTES // 2**20} MB of text. Choose an area")
        self._keep_exact(manifest, notes)
        land = {at: DraftHex(hex.terrain, zone=hex.zone, region=hex.region) for at, hex in draft.hexes.items()}
        manifest.land = sheets.write(replace(draft, hexes=land, labels=Labels.DIGITS)).removeprefix("\ufeff")
        if source.drawing:
            files[f"{_PICTURES}/{self._things[-1].stem}.svg"] = source.drawing.encode()
        return files | {MANIFEST: manifest.model_dump_json(exclude_defaults=True).encode()}

    def _keep_exact(self, manifest: Manifest, notes: dict[Note, _Thing]) -> None:
        """Reads the notes as an import will, and records each text that would not come back to the letter."""
        contents = Contents(notes, manifest, (), self._draft.hexes)
        for item in contents.items:
            values = notes[item.note].values
            for name, read in contents.values(item).items():
                if item.entry and isinstance(values.get(name), str) and read != values[name]:
                    item.entry.exact[name] = digest(read), values[name]

    def _text(self, thing: _Thing, mark: dict[str, str], pictures: list[str]) -> str:
        values, named = thing.values, {"name": thing.name if thing.name != thing.stem else None}
        if thing.type == "page":
            properties = named | {"kind": values["kind"], "aliases": values["aliases"]}
            return written(properties | mark, self._linking(values["text"]), *pictures)
        if not thing.at:
            tribe = self._draft.tribes.get(thing.name) if thing.type == "region" else None
            return written(named | {"tribe": tribe} | mark, *self._lists(thing))
        notes = for_referees(self._linking(values["notes"]))
        if thing.type == "feature":
            facts = {name: values[name] for name in ("kind", "found", "height", "water", "shelter")}
            facts |= {"prices": written_prices(values["prices"])}
            properties = named | {"hex": _link(self._hexes[thing.at])} | facts
            return written(properties | mark, for_players(values["text"]), notes, *pictures)
        region = values["region"] and _link(self._regions[values["region"]])
        properties = {"hex": thing.name, "terrain": values["terrain"], "zone": values["zone"], "region": region}
        features = (f"!{_link(feature)}" for feature in self._features[thing.at])
        return written(properties | mark, for_players(values["description"]), notes, *pictures, *features)

    def _lists(self, thing: _Thing) -> Iterator[str]:
        """A region's hexes, or the contents of the whole vault."""
        whole = thing.type == "map"
        hexes = [
            " ".join([_link(hex), ", ".join(map(_link, self._features[at]))]).strip()
            for at, hex in self._hexes.items()
            if whole or hex.values["region"] == thing.name
        ]
        if whole and self._source.drawing:
            yield f"![[{thing.stem}.svg]]"
        regions, pages = ([*map(_link, things)] if whole else [] for things in (self._regions.values(), self._pages))
        for heading, lines in zip(HEADINGS, (regions, hexes, pages), strict=True):
            if lines:
                yield "\n".join([heading, *(f"- {line}" for line in lines)])

    def _linking(self, text: str) -> str:
        return LINK.sub(self._link, text)

    def _link(self, match: re.Match[str]) -> str:
        """Obsidian follows a file's name, and neither an alias nor a name that no file could have."""
        link = Link.of(match)
        at = self._number(link)
        named = (self._named[key] for key in link.keys if key in self._named)
        if not (thing := (at and self._hexes.get(at)) or next(named, None)):
            return match[0]
        path = link.target.partition("#")[0].strip().casefold()
        if path in (thing.stem.casefold(), f"{self._folder}/{thing.stem}".casefold()):
            return match[0]
        heading = f"#{link.heading}" if link.heading and name_key(link.target) != name_key(thing.name) else ""
        in_a_table = match.string.startswith("|", match.string.rfind("\n", 0, match.start()) + 1)
        bar = "\\|" if in_a_table else "|"
        words = link.words or (link.name if heading else link.target)
        return f"{'!' * match[0].startswith('!')}[[{thing.stem}{heading}{bar}{words}]]"


def _link(thing: _Thing) -> str:
    return f"[[{thing.stem}]]"
