"""One run: the days that `travel` would play, with the table's part played too whenever it would stop."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from rules.core.dice import Dice
from rules.core.hexes import Hex
from rules.core.orders import REFEREE, EndDay, Rest, Travel, bare
from rules.core.refusal import Refusal
from rules.core.schemas import RouteView
from rules.expedition.encounters import end_encounter
from rules.expedition.journeys import Impasse, NoWayOn, Stop, travel_a_day
from rules.expedition.planner import Plans
from rules.expedition.resting import refusal_to_rest, rest_owed
from rules.expedition.routes import Itinerary
from rules.expedition.scene import Scene
from rules.expedition.turn import Turn, UnloggedTurn

SEED = "forecast"
DAYS_STUCK = 10
"""A party that knows where it is and enters no hex for this long is going nowhere."""
_DAYS_OF_GRACE = 15


class Run(NamedTuple):
    days: int | None
    """None if it never arrived."""
    lost: bool
    encounter: bool
    fallen: bool
    food_short: int
    water_short: int
    """The most between one filling of the containers and the next."""

    @property
    def safe(self) -> bool:
        return self.days is not None and not self.food_short and not self.water_short


class _TrueItinerary(Itinerary):
    """It ends where the goal really is. A party that only believes itself there waits to find its bearings."""

    def __init__(self, scene: Scene, goal: Hex, plans: Plans, along: Sequence[Hex]) -> None:
        super().__init__(scene, along or [goal], plans, stepwise=bool(along))
        self._goal = goal

    @property
    def finished(self) -> bool:
        return self._scene.party.hex == self._goal

    def next_hex(self) -> Hex:
        if self._scene.party.believed_hex == self._goal:
            raise Refusal("already_there", "The party believes that it has arrived.")
        return super().next_hex()


def dice_of_run(number: int) -> Dice:
    """A run has the same dice whatever the party carries, so that two loads are compared fairly."""
    return Dice(f"{SEED}/{number}")


def longest_run(route: RouteView) -> int:
    return 3 * route.days + _DAYS_OF_GRACE


def at_the_outset(scene: Scene, goal: Hex) -> Scene:
    ruleset, world, party = scene.ruleset, scene.world, replace(scene.party, skirmish=None)
    turn = Turn(ruleset, world, party, Travel(to=scene.label(goal)), Dice(""), REFEREE)
    clear_the_way(turn)
    return Scene(ruleset, world, turn.party)


def clear_the_way(turn: Turn) -> None:
    """Encounters close and cost nothing. Fallen people are carried, and fallen animals left."""
    while turn.party.encounters:
        end_encounter(turn)
    if fallen := [member for member in turn.party.members if member.status == "down"]:
        turn.set_members(replace(member, status="carried" if member.is_person else "left") for member in fallen)


@lru_cache(maxsize=16)
def _travel_to(label: str) -> Travel:
    return Travel(to=label)


class Journey:
    def __init__(self, scene: Scene, goal: Hex, dice: Dice, plans: Plans, along: Sequence[Hex] = ()) -> None:
        """`along` is the whole route, if it is already chosen."""
        order = _travel_to(scene.label(goal))
        self._turn = UnloggedTurn(scene.ruleset, scene.world, scene.party, order, dice, REFEREE)
        self._turn.land = scene.land
        self._itinerary = _TrueItinerary(self._turn, goal, plans, along)
        self._began_afloat = scene.afloat
        self._food_short = self._water_short = self._dry_spell = 0
        self._at_supper = {member.key for member in scene.party.members if member.present}

    @property
    def trail(self) -> list[Hex]:
        """The hexes that the party has truly entered."""
        return [footprint.hex for footprint in self._turn.steps]

    @property
    def trail_afloat(self) -> list[Hex]:
        """Those of them that it entered by boat. Each `mode` event is an embarking or a landing."""
        afloat, hexes, trail = self._began_afloat, [], iter(self.trail)
        for event in self._turn.events:
            afloat ^= event.type == "mode"
            if event.type == "moved":
                hexes += [next(trail)] * afloat
        return hexes

    def play(self, longest: int) -> Run:
        days = self._days_to_arrive(longest)
        happened = {event.type for event in self._turn.events}
        return Run(
            days=days,
            lost=bool(happened & {"lost", "drift", "detour"}),
            encounter="encounter" in happened,
            fallen="down" in happened,
            food_short=self._food_short,
            water_short=self._water_short,
        )

    def _days_to_arrive(self, longest: int) -> int | None:
        turn, still = self._turn, 0
        for day in range(1, longest + 1):
            start = turn.party.hex, turn.party.underway
            can_go_on = self._play_a_day()
            if self._itinerary.finished:
                return day
            if not can_go_on:
                break
            self._note_shortage()
            still = still + 1 if (turn.party.hex, turn.party.underway) == start and not turn.party.lost else 0
            if still >= DAYS_STUCK or not turn.party.people:
                break
        return None

    def _play_a_day(self) -> bool:
        """Until the party has arrived or camped. False if there is no use in another day."""
        turn, evenings = self._turn, self._turn.party.evenings
        while turn.party.evenings == evenings and turn.party.people and not self._itinerary.finished:
            since = len(turn.events)
            try:
                travel_a_day(turn, self._itinerary)
            except Stop as stop:
                if isinstance(stop, NoWayOn) and not turn.party.lost:
                    return False
                clear_the_way(turn)
                blocked = any(event.type == "blocked" for event in turn.events[since:])
                if turn.party.today and (blocked or isinstance(stop, Impasse)):
                    self._camp()
        return True

    def _camp(self) -> None:
        turn, ruleset = self._turn, self._turn.ruleset
        if rest_owed(turn) and not refusal_to_rest(turn):
            ruleset.play(turn, bare(Rest))
        ruleset.play(turn, bare(EndDay))
        clear_the_way(turn)

    def _note_shortage(self) -> None:
        """An animal left behind tonight went short too."""
        turn, need = self._turn, self._turn.ruleset.need
        short = [m for m in turn.party.members if (m.hungry_days or m.thirsty_days) and m.key in self._at_supper]
        self._at_supper = {member.key for member in turn.party.members if member.present}
        thirst, stores = sum(need(member).water for member in short if member.thirsty_days), turn.party.stores
        self._food_short += sum(need(member).food for member in short if member.hungry_days)
        self._dry_spell = 0 if not thirst and stores.water == stores.containers else self._dry_spell + thirst
        self._water_short = max(self._water_short, self._dry_spell)
