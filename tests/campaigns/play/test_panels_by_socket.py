import json
import random

import pytest
from django.core.cache import caches
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.feeds.authentication import authorize
from campaigns.feeds.selectors import latest_seq
from campaigns.play.consumers import PanelsWanted, ScreenSocket
from campaigns.play.line_changes import line_changes
from campaigns.play.presenters.panels import PANELS
from tests.campaigns.feeds.sockets import PanelReader, put_together
from tests.campaigns.play.clients import PartyClient


@pytest.fixture
def screen(cast, connect):
    def screen(actor, *, at_table):
        party = "" if at_table else f"parties/{cast.party.pk}/"
        seq = latest_seq(cast.campaign.referees.pk if at_table else cast.party.audience_id)
        path = f"/ws/v1/campaigns/{cast.campaign.pk}/{party}feed/?compact=1&after={seq}"
        socket = connect(path, actor.socket_headers)
        socket.replay()
        return PanelReader(socket, cast.party)

    return screen


def test_a_socket_gives_each_seat_just_what_it_could_fetch(cast, referee, screen):
    seats = [(cast.referee, True), (cast.referee, False), (cast.player, False), (cast.spectator, False)]
    screens = [screen(actor, at_table=at_table) for actor, at_table in seats]
    for order, fields in (("add_cargo", {"name": "Idol"}), ("set_off", {"direction": "n"}), ("encounter", {})):
        referee.play(order, **fields)
        for (actor, at_table), reader in zip(seats, screens, strict=True):
            assert reader.socket.read_past_heartbeats()["type"] == "order"
            route, client = "table-panel" if at_table else "players-panel", PartyClient(actor, cast.party)
            fetched = {name: client.get(route, {"hex": "0303"}, name=name) for name in PANELS}
            given = reader.ask(*PANELS, "adjust-party", hex="0303")
            assert given == {name: answer.text for name, answer in fetched.items() if answer.status_code == 200}
            assert ("key" in given) == at_table


def test_a_player_gets_no_panel_of_another_party(cast, screen):
    reader = screen(cast.player, at_table=False)
    reader.party = cast.rival_party
    assert reader.ask(*PANELS) == {}


def test_a_bots_socket_and_a_frame_that_asks_for_nothing_get_no_answer(cast, referee, screen):
    bot, page = screen(cast.referee_token, at_table=True), screen(cast.referee, at_table=True)
    bot.socket.say(json.dumps({"ask": 1, "party": str(cast.party.pk), "panels": ["day"]}))
    for text in ("here", "[]", '{"ask": 1, "party": "ours", "panels": ["day"]}'):
        page.socket.say(text)
    assert page.ask("day")
    referee.play("start_day")
    assert bot.socket.read_past_heartbeats()["type"] == "order"


def test_asking_counts_as_a_request(cast, screen, settings):
    reader, settings.REQUESTS_A_MINUTE = screen(cast.player, at_table=False), 2
    settings.REDIS_URL = ""  # so that the count is here, and can begin again
    caches["default"].clear()
    assert [set(reader.ask("day")) for _ in range(3)] == [{"day"}, {"day"}, set()]


def test_after_a_step_only_the_lines_that_changed_are_sent(cast, referee, screen):
    reader, panels = screen(cast.referee, at_table=True), ("day", "key", "chart")
    referee.play("set_off", direction="n")
    reader.socket.read_past_heartbeats()
    reader.ask(*panels, hex="0302")
    referee.play("move", direction="n")
    reader.socket.read_past_heartbeats()
    whole = reader.ask(*panels, hex="0301")
    assert len(json.dumps(reader.frame)) < sum(map(len, whole.values())) / 5
    reader.ask(*panels, hex="0301")
    assert [len(changes) for changes in reader.frame["changes"].values()] == [1, 1, 1]


def test_the_referees_panels_after_a_step_take_few_queries(cast, referee):
    headers = [(name.encode(), value.encode()) for name, value in cast.referee.socket_headers.items()]
    socket = ScreenSocket()
    socket.access = authorize({"url_route": {"kwargs": {"campaign_id": cast.campaign.pk}}, "headers": headers})
    wanted = PanelsWanted(ask=1, party=cast.party.pk, panels={"day", "key", "chart"}, hex="0301")
    referee.play("set_off", direction="n")
    socket.render(wanted, None)
    referee.play("move", direction="n")
    told = referee.feed()[-1]["party"]
    with CaptureQueriesContext(connection) as queries:
        assert set(socket.render(wanted, told)) == wanted.panels
    assert len(queries) <= 17


def test_changes_put_any_text_together_again():
    dice, lines = random.Random(1), ["", "  </li>", *(f"<p>A line long enough: {n}</p>" for n in range(6))]
    for _ in range(500):
        old, new = (dice.choices(lines, k=dice.randrange(12)) for _ in range(2))
        assert put_together(old, line_changes(old, new)) == new
