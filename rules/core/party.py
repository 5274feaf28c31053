"""A party's whole state, but for its chart."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Literal, NamedTuple

from rules.core.caches import KnownCache
from rules.core.chart import ChartChanges
from rules.core.health import Health
from rules.core.hexes import Hex
from rules.core.members import MARCHING, PERSON, Member
from rules.core.refusal import unknown
from rules.core.skirmish import Skirmish
from rules.core.stores import Stores
from rules.core.tables import Columns

Phase = Literal["camp", "day", "encounter"]
Kind = Literal["expedition", "town"]
State = Literal["active", "disbanded", "joined", "abandoned", "undone"]
"""A party is undone before the order that makes it, and so again once that order is taken back."""
Job = Literal["forage", "hunt"]
Surprised = Literal["none", "party", "monsters"]
Exact = int | Fraction
"""An amount of travel, in the ruleset's unit."""

VERSION = 2
"""Of a stored party. For any change but a new field with a default, increase it and add an upgrade."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Fortune:
    """What activities, tracks and table rows have made of today. Players know all of it."""

    factor: Exact = 1
    """Multiplies the day's travel."""
    by_mode: Mapping[str, Exact] = field(default_factory=dict)
    """The same in one mode alone, as a wind does."""
    extra: Exact = 0
    pace: str | None = None
    """One that a track has forced on the party."""
    astray: bool = False
    """It is lost until nightfall, and knows it."""
    doing: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """Activities, each with the keys of the members named for it."""
    gained: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """By track, the keys of those who have gained a level."""

    def factor_in(self, mode: str | None) -> Exact:
        return self.factor * self.by_mode[mode] if mode and mode in self.by_mode else self.factor


@dataclass(frozen=True, kw_only=True)
class Today:
    """What is forgotten at nightfall."""

    hot: bool = False
    resting: bool = False
    forced: int = 0
    """How many times the march has been forced."""
    acted: bool = False
    moved: bool = False
    """It has spent time on a step, even if it entered no hex."""
    navigated: bool = False
    entered: int = 0
    marched: Exact = 0
    """What everyone has spent on steps and activities."""
    spent: Mapping[str, int] = field(default_factory=dict)
    """MP spent on jobs and scouting, by member's key."""
    jobs: Mapping[str, Job] = field(default_factory=dict)
    drinks: int = 0
    road_discount: int = 0
    scouts: tuple[str, ...] = ()
    """Who has scouted this hex, and so has paid back the road's discount."""
    drift: int | None = None
    heading: int | None = None
    """The side that an openly lost party is bound to."""
    turns: int = 0
    blocked_from: tuple[Hex, ...] = ()
    found_water: int = 0
    """What the containers could not hold, which is drunk at the meal."""
    modes: tuple[str, ...] = ()
    """Those that it has changed from."""
    fortune: Fortune = Fortune()

    @property
    def openly_lost(self) -> bool:
        return self.heading is not None or self.fortune.astray


@dataclass(frozen=True, slots=True)
class Lost:
    """Where a lost party believes itself, and what it takes to put its chart right."""

    believed_hex: Hex
    covered: ChartChanges = field(default_factory=dict)
    """What the chart held before the party drew over it."""
    learned: ChartChanges = field(default_factory=dict)
    """What it has seen since, at the true places."""
    missed: Hex | None = None
    """A destination that it wrongly believes it has reached. Kept here, since a destination is shown to players."""


@dataclass(frozen=True, slots=True)
class Underway:
    """A step that is partly paid for."""

    side: int
    """The way that the party means to go."""
    true_side: int
    paid: Exact = 0
    tried: bool = False
    """Time has been wasted on it once already."""


class Footprint(NamedTuple):
    hex: Hex
    believed_hex: Hex


class Mooring(NamedTuple):
    map: str
    at: Footprint


@dataclass(frozen=True, slots=True)
class Boat:
    mode: str
    ashore: str | None = None
    """While the party is afloat, the mode that it will land in."""
    moored: Mooring | None = None
    """Where it was left, unless it is with the party."""


class Straggler(NamedTuple):
    """Where a member was left behind."""

    member: str
    map: str
    hex: Hex
    believed_hex: Hex


@dataclass(frozen=True, slots=True, kw_only=True)
class Encounter:
    name: str
    number: int
    appearing: str
    speed: int
    text: str = ""
    columns: Columns = ()
    """The rest of its row in a table."""
    surprised: Surprised = "none"
    distance: int = 0
    reaction: str = ""
    time: str = ""
    """Of day."""
    guard: str = ""
    """The name of whoever was awake for it."""
    separated: tuple[str, ...] = ()
    """The names of a detachment that meets it alone."""
    announced: bool = False
    guise: str = ""
    """All that the players have been told of it, until it is announced."""
    evasion_tried: bool = False
    fled: int = 0
    """Hexes that the party has run from it."""
    caught: bool = False


@dataclass(frozen=True, slots=True, kw_only=True)
class StandingOrders:
    forage: tuple[str, ...] = ()
    hunt: tuple[str, ...] = ()
    scout: tuple[str, ...] = ()
    guard: tuple[str, ...] = ()
    activities: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """Each with the keys of the members named for it."""
    rest: bool = True
    camp_when_blocked: bool = False


