"""With hostile text in every field, everything that the server sends still holds it only as text."""

import csv
import json
import re
import tomllib
from datetime import timedelta
from html.parser import HTMLParser
from io import BytesIO, StringIO
from xml.etree import ElementTree

import httpx
import pytest
from django.apps import apps
from django.core.wsgi import get_wsgi_application
from django.db import models
from django.urls import reverse
from django.utils import timezone
from markdown_it import MarkdownIt
from PIL import Image

from campaigns.feeds.selectors import messages_after
from campaigns.mapmaking import formats
from campaigns.play.history import Wait
from campaigns.play.models import Ask, Forecast
from campaigns.play.presenters.dialogs import FORMS
from campaigns.play.presenters.panels import PANELS
from campaigns.webhooks import discord, summaries
from campaigns.webhooks.models import Webhook
from rules.expedition.interpreter import ORDERS
from rules.forecast.runs import Run
from rules.forecast.schemas import Outlook
from rules.forecast.tallies import tally
from tests.campaigns.test_permissions import HTTP_ROUTES, PART, PATH_PARTS, ROUTES, ask
from tests.security.hostile import MARK, SHORT, Vandal, hostile, own_ruleset

NOT_TYPED = """
    access.Campaign.ruleset access.Campaign.seed access.Token.digest access.User.email access.User.password
    access.User.session_salt access.User.username common.IdempotencyRecord.id common.IdempotencyRecord.request
    journal.Pin.lineage journal.Unpinned.lineage mapmaking.Block.name mapmaking.Patch.layer maps.Feature.key
    mapmaking.MergedNotes.export mapmaking.MergedNotes.fingerprints maps.Handout.digest maps.Handout.feature_key
    maps.Feature.prices maps.MapHex.terrain maps.Picture.detail maps.Picture.grid parties.Cache.key
    parties.Cargo.weight parties.Character.gear parties.Character.key parties.Character.kind
    parties.Character.counts parties.Character.tracks
    parties.Character.rides parties.ChartedHex.barriers parties.ChartedHex.paths
    parties.ChartedHex.source parties.ChartedHex.terrain parties.Lot.age play.Entry.handover play.Entry.steps
    play.Forecast.stage play.Forecast.to play.Order.code webhooks.Delivery.payload_id webhooks.Webhook.old_secret
    webhooks.Webhook.secret play.Wanderer.route play.Wanderer.hexes_a_day play.Wanderer.appearing
    play.ForecastBatch.played play.Entry.held play.Ask.name play.Ask.dice play.Ask.member_key play.Ask.faces
    search.Document.key search.Document.source search.Document.words
"""
"""The columns of text that hold only our own words, keys and numbers, or text of a checked form."""
ON_THE_BOARD = [type for type, kind in ORDERS.items() if kind.__module__.startswith("rules.skirmish")]


class Markup(HTMLParser):
    """What got loose in a page or a drawing."""

    def __init__(self, text):
        super().__init__()
        self.loose = re.findall("Lorem ipsum", text)
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        names, values = [tag, *(name for name, _ in attributes)], [value or "" for _, value in attributes]
        if any("x-x" in name for name in names) or any(value.startswith("javascript:") for value in values):
            self.loose.append(self.get_starttag_text()[:200])


def loose_in_markdown(text):
    """Our own marks are headings, quotations, lists and emphasis."""
    inline = (part for block in MarkdownIt("commonmark").parse(text) for part in (block, *(block.children or ())))
    return [part.content for part in inline if part.type.startswith(("html", "link"))] + re.findall(r"(?<!\\)@", text)


def loose_in(response):
    yield from (f"{name}: {value}" for name, value in response.items() if MARK in value or '" x-x' in value)
    match response.get("Content-Type", "").partition(";")[0]:
        case "text/html":
            yield from Markup(response.text).loose
        case "image/svg+xml":
            ElementTree.fromstring(response.content)
            yield from Markup(response.text).loose
        case "image/png":
            Image.open(BytesIO(response.content)).verify()
        case "text/csv":
            yield from (cell for row in csv.reader(StringIO(response.text)) for cell in row if cell.startswith("="))
        case "text/markdown":
            yield from loose_in_markdown(response.text)
        case "application/toml":
            assert tomllib.loads(response.text).keys() in (
                {"ruleset", "rules", "calendar"},
                tomllib.loads(own_ruleset()).keys(),
            )
        case other:
            assert response["X-Content-Type-Options"] == "nosniff"
            assert not other or other.endswith(("json", "zip", "webp", "/plain")), f"Nothing here reads {other}."


