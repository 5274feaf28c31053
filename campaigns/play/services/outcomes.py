"""Writing an order's outcome and announcing it, in the caller's transaction and under the campaign's lock."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from django.db.models import Min, Q

from campaigns.access.models import Campaign
from campaigns.feeds.redaction import redact_concealed, redact_undone
from campaigns.feeds.selectors import latest_seq_before
from campaigns.feeds.services import publish, publish_to_both
from campaigns.parties.caches import write_caches
from campaigns.parties.charts import on_map
from campaigns.parties.models import Party
from campaigns.parties.services import load_party, new_party, save_party
from campaigns.play.history import Handover, erase_entries, hold_of, order_in, write_entries, write_handover, write_hold
from campaigns.play.models import Entry, Order, Status
from campaigns.play.presenters import parties
from campaigns.play.redos import record_redo
from campaigns.play.schemas.parties import KnownPartyMessage, TruePartyMessage
from campaigns.play.services import curtain, seats
from campaigns.play.services import handovers as handover_services
from campaigns.play.services.proposals import drop_stale_proposals, propose_again
from campaigns.play.services.releases import release
from campaigns.play.services.weather import may_change_weather, share_weather
from campaigns.play.signals import bearings_found, bearings_undone, lines_released
from campaigns.play.world import StoredWorld, scene_of
from rules.core import schemas, secrecy
from rules.core.chart import ChartChanges
from rules.core.curtain_orders import Release, Reword
from rules.core.outcome import Outcome
from rules.expedition import reports
from rules.expedition.rewinding import ChangeRuleset
from rules.expedition.scene import Scene

_ChartNews = dict[str, schemas.ChartedView | None]


@dataclass
class _Part:
    """One party's part in an order."""

    order: Order
    world: StoredWorld
    before: Scene
    outcome: Outcome
    chart: _ChartNews = field(default_factory=dict)
    retracted: dict[str, bool] = field(default_factory=dict)
    entries: list[Entry] = field(default_factory=list)
    undone_after: int | None = None
    """The last message of the players' feed before those that this order takes back, if it takes back any."""
    old_view: schemas.PartyView | None = None
    """Only where the players may have noticed nothing."""
    known: "_Known | None" = None
    """Only behind the curtain, for an undo: what the players had before it."""


@dataclass(frozen=True)
class _Known:
    view: schemas.PartyView
    chart: ChartChanges


def record_outcome(order: Order, world: StoredWorld, before: Scene, outcome: Outcome, *, any_proposals: bool) -> None:
    released = _work_the_curtain(order, outcome)
    parts = [_Part(order, world.on(outcome.chart_of), before, outcome)]
    if outcome.other:
        parts.append(_second_part(order, before, outcome.other))
    screened = _is_screened(parts)
    for part in parts if screened and outcome.taken_back else ():
        part.known = _known(part)
    erased = [(part.order.party, handover) for part in parts for handover in _write_log(part)]
    for party, handover in erased:
        handover_services.take_back(party, handover)
    for party, handover in erased:  # afterwards, since two parties find their bearings before they share
        bearings_undone.send(Party, party=party, handover=handover)
    undone = [handover for _, handover in erased]
    held = screened and _hold(parts)
    passing = {member.key for part in parts for member in part.outcome.party.members}
    for part in parts:
        save_party(
            part.order.party, part.before.party, part.outcome.party, passing, unseen=screened, also=["last_entry"]
        )
        part.world.redraw(part.outcome.chart)
        write_caches(part.world.party.map, part.outcome.caches)
    _hand_over(parts, undone, held=held)
    redrawn = outcome.shares_chart or any(handover.heir for handover in undone)
    for part in parts:
        if screened:
            curtain.note_what_is_released(part.order.party)
        if part.known and not part.entries:
            propose_again(part.order.party)
        _announce(part, redraw=redrawn and (part is not parts[0] or bool(undone)), held=held)
        if any_proposals and part.order.public:
            drop_stale_proposals(part.order)
    for party in released:
        lines_released.send(Party, party=party)
    record_redo(order, outcome)
    if released or any(may_change_weather(part.outcome) for part in parts):
        announce_parties(order.campaign, share_weather(order.campaign, before.ruleset), by_play=True)


