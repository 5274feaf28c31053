"""Hit points lost and regained on the road."""

from collections.abc import Mapping

from rules.core.copying import replace
from rules.core.members import Member
from rules.core.words import doing
from rules.expedition.numbers import Numbers
from rules.expedition.turn import Turn


def wound(turn: Turn[Numbers], damage: Mapping[str, int]) -> None:
    """Take hit points from members, by key. Whoever is left with none halts the party."""
    hurt = [_wounded(member, damage[member.key]) for member in turn.party.keyed(damage) if damage[member.key]]
    turn.set_members(hurt)
    if fallen := [member.name for member in hurt if member.status == "down"]:
        turn.tell("down", f"{doing(fallen, 'is', 'are')} down at 0 hp, and the party halts for the referee.")


def _wounded(member: Member, damage: int) -> Member:
    # The referee has already ruled on someone who is carried at 0 hp, and need not do so every night.
    if member.hp is None or (member.hp, member.status) == (0, "carried"):
        return member
    hp = max(0, member.hp - damage)
    return replace(member, hp=hp, status=member.status if hp else "down")


def heal(turn: Turn[Numbers]) -> None:
    """A day of rest mends those who have had enough to eat and drink."""
    healed = []
    for member in turn.party.members:
        if member.hp is None or member.max_hp is None or member.hp >= member.max_hp:
            continue
        if member.present and not member.hungry_days and not member.thirsty_days:
            hp = min(member.max_hp, member.hp + turn.amount("healing", turn.rules.meal.healing_dice, public=True))
            turn.tell("healed", f"{member.name} heals {hp - member.hp} hp, and has {hp}.")
            healed.append(replace(member, hp=hp))
    turn.set_members(healed)
