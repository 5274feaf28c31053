"""Take two campaigns that differ only in what the party has not learned: every byte that a player gets is the same.

The routes come from the permission matrix, so a new one that players may read is compared without being named here.
One that they may write to, or that needs an id or a query to answer, fails the test of coverage until it is added.
"""

import json
import re
import uuid

import pytest
from django.urls import resolve, reverse

from campaigns.access.models import Role
from campaigns.access.services.campaigns import create_campaign
from campaigns.access.services.invitations import join_path
from campaigns.access.services.seats import add_guest, add_seat
from campaigns.access.services.tokens import issue_token
from campaigns.feeds.selectors import latest_seq
from campaigns.journal.schemas import NewNote, NewPin
from campaigns.journal.services.notes import add_note
from campaigns.journal.services.pins import add_pin
from campaigns.mapmaking.schemas.pictures import PictureChange
from campaigns.mapmaking.services.pictures import attach_picture, change_picture, remove_picture
from campaigns.maps.drafts import Draft, DraftFeature, DraftHex, DraftPath
from campaigns.maps.models import Feature, MapHex
from campaigns.maps.services.handouts import add_handout
from campaigns.maps.services.maps import create_map
from campaigns.play.models import Table
from campaigns.play.presenters.dialogs import FORMS
from campaigns.play.presenters.panels import PANELS
from campaigns.play.schemas.calendar import NewReminder, NewWanderer
from campaigns.play.services.new_parties import found_party, found_town
from campaigns.play.services.reminders import add_reminder
from campaigns.play.services.tables import save_tables
from campaigns.play.services.wanderers import add_wanderer
from campaigns.play.tasks import play_forecasts
from rules.core.hexes import Layout
from rules.core.referee_orders import MemberSheet
from rules.core.stores import Lot, Stores
from rules.rulesets import RULESETS
from tests.campaigns.feeds.sockets import PanelReader
from tests.campaigns.mapmaking.pictures.drawing import grid_of, patchwork, repainted, saved
from tests.campaigns.play.clients import PartyClient
from tests.campaigns.routes.recaps import a_recap
from tests.campaigns.test_permissions import HTTP_ROUTES, PART, ROUTES, SOCKET_ROUTES, SOCKETS
from tests.cast import Actor
from tests.rules.kit import food

UUID = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}")
CSRF = re.compile(r"\b[A-Za-z0-9]{64}\b")
LINK = re.compile(r"/join/[\w-]{43}")
CURSOR = re.compile(r"cursor=[\w-]+")
UNCOMPARED = ("Date", "Expires", "ETag")  # an ETag is a digest of the content, ids and all
OF_NO_CAMPAIGN = {"health", "schema", "api-docs"}
READABLE = [route for route in HTTP_ROUTES if route.name not in OF_NO_CAMPAIGN and "GET" in ROUTES[route.name][0]]
VARIANTS = {"name": [*PANELS, *FORMS]}
QUERIES = {"api-route": [{"to": to} for to in ("1212", "1919", "4040")], "api-chart": [{}, {"block": "1,1"}]}
QUERIES |= {"api-reach": [{"creature": name} for name in ("Ada", "Ghoul")], "players-panel": [{"creature": "Ghoul"}]}
PURCHASE = {"type": "buy", "kind": "rations", "quality": "cheap", "count": 2, "water": 3}
QUERIES["players-panel"].append({"order": json.dumps(PURCHASE)})
QUERIES["api-reach"].append({"creature": "Bo"})
QUERIES["api-route"].append({"to": "1212", "true_map": "true"})
QUERIES["api-pieces"] = [{"hexes": ",".join(f"{c:02}{r:02}" for c in (9, 10, 11, 19, 40) for r in range(9, 20))}]
QUERIES["api-chart-export"] = [
    *({"format": format} for format in ("svg", "txt", "csv", "markdown")),
    {"format": "png", "width": 300},
    {"radius": 30},
    {"first": "-99-99", "last": "999.999"},
    {"first": "3030", "last": "4040"},
]
QUERIES["api-party-search"] = [{"q": q} for q in ("dragon", "b", "g", "the", "lost", "walkers", "1919", "1012")]
QUERIES["export-chart"] = [{}, {"format": "gazetteer"}, {"first": "3030", "last": "4040"}]
QUERIES["journal-days"] = [{}, *({"only": day} for day in (1, 2, 999))]
FORECAST = {"to": "1919", "runs": 3}
SECRET_DICE = {
    "acks": ({"navigation": 20, "encounter": 1}, {"navigation": 1, "drift": 2, "encounter": 3}),
    "odnd": ({"lost": 6, "encounter": 1}, {"lost": 6, "encounter": 3}),
    "bx": ({"lost": 6, "encounter": 6}, {"lost": 1, "drift": 2, "encounter": 5}),
    "srd5": ({"navigation": 20, "encounter": 1}, {"navigation": 1, "drift": 2, "encounter": 3}),
    "watches": ({"event": 2}, {"event": 3}),
}
"""Two sets of totals that players must not tell apart. The second loses the party, where that is a secret."""


