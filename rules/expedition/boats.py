"""Taking to the water and landing again. A portable boat goes overland with the party, and any other waits for it."""

from dataclasses import replace
from fractions import Fraction
from math import ceil

from rules.core.hexes import Hex
from rules.core.orders import SetMode
from rules.core.party import Boat, Footprint, Mooring, Party, Today
from rules.core.places import Ground
from rules.core.refusal import Refusal
from rules.core.standing import Action
from rules.expedition.movement import day_mp, movement, mp_left, tariff
from rules.expedition.scene import Scene
from rules.expedition.step import Moment
from rules.expedition.turn import Turn
from rules.expedition.watches import time_of_day


def boat_of(scene: Scene) -> Boat | None:
    """A party that the referee has put afloat has that boat. House rules may have done away with the one it had."""
    party, modes = scene.party, scene.rules.modes
    if party.mode and party.mode in modes and scene.afloat:
        return Boat(party.mode, party.boat.ashore if party.boat else None)
    return party.boat if party.boat and _element(scene, party.boat.mode) == "water" else None


def own_boat(scene: Scene) -> Boat | None:
    """The one that its routes may leave and board, and that it keeps when the referee puts it ashore."""
    return boat_of(scene) if scene.party.boat or scene.rules.journeys.routes_land else None


def _element(scene: Scene, mode: str | None) -> str | None:
    return scene.rules.modes[mode].element if mode and mode in scene.rules.modes else None


def land_mode(scene: Scene) -> str | None:
    """How the party goes when it is out of its boat. None if it flies, or if nobody walks in this ruleset."""
    party, modes = scene.party, scene.rules.modes
    if _element(scene, party.mode) == "air":
        return None
    choices = (party.mode, party.boat.ashore if party.boat else None, *modes)
    return next((mode for mode in choices if _element(scene, mode) == "land"), None)


def in_mode(scene: Scene, mode: str) -> Scene:
    """The same party and chart, for its day and its prices in another mode."""
    if mode == scene.mode_id:
        return scene
    other = Scene(scene.ruleset, scene.world, replace(scene.party, mode=mode, underway=None))
    other.chart, other.redrawn = scene.chart, scene.redrawn
    return other


def is_water(scene: Scene, ground: Ground | None) -> bool:
    terrain = scene.rules.terrain.get(ground.terrain or "") if ground else None
    return terrain is not None and terrain.water


def within_reach(scene: Scene, hex: Hex, moored: Hex, ground: Ground | None) -> bool:
    """A boat that lies in open water is boarded from the shore beside it."""
    return hex == moored or (hex.distance(moored) == 1 and is_water(scene, ground))


def _believed_at_hand(scene: Scene, moored: Mooring | None) -> bool:
    party = scene.party
    return not moored or (
        moored.map == party.map
        and within_reach(scene, party.believed_hex, moored.at.believed_hex, scene.charted(moored.at.believed_hex))
    )


def _chart_shows_a_way(scene: Scene, mode: str) -> bool:
    """Whether the party's own hex, a river out of it or a hex beside it is open to that mode."""
    start, prices = scene.party.believed_hex, tariff(in_mode(scene, mode))
    here = scene.charted(start) or Ground()
    return any(
        there and prices(here, there, side) is not None
        for side in range(6)
        for there in (here, scene.charted(start.step(side)))
    )


def _refusal(scene: Scene, mode: str) -> Refusal | None:
    boat, modes = boat_of(scene), scene.rules.modes
    name, ashore = modes[mode].name, land_mode(scene)
    if mode == scene.mode_id:
        return Refusal("no_change", f"The party already travels {name}.")
    if not boat or not ashore or mode not in (boat.mode, ashore):
        return Refusal("no_means", f"The party has no means to travel {name}. The referee can give it some.")
    if boat.moored and not _believed_at_hand(scene, boat.moored):
        return Refusal("boat_elsewhere", f"The party left its boat {where_moored(scene, boat.moored)}. Go back for it.")
    if boat.moored or _chart_shows_a_way(scene, mode):
        return None
    if mode == ashore:
        return Refusal("no_shore", "The chart shows no shore here or beside this hex. Make for land first.")
    return Refusal("no_water", f"The chart shows no water to travel {name}, here or beside this hex.")


