"""A campaign that notes every byte that its player gets, to be compared with one that differs only in its secrets."""

import json
import re

from django.urls import resolve

from campaigns.access.models import Role
from campaigns.access.services.campaigns import create_campaign
from campaigns.access.services.invitations import join_path
from campaigns.access.services.seats import add_guest, add_seat
from campaigns.access.services.tokens import issue_token
from campaigns.feeds.selectors import latest_seq
from campaigns.maps.drafts import Draft, DraftFeature, DraftHex, DraftPath
from campaigns.maps.models import MapHex
from campaigns.maps.services.handouts import add_handout
from campaigns.maps.services.maps import create_map
from campaigns.play.presenters.dialogs import FORMS
from campaigns.play.presenters.panels import PANELS
from campaigns.play.services.new_parties import found_party
from campaigns.play.tasks import play_forecasts
from rules.core.hexes import Layout
from rules.core.referee_orders import MemberSheet
from rules.core.stores import Lot, Stores
from tests.campaigns.feeds.sockets import PanelReader
from tests.campaigns.mapmaking.pictures.drawing import patchwork, saved
from tests.campaigns.play.clients import PartyClient
from tests.campaigns.test_permissions import HTTP_ROUTES, PART, ROUTES
from tests.cast import Actor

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
