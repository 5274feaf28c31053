"""A draft as the preview shows it: some figures, and blocks of hexes to draw."""

from collections import defaultdict
from itertools import islice
from typing import Any

from campaigns.mapmaking.formats.remarks import shortened
from campaigns.mapmaking.models import Import
from campaigns.mapmaking.schemas.imports import (
    TERRAIN_WORDS_SHOWN,
    ImportChoices,
    Preview,
    PreviewOverview,
    TerrainWords,
)
from campaigns.maps.areas import BLOCK, Area
from campaigns.maps.drafts import Draft, Edge, Number
from campaigns.maps.overviews import overview_of
from campaigns.maps.schemas import Bounds
from rules.core.hexes import format_label, opposite, parse_label

Drawn = dict[str, Any]

_OVERVIEW = "overview"


def preview_of(draft: Draft, choices: ImportChoices) -> Preview:
    hexes = draft.hexes.values()
    features = [feature for hex in hexes if hex.features for feature in hex.features]
    words = [
        TerrainWords(words=words, terrain=terrain, hexes=count, unknown=not terrain or words in choices.terrains)
        for words, terrain, count in draft.terrain_words()
    ]
    return Preview(
        format=draft.format,
        layout=draft.layout,
        labels=draft.labels,
        layout_stated=draft.stated_layout is not None,
        encoding=draft.encoding,
        letters=_letters(draft) if draft.encoding else "",
        bounds=Bounds(**draft.bounds()),
        hexes=len(hexes),
        without_terrain=sum(not hex.terrain for hex in hexes),
        features=len(features),
        hidden_features=sum(feature.found != "entering" for feature in features),
        with_text=sum(bool(hex.notes or hex.description) for hex in hexes),
        has_rivers=any(path.kind in ("stream", "river") for path in draft.paths),
        terrain_words=sorted(words, key=lambda row: not row.unknown)[:TERRAIN_WORDS_SHOWN],
        warnings=draft.warnings,
    )


def _letters(draft: Draft) -> str:
    texts = (
        text
        for hex in draft.hexes.values()
        for text in (
            *(feature.name for feature in hex.features),
            hex.terrain_words,
            hex.region,
            hex.description,
            hex.notes,
        )
        if text and not text.isascii()
    )
    words = (word for text in texts for word in text.split(" ") if not word.isascii())
    return shortened(" ".join(islice(words, 6)), 80)


def blocks_of(draft: Draft) -> dict[str, dict[str, Any]]:
    """An overview of all the terrain. Then, by block and label, a PreviewHex for each hex that has more than that."""
    blocks: dict[str, dict[str, Drawn]] = defaultdict(dict)

    def drawn(number: Number) -> Drawn:
        hex, block = draft.hexes.get(number), blocks[f"{number[0] // BLOCK},{number[1] // BLOCK}"]
        return block.setdefault(format_label(*number), {"terrain": hex.terrain if hex else None})

    for number, hex in draft.hexes.items():
        if hex.features:
            drawn(number)["features"] = [{"name": f.name, "kind": f.kind, "found": f.found} for f in hex.features]

    def add(name: str, edge: Edge, **facts: object) -> None:
        number, side = edge
        for at, facing in ((number, side), (draft.across(number, side), opposite(side))):
            drawn(at).setdefault(name, []).append({"direction": draft.layout.direction(facing), **facts})

    for edge, kinds in draft.path_edges().items():
        for kind in sorted(kinds):
            add("paths", edge, kind=kind)
    for edge, barrier in draft.barrier_edges().items():
        add("barriers", edge, kind=barrier.kind, crossing=barrier.crossing)
    terrains = ((column, row, hex.terrain) for (column, row), hex in draft.hexes.items())
    return {_OVERVIEW: overview_of(terrains, _ground), **blocks}


def _ground(terrain: str | None) -> Drawn:
    return {"terrain": terrain}


def _stored(job: Import, name: str) -> Any:
    return job.blocks.filter(name=name).values_list("hexes", flat=True).first()


def preview_block(job: Import, area: Area) -> dict[str, Drawn]:
    overview = _stored(job, _OVERVIEW) or {"strips": []}
    bare = {
        format_label(strip["column"], row): overview["grounds"][ground]
        for strip in overview["strips"]
        if strip["column"] in area.columns
        for row, ground in enumerate(strip["hexes"], strip["first_row"])
        if row in area.rows
    }
    return bare | (_stored(job, f"{area.columns[0] // BLOCK},{area.rows[0] // BLOCK}") or {})


def preview_overview(job: Import) -> PreviewOverview:
    if not (overview := _stored(job, _OVERVIEW)):  # a preview that the first release stored has every hex in its blocks
        blocks = job.blocks.values_list("hexes", flat=True).iterator(chunk_size=1)
        hexes = ((*parse_label(label), hex["terrain"]) for block in blocks for label, hex in block.items())
        overview = overview_of(hexes, _ground)
    return PreviewOverview.model_validate(overview)
