"""The defence roll, and what enemies nearby take from it."""

from rules.core.dice import Modifier
from rules.core.skirmish import Creature, Skirmish
from rules.skirmish.bout import Bout
from rules.skirmish.control import actor
from rules.skirmish.numbers import SkirmishNumbers
from rules.skirmish.orders import Defend


def flanking(rules: SkirmishNumbers, skirmish: Skirmish, creature: Creature) -> int:
    if not skirmish.switches.flanking:
        return 0
    enemies = (other for other in skirmish.creatures if other.side != creature.side and not other.hidden)
    return -rules.flanking_penalty * sum(
        not enemy.down and enemy.spot.distance(creature.spot) <= 1 for enemy in enemies
    )


def flanking_by_name(rules: SkirmishNumbers, skirmish: Skirmish | None) -> dict[str, int]:
    return {creature.name: flanking(rules, skirmish, creature) for creature in skirmish.creatures} if skirmish else {}


def defend(bout: Bout, order: Defend) -> None:
    creature = actor(bout, order.creature, in_turn=False)
    modifiers = [
        Modifier("bonus", creature.defence_bonus + order.bonus),
        Modifier("flanking", flanking(bout.rules, bout.skirmish, creature)),
    ]
    roll = bout.roll(creature.name, "defence", bout.rules.defence_dice, modifiers=modifiers, target=order.target)
    verdict = "" if order.target is None else ", and succeeds" if roll.succeeds else ", and fails"
    bout.say(creature, "defended", f"{creature.name} defends with {roll.result}{verdict}.")
