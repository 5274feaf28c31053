from collections.abc import Callable

from pydantic import Field

from rules.core.fields import Input, Positive, Small
from rules.core.party import Exact
from rules.core.places import Ground
from rules.expedition.load import mounts
from rules.expedition.movement import Movement, Tariff, crossing
from rules.expedition.numbers import Mode, Numbers
from rules.expedition.scene import Scene
from rules.steps.classes import Classes
from rules.steps.daily_travel import floats


class Host(Input):
    over: Positive = Field(description="A party with more members than this is slowed.")
    mp: Small = Field(description="MP a day that it loses.")


class PartyPoints(Movement):
    """The party has movement points by its mode, and a hex costs what its class does. A step is all or nothing."""

    kind = "party_points"
    needs = (Classes,)
    reads = ("modes",)

    river: Positive = Field(description="MP in all for a step over a river or canyon with no crossing.")
    afloat_or_aloft: Positive = Field(description="MP a hex for boats and flyers.")
    large_host: Host
    great_host: Host

    def mode(self, scene: Scene) -> Mode:
        """A horsed party goes at a draft horse's pace, but a lone rider at that of their own."""
        party, modes = scene.party, scene.rules.modes
        if party.mode == "horse" and len(party.people) == 1:
            mount = mounts(party.members).get(party.people[0].key)
            if mount and mount.kind in modes:
                return modes[mount.kind]
        return scene.mode or _ON_FOOT

    def _host_penalty(self, scene: Scene) -> int:
        size = sum(member.present for member in scene.party.members)
        return max((host.mp for host in (self.large_host, self.great_host) if size > host.over), default=0)

    def walkers_day(self, rules: Numbers) -> Exact:
        return next((mode.mp for mode in rules.modes.values()), 0)

    def day(self, scene: Scene) -> int:
        mode = self.mode(scene)
        swamped = mode.element == "water" and mode.in_swamp and _in_swamp(scene)
        return (
            max(0, (mode.in_swamp if swamped else mode.mp) - self._host_penalty(scene)) if scene.party.marching else 0
        )

    def tariff(self, scene: Scene) -> Tariff:
        return scene.remembered(_Costs, self.mode(scene))

    def holding_back(self, scene: Scene) -> str:
        penalty = self._host_penalty(scene)
        return f"So large a party loses {scene.rules.clock.amount(penalty)} a day." if penalty else ""


_ON_FOOT = Mode.model_construct(name="on foot")


def _in_swamp(scene: Scene) -> bool:
    """By the chart while the party is lost, since its players see its MP."""
    charted = scene.charted(scene.party.believed_hex) if scene.party.lost else None
    terrain = scene.rules.terrain.get((charted and charted.terrain) or scene.terrain)
    return terrain is not None and terrain.column("going") == "swamp"


class _Costs(Tariff):
    def __init__(self, scene: Scene) -> None:
        points = scene.ruleset.the(PartyPoints)
        self._terrains, self._classes = scene.rules.terrain, scene.ruleset.the(Classes)
        self._points, self._mode = points, points.mode(scene)
        self.terms = (self._mode.element, self._mode.in_swamp, self._mode.enters, self._mode.rivers)

    @property
    def in_parts(self) -> Callable[[Ground, Ground, int], int | None]:
        return self.__call__

    def __call__(self, here: Ground, there: Ground, side: int) -> int | None:
        mode, terrain = self._mode, self._terrains.get(there.terrain or "")
        if not terrain or not there.terrain:
            return None
        if mode.element == "air":
            return self._points.afloat_or_aloft
        if mode.element == "water":
            open_to_it = floats(mode, there.terrain, terrain, along_a_river=here.leads(side, "river"))
            return (
                self._points.afloat_or_aloft
                if (mode.in_swamp if terrain.column("going") == "swamp" else open_to_it)
                else None
            )
        if terrain.water:
            return None
        if crossing(here, there, side) == "unaided":
            return self._points.river
        going = self._classes.of(terrain)
        return going.by_road if here.leads(side, "road", "trail") else going.cost
