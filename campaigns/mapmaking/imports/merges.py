"""Plans a draft's merge into a map: it adds what the map lacks, changes what the file states, and removes nothing.

Notes that were exported from the same map have fingerprints, so each of their values goes to the side that changed it.
"""

import secrets
from collections import defaultdict
from typing import Any

from campaigns.common.exceptions import BadFile
from campaigns.mapmaking.editor.layers import Place
from campaigns.mapmaking.editor.patches import Patches
from campaigns.mapmaking.formats.fingerprints import TEXTS, is_unchanged, paragraphs, settle
from campaigns.mapmaking.imports.changes import Changes
from campaigns.mapmaking.imports.reports import Tally
from campaigns.mapmaking.schemas.imports import ImportChoices, MergeReport
from campaigns.maps.drafts import FEATURE_FACTS, Draft, DraftFeature, DraftHex, Fingerprint, Number
from campaigns.maps.models import Barrier, Feature, Located, Map, MapHex, Path
from campaigns.maps.services.key import FEATURE_FIELDS, has_room_for_a_feature
from campaigns.maps.services.maps import hex_row
from rules.core.limits import CHANGES_IN_A_MERGE, CHARACTERS_IN_A_TEXT, FEATURES_IN_A_HEX, HEXES_ON_A_MAP
from rules.core.places import FOUND_WORDS

_UNSET = {"terrain": "", "zone": "wilderness", "description": "", "notes": ""}
_FEATURE_VALUES = ("found", "kind", "height", "water", "shelter", "prices")

Stored = dict[str, Any]


