"""Routes for a party that has a boat: which steps it takes afloat, and where it lands."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from itertools import groupby, pairwise
from typing import NamedTuple

from rules.core.hexes import Hex
from rules.core.party import Boat, Exact
from rules.core.places import Ground
from rules.core.refusal import Refusal
from rules.expedition.boats import (
    boat_after,
    boat_of,
    change_mode,
    in_mode,
    is_water,
    land_mode,
    own_boat,
    within_reach,
)
from rules.expedition.movement import Tariff, day_mp, guessed_ground, movement, tariff
from rules.expedition.moves import price_of
from rules.expedition.planner import Planner, Plans, water_for
from rules.expedition.scene import Scene
from rules.expedition.step import Attempt
from rules.expedition.turn import Turn
from rules.expedition.weather import sky

_BLANK = Ground()
_FINENESS = 8
"""Time is counted so finely that a tie can go to the water and upset nothing else."""
_LANDINGS_TRIED = 2


class Stage(NamedTuple):
    hex: Hex
    mode: str | None
    """In which it is entered. None is whichever the party has."""


class _Element(NamedTuple):
    mode: str
    prices: Tariff
    weight: int
    """The time that one of its tariff's parts takes."""


class Amphibious(Tariff):
    """The price of each step in whichever mode is quicker there. Its parts are of time."""

    def __init__(self, scene: Scene, boat: Boat, land: _Element, water: _Element) -> None:
        self.boat, self.land, self.water = boat, land, water
        self.portable = scene.rules.modes[boat.mode].portable
        self.terms = tuple((each.prices.terms, each.weight) for each in (land, water))
        now = water if scene.afloat else land
        self.parts = now.prices.parts * now.weight

    def quicker(self, here: Ground, there: Ground, side: int) -> _Element:
        ashore, afloat = (each.prices.in_parts(here, there, side) for each in (self.land, self.water))
        floats = afloat and not (ashore and ashore * self.land.weight < afloat * self.water.weight)
        return self.water if floats else self.land

    def __call__(self, here: Ground, there: Ground, side: int) -> Exact | None:
        return self.quicker(here, there, side).prices(here, there, side)

    @property
    def in_parts(self) -> Callable[[Ground, Ground, int], int | None]:
        by_land, by_water = self.land.prices.in_parts, self.water.prices.in_parts

        def time(here: Ground, there: Ground, side: int) -> int | None:
            ashore = (by_land(here, there, side) or 0) * self.land.weight
            afloat = (by_water(here, there, side) or 0) * self.water.weight
            return min(ashore, afloat) or ashore or afloat or None

        return time


def amphibious(scene: Scene) -> Amphibious | None:
    """None if the party's routes keep to the mode that it has."""
    party = scene.party
    if not (party.boat or party.mode) or not (boat := own_boat(scene)) or not (ashore := land_mode(scene)):
        return None
    load = movement(scene).counts_load and party.stores
    pace = (party.pace, party.today is None, scene.today.fortune.pace)
    facts = (boat.mode, ashore, party.members, load, pace, sky(scene).cost, scene.world.miles)
    return Amphibious(scene, boat, *scene.remembered(_elements, *facts))


def _elements(scene: Scene) -> tuple[_Element, _Element]:
    boat, ashore = boat_of(scene), land_mode(scene)
    assert boat
    assert ashore
    walking, floating, mode = in_mode(scene, ashore), in_mode(scene, boat.mode), scene.rules.modes[boat.mode]
    ratio = Fraction(mode.mp or day_mp(floating) or 1) / (day_mp(walking) or 1)
    # Nobody carries a boat beside water that would float it, however fast they walk.
    ratio = max(ratio, Fraction(1) if mode.portable else Fraction(1, 100)).limit_denominator(100)
    return (
        _Element(ashore, tariff(walking), _FINENESS * ratio.numerator + 1),
        _Element(boat.mode, tariff(floating), _FINENESS * ratio.denominator),
    )


def route_tariff(scene: Scene) -> Tariff:
    return amphibious(scene) or tariff(scene)


def guessed_terrain(scene: Scene) -> str:
    """What the party takes a blank hex to be: water, if it is afloat in a boat that it cannot carry."""
    both = amphibious(scene)
    return (not (both and both.portable) and water_for(scene)) or scene.rules.journeys.uncharted_terrain


def carried_mode(scene: Scene, both: Amphibious, start: Hex, hex: Hex) -> str:
    """For one step of a party that can carry its boat."""
    party, side = scene.party, start.side_towards(hex) or 0
    if party.underway and (start, side) == (party.believed_hex, party.underway.side):
        return (both.water if scene.afloat else both.land).mode
    here, there = scene.charted(start) or _BLANK, scene.charted(hex)
    if there and there.terrain:
        return both.quicker(here, there, side).mode
    if is_water(scene, here):
        return both.water.mode
    return both.quicker(here, guessed_ground(here, side, here.terrain or guessed_terrain(scene)), side).mode


def suit_the_ground(turn: Turn, attempt: Attempt) -> None:
    """On a journey, a party that can carry its boat embarks or lands where the ground ahead proves to need it."""
    both = amphibious(turn)
    if both and both.portable and not attempt.continues and price_of(turn, attempt)[0] is None:
        other = (both.land if turn.afloat else both.water).mode
        if price_of(in_mode(turn, other), attempt)[0] is not None:
            change_mode(turn, other)


