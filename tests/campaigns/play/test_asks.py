"""Dice in the players' hands, through the API."""

import json
import re
from pathlib import Path

import pytest

from campaigns.maps.locks import editing_map
from campaigns.maps.models import MapHex
from campaigns.play.models import Ask, Order
from rules import rulesets
from rules.rulesets import RULESETS
from rules.tasks import resolve_orders, sweep
from tests.campaigns.lifecycle.archives.saga import UUID, account, exported, imported, seat_in
from tests.campaigns.play.clients import Follower, PartyClient
from tests.cast import Actor
from tests.rules.kit import food

ROUND = ["0302", "0202", "0203", "0204", "0304", "0404", "0403", "0402"] * 3
CALM = {"weather": [7] * 9, "encounter": [1] * 40}


class Roller(PartyClient):
    """Supplies no dice unless told to, and plays whatever an answer wakes."""

    def give(self, type, **fields):
        response = self.post({"type": type, **fields})
        assert response.status_code == 202, response.text
        return self.resolved(response.json()["id"])

    def asks(self):
        return self.get("api-asks").json()["results"]

    def texts(self):
        return [ask["text"] for ask in self.asks()]

    def answer(self, ask, **body):
        response = self.actor.client.post(self.url("api-ask", ask_id=ask["id"]), body, "application/json")
        resolve_orders(str(self.party.campaign_id))
        return response

    def act(self, verb, order):
        response = self.decide(verb, order["id"])
        resolve_orders(str(self.party.campaign_id))
        return response

    def status(self, order):
        return self.get("api-order", order_id=order["id"]).json()["status"]

    def rolls(self, name):
        events = (event for entry in self.log() for event in entry["events"])
        return [roll["total"] for event in events for roll in event["rolls"] if roll["name"] == name]


@pytest.fixture
def referee(cast):
    return Roller(cast.referee_token, cast.party)


@pytest.fixture
def wick(cast):
    return Roller(cast.player_token, cast.party)


@pytest.fixture
def pia(cast):
    return Roller(cast.player, cast.party)


@pytest.fixture
def seat_them(cast, referee):
    """Ada has no player. Wick is the bot's, and Bo is Pia's."""

    def seat_them(ruleset, *ask_for, **sheet):
        cast.campaign.ruleset = ruleset
        cast.campaign.save(update_fields=["ruleset"])
        wick, bo = ({"player": str(actor.seat.pk), "hp": 30, "speed": 30} for actor in (cast.player_token, cast.player))
        referee.play("add_members", members=[{"name": "Wick", **wick, **sheet}, {"name": "Bo", **bo}])
        referee.play("adjust_member", member="Ada", changes={"speed": 30})
        referee.play("adjust_supply", **food(30))
        referee.play("adjust_party", direct_orders=True, water=60, containers=60, ask_for=ask_for)

    return seat_them


@pytest.fixture
def foraging(seat_them, referee):
    """An evening that waits for three foragers."""
    seat_them("srd5", "forage", survival=3)
    referee.play("start_day")
    referee.play("activity", name="forage", members=["Ada", "Wick", "Bo"])
    return referee.give("end_day", rolls={"encounter": [1] * 9})


def test_an_order_waits_for_all_its_asks_and_is_played_with_their_answers(foraging, referee, wick, pia):
    assert foraging["status"] == "waiting"
    assert referee.texts() == ["Ada, roll Survival (d20)", "Wick, roll Survival (d20 +3)", "Bo, roll Survival (d20)"]
    assert wick.texts() == ["Wick, roll Survival (d20 +3)"]
    assert wick.feed()[-1]["new"] == referee.texts()[1:]
    assert (wick.asks()[0]["total"], wick.asks()[0]["faces"]) == (None, [])

    assert wick.answer(wick.asks()[0], total=17).json()["total"] == 17
    rolled = pia.answer(pia.asks()[0]).json()
    assert (referee.status(foraging), referee.view()["phase"]) == ("waiting", "day")
    referee.answer(referee.asks()[0], total=2)

    assert (referee.status(foraging), referee.view()["phase"]) == ("done", "camp")
    assert wick.rolls("forage") == [2, 17, rolled["total"]]
    assert rolled["faces"] == [rolled["total"]]
    assert referee.asks() == []
    assert referee.feed()[-1]["waiting"] is None


def test_a_request_that_waits_is_answered_at_once(foraging, referee, monkeypatch):
    monkeypatch.setattr("time.sleep", lambda seconds: pytest.fail("It waited."))
    assert referee.get("api-order", {"wait": 30}, order_id=foraging["id"]).json()["status"] == "waiting"


