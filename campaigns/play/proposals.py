"""Players' orders that wait for the referee. All of this runs under the campaign's lock."""

from django.db.models import QuerySet

from campaigns.feeds.publishing import publish
from campaigns.parties.models import Party
from campaigns.play.models import Order, Status

STALE = {"code": "stale", "detail": "The party has had another order since. Look at how it stands now, and try again."}


def open_proposals(party: Party) -> QuerySet[Order]:
    return party.orders.filter(status=Status.PROPOSED).select_related("giver").order_by("number")


def announce_proposals(party: Party) -> None:
    for audience_id in (party.campaign.referees.pk, party.audience_id):
        publish(audience_id, {"type": "proposals", "party_id": party.pk, "panels": ["day"]})


def replace_earlier_proposals(proposal: Order) -> None:
    """A player who taps another hex has changed their mind."""
    earlier = open_proposals(proposal.party).filter(giver=proposal.giver, body__type=proposal.body["type"])
    earlier.exclude(pk=proposal.pk).update(status=Status.REFUSED, code="replaced", detail="You proposed another.")


def drop_stale_proposals(party: Party) -> None:
    """Those made before the order that has just been played could only be refused."""
    if stale := [proposal.pk for proposal in open_proposals(party) if proposal.body.get("after")]:
        Order.objects.filter(pk__in=stale).update(status=Status.REFUSED, **STALE)
