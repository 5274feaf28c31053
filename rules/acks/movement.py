"""Step 5: entering a hex."""

from rules.acks.hazards import risk_hazard
from rules.acks.monsters import check_on_entering
from rules.acks.navigation import recognise_place, true_side
from rules.acks.numbers import AcksNumbers, Going
from rules.acks.points import Points
from rules.acks.rest import skipping_rest, warn_of_fatigue
from rules.acks.weather import sky
from rules.core.copying import replace
from rules.core.orders import ForceMarch, Move
from rules.core.places import Ground
from rules.core.refusal import Refusal
from rules.expedition.charting import look_around
from rules.expedition.load import flies, is_vehicle, mounts
from rules.expedition.scene import Scene
from rules.expedition.steps import check_step, crossing, intended_side, refusal_to_set_out, take_step
from rules.expedition.supplies import drink_in_passing
from rules.expedition.turn import Turn


class Costs:
    """What steps cost this party, with its wings or wheels."""

    def __init__(self, scene: Scene[AcksNumbers]) -> None:
        rules, marching, riding = scene.rules, scene.party.marching, mounts(scene.party.members)
        self._rules = rules
        self.flying = bool(marching) and all(flies(rules, member, riding) for member in marching)
        self.wheeled = any(is_vehicle(rules, member) for member in marching)

    def __call__(self, here: Ground, there: Ground, side: int) -> int | None:
        movement, terrain = self._rules.movement, self._rules.terrain.get(there.terrain or "")
        if not terrain:
            return None
        if self.flying:
            return movement.flying_very_high if terrain.very_high else movement.flying
        by_road = here.leads(side, "road", "trail")
        if terrain.water or (self.wheeled and terrain.needs_road and not by_road):
            return None
        going: Going = getattr(movement, terrain.going)
        how = crossing(here, there, side)
        toll: int = getattr(movement.crossing, how) if how else 0
        return (going.by_road if by_road else going.cost) + toll

    def road_discount(self, here: Ground, terrain: str, side: int) -> int:
        going: Going = getattr(self._rules.movement, self._rules.terrain[terrain].going)
        return max(0, going.cost - going.by_road) if here.leads(side, "road", "trail") and not self.flying else 0


def costs_for(scene: Scene[AcksNumbers]) -> Costs:
    return scene.remembered(Costs, scene.party.members)


def refusal_to_march(scene: Scene[AcksNumbers]) -> Refusal | None:
    if refusal := refusal_to_set_out(scene):
        return refusal
    if sky(scene).halts:
        return Refusal("weather", f"Nobody travels in {sky(scene).name} weather. Forage, or make camp.")
    return None


def move(turn: Turn[AcksNumbers], order: Move) -> None:
    intended, costs, here = intended_side(turn, order), costs_for(turn), turn.here
    if order.override:
        turn.set_today(replace(turn.today, resting=False))
    elif refusal := refusal_to_march(turn):
        raise refusal
    else:
        check_step(turn, costs, intended)
    side = true_side(turn, intended, guided=order.guided)
    if not take_step(turn, costs, intended, side, at_any_cost=order.override):
        return
    discount = costs.road_discount(here, turn.terrain, side)
    turn.set_today(replace(turn.today, road_discount=discount, scouts=()))
    if turn.today.entered == 1:
        warn_of_fatigue(turn)
    recognise_place(turn)
    look_around(turn, "visited")
    drink_in_passing(turn)
    check_on_entering(turn)
    if not costs.flying:
        risk_hazard(turn)


def refusal_to_force(scene: Scene[AcksNumbers]) -> Refusal | None:
    if scene.today.forced:
        return Refusal("already_forced", "The march is already forced today. Drop some load, or make camp.")
    return refusal_to_march(scene)


def force_march(turn: Turn[AcksNumbers], order: ForceMarch) -> None:
    if refusal := refusal_to_force(turn):
        raise refusal
    tired = skipping_rest(turn)
    turn.set_today(replace(turn.today, forced=True, acted=True))
    turn.tell("forced_march", f"The party forces the march, and has {Points(turn).least()} MP.")
    if turn.today.entered and skipping_rest(turn) != tired:
        warn_of_fatigue(turn)
