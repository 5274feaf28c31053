"""Take two campaigns that differ only in what the party has not learned: every byte that a player gets is the same.

The routes come from the permission matrix, so a new one that players may read is compared without being named here.
One that they may write to, or that needs an id or a query to answer, fails the test of coverage until it is added.
"""

import uuid

import pytest
from django.urls import reverse

from campaigns.access.models import Role
from campaigns.access.services.invitations import join_path
from campaigns.access.services.seats import add_guest
from campaigns.journal.schemas import NewNote, NewPin
from campaigns.journal.services.notes import add_note
from campaigns.journal.services.pins import add_pin
from campaigns.maps.drafts import DraftFeature
from campaigns.maps.models import Feature
from campaigns.maps.services.maps import create_map
from campaigns.play.models import Table
from campaigns.play.schemas.calendar import NewReminder, NewWanderer
from campaigns.play.services.new_parties import found_party
from campaigns.play.services.reminders import add_reminder
from campaigns.play.services.tables import save_tables
from campaigns.play.services.wanderers import add_wanderer
from rules.core.referee_orders import MemberSheet
from rules.rulesets import RULESETS
from tests.campaigns.play.clients import PartyClient
from tests.campaigns.routes.recaps import a_recap
from tests.campaigns.test_permissions import ROUTES, SOCKET_ROUTES, SOCKETS
from tests.campaigns.twins import FORECAST, OF_NO_CAMPAIGN, SECRET_DICE, Twin, bare_map, map_full_of_secrets


def what_is_to_come(twin):
    """It lies on the routes that players ask about, and on the days of their forecasts."""
    keep = Feature.objects.get(map=twin.map, column=19, row=19, name="Black Keep").pk
    add_reminder(twin.campaign, NewReminder(text="War", players_text="Drums", date_number=9, every=1, reveal=keep))
    add_reminder(twin.campaign, NewReminder(text="It wakes", days_after_found=0, feature=keep))
    add_wanderer(twin.campaign, NewWanderer(name="Wyrm", route=["1515", "1919"]))
    add_wanderer(twin.campaign, NewWanderer(name="Horde", route=["1212"], date_number=9))


@pytest.mark.slow
@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_player_cannot_tell_twin_campaigns_apart(db, ruleset):
    plain, secretive = map(Twin, [ruleset] * 2, (bare_map(), map_full_of_secrets()), SECRET_DICE[ruleset])
    Table.objects.create(campaign=secretive.campaign, kind="encounter", name="plains", text="Dragon | 1 | 30")
    what_is_to_come(secretive)
    rivals = found_party(secretive.campaign, secretive.map, name="Rivals", hex="1011", members=[MemberSheet(name="Cy")])
    PartyClient(secretive.referee.actor, rivals).play("reveal", hex="1919", radius=3)

    for twin, monster in ((plain, "Rabbit"), (secretive, "Gorgon")):
        twin.referee_orders("adjust_party", direct_orders=True)
        twin.referee_orders("start_day")
        twin.referee_orders("move", direction="s")
        twin.referee_orders("scout")
        twin.referee_orders("end_day")
        twin.referee_orders("travel", to="1013")
        twin.referee_orders("undo")
        twin.referee_orders("encounter", name=monster)
        if twin is secretive:
            twin.referee.play("encounter", name="Basilisk")
            twin.referee.play("place", hex="0707", secretly=True)
            twin.referee.play("undo")
            twin.referee.play("close_encounter")
            twin.referee.play("roll_table", table="wonders")
            for day in (0, 1):
                add_note(twin.referee.actor.seat, twin.party, NewNote(day=day, text="Lost!", secret=True))
            add_pin(twin.referee.actor.seat, rivals, NewPin(hex="1010", text="Walkers came by."))
        save_tables(
            twin.party.campaign, "other", "Talk", f"d2 | Rumour | Truth\n1 | Gold | {monster}\n2 | Ash | {monster}"
        )
        twin.referee_orders("roll_table", table="Talk", openly=True)
        twin.show_picture(named=monster, with_others=twin is secretive)
        twin.referee_orders("give_page", name="The Baron", text=f"[[{monster}|It]] %%{monster}%% [[Black Keep]]")
        twin.player_writes("api-bills", type="buy", kind="rations", count=2)
        twin.player_writes("api-notes", day=1, text="Easy going.")
        for hex in ("1010", "1919", "4040"):
            twin.player_writes("api-pins", hex=hex, kind="rumour", text="Gold?")
        for order in ("evade", "flee", "start_day"):
            twin.player_orders(order)
        twin.read_everything()
        twin.referee_orders("close_encounter")
        twin.player_orders("move", to="1919")
        twin.player_orders("buy", kind="rations", count=1)
        twin.player_orders("standing_orders", rest=False)
        twin.player_orders("claim", member="Ada")
        twin.player_orders("job", member="Ada", job="hunt")
        twin.read_everything()

    assert plain.player.view()["hex"] != "1010"
    assert plain.referee.log() != secretive.referee.log()
    for ours, theirs in zip(plain.bytes_heard(), secretive.bytes_heard(), strict=True):
        assert ours == theirs