def _work_the_curtain(order: Order, outcome: Outcome) -> list[Party]:
    """Returns the parties that a release reached."""
    party = order.party
    if not party.is_screened:
        return []
    given = Release() if curtain.is_raised(party, outcome) else order_in(order)
    if isinstance(given, Reword):
        curtain.reword(party, given)
    if not isinstance(given, Release):
        return []
    others = party.campaign.parties.filter(pk__in=[other.pk for other in release(party, given)]).select_related("map")
    for other in others:
        publish(party.campaign.referees.pk, parties.standing_for_referees(other))
    return [party, *others]


def _is_screened(parts: list[_Part]) -> bool:
    """An order for two parties is behind the curtain of either. A change of ruleset is behind none."""
    screened = any(part.outcome.party.curtain or part.order.party.released for part in parts)
    return screened and parts[0].order.body["type"] != ChangeRuleset.type_name()


def _known(part: _Part) -> _Known:
    party = part.order.party.as_released()
    world = StoredWorld(on_map(party, part.world.party.map))
    return _Known(reports.for_players(scene_of(party)), {hex: world.charted(hex) for hex in part.outcome.chart})


def _hold(parts: list[_Part]) -> bool:
    """Whether the order is held. It need not be, if the players are not behind and would learn nothing from it."""
    first = parts[0]
    if not first.entries:
        return True
    noticed = [_is_noticed(part) for part in parts]
    alone = len(parts) == 1 and not first.known and not first.order.party.released
    if alone and (not noticed[0] or curtain.is_players_own_business(first.order, first.outcome)):
        return False
    for part, other, changed in zip(parts, parts[::-1], noticed, strict=True):
        twin = other.entries[-1] if other is not part and other.entries else None
        curtain.hold(part.entries, part.outcome, noticed=changed, twin=twin)
    return True


def _is_noticed(part: _Part) -> bool:
    if not part.old_view:
        return True
    return part.old_view != reports.for_players(Scene(part.before.ruleset, part.world, part.outcome.party))


def _second_part(order: Order, before: Scene, outcome: Outcome) -> _Part:
    """The second party gets its own copy of the order, so that its `last_order` moves on too."""
    first, party = order.party, outcome.party
    row = order.campaign.parties.listed().select_related("map").filter(number=int(party.key)).first() or new_party(
        order.campaign, int(party.key), party.name, map=first.map, column=first.column, row=first.row, origin=first
    )
    same = {name: getattr(order, name) for name in ("given_by_id", "by_referee", "version", "body")}
    copy = order.campaign.orders.create(party=row, status=Status.DONE, **same)
    world = StoredWorld(row)
    return _Part(copy, world, Scene(before.ruleset, world, load_party(row)), outcome)


def _write_log(part: _Part) -> list[Handover]:
    """Gives the handovers of the entries that it erased."""
    order, world, changes = part.order, part.world, part.outcome.chart
    part.chart = secrecy.chart_news({hex: world.charted(hex) for hex in changes}, changes, world.layout)
    part.undone_after = _last_message_before(order.party, part.outcome.taken_back)
    part.retracted, undone = erase_entries(order.party, part.outcome.taken_back)
    part.entries = write_entries(order, part.outcome, world.party.map)
    seen = any(entry.public for entry in part.entries) or any(part.retracted.values()) or part.chart
    if order.by_referee and not seen:
        part.old_view = reports.for_players(part.before)
    return undone


def _last_message_before(party: Party, entry_ids: tuple[str, ...]) -> int | None:
    """None if the players never heard of these entries' orders."""
    if not entry_ids:
        return None
    heard_of = Q(public=True) | Q(order__public=True, held__isnull=True)
    seq = party.entries.filter(heard_of, id__in=entry_ids).aggregate(first=Min("order__seq"))["first"]
    return None if seq is None else latest_seq_before(party.audience_id, party.campaign.referees.pk, seq)


