"""Twin campaigns, one of which has played on behind the curtain: every byte that a player gets is the same.

`Twin.read_everything` takes its routes from the permission matrix, so a new one is compared without being named here.
"""

import pytest

from campaigns.mapmaking.schemas.pictures import PictureChange
from campaigns.mapmaking.services.pictures import attach_picture, change_picture
from campaigns.maps.drafts import DraftFeature
from campaigns.maps.services.handouts import add_handout
from campaigns.maps.services.maps import create_map
from campaigns.play.services.house_rules import change_house_rules
from rules.rulesets import RULESETS
from tests.campaigns.mapmaking.pictures.drawing import grid_of, patchwork, saved
from tests.campaigns.play.clients import PartyClient
from tests.campaigns.twins import PURCHASE, Twin, bare_map
from tests.rules.kit import food

pytestmark = pytest.mark.slow


def twins_behind_the_curtain(ruleset, descriptions=("A tower.", "A tower.")):
    """The party stands in a town, a little lost, and its player gives direct orders."""
    twins = []
    for description in descriptions:
        draft = bare_map()
        draft.hexes[10, 10].features.append(DraftFeature("Fair", kind="town"))
        draft.hexes[10, 11].description = description
        twin = Twin(ruleset, draft, {})
        twin.referee.play("adjust_party", direct_orders=True, coins=500)
        twin.player_orders("claim", member="Ada")
        twin.referee.play("place", hex="1009", secretly=True)
        twin.ids["pin_id"] = twin.player_writes("api-pins", hex="1212", text="Gold?")["id"]
        twin.ids["handout_id"] = add_handout(twin.campaign, saved(patchwork(30, 30)), "The gate", None).id
        twin.referee.play("adjust_party", curtain=True)
        twins.append(twin)
    return twins


def assert_alike(twins):
    for ours, theirs in zip(*(twin.bytes_heard() for twin in twins), strict=True):
        assert ours == theirs


def read_the_party(twin):
    """The routes that depend most on the ruleset. Reading every route takes seconds."""
    for route in ("party", "chart", "log", "journal", "party-feed", "orders", "proposals", "pins", "market"):
        twin.ask("GET", twin.player.url(f"api-{route}"))
    twin.ask("GET", twin.player.url("api-route"), {"to": "1212"})
    twin.ask("GET", twin.player.url("players-map"))


def play_on(twin):
    """A little of everything. Returns the last party that it leaves active."""
    referee, campaign = twin.referee, twin.campaign
    referee.play("orient")
    referee.play("travel", to="1013")
    referee.play("reveal", hex="1919", radius=1)
    referee.play("conceal", hex="1009")
    referee.play("give_page", name="The Baron", text="He lives in 1919.")
    referee.play("drop", supplies=[food(2)])
    referee.play("harm_member", member="Ada", hp=3)
    referee.play("add_members", members=[{"name": "Cy", "speed": 40}, {"name": "Di", "speed": 40}])
    referee.play("give_page", name="The Baron", text="He keeps a dragon.")
    referee.play("award_xp", xp=900)
    referee.play("show_picture", handout=str(twin.ids["handout_id"]))
    referee.play("remove_member", member="Bo")
    referee.play("adjust_party", name="Runners", coins=7, direct_orders=False)
    referee.play("place", hex="0303", map=str(create_map(campaign, "Below", bare_map()).pk))
    referee.play("split", name="Rear", members=["Ada"])
    rear = PartyClient(referee.actor, campaign.parties.get(name="Rear"))
    referee.play("join", party=str(rear.party.pk))
    rear.play("encounter", name="Gorgon")
    rear.play("announce")
    return rear


