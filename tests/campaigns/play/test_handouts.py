from base64 import b64encode
from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from PIL import ExifTags, Image, PngImagePlugin

from campaigns.lifecycle.archives.reader import ArchiveError
from campaigns.maps.models import Feature, Handout
from campaigns.maps.schemas import NewPage
from campaigns.maps.services.maps import delete_map
from campaigns.maps.services.pages import create_page, delete_page
from tests.campaigns.lifecycle.archives.saga import altered, exported, imported
from tests.campaigns.mapmaking.editor.desks import Desk
from tests.campaigns.play.clients import Follower, PartyClient
from tests.campaigns.play.marches import HOME, Marches, refusal
from tests.cast import Actor


def picture(colour="teal", size=(60, 40), format="PNG", **options):
    Image.new("RGB", size, colour).save(file := BytesIO(), format, **options)
    return file.getvalue()


class Gallery(Marches):
    def url(self, name, *ids):
        return reverse(name, args=[self.campaign.pk, *ids])

    def upload(self, data, called="The traitor.png", **fields):
        return self.referee.client.post(self.url("api-handouts"), {"file": SimpleUploadedFile(called, data), **fields})

    def add(self, colour="teal", **fields):
        response = self.upload(picture(colour), **fields)
        assert response.status_code == 201, response.text
        return response.json()["id"]

    def show(self, party, colour="teal", **fields):
        party.play("show_picture", handout=(id := self.add(colour)), **fields)
        return id

    def file(self, id, actor=None, **query):
        return (actor or self.referee).client.get(self.url("api-handout-file", id), query)

    def seen_by(self, name):
        ids = map(str, self.campaign.handouts.values_list("pk", flat=True))
        return {id for id in ids if self.file(id, self.players[name]).status_code == 200}

    def place_of(self, id):
        place = self.referee.client.get(self.url("api-handout", id)).json()["place"]
        return {name: value for name, value in place.items() if value}

    def as_player(self, name, party):
        return PartyClient(self.players[name], party.party)


@pytest.fixture
def game(db):
    return Gallery()


@pytest.mark.parametrize("format", ["JPEG", "PNG", "WEBP"])
def test_a_photograph_is_turned_upright_and_loses_all_that_it_says_of_itself(game, format):
    image, exif, notes = Image.new("RGB", (80, 40), "blue"), Image.Exif(), PngImagePlugin.PngInfo()
    image.paste("red", (0, 0, 40, 40))
    exif[ExifTags.Base.Orientation], exif[ExifTags.Base.ImageDescription] = 6, "The traitor"
    notes.add_text("Title", "The traitor")
    image.save(file := BytesIO(), format, exif=exif, xmp=b"The traitor", comment="The traitor", pnginfo=notes)
    assert b"The traitor" in file.getvalue()

    id = game.upload(file.getvalue()).json()["id"]
    for size in ("whole", "thumbnail"):
        data = game.file(id, size=size).content
        kept = Image.open(BytesIO(data))
        assert (kept.size, b"traitor" in data, dict(kept.getexif())) == ((40, 80), False, {})
        assert kept.getpixel((20, 10))[0] > 200 > kept.getpixel((20, 70))[0]


@pytest.mark.parametrize(
    ("format", "size", "kept"),
    [("JPEG", (8192, 6144), (2048, 1536)), ("PNG", (1000, 3000), (683, 2048)), ("PNG", (20_000, 1), (2048, 1))],
)
def test_a_large_picture_is_scaled_down_for_phones(game, format, size, kept):
    Image.new("L", size).save(file := BytesIO(), format)
    id = game.upload(file.getvalue()).json()["id"]
    assert Image.open(BytesIO(game.file(id).content)).size == kept
    assert max(Image.open(BytesIO(game.file(id, size="thumbnail").content)).size) == 400


def test_what_cannot_be_kept_is_refused_by_its_cause(game, monkeypatch):
    Image.new("1", (5_001, 5_000)).save(huge := BytesIO(), "PNG")
    Image.new("L", (5_002, 5_000)).save(progressive := BytesIO(), "JPEG", progressive=True)
    faults = {
        "5,002 by 5,000: scale it down": game.upload(progressive.getvalue()),
        "not a PNG, JPEG or WebP": game.upload(b"<svg onload='alert(1)'/>"),
        "damaged or cut short": game.upload(picture()[:60]),
        "25 megapixels": game.upload(huge.getvalue()),
        "no such hex": game.upload(picture(), map=game.map.pk, hex="7777"),
        "a map and a hex": game.upload(picture(), hex=HOME),
    }
    monkeypatch.setattr("campaigns.maps.services.handouts.HANDOUTS_IN_A_CAMPAIGN", 1)
    game.add()
    faults["pictures at most"] = game.upload(picture("red"))
    for words, response in faults.items():
        assert (response.status_code, words in response.text) == (400, True), response.text
    assert Handout.objects.count() == 1


