"""Who may use each route, tried for the whole cast. A route in the URL list with no line here fails."""

import json
import re
import uuid
from copy import deepcopy
from dataclasses import dataclass
from urllib.parse import urlencode

import pytest
from django.db import connection, transaction
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import URLResolver, get_resolver, reverse

from campaigns.access.invitations import invite_referee, join_path
from campaigns.access.models import Role
from campaigns.forecasts.services import ask_for_forecast
from campaigns.journal.notes import add_note
from campaigns.journal.pins import add_pin
from campaigns.journal.schemas import NewNote, NewPin
from campaigns.live import routing
from campaigns.maps.models import Feature
from campaigns.pictures.services import attach_picture
from campaigns.play.ordering import give_order
from rules.rulesets import read_order
from tests.campaigns.pictures.drawing import patchwork, saved
from tests.cast import START

# Each of these stands for a person and, on the API and sockets, for a token in the same seat. Pages take no tokens.
REFEREES = {"referee"}
ORDERERS = REFEREES | {"player"}
PARTY = ORDERERS | {"spectator"}
MEMBERS = PARTY | {"rival"}
SIGNED_IN = MEMBERS | {"outsider"}
ANYONE = SIGNED_IN | {"anonymous"}


def allow(data=None, **methods):
    """Who may use each method; nobody may use the others. `data` is a GET's query, or another method's body."""
    return methods, data or {}


