"""Who does what on the days that `travel` plays."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from rules.core.members import Member
from rules.core.orders import Assign, DoActivity, Order, Scout, SetStandingOrders, TakeJob
from rules.core.refusal import Refusal, unknown
from rules.core.words import doing, listed, spaced, third_person
from rules.expedition.activities import jobs_today
from rules.expedition.resting import rest_falls_due
from rules.expedition.scene import Scene
from rules.expedition.turn import Turn


def refuse_two_jobs(foragers: Iterable[str], hunters: Iterable[str]) -> None:
    if both := sorted(set(foragers) & set(hunters)):
        raise Refusal("has_a_job", f"{listed(both)} can forage or hunt, but not both.")


def set_standing_orders(turn: Turn, order: SetStandingOrders) -> None:
    party, old = turn.party, turn.party.standing_orders
    forage, hunt, scout, guard = (
        party.keyed(getattr(old, duty)) if (names := getattr(order, duty)) is None else party.named(names)
        for duty in ("forage", "hunt", "scout", "guard")
    )
    refuse_two_jobs((member.name for member in forage), (member.name for member in hunt))
    if beasts := [member.name for member in hunt + scout + guard if not member.is_person]:
        raise Refusal("not_their_job", f"Only people hunt, scout and stand guard, so {listed(beasts)} cannot.")
    for given, kind in ((order.forage, Assign), (order.hunt, Assign), (order.scout, Scout)):
        if given:
            turn.ruleset.check_takes(kind)
    new = replace(
        old,
        forage=_keys(forage),
        hunt=_keys(hunt),
        scout=_keys(scout),
        guard=_keys(guard),
        activities=old.activities if order.activities is None else _activities(turn, order.activities),
        rest=old.rest if order.rest is None else order.rest,
        camp_when_blocked=old.camp_when_blocked if order.camp_when_blocked is None else order.camp_when_blocked,
    )
    turn.party = replace(party, standing_orders=new)
    if order.forget_destination and party.destination:
        turn.party = replace(turn.party, destination=None)
        turn.tell("travel_stopped", f"The party gives up its journey to {turn.hex_name(party.destination)}.")
        if new == old:
            return
    jobs = {"forage": forage, "hunt": hunt, "scout": scout, "stand_guard": guard}
    duties = [_duty(verb, who) for verb, who in jobs.items() if who]
    duties += [_duty(id, party.keyed(keys)) for id, keys in new.activities.items()]
    if rest_falls_due(turn.ruleset):
        duties.append("rest when it is due" if new.rest else "march on when rest is due")
    duties += ["camp when the next hex proves too dear or closed"] * new.camp_when_blocked
    turn.tell("standing_orders", f"Standing orders: {'; '.join(duties) or 'only march'}.")


def _keys(members: Iterable[Member]) -> tuple[str, ...]:
    return tuple(member.key for member in members)


def _duty(verb: str, members: Iterable[Member]) -> str:
    return doing([member.name for member in members] or ["the party"], third_person(verb), spaced(verb))


def _activities(scene: Scene, given: Mapping[str, Iterable[str]]) -> dict[str, tuple[str, ...]]:
    activities, chosen = scene.rules.activities, {}
    for id, names in given.items():
        if id not in activities:
            raise unknown("activity", id, activities)
        if activities[id].all_day:
            raise Refusal("all_day", f"It takes the whole day to {spaced(id)}, so it cannot be a standing order.")
        members = scene.party.named(names)
        if beasts := [member.name for member in members if not member.is_person]:
            raise Refusal("not_their_job", f"Only people can {spaced(id)}, so {listed(beasts)} cannot.")
        if members or not activities[id].members:
            chosen[id] = _keys(members) if activities[id].members else ()
    return chosen


def jobs_on_offer(scene: Scene) -> list[str]:
    """Those that one person can take for themselves."""
    free = [id for id, each in scene.rules.activities.items() if each.members and not each.cost and not each.all_day]
    return [*["forage", "hunt"] * scene.ruleset.takes(Assign), *free]


def take_job(turn: Turn, order: TakeJob) -> None:
    (member,) = turn.party.named([order.member])
    if not (jobs := jobs_on_offer(turn)):
        turn.ruleset.check_takes(Assign)
    if order.job not in (*jobs, "march"):
        raise unknown("job", order.job, (*jobs, "march"))
    if not turn.by.referee and (not member.player or member.player != turn.by.player):
        raise Refusal("not_yours", f"{member.name} is not your character.")
    if not member.is_person:
        raise Refusal("not_their_job", f"Only people choose a job, so {member.name} cannot.")
    usual, is_activity = turn.party.standing_orders, order.job in turn.rules.activities

    def changed(keys: Iterable[str], joins: bool) -> tuple[str, ...]:
        return (*(key for key in keys if key != member.key), *[member.key] * joins)

    free = {id: changed(usual.activities.get(id, ()), id == order.job) for id in jobs if id in turn.rules.activities}
    new = replace(
        usual,
        forage=changed(usual.forage, order.job == "forage" and not is_activity),
        hunt=changed(usual.hunt, order.job == "hunt" and not is_activity),
        activities={id: keys for id, keys in {**usual.activities, **free}.items() if keys or id not in free},
    )
    turn.party = replace(turn.party, standing_orders=new)
    when = "from now on" if not turn.party.today or _begins_today(turn, member, order.job) else "from tomorrow"
    turn.tell("standing_orders", f"{order.describe()} {when}.")


def _begins_today(turn: Turn, member: Member, job: str) -> bool:
    if jobs_today(turn).get(member.key, "march") == job:
        return True
    if job == "march":
        return False
    names, is_activity = (member.name,), job in turn.rules.activities
    order: Order = DoActivity(name=job, members=names) if is_activity else Assign.model_validate({job: names})
    try:
        turn.ruleset.play(turn, order)
    except Refusal:  # which comes before anything has changed
        return False
    return True
