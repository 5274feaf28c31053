from collections.abc import Iterable

from pydantic import Field

from rules.core.fields import Flag, Small
from rules.core.frozen import updated
from rules.core.members import Member
from rules.core.orders import Assign
from rules.core.party import Job
from rules.core.refusal import Refusal
from rules.core.standing import Action
from rules.core.words import doing
from rules.expedition.movement import Purses
from rules.expedition.resting import rest_owed
from rules.expedition.ruleset import Handlers
from rules.expedition.scene import Scene
from rules.expedition.standing_orders import refuse_two_jobs
from rules.expedition.step import Step
from rules.expedition.turn import Turn
from rules.expedition.weather import sky
from rules.steps.finds import Finds


class _Jobs(Step):
    role = "jobs"
    needs = (Finds,)

    def price(self, scene: Scene, purses: Purses, member: Member, job: Job) -> int | Refusal:
        return 0

    def orders(self) -> Handlers:
        return {Assign: self.assign}

    def actions(self, scene: Scene) -> Iterable[Action]:
        if scene.ruleset.takes(Assign) and not _refusal_of_jobs(scene):
            purses = Purses(scene)
            if any(isinstance(self._price(scene, purses, member, "forage"), int) for member in scene.party.marching):
                yield Action("assign", "Forage or hunt", bare=False)

    def assign(self, turn: Turn, order: Assign) -> None:
        if refusal := _refusal_of_jobs(turn):
            raise refusal
        if not order.forage and not order.hunt:
            raise Refusal("nobody_assigned", "Name at least one member to forage or hunt.")
        refuse_two_jobs(order.forage, order.hunt)
        if refusals := self._put_to_work(turn, turn.party.named(order.forage), turn.party.named(order.hunt)):
            raise refusals[0]

    def each_morning(self, turn: Turn) -> None:
        """Whoever cannot do their usual job today goes without one."""
        party, usual = turn.party, turn.party.standing_orders
        if (usual.forage or usual.hunt) and not _refusal_of_jobs(turn):
            self._put_to_work(turn, party.keyed(usual.forage), party.keyed(usual.hunt))

    def _price(self, scene: Scene, purses: Purses, member: Member, job: Job) -> int | Refusal:
        return _refusal_of_job(scene, member, job) or self.price(scene, purses, member, job)

    def _put_to_work(self, turn: Turn, foragers: list[Member], hunters: list[Member]) -> list[Refusal]:
        purses, refusals = Purses(turn), []
        jobs: tuple[tuple[Job, list[Member]], ...] = (("forage", foragers), ("hunt", hunters))
        given: dict[str, Job] = {}
        for job, members in jobs:
            for member in members:
                if isinstance(price := self._price(turn, purses, member, job), Refusal):
                    refusals.append(price)
                else:
                    purses.spend(member, price)
                    given[member.key] = job
        if given:
            turn.set_today(updated(turn.today, jobs={**turn.today.jobs, **given}, spent=purses.spent, acted=True))
        if given and turn.logs:
            turn.tell("assigned", _who_does_what([*foragers, *hunters], given))
        return refusals


class PaidJobs(_Jobs):
    """The order `assign`: before the day's first step, members pay from their own travel to forage or hunt."""

    kind = "jobs"

    forage_mp: Small = Field(description="MP that a forager pays.")
    hunt_mp: Small = Field(description="MP that a hunter pays.")
    slow_hunters: Flag = Field(description="A member with fewer MP may hunt, for all that they have.")

    def price(self, scene: Scene, purses: Purses, member: Member, job: Job) -> int | Refusal:
        weather, left = sky(scene), purses.left(member)
        if weather.halts:
            return (
                0 if job == "forage" else Refusal("weather", f"Nobody hunts in {weather.name} weather. Forage instead.")
            )
        price = self.forage_mp if job == "forage" else self.hunt_mp
        if job == "hunt" and self.slow_hunters and left:
            return min(price, left)
        if price > left:
            return Refusal(
                "too_few_mp", f"It takes {scene.rules.clock.amount(price)} to {job}, and {member.name} has {left}."
            )
        return price


class Provisions(_Jobs):
    """One switch between counting only people's food, and counting everything with the order `assign` for free."""

    kind = "provisions"

    in_full: Flag = Field(description="Count water, feed animals, and allow foraging and hunting at no MP.")

    def orders(self) -> Handlers:
        return super().orders() if self.in_full else {}

    def each_morning(self, turn: Turn) -> None:
        if self.in_full and not rest_owed(turn):  # a job would cost it the rest
            super().each_morning(turn)


def _who_does_what(members: list[Member], jobs: dict[str, Job]) -> str:
    names: dict[str, list[str]] = {}
    for member in members:
        if member.key in jobs:
            names.setdefault(jobs[member.key] if member.is_person else "graze", []).append(member.name)
    return "; ".join(doing(who, f"{verb}s", verb) for verb, who in names.items()) + " today."


def _refusal_of_jobs(scene: Scene) -> Refusal | None:
    if scene.today.resting:
        return Refusal("resting", "A resting party neither forages nor hunts.")
    if scene.today.moved:
        return Refusal("too_late", "Jobs are given before the day's first step. Give them tomorrow morning.")
    return None


def _refusal_of_job(scene: Scene, member: Member, job: Job) -> Refusal | None:
    kind = scene.rules.kinds.get(member.kind)
    if not member.marches:
        return Refusal("not_marching", f"{member.name} is not on the march, and cannot {job}.")
    if member.key in scene.today.jobs:
        return Refusal("has_a_job", f"{member.name} already has today's job: to {scene.today.jobs[member.key]}.")
    if kind and (job == "hunt" or not kind.grazes):
        return Refusal("not_their_job", f"{member.name} ({kind.name}) cannot {job}.")
    return None
