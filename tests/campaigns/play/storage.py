"""Looking at what the log and the feeds store."""

import json

from campaigns.common.chains import CHAINS
from campaigns.feeds.models import Message
from campaigns.feeds.selectors import latest_seq, messages_after
from campaigns.play.before_images import parties_before
from campaigns.play.models import Entry, Order, Redo


def store_whole(campaign):
    """Rewrites the campaign's history as the first release stored it, with every party in full."""
    for audience in campaign.audiences.all():
        for body in messages_after(audience.pk, 0, latest_seq(audience.pk)):
            whole = {"text": json.dumps(body, separators=(",", ":")), "about": None, "patch": None, "revision": None}
            audience.messages.filter(seq=body["seq"]).update(**whole)
    for party in campaign.parties.all():
        entries = list(party.entries.order_by("number"))
        for entry, before in zip(entries, parties_before(entries) if entries else (), strict=True):
            if entry.before.pop("patch", None) is not None:
                entry.before["party"] = before
                entry.save()
    campaign.parties.update(last_entry=None)
    CHAINS.clear()


def bytes_stored():
    """Roughly, in every table that an order adds to."""
    rows = (row for model in (Order, Entry, Redo, Message) for row in model.objects.values_list())
    return sum(len(each if isinstance(each, str) else json.dumps(each, default=str)) for row in rows for each in row)
