"""A party in its world, for reading. `Turn` adds the means to change it."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

from rules.core.asks import Thrower
from rules.core.chart import Charted, Mark
from rules.core.hexes import Hex, around
from rules.core.party import Party, Today
from rules.core.places import Place
from rules.core.world import World
from rules.expedition.load import Build, Burden, Train, build_of, train_of
from rules.expedition.numbers import Mode, Terrain
from rules.expedition.ruleset import Ruleset

T = TypeVar("T")

_NOWHERE = Place()
_BETWEEN_DAYS = Today()


class Scene:
    def __init__(self, ruleset: Ruleset, world: World, party: Party) -> None:
        self.ruleset = ruleset
        self.rules = ruleset.rules
        self.world = world
        self.layout = world.layout
        self.party = party
        self.chart: dict[Hex, Charted | None] = {}
        """Changes that the world's chart does not hold yet."""
        self.redrawn: dict[Hex, Hashable] = {}
        """The ground of each hex where those changes have altered it. Routes depend on nothing else of them."""
        self.land: dict[tuple[object, Hex], Any] = {}
        """For `of_the_land`. Scenes of one ruleset in one unchanging world can share it."""

    def remembered(self, work: Callable[[Any], T], *facts: object) -> T:
        """`work(self)`, done again only when one of the facts that it rests on has changed.

        The ruleset keeps the latest answer from order to order, so the facts must hold all else that `work` reads.
        """
        known = self.ruleset.worked_out.get(work)
        answer: T = known[1] if known and known[0] == facts else work(self)
        # Even if they were equal: the next check then meets the same objects, and need not compare each member.
        self.ruleset.worked_out[work] = (facts, answer)
        return answer

    def of_the_land(self, work: Callable[[Any], T]) -> T:
        """`work(self)`, done once for each true hex. It may read only the rules and the map."""
        key = (work, self.party.hex)
        try:
            answer: T = self.land[key]
        except KeyError:
            answer = self.land[key] = work(self)
        return answer

    @property
    def today(self) -> Today:
        return self.party.today or _BETWEEN_DAYS

    @property
    def here(self) -> Place:
        return self.world.place(self.party.hex) or _NOWHERE

    @property
    def terrain(self) -> str:
        """Of the true hex. A referee can rub out the ground under a party, and then it counts as plains."""
        terrain = self.here.terrain
        return terrain if terrain and terrain in self.rules.terrain else "plains"

    def column(self, name: str) -> Any:
        """That terrain's value in a column which one of the ruleset's steps has asked for."""
        return getattr(self.of_the_land(Scene._terrain_row), name)

    def _terrain_row(self) -> Terrain:
        return self.rules.terrain[self.terrain]

    @property
    def mode(self) -> Mode | None:
        modes = self.rules.modes
        return modes.get(self.party.mode or "") or next(iter(modes.values()), None)

    @property
    def mode_id(self) -> str | None:
        modes = self.rules.modes
        return self.party.mode if self.party.mode in modes else next(iter(modes), None)

    @property
    def afloat(self) -> bool:
        return bool(self.party.mode) and (mode := self.mode) is not None and mode.element == "water"

    @property
    def builds(self) -> tuple[Build, ...]:
        """The members, less what changes from day to day."""
        return self.remembered(Scene._list_builds, self.party.members)

    def _list_builds(self) -> tuple[Build, ...]:
        return tuple(map(build_of, self.party.members))

    @property
    def burdens(self) -> dict[str, Burden]:
        return self.remembered(Scene._share_load, self.party.members, self.party.stores)

    def _share_load(self) -> dict[str, Burden]:
        stores = self.party.stores
        return self.remembered(Scene._form_train, self.builds, stores.cargo).share(stores)

    def _form_train(self) -> Train:
        return train_of(self.ruleset, self.builds, self.party.stores.cargo)

    def charted(self, hex: Hex) -> Charted | None:
        """What the party's chart shows at this place, rightly or wrongly."""
        return self.chart[hex] if hex in self.chart else self.world.charted(hex)

    def charted_before_lost(self, hex: Hex) -> Charted | None:
        lost = self.party.lost
        return lost.covered[hex] if lost and hex in lost.covered else self.charted(hex)

    def recalled(self, hex: Hex) -> Charted | None:
        """What the party has really seen of a true hex, wherever it drew it."""
        if not (lost := self.party.lost):
            return self.charted(hex)
        return lost.learned[hex] if hex in lost.learned else self.charted_before_lost(hex)

    def found_features(self) -> tuple[Mark, ...]:
        """Those of the true hex that the party has found, and knows to be here. What happens to it goes by these."""
        recalled = self.recalled(self.party.hex)
        marks = recalled.features if recalled else ()
        if marks and self.party.lost:
            believed = {mark.key for mark in self.believed_features()}
            return tuple(mark for mark in marks if mark.key in believed)
        return marks

    def believed_features(self) -> tuple[Mark, ...]:
        """Those that the chart shows where the party believes itself. What it is offered or refused goes by these."""
        charted = self.charted(self.party.believed_hex)
        return charted.features if charted else ()

    @property
    def settlement(self) -> Mark | None:
        return next((feature for feature in self.found_features() if feature.settled), None)

    @property
    def believed_settlement(self) -> Mark | None:
        return self.settlement or next((feature for feature in self.believed_features() if feature.settled), None)

    @property
    def at_water(self) -> bool:
        if self.of_the_land(Scene._has_fresh_water):
            return True
        found = self.found_features()
        return bool(found) and any(feature.water or feature.settled for feature in found)

    def _has_fresh_water(self) -> bool:
        here = self.here
        if here.holds("stream", "river") or (here.barriers and any(each.kind == "river" for each in here.barriers)):
            return True
        near = map(self.world.place, around(self.party.hex, 1))
        return not self.ruleset.fresh_water.isdisjoint([place.terrain for place in near if place])

    def label(self, hex: Hex) -> str:
        return self.layout.label(hex)

    @property
    def leader(self) -> Thrower:
        """Who makes a roll that is the whole party's: the guide, or else the first who has a player."""
        return Thrower(sorted(self.party.people, key=lambda member: member.key != self.party.guide))

    def hex_name(self, hex: Hex) -> str:
        """For a sentence: B3 on a lettered map."""
        return self.world.labels.of(*self.layout.offset(hex))

    def terrain_name(self, terrain: str | None) -> str:
        return self.rules.terrain[terrain].name if terrain and terrain in self.rules.terrain else "unknown ground"