def test_the_same_picture_is_kept_once_in_a_place(game):
    first = game.add()
    assert game.add() == game.upload(game.file(first).content).json()["id"] == first
    assert game.add(map=game.map.pk, hex=HOME) != first


def test_a_picture_outlives_its_feature_its_page_and_its_map(game, django_capture_on_commit_callbacks):
    spare, page = game.new_map("Spare"), create_page(game.campaign, NewPage(name="Baron"))
    tower, here = Feature.objects.get(map=spare, name="Old Tower"), {"map": str(spare.pk), "hex": "0507"}
    on_tower, on_page = game.add(**here, feature=tower.pk), game.add(page=page.pk)
    desk = Desk(game.referee, spare)
    desk.send("delete", "api-feature", status=204, label="0507", feature_id=tower.pk)
    assert game.place_of(on_tower) == here
    desk.undo()
    assert game.place_of(on_tower) == here | {"feature": str(tower.pk)}
    with django_capture_on_commit_callbacks(execute=True):
        delete_map(spare)
    delete_page(page)
    assert game.place_of(on_tower) == game.place_of(on_page) == {}


def test_a_picture_is_moved_and_renamed_by_what_was_read(game):
    url = game.url("api-handout", id := game.add())
    read = game.referee.client.get(url).json()
    assert read["name"] == "The traitor"
    there = {"map": str(game.map.pk), "hex": "0507"}
    game.referee.client.patch(url, read | {"place": there}, "application/json")
    renamed = game.referee.client.patch(url, {"name": "A gate"}, "application/json").json()
    assert (renamed["name"], game.place_of(id)) == ("A gate", there)


def test_players_get_a_picture_from_its_showing_until_that_is_undone(game):
    away = game.set_out("Away", "Ada", "Cy")
    ada, id = game.as_player("Ada", away), game.add()
    phone = Follower(ada)
    assert game.seen_by("Ada") == set()

    away.play("show_picture", handout=id, caption="A face")
    assert (game.seen_by("Ada"), game.seen_by("Bo"), ada.view()["showing"]) == ({id}, set(), id)
    (event,) = ada.log()[-1]["events"]
    assert (event["text"], event["about"]) == ("The referee shows a picture: A face", {"kind": "handout", "id": id})
    assert "traitor" not in f"{ada.feed()}{ada.get('api-seen-handouts').text}{game.file(id, ada.actor).headers}"

    away.play("put_away")
    phone.assert_equal_to_a_fresh_read()
    assert (phone.party["showing"], game.seen_by("Ada")) == (None, {id})

    url, held = game.url("api-handout-file", id), {"If-None-Match": game.file(id, ada.actor)["ETag"]}
    assert ada.actor.client.get(url, headers=held).status_code == 304
    away.play("undo")
    assert ada.view()["showing"] == id
    away.play("undo")
    assert ada.actor.client.get(url, headers=held).status_code == 404
    assert id not in str(ada.feed())


def test_the_curtain_holds_a_picture_and_its_putting_away(game):
    away = game.set_out("Away", "Ada", "Cy")
    ada = game.as_player("Ada", away)
    away.play("adjust_party", curtain=True)
    away.play("release")
    phone, id = Follower(ada), game.show(away)
    assert (game.seen_by("Ada"), ada.view()["showing"], id in str(ada.feed())) == (set(), None, False)
    assert ada.get("api-seen-handouts").json()["results"] == []

    away.play("release")
    phone.assert_equal_to_a_fresh_read()
    assert (game.seen_by("Ada"), phone.party["showing"]) == ({id}, id)
    away.play("put_away")
    assert ada.view()["showing"] == id
    assert game.referee.client.delete(game.url("api-handout", id)).status_code == 409
    away.play("release")
    phone.assert_equal_to_a_fresh_read()
    assert phone.party["showing"] is None


def test_a_picture_is_put_away_when_the_party_moves_on_but_not_by_a_secret(game):
    away = game.set_out("Away", "Ada", "Cy")
    away.play("start_day")
    id = game.show(away)
    away.play("place", hex="0303", secretly=True)
    assert game.as_player("Ada", away).view()["showing"] == id
    away.play("move", direction="s")
    assert away.view()["showing"] is None
    assert refusal(away, "put_away") == "nothing_shown"


