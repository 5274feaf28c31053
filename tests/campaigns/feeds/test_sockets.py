import json
import logging
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.db import OperationalError, connection, transaction
from django.urls import reverse
from django.utils import timezone

from campaigns.access import tasks
from campaigns.access.models import Audience, Role, Seat, Token, User
from campaigns.access.services.accounts import set_credentials
from campaigns.access.services.campaigns import delete_campaign
from campaigns.access.services.invitations import invite_back, path_of
from campaigns.access.services.seats import add_seat, move_seat, remove_seat
from campaigns.access.services.tokens import revoke_token
from campaigns.feeds import consumers, heartbeats, services
from campaigns.feeds.authentication import authorize
from campaigns.feeds.channel_layer import feed_group, push_on_commit
from campaigns.feeds.selectors import latest_seq, messages_after
from campaigns.parties.models import Party
from tests.campaigns.feeds.telling import tell
from tests.cast import PASSWORD, Actor

GONE = {"closed": consumers.ACCESS_GONE}


@pytest.fixture
def path(cast):
    return f"/ws/v1/campaigns/{cast.campaign.pk}/parties/{cast.party.pk}/feed/"


@pytest.fixture
def listen(connect, path):
    def listen(actor):
        socket = connect(path, actor.socket_headers)
        socket.replay()
        return socket

    return listen


@pytest.fixture
def tell_unpushed(cast, monkeypatch):
    def tell_unpushed(words):
        with monkeypatch.context() as patch:
            patch.setattr(services, "push_on_commit", lambda group, event: None)
            return tell(cast.party.audience, words)

    return tell_unpushed


def test_it_replays_what_was_missed_then_beats_then_streams(cast, connect, path):
    seen = tell(cast.party.audience, "seen")
    tell(cast.party.audience, "missed")
    socket = connect(f"{path}?after={seen}", cast.player.socket_headers)
    assert socket.read() == {"seq": seen + 1, "type": "note", "words": "missed"}
    assert socket.read() == {"type": "heartbeat", "latest": seen + 1}
    tell(cast.party.audience, "new")
    assert socket.read() == {"seq": seen + 2, "type": "note", "words": "new"}


def test_a_replay_longer_than_a_page_is_whole(cast, connect, path, monkeypatch):
    monkeypatch.setattr(consumers, "PAGE", 2)
    for number in range(5):
        tell(cast.party.audience, number)
    assert connect(path, cast.player_token.socket_headers).replay() == messages_after(cast.party.audience_id, 0, 99)


def test_the_referees_socket_streams_the_referees_feed(cast, connect):
    socket = connect(f"/ws/v1/campaigns/{cast.campaign.pk}/feed/", cast.referee.socket_headers)
    assert socket.replay() == messages_after(cast.campaign.referees.pk, 0, 99)
    tell(cast.campaign.referees, "secret")
    assert socket.read()["words"] == "secret"


def test_a_party_hears_nothing_that_others_are_told(cast, listen):
    socket = listen(cast.player)
    tell(cast.campaign.referees, "secret")
    tell(cast.rival_party.audience, "theirs")
    tell(cast.party.audience, "ours")
    assert socket.read()["words"] == "ours"


def test_messages_published_while_it_connects_come_once_and_in_order(cast, connect, path):
    last = latest_seq(cast.party.audience_id) + 30

    def chatter():
        for number in range(30):
            tell(cast.party.audience, number)
        connection.close()

    headers = cast.player.socket_headers
    with ThreadPoolExecutor(1) as pool:
        talking = pool.submit(chatter)
        socket = connect(path, headers)
        assert [socket.read_past_heartbeats()["seq"] for _ in range(last)] == list(range(1, last + 1))
        talking.result()


def test_a_push_that_comes_twice_is_sent_once(cast, listen):
    socket = listen(cast.player)
    seq = tell(cast.party.audience, "once")
    push_on_commit(feed_group(cast.party.audience_id), {"type": "feed.message", "seq": seq, "text": json.dumps({})})
    tell(cast.party.audience, "next")
    assert [socket.read()["words"] for _ in range(2)] == ["once", "next"]