def player_tries_things(twin):
    twin.player_orders("start_day")
    twin.player_orders("move", to="1011")
    twin.player_orders("job", member="Bo", job="march")
    twin.player_orders("job", member="Cy", job="march")
    twin.player_writes("api-bills", **PURCHASE)
    twin.player_writes("api-notes", day=1, text="Not yet.")
    twin.ids["note_id"] = twin.player_writes("api-notes", day=0, text="Off we go.")["id"]
    twin.player_writes("api-pins", hex="1919", text="Here?")
    twin.ask("PATCH", twin.player.url("api-pin", pin_id=twin.ids["pin_id"]), {"hex": "1213"})


@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_player_cannot_tell_that_play_has_gone_on(db, ruleset):
    _, busy = twins = twins_behind_the_curtain(ruleset)
    play_on(busy)
    for twin in twins:
        player_tries_things(twin)
        twin.read_everything() if ruleset == "acks" else read_the_party(twin)

    assert (busy.referee.view()["state"], busy.player.view()["state"]) == ("joined", "active")
    assert_alike(twins)


def test_undoing_what_was_never_released_leaves_no_trace(connect):
    _, busy = twins = twins_behind_the_curtain("acks")
    sockets = [
        connect(f"/ws{twin.player.url('api-party-feed')[4:]}?after=0", twin.player.actor.socket_headers)
        for twin in twins
    ]
    ids = set(busy.party.characters.values_list("id", flat=True))
    rear = play_on(busy)
    for twin in twins:
        attach_picture(twin.map, saved(patchwork(400, 460)))
        change_picture(twin.map, PictureChange(alignment=grid_of(12.3), safe=True))
        twin.heard.append(twin.player.get("api-pieces", {"hexes": "1010,1011,1013,1919"}).text)
    rear.play("undo")
    rear.play("undo")
    while busy.referee.view()["held"]:
        busy.referee.play("undo")
    assert set(busy.party.characters.values_list("id", flat=True)) == ids
    for twin, socket in zip(twins, sockets, strict=True):
        twin.referee.play("start_day")
        twin.referee.play("release")
        read_the_party(twin)
        twin.listen(socket)

    assert busy.player.view()["day"] == 1
    assert_alike(twins)


def test_a_player_cannot_tell_what_the_rest_of_a_day_holds(db):
    _, hurt = twins = twins_behind_the_curtain("acks", descriptions=["A tower.", "A pit."])
    for twin, goal in zip(twins, ("1011", "1013"), strict=True):
        twin.referee.play("orient")
        twin.referee.play("release")
        twin.referee.play("travel", to=goal)
        if twin is hurt:
            twin.referee.play("harm_member", member="Ada", hp=3)
        first = twin.referee.get("api-held-lines").json()["results"][0]
        twin.referee.play("release", through=first["entry"], line=1)
        change_house_rules(twin.campaign, {"terrain": {"moor": {"like": "hills"}}})
        twin.read_everything()

    assert [event["type"] for event in hurt.player.log()[-1]["events"]] == ["weather"]
    assert hurt.player.view()["day"] == 1
    assert_alike(twins)


def test_a_player_cannot_tell_what_came_of_a_proposal(db):
    _, busy = twins = twins_behind_the_curtain("acks")
    busy.referee.play("harm_member", member="Ada", hp=1)
    for twin in twins:
        for type in ("flee", "start_day", "start_day"):
            twin.player_orders(type)
            if twin is busy:
                twin.referee.decide("approve", twin.receipt["id"])
                twin.referee.resolved(twin.receipt["id"])
        for status in ("proposed", "done", "refused"):
            twin.ask("GET", twin.player.url("api-orders"), {"status": status})
        twin.ask("GET", twin.player.url("api-order", order_id=twin.receipt["id"]), {"wait": 0.02})
        read_the_party(twin)
    assert busy.referee.view()["day"] == 1
    busy.referee.play("undo")
    busy.referee.play("undo")
    for twin in twins:
        for route in ("api-orders", "api-proposals", "api-party-feed"):
            twin.ask("GET", twin.player.url(route))

    assert_alike(twins)
