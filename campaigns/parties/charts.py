"""Reading and writing a party's chart. For the players' copy of a party, it is read as far as it is released."""

from collections import defaultdict
from collections.abc import Iterable
from copy import copy
from functools import cache
from typing import Any

from django.db.models import Exists, IntegerField, Max, Min, OuterRef, QuerySet, TextField, UUIDField
from django.db.models.functions import Cast
from pydantic import TypeAdapter

from campaigns.common.adapters import lazy_adapter
from campaigns.common.compiled import CompiledQuery, Parameter
from campaigns.maps.areas import Area
from campaigns.maps.models import Map
from campaigns.parties.models import ChartedHex, Party
from rules.core.chart import ChartChanges, Charted, Known, Mark
from rules.core.hexes import Hex
from rules.core.places import Barrier, Path

_CHARTED = lazy_adapter(Charted)
_CHANGES: TypeAdapter[ChartChanges] = lazy_adapter(ChartChanges)
_FIELDS = ["known", "date", "terrain", "description", "paths", "barriers", "features", "source"]
_JSON_AS_TEXT = [Cast(name, TextField()) for name in ("paths", "barriers", "features", "source")]
_READ: tuple[str | Cast, ...] = ("column", "row", "known", "date", "terrain", "description", *_JSON_AS_TEXT)
_IN_AREA = CompiledQuery(
    ChartedHex.objects.filter(
        audience=Parameter("audience", UUIDField),
        map=Parameter("map", UUIDField),
        column__gte=Parameter("left", IntegerField),
        column__lt=Parameter("right", IntegerField),
        row__gte=Parameter("top", IntegerField),
        row__lt=Parameter("end", IntegerField),
    ).values_list(*_READ)
)
_PARTS = lazy_adapter(tuple[tuple[Path, ...], tuple[Barrier, ...], tuple[Mark, ...], Hex | None])


def _rows(party: Party) -> QuerySet[ChartedHex]:
    return ChartedHex.objects.filter(map=party.map, audience_id=party.audience_id)


def on_map(party: Party, map: Map) -> Party:
    """The party as if it stood on that map, for reading and writing its chart of it."""
    there = copy(party)
    there.map = map
    return there


def maps_charted(party: Party) -> QuerySet[Map]:
    maps = party.campaign.maps
    if _is_screened(party):
        return maps.filter(pk__in=[map.pk for map in maps.all() if read_chart(on_map(party, map))])
    return maps.filter(Exists(ChartedHex.objects.filter(audience_id=party.audience_id, map=OuterRef("pk"))))


def _is_screened(party: Party) -> bool:
    return party.for_players and party.is_screened


def read_chart(party: Party, area: Area | None = None) -> dict[Hex, Charted]:
    if not _is_screened(party):
        return _read_rows(party, area)
    if party.state == "undone":  # the order that made it is held
        return {}
    # Both before and after, since an order or an undo may be committed between any two reads.
    earlier, chart, later = _as_it_was(party), _read_rows(party, area), _as_it_was(party)
    for hex, charted in {**later, **earlier}.items():
        column, row = party.map.grid.offset(hex)
        if not charted:
            chart.pop(hex, None)
        elif not area or (column in area.columns and row in area.rows):
            chart[hex] = charted
    return chart


def _as_it_was(party: Party) -> ChartChanges:
    """Each hex that has changed behind the curtain."""
    charts = Party.objects.filter(pk=party.pk).values_list("released__charts", flat=True).first() or {}
    return _CHANGES.validate_python(charts.get(str(party.map_id), {}))


def _read_rows(party: Party, area: Area | None) -> dict[Hex, Charted]:
    """A route reads thousands of hexes, most of them alike, so each distinct value is decoded once and cached."""
    hex_at, decode = party.map.grid.hex_at, cache(_decode)
    rows: Iterable[tuple[Any, ...]]
    if area:
        ends = {"left": area.columns.start, "right": area.columns.stop, "top": area.rows.start, "end": area.rows.stop}
        rows = _IN_AREA.all(audience=party.audience_id, map=party.map_id, **ends)
    else:
        rows = _rows(party).values_list(*_READ)
    return {hex_at(row[0], row[1]): decode(*row[2:]) for row in rows}


def _decode(known: Known, date: int, terrain: str | None, description: str, *texts: str | None) -> Charted:
    paths, barriers, features, source = _PARTS.validate_json(f"[{','.join([text or 'null' for text in texts])}]")
    return Charted(
        known=known,
        date=date,
        terrain=terrain,
        description=description,
        paths=paths,
        barriers=barriers,
        features=features,
        source=source,
    )


def sources_of(party: Party, numbers: Iterable[tuple[int, int]]) -> dict[tuple[int, int], Hex]:
    """The true hex whose ground is drawn at each of these columns and rows, where any is."""
    wanted, layout = set(numbers), party.map.grid
    if _is_screened(party):
        drawn = sorted((layout.offset(hex), hex, charted) for hex, charted in read_chart(party).items())
        return {at: charted.source or hex for at, hex, charted in drawn if at in wanted and charted.known != "marked"}
    rows = _rows(party).filter(column__in={at[0] for at in wanted}, row__in={at[1] for at in wanted})
    seen = rows.exclude(known="marked").order_by("column", "row").values_list("column", "row", "source")
    return {
        (column, row): Hex(*source) if source else layout.hex_at(column, row)
        for column, row, source in seen
        if (column, row) in wanted
    }


def chart_extent(party: Party) -> Area | None:
    """The least area that holds the chart, unless it is empty."""
    if _is_screened(party):
        if not (chart := read_chart(party)):
            return None
        columns, rows = zip(*map(party.map.grid.offset, chart), strict=True)
        return Area(range(min(columns), max(columns) + 1), range(min(rows), max(rows) + 1))
    ends = _rows(party).aggregate(left=Min("column"), right=Max("column"), top=Min("row"), bottom=Max("row"))
    if ends["left"] is None:
        return None
    return Area(range(ends["left"], ends["right"] + 1), range(ends["top"], ends["bottom"] + 1))


def write_chart(party: Party, changes: ChartChanges) -> None:
    drawn, rubbed_out = [], defaultdict(list)
    for hex, charted in changes.items():
        column, row = party.map.grid.offset(hex)
        if charted:
            data = _CHARTED.dump_python(charted, mode="json")
            drawn.append(ChartedHex(audience_id=party.audience_id, map=party.map, column=column, row=row, **data))
        else:
            rubbed_out[column].append(row)
    for column, rows in rubbed_out.items():
        _rows(party).filter(column=column, row__in=rows).delete()
    ChartedHex.objects.bulk_create(
        drawn, update_conflicts=True, unique_fields=["audience", "map", "column", "row"], update_fields=_FIELDS
    )