@dataclass(frozen=True, kw_only=True)
class Party:
    key: str
    """Keys its dice. Unlike an id, it survives a move to another server."""
    name: str
    map: str
    """The key of the world that it is in."""
    hex: Hex
    kind: Kind = "expedition"
    state: State = "active"
    home: str | None = None
    """The key of the town that it set out from."""
    heir: str | None = None
    """The key of the party that its players went to when it ended."""
    keeps_chart: bool = True
    """Whether a town adds to its own chart those that come home."""
    members: tuple[Member, ...] = ()
    stores: Stores = field(default_factory=Stores)
    coins: int = 0
    guide: str | None = None
    mode: str | None = None
    """How it travels, where the ruleset asks."""
    boat: Boat | None = None
    pace: str | None = None
    direct_orders: bool = False
    curtain: bool = False
    """What happens waits for the referee to release it. It is no part of the story, so undo leaves it alone."""
    ask_for: tuple[str, ...] = ()
    """The names of the rolls that people make for themselves. Undo leaves these alone too."""
    standing_orders: StandingOrders = field(default_factory=StandingOrders)
    destination: Hex | None = None
    """Where it last set out for, on its own chart, until it gets there."""
    left_behind: tuple[Straggler, ...] = ()
    fetched: tuple[tuple[Member, Straggler], ...] = ()
    """Those whom a town still believes left behind, because whoever found them has not come home."""
    caches: tuple[KnownCache, ...] = ()
    emptied: tuple[str, ...] = ()
    """The keys of caches that it knows to be gone, so that older news does not bring them back."""

    set_out: int = 0
    day: int = 0
    weather: str | None = None
    weather_before: str | None = None
    """Yesterday's, where today's depends on it."""
    weather_at_dawn: str | None = None
    """What its day began with, if the referee has changed the weather since through another party's roll."""
    today: Today | None = None
    underway: Underway | None = None
    delay: Exact = 0
    """Travel that it has lost, and that the coming days must pay."""
    encounters: tuple[Encounter, ...] = ()
    skirmish: Skirmish | None = None
    """As it is stored, without the members' hit points. `board` has them."""
    showing: str | None = None
    """The id of the picture on its players' screens."""
    lost: Lost | None = None
    trail: tuple[Footprint, ...] = ()
    dead_ends: tuple[Hex, ...] = ()
    """Where it has run into the map's edge, which has no terrain to chart."""
    reminded: Mapping[str, int] = field(default_factory=dict)
    """By a reminder's key, the date on which the party last heard it."""
    found: Mapping[str, int | None] = field(default_factory=dict)
    """When it found each place that a reminder counts from. None if it is known not to have."""
    beside: tuple[str, ...] = ()
    """The keys of the wanderers that it has met and not yet parted from."""
    counts: Mapping[str, int] = field(default_factory=dict)
    """Tallies that belong to the ruleset."""
    rolled: Mapping[str, int] = field(default_factory=dict)
    """Rolls so far on this date, by name."""
    enlisted: int = 0
    """How many members it has ever had, which numbers the next one's key."""
    cached: int = 0
    """The same for caches."""
    version: int = VERSION

    @property
    def is_town(self) -> bool:
        return self.kind == "town"

    @property
    def travels(self) -> bool:
        return self.kind == "expedition" and self.state == "active"

    @property
    def date(self) -> int:
        return self.set_out + self.day - 1 if self.day else self.set_out

    @property
    def evenings(self) -> int:
        return self.day - (self.today is not None)

    @property
    def next_evening(self) -> int:
        """The date of its next camp, by which two parties' times are compared."""
        return self.set_out + self.evenings

    @property
    def phase(self) -> Phase:
        return "encounter" if self.encounters else "day" if self.today else "camp"

    @property
    def believed_hex(self) -> Hex:
        return self.lost.believed_hex if self.lost else self.hex

    @property
    def board(self) -> Skirmish | None:
        """The skirmish, with each member's hit points read from their sheet. The dead have none left."""
        if not self.skirmish:
            return None
        members = self.keyed(creature.member for creature in self.skirmish.creatures)
        return self.skirmish.with_members_health(
            {member.key: Health(0, member.max_hp) if member.status == "dead" else member.health for member in members}
        )

    @property
    def marching(self) -> list[Member]:
        return [member for member in self.members if member.status in MARCHING]

    @property
    def people(self) -> list[Member]:
        """Those on their feet."""
        return [member for member in self.members if member.kind == PERSON and member.status in MARCHING]

    @property
    def headcount(self) -> int:
        """Its people, the carried too."""
        return sum(member.is_person and member.present for member in self.members)

    def named(self, names: Iterable[str]) -> list[Member]:
        """The members with these names, each once."""
        members = {member.name: member for member in self.members}
        wanted = dict.fromkeys(names)
        if strangers := [name for name in wanted if name not in members]:
            raise unknown("member", strangers[0], members)
        return [members[name] for name in wanted]

    def keyed(self, keys: Iterable[str | None]) -> list[Member]:
        wanted = set(keys)
        return [member for member in self.members if member.key in wanted] if wanted else []
