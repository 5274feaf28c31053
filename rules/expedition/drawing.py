"""Rolling on tables: those of the party's hex, and any that the referee names."""

from collections.abc import Callable
from dataclasses import replace

from rules.core.limits import NESTING_OF_TABLES
from rules.core.referee_orders import RollTable
from rules.core.refusal import Refusal
from rules.core.tables import Creature, Hazard, Link, Nothing, Result, Table, TableKind
from rules.core.words import spaced
from rules.expedition.scene import Scene
from rules.expedition.step import VARIES
from rules.expedition.turn import Turn

Drawn = Creature | Hazard | Result | Nothing

BY_PREFERENCE: tuple[TableKind, ...] = ("other", "encounter", "hazard")


def table_here(scene: Scene, kind: TableKind, time: str = "day") -> Table | None:
    """The region's, else the terrain's. By night, each one's night table comes first."""
    names = scene.of_the_land(_table_names)
    if scene.rules.clock.is_night(time):
        names = [each for name in names for each in (f"{name} night", name)]
    return next(filter(None, (scene.world.table(kind, name) for name in names)), None)


def _table_names(scene: Scene) -> list[str]:
    region, terrain = scene.here.region, scene.terrain
    return [*([region.name] if region else []), terrain, scene.rules.terrain[terrain].like]


def table_dice(scene: Scene, kind: TableKind) -> str:
    table = table_here(scene, kind)
    return table.dice if table else VARIES


def draw(turn: Turn, kind: TableKind, time: str = "day") -> Drawn | None:
    """From the table of this hex, if it has one."""
    table = table_here(turn, kind, time)
    return _follow(turn, table) if table else None


def _follow(turn: Turn, table: Table, roll: str = "", *, public: bool = False, total: int | None = None) -> Drawn:
    totals = iter([total])  # which is for the first table only

    def result(table: Table) -> int:
        return turn.roll(roll or f"{table.kind}_table", table.dice, public=public, settled=next(totals, None)).result

    return follow_links(
        table, result, lambda kind, name: turn.world.table(kind, name) if name else table_here(turn, kind)
    )


def follow_links(table: Table, roll: Callable[[Table], int], find: Callable[[TableKind, str], Table | None]) -> Drawn:
    """Rolls on, through any links. The words and columns of a link go with what it leads to."""
    passed: list[Link] = []
    for _ in range(2 * NESTING_OF_TABLES):  # those of its own kind, and then of another
        entry = table.at(roll(table))
        if not isinstance(entry, Link):
            break
        passed.append(entry)
        if not (following := find(entry.kind or table.kind, entry.table)):
            break
        table = following
    drawn = Result(entry.name.capitalize() or "A hazard") if isinstance(entry, Link) else entry
    if not any(link.text or link.columns for link in passed):
        return drawn
    columns = tuple(column for each in (*passed, drawn) for column in each.columns)
    notes = [link.text for link in passed if link.text]
    if isinstance(drawn, Hazard):  # whose text is told to the players
        return replace(drawn, columns=(*(("Note", note) for note in notes), *columns))
    return replace(drawn, text=" ".join(filter(None, [*map(_sentence, notes), drawn.text])), columns=columns)


def _sentence(words: str) -> str:
    return words + "." * words[-1:].isalnum()


def in_full(drawn: Drawn) -> str:
    """All that a row says, for the referee."""
    name = drawn.name
    if isinstance(drawn, Creature) and drawn.appearing != "1":
        name += f" ({drawn.appearing})."
    elif isinstance(drawn, Hazard):
        name += f" (save {drawn.save}+, damage {drawn.damage})."
    columns = "; ".join(f"{heading}: {cell}" for heading, cell in drawn.columns)
    return " ".join(_sentence(part) for part in (name, drawn.text, columns) if part)


def roll_table(turn: Turn, order: RollTable) -> None:
    kinds = [order.kind] if order.kind else BY_PREFERENCE
    if not (table := next(filter(None, (turn.world.table(kind, order.table) for kind in kinds)), None)):
        raise Refusal("no_such_table", f"There is no table called {order.table!r}.")
    # Open rolls are counted apart, so that what they show does not depend on how many secret ones came before.
    drawn = _follow(turn, table, "open_table" if order.openly else "table", public=order.openly, total=order.total)
    title = spaced(order.table[:1].upper() + order.table[1:])
    if order.openly:
        turn.tell("table_rolled", f"{title}: {_sentence(drawn.name)}")
    if not order.openly or in_full(drawn) != _sentence(drawn.name):
        turn.confide("table_rolled", f"{title}: {in_full(drawn)}")