def bare_map():
    return Draft("test", Layout.EVEN_Q, {(c, r): DraftHex("plains") for c in range(1, 21) for r in range(1, 21)}, [])


def map_full_of_secrets():
    draft = Draft("test", Layout.EVEN_Q, {(c, r): DraftHex("plains") for c in range(-3, 45) for r in range(45)}, [])
    for (column, row), hex in draft.hexes.items():
        hex.notes, hex.region, hex.zone = "A dragon sleeps here.", "The Scar", "borderlands"
        hex.features.append(DraftFeature("Buried Crown", found="never", height=500, water=True, kind="town"))
        if max(column, row) > 17:
            hex.terrain = "swamp"
            hex.features.append(DraftFeature("Black Keep"))
    draft.paths.append(DraftPath("road", ((19, 19), (19, 20))))
    return draft


class Twin:
    def __init__(self, ruleset, draft, secret_rolls):
        self.campaign = create_campaign("Twin", ruleset, None)
        self.campaign.seed = "the same"
        self.campaign.save()
        self.map = create_map(self.campaign, f"A map of {len(draft.hexes)}", draft)
        stores = Stores((Lot("iron_rations", "average", 20),), water=50, containers=50)
        members = [MemberSheet(name=name, speed=40, hp=9) for name in ("Ada", "Bo")]
        self.party = found_party(self.campaign, self.map, name="Walkers", hex="1010", members=members, stores=stores)
        bot = add_seat(self.campaign, name="Referee", role=Role.REFEREE, audience=self.campaign.referees)
        self.referee = PartyClient(Actor(bot, issue_token(bot, "bot")), self.party)
        guest = add_guest(self.campaign, name="Pia", role=Role.PLAYER, audience=self.party.audience)
        self.player = PartyClient(Actor(guest), self.party)
        self.secret_rolls = {name: [total] * 40 for name, total in secret_rolls.items()}
        self.heard, self.answered = [], set()
        self.ids = {}
        """Parts of paths: the player's own note and pin, say."""

    def ask(self, method, path, data=None):
        route, send = resolve(path).url_name, getattr(self.player.actor.client, method.lower())
        as_json = method != "GET" and path.startswith("/api/")
        response = send(path, data, "application/json") if as_json else send(path, data)
        headers = {name: value for name, value in response.items() if name not in UNCOMPARED}
        self.heard.append((route, response.status_code, headers, response.content))
        if response.status_code < 400:
            self.answered.add((route, method))
        return response

    def referee_orders(self, type, **fields):
        self.referee.order(type, **fields, rolls=self.secret_rolls)
        self.look()

    def player_orders(self, type, **fields):
        self.receipt = self.player.order(type, **fields, after=self.player.view()["last_order"])
        self.heard.append((type, self.receipt))
        self.ids["order_id"] = self.receipt["id"]

    def player_writes(self, route, **body):
        return self.ask("POST", self.player.url(route), body).json()

    def show_picture(self, named, with_others):
        hex = MapHex.objects.get(map=self.map, column=10, row=10)
        if with_others:
            add_handout(self.campaign, saved(patchwork(30, 30)), "Never shown", hex)
        handout = add_handout(self.campaign, saved(patchwork(40, 40)), named, hex if with_others else None)
        self.ids["handout_id"] = handout.pk
        self.referee_orders("show_picture", handout=str(handout.pk), caption="A shape in the mist")

    def look(self):
        self.heard.append(("party", self.player.get("api-party").text))

    def forecast(self):
        asked = self.player_writes("api-forecasts", **FORECAST)
        if self.party.is_town:  # which has no journey to forecast
            return self.party.pk
        play_forecasts()
        return asked["id"]

    def read_everything(self):
        known = {"campaign_id": self.campaign.pk, "party_id": self.party.pk, "map_id": self.map.pk, "label": "1010"}
        known["picture_id"] = self.map.pictures.values_list("id", flat=True).first() or self.party.pk
        known["code"] = join_path(self.party.audience, Role.PLAYER).split("/")[2]
        known |= {"forecast_id": self.forecast(), "kind": "encounter", "table_name": "plains"} | self.ids
        for route in READABLE:
            parts = PART.findall(route.pattern)
            for name in VARIANTS["name"] if "name" in parts else [""]:
                path = route.path({part: known.get(part, name or self.party.audience_id) for part in parts})
                for query in QUERIES.get(route.name, [ROUTES[route.name][1]]):
                    self.ask("GET", path, query)

    def listen(self, socket):
        """Up to the feed's latest message, and then every panel."""
        latest, message = latest_seq(self.party.audience_id), {}
        while message.get("seq") != latest:
            self.heard.append(message := socket.read_past_heartbeats())
        panels = PanelReader(socket, self.party).ask(*PANELS, hex="1010")
        assert "day" in panels
        self.heard.append(panels)

    def bytes_heard(self):
        """Ids are numbered in the order they appear, so that telling two apart is compared too."""
        ids = {}
        texts = (
            CSRF.sub("", CURSOR.sub(lambda cursor: f"cursor={len(cursor[0])}", LINK.sub("", repr(h))))
            for h in self.heard
        )
        return [UUID.sub(lambda id: ids.setdefault(id[0], f"<{len(ids)}>"), text) for text in texts]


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


