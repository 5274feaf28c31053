"""The referee's hand on the creatures."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import count, islice

from rules.core.hexes import Hex
from rules.core.limits import CHARACTERS_IN_A_NAME, CREATURES_IN_A_SKIRMISH
from rules.core.refusal import Refusal
from rules.core.skirmish import Creature, Skirmish, Spot
from rules.core.words import doing, listed, spaced
from rules.skirmish.board import Board
from rules.skirmish.bout import Bout
from rules.skirmish.numbers import SkirmishNumbers
from rules.skirmish.orders import AddCreature, CreatureSheet, EditCreature, HideCreature, RemoveCreature, RevealCreature
from rules.skirmish.rounds import roll_for_newcomers

_ROOM_FOR_A_NUMBER = 4
_MEMBERS_HP = 10_000
"""What a member's sheet can hold."""
_WORDS = {"ts": "TS", "max_ts": "TS a round", "hp": "hit points", "max_hp": "most hit points"}


def flank(skirmish: Skirmish, *, far: bool) -> Hex:
    """Where one side gathers."""
    inset = skirmish.columns // 4
    return skirmish.layout.hex_at(skirmish.columns - inset if far else 1 + inset, (skirmish.rows + 1) // 2)


def free_hex(skirmish: Skirmish, near: Hex) -> Hex:
    taken = {creature.spot.hex for creature in skirmish.creatures}
    hex = min((hex for hex in Board(skirmish) if hex not in taken), key=near.distance, default=None)
    if hex is None:
        raise Refusal("board_full", "Every hex of the board is taken. Remove a creature first.")
    return hex


def names_for(skirmish: Skirmish, name: str, number: int) -> Iterator[str]:
    """ "Wolf" for the only one; otherwise "Wolf 1", "Wolf 2" and so on."""
    taken = {creature.name for creature in skirmish.creatures}
    if number == 1 and name not in taken:
        return iter([name])
    numbered = (f"{name[: CHARACTERS_IN_A_NAME - _ROOM_FOR_A_NUMBER]} {n}" for n in count(2 if name in taken else 1))
    return islice((each for each in numbered if each not in taken), number)


def with_creature(
    rules: SkirmishNumbers, skirmish: Skirmish, sheet: CreatureSheet, clear_of: Skirmish | None = None
) -> Skirmish:
    """It needs a space that is free in `clear_of`, which is the whole skirmish unless given."""
    if len(skirmish.creatures) >= CREATURES_IN_A_SKIRMISH:
        raise Refusal("too_many_creatures", f"A skirmish is limited to {CREATURES_IN_A_SKIRMISH} creatures.")
    _require_free_name(skirmish, sheet.name)
    board, ts = Board(clear_of or skirmish), rules.ts if sheet.ts is None else sheet.ts
    hex = board.find(sheet.hex) if sheet.hex else free_hex(skirmish, flank(skirmish, far=True))
    creature = Creature(
        **sheet.model_dump(include={"name", "side", "hp", "traits", "initiative_bonus", "defence_bonus", "hidden"}),
        spot=board.floor(hex) if sheet.height is None else Spot(hex, sheet.height),
        ts=ts,
        max_ts=ts,
        max_hp=sheet.hp or None,
    )
    _require_space(board, creature, sheet.name)
    return replace(skirmish, creatures=(*skirmish.creatures, creature))


def _require_free_name(skirmish: Skirmish, name: str) -> None:
    if any(creature.name == name for creature in skirmish.creatures):
        raise Refusal("name_taken", f"Two creatures would be called {name}. Orders go by name, so give each its own.")


def _require_space(board: Board, creature: Creature, known_as: str) -> None:
    if board.clearance(creature.spot) < 0 and "burrowing" not in creature.traits:
        raise Refusal("solid_ground", f"{board.describe(creature.spot)} is solid ground, where only a burrower can be.")
    board.require_room(creature.spot, known_as)


def _require_hold(board: Board, creature: Creature) -> None:
    if not creature.down and not board.holds(creature, creature.spot):
        where = board.describe(creature.spot)
        raise Refusal("no_hold", f"{creature.name} needs flight, or a climbable wall, to be in {where}.")


def add(bout: Bout, order: AddCreature) -> None:
    """Those in sight are named and placed as if nobody were hidden, since a gap in either would be a clue."""

    def company() -> Skirmish:
        return bout.skirmish if order.hidden else bout.skirmish.known

    names = list(names_for(company(), order.name, order.count))
    _rename_hidden_namesakes(bout, order.name, names)
    centre = bout.board.find(order.hex) if order.hex else flank(bout.skirmish, far=True)
    chosen = bool(order.hex) and order.count == 1
    for name in names:
        hex = centre if chosen else free_hex(company(), centre)
        sheet = order.model_copy(update={"name": name, "hex": bout.skirmish.layout.label(hex)})
        bout.skirmish = with_creature(bout.rules, bout.skirmish, sheet, bout.skirmish if chosen else company())
        _match_with_member(bout, name)
        _require_hold(bout.board, bout.named(name))
    bout.say(bout.named(names[0]), "entered", f"{doing(names, 'enters', 'enter')} the skirmish.")
    roll_for_newcomers(bout)


def _match_with_member(bout: Bout, name: str) -> None:
    """A member who joins the fight late, or comes back to it, has the hit points on their sheet."""
    creature, placed = bout.skirmish.named(name), {each.member for each in bout.skirmish.creatures}
    for member in bout.turn.party.members:
        if (member.name, "party") == (name, creature.side) and member.key not in placed:
            bout.keep(replace(creature, member=member.key))


def _rename_hidden_namesakes(bout: Bout, stem: str, wanted: list[str]) -> None:
    namesakes = [creature for creature in bout.skirmish.creatures if creature.name in wanted]
    spare = (name for name in names_for(bout.skirmish, stem, len(wanted) + len(namesakes)) if name not in wanted)
    for creature, name in zip(namesakes, spare, strict=False):
        bout.skirmish = bout.skirmish.with_changed(creature.name, replace(creature, name=name))
        bout.turn.confide("edited", f"The hidden {creature.name} is now {name}.")


def edit(bout: Bout, order: EditCreature) -> None:
    board, old = bout.board, bout.named(order.creature)
    changes = {name: value for name, value in order.changes if value is not None}
    hex = board.find(changes.pop("hex")) if "hex" in changes else old.spot.hex
    height = changes.pop("height", (old.spot if hex == old.spot.hex else board.floor(hex)).height)
    new = _with_its_ts(old, replace(old, **changes, spot=Spot(hex, height)))
    # A form may send back the figures that it was given.
    written = {name: changes[name] for name in ("hp", "max_hp") if getattr(new, name) != getattr(old, name)}
    if written:
        bout.require_alive(old)
        new = new.with_health(old.health.edited(written))
    if new == old:
        raise Refusal("no_change", f"That would change nothing about {old.name}.")
    if new.member and max(new.hp or 0, new.max_hp or 0) > _MEMBERS_HP:
        raise Refusal("too_many_hp", f"A member of the party is limited to {_MEMBERS_HP:,} hit points.")
    if new.name != old.name:
        _require_free_name(bout.skirmish, new.name)
    if (new.spot, new.traits) != (old.spot, old.traits):
        _require_space(board, new, old.name)
        _require_hold(board, new)
    bout.skirmish = bout.skirmish.with_changed(old.name, new)
    bout.set_health(new.name, new.health)
    said = [_WORDS.get(name, spaced(name)) for name in changes if getattr(new, name) != getattr(old, name)]
    said += [f"place, to {board.describe(new.spot)}"] * (new.spot != old.spot)
    bout.turn.confide("edited", f"Changed {old.name}'s {listed(said)}.")


def _with_its_ts(old: Creature, new: Creature) -> Creature:
    """A new maximum brings the figure with it."""
    if new.max_ts != old.max_ts and new.ts == old.ts:
        return replace(new, ts=max(0, new.ts + new.max_ts - old.max_ts))
    return new


def hide(bout: Bout, order: HideCreature) -> None:
    creature = bout.named(order.creature)
    if creature.hidden:
        raise Refusal("no_change", f"{creature.name} is hidden already.")
    bout.keep(replace(creature, hidden=True, was_seen=True))
    bout.turn.tell("vanished", f"{creature.name} is gone from sight.")


def reveal(bout: Bout, order: RevealCreature) -> None:
    creature = bout.named(order.creature)
    if not creature.hidden:
        raise Refusal("no_change", f"The players can see {creature.name} already.")
    name = _renumbered(bout, creature) if order.renumber else creature.name
    bout.skirmish = bout.skirmish.with_changed(creature.name, replace(creature, name=name, hidden=False))
    bout.turn.tell("entered", f"{name} enters the skirmish.")


def _renumbered(bout: Bout, creature: Creature) -> str:
    """The next number among those that players know of. A hidden namesake that has it takes another."""
    stem, _, number = creature.name.rpartition(" ")
    if not stem or not number.isdigit() or creature.was_seen or creature.member:
        return creature.name
    known = tuple(each for each in bout.skirmish.creatures if each.was_seen or not each.hidden)
    numbered = any(each.name.rpartition(" ")[0] == stem for each in known)
    name = next(names_for(replace(bout.skirmish, creatures=known), stem, 1 + numbered))
    if name != creature.name:
        _rename_hidden_namesakes(bout, stem, [name])
        bout.turn.confide("edited", f"The hidden {creature.name} is revealed as {name}.")
    return name


def remove(bout: Bout, order: RemoveCreature) -> None:
    """Players read the same as when it hides, so that they cannot tell which it was."""
    creature = bout.named(order.creature)
    others = tuple(other for other in bout.skirmish.creatures if other.name != creature.name)
    bout.skirmish = replace(bout.skirmish, creatures=others)
    bout.say(creature, "vanished", f"{creature.name} is gone from sight.")