def test_a_player_answers_only_for_their_own_and_only_once(foraging, referee, wick):
    adas, wicks, bos = referee.asks()
    assert [wick.answer(ask, total=20).status_code for ask in (adas, bos)] == [404, 403]
    assert wick.answer(wicks, total=21).json()["fields"] == {
        "total": ["d20 shows 1 to 20, not 21. Leave out any modifiers."]
    }
    assert wick.answer(wicks, total=3).status_code == 200
    assert [seat.answer(wicks, total=20).json()["code"] for seat in (wick, referee)] == ["already_answered"] * 2


def test_neither_cancelling_nor_undo_nor_another_line_up_gives_a_second_try(foraging, referee, wick):
    wick.answer(wick.asks()[0], total=3)
    assert referee.act("cancel", foraging).json()["code"] == "cancelled"
    assert wick.feed()[-1]["asks"] == []
    assert referee.view()["phase"] == "day"
    referee.play("undo")
    referee.play("activity", name="forage", members=["Wick", "Bo"])
    again = referee.give("end_day", rolls={"encounter": [1] * 9})
    assert referee.texts() == ["Bo, roll Survival (d20)"]
    referee.act("roll", again)
    first = wick.rolls("forage")
    referee.play("undo")

    assert referee.give("end_day", rolls={"encounter": [1] * 9})["status"] == "done"
    assert wick.rolls("forage") == first
    assert first[0] == 3

    referee.play("undo")
    assert referee.give("end_day", fresh_dice=True)["status"] == "waiting"
    assert len(wick.asks()) == 1


def test_a_waiting_order_holds_up_its_own_party_alone(cast, foraging, referee, wick):
    rivals = Roller(cast.referee_token, cast.rival_party)
    rivals.play("adjust_member", member="Ada", changes={"name": "Zed"})
    rivals.play("start_day")
    refused = [referee.give("undo"), referee.give("end_day"), referee.give("split", name="Few", members=["Bo"])]
    refused += [wick.give("end_day"), wick.give("standing_orders"), rivals.give("join", party=str(cast.party.pk))]
    assert [order["code"] for order in refused] == ["waiting"] * 6
    assert referee.status(foraging) == "waiting"


def test_a_correction_or_a_claim_goes_ahead_and_the_asks_follow_it(foraging, referee, wick):
    before = referee.asks()
    referee.play("adjust_member", member="Wick", changes={"survival": 5})
    wick.play("claim", member="Ada")
    assert wick.texts() == ["Ada, roll Survival (d20)", "Wick, roll Survival (d20 +5)"]
    assert [ask["id"] for ask in referee.asks()] == [ask["id"] for ask in before]

    wick.answer(before[1], total=19)
    referee.play("adjust_party", ask_for=[])
    assert (referee.status(foraging), referee.rolls("forage")[1], wick.feed()[-1]["asks"]) == ("done", 19, [])


def test_the_referees_own_dice_show_players_nothing(seat_them, referee, wick):
    seat_them("acks")
    heard = wick.feed()
    referee.play("adjust_party", ask_for=["weather"])
    order = wick.give("start_day")
    later = wick.give("rest")

    assert [wick.status(each) for each in (order, later)] == ["pending", "pending"]
    assert wick.get("api-orders", {"status": "waiting"}).json()["results"] == []
    assert (wick.feed(), wick.asks(), referee.status(order)) == (heard, [], "waiting")
    assert "ask_for" not in wick.view()

    (ask,) = referee.asks()
    good = next(choice for choice in ask["choices"] if choice["name"].startswith("good"))
    referee.answer(ask, total=good["total"])
    assert [wick.status(each) for each in (order, later)] == ["done", "done"]
    assert wick.view()["weather"] == "good"
    assert [message["type"] for message in wick.feed(len(heard))] == ["order", "order"]


@pytest.mark.parametrize("ruleset", ["acks", "bx", "srd5"])
def test_a_lost_party_is_asked_at_the_same_moments_and_in_the_same_words(cast, seat_them, referee, wick, ruleset):
    seat_them(ruleset, "lost" if ruleset == "bx" else "navigation")
    rolls = {"weather": [7] * 9, "encounter": [6 if ruleset == "bx" else 1] * 9, "drift": [6] * 9}
    if ruleset == "srd5":
        referee.play("pace", pace="slow")

    def a_day():
        since, asked = len(wick.feed()), []
        for type, fields in (("start_day", {}), ("move", {"direction": "n"}), ("move", {"direction": "s"})):
            referee.give(type, rolls=rolls, **fields)
            asked.append(wick.texts())
            for ask in wick.asks():
                wick.answer(ask, total=1)
        told = [message | {"seq": 0} for message in wick.feed(since) if message["type"] == "asks"]
        return asked, UUID.sub("", json.dumps(told))

    on_course = a_day()
    for _ in range(3):
        referee.play("undo")
    Ask.objects.all().delete()
    referee.play("place", hex="0403", secretly=True)

    assert a_day() == on_course
    assert [len(asks) for asks in on_course[0]] == [2 if ruleset == "srd5" else 1, 0, 0]
    assert not re.search("target|0303|plains", on_course[1])


