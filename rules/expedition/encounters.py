"""From a monster check to the encounter's end."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from itertools import chain
from textwrap import shorten

from rules.core.asks import Call
from rules.core.frozen import updated
from rules.core.limits import CHARACTERS_IN_A_NAME
from rules.core.members import Member
from rules.core.orders import bare
from rules.core.outcome import Gist
from rules.core.party import Encounter, Surprised
from rules.core.referee_orders import Announce, CloseEncounter, StageEncounter, Treasure
from rules.core.refusal import Refusal
from rules.core.tables import Creature, Hazard, Nothing, Result, table_key
from rules.core.words import doing
from rules.expedition.activities import on_duty
from rules.expedition.drawing import draw, in_full, table_here
from rules.expedition.phases import HALTED
from rules.expedition.quartermaster import add_cargo
from rules.expedition.rolls import distance_dice
from rules.expedition.scene import Scene
from rules.expedition.step import Step
from rules.expedition.turn import Turn
from rules.expedition.watches import time_of_day, when

_NEAR = {True: "something is near", False: "nothing"}
_SURPRISE = {"none": "", "party": " The party is surprised.", "monsters": " The party has the surprise."}
_FACE_TO_FACE = ("defeated", "fought", "talked", "traded")
"""Nobody does these to a dust cloud. What it truly was stays the referee's to tell."""
_NO_ACCOUNT = Gist()
_ENDINGS = {
    "": "The encounter with {} is over.",
    "defeated": "The party defeats {}.",
    "fought": "The party fights {}.",
    "fled": "The party flees from {}.",
    "talked": "The party talks with {}.",
    "traded": "The party trades with {}.",
    "avoided": "The party avoids {}.",
    "evaded": "The party evades {}.",
}


def creatures(scene: Scene) -> Iterator[Creature]:
    """Those of every table: this hex's first, then those that it links to, then the rest."""
    world, here = scene.world, table_here(scene, "encounter")
    near, linked = [here] if here else [], set[str]()
    for table in near:
        near += filter(None, (world.table("encounter", name) for name in table.links if name not in linked))
        linked.update(table.links)
    others = filter(None, (world.table("encounter", name) for name in world.table_names("encounter")))
    for table in chain(near, others):
        yield from (row.entry for row in table.rows if isinstance(row.entry, Creature))


def _creature_called(scene: Scene, name: str) -> Creature | None:
    key = table_key(name)
    return next((each for each in creatures(scene) if table_key(each.name) == key), None)


def settle_check(turn: Turn, near: bool, why: str, time: str, scouts: Iterable[Member] = ()) -> None:
    """Follows the roll of a check for wandering monsters."""
    if turn.logs:
        turn.confide("monster_check", f"Monster check {why}{', ' * bool(why)}{when(time)}: {_NEAR[near]}.")
    if near:
        meet(turn, time, scouts=list(scouts))


def stage(turn: Turn, order: StageEncounter) -> None:
    meet(turn, order.time or time_of_day(turn), order, halts=True)


def meet(
    turn: Turn, time: str, given: StageEncounter | None = None, scouts: Sequence[Member] = (), *, halts: bool = False
) -> None:
    """One that `halts` does so even where the rules let encounters pass."""
    rules, given = turn.rules.encounters, given or bare(StageEncounter)
    creature = _creature_called(turn, given.name) if given.name else draw(turn, "encounter", time)
    if isinstance(creature, Nothing):
        turn.confide("table_rolled", f"The encounter table gives no encounter: {in_full(creature)}")
        return
    if isinstance(creature, Hazard) and (steps := turn.ruleset.having(Step.suffer)):
        steps[0].suffer(turn, creature)
        return
    if turn.logs:
        encounter = _roll_up(turn, creature, time, given, scouts)
        turn.confide("encounter", f"{_sighting(turn, encounter)} Reaction: {encounter.reaction}.", turn.party.hex)
    else:  # in a forecast it costs no time or blood, so how many are met, and in what mood, changes nothing
        encounter = _unrolled(given.name or (creature.name if creature else ""))
        turn.confide("encounter", "")
    if not (rules.halt or halts):
        _tell_of(turn, encounter)
        return
    if not turn.party.encounters:
        turn.tell("halted", "The party halts: the referee is needed.")
    turn.party = updated(turn.party, encounters=(*turn.party.encounters, encounter))


@lru_cache(maxsize=256)
def _unrolled(name: str) -> Encounter:
    return Encounter(name=name, number=1, appearing="", speed=0)


def _roll_up(
    turn: Turn, creature: Creature | Hazard | Result | None, time: str, given: StageEncounter, scouts: Sequence[Member]
) -> Encounter:
    if isinstance(creature, Hazard | Result):  # the rules have no use for it, so it is the referee's to play
        speed = turn.ruleset.staged_speed
        creature = Creature(shorten(creature.name, CHARACTERS_IN_A_NAME), "1", speed, in_full(creature))
    elif isinstance(creature, Creature):
        speed = _nearest(creature.speed * turn.ruleset.speed_factor)
    else:
        speed = turn.ruleset.staged_speed
        creature = Creature(given.name or "Something unknown", str(given.number or 1), speed, "")
    appearing = given.appearing or creature.appearing
    number = given.number or max(1, turn.amount("number", appearing))
    surprised = given.surprised or _roll_surprise(turn)
    return Encounter(
        name=given.name or creature.name,
        number=number,
        appearing=appearing,
        speed=speed if given.speed is None else given.speed,
        text=creature.text if given.text is None else given.text,
        columns=creature.columns,
        surprised=surprised,
        distance=turn.amount("distance", distance_dice(turn, surprised)),
        reaction=_roll_reaction(turn),
        separated=tuple(name for step in turn.ruleset.having(Step.separate) for name in step.separate(turn, [*scouts])),
        time=time,
        guard=_on_guard(turn) if turn.rules.clock.is_night(time) else "",
    )


