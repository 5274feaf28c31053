"""Step 3: foraging and hunting, paid for in the morning."""

from rules.acks.numbers import AcksNumbers
from rules.acks.points import Points
from rules.acks.weather import sky
from rules.core.members import Member
from rules.core.orders import Assign
from rules.core.party import Job
from rules.core.refusal import Refusal
from rules.expedition.finds import give_jobs, jobs_in, refusal_of_job, refusal_of_jobs, standing_jobs
from rules.expedition.scene import Scene
from rules.expedition.turn import Turn


def _price(scene: Scene[AcksNumbers], points: Points, member: Member, job: Job) -> int | Refusal:
    if refusal := refusal_of_job(scene, member, job):
        return refusal
    rules, weather, left = scene.rules.jobs, sky(scene), points.left(member)
    if weather.halts:
        return 0 if job == "forage" else Refusal("weather", f"Nobody hunts in {weather.name} weather. Forage instead.")
    price = rules.forage_mp if job == "forage" else rules.hunt_mp
    if job == "hunt" and rules.slow_hunters and left:
        return min(price, left)
    if price > left:
        return Refusal("too_few_mp", f"It takes {price} MP to {job}, and {member.name} has {left}.")
    return price


def can_assign(scene: Scene[AcksNumbers]) -> bool:
    points = Points(scene)
    prices = (_price(scene, points, member, "forage") for member in scene.party.marching)
    return not refusal_of_jobs(scene) and any(isinstance(price, int) for price in prices)


def assign(turn: Turn[AcksNumbers], order: Assign) -> None:
    if refusal := refusal_of_jobs(turn):
        raise refusal
    if refusals := _put_to_work(turn, jobs_in(turn, order)):
        raise refusals[0]


def follow_standing_orders(turn: Turn[AcksNumbers]) -> None:
    """Whoever cannot do their usual job today goes without one."""
    if not refusal_of_jobs(turn):
        _put_to_work(turn, standing_jobs(turn))


def _put_to_work(turn: Turn[AcksNumbers], jobs: list[tuple[Member, Job]]) -> list[Refusal]:
    points, given, refusals = Points(turn), [], []
    for member, job in jobs:
        price = _price(turn, points, member, job)
        if isinstance(price, Refusal):
            refusals.append(price)
        else:
            points.spend(member, price)
            given.append((member, job))
    if given:
        points.settle(turn)
        give_jobs(turn, given)
    return refusals