@pytest.mark.parametrize("ruleset", RULESETS)
def test_rolling_every_ask_plays_a_journey_and_a_stay_just_as_the_server_would(seat_them, referee, wick, ruleset):
    seat_them(ruleset)
    every = [name for names in re.findall(r'value="(\[.*?\])"', dice_form(referee)) for name in json.loads(names)]
    referee.play("harm_member", member="Wick", hp="9")
    unmet = {"encounter": [6 if ruleset == "bx" else 1] * 40, "event": [2] * 40}

    def play():
        since = len(referee.log())
        for type, fields in (("travel", {"route": ROUND, "days": 3, "rolls": unmet}), ("stay", {"days": 3})):
            order = referee.give(type, **fields)
            while referee.status(order) == "waiting":
                referee.act("roll", order)
        return [(entry["day"], entry["events"]) for entry in referee.log()[since:]]

    unasked = play()
    for _ in unasked:
        referee.play("undo")
    referee.play("adjust_party", ask_for=every)
    follower = Follower(wick)

    assert play() == unasked
    assert Ask.objects.exclude(member="").exists()
    assert Order.objects.filter(body__type="travel").count() > 2, "it was never taken up again"
    follower.assert_equal_to_a_fresh_read()


def dice_form(referee):
    seat = referee.party.campaign.seats.get(name="Rhea")
    return PartyClient(Actor(seat), referee.party).get("table-panel", name="dice").text.replace("&quot;", '"')


def test_players_see_a_journey_up_to_the_day_that_they_roll_for(seat_them, referee, wick):
    seat_them("acks", "navigation")
    order = referee.give("travel", route=ROUND, rolls=CALM)
    wick.answer(wick.asks()[0], total=20)
    assert (wick.view()["day"], wick.view()["phase"], referee.status(order)) == (1, "camp", "waiting")
    assert wick.view()["hex"] != "0303"
    wick.answer(wick.asks()[0], total=19)

    second_day = referee.log()[-1]["id"]
    referee.act("cancel", order)
    assert referee.rolls("navigation") == [20, 19]
    referee.give("change_roll", roll="navigation", entry=second_day, total=18)
    assert referee.rolls("navigation") == [20, 18]
    assert wick.view()["day"] == 2


def test_the_curtain_holds_a_save_until_everything_is_released(cast, seat_them, referee, wick):
    seat_them("acks", "hazard_save")
    referee.play("adjust_member", member="Wick", changes={"level": 0})
    with editing_map(cast.party.map):
        MapHex.objects.filter(map=cast.party.map).update(terrain="swamp")
    referee.play("adjust_party", curtain=True)
    referee.play("start_day")
    heard = wick.feed()
    move = referee.give("move", direction="n", rolls=CALM | {"navigation": [20], "hazard": [6]})
    (ask,) = referee.asks()
    assert (ask["member"], referee.feed()[-1]["waiting"]["held"]) == ("Wick", True)
    assert (wick.asks(), wick.feed(), wick.answer(ask).status_code) == ([], heard, 404)
    assert ask["id"] not in wick.get("players-map").text
    referee.play("adjust_party", coins=5)
    referee.play("release", through=referee.log()[-1]["id"])
    assert wick.asks() == []

    referee.play("release")
    assert (wick.feed()[-1]["new"], referee.feed()[-1]["waiting"]["held"]) == ([ask["text"]], False)
    wick.answer(ask, total=20)
    assert (referee.status(move), wick.rolls("hazard_save")) == ("done", [])


def test_raising_the_curtain_sends_the_asks_and_lowering_it_leaves_them(seat_them, referee, wick):
    seat_them("acks", "navigation")
    referee.play("adjust_party", curtain=True)
    referee.give("start_day", rolls=CALM)
    for curtain in (False, True):
        referee.play("adjust_party", curtain=curtain)
        assert len(wick.asks()) == 1


def test_an_ask_that_is_released_tells_nothing_of_what_follows(seat_them, referee, wick):
    seat_them("acks", "navigation")
    referee.play("adjust_party", curtain=True)
    proposal = wick.give("travel", route=ROUND, days=3)
    heard, known = len(wick.feed()), wick.view() | {"seq": 0}
    referee.decide("approve", proposal["id"], rolls=CALM)
    referee.resolved(proposal["id"])
    referee.play("release")
    (ask,) = wick.asks()
    wick.answer(ask, total=20)

    assert (referee.view()["day"], wick.view() | {"seq": 0}) == (1, known)
    assert [message["new"] for message in wick.feed(heard)] == [[ask["text"]], []]
    assert [order["status"] for order in wick.get("api-orders").json()["results"]] == ["proposed"]
    assert referee.decide("approve", wick.give("rest")["id"]).json()["code"] == "waiting"

    referee.play("release")
    assert (wick.view()["day"], referee.status(proposal)) == (1, "waiting")
    referee.act("cancel", proposal)
    assert wick.status(proposal) == "refused"