OWN_WAYS = {
    "bx": [("activity", {"name": "forage"}), ("mode", {"mode": "canoe"}), ("mode", {"mode": "foot"})],
    "srd5": [
        *(("mode", {"mode": "canoe"}), ("mode", {"mode": "foot"})),
        *(("pace", {"pace": "slow"}), ("activity", {"name": "forage", "members": ["Ada"]})),
    ],
    "watches": [("activity", {"name": "supply", "members": ["Ada"]})],
}
CHANGED_ROLLS = {"bx": ("lost", 5, 2), "srd5": ("navigation", 19, 2), "watches": ("event", 3, 2)}


@pytest.mark.slow
@pytest.mark.parametrize("ruleset", OWN_WAYS)
def test_a_player_cannot_tell_which_way_a_step_that_is_underway_really_goes(db, ruleset):
    drafts, (roll, *totals) = (bare_map(), map_full_of_secrets()), CHANGED_ROLLS[ruleset]
    for hex in (hex for draft in drafts for hex in draft.hexes.values()):
        hex.terrain = "swamp"
    sure, lost = twins = list(map(Twin, [ruleset] * 2, drafts, SECRET_DICE[ruleset]))
    for twin, total in zip(twins, totals, strict=True):
        twin.map.miles = 30
        twin.map.save()
        twin.referee.play("adjust_party", direct_orders=True, **({"boat": "canoe"} if twin.campaign.game.modes else {}))
        for track in twin.campaign.game.rules.tracks:
            twin.referee.play("adjust_member", member="Bo", changes={"tracks": {track: 2}})
        twin.referee_orders("start_day")
        for type, fields in OWN_WAYS[ruleset]:
            twin.referee.play(type, **fields, rolls=twin.secret_rolls)
            twin.look()
        twin.referee.play("move", direction="s", rolls=twin.secret_rolls)
        twin.referee.play("change_roll", roll=roll, total=total)
        twin.referee.play("split", name="Rear", members=["Bo"])
        twin.read_everything()
    truths = [twin.referee.view()["underway"]["direction"] for twin in twins]
    for twin in twins:
        twin.referee_orders("end_day")
        twin.referee_orders("travel", to="1012", days=3)
        twin.heard.append(twin.player.log())

    assert (truths[0] != truths[1], lost.referee.view()["lost"]) == (ruleset != "watches",) * 2
    assert sure.player.view()["hex"] != "1010"
    for ours, theirs in zip(sure.bytes_heard(), lost.bytes_heard(), strict=True):
        assert ours == theirs


