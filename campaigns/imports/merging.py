"""Laying a draft over a map. A merge adds: it takes no text away, and repeats nothing that is there."""

import re
import secrets
from collections import Counter, defaultdict
from dataclasses import asdict
from typing import Any

from django.db import IntegrityError
from django.db.models.functions import Greatest, Least

from campaigns.imports.schemas import MergeReport
from campaigns.maps.bulk import Statement, inserting, updating
from campaigns.maps.drafts import Draft, DraftFeature, DraftHex, MapFileError, Number
from campaigns.maps.models import Barrier, Feature, Located, Map, MapHex, Path, Region
from campaigns.maps.services import bounds_of, hex_row
from rules.core.hexes import format_label
from rules.core.limits import CHARACTERS_IN_A_TEXT, FEATURES_IN_A_HEX, HEXES_ON_A_MAP

_BLANK_LINE = re.compile(r"\n\s*\n")
_CHANGES = {
    "hexes": "New hexes: {:,}.",
    "terrain": "Hexes that get terrain where they had none: {:,}.",
    "repainted": "Hexes whose terrain or zone is replaced: {:,}.",
    "zone": "Hexes of wilderness that get another zone: {:,}.",
    "region": "Hexes that join a region: {:,}.",
    "tribe": "Regions that get a native tribe: {:,}.",
    "text": "Notes and descriptions that get text, below any they have: {:,}.",
    "features": "New features: {:,}.",
    "paths": "New steps of road, trail or river: {:,}.",
    "barriers": "New barriers: {:,}.",
}


class MapChanged(Exception):
    """Someone edited the map between the planning of a merge and its writing."""


