"""The referee's hand on hit points, and on who is left behind."""

from dataclasses import replace

from rules.core.members import Member
from rules.core.party import Straggler
from rules.core.referee_orders import HarmMember, HealMember
from rules.core.refusal import Refusal
from rules.expedition.numbers import Numbers
from rules.expedition.turn import Turn
from rules.expedition.wounds import wound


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
    hp = min(had + turn.amount("cure", order.hp, public=True), member.max_hp or had)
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


def note_whereabouts(turn: Turn[Numbers], member: Member) -> None:
    """Call it when a member's status has changed."""
    party = turn.party
    others = tuple(each for each in party.left_behind if each.member != member.key)
    here = (Straggler(member.key, party.map, party.hex, party.believed_hex),) if member.status == "left" else ()
    turn.party = replace(party, left_behind=others + here)
