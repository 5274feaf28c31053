"""Hit points lost and regained on the road, and by the referee's hand."""

from collections.abc import Mapping

from rules.core.copying import replace
from rules.core.members import Member
from rules.core.referee_orders import HarmMember, HealMember
from rules.core.refusal import Refusal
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


def recover(turn: Turn[Numbers]) -> None:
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


def _patient(turn: Turn[Numbers], name: str) -> tuple[Member, int]:
    (member,) = turn.party.named([name])
    if member.hp is None:
        raise Refusal("no_hit_points", f"{name} has no hit points written down. Give them some on their sheet first.")
    if member.status == "dead":
        raise Refusal("dead", f"{name} is dead. Put them on their feet first, if they are not.")
    return member, member.hp


def heal(turn: Turn[Numbers], order: HealMember) -> None:
    member, had = _patient(turn, order.member)
    if had == member.max_hp:
        raise Refusal("no_change", f"{member.name} is unhurt.")
    hp = min(had + turn.amount("heal", order.hp, public=True), member.max_hp or had)
    revived = hp > 0 and had == 0 and member.present and member.status != "active"
    turn.set_members([replace(member, hp=hp, status="active" if revived else member.status)])
    turn.tell("healed", f"{member.name} heals {hp - had} hp, and has {hp}." + " They are on their feet." * revived)


def harm(turn: Turn[Numbers], order: HarmMember) -> None:
    member, had = _patient(turn, order.member)
    if not had:
        raise Refusal("no_change", f"{member.name} is at 0 hp already.")
    damage = turn.amount("harm", order.hp, public=True)
    text = f"{member.name} loses {min(damage, had)} hp, and has {max(0, had - damage)}."
    if member.present:
        turn.tell("harmed", text)
        wound(turn, {member.key: damage})
    else:
        turn.set_members([replace(member, hp=max(0, had - damage))])
        turn.tell("harmed", text)
