"""Putting what the party sees on its chart: in the wrong place while it is lost, and right again afterwards."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from rules.core.chart import Charted, Known, Mark, look_at
from rules.core.frozen import updated
from rules.core.hexes import Hex
from rules.core.outcome import Gist
from rules.core.party import Footprint, Lost, Today
from rules.core.places import Place
from rules.expedition import key
from rules.expedition.turn import Turn
from rules.expedition.weather import sky

_TRAIL_LENGTH = 40


def chart_looks(turn: Turn, looks: Mapping[Hex, Charted], error: Footprint | None = None) -> None:
    """Chart what was seen of these true hexes, as far out of place as the party is, or as `error` is."""
    party, lost = turn.party, turn.party.lost
    if not lost:
        for hex, look in looks.items():
            turn.draw(hex, _as_it_is_now(turn.charted(hex), look, turn.world.place(hex)))
        return
    truths = {hex: _as_it_is_now(turn.recalled(hex), look, turn.world.place(hex)) for hex, look in looks.items()}
    covered = dict(lost.covered)
    for hex, look in looks.items():
        believed = hex.shifted(*error or (party.hex, lost.believed_hex))
        old = turn.charted(believed)
        covered.setdefault(believed, old)
        if believed != hex and look.at_least("seen"):
            look = replace(look, source=hex)
        if old and old.at_least("seen") and not look.at_least("visited"):
            # Redrawing known ground from afar would tell the party that it is lost.
            look = replace(look, known="marked")
        turn.draw(believed, old.updated(look) if old else look)
    turn.party = updated(party, lost=Lost(lost.believed_hex, covered, {**lost.learned, **truths}, lost.missed))


def _as_it_is_now(old: Charted | None, look: Charted, place: Place | None) -> Charted:
    """A visit also shows what has become of the features found before."""
    if not old:
        return look
    if place and old.features and look.at_least("visited"):
        features = {feature.key: feature for feature in place.features}
        marks = tuple(Mark.of(features[mark.key]) for mark in old.features if mark.key in features)
        old = replace(old, features=marks)
    return old.updated(look)


def chart_truly(turn: Turn, looks: Mapping[Hex, Charted]) -> None:
    """Chart hexes at their true places even for a lost party, as when the referee reveals them."""
    changes = {}
    for hex, look in looks.items():
        place = turn.world.place(hex)
        changes[hex] = (_as_it_is_now(turn.charted(hex), look, place), _as_it_is_now(turn.recalled(hex), look, place))
    redraw(turn, changes)


def redraw(turn: Turn, changes: Mapping[Hex, tuple[Charted | None, Charted | None]]) -> None:
    """For each hex: what to show now, and what a lost party will have there once it has its bearings."""
    if lost := turn.party.lost:
        covered = {**{hex: turn.charted(hex) for hex in changes}, **lost.covered}
        learned = {**lost.learned, **{hex: truth for hex, (_, truth) in changes.items()}}
        turn.party = replace(turn.party, lost=replace(lost, covered=covered, learned=learned))
    for hex, (shown, _) in changes.items():
        turn.draw(hex, shown)


def look_around(turn: Turn, known: Known) -> None:
    """Chart the party's own hex, and tell it what is new there."""
    believed, first_entry = turn.party.believed_hex, turn.logs and key.is_first_entry(turn)
    old, look = turn.charted(believed), look_at(turn.here, known, turn.party.date)
    looks = {turn.party.hex: look}
    if turn.rules.journeys.sees_neighbours and not sky(turn).blinds:
        beside = {hex: turn.world.place(hex) for hex in turn.party.hex.neighbours()}
        looks |= {hex: look_at(place, "seen", look.date) for hex, place in beside.items() if place and place.terrain}
    chart_looks(turn, looks)
    if look.description and (not old or old.description != look.description):
        turn.tell("description", look.description, believed)
    for mark in look.features:
        if not old or not old.shows(mark):
            turn.tell("found", f"The party finds {mark.name}. {mark.text}".strip(), believed, gist=Gist(name=mark.name))
        elif not old.at_least("visited"):
            turn.tell(
                "reached", f"The party reaches {mark.name}. {mark.text}".strip(), believed, gist=Gist(name=mark.name)
            )
    if first_entry:
        key.read_out(turn)


def set_foot(turn: Turn, hex: Hex, believed_hex: Hex, today: Today | None = None) -> None:
    party = turn.party
    lost = party.lost or (Lost(believed_hex) if believed_hex != hex else None)
    footprint = Footprint(hex, believed_hex)
    turn.steps.append(footprint)
    turn.party = updated(
        party,
        hex=hex,
        today=today or party.today,
        underway=None,
        lost=lost and replace(lost, believed_hex=believed_hex),
        trail=(*party.trail[1 - _TRAIL_LENGTH :], footprint),
    )


def reach_destination(turn: Turn) -> None:
    """Forget the destination if the party believes itself there. If it is wrong, `find_bearings` brings it back."""
    party, lost = turn.party, turn.party.lost
    if party.destination == party.believed_hex:
        missed = None if party.destination == party.hex else party.destination
        turn.party = replace(party, destination=None, lost=lost and replace(lost, missed=missed))


def _straightened(trail: Iterable[Footprint]) -> tuple[Footprint, ...]:
    return tuple([each if each.hex == each.believed_hex else Footprint(each.hex, each.hex) for each in trail])


def find_bearings(turn: Turn, how: str) -> None:
    """Move everything charted while lost to its true hex, and bring back what it had covered."""
    party, lost = turn.party, turn.party.lost
    if not lost:
        return
    for hex, charted in {**lost.covered, **lost.learned}.items():
        turn.draw(hex, charted)
    strayed = lost.believed_hex != party.hex or any(hex != believed for hex, believed in party.trail)
    underway = party.underway
    veered = underway is not None and underway.side != underway.true_side
    boat = party.boat
    if boat and (moored := boat.moored):
        boat = replace(boat, moored=moored._replace(at=Footprint(moored.at.hex, moored.at.hex)))
    turn.party = updated(
        party,
        lost=None,
        boat=boat,
        underway=underway and replace(underway, side=underway.true_side),
        trail=_straightened(party.trail),
        caches=tuple(replace(known, believed_hex=known.cache.hex) for known in party.caches),
        left_behind=tuple(each._replace(believed_hex=each.hex) for each in party.left_behind),
        dead_ends=() if strayed else party.dead_ends,
        destination=party.destination or (lost.missed if strayed else None),
    )
    here, believed = turn.hex_name(party.hex), turn.hex_name(lost.believed_hex)
    if strayed:
        turn.steps = list(_straightened(turn.steps))
        where = f"it is in {here}, not {believed}" if here != believed else f"it has strayed on its way to {here}"
        turn.tell("bearings", f"{how}. The party has been lost: {where}. It corrects its chart.", party.hex)
    if underway and veered:
        meant, taken = map(turn.layout.heading, (underway.side, underway.true_side))
        turn.tell("bearings", f"{how}. " * (not strayed) + f"The party has been heading {taken}, not {meant}.")
    elif not strayed:
        turn.confide("bearings_kept", "The party has its bearings again, and never knew that it had lost them.")
