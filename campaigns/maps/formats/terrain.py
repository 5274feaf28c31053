"""The one matcher from any format's terrain words to our terrains."""

import re
from functools import lru_cache

from campaigns.maps.drafts import Choices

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


class Terrains:
    """The matcher for one import: the referee's word comes first, then the campaign's terrains, then ours."""

    def __init__(self, choices: Choices) -> None:
        self.chosen = choices.terrains
        self._known = {_bare(name): id for id, name in choices.known_terrains.items()}
        self._known |= {_bare(id): id for id in choices.known_terrains}

    def named(self, words: str) -> str | None:
        """The campaign's terrain whose whole id or name this is."""
        return self._known.get(_bare(words)) if self._known else None

    def match(self, words: str) -> str | None:
        return self.chosen[words] if words in self.chosen else self.named(words) or match_terrain(words)


def _bare(words: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", words.casefold())) or words