ROUTES = {
    "health": allow(GET=ANYONE),
    "schema": allow(GET=ANYONE),
    "api-docs": allow(GET=ANYONE),
    # access
    "sign-in": allow(GET=ANYONE, POST=ANYONE),
    "sign-up": allow(GET=ANYONE, POST=ANYONE),
    "sign-out": allow(POST=SIGNED_IN),
    "invitation": allow(GET=ANYONE, POST=ANYONE),
    "account": allow(GET=SIGNED_IN, POST=SIGNED_IN),
    "campaigns": allow(GET=SIGNED_IN),
    "people": allow(GET=REFEREES, POST=REFEREES),
    "join-screen": allow(POST=REFEREES),
    "remove-member": allow(POST=REFEREES),
    "invite-referee": allow(POST=REFEREES),
    "revoke-invitation": allow(POST=REFEREES),
    "revoke-token": allow(POST=REFEREES),
    "api-campaigns": allow(GET=SIGNED_IN),
    "api-campaign": allow(GET=MEMBERS),
    # feeds
    "api-referees-feed": allow(GET=REFEREES),
    # maps
    "api-maps": allow(GET=REFEREES),
    "api-map": allow({"name": "The Moor"}, GET=REFEREES, PATCH=REFEREES, DELETE=REFEREES),
    "api-hexes": allow({"block": "0,0"}, GET=REFEREES),
    "api-map-search": allow({"q": "tower"}, GET=REFEREES),
    "api-hex": allow({"notes": "A trap."}, GET=REFEREES, PATCH=REFEREES),
    "api-features": allow({"name": "A well"}, POST=REFEREES),
    "api-feature": allow({"name": "A well"}, PATCH=REFEREES, DELETE=REFEREES),
    "hex-panel": allow(GET=REFEREES, POST=REFEREES),
    # editor
    "editor": allow(GET=REFEREES),
    "api-edits": allow({"type": "paint", "hexes": [START], "terrain": "hills"}, GET=REFEREES, POST=REFEREES),
    "api-undo-edit": allow(POST=REFEREES),
    "api-redo-edit": allow(POST=REFEREES),
    "api-regions": allow(GET=REFEREES),
    # pictures
    "picture": allow(GET=REFEREES),
    "api-picture": allow({"safe": False}, GET=REFEREES, PATCH=REFEREES, DELETE=REFEREES),
    "api-picture-file": allow(POST=REFEREES),
    "api-picture-fit": allow(POST=REFEREES),
    "api-picture-alike": allow({"hex": START}, GET=REFEREES),
    "api-picture-tile": allow(GET=REFEREES),
    "api-pieces": allow({"hexes": START}, GET=PARTY),
    # play
    "campaign": allow(GET=MEMBERS),
    "table": allow(GET=REFEREES),
    "table-panel": allow(GET=REFEREES),
    "players-map": allow(GET=PARTY),
    "television": allow(GET=PARTY),
    "manifest": allow(GET=PARTY),
    "players-panel": allow(GET=PARTY),
    "api-parties": allow(GET=MEMBERS),
    "api-party": allow(GET=PARTY),
    "api-chart": allow(GET=PARTY),
    "api-log": allow(GET=PARTY),
    "api-party-feed": allow(GET=PARTY),
    "api-route": allow({"to": "0304"}, GET=PARTY),
    "api-reach": allow({"creature": "Ada"}, GET=PARTY),
    "api-proposals": allow(GET=PARTY),
    "api-orders": allow({"type": "start_day"}, POST=ORDERERS),
    "api-order": allow(GET=PARTY),
    "api-approve": allow(POST=REFEREES),
    "api-decline": allow(POST=REFEREES),
    # forecasts
    "api-forecasts": allow({"to": "0304"}, POST=ORDERERS),
    "api-forecast": allow(GET=PARTY),
    # preparing
    "tables": allow(GET=REFEREES),
    "new-table": allow({"name": "Moor", "text": "Wolves"}, GET=REFEREES, POST=REFEREES),
    "edit-table": allow({"text": "Wolves"}, GET=REFEREES, POST=REFEREES),
    "house-rules": allow({"touched": '{"rest.due_after": "6"}'}, GET=REFEREES, POST=REFEREES),
    "house-rules-file": allow(GET=REFEREES, POST=REFEREES),
    "calendar": allow({"text": "Frost 40"}, GET=REFEREES, POST=REFEREES),
    "api-tables": allow({"kind": "encounter", "name": "Moor", "text": "Wolves"}, GET=REFEREES, POST=REFEREES),
    "api-table": allow({"text": "Wolves"}, GET=REFEREES, PUT=REFEREES, DELETE=REFEREES),
    "api-house-rules": allow({"house_rules": {"rest": {"due_after": 6}}}, GET=REFEREES, PUT=REFEREES, PATCH=REFEREES),
    "api-calendar": allow({"months": [{"name": "Frost", "days": 40}]}, GET=REFEREES, PUT=REFEREES),
    # exports
    "export": allow(GET=REFEREES),
    "export-chart": allow(GET=PARTY),
    "api-map-export": allow(GET=REFEREES),
    "api-chart-export": allow(GET=PARTY),
    # imports
    "maps": allow({"source": "blank"}, GET=REFEREES, POST=REFEREES),
    "rename-map": allow({"name": "The Moor"}, POST=REFEREES),
    "delete-map": allow(POST=REFEREES),
    "new-party": allow({"name": "The Owls"}, GET=REFEREES, POST=REFEREES),
    "import": allow(GET=REFEREES),
    "import-choices": allow(GET=REFEREES),
    "discard-import": allow(POST=REFEREES),
    "api-imports": allow({"blank": {}}, GET=REFEREES, POST=REFEREES),
    "api-import": allow(GET=REFEREES, DELETE=REFEREES),
    "api-import-choices": allow({"large_rivers": True}, POST=REFEREES),
    "api-import-confirm": allow(POST=REFEREES),
    "api-import-hexes": allow({"block": "0,0"}, GET=REFEREES),
    "api-map-parties": allow(POST=REFEREES),
    # journal
    "journal": allow(GET=PARTY),
    "journal-days": allow(GET=PARTY),
    "api-journal": allow(GET=PARTY),
    "api-journal-export": allow(GET=PARTY),
    "api-chart-of-map": allow(GET=PARTY),
    "api-notes": allow({"day": 0, "text": "Fine weather."}, POST=ORDERERS),
    "api-note": allow({"text": "Rain."}, PATCH=REFEREES, DELETE=REFEREES),  # and its author, here a referee
    "api-pins": allow({"hex": "0909", "text": "Wolves?"}, GET=PARTY, POST=ORDERERS),
    "api-pin": allow({"text": "Bears."}, PATCH=REFEREES, DELETE=REFEREES),  # likewise
    # outset
    "new-campaign": allow(GET=SIGNED_IN, POST=SIGNED_IN),  # a guest is led to choose a password first
}