def where_moored(scene: Scene, moored: Mooring) -> str:
    return f"in {scene.hex_name(moored.at.believed_hex)}" if moored.map == scene.party.map else "on another map"


def mode_actions(scene: Scene) -> list[Action]:
    if not (boat := boat_of(scene)) or not (ashore := land_mode(scene)):
        return []
    mode, label = (ashore, "Land") if scene.afloat else (boat.mode, "Take to the water")
    return [] if _refusal(scene, mode) else [Action("mode", label, bare=False, fields={"mode": mode})]


def set_mode(turn: Turn, order: SetMode) -> None:
    if refusal := _refusal(turn, turn.ruleset.checked_mode(order.mode)):
        raise refusal
    change_mode(turn, order.mode)


def change_mode(turn: Turn, mode: str) -> bool:
    """Embark or land. False if the boat is not where a lost party seeks it."""
    party, boat, was = turn.party, boat_of(turn), turn.mode_id or mode
    assert boat
    here = party.believed_hex
    if boat.moored and not within_reach(turn, party.hex, boat.moored.at.hex, turn.world.place(boat.moored.at.hex)):
        turn.tell("boat_missing", f"The party looks for its boat in {turn.hex_name(here)}, and cannot find it.", here)
        return False
    today = party.today and replace(today_in(turn, mode), modes=tuple(dict.fromkeys((*party.today.modes, was))))
    turn.party = replace(party, mode=mode, boat=boat_after(turn, boat, mode), today=today, underway=None)

    does = "takes to the water" if turn.afloat else "lands"
    if party.underway:
        does = f"turns back from {turn.hex_name(here.step(party.underway.side))} and {does}"
    if not turn.afloat:
        does += ", carrying its boat," if turn.rules.modes[boat.mode].portable else ", leaving its boat,"
    amount = turn.rules.clock.amount
    has = f"{amount(mp_left(turn))} left today" if today else f"{amount(day_mp(turn))} a day"
    name = turn.rules.modes[mode].name
    turn.tell("mode", f"The party {does} in {turn.hex_name(here)}. It has {has}, {name}.", here)
    if today:
        _play_what_dawn_left_out(turn, mode)
    return True


def _play_what_dawn_left_out(turn: Turn, mode: str) -> None:
    """So a ship that is boarded at noon has a wind, and only one."""
    for step in turn.ruleset.moments["dawn"]:
        if mode in step.own_modes and set(step.own_modes).isdisjoint(turn.today.modes):
            step.play(turn, Moment("dawn", time_of_day(turn)))


def boat_after(scene: Scene, boat: Boat, mode: str) -> Boat:
    """The boat, once the party has changed to that mode where it stands."""
    party = scene.party
    if _element(scene, mode) == "water":
        return Boat(mode, land_mode(scene))
    return boat_here(scene, boat.mode) if party.mode == boat.mode else boat


def boat_here(scene: Scene, mode: str) -> Boat:
    """For a party that is ashore."""
    party = scene.party
    moored = Mooring(party.map, Footprint(party.hex, party.believed_hex))
    return Boat(mode, moored=None if scene.rules.modes[mode].portable else moored)


def today_in(scene: Scene, mode: str) -> Today:
    """The party's day in another mode, with the same share of it spent."""
    return rescaled(scene, whole_day(in_mode(scene, mode)) / whole_day(scene))


def rescaled(scene: Scene, ratio: Fraction) -> Today:
    today, march = scene.today, movement(scene)
    marched = today.marched * ratio
    return replace(
        today,
        marched=marched if march.pays_in_parts and marched % 1 else ceil(marched),
        spent={key: ceil(mp * ratio) for key, mp in today.spent.items()},
        fortune=replace(today.fortune, extra=today.fortune.extra * ratio),
    )


def whole_day(scene: Scene) -> Fraction:
    """A calm must not wipe out what was spent before it."""
    return Fraction(movement(scene).unforced(scene) or day_mp(scene) or 1)


def known_boat(party: Party, map: str) -> Boat | None:
    """As its players know it, on a map of that key."""
    if not party.boat or not (moored := party.boat.moored):
        return party.boat
    believed = moored.at.believed_hex
    return replace(party.boat, moored=Mooring(map if moored.map == party.map else "", Footprint(believed, believed)))