class Merge:
    """Takes no lock, and writes nothing. Raises BadFile past a limit."""

    def __init__(self, map: Map, draft: Draft, choices: ImportChoices) -> None:
        self.map, self.draft, self.choices = map, draft, choices
        self._hexes = {number: hex for number, hex in draft.hexes.items() if hex.exported or not draft.revises}
        self._regions = {number: hex.region for number, hex in self._hexes.items() if hex.region}
        self.changes, self.patches = Changes(map, draft), Patches()
        self._tally = Tally(map.naming)
        self._counts = self._tally.counts
        self._matches: list[tuple[DraftFeature, Stored]] = []
        self._plan_hexes()
        self._plan_features()
        self._plan_edges()
        # On SQLite every other writer waits for the merge, and for its undo, and gives up after 20 seconds.
        if (weight := self.patches.weight()) > CHANGES_IN_A_MERGE:
            raise BadFile(
                f"This merge counts as {weight:,} changes, and the limit is {CHANGES_IN_A_MERGE:,} at a time. "
                "Merge the file in parts, or bring it in as a new map."
            )

    def preview(self) -> MergeReport:
        """Also leaves the draft as the map will have it, for drawing."""
        if (stated := self.draft.stated_layout) and stated != self.map.grid:
            self.draft.warnings.append(
                f"The file's layout is {stated.value} and the map's is {self.map.layout}. "
                "Hexes keep their numbers, so some get other neighbours."
            )
        for feature, old in self._matches:
            for name in {"name", *_FEATURE_VALUES} - _stated(feature):
                setattr(feature, name, old[name])
        return self._tally.report(self.map.bounds, self.draft.bounds())

    def _plan_hexes(self) -> None:
        rows = MapHex.objects.filter(map=self.map).values("id", "column", "row", "region__name", *_UNSET)
        stored = {(row["column"], row["row"]): dict(row) for row in rows.order_by("column", "row").iterator()}
        self.draft.beneath = set(stored)
        for number, hex in self._hexes.items():
            if (old := stored.get(number)) and hex.exported:
                self._revise_hex(old, hex, hex.exported)
            elif old:
                self._plan_ground(old, hex)
                self._plan_texts(MapHex, old, description=hex.description, notes=hex.notes)
            else:
                self._plan_new_hex(number, hex)
        self._plan_regions({number: old["region__name"] for number, old in stored.items() if old["region__name"]})
        if len(stored) + self._counts["hexes"] > HEXES_ON_A_MAP:
            raise BadFile(f"Merged, the map would be over the limit of {HEXES_ON_A_MAP:,} hexes.")

    def _revise_hex(self, old: Stored, hex: DraftHex, exported: Fingerprint) -> None:
        values = {name: value for name, value in hex.facts().items() if value or name in TEXTS}
        if region := values.pop("region", None):
            ours = old["region__name"] or ""
            self._regions[_number(old)], outcome = settle("region", ours, region, exported)
            if outcome == "clash":
                self._tally.revise(_number(old), "the hex", "region", ours, region, outcome)
        self._revise(MapHex, old, values, exported)

    def _revise(self, model: type[Located], old: Stored, values: dict[str, Any], exported: Fingerprint) -> None:
        for name, theirs in values.items():
            new, outcome = settle(name, old[name], theirs, exported)
            self._tally.revise(_number(old), old.get("name", "the hex"), name, old[name], theirs, outcome)
            if new != old[name]:
                self._check_length(old, new if name in TEXTS else "")
                self._update(model, old, name, new)

    def _check_length(self, old: Stored, text: str) -> None:
        if len(text) > CHARACTERS_IN_A_TEXT:
            label = self.map.naming.of(*_number(old))
            raise BadFile(f"Merged, a text in {label} would be over {CHARACTERS_IN_A_TEXT:,} characters.")

    def _plan_new_hex(self, number: Number, hex: DraftHex) -> None:
        row = hex_row(self.map, number, hex)
        self._add("hexes", row)
        self.patches.add("ground", number, None, row.terrain)
        for name in ("zone", "description", "notes"):
            if (value := getattr(row, name)) != _UNSET[name]:
                self.patches.add(name, number, _UNSET[name], value)

    def _plan_ground(self, old: Stored, hex: DraftHex) -> None:
        differs = False
        for name, new in (("terrain", hex.terrain), ("zone", hex.zone)):
            if not new or new == old[name]:
                continue
            if old[name] == _UNSET[name]:
                self._counts[name] += 1
                self._update(MapHex, old, name, new)
            else:
                differs = True
                if self.choices.repaint:
                    self._tally.replace(_number(old), "the hex", name, old[name], new)
                    self._update(MapHex, old, name, new)
        self._counts["differences"] += differs
        self._counts["repainted"] += differs and self.choices.repaint

    def _plan_regions(self, regions: dict[Number, str]) -> None:
        tribes = dict(self.map.regions.values_list("name", "tribe"))
        named = {name: number for number, name in (regions | self._regions).items()}
        for number, name in self._regions.items():
            if name != (old := regions.get(number, "")):
                self.changes.regions[number] = name
                self.patches.add("region", number, old, name)
                if old:
                    self._tally.replace(number, "the hex", "region", old, name)
        self._counts["region"] = len(self.changes.regions)
        for name, number in named.items():
            if (tribe := self.draft.tribes.get(name)) and tribe != (old := tribes.get(name, "")):
                self.changes.tribes[name] = tribe
                self.patches.add("tribe", (*number, name), old, tribe)
                self._counts["tribe"] += name in tribes
                if old:
                    self._tally.replace(number, name, "native tribe", old, tribe)
        # A region is deleted with its last hex, so undo must restore its tribe.
        lasting = set((regions | self.changes.regions).values())
        for name, number in {name: number for number, name in regions.items() if name not in lasting}.items():
            if tribes.get(name):
                self.changes.tribes[name] = ""
                self.patches.add("last tribe", (*number, name), tribes[name], "")

    def _plan_texts(self, model: type[Located], old: Stored, **texts: str) -> None:
        for name, text in texts.items():
            if not text.strip() or text == old[name]:
                continue
            differs = bool(old[name].strip()) and _trimmed(text) != _trimmed(old[name])
            self._counts["text differences"] += differs
            if differs and self.choices.replace_text:
                self._counts["rewritten"] += 1
                self._update(model, old, name, text)
            elif (joined := _joined(old[name], text)) != old[name]:
                self._check_length(old, joined)
                self._counts["text"] += 1
                self._update(model, old, name, joined)

    def _plan_features(self) -> None:
        stored: dict[Number, list[Stored]] = defaultdict(list)
        rows = Feature.objects.filter(map=self.map).values("id", "column", "row", "position", "key", *FEATURE_FACTS)
        for row in rows.iterator():
            stored[row["column"], row["row"]].append(dict(row))
        for number, hex in self._hexes.items():
            if hex.features:
                self._plan_features_at(number, stored[number], hex.features)

    def _plan_features_at(self, number: Number, unmatched: list[Stored], features: list[DraftFeature]) -> None:
        """A feature of the same name in the same hex is the same feature."""
        count, position = len(unmatched), max((old["position"] for old in unmatched), default=0)
        for feature in features:
            if feature.exported and self._revise_feature(unmatched, feature, feature.exported):
                continue
            if namesakes := [old for old in unmatched if old["name"].casefold() == feature.name.casefold()]:
                # Of two with one name, the file may list only the second, or list it first.
                old = next((old for old in namesakes if _same_texts(old, feature)), namesakes[0])
                unmatched.remove(old)
                self._plan_feature(old, feature)
                continue
            if not has_room_for_a_feature(count):
                raise BadFile(f"Merged, {self.map.naming.of(*number)} would hold over {FEATURES_IN_A_HEX} features.")
            count, position = count + 1, position + 1
            row = Feature(**self._at(number), key=secrets.token_hex(8), position=position, **feature.facts())
            self._add("features", row)
            feature.key = row.key
            fields = {name: getattr(row, name) for name in FEATURE_FIELDS}
            self.patches.add("feature", (*number, str(row.pk)), None, fields)

    def _revise_feature(self, unmatched: list[Stored], feature: DraftFeature, exported: Fingerprint) -> bool:
        """False for one that has been deleted here and changed there, which comes back."""
        values = {name: value for name, value in feature.facts().items() if name in feature.stated}
        if not (old := next((old for old in unmatched if old["key"] == exported.id), None)):
            return is_unchanged(values, exported)
        unmatched.remove(old)
        feature.key = old["key"]
        self._revise(Feature, old, values, exported)
        return True

    def _plan_feature(self, old: Stored, feature: DraftFeature) -> None:
        feature.key = old["key"]
        self._matches.append((feature, old))
        self._plan_texts(Feature, old, text=feature.text, notes=feature.notes)
        changed = {name: new for name in _stated(feature) if (new := getattr(feature, name)) != old[name]}
        for name, new in changed.items():
            self._tally.replace(_number(old), old["name"], name, old[name], new)
            self._update(Feature, old, name, new)
        if changed.pop("found", None):
            ways = list(FOUND_WORDS)
            self._counts["hidden" if ways.index(feature.found) > ways.index(old["found"]) else "shown"] += 1
        self._counts["altered"] += bool(changed)

    def _plan_edges(self) -> None:
        paths = set(Path.objects.filter(map=self.map).values_list("column", "row", "side", "kind"))
        for (number, side), kinds in self.draft.path_edges().items():
            for kind in sorted(kinds):
                if (*number, side, kind) not in paths:
                    self._add("paths", Path(**self._at(number), side=side, kind=kind))
                    self.patches.add(kind, (*number, side), False, True)
        rows = Barrier.objects.filter(map=self.map).values("id", "column", "row", "side", "kind", "crossing")
        stored = {((row["column"], row["row"]), row["side"]): dict(row) for row in rows}
        edges = self.draft.barrier_edges().items()
        drawn = {edge: barrier for edge, barrier in edges if not (barrier.guessed and edge in stored)}
        self.draft.barriers = list(drawn.values())
        for edge, barrier in drawn.items():
            self._plan_barrier(*edge, stored.get(edge), {"kind": barrier.kind, "crossing": barrier.crossing or ""})

    def _plan_barrier(self, number: Number, side: int, old: Stored | None, new: dict[str, str]) -> None:
        before, after = (values and f"{values['kind']}/{values['crossing']}" for values in (old, new))
        if before == after:
            return
        self.patches.add("barrier", (*number, side), before, after)
        if not old:
            self._add("barriers", Barrier(**self._at(number), side=side, **new))
            return
        self._counts["rebuilt"] += 1
        subject = f"the barrier facing {self.map.naming.of(*self.draft.across(number, side))}"
        for name, value in new.items():
            if value != old[name]:
                self._tally.replace(number, subject, name, old[name], value)
                self.changes.update(Barrier, old["id"], name, old[name], value)

    def _at(self, number: Number) -> dict[str, Any]:
        return {"map_id": self.map.pk, "column": number[0], "row": number[1]}

    def _add(self, change: str, row: Located) -> None:
        self.changes.add(row)
        self._counts[change] += 1

    def _update(self, model: type[Located], old: Stored, name: str, new: Any) -> None:
        """Of a hex or a feature."""
        self.changes.update(model, old["id"], name, old[name], new)
        place: Place = (*_number(old), str(old["id"])) if model is Feature else _number(old)
        self.patches.add(f"feature {name}" if model is Feature else name, place, old[name], new)


def _number(row: Stored) -> Number:
    return row["column"], row["row"]


def _stated(feature: DraftFeature) -> set[str]:
    """The fields that the file sets. No format hides a feature by default, so a hidden one counts as stated."""
    stated = set(_FEATURE_VALUES) & feature.stated
    return stated if feature.found == "entering" else stated | {"found"}


def _same_texts(old: Stored, feature: DraftFeature) -> bool:
    return bool(old["text"] == feature.text and old["notes"] == feature.notes)


def _joined(old: str, new: str) -> str:
    """The old text, then those paragraphs of the new that it lacks."""
    if not old.strip():
        return new
    lines = "\n" + "\n".join(old.splitlines()).strip() + "\n"
    known = set(_trimmed(old))
    added = [paragraph for paragraph in _trimmed(new) if paragraph not in known and f"\n{paragraph}\n" not in lines]
    return "\n\n".join([old, *added])


def _trimmed(text: str) -> list[str]:
    return [paragraph.strip() for paragraph in paragraphs(text)]