def voyage(scene: Scene, waypoints: Iterable[Hex], plans: Plans, *, stepwise: bool) -> list[Stage]:
    """Through each in turn, for a party with a boat that it cannot carry."""
    stages: list[Stage] = []
    for goal in waypoints:
        both = amphibious(scene)
        assert both
        leg = _Voyage(scene, both, plans, stepwise=stepwise).stages(goal) if goal != scene.party.believed_hex else []
        stages, scene = stages + leg, _after(scene, leg)
    return stages


def _after(scene: Scene, stages: list[Stage]) -> Scene:
    """Where the party and its ship would then be."""
    then = Scene(scene.ruleset, scene.world, scene.party)
    then.chart, then.redrawn = scene.chart, scene.redrawn
    for mode, stretch in groupby(stages, key=lambda stage: stage.mode):
        boat, last = boat_of(then), list(stretch)[-1].hex
        boat = boat_after(then, boat, mode) if boat and mode else boat
        then.party = replace(then.party, hex=last, lost=None, underway=None, mode=mode, boat=boat)
    return then


class _Voyage:
    """A ship is left where the party lands. So a route boards it once at most, and lands only where it must."""

    def __init__(self, scene: Scene, both: Amphibious, plans: Plans, *, stepwise: bool) -> None:
        self._scene, self._both, self._plans, self._stepwise = scene, both, plans, stepwise
        self._floating = in_mode(scene, both.water.mode)
        self._planners = {
            both.land.mode: Planner(in_mode(scene, both.land.mode), plans),
            both.water.mode: Planner(self._floating, plans, wary=True),
        }

    def stages(self, goal: Hex) -> list[Stage]:
        here, routes = self._scene.party.believed_hex, []
        if self._scene.afloat:
            return self._from_the_ship(here, goal)
        with suppress(Refusal):
            routes.append(self._leg(self._both.land, here, goal))
        with suppress(Refusal):
            if (back := self._back_to_the_ship()) is not None:
                route = back + self._from_the_ship(back[-1].hex if back else here, goal)
                routes += [route] * any(stage.mode == self._both.water.mode for stage in route)
        if not routes:
            return self._leg(self._both.land, here, goal)
        return min(routes, key=lambda route: self._time(here, route))

    def _leg(self, element: _Element, start: Hex, goal: Hex) -> list[Stage]:
        planner = self._planners[element.mode]
        hexes = planner.leg(start, goal, planner.estimate, stepwise=self._stepwise) if start != goal else []
        return [Stage(hex, element.mode) for hex in hexes]

    def _back_to_the_ship(self) -> list[Stage] | None:
        scene, moored, here = self._scene, self._both.boat.moored, self._scene.party.believed_hex
        if not moored:
            return []
        if moored.map != scene.party.map:
            return None
        berth = moored.at.believed_hex
        if berth == here or not is_water(scene, scene.charted(berth)):
            return self._leg(self._both.land, here, berth)
        at_hand = within_reach(scene, here, berth, scene.charted(berth))
        shore = here if at_hand else min(filter(self._is_shore, berth.neighbours()), key=here.distance, default=None)
        return shore and [*self._leg(self._both.land, here, shore), Stage(berth, self._both.water.mode)]

    def _is_shore(self, hex: Hex) -> bool:
        charted = self._scene.charted(hex)
        return bool(charted and charted.terrain) and not is_water(self._scene, charted)

    def _from_the_ship(self, start: Hex, goal: Hex) -> list[Stage]:
        land, water, routes = self._both.land, self._both.water, []
        with suppress(Refusal):
            return self._leg(water, start, goal)
        guesses = (water_for(self._floating) or "", self._scene.rules.journeys.uncharted_terrain)
        landings = [hex for guess in guesses for hex in self._landings(start, goal, guess)]
        for landing in dict.fromkeys([*landings, start]):
            with suppress(Refusal):
                walk = self._leg(land, landing, goal)
                if walk and (self._is_shore(landing) or self._is_shore(walk[0].hex)):
                    routes.append(self._leg(water, start, landing) + walk)
        if not routes:
            return self._leg(water, start, goal)
        return min(routes, key=lambda route: self._time(start, route))

    def _landings(self, start: Hex, goal: Hex, guess: str) -> list[Hex]:
        """Wherever the party would land if it could carry the ship, the last first, with blanks taken for `guess`."""
        planner = Planner(self._floating, self._plans, self._both, wary=True, guess=guess)
        hexes = [start, *planner.leg(start, goal, planner.estimate, stepwise=self._stepwise)]
        floats = [self._floats(here, there, guess) for here, there in pairwise(hexes)]
        ends = [hex for hex, (came, goes) in zip(hexes[1:], pairwise(floats), strict=False) if came and not goes]
        return ends[::-1][:_LANDINGS_TRIED]

    def _floats(self, start: Hex, hex: Hex, guess: str) -> bool:
        here, there, side = self._scene.charted(start) or _BLANK, self._scene.charted(hex), start.side_towards(hex) or 0
        ground = there if there and there.terrain else guessed_ground(here, side, guess)
        return self._both.water.prices(here, ground, side) is not None

    def _time(self, start: Hex, route: list[Stage]) -> int:
        """A blank may be land after all. Aboard, it counts as half a walk at least, and ashore as a whole one."""
        both, total = self._both, 0
        doubt = self._planners[both.land.mode].usual * both.land.weight // (2 if self._scene.afloat else 1)
        for hex, mode in route:
            element, charted = both.water if mode == both.water.mode else both.land, self._scene.charted(hex)
            time = (self._planners[element.mode].cost(start, hex, start.side_towards(hex) or 0) or 0) * element.weight
            total, start = total + (time if charted and charted.terrain else max(time, doubt)), hex
        return total
