"""Who may use each route, tried for the whole cast. A route in the URL list with no line in `routes` fails."""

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

from campaigns.play import routing
from tests.campaigns.routes import PATH_PARTS, ROUTES
from tests.campaigns.routes.roles import ANYONE, PARTY, REFEREES, SIGNED_IN, InPerson

SOCKETS = {
    "referees-socket": REFEREES,
    "party-socket": PARTY,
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
        return who | {f"{name}_token" for name in who if self.takes_tokens and not isinstance(who, InPerson)}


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
    indexing = "UPDATE search_document "  # a search first brings its index up to date
    return response, any(WRITE.match(query["sql"]) and not query["sql"].startswith(indexing) for query in queries)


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


@pytest.mark.slow
@each_of([route for route in HTTP_ROUTES if "campaign_id" in route.pattern])
def test_what_someone_may_not_see_looks_like_what_is_not_there(cast, route):
    parts, (methods, _) = route.parts(cast), ROUTES[route.name]
    missing = {part: uuid.uuid4() if isinstance(value, uuid.UUID) else value for part, value in parts.items()}
    elsewhere = cast.outsider.seat.campaign_id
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
        through_their_own = route.path(parts | {"campaign_id": cast.outsider.seat.campaign_id})
        assert not connect(through_their_own, cast.outsider.socket_headers).accepted
