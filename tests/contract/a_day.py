"""Plays a day through the generated client alone, and prints the types of the events that the players' feed told."""

import json
import sys
from uuid import UUID

from hexcrawl_client import AuthenticatedClient, models
from hexcrawl_client.api.feeds import list_party_feed, list_referees_feed
from hexcrawl_client.api.orders import approve_order, give_order, list_proposals
from hexcrawl_client.api.parties import get_party

url, demo = sys.argv[1], json.loads(sys.argv[2])
ids = UUID(demo["campaign"]), UUID(demo["party"])
referee, player = (
    AuthenticatedClient(url, demo[f"{role}_token"], raise_on_unexpected_status=True, httpx_args={"trust_env": False})
    for role in ("referee", "player")
)
quiet = models.RefereesDiceRolls.from_dict({"weather": [7], "navigation": [20] * 9, "encounter": [1] * 9})


def play(order):
    proposed = give_order.sync(*ids, client=player, body=order)
    [waiting] = list_proposals.sync(*ids, client=referee).results
    assert type(waiting.order) is type(order)
    done = approve_order.sync(*ids, proposed.id, client=referee, body=models.RefereesDice(rolls=quiet), wait=30)
    assert done.status is models.OrderReceiptStatus.DONE, done


before = get_party.sync(*ids, client=player)
assert isinstance(before, models.KnownPartyNow)
play(models.StartDay())
play(models.Move(direction=models.MoveDirectionType0.N))
play(models.EndDay())
after = get_party.sync(*ids, client=referee)
assert isinstance(after, models.TruePartyNow)
assert (after.day, after.phase) == (before.day + 1, "camp")
assert after.hex_ != before.hex_

secrets = list_referees_feed.sync(ids[0], client=referee).results
assert isinstance([each for each in secrets if each.type_ == "order"][-1], models.TruePartyMessage)
news = list_party_feed.sync(*ids, client=player, after=before.seq).results
assert {type(message) for message in news} == {models.KnownPartyMessage, models.ProposalsMessage}
events = [event for message in news for entry in getattr(message, "entries", ()) for event in entry.events]
assert all(isinstance(event.type_, models.EventType) and event.text for event in events)
print(json.dumps([event.type_ for event in events]))
