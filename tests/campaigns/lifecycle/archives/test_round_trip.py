"""A campaign that has been exported and imported is the same campaign, and another."""

import json
import threading
import uuid
from fnmatch import fnmatchcase
from io import BytesIO

import pytest
from django.apps import apps
from django.db import connections
from django.test import Client
from django.urls import reverse

from campaigns.access.models import Role
from campaigns.access.services.invitations import invite_back, invite_table, path_of
from campaigns.lifecycle.archives import reader, writer
from campaigns.lifecycle.archives.ids import IdMap
from campaigns.lifecycle.archives.importer import import_campaign
from campaigns.lifecycle.archives.sections import LEFT_OUT, SECTIONS
from campaigns.play.models import Order
from campaigns.webhooks.models import Webhook
from rules.tasks import resolve_orders
from tests.campaigns.lifecycle.archives.saga import (
    UUID,
    account,
    altered,
    exported,
    imported,
    lines_of,
    members_of,
    rows_of,
    seat_in,
)
from tests.campaigns.mapmaking.editor.desks import Desk
from tests.campaigns.play.clients import Follower
from tests.campaigns.play.marches import Marches
from tests.cast import Actor

pytestmark = pytest.mark.slow


def test_every_model_and_field_is_exported_or_left_out_on_purpose():
    sections, patterns = {each.model: each for each in SECTIONS}, [p for each in LEFT_OUT.values() for p in each]
    for model in apps.get_models(include_auto_created=True):
        if not model._meta.app_config.name.startswith("campaigns."):
            continue
        left_out = any(fnmatchcase(model._meta.label, pattern) for pattern in patterns)
        assert left_out != (model in sections), f"Give {model._meta.label} a section, or list it in LEFT_OUT."
        if section := sections.get(model):
            fields = {field.name for field in model._meta.concrete_fields if field is not model._meta.auto_field}
            named = {*section.record.model_fields, *section.only, *section.left_out, section.within}
            assert not fields - named, f"Add these to records.{section.record.__name__}, or leave them out."


def comparable(campaign, rename=lambda id: id):
    """Each section's rows as text, in order, with automatic keys replaced by their rank."""
    rows, texts = rows_of(campaign), {}
    ranks = {}
    for key, label, pk in (
        ("region_id", "maps.Region", "id"),
        ("order_id", "play.Order", "number"),
        ("entry_id", "play.Entry", "number"),
        ("edit_id", "mapmaking.Edit", "id"),
    ):
        ranks[key] = {row[pk]: rank for rank, row in enumerate(rows[label])}
    for section in SECTIONS:
        meta = section.model._meta
        dropped = {*section.left_out, "user_id", meta.auto_field and meta.auto_field.attname}
        texts[section.name] = []
        for row in rows[meta.label]:
            row = {name: ranks[name].get(v) if name in ranks else v for name, v in row.items() if name not in dropped}
            words = {name: row.pop(name, None) for name in ("notes", *["after"] * (section.name == "patches"))}
            words["salt"] = row.get("played", {}).pop("salt", None)
            if section.name == "messages":
                row["text"] = json.loads(row["text"])
            row = json.loads(UUID.sub(lambda id: str(rename(uuid.UUID(id[0]))), json.dumps(row, default=plain)))
            texts[section.name].append(json.dumps([row, words], sort_keys=True))
        if not meta.auto_field or section.name == "hexes":
            texts[section.name].sort()
    return texts


def plain(value):
    return bytes(value).hex() if isinstance(value, bytes | memoryview) else str(value)


def test_a_round_trip_is_equal_row_for_row_and_shares_no_id(saga):
    saga.campaign.maps(manager="with_hidden").filter(whole=False).delete()  # as a commit would have
    before, data = rows_of(saga.campaign), exported(saga.campaign)
    assert [section.name for section in SECTIONS if not lines_of(data, section.name)] == []

    copy = imported(data, saga.owner.user).campaign

    rename = IdMap(saga.campaign.pk, copy.pk).id
    ours, theirs = comparable(saga.campaign, rename), comparable(copy)
    for section in SECTIONS:
        assert theirs[section.name] == ours[section.name], section.name
    assert rows_of(saga.campaign) == before


def seen(seat):
    return UUID.sub("", json.dumps([seat.view(), seat.chart(), seat.log()], sort_keys=True))