@pytest.mark.slow
@pytest.mark.parametrize(
    ("ruleset", "believed", "true"),
    [("acks", "1010", "0505"), ("acks", "0505", "1010"), ("odnd", "1010", "1515"), ("bx", "0505", "1515")],
)
def test_a_player_cannot_tell_that_the_party_is_secretly_moved_into_a_town_or_out_of_one(db, ruleset, believed, true):
    """0505 is a town that the party has visited, 1515 one that it has not, and 1010 a field with its cache."""
    draft = bare_map()
    for spot, name in (((5, 5), "Fair"), ((15, 15), "Far")):
        draft.hexes[spot] = DraftHex("swamp", features=[DraftFeature(name, kind="town", prices={"percent": 300})])
        draft.paths.append(DraftPath("river", (spot, (spot[0], spot[1] + 1))))
    still, moved = twins = [Twin(ruleset, draft, {"weather": 2}) for _ in range(2)]
    for twin in twins:
        twin.referee.play(
            "adjust_party",
            coins=1000,
            water=10,
            **{"odnd": {"mode": "boat"}, "bx": {"boat": "river_boat"}}.get(ruleset, {}),
        )
        twin.referee.play("add_cargo", name="Idol", value=50)
        twin.referee.play("drop", supplies=[food(2)])
        for hex in ("0505", believed):
            twin.referee.play("place", hex=hex)
        twin.referee_orders("start_day")
        if twin is moved:
            twin.referee.play("place", hex=true, secretly=True)
        for bill in (PURCHASE, PURCHASE | {"count": 999}, {"type": "sell", "cargo": ["Idol"]}):
            twin.player_writes("api-bills", **bill)
        twin.read_everything()

    assert (moved.referee.view()["hex"], moved.player.view()["at_market"]) == (true, believed == "0505")
    for ours, theirs in zip(still.bytes_heard(), moved.bytes_heard(), strict=True):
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


@pytest.mark.slow
@pytest.mark.parametrize("watching", ["Home", "Rivals"])
def test_those_at_home_and_rivals_cannot_tell_what_becomes_of_an_expedition(db, watching):
    quiet, eventful = twins = Twin("acks", bare_map(), {}), Twin("acks", map_full_of_secrets(), {})
    for twin in twins:
        referee, campaign = twin.referee.actor, twin.campaign
        town = PartyClient(referee, found_town(campaign, twin.map, hex="1010", name="Home"))
        town.play("add_members", members=[{"name": name, "speed": 40, "hp": 9} for name in ("Cy", "Di", "Ed", "Flo")])
        town.play("adjust_supply", kind="iron_rations", count=9)
        town.play("set_out", name="Away", members=["Cy", "Di", "Ed"], share={"supplies": [food(9)]})
        town.play("set_out", name="Rivals", members=["Flo"])
        away = PartyClient(referee, campaign.parties.get(name="Away"))
        if twin is eventful:
            away.play("drop", supplies=[food(5)])
            away.play("place", hex="1919")
            away.play("stay", days=2, dungeon=True)
            add_pin(referee.seat, away.party, NewPin(hex="1919", text="A keep!"))
            away.play("adjust_member", member="Di", changes={"status": "dead"})
            away.play("split", name="Stragglers", members=["Ed"])
            PartyClient(referee, campaign.parties.get(name="Stragglers")).play("abandon")
        twin.party = campaign.parties.get(name=watching)
        guest = add_guest(campaign, name="Wat", role=Role.PLAYER, audience=twin.party.audience)
        twin.player = PartyClient(Actor(guest), twin.party)
        twin.player_orders("pick_up")
        twin.read_everything()
        assert PartyClient(twin.player.actor, away.party).get("api-party").status_code == 404

    for ours, theirs in zip(quiet.bytes_heard(), eventful.bytes_heard(), strict=True):
        assert ours == theirs


