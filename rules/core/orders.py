"""The orders of a journey. The referee's corrections are in `referee_orders`."""

from dataclasses import dataclass
from functools import cache
from typing import Annotated, Any, ClassVar, Literal, Self, TypeVar
from uuid import UUID

from pydantic import Field, model_validator

from rules.core.fields import Count, Flag, Id, Input, Label, Name
from rules.core.hexes import spelt_out
from rules.core.limits import DAYS_IN_AN_ORDER, MEMBERS_OF_A_PARTY, STOCK_IN_A_RULESET
from rules.core.prices import Money
from rules.core.stores import Food, Quality
from rules.core.words import counted, doing, listed, spaced, third_person

Direction = Literal["n", "ne", "e", "se", "s", "sw", "w", "nw"]
When = Literal["camp", "day", "unhalted", "encounter", "skirmish", "always"]
Names = Annotated[tuple[Name, ...], Field(max_length=MEMBERS_OF_A_PARTY)]
StockCounts = Annotated[dict[Id, Count], Field(max_length=STOCK_IN_A_RULESET)]
Days = Annotated[int, Field(strict=True, ge=1, le=DAYS_IN_AN_ORDER)]
Total = Annotated[int, Field(strict=True, ge=-(10**9), le=10**9)]


@dataclass(frozen=True, slots=True)
class Giver:
    referee: bool
    player: str | None = None
    approved: bool = False
    """A referee has approved a player's order, and may have added dice to it."""


REFEREE = Giver(referee=True)


class RefereesDice(Input):
    rolls: dict[Name, tuple[Total | None, ...]] = Field(
        default={}, description="Referees: dice totals by roll name, used in turn. A null is rolled as usual."
    )
    fresh_dice: Flag = Field(False, description="Referees: do not repeat the dice that an undone order had.")


class Order(RefereesDice):
    when: ClassVar[When] = "day"
    for_referees: ClassVar[bool] = False
    needs_approval: ClassVar[bool] = True
    """From a player it is a proposal, unless the party takes direct orders."""
    referees_fields: ClassVar[tuple[str, ...]] = ()
    personal: ClassVar[bool] = False
    """Several players give one at the same time, so it makes neither its like nor any proposal stale."""

    type: str
    after: UUID | None = Field(None, description="The last order that the sender saw. If another has come, `stale`.")

    @classmethod
    @cache
    def type_name(cls) -> str:
        return str(cls.model_fields["type"].default)

    def as_sent(self) -> dict[str, Any]:
        """Only the fields that were given, since leaving one out can differ from sending its default."""
        return self.model_dump(mode="json", by_alias=True, exclude_unset=True) | {"type": self.type}

    @property
    def referees_part(self) -> str | None:
        """What a player may not give in this order, if anything."""
        if self.for_referees:
            return f"the order {self.type}"
        names, fields = ("rolls", "fresh_dice", *self.referees_fields), type(self).model_fields
        return next((name for name in names if getattr(self, name) != fields[name].default), None)

    def describe(self) -> str:
        """The order as a proposal reads: "move to 0506"."""
        return spaced(self.type)


_Kind = TypeVar("_Kind", bound=Order)
_BARE: dict[type[Order], Any] = {}


def bare(kind: type[_Kind]) -> _Kind:
    """An order with no fields, made only once, for a journey gives several each day."""
    order: _Kind = _BARE.get(kind) or _BARE.setdefault(kind, kind.model_validate({}))
    return order


class StartDay(Order):
    """Begin the next day."""

    when = "camp"
    type: Literal["start_day"] = "start_day"


class Rest(Order):
    """Spend today resting."""

    type: Literal["rest"] = "rest"


class ForceMarch(Order):
    """Push on for more travel today."""

    type: Literal["force_march"] = "force_march"


class SetPace(Order):
    """Choose a pace, where the ruleset has them. It stands until it is changed."""

    when = "unhalted"
    type: Literal["pace"] = "pace"
    pace: Name

    def describe(self) -> str:
        return f"go at a {spaced(self.pace)} pace"


class SetMode(Order):
    """Take to the water in the party's boat, or land. The same share of the day is left. A step underway is lost."""

    when = "unhalted"
    type: Literal["mode"] = "mode"
    mode: Name = Field(description="The boat's, or the one that the party has on land. `actions` gives it.")

    def describe(self) -> str:
        return f"go on by {spaced(self.mode)}" if self.mode != "foot" else "go on foot"


