"""The log and the feeds store what has changed, and give back what they were given."""

import json
import random

import pytest
from django.db import transaction

from campaigns.common import chains
from campaigns.feeds import services
from campaigns.feeds.channel_layer import feed_group
from campaigns.feeds.encoders import CompactEncoder
from campaigns.feeds.selectors import latest_seq, messages_after, page_after
from campaigns.lifecycle.services.demo import add_demo
from campaigns.parties.services import load_party
from campaigns.play.history import memories
from campaigns.play.models import Entry, Redo
from tests.campaigns.play.clients import Follower, PartyClient
from tests.campaigns.play.storage import bytes_stored, store_whole
from tests.campaigns.play.test_feeds import ORDERS, made_whole, seats_at


def hands(count):
    return [{"name": f"Hand {number}", "speed": 40} for number in range(count)]


def bytes_sent(seat, after):
    """To a socket that has had the party once."""
    audience = seat.actor.seat.audience_id
    return sum(map(len, page_after(audience, after - 1, 500, CompactEncoder())[0][1:]))


def cost_of(referee, player, play):
    stored, seqs = bytes_stored(), [seat.view()["seq"] for seat in (referee, player)]
    play()
    return bytes_stored() - stored, *map(bytes_sent, (referee, player), seqs)


@pytest.mark.slow
def test_a_coin_costs_a_party_of_500_what_it_costs_a_party_of_one(referee, player):
    def costs(coins):
        referee.play("adjust_party", coins=coins)  # an entry stores what the order before it changed
        return cost_of(referee, player, lambda: [referee.play("adjust_party", coins=coins + n) for n in (1, 2, 3)])

    alone = costs(100)
    referee.play("add_members", members=hands(499))
    assert costs(200) == pytest.approx(alone, rel=0.03)
    assert alone[0] / 3 < 5000


def test_a_move_stores_and_sends_under_a_third_of_what_whole_parties_take(db):
    referee, player = seats_at(add_demo("acks"), 1)
    referee.play("start_day")
    before, seq = bytes_stored(), player.view()["seq"]
    for _ in range(4):
        for direction in ("n", "s"):
            referee.play("move", direction=direction)
        referee.play("end_day")
        referee.play("start_day")
    stored = bytes_stored() - before
    assert bytes_sent(player, seq) < len(json.dumps(player.feed(seq), separators=(",", ":"))) / 3
    store_whole(referee.party.campaign)
    assert stored < (bytes_stored() - before) / 3


def test_an_undone_day_and_held_stages_keep_the_party_whole_once_at_most(referee):
    referee.play("add_members", members=hands(20))
    referee.play("adjust_party", curtain=True)
    referee.play("travel", to="0305")
    referee.play("adjust_party", coins=5)
    stages = [stage for each in Entry.objects.values_list("stages", flat=True) for stage in each or ()]
    assert stages
    assert "Hand 7" not in str(stages)
    referee.play("undo", day=True)
    assert str(Redo.objects.get().outcome).count("'name': 'Hand 7'") == 1


def test_reading_from_anywhere_goes_back_a_bounded_way(referee, player):
    for coins in range(1, 50):
        referee.play("adjust_party", coins=coins)
    audience = referee.party.audience
    wholes = list(audience.messages.filter(patch__startswith="[").values_list("seq", flat=True).order_by("seq"))
    assert len(wholes) == 2
    audience.messages.filter(seq__lt=wholes[-1]).update(patch="spoilt")
    last_whole = referee.party.entries.filter(before__has_key="party").latest("number")
    assert referee.party.entries.filter(number__lt=last_whole.number).update(before={})
    chains.CHAINS.clear()

    assert [message["party"]["coins"] for message in player.feed(48)] == [49]
    referee.play("adjust_party", coins=7)
    assert next(memories(referee.party)).before.party.coins == 49