def test_a_lost_push_is_made_up_for_by_the_next(cast, listen, tell_unpushed):
    socket = listen(cast.player)
    tell_unpushed("lost")
    tell(cast.party.audience, "next")
    assert [socket.read()["words"] for _ in range(2)] == ["lost", "next"]


def test_a_lost_push_is_made_up_for_at_a_heartbeat(cast, listen, tell_unpushed, settings):
    settings.HEARTBEAT_SECONDS = 0.02
    socket = listen(cast.player)
    tell_unpushed("lost")
    assert socket.read_past_heartbeats()["words"] == "lost"


def test_a_change_that_is_rolled_back_is_never_pushed(cast, listen):
    socket = listen(cast.player)
    with transaction.atomic():
        tell(cast.party.audience, "undone")
        transaction.set_rollback(True)
    tell(cast.party.audience, "done")
    assert socket.read()["words"] == "done"


def test_a_client_that_is_ahead_of_the_feed_still_gets_what_comes_next(cast, connect, path):
    socket = connect(f"{path}?after=9000", cast.player.socket_headers)
    assert socket.read() == {"type": "heartbeat", "latest": latest_seq(cast.party.audience_id)}
    tell(cast.party.audience, "next")
    assert socket.read()["words"] == "next"


def test_what_a_client_says_is_ignored(cast, listen):
    socket = listen(cast.player)
    socket.say('{"type": "feed.message"}')
    tell(cast.party.audience, "next")
    assert socket.read()["words"] == "next"


def test_a_bad_after_or_an_unknown_path_is_turned_away(cast, connect, path):
    for wrong in (f"{path}?after=-1", f"{path}?after=x", f"{path}?after={2**63}", "/ws/v1/nothing/"):
        assert not connect(wrong, cast.player.socket_headers).accepted


def test_a_cookie_works_only_from_our_own_pages(cast, connect, path):
    headers = cast.player.socket_headers
    for origin in ("http://elsewhere.example", "http://testserver:81", "http://testserver.example", "null", ""):
        assert not connect(path, {**headers, "origin": origin}).accepted
    del headers["origin"]
    assert not connect(path, headers).accepted


def test_a_cookie_works_behind_a_proxy_that_rewrites_the_host(cast, connect, path, settings):
    settings.PUBLIC_URL = "https://hexes.example"
    assert connect(path, {**cast.player.socket_headers, "origin": "https://hexes.example"}).accepted


def test_a_token_works_from_any_origin(cast, connect, path):
    assert connect(path, {**cast.player_token.socket_headers, "origin": "http://elsewhere.example"}).accepted


def test_a_wrong_token_does_not_fall_back_on_the_cookie(cast, connect, path):
    assert not connect(path, {**cast.player.socket_headers, "authorization": "Bearer wrong"}).accepted


def test_revoking_a_token_closes_its_socket(cast, listen):
    socket = listen(cast.player_token)
    revoke_token(cast.player_token.seat.tokens.get())
    assert socket.read() == GONE


def test_a_socket_closes_as_its_token_expires_without_waiting_for_a_heartbeat(cast, listen, settings):
    settings.HEARTBEAT_SECONDS = 3600
    Token.objects.update(expires=timezone.now() + timedelta(seconds=1.5))
    assert listen(cast.player_token).read_past_heartbeats() == GONE


def test_deleting_the_campaign_closes_every_socket(cast, listen, monkeypatch):
    monkeypatch.setattr(tasks.clear_away, "delay", tasks.clear_away)
    opened = [listen(actor) for actor in (cast.referee, cast.player, cast.player_token)]
    delete_campaign(cast.referee.seat, cast.campaign.name)
    assert [socket.read() for socket in opened] == [GONE] * 3


def test_a_rejoin_code_of_another_campaign_opens_no_socket_here(cast, connect, path):
    strangers = Audience.objects.create(campaign=cast.outsider.seat.campaign, name="The Strangers")
    seat = add_seat(strangers.campaign, name="Pia", role=Role.PLAYER, audience=strangers, user=cast.player.user)
    cast.anonymous.client.post(path_of(invite_back(seat)))
    assert not connect(path, cast.anonymous.socket_headers).accepted