@pytest.mark.slow
def test_a_player_cannot_tell_that_a_skirmish_holds_hidden_creatures(db):
    plain, haunted = (Twin("acks", bare_map(), {}) for _ in range(2))
    for twin in (plain, haunted):
        twin.referee_orders("open_skirmish")
        if twin is haunted:
            twin.referee.play("add_creature", name="Ghoul", hex="0505", hp=5, hidden=True, initiative_bonus=50)
            twin.referee.play("defend", creature="Ghoul")
            twin.referee.play("harm_creature", creature="Ghoul", hp="1d4")
            twin.referee.play("undo")
        twin.referee_orders("initiative")
        twin.referee_orders("edit_creature", creature="Ada", changes={"initiative": 30})
        twin.player_orders("defend", creature="Ada")
        twin.player_orders("defend", creature="Ghoul")
        twin.read_everything()
        twin.player_orders("step", creature="Ada", path=[{"hex": "0505"}])
        assert twin.receipt["status"] == "done"
        twin.read_everything()

    for ours, theirs in zip(plain.bytes_heard(), haunted.bytes_heard(), strict=True):
        assert ours == theirs


@pytest.mark.slow
def test_a_player_cannot_tell_that_the_map_has_an_unsafe_picture(db):
    plain, pictured = (Twin("acks", bare_map(), {}) for _ in range(2))
    for _ in range(2):
        remove_picture(pictured.map)
        attach_picture(pictured.map, saved(patchwork(400, 400)))
        change_picture(pictured.map, PictureChange(alignment=grid_of(12)))
    for twin in (plain, pictured):
        twin.player_orders("start_day")
        twin.read_everything()

    assert plain.bytes_heard() == pictured.bytes_heard()


@pytest.mark.slow
def test_a_player_cannot_tell_safe_pictures_apart_that_differ_only_off_the_chart(db):
    twins, grid = [Twin("acks", bare_map(), {}) for _ in range(2)], grid_of(12.3)
    for twin in twins:
        twin.referee_orders("reveal", hex="1011", radius=1)
        twin.referee_orders("reveal", hex="1919", radius=1)
        twin.referee_orders("conceal", hex="1919", radius=1)
    charted = set(twins[0].player.chart())
    picture = patchwork(400, 460)
    larger = repainted(picture.crop((0, 0, 700, 600)), grid, lambda label: None if label in charted else "red")
    for twin, image in zip(twins, (picture, larger), strict=True):
        attach_picture(twin.map, saved(image))
        change_picture(twin.map, PictureChange(alignment=grid, safe=True))
        twin.player_orders("start_day")
        twin.read_everything()

    assert set(twins[0].player.get("api-pieces", QUERIES["api-pieces"][0]).json()["pieces"]) == charted
    assert twins[0].bytes_heard() == twins[1].bytes_heard()


@pytest.mark.slow
def test_a_secret_reminder_leaves_players_no_trace_but_the_halt(db):
    """Both are stopped on day 2. One has also heard, unstopped, on the day before."""
    plain, busy = twins = [Twin("acks", bare_map(), {}) for _ in range(2)]
    add_reminder(plain.campaign, NewReminder(text="Rent", date_number=1))
    add_reminder(busy.campaign, NewReminder(text="The tiger", date_number=0, every=1, hex="1010"))
    for twin in twins:
        twin.referee_orders("set_off", direction="n")
        twin.referee_orders("end_day")
        twin.referee_orders("stay", days=5)
        twin.read_everything()

    assert plain.player.view()["day"] == 2
    assert plain.bytes_heard() == busy.bytes_heard()