SOCKETS = {
    "referees-socket": REFEREES,
    "party-socket": PARTY,
}

# What each part of a path stands for: always something of the cast's campaign and first party.
PATH_PARTS = {
    "campaign_id": lambda cast: cast.campaign.pk,
    "party_id": lambda cast: cast.party.pk,
    "audience_id": lambda cast: cast.party.audience_id,
    "map_id": lambda cast: cast.map.pk,
    "picture_id": lambda cast: attach_picture(cast.map, saved(patchwork(40, 40))).pk,
    "import_id": lambda cast: cast.campaign.imports.create(name="The Moor").pk,
    "label": lambda cast: START,
    "feature_id": lambda cast: Feature.objects.get(name="Old Tower").pk,
    "name": lambda cast: "day",
    "kind": lambda cast: "encounter",
    "table_name": lambda cast: "forest",
    "order_id": lambda cast: give_order(cast.player.membership, cast.party, read_order({"type": "start_day"})).id,
    "note_id": lambda cast: add_note(cast.referee.membership, cast.party, NewNote(day=0, text="Off we go.")).id,
    "pin_id": lambda cast: add_pin(cast.referee.membership, cast.party, NewPin(hex=START, text="Home")).id,
    "forecast_id": lambda cast: ask_for_forecast(cast.player.membership, cast.party, "0304", 1).pk,
    "membership_id": lambda cast: cast.player.membership.pk,
    "token_id": lambda cast: cast.player_token.membership.tokens.get().pk,
    "invitation_id": lambda cast: invite_referee(cast.campaign.referees).pk,
    "code": lambda cast: join_path(cast.party.audience, Role.PLAYER).split("/")[2],
}

METHODS = ("GET", "POST", "PUT", "PATCH", "DELETE")
ACTORS = sorted(ANYONE | {f"{name}_token" for name in SIGNED_IN})
PART = re.compile(r"<(?:\w+:)?(\w+)>")
WRITE = re.compile(r'(INSERT|UPDATE|DELETE) (?!"access_token" SET "last_used")')


@dataclass(frozen=True)
class Route:
    name: str | None
    pattern: str

    @property
    def takes_tokens(self):
        return self.pattern.startswith(("/api/", "/ws/"))

    def parts(self, cast):
        return {part: PATH_PARTS[part](cast) for part in PART.findall(self.pattern)}

    def path(self, parts):
        return PART.sub(lambda part: str(parts[part[1]]), self.pattern)

    def admitted(self, who):
        """The actors that one of the sets above stands for."""
        return who | {f"{name}_token" for name in who if self.takes_tokens}


def routes_in(patterns, prefix="/"):
    for each in patterns:
        if isinstance(each, URLResolver):
            yield from routes_in(each.url_patterns, prefix + str(each.pattern))
        else:
            yield Route(each.name, prefix + str(each.pattern))


HTTP_ROUTES = list(routes_in(get_resolver().url_patterns))
SOCKET_ROUTES = list(routes_in(routing.socket_urlpatterns))


def each_of(routes):
    return pytest.mark.parametrize("route", routes, ids=lambda route: route.name)


def ask(actor, method, route, path, **client_options):
    """The answer to one request and whether it wrote anything, with all that it did taken back."""
    client = Client(**client_options, **actor.client.defaults)
    client.cookies = deepcopy(actor.client.cookies)
    data = ROUTES[route.name][1]
    if method == "GET":
        request = {"query_params": data}
    elif route.takes_tokens:
        request = {"data": json.dumps(data), "content_type": "application/json"}
    else:
        request = {"data": urlencode(data), "content_type": "application/x-www-form-urlencoded"}
    with transaction.atomic(), CaptureQueriesContext(connection) as queries:
        response = client.generic(method, path, **request)
        transaction.set_rollback(True)
    return response, any(WRITE.match(query["sql"]) for query in queries)