def columns_without_hostile_text():
    for model in (model for model in apps.get_models() if model.__module__.startswith("campaigns")):
        for field in model._meta.fields:
            holds_text = isinstance(field, models.CharField | models.TextField | models.JSONField) and not field.choices
            if holds_text and MARK not in str(list(model._base_manager.values_list(field.name))):
                yield f"{model._meta.label}.{field.name}"


class Walk:
    def __init__(self, cast, vandal):
        self.cast, self.viewers, self.loose, self.quoting = cast, (cast.referee, cast.player), [], set()
        self.own = {"import_id": vandal.import_id, "table_name": vandal.table.replace("%", "%25")}
        self.own["feature_id"], self.own["handout_id"] = vandal.feature["id"], vandal.handout
        self.query = {"member": vandal.hero, "creature": vandal.hero, "hex": vandal.hex, "proposal": vandal.proposal_id}

    def check(self, name, response):
        self.loose += [f"{name}: {found}" for found in loose_in(response)]
        if not response.streaming and b"x-x" in response.content:
            self.quoting.add(name)

    def routes(self):
        """Every page and file, and every form sent back with its faults."""
        for route in (route for route in HTTP_ROUTES if route.name not in ("schema", "api-docs", "health")):
            parts = {part: self.own.get(part) or PATH_PARTS[part](self.cast) for part in PART.findall(route.pattern)}
            path, (methods, data) = route.path(parts), ROUTES[route.name]
            for seat, name in zip(self.viewers, ("referee", "player"), strict=True):
                if name in methods.get("GET", ()):
                    self.check(route.name, seat.client.get(path, {"q": SHORT, "next": hostile()} | data))
                if name in methods.get("POST", ()) and not route.takes_tokens and route.name != "sign-out":
                    self.check(route.name, ask(seat, "POST", route, path)[0])

    def trials(self):
        path = reverse("ruleset-trial", args=[self.cast.campaign.pk])
        for text in (own_ruleset(), f"{own_ruleset()}\n{json.dumps(hostile())} = 1"):
            self.check("trial", self.cast.referee.client.post(path, {"file": BytesIO(text.encode())}))

    def panels(self):
        for seat, route in zip(self.viewers, ("table-panel", "players-panel"), strict=True):
            for name in (*PANELS, *FORMS):
                path = reverse(route, args=[self.cast.campaign.pk, self.cast.party.pk, name])
                self.check(name, seat.client.get(path, self.query))

    def exports(self):
        for route, whose in (("api-map-export", self.cast.map), ("api-chart-export", self.cast.party)):
            path = reverse(route, args=[self.cast.campaign.pk, whose.pk])
            files = {f: self.cast.referee.client.get(path, {"format": f, "width": 200}) for f in ("csv", "txt", "png")}
            for format, file in files.items():
                assert file.status_code == 200
                self.check(f"{route} {format}", file)
            key, drawing = (formats.read_map(files[format].content) for format in ("csv", "txt"))
            assert key.hexes.keys() == drawing.hexes.keys()
            assert [len(draft.hexes[3, 3].features) for draft in (key, drawing)] == [2, 2]

    def posts(self):
        for audience in (self.cast.campaign.referees, self.cast.party.audience):
            messages = messages_after(audience.pk, 0, 10_000)
            assert any(MARK in str(message) for message in messages)
            for post in summaries.posts_of(messages):
                sent = json.loads(discord.post("https://receiver.invalid/", post.text, None).content)
                assert sent["allowed_mentions"] == {"parse": []}
                self.loose += [f"Discord: {found}" for found in loose_in_markdown(sent["content"])]
                self.quoting |= {"Discord"} if "x-x" in post.text else set()