def test_a_process_that_did_not_write_the_last_order_reads_only_what_it_missed(referee, player, monkeypatch):
    referee.play("adjust_party", coins=1)
    referee.play("adjust_party", coins=2)
    with monkeypatch.context() as other_process:
        other_process.setattr(chains, "CHAINS", chains.SizedCache(10**6, len))
        referee.play("adjust_party", name="The Lamps")
    followed, follow = [], chains.follow
    monkeypatch.setattr(chains, "follow", lambda state, patch: followed.append(patch) or follow(state, patch))

    referee.play("adjust_party", name="The Lanterns")

    assert len(followed) == 3  # one for the log, and one for each feed
    assert [message["party"]["name"] for message in player.feed()[-2:]] == ["The Lamps", "The Lanterns"]


def test_an_order_that_is_rolled_back_leaves_nothing_to_build_on(referee, player):
    referee.play("adjust_party", coins=1)
    referee.play("adjust_party", coins=2)
    follower = Follower(player)
    with transaction.atomic():
        referee.play("adjust_party", name="The Lamps")
        referee.play("adjust_party", coins=3)
        transaction.set_rollback(True)
    referee.play("adjust_party", name="The Lamps", coins=3)
    follower.assert_equal_to_a_fresh_read()
    referee.play("undo")
    assert (referee.view()["name"], referee.view()["coins"]) == ("The Lanterns", 2)


def test_an_undo_reaches_back_into_history_that_was_stored_whole(referee, player):
    follower = Follower(player)
    referee.play("adjust_party", coins=1)
    referee.play("add_members", members=[{"name": "Doppelganger"}])
    store_whole(referee.party.campaign)
    referee.play("adjust_party", coins=2)
    referee.play("undo")
    referee.play("undo")
    assert "Doppelganger" not in str([player.feed(), *referee.party.audience.messages.values_list("text", "patch")])
    assert player.view()["coins"] == 1
    follower.assert_equal_to_a_fresh_read()


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(2))
def test_what_is_rebuilt_is_what_was_sent(db, monkeypatch, seed):
    """The players' feed is compared up to each undo or conceal, which rewrites it."""
    chance, pushed, parties = random.Random(seed), {}, {}
    referee, _ = seats_at(add_demo("acks"), seed)
    campaign, party = referee.party.campaign, referee.party
    referee.play("split", name="The Scouts", members=["Tam"])
    scouts = PartyClient(referee.actor, campaign.parties.get(name="The Scouts"))
    monkeypatch.setattr(chains, "_BYTES_TO_READ_A_ROW", 4000)  # for short chains
    monkeypatch.setattr(services, "push_on_commit", lambda group, event: pushed.update({(group, event["seq"]): event}))

    def assert_rebuilt(audience, after, limit):
        sent = [pushed.get((feed_group(audience), seq)) for seq in range(after + 1, after + 1 + limit)]
        sent = [json.loads(event["text"]) for event in sent if event]
        assert messages_after(audience, after, limit) == sent
        assert made_whole(map(json.loads, page_after(audience, after, limit, CompactEncoder())[0])) == sent

    first, unredacted = latest_seq(campaign.referees.pk), latest_seq(party.audience_id)
    for order in chance.sample([*ORDERS, {"type": "redo"}] * 2, 50):
        seat = chance.choice([referee, referee, referee, scouts])
        party.refresh_from_db()
        was, newest = load_party(party), party.entries.order_by("number").last()
        seat.resolved(seat.post(order).json()["id"])
        if order["type"] in ("undo", "change_roll", "conceal"):
            unredacted = latest_seq(party.audience_id)
        elif entry := party.entries.filter(number__gt=newest.number if newest else 0).order_by("number").first():
            parties[str(entry.id)] = was
        if chance.random() < 0.2:
            chains.CHAINS.clear()
        for audience, start in ((campaign.referees.pk, first), (party.audience_id, unredacted)):
            assert_rebuilt(audience, chance.randint(start, latest_seq(audience)), chance.randint(1, 8))

    assert_rebuilt(campaign.referees.pk, first, 500)
    remembered = {memory.id: memory.before.party for memory in memories(party) if memory.id in parties}
    assert len(remembered) > 5
    assert remembered == {id: parties[id] for id in remembered}
