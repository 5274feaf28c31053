"""Step 6: scouting."""

from collections.abc import Iterable
from dataclasses import replace

from rules.acks.monsters import check
from rules.acks.numbers import AcksNumbers
from rules.acks.points import Points
from rules.acks.sight import Outlook
from rules.acks.weather import sky
from rules.core.chart import Charted, Mark, look_at
from rules.core.members import Member
from rules.core.orders import Scout
from rules.core.refusal import Refusal
from rules.core.words import counted, doing
from rules.expedition.caches import find_caches
from rules.expedition.charting import chart_looks, look_around
from rules.expedition.scene import Scene
from rules.expedition.supplies import drink_in_passing
from rules.expedition.turn import Turn


def _price(scene: Scene[AcksNumbers], member: Member) -> int:
    """Scouts cannot use the road, so they pay back what it saved them."""
    return scene.rules.scouting.mp + scene.today.road_discount * (member.key not in scene.today.scouts)


def able_scouts(scene: Scene[AcksNumbers], members: Iterable[Member]) -> tuple[list[Member], Points]:
    """Those who can pay, and the party's points once they have."""
    points, able = Points(scene), []
    if not scene.today.resting and not sky(scene).halts:
        for member in members:
            if member.is_person and member.marches and points.left(member) >= _price(scene, member):
                points.spend(member, _price(scene, member))
                able.append(member)
    return able, points


def scout(turn: Turn[AcksNumbers], order: Scout) -> None:
    if turn.today.resting:
        raise Refusal("resting", "A resting party does not scout. Make camp, or undo the rest.")
    if sky(turn).halts:
        raise Refusal("weather", f"Nobody scouts in {sky(turn).name} weather. Forage, or make camp.")
    if order.scouts == ():
        raise Refusal("no_scouts", "Name at least one scout, or leave the list out to send everyone who can go.")
    named = turn.party.named(order.scouts or ())
    scouts, points = able_scouts(turn, turn.party.people if order.scouts is None else named)
    able = {member.key for member in scouts}
    for member in named:
        if not member.is_person or not member.marches:
            raise Refusal("not_their_job", f"Only people on their feet can scout, so {member.name} cannot.")
        if member.key not in able:
            has = f"{member.name} has {points.left(member)}"
            raise Refusal("too_few_mp", f"It takes {_price(turn, member)} MP to scout here, and {has}.")
    if not scouts:
        raise Refusal("no_scouts", "Nobody has the MP left to scout. Make camp, and scout in the morning.")
    _send(turn, scouts, points)


def scout_by_standing_orders(turn: Turn[AcksNumbers]) -> None:
    charted = turn.charted(turn.party.believed_hex)
    if turn.party.standing_orders.scout and not (charted and charted.known == "scouted"):
        scouts, points = able_scouts(turn, turn.party.keyed(turn.party.standing_orders.scout))
        if scouts:
            _send(turn, scouts, points)


def _send(turn: Turn[AcksNumbers], scouts: list[Member], points: Points) -> None:
    points.settle(turn)
    turn.set_today(replace(turn.today, scouts=tuple(dict.fromkeys([*turn.today.scouts, *(m.key for m in scouts)]))))
    here = turn.party.believed_hex
    turn.tell("scouted", f"{doing((member.name for member in scouts), 'scouts', 'scout')} {turn.label(here)}.", here)
    knew_of_water = turn.at_water
    look_around(turn, "scouted")
    if not knew_of_water:
        drink_in_passing(turn)
    find_caches(turn, underground=False)
    if sky(turn).blinds:
        turn.tell("view", "The weather hides everything beyond this hex.")
    else:
        _look_out(turn, eagle_eyes=any(member.eagle_eyes for member in scouts))
    check(turn, "for scouting", scouts)


def _look_out(turn: Turn[AcksNumbers], *, eagle_eyes: bool) -> None:
    party, outlook = turn.party, Outlook(turn)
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
            turn.tell("landmark", f"{feature.name} stands out in {turn.label(believed)}.", believed)
    chart_looks(turn, looks)