@pytest.fixture
def vandal(cast, worker, monkeypatch):
    monkeypatch.setattr("campaigns.webhooks.address_policy.look_up", {}.__getitem__)  # so that nothing is sent
    options = {
        "transport": httpx.WSGITransport(get_wsgi_application()),
        "base_url": f"http://testserver/api/v1/campaigns/{cast.campaign.pk}/",
        "headers": {"Authorization": f"Bearer {cast.referee_token.token}"},
    }
    with httpx.Client(**options) as api:
        yield Vandal(api, cast.party.pk)


def what_workers_leave(cast):
    """They quote other servers and files."""
    hook = Webhook.objects.create(audience=cast.party.audience, kind="signed", cursor=0, paused=hostile())
    Webhook.objects.update(url=f"https://receiver.invalid/{SHORT}", outbox=[{"subject": hostile(), "text": hostile()}])
    hook.deliveries.create(delivered=False, milliseconds=1, detail=hostile(), subject=SHORT)
    cast.referee.user.campaign_uploads.create(
        name=hostile(), detail=hostile(), status="failed", leased_until=timezone.now()
    )
    cast.campaign.imports.update(detail=hostile(), first_party={"name": hostile(), "characters": [hostile()]})
    failed = {"true_map": False, "to": "0101", "runs": 1, "due": timezone.now() + timedelta(1), "status": "failed"}
    odds = tally([Run(days=1, lost=False, encounter=False, fallen=False, food_short=0, water_short=0)])
    failed["estimate"] = Outlook(longest=1, assumptions=[hostile()], tally=odds, advice=None).model_dump()
    Forecast.objects.create(asked_by=cast.spectator.seat, party=cast.party, detail=hostile(), **failed)
    cast.party.orders.filter(status="done").update(approval={"rolls": {hostile(): [1]}})


@pytest.mark.slow
def test_hostile_text_in_every_field_stays_text_everywhere(cast, vandal):
    for actor in (cast.referee, cast.player):
        actor.client.post(reverse("account"), {"name": hostile()})
    vandal.prepare()
    vandal.travel()
    vandal.try_every_text_in(type for type in ORDERS if type not in ON_THE_BOARD)
    vandal.write()
    what_workers_leave(cast)

    walk = Walk(cast, vandal)
    walk.panels()
    walk.exports()
    walk.trials()
    vandal.meet()
    walk.panels()
    vandal.fight()
    vandal.try_every_text_in(ON_THE_BOARD)
    walk.panels()
    with vandal.waiting_for_dice():
        Ask.objects.update(choices=[{"total": 2, "name": hostile()}])  # as a house rule names the weather
        cast.party.orders.filter(status="waiting").update(wait=Wait(so_far=[hostile()]).stored())
        walk.posts()
        walk.routes()
        waiting = set(columns_without_hostile_text())
    vandal.play("end_skirmish")
    vandal.play("close_encounter")
    vandal.lower_the_curtain()
    for entry in cast.party.entries.filter(stages__0__isnull=False):  # a stage holds only what changed in its day
        entry.stages[0]["patch"]["name"] = SHORT
        entry.save(update_fields=["stages"])
    vandal.play("add_members", members=[{"name": SHORT}])
    vandal.play("undo")  # so that Redo quotes it
    walk.panels()

    assert walk.loose == []
    assert walk.quoting >= {"table", "players-map", "editor", "journal", "expeditions", "import", "edit-table"}
    assert walk.quoting >= {"day", "log", "creature", "member", "hex-panel", "people", "webhooks", "house-rules-file"}
    assert walk.quoting >= {"api-map-export", "api-chart-export csv", "api-journal-export", "Discord"}
    assert walk.quoting >= {"ruleset", "ruleset-file", "trial", "curtain"}
    assert not (missed := waiting.intersection(columns_without_hostile_text()) - set(NOT_TYPED.split())), " ".join(
        sorted(missed)
    )


@pytest.mark.parametrize("page", ["<p>{}</p>", '<p title="{}">', "<p title='{}'>", "<script>{}</script>"])
def test_text_that_got_loose_would_be_noticed(page):
    assert Markup(page.format(hostile())).loose
    assert loose_in_markdown(hostile())
