"""What a Worldographer document means: its grid and tiles, then what lies on them."""

import re
from collections.abc import Iterable, Iterator

from campaigns.common.exceptions import BadFile
from campaigns.mapmaking.formats.remarks import CONVERT_IT, Remarks, shortened
from campaigns.mapmaking.formats.terrain import Terrains
from campaigns.mapmaking.formats.worldographer.document import Element, parse
from campaigns.mapmaking.formats.worldographer.grid import Grid
from campaigns.mapmaking.formats.worldographer.places import Places
from campaigns.mapmaking.formats.worldographer.shapes import add_paths
from campaigns.maps.drafts import Choices, Draft, DraftHex, Number
from rules.core.hexes import format_label
from rules.core.limits import CHARACTERS_IN_A_NAME

_TILE = re.compile(r"\S[^\n]*+")
_TERRAIN = re.compile(r"([^\t\n]++)\t([0-9]{1,9})(?![^\t\n ])|[^\t\n]++")
_LARGEST_FIRST_NUMBER = 500_000


def read(pieces: Iterable[str], choices: Choices) -> Draft:
    root, passed = parse(pieces)
    if not (tiles := root.first("tiles")):
        raise BadFile(
            "This XML file has no tiles, so it is not a Worldographer map: it may be an icon set or a configuration. "
            + CONVERT_IT
        )
    remarks, terrains = Remarks(), Terrains(choices)
    grid = _grid(root, tiles, remarks)
    draft = Draft("worldographer", choices.layout or grid.layout, stated_layout=grid.layout, beneath=choices.beneath)
    names = _terrain_names(root)
    for number, tile in _tiles(tiles, grid):
        hex = draft.hexes[number] = DraftHex()
        terrains.settle(hex, names.get(tile[0]) or f"terrain {shortened(tile[0])}", remarks)
        if not hex.terrain_words:
            remarks.add("Hexes with no terrain", format_label(*number))
        # Some versions put a decimal between the elevation and the flags.
        if "1" in (tile[3:5] if "." in "".join(tile[2:3]) else tile[2:4]):
            remarks.add("Marks of icy or GM-only on hexes, left out", format_label(*number))
    Places(draft, grid, remarks).add_all(root)
    add_paths(draft, root, grid, choices.large_rivers, remarks)
    for other in list(root.all("tiles"))[1:]:
        remarks.add("Further levels of detail, left out", other.get("viewLevel").lower())
    if count := passed["information"]:
        remarks.add("Pages of world information, left out", "they belong to no hex", count)
    draft.warnings = remarks.sentences()
    return draft


def _grid(root: Element, tiles: Element, remarks: Remarks) -> Grid:
    orientation = root.get("hexOrientation")
    if orientation not in ("COLUMNS", "ROWS"):
        shape = shortened(orientation) or "not given"
        raise BadFile(f"The map's grid is {shape}, where a hex map has COLUMNS or ROWS. {CONVERT_IT}")
    numbering = root.first("gridandnumbering") or Element("gridandnumbering", {})
    first = numbering.whole("numberFirstCol"), numbering.whole("numberFirstRow")
    if max(map(abs, first)) > _LARGEST_FIRST_NUMBER:
        raise BadFile(f"The map's numbering starts past the limit of {_LARGEST_FIRST_NUMBER:,}.")
    if numbering.get("numberOrder") == "ROW_COL":
        remarks.add("Numberings that put the row first", "here the column comes first")
    return Grid(orientation == "COLUMNS", first, tiles.get("viewLevel", "WORLD"))


def _terrain_names(root: Element) -> dict[str, str]:
    pairs = (pair for element in root.all("terrainmap") for pair in _TERRAIN.finditer(element.text))
    return {pair[2]: shortened(pair[1], CHARACTERS_IN_A_NAME) for pair in pairs if pair[2]}


def _tiles(tiles: Element, grid: Grid) -> Iterator[tuple[Number, list[str]]]:
    """Despite its name, each tilerow is a column, whichever way the hexes point."""
    columns, wide, high = list(tiles.all("tilerow")), tiles.whole("tilesWide"), tiles.whole("tilesHigh")
    if min(wide, high) < 1:
        raise BadFile("The map has no hexes: its width or height is 0 or missing.")
    if len(columns) != wide:
        raise BadFile(f"The file is damaged: it promises {wide:,} columns of tiles and holds {len(columns):,}.")
    for column, element in enumerate(columns, grid.first[0]):
        count = 0
        for count, tile in enumerate(_TILE.finditer(element.text), 1):
            if count > high:
                break
            yield (column, grid.first[1] + count - 1), tile[0].split(maxsplit=5)[:5]
        if count != high:
            raise BadFile(f"The file is damaged: column {column} does not hold the {high:,} tiles it promises.")
