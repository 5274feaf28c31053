"""Step 7: wandering monsters, and who meets them."""

from collections.abc import Iterable

from rules.acks.numbers import AcksNumbers
from rules.core.members import Member
from rules.expedition.encounters import check_for_monsters
from rules.expedition.turn import Turn


def check(turn: Turn[AcksNumbers], why: str, scouts: Iterable[Member] = ()) -> None:
    check_for_monsters(turn, turn.rules.monsters.dice, turn.rules.terrain[turn.terrain].monster, why, scouts)


def check_on_entering(turn: Turn[AcksNumbers]) -> None:
    if turn.here.zone == "wilderness":
        check(turn, "on entering")


def check_at_dusk(turn: Turn[AcksNumbers]) -> None:
    zone, rules = turn.here.zone, turn.rules.monsters
    if zone != "wilderness":
        every = rules.borderlands_days if zone == "borderlands" else rules.civilized_days
        days = turn.party.counts.get(zone, 0) + 1
        turn.set_count(zone, 0 if days >= every else days)
        if days >= every:
            check(turn, f"after {days} days in {'civilized land' if zone == 'civilized' else zone}")
    elif not turn.today.entered:
        check(turn, "for a day in one place")
    if "hunt" in turn.today.jobs.values():
        check(turn, "for hunting")


def separate(turn: Turn[AcksNumbers], scouts: list[Member]) -> tuple[str, ...]:
    """Only people make a detachment: an animal grazes beside the camp."""
    people, jobs, rules = turn.party.people, turn.today.jobs, turn.rules.monsters
    groups = [[member for member in people if jobs.get(member.key) == job] for job in ("forage", "hunt")]
    detachments = [group for group in (*groups, scouts) if 0 < len(group) < len(people)]
    if not detachments or not turn.roll("separated", rules.separated_dice, target=rules.separated_target).succeeds:
        return ()
    return tuple(member.name for member in detachments[turn.pick("detachment", len(detachments))])
