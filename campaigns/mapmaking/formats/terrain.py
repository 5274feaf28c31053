"""The one matcher from any format's terrain words to our terrains."""

import re
from functools import lru_cache

from campaigns.mapmaking.formats.remarks import Remarks
from campaigns.maps.drafts import Choices, DraftHex
from rules.core.member_lists import plain_width

# Where several are named, the first here wins: mountains beat hills, and hills beat cover.
_WORDS = {
    "peaks": "peak",
    "mountains": "mountain mountainous mount mtn volcano volcanoes alpine",
    "hills": "hill hilly foothill highland upland downs",
    "swamp": "swamp swampland swampy marshy marsh marshes marshland fen fenland wetland bog mire",
    "jungle": "jungle rainforest",
    "forest": "forest forested wood wooded woodland tree fir pine evergreen deciduous coniferous taiga",
    "farmland": "farmland farm field cultivated cropland cornfield wheatfield",
    "lake": "lake",
    "tundra": "tundra ice snow snowfield icefield arctic glacier",
    "desert": "desert sand sandy dune",
    "barrens": "barren wasteland waste badland brokenland",
    "plains": "plain grass grassland clear steppe bush bushes brush brushland shrub shrubland scrub meadow prairie "
    "savanna savannah heath moor moorland grassy grazing pasture",
    "sea": "sea ocean shoal reef kelp",
}
_TERRAIN_OF = {
    word + plural: terrain for terrain, words in _WORDS.items() for word in words.split() for plural in ("", "s")
}
_MODIFIER_WORDS = (
    "and or with mostly mixed light lightly heavy heavily dense densely thick thin sparse deep shallow open low "
    "high tall rolling rocky stony rough rugged steep gentle flat broken dark old ancient young great small large "
    "big wide vast cold hot frozen snowy icy wet lush green grey gray white red blue yellow golden black brown "
    "salt fresh freshwater coastal inland tropical temperate boreal oak birch beech spruce conifer cedar mangrove "
    "wheat barley corn rice grain tilled ploughed plowed fallow fertile coral calm stormy land terrain classic"
)
_MODIFIERS = set(_MODIFIER_WORDS.split())
"""Words that leave a terrain what it is."""
_UNSURE = {"field", "lake", "sea", "ocean", "clear", "sand", "sandy"}
"""These name a terrain only among words that are known: not in "lava fields", "dry lake bed" or "sea cliffs"."""
_NO_LAKE = re.compile(r"\b(?:bed|bottom|shores?|side|edge|coast|cliffs?|towns?|village|islands?|of|dry|dried|flats?)\b")
_OTHER_GROUND = (
    "coast coastline beach shore river island islands cliffs canyon valley plateau water oasis lava volcanic"
)
"""Plainly ground, though none of ours. The referee is asked."""
_DENIED = re.compile(
    r"\b(?:no|not|non|without|former|formerly|once|cleared|drained|felled|near|beside)[ -](?:an? |the )?\w+"
)
_PHRASES = re.compile(r"[,;/()&+]")
_RESPELT = {"broken land": "brokenland", "kelp forest": "kelp", "kelp bed": "kelp"}
_LETTERS = re.compile(r"[^\W\d_]+")
_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])")
_BLANKS = {"", "blank", "empty", "none"}


@lru_cache(maxsize=4096)
def match_terrain(words: str) -> str | None:
    """The terrain that some words name, in any order and case, or None if none of them is known."""
    spelt = _DENIED.sub("", plain_width(f"{words}, {_HUMP.sub(' ', words)}").casefold())
    for old, new in _RESPELT.items():
        spelt = spelt.replace(old, new)
    named = {terrain for phrase in _PHRASES.split(spelt) for terrain in _terrains_in(phrase.strip())}
    terrain = next((terrain for terrain in _WORDS if terrain in named), None)
    return "wooded_hills" if terrain == "hills" and named & {"forest", "jungle"} else terrain


def _terrains_in(phrase: str) -> set[str]:
    words = _LETTERS.findall(phrase)
    named = {word: _TERRAIN_OF[word] for word in words if word in _TERRAIN_OF}
    others = (
        set(words) - named.keys() - _MODIFIERS - ({"water", "waters"} if {"sea", "lake"} & {*named.values()} else set())
    )
    if others and not (phrase.startswith("lake ") and not _NO_LAKE.search(phrase)):
        return {terrain for word, terrain in named.items() if word.removesuffix("s") not in _UNSURE}
    terrains = set(named.values())
    # An ice field, or a field of dunes.
    return terrains - {"farmland"} if terrains & {"tundra", "desert", "barrens"} else terrains


class Terrains:
    """The matcher for one import: the referee's choices come first, then the campaign's terrains, then ours."""

    def __init__(self, choices: Choices) -> None:
        self.chosen = choices.terrains
        self._ids = choices.known_terrains.keys()
        self._known = {_bare(name): id for id, name in choices.known_terrains.items()}
        self._known |= {_bare(id): id for id in self._ids}
        self.match = lru_cache(maxsize=4096)(self._match)

    def named(self, words: str) -> str | None:
        """The campaign's terrain whose whole id or name this is."""
        if not self._ids:
            return None
        return words if words in self._ids else self._known.get(_bare(words))

    def _match(self, words: str) -> str | None:
        if words in self.chosen:
            return self.chosen[words]
        terrain = self.named(words) or match_terrain(words)
        return terrain if not self._ids or terrain in self._ids else None

    def is_plain(self, phrase: str) -> bool:
        """Whether a phrase names the ground and nothing else, as "Low hills" does and "Hill giants" does not."""
        words = set(re.findall(r"[^\W_]+", phrase.casefold())) - _MODIFIERS
        return bool(
            self.named(phrase) or (words and all(w in _TERRAIN_OF or w in _OTHER_GROUND.split() for w in words))
        )

    def settle(self, hex: DraftHex, words: str, remarks: Remarks) -> None:
        """Gives a hex the terrain that the file's words name, and reports words that name none."""
        hex.terrain_words, hex.terrain = words, self.match(words)
        if hex.terrain is None and words not in self.chosen:
            if _bare(words.rpartition("/")[2]) in _BLANKS:
                hex.terrain_words = ""
            else:
                remarks.add("Hexes with unknown terrain", words)


def _bare(words: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", words.casefold()))