def _hand_over(parts: list[_Part], undone: list[Handover], *, held: bool) -> None:
    """Charts, pins and seats follow the characters. If the order is held, only charts do so before it is released."""
    changes = [seats.Change(part.order.party, part.before.party, part.outcome.party) for part in parts]
    first, handovers = parts[0], defaultdict[Entry, Handover](Handover)
    for part in parts:
        for entry, leg in zip(part.entries, part.outcome.legs, strict=True):
            if leg.puts_chart_right and not held:
                bearings_found.send(Party, party=part.order.party, handover=handovers[entry])
    if first.outcome.taken_back:
        seats.put_back(changes, undone)
    elif first.outcome.is_redone and len(parts) == 1 and not held:
        # A day that is redone is many orders, each of which can be undone by itself.
        for entry, leg in zip(first.entries, first.outcome.legs, strict=True):
            seats.follow([seats.Change(first.order.party, leg.before.party, leg.after.party)], handovers[entry])
    elif first.entries and first.order.by_referee:
        handover, second = handovers[first.entries[-1]], parts[-1]
        if second.outcome.legs[0].before.party.state == "undone":
            handover.heir, handover.made = second.order.party.pk, True
        if first.outcome.shares_chart:
            handover_services.share_charts(first.order.party, second.order.party, handover)
            if held:
                last = second.entries[-1]
                write_hold(last, hold_of(last).model_copy(update={"covered": handover.charts}))
            else:
                handover_services.share_writing(first.order.party, second.order.party, handover)
        if not held:
            seats.follow(changes, handover)
    for entry, handover in handovers.items():
        write_handover(entry, handover)


def _announce(part: _Part, *, redraw: bool, held: bool) -> None:
    order, party, world, chart = part.order, part.order.party, part.world, part.chart
    if world.key != part.outcome.party.map:
        world, chart = world.on(part.outcome.party.map), {}
    if redraw:
        world = StoredWorld(party)
    after = Scene(part.before.ruleset, world, part.outcome.party)
    view = reports.for_players(after)

    # Players hear of an order only if it changed what they know, so that a secret one leaves no trace.
    order.status = Status.DONE
    if held:
        to_players = _retraction(part, redraw=redraw)
    elif view != part.old_view:
        to_players = _to_players(part, party, view, chart, redraw=redraw)
    else:
        to_players = None
    order.public = to_players is not None
    order.shown_as = (order.shown_as or "proposed") if held and not order.by_referee else ""
    to_referees = TruePartyMessage(
        type="order",
        order=parties.receipt(order),
        party_id=party.pk,
        party=parties.true_party(party, after, view, order.id),
        chart=chart,
        entries=parties.true_entries(part.entries, world.calendar),
        retracted=list(part.retracted),
        redraw=redraw,
    )
    if held or party.curtain != part.before.party.curtain or order.body["type"] == Release.type_name():
        to_referees.panels = [*to_referees.panels, "curtain"]
    order.seq = publish_to_both(order.campaign_id, to_referees, party.audience_id, to_players)
    order.save(update_fields=["status", "public", "seq", "shown_as"])
    if order.public:
        if part.undone_after is not None:
            redact_undone(party.audience_id, part.undone_after)
        if any(event.type == "concealed" for leg in part.outcome.legs for event in leg.events):
            redact_concealed(party.audience_id)


def _to_players(
    part: _Part, party: Party, view: schemas.PartyView, chart: _ChartNews, *, redraw: bool
) -> KnownPartyMessage:
    return KnownPartyMessage(
        type="order",
        party_id=party.pk,
        party=parties.known_party(party, view, part.order.id),
        chart=chart,
        entries=parties.known_entries(part.entries, part.world.calendar),
        retracted=[id for id, public in part.retracted.items() if public],
        redraw=redraw,
    )


def _retraction(part: _Part, *, redraw: bool) -> KnownPartyMessage | None:
    """The curtain does not hold an undo of what the players already have."""
    if not (was := part.known):
        return None
    party = part.order.party.as_released()
    scene, chart = scene_of(party), {}
    if party.map_id == part.world.party.map_id:
        chart = secrecy.chart_news(was.chart, {hex: scene.charted(hex) for hex in was.chart}, scene.layout)
    view = reports.for_players(scene)
    if view == was.view and not chart and not any(part.retracted.values()):
        return None
    return _to_players(part, party, view, chart, redraw=redraw)


def announce_parties(campaign: Campaign, only: Iterable[Party] | None = None, *, by_play: bool = False) -> None:
    """Tell everyone how each party stands, after a change that was no order of its own.

    One made `by_play` has not touched what is released, so players behind a curtain hear nothing of it.
    """
    for party in campaign.parties.in_play().select_related("map") if only is None else only:
        to_players = None if by_play and party.is_screened else parties.standing_for_players(party.as_released())
        publish_to_both(campaign.pk, parties.standing_for_referees(party), party.audience_id, to_players)