def test_a_journey_shows_no_days_while_only_the_referee_is_asked(seat_them, referee, wick):
    seat_them("acks", "weather")
    heard = wick.feed()
    referee.give("travel", route=ROUND, rolls={"encounter": [1] * 40, "navigation": [20] * 9})
    referee.answer(referee.asks()[0], total=7)
    assert referee.texts() == ["Roll weather (2d6)"]
    assert wick.feed() == heard


def test_a_waiting_order_is_left_alone_by_the_sweep_and_travels_in_the_campaign_file(cast, foraging, referee, wick):
    wick.answer(wick.asks()[0], total=17)
    sweep()
    assert referee.status(foraging) == "waiting"
    copy = seat_in(imported(exported(cast.campaign), account("Newcomer")), "The Lanterns")
    copy = Roller(copy.actor, copy.party)
    assert copy.texts() == referee.texts()

    copy.act("roll", copy.feed()[-1]["waiting"])
    referee.act("roll", foraging)
    assert copy.rolls("forage") == referee.rolls("forage")
    assert copy.rolls("forage")[1] == 17


def test_an_order_that_fails_after_its_wait_frees_the_party(foraging, referee, monkeypatch):
    with monkeypatch.context() as broken:
        broken.setattr("rules.expedition.days.reach_destination", None)
        referee.act("roll", foraging)
    assert referee.status(foraging) == "failed"
    assert referee.feed()[-1]["refusal"]
    assert referee.give("end_day")["status"] == "done"


def test_what_the_players_have_not_seen_is_the_referees_to_roll_for(seat_them, referee, wick):
    seat_them("acks", "evasion", "initiative")
    referee.play("encounter", name="Wolves", number=3, surprised="none")
    unseen = referee.give("evade")
    assert (referee.texts(), wick.texts()) == (["Roll evasion (d20)"], [])
    referee.act("cancel", unseen)
    referee.play("announce")
    seen = referee.give("evade")
    assert wick.texts() == ["Wick, roll evasion (d20)"]
    referee.act("cancel", seen)

    referee.act("roll", referee.give("open_skirmish"))
    referee.give("add_creature", name="Ghoul", hex="0505", hidden=True)
    assert [text.split(" (")[0] for text in referee.texts()] == ["Roll initiative for Ghoul"]
    assert "Ghoul" not in json.dumps(wick.feed())


def test_a_secret_check_of_a_custom_ruleset_is_the_players_unless_it_depends_on_the_zone(cast, seat_them, referee):
    seat_them("srd5")
    check = 'step = "check"\nwho = "each"\ndice = "d20"\ntarget = 10\n'
    steps = f'[listen]\n{check}\n[dread]\n{check}only.zones = ["wilderness"]\n'
    text = (Path(rulesets.__file__).parent / "srd5.toml").read_text("utf-8")
    cast.campaign.ruleset = "custom"
    cast.campaign.ruleset_text = text.replace('dawn = ["weather",', 'dawn = ["listen", "dread", "weather",') + steps
    cast.campaign.save(update_fields=["ruleset", "ruleset_text"])
    referee.play("adjust_party", ask_for=["listen", "dread"])

    order = referee.give("start_day")
    assert [ask["member"] for ask in referee.asks()] == ["Ada", "Wick", "Bo"]
    referee.act("roll", order)
    assert [(ask["name"], ask["member"]) for ask in referee.asks()] == [("dread", None)] * 3


def test_only_so_many_orders_are_held_behind_one_that_waits(seat_them, wick, monkeypatch):
    monkeypatch.setattr("campaigns.play.services.asks.ORDERS_BEHIND_A_WAITING_ONE", 2)
    seat_them("acks", "weather")
    assert [wick.give("start_day")["code"] for _ in range(4)] == [None, None, None, "too_many_orders"]


def test_a_route_preview_never_asks(seat_them, wick):
    seat_them("acks", "navigation", "weather")
    assert wick.get("api-route", {"to": "0101"}).json()["days"] == 2
    assert not Ask.objects.exists()
    assert not Order.objects.filter(status="waiting").exists()


def test_undo_leaves_alone_which_rolls_are_asked_for(referee):
    referee.play("start_day")
    referee.play("adjust_party", ask_for=["forage"])
    referee.play("undo")
    assert (referee.view()["day"], referee.view()["ask_for"]) == (0, ["forage"])


def test_an_unknown_roll_cannot_be_asked_for(referee):
    assert "Did you mean navigation?" in referee.give("adjust_party", ask_for=["navigaton"])["detail"]
