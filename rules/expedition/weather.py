"""Weather, whichever step rolls it. Parties on one map share a date's roll."""

from abc import abstractmethod
from collections.abc import Iterable, Mapping
from dataclasses import replace
from itertools import islice

from pydantic import Field

from rules.core.asks import Choice
from rules.core.calendar import Season
from rules.core.dice import parse_dice
from rules.core.fields import DiceText, Flag, Input, Name, Signed, Small, Text
from rules.core.frozen import updated
from rules.core.party import Party
from rules.core.refusal import Refusal
from rules.expedition.scene import Scene
from rules.expedition.step import Moment, Step
from rules.expedition.turn import Turn


class Sky(Input):
    name: Name = Field(description="What the log calls it, as in “stormy weather”.")
    mp: Signed = Field(0, description="Added to the day's travel.")
    cost: Small = Field(0, description="Added to the cost of a hex, by the step `daily_travel`.")
    navigation: Signed = Field(0, description="Added to the navigation throw.")
    halts: Flag = Field(False, description="Nobody travels, hunts or scouts.")
    blinds: Flag = Field(False, description="Sight ends at the party's own hex.")
    rests: Flag = Field(False, description="The day counts as rest, unless the march is forced.")
    words: Text = Field("", description="To read out.")


_MOST_TOTALS = 1_000
_CLEAR = Sky.model_construct(name="")


class Weather(Step):
    role = "weather"
    moments = ("dawn",)

    dice: DiceText = Field(description="Rolled each morning.")

    @abstractmethod
    def sky(self, id: str | None) -> Sky | None:
        """With no id, that of a day whose weather nobody knows yet."""

    @abstractmethod
    def sky_for(self, total: int, season: Season, yesterday: str | None) -> str: ...

    def play(self, turn: Turn, moment: Moment) -> None:
        date = turn.party.date
        shared = turn.world.weather_on(date)
        # The dice may have been changed by a house rule since another party rolled them.
        if shared is not None and not parse_dice(self.dice).can_show(shared):
            shared = None
        roll = turn.roll("weather", self.dice, public=True, place=f"{turn.world.key}/{date}", settled=shared)
        turn.weather_roll, party = roll.total, turn.party
        today = self.sky_for(roll.total, turn.world.calendar.season(date), party.weather)
        turn.party = updated(party, weather=today, weather_before=party.weather, weather_at_dawn=None)
        if turn.logs:
            overhead = sky(turn)
            text = f"Day {party.day} dawns with {overhead.name} weather{_effects(turn, overhead)}. {overhead.words}"
            turn.tell("weather", text.strip())

    def rolls(self, scene: Scene) -> Mapping[str, str]:
        return {"weather": self.dice}

    def warnings(self, scene: Scene) -> Iterable[str]:
        if scene.party.weather_at_dawn and scene.party.today:
            yield f"Since dawn the weather has turned {sky(scene).name}{_effects(scene, sky(scene))}."

    def refusal_to_march(self, scene: Scene, side: int | None) -> Refusal | None:
        if (overhead := sky(scene)).halts:
            return Refusal("weather", f"Nobody travels in {overhead.name} weather. Forage, or make camp.")
        return None


def sky(scene: Scene) -> Sky:
    skies, id = scene.ruleset.skies, scene.party.weather
    if id not in skies:
        weather = scene.ruleset.one(Weather)
        skies[id] = (weather and weather.sky(id)) or _CLEAR
    overhead: Sky = skies[id]
    return overhead


def weather_name(scene: Scene) -> str:
    return sky(scene).name if scene.party.weather else ""


def weather_choices(scene: Scene, date: int, yesterday: str | None) -> tuple[Choice, ...]:
    """Each weather that this date can have, with the lowest total that gives it."""
    if not (weather := scene.ruleset.one(Weather)):
        return ()
    season, choices = scene.world.calendar.season(date), dict[str, Choice]()
    for total in islice(parse_dice(weather.dice).totals(), _MOST_TOTALS):
        if (id := weather.sky_for(total, season, yesterday)) not in choices and (sky := weather.sky(id)):
            choices[id] = Choice(total, f"{sky.name}{_effects(scene, sky)}")
    return tuple(choices.values())


def under_weather(weather: Weather, party: Party, total: int, season: Season) -> Party:
    """The party as it is if its date's weather roll has this total."""
    at_dawn, now = party.weather_at_dawn or party.weather, weather.sky_for(total, season, party.weather_before)
    return replace(party, weather=now, weather_at_dawn=None if at_dawn == now else at_dawn)


def _effects(scene: Scene, sky: Sky) -> str:
    clock = scene.rules.clock
    effects = [
        sky.halts and "no travel or hunting",
        sky.mp and f"{'+' if sky.mp > 0 else '-'}{clock.amount(abs(sky.mp))}",
        sky.cost and not sky.halts and f"a hex may take {clock.amount(sky.cost)} more",
        sky.navigation and f"{sky.navigation:+} to navigate",
        sky.blinds and "no view beyond this hex",
        sky.rests and "the day counts as rest",
    ]
    listed = ", ".join(text for text in effects if isinstance(text, str))
    return f": {listed}" if listed else ""