def test_removing_someone_closes_their_socket(cast, listen):
    socket = listen(cast.player)
    remove_seat(cast.player.seat)
    assert socket.read() == GONE


def test_moving_to_another_party_closes_the_old_partys_socket(cast, listen):
    socket = listen(cast.player)
    move_seat(cast.player.seat, name="Pia", role=Role.PLAYER, audience=cast.rival_party.audience)
    assert socket.read() == GONE


def test_a_new_password_closes_the_sockets_of_other_browsers(cast, listen):
    socket = listen(cast.player)
    set_credentials(cast.player.user, username="pia", password=PASSWORD)
    assert socket.read() == GONE


def test_signing_out_closes_that_browsers_socket_and_no_other(cast, listen):
    here, elsewhere = listen(cast.referee), listen(Actor(cast.referee.seat))
    cast.referee.client.post(reverse("sign-out"))
    assert here.read() == GONE
    tell(cast.party.audience, "still here")
    assert elsewhere.read()["words"] == "still here"


@pytest.mark.parametrize(
    ("actor", "lose_access"),
    [
        ("player", lambda: Session.objects.all().delete()),
        ("player", lambda: User.objects.update(is_active=False)),
        ("player", lambda: Session.objects.update(expire_date=timezone.now())),
        ("player", lambda: User.objects.update(password="another")),
        ("player", lambda: Seat.objects.filter(name="Pia").delete()),
        ("player", lambda: Seat.objects.update(audience=Audience.objects.get(name="The Crows"))),
        ("player", lambda: Party.objects.update(state="undone")),
        ("player_token", lambda: Token.objects.all().delete()),
        ("player_token", lambda: Token.objects.update(expires=timezone.now())),
    ],
    ids=["session", "account", "old session", "password", "seat", "another party", "party", "token", "old token"],
)
def test_a_heartbeat_finds_a_loss_of_access_that_nobody_announced(
    cast, listen, settings, monkeypatch, actor, lose_access
):
    settings.HEARTBEAT_SECONDS = 0.02
    monkeypatch.setattr(consumers, "_BEATS_BETWEEN_RECHECKS", 10**9)
    socket = listen(getattr(cast, actor))
    socket.replay()  # the first beat trusts nothing
    lose_access()
    assert socket.read_past_heartbeats() == GONE


def test_a_heartbeat_finds_that_a_player_may_no_longer_read_another_party(cast, listen, settings, monkeypatch):
    settings.HEARTBEAT_SECONDS = 0.02
    monkeypatch.setattr(consumers, "_BEATS_BETWEEN_RECHECKS", 10**9)
    cast.party.readers.add(cast.rival_party.audience)
    socket = listen(cast.rival)
    socket.replay()
    cast.party.readers.clear()
    assert socket.read_past_heartbeats() == GONE


def test_a_checkup_takes_four_queries_however_many_sockets_share_it(cast, django_assert_num_queries):
    def admission(actor, party):
        headers = [(name.encode(), value.encode()) for name, value in actor.socket_headers.items()]
        route = {"campaign_id": cast.campaign.pk, "party_id": party.pk}
        return authorize({"url_route": {"kwargs": route}, "headers": headers})

    tell(cast.party.audience, "Hello")
    ours = [admission(actor, cast.party) for actor in (cast.player, cast.player_token, cast.referee)]
    with_rivals = [*ours, admission(cast.rival, cast.rival_party)]
    with django_assert_num_queries(4):
        found = heartbeats.check(with_rivals)
    assert [found[each].latest for each in with_rivals] == [latest_seq(each.audience_id) for each in with_rivals]
    assert heartbeats.check(ours) == {each: found[each] for each in ours}


def test_a_socket_that_cannot_be_rechecked_closes_to_be_tried_again(cast, listen, settings, monkeypatch, caplog):
    def outage(admissions):
        raise OperationalError

    settings.HEARTBEAT_SECONDS = 0.02
    socket = listen(cast.player)
    monkeypatch.setattr(heartbeats, "check", outage)
    assert socket.read_past_heartbeats() == {"closed": consumers.TRY_AGAIN}
    assert ("campaigns.feeds.consumers", logging.ERROR, "A socket's heartbeat failed.") in caplog.record_tuples