def test_showing_leaves_a_proposal_standing(game):
    away = game.set_out("Away", "Ada", "Cy")
    ada = game.as_player("Ada", away)
    proposal = ada.order("start_day", after=ada.view()["last_order"])
    game.show(away)
    away.decide("approve", proposal["id"])
    assert away.resolved(proposal["id"])["status"] == "done"


def test_parties_that_part_and_meet_keep_what_they_saw_and_no_more(game):
    at_home = game.show(game.town, "red")
    away = game.set_out("Away", "Ada", "Bo", "Cy")
    game.show(game.town, "pink")
    together = game.show(away, "green")
    scouts = game.split(away, "Scouts", "Bo")
    adas, bos = game.show(away, "blue"), game.show(scouts, "grey")
    assert game.seen_by("Ada") == {at_home, together, adas}
    assert game.seen_by("Bo") == {at_home, together, bos}
    listed = game.as_player("Bo", scouts).get("api-seen-handouts").json()["results"]
    assert [each["id"] for each in listed] == [at_home, together, bos]

    scouts.play("join", party=str(away.party.pk))
    assert game.seen_by("Ada") == game.seen_by("Bo") == {at_home, together, adas, bos}
    game.split(away, "Again", "Ada")
    assert game.seen_by("Ada") == {at_home, together, adas, bos}
    away.play("undo")
    away.play("undo")
    assert game.seen_by("Ada") == {at_home, together, adas}


@pytest.mark.parametrize("curtain", [False, True])
def test_a_party_learns_nothing_that_reaches_its_parent_after_it_left(game, curtain):
    away = game.set_out("Away", "Ada", "Bo", "Cy")
    others = game.split(away, "Others", "Cy")
    game.show(others)
    game.split(away, "Scouts", "Bo")
    if curtain:
        away.play("adjust_party", curtain=True)
    others.play("join", party=str(away.party.pk))
    assert (len(game.seen_by("Ada")), game.seen_by("Bo")) == (0 if curtain else 1, set())


def test_the_journal_holds_what_was_shown_until_it_is_deleted(cast):
    referee, player = PartyClient(cast.referee, cast.party), PartyClient(cast.player, cast.party)
    file = {"file": SimpleUploadedFile("The traitor.png", picture())}
    added = cast.referee.client.post(reverse("api-handouts", args=[cast.campaign.pk]), file).json()
    url = reverse("api-handout", args=[cast.campaign.pk, added["id"]])
    referee.play("show_picture", handout=added["id"])
    assert cast.referee.client.delete(url).json()["code"] == "in_use"
    referee.play("put_away")

    def pages():
        return [player.get("journal").text, player.get("players-panel", name="log").text]

    assert all(added["file"] in page and "traitor" not in page for page in pages())
    assert cast.referee.client.delete(url).status_code == 204
    assert not any(added["file"] in page for page in pages())
    assert refusal(referee, "show_picture", handout=added["id"]) == "unknown_handout"


def test_another_campaigns_picture_cannot_be_shown(cast):
    game = Gallery()
    assert refusal(PartyClient(cast.referee, cast.party), "show_picture", handout=game.add()) == "unknown_handout"


def test_a_copy_of_the_campaign_has_its_own_pictures_and_who_saw_them(game):
    old = game.show(game.town)
    game.add("red", map=game.map.pk, hex=HOME)
    owner = imported(exported(game.campaign))
    town = PartyClient(Actor(owner), owner.campaign.parties.get())
    (seen,) = town.get("api-seen-handouts").json()["results"]
    assert town.view()["showing"] == seen["id"] != old
    assert town.actor.client.get(seen["file"]).content == game.file(old).content
    assert [each.label for each in owner.campaign.handouts.all()] == [None, HOME]


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"webp": b"<script>"}, "not a whole WebP"),
        ({"webp": picture(format="WEBP", exif=b"Exif\0\0II*\0")}, "not a plain WebP"),
        ({"thumbnail": picture(size=(401, 1), format="WEBP")}, "400 pixels"),
        ({"width": 61}, "not the size"),
    ],
    ids=["no picture", "metadata", "too large", "wrong size"],
)
def test_a_campaign_file_cannot_bring_what_an_upload_could_not(game, change, words):
    game.add()
    fields = {name: b64encode(value).decode() if isinstance(value, bytes) else value for name, value in change.items()}
    with pytest.raises(ArchiveError, match=words):
        imported(altered(exported(game.campaign), "handouts", lambda lines: lines[0].update(fields)))