def turned_away(response):
    return response.status_code in (401, 403, 404, 405) or response.get("Location", "").startswith(
        reverse("sign-in") + "?next="
    )


@pytest.fixture(autouse=True)
def every_route_open(settings):
    settings.OPEN_SIGN_UP = True


def test_every_route_has_one_entry_and_every_entry_a_route():
    assert sorted(route.name or route.pattern for route in HTTP_ROUTES) == sorted(ROUTES)
    assert sorted(route.name or route.pattern for route in SOCKET_ROUTES) == sorted(SOCKETS)
    assert routing.application.routes[:-1] == routing.socket_urlpatterns


@each_of(HTTP_ROUTES)
def test_a_route_admits_those_listed_and_changes_nothing_for_the_rest(cast, route):
    path, (methods, _) = route.path(route.parts(cast)), ROUTES[route.name]
    for method in METHODS:
        who, admitted = methods.get(method, set()), set()
        # Where all are treated alike, the most and the least trusted stand for the rest.
        for name in ("referee", "anonymous") if who in (ANYONE, set()) else ACTORS:
            response, wrote = ask(getattr(cast, name), method, route, path)
            if turned_away(response):
                assert not wrote, f"{method} by {name}"
            else:
                admitted.add(name)
        assert admitted == ({"referee", "anonymous"} if who == ANYONE else route.admitted(who)), method


@each_of([route for route in HTTP_ROUTES if "campaign_id" in route.pattern])
def test_what_someone_may_not_see_looks_like_what_is_not_there(cast, route):
    parts, (methods, _) = route.parts(cast), ROUTES[route.name]
    missing = {part: uuid.uuid4() if isinstance(value, uuid.UUID) else value for part, value in parts.items()}
    elsewhere = cast.outsider.membership.campaign_id
    # Each is who asks, what for, and the same with nothing behind it.
    cases = [(cast.outsider, parts, missing)]
    if len([value for value in parts.values() if isinstance(value, uuid.UUID)]) > 1:
        cases.append((cast.outsider, parts | {"campaign_id": elsewhere}, missing | {"campaign_id": elsewhere}))
        cases.append((cast.rival, parts, missing | {"campaign_id": cast.campaign.pk}))
    for method, who in methods.items():
        for actor, *paths in cases:
            if actor is cast.rival and "rival" in who:
                continue
            hidden, absent = (ask(actor, method, route, route.path(each))[0] for each in paths)
            assert hidden.status_code == absent.status_code == 404, f"{method} by {actor.user}"
            assert without_csrf_tokens(hidden) == without_csrf_tokens(absent), f"{method} by {actor.user}"


def without_csrf_tokens(response):
    return re.sub(r"\b[A-Za-z0-9]{64}\b", "", response.text)


def test_no_other_site_can_act_with_a_referees_cookie(cast):
    for route in HTTP_ROUTES:
        path = route.path(route.parts(cast))
        for method in ROUTES[route.name][0].keys() - {"GET"}:
            response, _ = ask(cast.referee, method, route, path, enforce_csrf_checks=True)
            assert response.status_code == 403, f"{method} {route.name}"


@each_of(SOCKET_ROUTES)
def test_a_socket_admits_those_listed(cast, connect, route):
    parts = route.parts(cast)
    admitted = {name for name in ACTORS if connect(route.path(parts), getattr(cast, name).socket_headers).accepted}
    assert admitted == route.admitted(SOCKETS[route.name])
    if len(parts) > 1:
        through_their_own = route.path(parts | {"campaign_id": cast.outsider.membership.campaign_id})
        assert not connect(through_their_own, cast.outsider.socket_headers).accepted
