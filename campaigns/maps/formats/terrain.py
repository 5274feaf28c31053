"""The one matcher from any format's terrain words to our terrains."""

import re
from functools import lru_cache

# Where several are named, the first here wins: mountains beat hills, and hills beat cover.
_WORDS = {
    "peaks": "peak",
    "mountains": "mountain mountainous mount mtn volcano volcanoes volcanic alpine",
    "hills": "hill hilly foothill highland upland downs",
    "swamp": "swamp swampland marsh marshes marshland fen fenland wetland bog mire",
    "jungle": "jungle rainforest",
    "forest": "forest forested wood wooded woodland tree fir pine evergreen deciduous coniferous taiga",
    "farmland": "farmland farm field cultivated",
    "lake": "lake",
    "tundra": "tundra ice snow snowfield glacier",
    "desert": "desert sand sandy dune",
    "barrens": "barren wasteland waste badland",
    "plains": "plain grass grassland clear steppe bush bushes brush brushland shrub shrubland scrub meadow prairie "
    "savanna savannah heath moor moorland",
    "sea": "sea ocean",
}
_TERRAIN_OF = {
    word + plural: terrain for terrain, words in _WORDS.items() for word in words.split() for plural in ("", "s")
}
_LETTERS = re.compile(r"[^\W\d_]+")


@lru_cache(maxsize=4096)
def match_terrain(words: str) -> str | None:
    """The terrain that some words name, in any order and case, or None if none of them is known."""
    named = {_TERRAIN_OF.get(word) for word in _LETTERS.findall(words.casefold())}
    terrain = next((terrain for terrain in _WORDS if terrain in named), None)
    return "wooded_hills" if terrain == "hills" and named & {"forest", "jungle"} else terrain