def writes_and_changes(twin):
    for one, place in (("note", {"day": 0}), ("pin", {"hex": "1919"})):
        for keep in (False, True):
            twin.ids[f"{one}_id"] = id = twin.player_writes(f"api-{one}s", text="Gold?", **place)["id"]
            twin.ask("PATCH", url := twin.player.url(f"api-{one}", **{f"{one}_id": id}), {"text": "Silver."})
            if not keep:
                twin.ask("DELETE", url)
    twin.ask("DELETE", twin.player.url("api-forecast", forecast_id=twin.forecast()))
    twin.ask("GET", twin.player.url("api-market"))
    twin.player_writes("api-bills", type="buy", kind="rations", count=2)
    twin.player.resolved(twin.player_writes("api-orders", type="claim", member="Ada")["id"])
    (ada,) = twin.ask("GET", twin.player.url("api-sheets-notes")).json()["results"]
    twin.ask("PATCH", twin.player.url("api-sheet-notes", character_id=ada["id"]), {"text": "A spy."})
    twin.ids["recap_id"] = a_recap(twin.party).id
    twin.ask("POST", reverse("account"), {"name": "Pip"})
    for page in ("new-campaign", "import-campaign", "sign-up", "sign-in"):
        twin.ask("POST", reverse(page), {"name": "Rivals", "username": "referee", "password": "a guess"})


def rolls_at_dawn(twin, and_the_referees):
    """The player fails the navigation throw, which only a party that is lost already makes at dawn."""
    twin.referee.play("adjust_party", ask_for=["navigation", "defence", *and_the_referees])
    dawn = twin.referee.order("start_day", rolls={"weather": [] if and_the_referees else [7], "navigation": []})
    for ask in twin.referee.get("api-asks").json()["results"] if and_the_referees else ():
        twin.referee.actor.client.post(twin.referee.url("api-ask", ask_id=ask["id"]), {"total": 7}, "application/json")
        twin.referee.resolved(dawn["id"])
    (ask,) = twin.ask("GET", twin.player.url("api-asks")).json()["results"]
    twin.ask("POST", twin.player.url("api-ask", ask_id=ask["id"]), {"total": 1})
    assert twin.referee.resolved(dawn["id"])["status"] == "done"


def secrets_made_in(twin):
    """Their ids, by the route that would find each."""
    referee = twin.referee.actor.seat
    rivals = found_party(twin.campaign, twin.map, name="Rivals", hex="1011", members=[MemberSheet(name="Cy")])
    add_guest(twin.campaign, name="Rook", role=Role.PLAYER, audience=rivals.audience)
    forecast = twin.referee.actor.client.post(twin.referee.url("api-forecasts"), FORECAST, "application/json")
    return {
        ("api-note", "note_id"): add_note(referee, twin.party, NewNote(day=0, text="Lost!", secret=True)).id,
        ("api-pin", "pin_id"): add_pin(referee, rivals, NewPin(hex="1010", text="Walkers came by.")).id,
        ("api-order", "order_id"): twin.referee.play("place", hex="1010", secretly=True)["id"],
        ("api-forecast", "forecast_id"): forecast.json()["id"],
        ("api-chart-of-map", "map_id"): create_map(twin.campaign, "The Underworld", bare_map()).pk,
        ("api-party", "party_id"): rivals.pk,
    }


def test_the_twins_are_compared_on_every_route_method_and_socket_open_to_players(connect, settings):
    settings.OPEN_SIGN_UP = True
    drafts = bare_map(), map_full_of_secrets()
    for draft in drafts:
        draft.hexes[10, 10].features.append(DraftFeature("Fair", kind="town"))
    plain, secretive = twins = [Twin("acks", draft, {}) for draft in drafts]
    for twin in twins:
        ids, sockets = {"campaign_id": twin.campaign.pk, "party_id": twin.party.pk}, []
        for route in (route for route in SOCKET_ROUTES if "player" in SOCKETS[route.name]):
            sockets.append(connect(route.path(ids) + "?after=0", twin.player.actor.socket_headers))
        twin.referee_orders("adjust_party", coins=100)
        writes_and_changes(twin)
        if twin is secretive:
            secrets = secrets_made_in(twin)
        rolls_at_dawn(twin, and_the_referees=["weather"] * (twin is secretive))
        twin.referee_orders("open_skirmish")
        twin.show_picture(named="A gate", with_others=twin is secretive)
        twin.player_orders("defend", creature="Ada")
        assert twin.receipt["status"] == "waiting"
        twin.read_everything()
        for socket in sockets:
            twin.listen(socket)
    for twin in twins:
        for (route, part), id in secrets.items():
            for method in ("GET", "PATCH", "DELETE"):
                twin.ask(method, twin.player.url(route, **{part: id if twin is secretive else uuid.uuid4()}), {})
        twin.ask("POST", reverse("sign-out"))
        twin.player.actor.client.logout()
        twin.ask("GET", link := join_path(twin.party.audience, Role.PLAYER))
        twin.ask("POST", link, {"name": "Wynn"})  # a name that is taken is refused, as security.md admits

    for ours, theirs in zip(plain.bytes_heard(), secretive.bytes_heard(), strict=True):
        assert ours == theirs
    # Two refusals that agree show nothing, so each must have been answered.
    offered = {(name, method) for name in ROUTES for method, who in ROUTES[name][0].items() if "player" in who}
    assert {(name, method) for name, method in offered if name not in OF_NO_CAMPAIGN} - plain.answered == set()
