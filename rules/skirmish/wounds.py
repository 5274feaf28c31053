"""Hit points on the board, and their return to the party."""

from collections.abc import Iterable
from dataclasses import replace

from rules.core.dice import parse_dice
from rules.core.refusal import Refusal
from rules.core.skirmish import Creature
from rules.skirmish.bout import Bout
from rules.skirmish.orders import HarmCreature, HealCreature


def hurt(bout: Bout, name: str, damage: int, subject: str) -> None:
    creature = bout.skirmish.named(name)
    after = creature if creature.hp is None else replace(creature, hp=max(0, creature.hp - damage))
    bout.keep(after)
    bout.say(creature, "harmed", f"{subject} takes {damage:,} damage{_left(after)}.")


def _left(creature: Creature) -> str:
    """Players learn the hit points of their own party alone."""
    if creature.down:
        return ": down at 0 hp"
    return f": {creature.hp} hp left" if creature.member and creature.hp is not None else ""


def _amount(bout: Bout, order: HarmCreature | HealCreature, roll: str) -> int:
    if bout.named(order.creature).hp is None:
        raise Refusal("no_hit_points", f"{order.creature} has no hit points to change. Edit it to give it some.")
    if isinstance(order.hp, int):
        return order.hp
    dice = parse_dice(order.hp)
    return max(0, bout.roll(order.creature, roll, dice).result if dice.count else dice.least)


def harm(bout: Bout, order: HarmCreature) -> None:
    hurt(bout, order.creature, _amount(bout, order, "harm"), order.creature)


def heal(bout: Bout, order: HealCreature) -> None:
    amount = _amount(bout, order, "heal")
    creature = bout.named(order.creature)
    hp = (creature.hp or 0) + amount
    most = creature.max_hp or hp
    healed = replace(creature, hp=min(hp, most), max_hp=most)
    bout.keep(healed)
    bout.say(creature, "healed", f"{creature.name} is healed for {amount:,}{_left(healed)}.")


def return_hit_points(bout: Bout, creatures: Iterable[Creature]) -> None:
    """A member whom the skirmish has not touched keeps whatever the referee wrote on their sheet meanwhile."""
    changed = {creature.member: creature for creature in creatures if creature.hp != creature.brought_hp}
    members = []
    for member in bout.turn.party.keyed(changed):
        creature = changed[member.key]
        status = ("down" if creature.down else "active") if member.marches else member.status
        members.append(replace(member, hp=creature.hp, max_hp=creature.max_hp, status=status))
    bout.turn.set_members(members)
