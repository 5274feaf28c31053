"""Fills empty hexes from a table, in one transaction and one step of undo."""

import secrets
import uuid
from collections.abc import Callable
from functools import cache
from random import Random
from typing import Any

from django.db.models import QuerySet

from campaigns.access.models import Campaign, Seat
from campaigns.common.exceptions import InvalidField
from campaigns.mapmaking.editor.history import begin_edit
from campaigns.mapmaking.editor.layers import Place
from campaigns.mapmaking.editor.patches import Patches
from campaigns.mapmaking.editor.writer import MapWriter
from campaigns.mapmaking.formats.features import feature_called
from campaigns.mapmaking.schemas.editor import CHARACTERS_IN_A_STOCKING, HEXES_IN_A_STOCKING, Stock
from campaigns.maps.drafts import DraftFeature, Number
from campaigns.maps.models import Map, MapHex
from campaigns.maps.selectors.key_list import hexes_of
from campaigns.maps.services.key import check_terrains
from campaigns.play.selectors.tables import TableSet
from rules.core.dice import parse_dice
from rules.core.hexes import parse_label
from rules.core.limits import CHARACTERS_IN_A_NAME, CHARACTERS_IN_A_TEXT
from rules.core.places import Found
from rules.core.tables import Nothing, Table, TableKind
from rules.core.words import counted, spaced
from rules.expedition.drawing import BY_PREFERENCE, Drawn, follow_links, in_full
from rules.tables import find_table

Tables = Callable[[TableKind, str], Table | None]


def stock(map: Map, author: Seat, edit: Stock) -> MapWriter:
    check_terrains(map.campaign, [edit.terrain])
    tables, chance, writer = _tables(map.campaign), Random(edit.seed), MapWriter(map)
    kinds = [edit.kind] if edit.kind else BY_PREFERENCE
    if not (table := next(filter(None, (tables(kind, edit.table) for kind in kinds)), None)):
        raise InvalidField("table", f"There is no table called {edit.table!r}.")

    def roll(table: Table) -> int:
        dice = parse_dice(table.dice)
        return dice.result(dice.total([chance.randint(1, sides) for sides in dice.dice]))

    def draw(terrain: str) -> Drawn:
        return follow_links(table, roll, lambda kind, name: tables(kind, name or terrain))

    # Rolled before the lock is taken. Under it, a hex that someone has filled meanwhile is passed over.
    empty = _empty_hexes(map, edit)
    drawn = {number: draw(empty[number]) for number in _some(list(empty), edit.one_in, chance)}
    texts = {number: in_full(each) for number, each in drawn.items() if not isinstance(each, Nothing)}
    if sum(len(text) for text in texts.values()) > CHARACTERS_IN_A_STOCKING:
        raise InvalidField("one_in", f"That would write over {CHARACTERS_IN_A_STOCKING:,} characters. Fill fewer.")

    with writer.editing():
        layer, unset = ("feature", None) if edit.found else ("notes", "")
        values: dict[Place, Any] = {}
        for number in sorted(texts.keys() & _empty_hexes(map, edit).keys()):
            text = texts[number][:CHARACTERS_IN_A_TEXT]
            if edit.found:
                values[*number, str(uuid.uuid4())] = _feature(drawn[number].name, text, edit.found)
            else:
                values[number] = text
        if values:
            writer.write(layer, values)
            patches = Patches()
            for place, value in values.items():
                patches.add(layer, place, unset, value)
            patches.prepare()
            summary = f"stock {counted(len(values), 'hex', 'hexes')} from {spaced(edit.table)}"
            patches.save(begin_edit(map, author, summary))
    return writer


def stockable(map: Map, terrain: str | None, region: str | None) -> QuerySet[MapHex]:
    """Seas and lakes are stocked only when they are asked for."""
    waters = [id for id, each in map.campaign.game.terrains.items() if each.like in ("sea", "lake") and id != terrain]
    return hexes_of(map, terrain, region, empty=True).exclude(terrain__in=waters)


def _tables(campaign: Campaign) -> Tables:
    own = cache(lambda kind: TableSet(campaign, kind).own)
    return cache(lambda kind, name: find_table(kind, name, own(kind), campaign.game.starters))


def _empty_hexes(map: Map, edit: Stock) -> dict[Number, str]:
    """Each with its terrain."""
    hexes = hexes_of(map, edit.terrain, edit.region, True) if edit.hexes else stockable(map, edit.terrain, edit.region)
    rows = hexes.values_list("column", "row", "terrain")
    wanted = edit.hexes and {parse_label(label) for label in edit.hexes}
    return {(column, row): terrain for column, row, terrain in rows if not wanted or (column, row) in wanted}


def _some(numbers: list[Number], one_in: int, chance: Random) -> list[Number]:
    if (count := -(-len(numbers) // one_in)) > HEXES_IN_A_STOCKING:
        raise InvalidField(
            "one_in",
            f"That is {count:,} hexes, and the limit is {HEXES_IN_A_STOCKING:,} at a time. "
            "Fill a smaller share, or choose a terrain or a region.",
        )
    return chance.sample(numbers, count)


def _feature(name: str, notes: str, found: Found) -> dict[str, Any]:
    """Players are told only its name. A row that is too long for one is a site."""
    name = name.rstrip(".") if len(name) <= CHARACTERS_IN_A_NAME else ""
    feature = feature_called(name) or DraftFeature(name)
    feature.name, feature.found = name or "Site", found
    feature.notes = "" if notes.rstrip(".") == name else notes
    return {"key": secrets.token_hex(8), "position": 1, **feature.facts()}
