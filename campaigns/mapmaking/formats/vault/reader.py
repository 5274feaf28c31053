"""Reads a zip of notes into a draft, with its pages and pictures."""

import re
from codecs import BOM_UTF8
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import Any

from pydantic import ValidationError

from campaigns.common.exceptions import BadFile
from campaigns.common.text import cleaned, decode
from campaigns.mapmaking.formats import prose, sheets
from campaigns.mapmaking.formats.features import feature_called, feature_of_kind
from campaigns.mapmaking.formats.fingerprints import TEXTS, digest, fingerprint
from campaigns.mapmaking.formats.limits import BYTES_IN_A_FILE, BYTES_OF_NOTES
from campaigns.mapmaking.formats.remarks import Remarks
from campaigns.mapmaking.formats.terrain import Terrains
from campaigns.mapmaking.formats.vault.archive import Archive
from campaigns.mapmaking.formats.vault.contents import Contents, Item
from campaigns.mapmaking.formats.vault.manifest import MANIFEST, Manifest
from campaigns.mapmaking.formats.vault.notes import MARK, Note
from campaigns.maps.drafts import Choices, Draft, DraftFeature, DraftHex, DraftPage, DraftPicture, Number
from campaigns.maps.links import name_key
from campaigns.maps.schemas import NewPage
from rules.core.hexes import Labels, Layout, format_label, parse_lettered
from rules.core.limits import CHARACTERS_IN_A_KIND, CHARACTERS_IN_A_NAME, CHARACTERS_IN_A_TEXT, FEATURES_IN_A_HEX

_PICTURES = (".png", ".jpg", ".jpeg", ".webp")
_LONGEST = dict.fromkeys(TEXTS, CHARACTERS_IN_A_TEXT) | {"kind": CHARACTERS_IN_A_KIND}


def read_vault(data: bytes, choices: Choices) -> Draft | None:
    """None if the zip holds no notes."""
    if not re.search(rb"\.md|\.MD", data):
        return None
    archive = Archive(data)
    manifest = _manifest(archive)
    vault = _Vault(archive, manifest or Manifest(), choices)
    if not vault.notes:
        return None
    if manifest:
        vault.read_export(sheets.read("csv", sheets.rows_of(manifest.land, ",", True), choices, verbatim=True))
    elif any(note.said(MARK) for note in vault.notes):
        vault.read_export(None)
    else:
        vault.read_any()
    return vault.finish()


def _manifest(archive: Archive) -> Manifest | None:
    parts = [part for path, part in archive.files().items() if path.name == MANIFEST]
    if len(parts) > 1:
        raise BadFile("The zip holds the notes of several exports. Zip the folder of one map.")
    if parts and parts[0].file_size > BYTES_IN_A_FILE:
        raise BadFile(f"{MANIFEST} is larger than the limit of {BYTES_IN_A_FILE // 2**20} MB.")
    try:
        return Manifest.model_validate_json(archive.read(parts[0]).removeprefix(BOM_UTF8)) if parts else None
    except ValidationError as error:
        raise BadFile(f"{MANIFEST} is damaged, or from a newer Hexcrawl. Take it out to read the notes.") from error


@dataclass
class _Land:
    """The hexes that a note may name. Without a draft of them, its number is taken at its word."""

    draft: Draft | None

    def __contains__(self, number: Any) -> bool:
        return not self.draft or self.draft.has(number)


