"""What saving a text would do to a campaign's tables."""

from dataclasses import dataclass

from campaigns.access.models import Campaign
from campaigns.play.schemas.tables import Origin
from campaigns.play.selectors.tables import KINDS, TableSet
from rules.core.limits import CHARACTERS_IN_A_NAME
from rules.core.tables import Table, TableError, TableKind, table_key
from rules.core.words import spaced
from rules.tables.reader import parse_table, read_tables
from rules.tables.writer import write_table


class BadName(TableError):
    pass


@dataclass(frozen=True)
class Pasted:
    table: Table
    key: str
    text: str
    """What would be stored."""
    replaces: Origin | None
    """Set where it has the name of a table other than the one being edited."""

    @property
    def id(self) -> str:
        return f"{self.table.kind}/{self.key}"


class Paste:
    def __init__(self, campaign: Campaign, kind: TableKind, name: str, text: str, *, editing: bool) -> None:
        self.name, text = name, text.replace("\r\n", "\n").rstrip()
        self.sets = {each: TableSet(campaign, each) for each in KINDS}
        self._known = [(each, key) for each, table_set in self.sets.items() for key in table_set.texts]
        found = read_tables(text, kind, name=spaced(name).strip(), known=self._known)
        # The referee's own text is kept where it says the same with nothing around it.
        as_typed = len(found) == 1 and parse_table(found[0].kind, text) == found[0]
        self.tables: list[Pasted] = []
        for table in found:
            key, table_set = table_key(table.name), self.sets[table.kind]
            taken = key in table_set.texts and not (editing and (table.kind, key) == (kind, name))
            stored = text if as_typed else write_table(table)
            self.tables.append(Pasted(table, key, stored, table_set.origin(key) if taken else None))

    @property
    def dead_links(self) -> dict[tuple[TableKind, str], str]:
        """By the table that is missing, a sentence."""
        there = {*self._known, *((each.table.kind, each.key) for each in self.tables)}
        return {
            (kind, key): f"Line {line} of {spaced(each.key) or 'the table'}: there is no "
            f"{f'{kind} ' * (kind == 'hazard')}table called {spaced(key)!r}."
            for each in self.tables
            for (kind, key), line in each.table.leads_to.items()
            if (kind, key) not in there
        }

    def check(self) -> None:
        """Refuse a bad name, a dead link, a loop, or nesting too deep."""
        for each in self.tables:
            if not 0 < max(len(each.key), len(self.name) * bool(each.key)) <= CHARACTERS_IN_A_NAME or "\0" in each.key:
                raise BadName(f"A table needs a name of up to {CHARACTERS_IN_A_NAME} characters.")
            # Browsers would treat these as path segments in the table's URL.
            if not all(part.strip(".") for part in each.key.split("/")):
                raise BadName("A table's name needs more than dots, on each side of any slash.")
        if dead := self.dead_links:
            raise TableError(next(iter(dead.values())))
        for kind in {each.table.kind for each in self.tables}:
            new = {each.key: each.text for each in self.tables if each.table.kind == kind}
            self.sets[kind].check({**new, **self.sets[kind].own, **new})
