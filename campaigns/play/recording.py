"""Writing an order's outcome and announcing it, in the caller's transaction and under the campaign's lock."""

from campaigns.access.models import Campaign
from campaigns.feeds.publishing import publish
from campaigns.parties.storing import save_party
from campaigns.play import showing
from campaigns.play.history import erase_entries, write_entries
from campaigns.play.models import Order, Status
from campaigns.play.proposals import drop_stale_proposals
from campaigns.play.schemas import PlayersMessage, RefereesMessage
from campaigns.play.world import StoredWorld, scene_of
from rules.core import secrecy
from rules.core.outcome import Outcome
from rules.expedition import reports
from rules.expedition.numbers import Numbers
from rules.expedition.scene import Scene


def record_outcome(order: Order, world: StoredWorld, before: Scene[Numbers], outcome: Outcome) -> None:
    party, world = order.party, world.on(outcome.chart_of)
    chart = secrecy.chart_news({hex: world.charted(hex) for hex in outcome.chart}, outcome.chart, world.layout)
    retracted = erase_entries(party, outcome.taken_back)
    entries = write_entries(order, outcome, world.party.map)
    seen = any(entry.public for entry in entries) or any(retracted.values()) or bool(chart) or not order.by_referee
    old_view = None if seen else reports.for_players(before)

    save_party(party, before.party, outcome.party)
    world.redraw(outcome.chart)
    if world.key != outcome.party.map:
        world, chart = world.on(outcome.party.map), {}
    after = Scene(before.ruleset, world, outcome.party)
    view = reports.for_players(after)

    # Players hear of an order only if it changed what they know, so that a secret one leaves no trace.
    order.status, order.public = Status.DONE, view != old_view
    to_referees = RefereesMessage(
        type="order",
        order=showing.receipt(order),
        party_id=party.pk,
        party=showing.true_party(party, after, view, order.id),
        chart=chart,
        entries=showing.true_entries(entries, world.calendar),
        retracted=list(retracted),
    )
    order.seq = publish(order.campaign.referees.pk, to_referees.model_dump(mode="json"))
    order.save(update_fields=["status", "public", "seq"])
    if order.public:
        to_players = PlayersMessage(
            type="order",
            party_id=party.pk,
            party=showing.known_party(party, view, order.id),
            chart=chart,
            entries=showing.known_entries(entries, world.calendar),
            retracted=[id for id, public in retracted.items() if public],
        )
        publish(party.audience_id, to_players.model_dump(mode="json"))
        drop_stale_proposals(order)


def announce_parties(campaign: Campaign) -> None:
    """Tell everyone how each party stands, after a change that was no order."""
    for party in campaign.parties.select_related("map"):
        scene = scene_of(party)
        view = reports.for_players(scene)
        true = showing.true_party(party, scene, view, showing.last_order(party, referee=True))
        known = showing.known_party(party, view, showing.last_order(party, referee=False))
        nothing_else = {"type": "party", "party_id": party.pk, "chart": {}, "entries": [], "retracted": []}
        to_referees = RefereesMessage.model_validate({**nothing_else, "order": None, "party": true})
        publish(campaign.referees.pk, to_referees.model_dump(mode="json"))
        publish(
            party.audience_id, PlayersMessage.model_validate({**nothing_else, "party": known}).model_dump(mode="json")
        )
