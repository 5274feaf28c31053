"""What a ruleset lets the party or its members do besides marching."""

from collections.abc import Sequence

from rules.core.frozen import updated
from rules.core.members import Member
from rules.core.orders import DoActivity
from rules.core.party import Exact
from rules.core.refusal import Refusal, unknown
from rules.core.standing import Action
from rules.core.words import doing, spaced, third_person
from rules.expedition.movement import mp_left
from rules.expedition.phases import is_halted
from rules.expedition.scene import Scene
from rules.expedition.step import Moment, play_named
from rules.expedition.turn import Turn
from rules.expedition.watches import pass_watches, refusal_of_the_night, time_of_day, watches_spent


def jobs_today(scene: Scene) -> dict[str, str]:
    """By member's key. An activity that is paid for is over at once, and so is no job."""
    activities, doing = scene.rules.activities, scene.today.fortune.doing
    free = {key: id for id, keys in doing.items() if id in activities and not activities[id].cost for key in keys}
    return {**scene.today.jobs, **free}


def on_duty(scene: Scene, id: str) -> list[Member]:
    """Those named for an activity today. With none, those whose standing order it is, if they have no other job."""
    usual, busy = scene.party.standing_orders.activities.get(id, ()), jobs_today(scene)
    keys = scene.today.fortune.doing.get(id) or [key for key in usual if key not in busy]
    return [member for member in scene.party.keyed(keys) if member.marches]


def _cost(scene: Scene, id: str) -> Exact:
    """By the terrain on the chart, since a refusal must rest on what the party knows."""
    cost, charted = scene.rules.activities[id].cost, scene.charted(scene.party.believed_hex)
    if not isinstance(cost, str):
        return cost
    terrain = scene.rules.terrain.get((charted and charted.terrain) or "", scene.rules.terrain["plains"])
    price: Exact = getattr(terrain, cost)
    return price


def _refusal(scene: Scene, id: str) -> Refusal | None:
    activity, today, clock = scene.rules.activities[id], scene.today, scene.rules.clock
    if not scene.party.people:
        return Refusal("nobody_marching", f"No person in the party is on their feet to {spaced(id)}.")
    if today.resting:
        return Refusal("resting", f"A resting party does not {spaced(id)}. Make camp, or undo the rest.")
    if id in today.fortune.doing and not activity.cost and not activity.members:
        return Refusal("no_change", f"The party already {third_person(id)} today.")
    if activity.all_day and (today.moved or today.marched):
        return Refusal("too_late", f"It takes the whole day to {spaced(id)}. Do it tomorrow, before any step.")
    if (cost := _cost(scene, id)) > (left := mp_left(scene)):
        price = f"It takes {clock.amount(cost)} to {spaced(id)}"
        return Refusal("too_dear", f"{price}, and the party has {clock.amount(left)} left. Make camp.")
    return refusal_of_the_night(scene) if activity.cost else None


def _refusal_of(member: Member, id: str, jobs: dict[str, str]) -> Refusal | None:
    if not member.is_person or not member.marches:
        return Refusal("not_their_job", f"Only people on their feet can {spaced(id)}, so {member.name} cannot.")
    if member.key in jobs:
        return Refusal("has_a_job", f"{member.name} already has today's job: to {spaced(jobs[member.key])}.")
    return None


def _busy(scene: Scene, id: str) -> dict[str, str]:
    return {} if scene.rules.activities[id].cost else jobs_today(scene)


def do_activity(turn: Turn, order: DoActivity) -> None:
    id, named = order.name, turn.party.named(order.members)
    if id not in turn.rules.activities:
        raise unknown("activity", id, turn.rules.activities)
    if refusal := _refusal(turn, id):
        raise refusal
    if not turn.rules.activities[id].members:
        named = []
    elif not named:
        raise Refusal("nobody_assigned", f"Name at least one member to {spaced(id)}.")
    jobs = _busy(turn, id)
    for member in named:
        if refusal := _refusal_of(member, id, jobs):
            raise refusal
    _begin(turn, id, turn.party.keyed(member.key for member in named))


def _begin(turn: Turn, id: str, members: Sequence[Member]) -> None:
    activity, today, since = turn.rules.activities[id], turn.today, watches_spent(turn)
    moment = Moment("activity", time_of_day(turn), members=tuple(members))
    keys = tuple(dict.fromkeys([*today.fortune.doing.get(id, ()), *(member.key for member in members)]))
    cost = mp_left(turn) if activity.all_day else _cost(turn, id)
    turn.set_today(updated(today, acted=True, marched=today.marched + cost))
    turn.set_fortune(doing={**today.fortune.doing, id: keys})
    who = doing([member.name for member in members] or ["The party"], third_person(id), spaced(id))
    paid = "all day" if activity.all_day else f"for {turn.rules.clock.amount(cost)}" if cost else "today"
    turn.tell("activity", f"{who} {paid}.")
    for name in activity.steps:
        play_named(turn, name, moment)
    pass_watches(turn, since)


def refusal_of_a_whole_day(scene: Scene) -> Refusal | None:
    for id in scene.today.fortune.doing:
        if id in scene.rules.activities and scene.rules.activities[id].all_day:
            return Refusal("busy", f"The party {third_person(id)} all day. Make camp.")
    return None


def activity_actions(scene: Scene) -> list[Action]:
    def has_hands(id: str) -> bool:
        jobs = _busy(scene, id)
        return any(not _refusal_of(member, id, jobs) for member in scene.party.people)

    return [
        Action("activity", activity.name, bare=False, fields={"name": id})
        for id, activity in scene.rules.activities.items()
        if not _refusal(scene, id) and (not activity.members or has_hands(id))
    ]


def follow_standing_activities(turn: Turn) -> None:
    """Whatever cannot be done today is passed over."""
    for id, keys in turn.party.standing_orders.activities.items():
        activity = turn.rules.activities.get(id)
        if not activity or _refusal(turn, id) or is_halted(turn) or (activity.cost and id in turn.today.fortune.doing):
            continue
        jobs = _busy(turn, id)
        able = [member for member in turn.party.keyed(keys) if not _refusal_of(member, id, jobs)]
        if able or not activity.members:
            _begin(turn, id, able if activity.members else ())
