from collections.abc import Mapping
from itertools import pairwise
from typing import Literal, Self, get_args

from pydantic import Field, model_validator

from rules.core.calendar import Season
from rules.core.dice import parse_dice
from rules.core.fields import Flag, Signed, Small
from rules.core.frozen import updated
from rules.core.members import Member
from rules.core.words import doing
from rules.expedition.scene import Scene
from rules.expedition.step import Column, Moment
from rules.expedition.turn import Turn
from rules.expedition.weather import Sky, Weather, sky

Armour = Literal["none", "leather", "chain", "plate"]
_ARMOURS = get_args(Armour)
_BANDS = ("very_bad", "bad", "normal", "good", "very_good")


class Band(Sky):
    up_to: Signed = Field(description="The highest roll that gives it.")


class WeatherBands(Weather):
    """Five bands of weather, the same all year. In hot terrain, heavy `armour` gets nothing from the good ones."""

    kind = "weather_bands"

    least_mp: Small = Field(description="A penalty never takes MP below this.")
    hot_armour_limit: Armour = Field(description="The heaviest armour that enjoys good weather in hot terrain.")
    very_bad: Band
    bad: Band
    normal: Band
    good: Band
    very_good: Band

    @model_validator(mode="after")
    def _rises(self) -> Self:
        for worse, better in pairwise(_BANDS):
            if getattr(self, better).up_to < getattr(self, worse).up_to:
                raise ValueError(f"{better}.up_to cannot be less than that of the weather before it")
        return self

    def columns(self) -> Mapping[str, Column]:
        return {"hot": Column(Flag, "Heavy armour gets nothing from good weather.", False)}

    def sky(self, id: str | None) -> Sky:
        band: Band = getattr(self, id) if id in _BANDS else self.normal
        return band

    def sky_for(self, total: int, season: Season, yesterday: str | None) -> str:
        result = parse_dice(self.dice).result(total)
        for id in _BANDS:
            if result <= getattr(self, id).up_to:
                return id
        return "very_good"

    def play(self, turn: Turn, moment: Moment) -> None:
        super().play(turn, moment)
        if turn.column("hot"):
            turn.set_today(updated(turn.today, hot=True))
            fine = sky(turn).mp > 0 or sky(turn).rests
            if fine and (hot := [member.name for member in turn.party.marching if swelters(turn, member)]):
                turn.tell("heat", f"{doing(hot, 'gains', 'gain')} nothing by it, in heavy armour and this heat.")

    def quiet_totals(self, scene: Scene) -> Mapping[str, int]:
        dice = parse_dice(self.dice)
        middle = (dice.lowest + dice.highest) // 2
        return {"weather": middle if dice.can_show(middle) else dice.lowest}


def swelters(scene: Scene, member: Member) -> bool:
    if not scene.today.hot or not (weather := scene.ruleset.one(WeatherBands)):
        return False
    return scene.rules.value(member, "armour") in _ARMOURS[_ARMOURS.index(weather.hot_armour_limit) + 1 :]
