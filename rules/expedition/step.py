"""What a step of a ruleset is. It is played at moments of the day, and may also override any of the hooks below."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, ClassVar, Literal, NamedTuple, get_args

from pydantic import Field

from rules.core.fields import Flag, Input, Text
from rules.core.members import Member
from rules.core.party import Encounter, Surprised
from rules.core.refusal import Refusal
from rules.core.standing import Action
from rules.core.tables import Hazard, TableKind
from rules.expedition.ruleset import Handlers
from rules.expedition.scene import Scene
from rules.expedition.turn import Turn

MomentName = Literal[
    "dawn",
    "first_step",
    "before_step",
    "each_step",
    "forced_march",
    "activity",
    "each_watch",
    "dusk",
    "camped_watch",
    "night",
]
MOMENTS: tuple[MomentName, ...] = get_args(MomentName)

VARIES = ""


@dataclass(slots=True)
class Attempt:
    """A step into the next hex, which may yet go wrong."""

    intended: int
    side: int
    """The way that it really goes."""
    guided: bool = False
    continues: bool = False
    """It is underway already, so its direction is settled."""
    at_any_cost: bool = False
    time: str = "day"
    """Of day, when it began."""
    wasted: bool = False


class Moment(NamedTuple):
    name: MomentName
    time: str
    """Of day: a watch, or else dawn, day, dusk or night."""
    attempt: Attempt | None = None
    members: tuple[Member, ...] = ()
    """Those named for an activity."""
    dungeon: bool = False
    at_an_inn: bool = False
    sheltered: bool = False
    """In a stay at an inn or underground, where the wilderness has no encounters."""


class Column(NamedTuple):
    type: Any
    meaning: str
    default: Any = ...


class Step(Input):
    kind: ClassVar[str]
    """What a file calls it."""
    moments: ClassVar[tuple[MomentName, ...]] = ()
    """Where it can be played. With none, it works through its hooks alone."""
    needs: ClassVar[tuple[type["Step"], ...]] = ()
    role: ClassVar[str] = ""
    """A ruleset plays only one step of a role."""
    tables: ClassVar[tuple[TableKind, ...]] = ()
    open_counts: ClassVar[tuple[str, ...]] = ()
    """Those of the party's counts that its players could keep for themselves."""

    played: Flag = Field(True, description="Off: this step is left out.")
    about: Text = Field("", exclude=True, description="A line for the house-rules page, on what it does in this game.")

    @property
    def own_modes(self) -> tuple[str, ...]:
        """The only modes in which it is played, if there are any."""
        return ()

    def columns(self) -> Mapping[str, Column]:
        """What it reads from each terrain."""
        return {}

    def orders(self) -> Handlers:
        """Those that it adds to the game."""
        return {}

    def sequels(self) -> Iterable[str]:
        """The names of the steps that it may play in its turn."""
        return ()

    def play(self, turn: Turn, moment: Moment) -> None:
        """Its part at one of its moments."""

    def rolls(self, scene: Scene) -> Mapping[str, str]:
        """Every roll that it makes, with its dice in this hex, or `VARIES`."""
        return {}

    def players_rolls(self, scene: Scene) -> Iterable[str]:
        """Those of its rolls that have a `Thrower`."""
        return ()

    def quiet_totals(self, scene: Scene) -> Mapping[str, int]:
        """The totals with which nothing happens, for a route's preview."""
        return {}

    def actions(self, scene: Scene) -> Iterable[Action]:
        """What it offers now, in an open day. Only by what the party knows, like the three below."""
        return ()

    def encounter_actions(self, scene: Scene, encounter: Encounter) -> Iterable[Action]:
        return ()

    def warnings(self, scene: Scene) -> Iterable[str]:
        return ()

    def refusal_to_march(self, scene: Scene, side: int | None) -> Refusal | None:
        """Why the party may not go that way today, or with None any way, whatever it costs."""
        return None

    def after_moving(self, turn: Turn, attempt: Attempt, *, entered: bool) -> None:
        """Time has been spent on a step. If the party has entered a hex, it has not yet looked around."""

    def before_camp(self, turn: Turn, *, dungeon: bool) -> None:
        """The day is about to end."""

    def each_morning(self, turn: Turn) -> None:
        """What standing orders do before the day's first step."""

    def in_each_hex(self, turn: Turn) -> None:
        """What standing orders do after a step, which may have halted the party."""

    def distance_dice(self, scene: Scene, surprised: Surprised) -> str | None:
        """For an encounter, in place of those in `[encounters]`."""
        return None

    def separate(self, turn: Turn, scouts: list[Member]) -> tuple[str, ...]:
        """The names of those who meet a new encounter alone."""
        return ()

    def suffer(self, turn: Turn, hazard: Hazard) -> None:
        """A row of an encounter table has led to this hazard."""

    def after_encounter(self, turn: Turn, encounter: Encounter) -> None:
        """It has closed."""


def play(turn: Turn, moment: Moment) -> None:
    for step in turn.ruleset.moments[moment.name]:
        step.play(turn, moment)


def play_named(turn: Turn, name: str | None, moment: Moment) -> None:
    """Unless a house rule has switched that step off."""
    if name and (step := turn.ruleset.steps.get(name)):
        step.play(turn, moment)