def _nearest(mp: Fraction) -> int:
    """Halves go up, which `round` does not promise."""
    return int(mp + Fraction(1, 2))


def _roll_surprise(turn: Turn) -> Surprised:
    rules = turn.rules.encounters
    ours = min((most for most, _ in _lookouts(turn)), default=rules.surprised_up_to)
    turn.call_for(Call(f"surprise_{side}", rules.surprise_dice) for side in ("party", "monsters"))
    party, monsters = (
        turn.roll(f"surprise_{side}", rules.surprise_dice).result <= most
        for side, most in (("party", ours), ("monsters", rules.surprised_up_to))
    )
    return "none" if party == monsters else "party" if party else "monsters"


def _roll_reaction(turn: Turn) -> str:
    rules = turn.rules.encounters
    result = turn.roll("reaction", rules.reaction_dice).result
    return next((mood for mood, most in rules.reaction if result <= most), "friendly")


def _lookouts(scene: Scene) -> list[tuple[int, Member]]:
    """Those whose activity is to keep watch, each with the most on which the party is then surprised."""
    watchful = ((id, each.surprised_up_to) for id, each in scene.rules.activities.items())
    return [(most, member) for id, most in watchful if most is not None for member in on_duty(scene, id)]


def _on_guard(turn: Turn) -> str:
    guards = [member for member in turn.party.keyed(turn.party.standing_orders.guard) if member.status == "active"]
    guards = guards or [member for _, member in _lookouts(turn)]
    return guards[turn.pick("guard", len(guards))].name if guards else ""


def _sighting(scene: Scene, encounter: Encounter, guise: str | None = None) -> str:
    alone = f" {doing(encounter.separated, 'meets', 'meet')} it alone." if encounter.separated else ""
    who, unit = guise or f"{encounter.name} ({encounter.number})", scene.rules.encounters.distance_unit
    time = "" if encounter.time in ("", "day") else f", {when(encounter.time)}"
    guard = f" {encounter.guard} is on guard." if encounter.guard else ""
    return f"Encounter: {who}, {encounter.distance} {unit} off{time}.{_SURPRISE[encounter.surprised]}{alone}{guard}"


def revise(turn: Turn, encounter: Encounter) -> None:
    """Replace the open encounter."""
    turn.party = updated(turn.party, encounters=(encounter, *turn.party.encounters[1:]))


def announce(turn: Turn, order: Announce) -> None:
    encounter = turn.party.encounters[0]
    if encounter.announced:
        raise Refusal("already_announced", "The players already know of this encounter.")
    revise(turn, replace(encounter, announced=not order.guise, guise=order.guise or ""))
    if order.guise:
        turn.tell("announced", _sighting(turn, encounter, order.guise), gist=Gist(name=order.guise))
    else:
        _tell_of(turn, encounter)


def _tell_of(turn: Turn, encounter: Encounter) -> None:
    turn.tell("announced", _sighting(turn, encounter), gist=Gist(name=encounter.name, count=encounter.number))


def close(turn: Turn, order: CloseEncounter) -> None:
    words = " ".join(order.text.split())
    words += "." * words[-1:].isalnum()
    account = Gist(name=order.name or "", how=order.outcome or "", text=words[:1].upper() + words[1:], xp=order.xp)
    end_encounter(turn, account, openly=account != _NO_ACCOUNT or bool(order.treasure), treasure=order.treasure)


def end_encounter(
    turn: Turn, account: Gist = _NO_ACCOUNT, *, openly: bool = False, treasure: Iterable[Treasure] = ()
) -> None:
    encounter, *waiting = turn.party.encounters
    turn.party = updated(turn.party, encounters=tuple(waiting))
    if turn.logs:
        _tell_of_the_end(turn, encounter, account, openly=openly)
    for each in treasure:
        add_cargo(turn, each)
    for step in turn.ruleset.having(Step.after_encounter):
        step.after_encounter(turn, encounter)
    if not waiting:
        turn.tell("resumed", "The party may go on.")


def _tell_of_the_end(turn: Turn, encounter: Encounter, account: Gist, *, openly: bool) -> None:
    guise = encounter.guise if openly else ""
    if guise and account.how in _FACE_TO_FACE:
        guise = f"what first appeared as {guise}"
    account = replace(account, name=account.name or guise or encounter.name)
    earned = f"That earns {account.xp:,} XP." * bool(account.xp)
    text = " ".join(filter(None, (_ENDINGS[account.how].format(account.name), account.text, earned)))
    if encounter.announced or openly:
        turn.tell("encounter_closed", text, gist=account)
    else:
        turn.confide("encounter_closed", text)


def open_encounter(turn: Turn) -> Encounter:
    """Players can act on an encounter only once they have been told of it."""
    encounter = turn.party.encounters[0]
    if not turn.by.referee and not encounter.announced:
        raise Refusal(*HALTED)
    return encounter
