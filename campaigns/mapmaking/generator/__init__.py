"""Makes a region from a seed, a size and a climate."""

from campaigns.common.exceptions import BadFile
from campaigns.mapmaking.generator.canyons import cut_canyons
from campaigns.mapmaking.generator.chance import Chance
from campaigns.mapmaking.generator.cover import grow_cover
from campaigns.mapmaking.generator.data_files import climate_named, climate_names
from campaigns.mapmaking.generator.draft import draw
from campaigns.mapmaking.generator.factions import add_factions
from campaigns.mapmaking.generator.key import Key
from campaigns.mapmaking.generator.land import Land
from campaigns.mapmaking.generator.phrases import Wording
from campaigns.mapmaking.generator.regions import name_regions, name_rivers
from campaigns.mapmaking.generator.relief import raise_land
from campaigns.mapmaking.generator.roads import lay_roads
from campaigns.mapmaking.generator.settlements import settle
from campaigns.mapmaking.generator.sites import place_sites
from campaigns.mapmaking.generator.waters import run_waters
from campaigns.maps.drafts import Draft
from rules.core.hexes import Layout
from rules.core.refusal import unknown

CLIMATES = climate_names()
SMALLEST, LARGEST = 8, 200
"""Hexes along a side."""


def generate(seed: str, columns: int, rows: int, climate: str, layout: Layout = Layout.EVEN_Q) -> Draft:
    land = make_land(seed, columns, rows, climate, layout)
    draft = draw(land)
    wording = Wording(land.climate, Chance(seed, "words"))
    key = Key(land, draft, wording)
    key.describe_places()
    name_regions(land, draft, wording)
    name_rivers(land, draft, wording)
    add_factions(key)
    key.link_back()
    key.spread_rumours()
    return draft


def make_land(seed: str, columns: int, rows: int, climate: str, layout: Layout) -> Land:
    """The region before anything in it has a name."""
    if not (SMALLEST <= columns <= LARGEST and SMALLEST <= rows <= LARGEST):
        raise BadFile(f"A generated map has from {SMALLEST} to {LARGEST} columns, and as many rows.")
    if climate not in CLIMATES:
        raise BadFile(unknown("climate", climate, CLIMATES).detail)
    land = Land(columns, rows, layout, climate_named(climate))
    stages = (raise_land, run_waters, grow_cover, settle, lay_roads, place_sites, cut_canyons)
    for number, stage in enumerate(stages):
        stage(land, Chance(seed, f"{climate} {number}"))
    return land
