"""Fills in the data files' patterns: `{beast}` draws from a word list, and `{red|grey}` picks one."""

import re
from collections.abc import Mapping, Sequence
from itertools import count
from typing import TypeVar

from campaigns.mapmaking.generator.chance import Chance
from campaigns.mapmaking.generator.data_files import Climate, data

T = TypeVar("T")

_SLOT = re.compile(r"\{([^{}]+)\}")
_STUTTER = re.compile(r"(.)\1\1|(..+)\2|[aeiou]{3}|hh|[^aeiouy]{5}")
_TRIES = 12
_LONGEST_WORD = 11


class Wording:
    def __init__(self, climate: Climate, chance: Chance) -> None:
        self.chance = chance
        self._tongue = {part: words.split() for part, words in data("tongues")[climate.tongue].items()}
        self._lists: dict[str, list[str]] = data("words") | climate.words | self._tongue
        self._decks: dict[str, list[int]] = {}
        self._taken: set[str] = set()
        self._coined: set[str] = set()
        self.last_drawn: dict[str, str] = {}
        """From each word list, for a pattern that must speak of the same thing as the one before."""

    def deal(self, choices: Sequence[T]) -> T:
        """Picks one of the choices. None is repeated until all have been used."""
        deck = self._decks.setdefault(f"{len(choices)} {choices[0]} {choices[-1]}", [])
        if not deck:
            deck.extend(self.chance.shuffled(range(len(choices))))
        return choices[deck.pop()]

    def fill(self, pattern: str, known: Mapping[str, str] | None = None) -> str:
        """Fills a pattern's slots. A capitalised slot gives capitalised words."""

        def words(slot: re.Match[str]) -> str:
            if "|" in slot[1]:
                return self.deal(slot[1].split("|"))
            key = slot[1].lower()
            found = known[key] if known and key in known else self._draw(key)
            return found[0].upper() + found[1:] if slot[1][0].isupper() else found

        return _SLOT.sub(words, pattern)

    def name(self, patterns: Sequence[str], known: Mapping[str, str] | None = None) -> str:
        """A name that is unique on the map. When the patterns run out, an invented word is added."""
        name = ""
        for attempt in count():
            name = self.fill(self.deal(patterns) + (" of {Word}" if attempt >= _TRIES else ""), known)
            if name.lower() not in self._taken:
                break
        self._taken.add(name.lower())
        return name

    def _draw(self, key: str) -> str:
        if key == "word":
            return self._coin("head", "tail", self._tongue["link"])
        if key == "person":
            return self._coin("given", "ending", [""]).capitalize()
        self.last_drawn[key] = self.fill(self.deal(self._lists[key]))
        return self.last_drawn[key]

    def _coin(self, first: str, last: str, links: list[str]) -> str:
        """Invents a pronounceable word in the region's language, unused if possible."""
        word = ""
        for attempt in range(_TRIES):
            link = self.deal(links) if attempt >= _TRIES // 2 else ""
            word = self.deal(self._tongue[first]) + link + self.deal(self._tongue[last])
            if word not in self._coined and not _STUTTER.search(word) and len(word) <= _LONGEST_WORD + len(link):
                break
        self._coined.add(word)
        return word
