from collections.abc import Iterable, Mapping
from dataclasses import replace

from pydantic import Field

from rules.core.chart import Charted, Mark, look_at
from rules.core.fields import Small
from rules.core.hexes import Hex
from rules.core.members import Member
from rules.core.orders import Scout
from rules.core.outcome import Gist
from rules.core.places import Feature
from rules.core.refusal import Refusal
from rules.core.standing import Action
from rules.core.words import counted
from rules.expedition.charting import chart_looks
from rules.expedition.movement import Purses
from rules.expedition.phases import is_halted
from rules.expedition.ruleset import Handlers
from rules.expedition.scene import Scene
from rules.expedition.step import Attempt, Column, Step
from rules.expedition.turn import Turn
from rules.expedition.watches import time_of_day
from rules.expedition.weather import sky
from rules.steps.effects import search_the_hex
from rules.steps.sight import Outlook, Ranges, Relief
from rules.steps.zone_monsters import ZoneMonsters


class Scouting(Ranges, Step):
    """The order `scout`: members pay to search the hex, and to look out from it as far as the relief allows.

    It reads `eagle_eyes` on the sheet.
    """

    kind = "scouting"
    role = "scouting"

    mp: Small = Field(description="MP that each scout pays.")

    def columns(self) -> Mapping[str, Column]:
        return {"relief": Column(Relief, "How far scouts see from it, and what it blocks.")}

    def orders(self) -> Handlers:
        return {Scout: self.scout}

    def actions(self, scene: Scene) -> Iterable[Action]:
        return [Action("scout", "Scout")] if self._able(scene, scene.party.people)[0] else []

    def outlook(self, scene: Scene) -> Outlook:
        return Outlook(scene, self)

    def landmarks(self, scene: Scene) -> list[tuple[Hex, Feature]]:
        return [] if sky(scene).blinds else scene.of_the_land(_landmarks_in_clear_weather)

    def after_moving(self, turn: Turn, attempt: Attempt, *, entered: bool) -> None:
        if entered and turn.today.scouts:
            turn.set_today(replace(turn.today, scouts=()))

    def _price(self, scene: Scene, member: Member) -> int:
        """Scouts cannot use the road, so they pay back what it saved them."""
        return self.mp + scene.today.road_discount * (member.key not in scene.today.scouts)

    def _able(self, scene: Scene, members: Iterable[Member]) -> tuple[list[Member], Purses]:
        """Those who can pay, and the party's points once they have."""
        points, able = Purses(scene), []
        if not scene.today.resting and not sky(scene).halts:
            for member in members:
                if member.is_person and member.marches and points.left(member) >= self._price(scene, member):
                    points.spend(member, self._price(scene, member))
                    able.append(member)
        return able, points

    def scout(self, turn: Turn, order: Scout) -> None:
        if turn.today.resting:
            raise Refusal("resting", "A resting party does not scout. Make camp, or undo the rest.")
        if sky(turn).halts:
            raise Refusal("weather", f"Nobody scouts in {sky(turn).name} weather. Forage, or make camp.")
        if order.scouts == ():
            raise Refusal("no_scouts", "Name at least one scout, or leave the list out to send everyone who can go.")
        named = turn.party.named(order.scouts or ())
        scouts, points = self._able(turn, turn.party.people if order.scouts is None else named)
        able = {member.key for member in scouts}
        for member in named:
            if not member.is_person or not member.marches:
                raise Refusal("not_their_job", f"Only people on their feet can scout, so {member.name} cannot.")
            if member.key not in able:
                has = f"{member.name} has {points.left(member)}"
                raise Refusal(
                    "too_few_mp",
                    f"It takes {turn.rules.clock.amount(self._price(turn, member))} to scout here, and {has}.",
                )
        if not scouts:
            raise Refusal("no_scouts", "Nobody has the MP left to scout. Make camp, and scout in the morning.")
        self._send(turn, scouts, points)

    def in_each_hex(self, turn: Turn) -> None:
        if not turn.party.standing_orders.scout or is_halted(turn):
            return
        charted = turn.charted(turn.party.believed_hex)
        if not (charted and charted.known == "scouted"):
            scouts, points = self._able(turn, turn.party.keyed(turn.party.standing_orders.scout))
            if scouts:
                self._send(turn, scouts, points)

    def _send(self, turn: Turn, scouts: list[Member], points: Purses) -> None:
        points.settle(turn)
        turn.set_today(replace(turn.today, scouts=tuple(dict.fromkeys([*turn.today.scouts, *(m.key for m in scouts)]))))
        search_the_hex(turn, *(member.name for member in scouts))
        if sky(turn).blinds:
            turn.tell("view", "The weather hides everything beyond this hex.")
        else:
            eagle_eyes = any(turn.rules.value(member, "eagle_eyes") is True for member in scouts)
            _look_out(turn, self.outlook(turn), eagle_eyes=eagle_eyes)
        if monsters := turn.ruleset.one(ZoneMonsters):
            monsters.check(turn, "for scouting", time_of_day(turn), scouts)


def _landmarks_in_clear_weather(scene: Scene) -> list[tuple[Hex, Feature]]:
    return list(scene.ruleset.the(Scouting).outlook(scene).landmarks())


def _look_out(turn: Turn, outlook: Outlook, *, eagle_eyes: bool) -> None:
    party = turn.party
    looks = {hex: look_at(place, "seen", party.date) for hex, place in outlook.terrain(eagle_eyes=eagle_eyes)}
    known = (turn.charted(hex.shifted(party.hex, party.believed_hex)) for hex in looks)
    new = sum(not (charted and charted.terrain) for charted in known)
    turn.tell("view", f"The view adds {counted(new, 'hex', 'hexes') if new else 'no new ground'} to the chart.")
    for hex, feature in outlook.landmarks():
        look = looks.get(hex) or Charted(known="marked", date=party.date)
        looks[hex] = replace(
            look, features=(*look.features, Mark(feature.key, feature.name, feature.kind, distant=True))
        )
        believed = hex.shifted(party.hex, party.believed_hex)
        if not (charted := turn.charted(believed)) or not charted.shows(feature):
            turn.tell(
                "landmark",
                f"{feature.name} stands out in {turn.hex_name(believed)}.",
                believed,
                gist=Gist(name=feature.name),
            )
    chart_looks(turn, looks)