class Merge:
    """Planned without a lock, then written in one short transaction. Raises MapFileError past a limit."""

    def __init__(self, map: Map, draft: Draft, repaint: bool) -> None:
        self.map, self.draft, self.repaint = map, draft, repaint
        self.bounds = bounds_of(draft)
        self._counts: Counter[str] = Counter()
        self._new: dict[type[Located], list[Located]] = defaultdict(list)
        self._updates: dict[tuple[type[Located], str], list[tuple[str, Any, str]]] = defaultdict(list)
        self._joining: dict[Number, str] = {}
        self._adopt_layout()
        self._plan_hexes()
        self._plan_features()
        self._plan_edges()

    def report(self) -> MergeReport:
        changes = [sentence.format(self._counts[name]) for name, sentence in _CHANGES.items() if self._counts[name]]
        old = self.map.bounds
        new = {name: (min if name.startswith("first") else max)(old[name], self.bounds[name]) for name in old}
        if new != old:
            first, last = (format_label(new[f"{end}_column"], new[f"{end}_row"]) for end in ("first", "last"))
            changes.insert(0, f"The map grows, to run from {first} to {last}.")
        return MergeReport(changes=changes, differences=self._counts["differences"])

    def statements(self) -> list[Statement]:
        """An update holds only if its field is as the plan saw it."""
        inserts = [inserting(model, rows) for model, rows in self._new.items()]
        return inserts + [updating(model, name, ("id", name), rows) for (model, name), rows in self._updates.items()]

    def write(self, statements: list[Statement]) -> None:
        """Call it in a transaction that has locked the campaign."""
        grown = {name: (Least if name.startswith("first") else Greatest)(name, n) for name, n in self.bounds.items()}
        try:
            if not Map.objects.filter(pk=self.map.pk).update(**grown) or any(s.run() < len(s.rows) for s in statements):
                raise MapChanged
        except IntegrityError as error:
            raise MapChanged from error
        self._write_regions()

    def _write_regions(self) -> None:
        regions = dict(self.map.regions.values_list("name", "id"))
        made = Region.objects.bulk_create(
            Region(map=self.map, name=name) for name in sorted(set(self._joining.values()) - regions.keys())
        )
        regions |= {region.name: region.pk for region in made}
        rows = ((regions[name], self.map.pk, *number) for number, name in self._joining.items())
        updating(MapHex, "region", ("map", "column", "row"), rows).run()
        tribes = ((tribe, self.map.pk, name, "") for name, tribe in self.draft.tribes.items())
        updating(Region, "tribe", ("map", "name", "tribe"), tribes).run()

    def _adopt_layout(self) -> None:
        if self.draft.layout_stated and self.draft.layout != self.map.grid:
            self.draft.warnings.append(
                f"The file's layout is {self.draft.layout.value} and the map's is {self.map.layout}. "
                "Hexes keep their numbers, so some get other neighbours."
            )
        self.draft.layout = self.map.grid

    def _plan_hexes(self) -> None:
        rows = MapHex.objects.filter(map=self.map).values(
            "id", "column", "row", "terrain", "zone", "region_id", "description", "notes"
        )
        stored = {(row["column"], row["row"]): dict(row) for row in rows.iterator()}
        for number, hex in self.draft.hexes.items():
            old = stored.get(number)
            if hex.region and not (old and old["region_id"]):
                self._joining[number] = hex.region
            if old:
                self._plan_ground(old, hex)
                self._plan_texts(MapHex, old, description=hex.description, notes=hex.notes)
            else:
                self._add("hexes", hex_row(self.map, number, hex))
        self._counts["region"] = len(self._joining)
        tribeless = self.map.regions.filter(tribe="").values_list("name", flat=True)
        self._counts["tribe"] = sum(bool(self.draft.tribes.get(name)) for name in tribeless)
        if len(stored) + self._counts["hexes"] > HEXES_ON_A_MAP:
            raise MapFileError(f"Merged, the map would be over the limit of {HEXES_ON_A_MAP:,} hexes.")

    def _plan_ground(self, old: dict[str, Any], hex: DraftHex) -> None:
        differs = False
        for name, new, unset in (("terrain", hex.terrain, ""), ("zone", hex.zone, "wilderness")):
            if not new or new == old[name]:
                continue
            if old[name] == unset:
                self._counts[name] += 1
            else:
                differs = True
            if old[name] == unset or self.repaint:
                self._updates[MapHex, name].append((new, old["id"], old[name]))
        self._counts["differences"] += differs
        self._counts["repainted"] += differs and self.repaint

    def _plan_texts(self, model: type[Located], old: dict[str, Any], **texts: str) -> None:
        for name, text in texts.items():
            if text and (joined := _joined(old[name], text)) != old[name]:
                if len(joined) > CHARACTERS_IN_A_TEXT:
                    label = format_label(old["column"], old["row"])
                    raise MapFileError(f"Merged, a text in {label} would be over {CHARACTERS_IN_A_TEXT:,} characters.")
                self._updates[model, name].append((joined, old["id"], old[name]))
                self._counts["text"] += 1

    def _plan_features(self) -> None:
        stored: dict[Number, list[dict[str, Any]]] = defaultdict(list)
        rows = Feature.objects.filter(map=self.map).values("id", "column", "row", "position", "name", "text", "notes")
        for row in rows.iterator():
            stored[row["column"], row["row"]].append(dict(row))
        for number, hex in self.draft.hexes.items():
            if hex.features:
                self._plan_features_at(number, stored[number], hex.features)

    def _plan_features_at(self, number: Number, unmatched: list[dict[str, Any]], features: list[DraftFeature]) -> None:
        """A feature of the same name in the same hex is the same feature."""
        count, position = len(unmatched), max((old["position"] for old in unmatched), default=0)
        for feature in features:
            if old := next((old for old in unmatched if old["name"].casefold() == feature.name.casefold()), None):
                unmatched.remove(old)
                self._plan_texts(Feature, old, text=feature.text, notes=feature.notes)
                continue
            count, position = count + 1, position + 1
            if count > FEATURES_IN_A_HEX:
                raise MapFileError(f"Merged, {format_label(*number)} would hold over {FEATURES_IN_A_HEX} features.")
            row = Feature(**self._at(number), key=secrets.token_hex(8), position=position, **asdict(feature))
            self._add("features", row)

    def _plan_edges(self) -> None:
        paths = set(Path.objects.filter(map=self.map).values_list("column", "row", "side", "kind"))
        for (number, side), kinds in self.draft.path_edges().items():
            for kind in sorted(kinds):
                if (*number, side, kind) not in paths:
                    self._add("paths", Path(**self._at(number), side=side, kind=kind))
        barriers = set(Barrier.objects.filter(map=self.map).values_list("column", "row", "side"))
        for (number, side), barrier in self.draft.barrier_edges().items():
            if (*number, side) not in barriers:
                row = Barrier(**self._at(number), side=side, kind=barrier.kind, crossing=barrier.crossing or "")
                self._add("barriers", row)

    def _at(self, number: Number) -> dict[str, Any]:
        return {"map_id": self.map.pk, "column": number[0], "row": number[1]}

    def _add(self, change: str, row: Located) -> None:
        self._new[type(row)].append(row)
        self._counts[change] += 1


def _joined(old: str, new: str) -> str:
    """The old text, then those paragraphs of the new that it lacks."""
    if not old.strip():
        return new
    lines = "\n" + "\n".join(old.splitlines()).strip() + "\n"
    known = set(_paragraphs(old))
    added = [paragraph for paragraph in _paragraphs(new) if paragraph not in known and f"\n{paragraph}\n" not in lines]
    return "\n\n".join([old, *added])


def _paragraphs(text: str) -> list[str]:
    return [part.strip() for part in _BLANK_LINE.split("\n".join(text.splitlines())) if part.strip()]