def test_the_copy_plays_on_with_the_same_dice_and_undoes_all_the_way_back(saga):
    owners = (saga.owner, imported(exported(saga.campaign), saga.owner.user))
    assert seat_in(owners[1], "Away").party.progress["lost"]
    stories = []

    for owner in owners[::-1]:
        other = owners[owner is owners[0]].campaign
        untouched, story, away = rows_of(other), [], seat_in(owner, "Away")
        watcher = Follower(away)
        for order in (
            {"type": "redo"},
            {"type": "undo"},
            {"type": "undo"},
            {"type": "change_roll", "roll": "weather", "total": 8},
            {"type": "stay", "days": 3},
        ):
            story += [away.resolved(away.post(order).json()["id"])["status"], seen(away)]
        watcher.assert_equal_to_a_fresh_read()
        for name in ("Scouts", "Away", "Hares"):
            seat = seat_in(owner, name)
            while (receipt := seat.order("undo"))["status"] == "done" and len(story) < 60:
                story.append(seen(seat_in(owner, "Home")))
                if not owner.campaign.parties.listed().filter(name=name).exists():
                    break
                story.append(seen(seat))
            story.append(receipt["code"])
            assert receipt["status"] != "failed"
        desk = Desk(Actor(owner), owner.campaign.maps.get())
        story += [desk.undo()["detail"] for _ in range(7)] + [sorted(desk.having(terrain="moor"))]
        story.append(sorted(owner.campaign.seats.values_list("name", "audience__name")))
        stories.append(story)
        assert rows_of(other) == untouched

    assert stories[0] == stories[1]
    assert stories[0][:10:2] == ["done"] * 5
    assert seat_in(owners[1], "Hares").party.is_active


def test_no_secret_leaves_and_a_rejoin_code_claims_a_seat_in_the_copy(saga):
    hook = Webhook.objects.create(audience=saga.campaign.referees, url="https://chat.example/hidden", cursor=0)
    link = invite_table(saga.town.party.audience, Role.PLAYER)
    token = saga.referee.seat.tokens.get()
    data = exported(saga.campaign)
    text = b"".join(members_of(data).values()).decode()
    for secret in (hook.url, hook.secret, link.pk, token.digest, saga.owner.user.password, saga.pia.user.username):
        assert str(secret) not in text

    owner = imported(data, account("Nell"))
    assert (owner.name, owner.is_owner) == ("Nell", True)
    pia, phone = owner.campaign.seats.get(name="Pia"), Client()
    assert pia.user != saga.pia.user
    phone.post(path_of(invite_back(pia)))
    assert [each["id"] for each in phone.get(reverse("api-campaigns")).json()["results"]] == [str(owner.campaign_id)]
    assert owner.campaign.characters.get(name="Di").player == pia
    for page in ("people", "tokens", "ownership", "api-people"):
        assert Actor(owner).client.get(reverse(page, args=[owner.campaign_id])).status_code == 200


def test_namesakes_in_a_file_import_and_whoever_imports_it_does_not_become_one(cast):
    cast.campaign.seats.filter(name="Rook").update(name="Pia")
    owner = imported(exported(cast.campaign), account("Pia"))
    assert (owner.name, owner.campaign.seats.filter(name="Pia").count()) == ("Rhea", 2)


def test_a_waiting_order_is_held_until_the_campaign_is_whole_and_then_played(db):
    marches, id = Marches(), uuid.uuid4()
    marches.town.post({"type": "adjust_party", "coins": 5})
    waiting = Order.objects.filter(campaign=id, status="pending")
    reports = []
    archive = reader.Archive(BytesIO(exported(marches.campaign)))
    owner = import_campaign(archive, None, id, lambda percent: reports.append((percent == 100, waiting.count())))
    assert set(reports) == {(False, 0), (True, 1)}
    resolve_orders(str(id))
    assert marches.town.order("adjust_party", water=1)["status"] == "done"
    assert seat_in(owner, "Home").view()["coins"] == marches.town.view()["coins"] != 1000


def test_an_export_is_one_moment_and_holds_nobody_up(transactional_db, monkeypatch):
    marches, write_section = Marches(), writer._write_section
    before = members_of(exported(marches.campaign))

    def play():
        marches.set_out("Away", "Ada")
        connections.close_all()

    def meddling(archive, section, campaign_id):
        if section.name == "parties":
            (thread := threading.Thread(target=play)).start()
            thread.join()
        return write_section(archive, section, campaign_id)

    monkeypatch.setattr(writer, "_write_section", meddling)
    during = members_of(exported(marches.campaign))
    assert marches.campaign.parties.count() == 2
    assert during | {"manifest.json": b""} == before | {"manifest.json": b""}


def test_an_older_file_passes_through_each_upgrade(db, monkeypatch):
    def older(lines):
        lines[0]["title"] = lines[0].pop("name")

    def upgrade(section, line):
        return {"name" if (section, key) == ("maps", "title") else key: value for key, value in line.items()}

    data = altered(exported(Marches().campaign), "maps", older)
    monkeypatch.setitem(reader.UPGRADES, reader.VERSION, upgrade)
    monkeypatch.setattr(reader, "VERSION", reader.VERSION + 1)
    assert imported(data).campaign.maps.get().name == "The Plain"