class DoActivity(Order):
    """Take up one of the ruleset's activities."""

    type: Literal["activity"] = "activity"
    name: Name
    members: Names = Field((), description="Who does it, if the activity asks.")

    def describe(self) -> str:
        return spaced(self.name) + f" with {listed(self.members)}" * bool(self.members)


class Assign(Order):
    """Give members a job for today."""

    personal = True
    type: Literal["assign"] = "assign"
    forage: Names = ()
    hunt: Names = ()

    def describe(self) -> str:
        jobs = [(self.forage, "forages", "forage"), (self.hunt, "hunts", "hunt")]
        return "; ".join(doing(*job) for job in jobs if job[0]) or "assign nobody"


class Claim(Order):
    """Players: say that a member is your character, or no longer."""

    when = "always"
    needs_approval = False
    personal = True
    type: Literal["claim"] = "claim"
    member: Name
    mine: Flag = True

    def describe(self) -> str:
        return f"{'play' if self.mine else 'stop playing'} {self.member}"


class TakeJob(Order):
    """Set one member's job in the standing orders, and for today if there is still time. Players: your own only."""

    when = "unhalted"
    personal = True
    type: Literal["job"] = "job"
    member: Name
    job: Name = Field(description="`forage`, `hunt`, or an activity that names members. `march` is none.")

    def describe(self) -> str:
        return f"{self.member} only marches" if self.job == "march" else f"{self.member} {third_person(self.job)}"


class Move(Order):
    """Step into a neighbouring hex."""

    referees_fields = ("guided", "override")
    type: Literal["move"] = "move"
    to: Label | None = Field(None, description="A neighbour of the hex where the party believes it is.")
    direction: Direction | None = None
    guided: Flag = Field(False, description="Referees: this step cannot go astray.")
    override: Flag = Field(False, description="Referees: allow the step whatever it costs.")

    @model_validator(mode="after")
    def _has_one_aim(self) -> Self:
        if (self.to is None) == (self.direction is None):
            raise ValueError("A move needs either `to` or `direction`")
        return self

    def describe(self) -> str:
        return f"move to {self.to}" if self.to else f"move {spelt_out(self.direction or '')}"


class SetOff(Move):
    """From camp: start the day, give the jobs of the standing orders, and take a first step if the day allows it."""

    when = "camp"
    type: Literal["set_off"] = "set_off"  # type: ignore[assignment]

    def describe(self) -> str:
        return f"start the day and {super().describe()}"


class Scout(Order):
    """Search this hex and look out from it."""

    type: Literal["scout"] = "scout"
    scouts: Names | None = Field(None, description="Everyone who can, if left out.")

    def describe(self) -> str:
        return f"scout with {listed(self.scouts)}" if self.scouts else "scout"


class EndDay(Order):
    """Make camp and eat."""

    type: Literal["end_day"] = "end_day"
    dungeon: Flag = False

    def describe(self) -> str:
        return "make camp underground" if self.dungeon else "make camp"


class Travel(Order):
    """Play whole days by standing orders, until arrival or something needs a decision."""

    when = "unhalted"
    referees_fields = ("stop_at_key",)
    type: Literal["travel"] = "travel"
    to: Label | None = None
    route: Annotated[tuple[Label, ...], Field(min_length=1, max_length=1_000)] | None = Field(
        None, description="Hexes to pass through in order. Gaps are filled from the party's chart."
    )
    days: Days = Field(DAYS_IN_AN_ORDER, description="Stop after this many camps.")
    stop_at_key: Flag = Field(False, description="Referees: stop on first entering any hex that is keyed.")

    @model_validator(mode="after")
    def _has_one_aim(self) -> Self:
        if (self.to is None) == (self.route is None):
            raise ValueError("Travel needs either `to` or `route`")
        return self

    @property
    def waypoints(self) -> tuple[str, ...]:
        return (self.to,) if self.to else self.route or ()

    def describe(self) -> str:
        return f"travel {'a day towards' if self.days == 1 else 'to'} {self.waypoints[-1]}"


class Stay(Order):
    """Pass days in place."""

    when = "unhalted"
    type: Literal["stay"] = "stay"
    days: Days
    dungeon: Flag = False

    def describe(self) -> str:
        return f"stay {counted(self.days, 'day')}" + " underground" * self.dungeon