class _Vault:
    def __init__(self, archive: Archive, manifest: Manifest, choices: Choices) -> None:
        self._archive, self._manifest, self._choices = archive, manifest, choices
        self._remarks, self._terrains = Remarks(), Terrains(choices)
        self._files = archive.files({entry.stem for entry in manifest.notes.values()})
        self._pictures = [path for path in self._files if path.suffix.lower() in _PICTURES]
        self._data: dict[PurePosixPath, bytes] = {}
        self._pages: dict[str, DraftPage] = {}
        self._draft = Draft("markdown", choices.layout or Layout.EVEN_Q, beneath=choices.beneath)
        paths = [path for path in self._files if path.suffix.lower() == ".md"]
        if sum(self._files[path].file_size for path in paths) > BYTES_OF_NOTES:
            raise BadFile(f"The notes are past the limit of {BYTES_OF_NOTES // 2**20} MB in all.")
        self.notes = [self._note(path) for path in paths]

    def _note(self, path: PurePosixPath) -> Note:
        data = self._archive.read(self._files[path])
        try:
            text, warnings = decode(data)
        except BadFile as error:
            raise BadFile(f"{path.name}: {error}") from error
        if warnings:
            self._remarks.add("Notes that are not sound UTF-8, whose letters may be wrong", path.name)
        return Note.of(path, text)

    def read_any(self) -> None:
        """Somebody's own vault: its hexes are read as a written key is, and the rest are pages."""
        self._draft, others = prose.read_notes([(note.path.stem, note.text) for note in self.notes], self._choices)
        self._read(Contents([self.notes[index] for index in others], self._manifest, self._pictures, ()))

    def read_export(self, land: Draft | None) -> None:
        manifest, choices = self._manifest, self._choices
        if land:
            self._draft, land.format, land.columns, land.miles = land, "markdown", [], manifest.miles
            land.warnings = [warning for warning in land.warnings if not warning.startswith("Hexes with no terrain")]
            land.source, land.revises = manifest.map, manifest.map == choices.onto
            land.export = digest(manifest.model_dump_json().encode())
        else:
            lettered = any(parse_lettered(note.said("hex")) for note in self.notes)
            manifest.labels = choices.labels or (Labels.LETTERS if lettered else Labels.DIGITS)
            self._draft.warnings.append(f"The zip lacks {MANIFEST}, so it gives only the hexes that have notes.")
        draft = self._draft
        draft.labels = choices.labels or manifest.labels
        hexes = _Land(draft if land else None)
        if draft.revises:  # Only notes can have been edited.
            draft.paths, draft.barriers = [], []
        tribes, draft.tribes = draft.tribes, {} if draft.revises else draft.tribes
        contents = Contents(self.notes, manifest, self._pictures, hexes)
        for item in contents.items:
            tribe = item.note.said("tribe") if item.type == "region" else ""
            if tribe and tribe != cleaned(tribes.get(item.name, "")).strip() and self._fit(item, {"tribe": tribe}):
                draft.tribes[item.name] = tribe
        self._read(contents)
        kept = {id(item.entry) for item in contents.items}
        for entry in manifest.notes.values() if draft.revises else ():
            if id(entry) not in kept:
                self._remarks.add("Notes that are no longer in the zip, which a merge does not delete", entry.stem)

    def _read(self, contents: Contents) -> None:
        # What was exported comes before what has been added, and features keep their order.
        for item in sorted(contents.items, key=lambda item: (not item.entry, item.entry and item.entry.position)):
            values = contents.values(item)
            for name, (read_as, exact) in item.entry.exact.items() if item.entry else ():
                if isinstance(values.get(name), str) and digest(values[name]) == read_as:
                    values[name] = exact
            owner: DraftFeature | DraftPage | None = None
            if not item.at:
                if not (owner := self._add_page(item, values)):
                    continue
            elif item.type == "feature":
                owner = self._add_feature(item, item.at, self._fit(item, values))
            else:
                self._add_hex(item, item.at, values)
            self._add_pictures(item, owner)

    def _fit(self, item: Item, values: dict[str, Any]) -> dict[str, Any]:
        for name, value in values.items():
            if isinstance(value, str) and len(value) > (most := _LONGEST.get(name, CHARACTERS_IN_A_NAME)):
                raise BadFile(f"In {item.note.path.name}, the {name} is past the limit of {most:,} characters.")
        return values

    def _hex(self, at: Number) -> DraftHex:
        hex = self._draft.hexes.setdefault(at, DraftHex())
        if self._draft.revises and not hex.exported:
            hex.exported = fingerprint(format_label(*at), hex.facts())
        return hex

    def _add_hex(self, item: Item, at: Number, values: dict[str, Any]) -> None:
        hex = self._hex(at)
        if item.entry and item.entry.exported and self._draft.revises:
            hex.exported = item.entry.exported
        for name in ("description", "notes"):
            earlier = getattr(hex, name)
            if values[name] != earlier:
                values[name] = "\n\n".join(filter(None, [earlier, values[name]]))
        words = self._fit(item, values).pop("terrain", None)
        if words and words != hex.terrain_words:
            self._terrains.settle(hex, words, self._remarks)
        for name, value in values.items():
            setattr(hex, name, value)

    def _add_feature(self, item: Item, at: Number, values: dict[str, Any]) -> DraftFeature:
        name, hex, entry = values["name"], self._hex(at), item.entry
        feature = feature_of_kind(name, values["kind"]) if "kind" in values else feature_called(name)
        feature = feature or DraftFeature(name)
        if "found" not in values:
            feature.found = "never"
            self._remarks.add("Features with no found property, found only if revealed", name)
        for fact, value in values.items():
            setattr(feature, fact, value)
        feature.stated = frozenset(values)
        if entry and self._draft.revises:
            if entry.hex == format_label(*at):
                feature.exported = entry.exported
            else:
                self._remarks.add("Features moved to another hex, which also stay in the old one", name)
        hex.features.append(feature)
        if len(hex.features) > FEATURES_IN_A_HEX:
            raise BadFile(f"{item.note.path.name} takes a hex past the limit of {FEATURES_IN_A_HEX} features.")
        return feature

    def _add_page(self, item: Item, values: dict[str, Any]) -> DraftPage | None:
        """Words that were written in a region's note, or the map's, make a page too."""
        if not (values["text"] or item.pictures or (item.type == "page" and item.note.properties)):
            return None
        values["name"] = " ".join(re.sub(r"[\[\]|#]", " ", values["name"]).split())
        if name_key(values["name"]) in self._pages:
            values["name"] += f" ({item.note.path.parent.name or len(self._pages)})"
        try:
            page = DraftPage(**NewPage(**self._fit(item, values)).model_dump())
        except (BadFile, ValidationError):
            page = None
        if not page or name_key(page.name) in self._pages:
            self._remarks.add("Notes too long for a page, or with names that none can have, left out", item.name)
            return None
        if item.entry and self._manifest.campaign == self._choices.campaign:
            page.exported = item.entry.exported
        return self._pages.setdefault(name_key(page.name), page)

    def _add_pictures(self, item: Item, owner: DraftFeature | DraftPage | None) -> None:
        """One that was exported from here is not brought back, in case it has been removed since."""
        from_here = bool(owner.exported) if owner else self._draft.revises
        for path in dict.fromkeys(item.pictures):
            if path not in self._data:
                self._data[path] = self._archive.read(self._files[path])
            if not (from_here and item.entry and digest(self._data[path]) in item.entry.pictures.values()):
                self._draft.pictures.append(DraftPicture(path.stem, self._data[path], item.at, owner))

    def finish(self) -> Draft:
        draft = self._draft
        if not draft.hexes:
            raise BadFile(f"No note in the zip is a hex's. Zip the whole folder, with {MANIFEST}.")
        drawn = {f"{entry.stem}.svg" for entry in self._manifest.notes.values() if entry.type == "map"}
        for path in self._files:
            if not (path.suffix.lower() == ".md" or path in self._data or path.name in (MANIFEST, *drawn)):
                self._remarks.add("Other files, and pictures that no note shows, left out", path.name)
        draft.pages = list(self._pages.values())
        draft.warnings += self._remarks.sentences()
        return draft
