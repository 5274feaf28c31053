"""A table is dice and rows of text. Its kind says what use is made of a row. `rules.tables` reads one from text."""

import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from rules.core.dice import parse_dice
from rules.core.limits import NESTING_OF_TABLES
from rules.core.words import spaced

TableKind = Literal["encounter", "hazard", "other"]
Starters = Literal["shared", "bx", "srd5", "watches"]
"""The sets of tables that a campaign can begin with."""
Columns = tuple[tuple[str, str], ...]
"""The heading and the cell of each column that the rules make no use of."""
Span = tuple[int, int]


class TableError(ValueError):
    pass


@dataclass(frozen=True, slots=True)
class Creature:
    name: str
    appearing: str
    speed: int
    text: str
    columns: Columns = ()


@dataclass(frozen=True, slots=True)
class Hazard:
    name: str
    save: int
    damage: str
    text: str
    columns: Columns = ()


@dataclass(frozen=True, slots=True)
class Result:
    """A rumour, a treasure, a name: words, of any length."""

    name: str
    text: str = ""
    columns: Columns = ()


@dataclass(frozen=True, slots=True)
class Nothing:
    name: str
    text: str = ""
    columns: Columns = ()


@dataclass(frozen=True, slots=True)
class Link:
    table: str
    """Blank for the hazard table of the party's hex."""
    kind: TableKind | None = None
    """Where an encounter leads to a table of another kind."""
    text: str = ""
    columns: Columns = ()

    @property
    def name(self) -> str:
        return spaced(self.table)


Entry = Creature | Hazard | Result | Nothing | Link


@dataclass(frozen=True, slots=True)
class Row:
    spans: tuple[Span, ...]
    """The least and most of each run of results that gives it. 00-49 on d100 is two: 1 to 49, and 100."""
    entry: Entry
    line: int = field(default=0, compare=False)
    words: str = field(default="", compare=False)
    """As it was written, without the roll."""

    @property
    def kind(self) -> Literal["entry", "link", "nothing"]:
        return "link" if isinstance(self.entry, Link) else "nothing" if isinstance(self.entry, Nothing) else "entry"

    @property
    def roll(self) -> str:
        return ", ".join(str(least) if least == most else f"{least}-{most}" for least, most in self.spans)


@dataclass(frozen=True, slots=True)
class Table:
    kind: TableKind
    dice: str
    rows: tuple[Row, ...]
    name: str = field(default="", compare=False)
    notes: tuple[str, ...] = field(default=(), compare=False)
    """The words around it that are in no row."""
    guesses: tuple[str, ...] = field(default=(), compare=False)
    """A sentence for each thing that the text left open, and how it was taken."""

    def at(self, result: int) -> Entry:
        return next(row.entry for row in self.rows for least, most in row.spans if least <= result <= most)

    def ways(self, row: Row) -> int:
        """How many of the dice's equally likely outcomes give the row."""
        dice = parse_dice(self.dice)
        return sum(
            dice.ways_up_to(most - dice.plus) - dice.ways_up_to(least - 1 - dice.plus) for least, most in row.spans
        )

    @property
    def links(self) -> dict[str, int]:
        """The tables of its own kind that it leads to, each with a line that does."""
        return {name: line for (kind, name), line in self.leads_to.items() if kind == self.kind}

    @property
    def leads_to(self) -> dict[tuple[TableKind, str], int]:
        links = ((row.entry, row.line) for row in self.rows if isinstance(row.entry, Link))
        return {(link.kind or self.kind, link.table): line for link, line in links if link.table}


def table_key(name: str) -> str:
    """ "Wooded Hills" and "wooded_hills" name the same table."""
    return "_".join(unicodedata.normalize("NFC", name.casefold()).replace("\u2019", "'").replace("_", " ").split())


def check_links(tables: Mapping[str, Table]) -> None:
    """Refuse a dead link, a loop, or tables nested too deep. A fault is traced from the first table that reaches it."""
    depths: dict[str, int] = {}

    def fault(chain: tuple[str, ...], what: str) -> TableError:
        route = " -> ".join(map(spaced, chain))
        return TableError(f"Line {tables[chain[0]].links[chain[1]]} of {spaced(chain[0])}: {what} ({route}).")

    def depth(chain: tuple[str, ...]) -> int:
        *above, name = chain
        if name not in tables:
            raise fault(chain[-2:], f"there is no table called {spaced(name)!r}")
        if name in above:
            raise fault(chain, "the links go round in a loop")
        if name not in depths and len(chain) <= NESTING_OF_TABLES:
            depths[name] = 1 + max((depth((*chain, link)) for link in tables[name].links), default=0)
        if len(above) + depths.get(name, 1) > NESTING_OF_TABLES:
            raise fault(chain, f"the tables nest past the limit of {NESTING_OF_TABLES}")
        return depths[name]

    for name in tables:
        depth((name,))
