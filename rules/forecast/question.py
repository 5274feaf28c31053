"""A forecast from end to end."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from rules.core.hexes import Hex, opposite
from rules.core.limits import DAYS_IN_AN_ORDER, DAYS_PLAYED_IN_A_FORECAST
from rules.core.refusal import Refusal
from rules.core.schemas import RouteView
from rules.core.words import counted
from rules.expedition.moves import NOBODY_MARCHING
from rules.expedition.planner import Plans
from rules.expedition.routes import reckon
from rules.expedition.scene import Scene
from rules.expedition.voyages import guessed_terrain, route_tariff
from rules.forecast.purchases import Basket, Playing, advise, having_bought
from rules.forecast.runs import Journey, Run, at_the_outset, dice_of_run, longest_run
from rules.forecast.schemas import Outlook, Progress, Stage
from rules.forecast.tallies import tally

USUAL_RUNS = 1_000
_FIRST_RUNS = 12
_FEWEST_FIRST_RUNS = 3
_EFFORT_OF_FIRST_RUNS = 1_500
_DAYS_OF_FIRST_RUNS = 20
_EFFORT_OF_A_DAY = 5

Players = Callable[[Basket, range], Iterable[Mapping[int, Run]]]
"""Has the runs with these numbers played, in any order, and gives them by number as they come."""


@dataclass(frozen=True, kw_only=True)
class Question:
    """Each of its methods raises Refusal for what cannot be forecast."""

    scene: Scene
    """For players, the one from `as_players_know_it`."""
    goal: Hex
    runs: int = USUAL_RUNS
    referee: bool
    _plans: Plans = field(default_factory=Plans, init=False)
    _laden: dict[Basket, Scene] = field(default_factory=dict, init=False)

    @cached_property
    def _outset(self) -> Scene:
        return at_the_outset(self.scene, self.goal)

    @cached_property
    def _route(self) -> RouteView:
        route = checked_route(self._outset, self.goal, self.runs, referee=self.referee)
        _check_the_goal(self._outset, self.goal)
        return route

    @property
    def effort(self) -> int:
        """Roughly how long a run takes, in days for one member."""
        return _effort(self.scene, self._route)

    def run(self, basket: Basket, number: int) -> Run:
        """It depends on nothing else: not on which runs were played before it."""
        longest = longest_run(self._route)
        if basket not in self._laden:
            self._laden[basket] = having_bought(self._outset, basket) if any(basket) else self._outset
        return Journey(self._laden[basket], self.goal, dice_of_run(number), self._plans).play(longest)

    def outlook(self, runs: Collection[Run]) -> Outlook:
        """With no advice."""
        route = self._route
        return Outlook(longest=longest_run(route), assumptions=self._assumptions(route), tally=tally(runs), advice=None)

    def answer(self) -> Outlook:
        return next(step for step in self.steps() if not isinstance(step, Progress))

    def steps(self, players: Players | None = None) -> Iterator[Progress | Outlook]:
        """Progress between runs, where the caller may pause for as long as it likes, and last the answer."""
        outlook, known = None, defaultdict[Basket, dict[int, Run]](dict)

        def play(basket: Basket, count: int, stage: Stage) -> Playing[list[Run]]:
            runs = known[basket]
            for played in (players or self._play_alone)(basket, range(len(runs), count)):
                runs.update(played)
                yield Progress(stage, 100 * len(runs) // count, outlook, runs.values())
            return [runs[number] for number in range(count)]

        runs = yield from play(Basket(), self.runs, "playing")
        outlook = self.outlook(runs)
        advice = yield from advise(self._outset, runs, play, referee=self.referee)
        yield outlook.model_copy(update={"advice": advice})

    def _play_alone(self, basket: Basket, numbers: range) -> Iterator[dict[int, Run]]:
        return ({number: self.run(basket, number)} for number in numbers)

    def _assumptions(self, route: RouteView) -> list[str]:
        scene = self.scene
        always = [
            "The party keeps to its standing orders, and camps when a step is blocked.",
            "Encounters cost no time or blood. Fallen people are carried, and fallen animals left.",
        ]
        if self.referee:
            lost = [f"The party is lost now, and makes for {scene.hex_name(self.goal)} by its chart."]
            return ["The party steers by its chart, over the true map.", *lost * bool(scene.party.lost), *always]
        guess = scene.terrain_name(guessed_terrain(scene))
        blanks = counted(route.unknown, "hex on the route is", "hexes on the route are") if route.unknown else ""
        return [
            f"{blanks} uncharted, and taken to be {guess}, like every blank on the chart."
            if blanks
            else f"The whole route is charted. Uncharted hexes beside it are taken to be {guess}.",
            "The chart is right, and the party is where it believes. All the land is wilderness.",
            *["The only water is in the rivers, streams, lakes and settlements on the chart."]
            * scene.ruleset.counts_water,
            *always,
        ]


def _effort(scene: Scene, route: RouteView) -> int:
    return max(1, route.days) * (len(scene.party.members) + _EFFORT_OF_A_DAY)


def first_runs(scene: Scene, route: RouteView, runs: int) -> int:
    """How many can be played in a moment, for a first estimate. None of a long journey, or an army's."""
    count = min(_FIRST_RUNS, _EFFORT_OF_FIRST_RUNS // _effort(scene, route))
    return min(count, runs) if count >= _FEWEST_FIRST_RUNS and route.days <= _DAYS_OF_FIRST_RUNS else 0


def _check_the_goal(scene: Scene, goal: Hex) -> None:
    """A party would search the coast for weeks for a hex of open sea."""
    prices, there = route_tariff(scene), scene.world.place(goal)
    ways_in = [(scene.world.place(goal.step(side)), opposite(side)) for side in range(6)]
    if not there or all(not here or prices(here, there, side) is None for here, side in ways_in):
        what = scene.terrain_name(there.terrain) if there else "off the map"
        raise Refusal(
            "closed", f"{scene.hex_name(goal)} is {what}, and the party can never enter it. Choose another hex."
        )


def checked_route(scene: Scene, goal: Hex, runs: int, *, referee: bool) -> RouteView:
    """Refuses what cannot be forecast: for players, by nothing but what the party knows."""
    if not any(member.status == "active" for member in scene.party.members):
        raise Refusal(*NOBODY_MARCHING)
    route = reckon(scene, [goal])
    if goal == (scene.party.hex if referee else scene.party.believed_hex):
        raise Refusal("already_there", f"The party is already in {scene.hex_name(goal)}. Choose another hex.")
    if route.days > DAYS_IN_AN_ORDER:
        limit = f"A forecast is limited to routes of {DAYS_IN_AN_ORDER} days"
        raise Refusal("too_far", f"{limit}, and this one takes about {route.days:,}. Choose a nearer hex.")
    if runs * route.days > DAYS_PLAYED_IN_A_FORECAST:
        limit = f"A forecast is limited to {DAYS_PLAYED_IN_A_FORECAST:,} days in all its runs"
        raise Refusal("too_many_runs", f"{limit}. Ask for {DAYS_PLAYED_IN_A_FORECAST // route.days:,} runs or fewer.")
    return route