class SetStandingOrders(Order):
    """Say how `travel` plays a day. What is left out stays as it is."""

    when = "always"
    type: Literal["standing_orders"] = "standing_orders"
    forage: Names | None = None
    hunt: Names | None = None
    scout: Names | None = None
    guard: Names | None = Field(None, description="Who take turns to stand guard at night.")
    activities: Annotated[dict[Name, Names], Field(max_length=100)] | None = Field(
        None, description="Those to take up each morning, with the members for any that asks."
    )
    rest: Flag | None = Field(None, description="Rest when it is due.")
    camp_when_blocked: Flag | None = Field(
        None, description="Camp and go on when a step proves too dear for today, or closed."
    )
    forget_destination: Flag = Field(False, description="Give up the journey that `travel` began.")

    def describe(self) -> str:
        return "change the standing orders"


class Buy(Order):
    """Buy supplies from the purse: players at a market, a referee anywhere.

    Buying containers, even none, fills every container where there is water.
    """

    when = "unhalted"
    type: Literal["buy"] = "buy"
    kind: Food | Literal["containers"]
    quality: Quality = "average"
    count: Count
    containers: Count = Field(0, description="Room for this much water as well, in the same purchase.")
    water: Count = Field(0, description="Water to take on: into empty containers first, then into new ones.")
    stock: StockCounts = Field({}, description="So many of the ruleset's own supplies as well, by id.")

    @model_validator(mode="after")
    def _buys_something(self) -> Self:
        if not (self.count or self.containers or self.water or any(self.stock.values()) or self.kind == "containers"):
            raise ValueError("A purchase needs a count of 1 or more")
        return self

    def describe(self) -> str:
        goods = f"{self.count} {spaced(self.kind)}" + f" ({self.quality})" * (self.quality != "average")
        parts = {
            goods: self.count,
            f"room for {self.containers} water": self.containers,
            f"{self.water} water": self.water,
            **{f"{count} {spaced(id)}": count for id, count in self.stock.items()},
        }
        wanted = listed(text for text, count in parts.items() if count)
        return f"buy {wanted}" if wanted else "fill the containers"


class Sell(Order):
    """Turn cargo into coins of the purse: players at a market, a referee anywhere."""

    when = "unhalted"
    referees_fields = ("price",)
    type: Literal["sell"] = "sell"
    cargo: Names
    price: Money | None = Field(None, description="Referees: what it all fetches, in place of its value.")

    @model_validator(mode="after")
    def _sells_something(self) -> Self:
        if not self.cargo:
            raise ValueError("Choose some cargo to sell")
        return self

    def describe(self) -> str:
        return f"sell {listed(self.cargo)}"


class Fetch(Order):
    """Take back a member who was left behind in this hex. Referees: or one of a town's, left by another party."""

    when = "unhalted"
    type: Literal["fetch"] = "fetch"
    member: Name

    def describe(self) -> str:
        return f"look for {self.member}"


class Portion(Input):
    kind: Food
    quality: Quality | None = None
    count: Count


class Drop(Order):
    """Lighten the load. What is dropped stays in the hex, where `pick_up` finds it again."""

    when = "always"
    type: Literal["drop"] = "drop"
    supplies: Annotated[tuple[Portion, ...], Field(max_length=100)] = ()
    water: Count = Field(0, description="Poured out, but for what the dropped containers hold.")
    containers: Count = 0
    cargo: Names = ()
    dungeon: Flag = False

    def describe(self) -> str:
        amounts = [(portion.count, spaced(portion.kind)) for portion in self.supplies]
        amounts += [(self.water, "water"), (self.containers, "containers")]
        return "drop " + listed([*(f"{count} {what}" for count, what in amounts if count), *self.cargo] or ["nothing"])


class PickUp(Order):
    """Take up what the party left in this hex."""

    when = "unhalted"
    type: Literal["pick_up"] = "pick_up"


class Evade(Order):
    """Try to slip away from the open encounter."""

    when = "encounter"
    type: Literal["evade"] = "evade"


class Flee(Order):
    """Run from the open encounter, where the ruleset has pursuit."""

    when = "encounter"
    type: Literal["flee"] = "flee"
