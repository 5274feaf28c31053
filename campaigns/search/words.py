"""What counts as a word, and as the same word. It is decided here, so that both databases agree."""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate

from campaigns.common.text import cleaned

VERSION = 1
"""Increase it when the words of a text change. The next start then has everything indexed again."""
LETTERS_IN_A_WORD = 40
CHARACTERS_IN_A_SNIPPET = 140
_BEFORE_THE_MATCH = 30
_SHORTEST_STEM = 3
_CACHED_CHARACTERS = 30_000

# Accents, Hebrew and Arabic points, and variation selectors. Other scripts' marks are vowels, and stay.
_ACCENTS = re.compile(
    "[\u0300-\u036f\u0483-\u0489\u0591-\u05bd\u05bf\u05c1\u05c2\u05c4\u05c5\u05c7\u0610-\u061a\u0640\u064b-\u065f\u0670"
    "\u1ab0-\u1aff\u1dc0-\u1dff\u20d0-\u20ff\ufe00-\ufe2f\U000e0100-\U000e01ef]"
)
_PLAIN = str.maketrans(
    {"\u0131": "i", "ø": "o", "ł": "l", "đ": "d", "ð": "d", "ħ": "h", "æ": "ae", "œ": "oe", "þ": "th", "\u02bc": " "}
)
# Thai, Lao, Burmese, Khmer, Japanese and Chinese have no spaces, and Korean joins its particles to the word.
_UNSPACED = (
    "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3005-\u30ff\u3400-\u9fff\uac00-\ud7a3\uf900-\ufaff\U00020000-\U0003ffff"
)
_RUNS = re.compile(f"([{_UNSPACED}]+)|([^ {_UNSPACED}]+)")


class _Folding(dict[int, str]):
    """A table for `str.translate`, filled as it is used. Whatever is not part of a word becomes a space."""

    def __missing__(self, code: int) -> str:
        folded = character = chr(code)
        if (category := unicodedata.category(character)) == "Cf":
            folded = ""
        elif category[0] not in "LMN":
            folded = " "
        elif not "\uac00" <= character <= "\ud7a3":  # a Korean syllable would come apart
            bare = _ACCENTS.sub("", unicodedata.normalize("NFKD", character)).casefold().translate(_PLAIN)
            folded = "".join(each if unicodedata.category(each)[0] in "LMN" else " " for each in bare)
        if len(self) < _CACHED_CHARACTERS:
            self[code] = folded
        return folded


_FOLDING = _Folding()


def folded(text: str) -> str:
    return (text if text.isascii() else cleaned(text)).translate(_FOLDING)


def words_of(text: str) -> list[str]:
    """In a script with no spaces, each character and the next make a word."""
    if (plain := folded(text)).isascii():
        return [word[:LETTERS_IN_A_WORD] for word in dict.fromkeys(plain.split())]
    words = []
    for run, word in _RUNS.findall(plain):
        words += [run[at : at + 2] for at in range(len(run))] if run else [word[:LETTERS_IN_A_WORD]]
    return list(dict.fromkeys(words))


@dataclass(frozen=True)
class Term:
    word: str
    prefix: bool = False
    unspaced: bool = False

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        """Finds it in folded text. The word comes first, which lets `re` skip ahead to it."""
        word, letter = re.escape(self.word), f"[^ {_UNSPACED}]"
        if self.unspaced:
            return re.compile(word)
        return re.compile(f"{word}(?<!{letter}{word})" + (f"{letter}*" if self.prefix else f"(?!{letter})"))


@dataclass(frozen=True)
class Snippet:
    text: str
    marks: list[tuple[int, int]]


class Query:
    """Every term must be found. A word also finds those that begin with it, unless it is short and has been ended."""

    def __init__(self, text: str) -> None:
        self.text, runs = text.strip(), _RUNS.findall(folded(text))
        terms = []
        for place, (run, word) in enumerate(runs, 1):
            if run:
                terms += [Term(run[at : at + 2], len(run) == 1, unspaced=True) for at in range(max(len(run) - 1, 1))]
            else:
                terms.append(Term(word[:LETTERS_IN_A_WORD], place == len(runs) or len(word) >= _SHORTEST_STEM))
        self.terms = list(dict.fromkeys(terms))

    def matches(self, text: str) -> bool:
        plain = folded(text)
        return all(term.pattern.search(plain) for term in self.terms)

    def snippet(self, text: str) -> Snippet:
        """The words around the longest term, or else the first words."""
        text = " ".join(cleaned(text).split())
        plain = text.translate(_FOLDING)
        found = (term.pattern.search(plain) for term in sorted(self.terms, key=lambda term: -len(term.word)))
        first = next(filter(None, found), None)
        at = bisect_right(_ends(text), first.start()) if first else 0
        start = max(min(at - _BEFORE_THE_MATCH, len(text) - CHARACTERS_IN_A_SNIPPET // 2), 0)
        start = text.find(" ", start, at) + 1 or start if start else 0
        end = start + CHARACTERS_IN_A_SNIPPET
        if end < len(text) and (space := text.rfind(" ", at + LETTERS_IN_A_WORD, end)) > 0:
            end = space
        text = "…" * (start > 0) + text[start:end] + "…" * (end < len(text))
        return Snippet(text, self._marks(text))

    def _marks(self, text: str) -> list[tuple[int, int]]:
        plain, ends = text.translate(_FOLDING), _ends(text)
        marks: list[tuple[int, int]] = []
        for first, last in sorted(match.span() for term in self.terms for match in term.pattern.finditer(plain)):
            start, end = bisect_right(ends, first), max(bisect_right(ends, last), bisect_left(ends, last) + 1)
            if marks and start <= marks[-1][1]:
                start, end = marks[-1][0], max(marks.pop()[1], end)
            marks.append((start, end))
        return marks


def _ends(text: str) -> list[int] | range:
    """Where each character ends in the folded text."""
    if text.isascii():
        return range(1, len(text) + 1)
    return list(accumulate(map(len, map(_FOLDING.__getitem__, map(ord, text)))))
