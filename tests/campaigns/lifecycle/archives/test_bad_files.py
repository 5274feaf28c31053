"""A file that is wrong gets a sentence, and leaves nothing behind."""

import base64
import json
import random
import uuid
from io import BytesIO
from zipfile import ZIP_BZIP2

import pytest
from PIL import Image

from campaigns.access.models import Role
from campaigns.access.services.invitations import invite_table
from campaigns.access.services.joins import audience_of
from campaigns.common.exceptions import Refused
from campaigns.journal.schemas import NewPin
from campaigns.journal.services.pins import add_pin
from campaigns.lifecycle.archives.importer import import_campaign
from campaigns.lifecycle.archives.reader import Archive, ArchiveError
from rules.core import limits
from tests.campaigns.lifecycle.archives.saga import (
    altered,
    census,
    exported,
    imported,
    members_of,
    rows_of,
    seat_in,
    zipped,
)
from tests.campaigns.mapmaking.pictures.drawing import saved
from tests.campaigns.play.marches import Marches
from tests.releases import RELEASES

pytestmark = pytest.mark.slow

SOUND = (RELEASES[-1] / "campaign.hexcrawl").read_bytes()
MEMBERS = members_of(SOUND)
STRANGER = str(uuid.UUID(int=7))


def manifest(**changes):
    return zipped(MEMBERS | {"manifest.json": json.dumps(json.loads(MEMBERS["manifest.json"]) | changes)})


def first(section, /, **fields):
    return altered(SOUND, section, lambda lines: lines[0].update(fields))


def every(section, change):
    return altered(SOUND, section, lambda lines: [change(line) for line in lines])


def tile(image):
    return first("tiles", webp=base64.b64encode(saved(image, "WEBP")).decode())


BAD = {
    "not a Hexcrawl campaign file": [
        lambda: b"",
        lambda: b"Hex,Terrain\n",
        lambda: zipped({"map.xml": "<map/>"}),
        lambda: zipped(MEMBERS | {f"{n:0200}": "" for n in range(5000)}),
        lambda: manifest(version="1"),
    ],
    "from a newer Hexcrawl": [
        lambda: manifest(version=999, lines="of another shape"),
        lambda: manifest(lines={"dungeons": 1}),
        lambda: first("orders", version=99),
    ],
    "damaged or incomplete": [
        lambda: SOUND[: len(SOUND) // 2],
        lambda: zipped({name: data for name, data in MEMBERS.items() if name != "maps.jsonl"}),
        lambda: zipped(MEMBERS | {"tables.jsonl": ""}),
        lambda: zipped(MEMBERS | {"tables.jsonl": "\n" * 10**6}),
    ],
    "packed in an unusual way": [lambda: zipped(MEMBERS, ZIP_BZIP2)],
    "A line of tables.jsonl is over the limit": [
        lambda: zipped(MEMBERS | {"tables.jsonl": b"0" * 202 * 2**20}),
        lambda: zipped(MEMBERS | {"tables.jsonl": b"[]," * 3 * 2**20}),
    ],
    "not JSON": [
        lambda: zipped(MEMBERS | {"tables.jsonl": "[" * 10**5}),
        lambda: first("tables", text="\ud800"),
        lambda: first("campaign", house_rules={"a": float("nan")}),
    ],
    "NUL": [lambda: first("hexes", notes="\0")],
    "which is not in the file": [
        lambda: first("hexes", map=STRANGER),
        lambda: first("seats", audience=STRANGER),
        lambda: first("parties", heir=STRANGER),
        lambda: first("patches", edit=10**9),
    ],
    "are about the same thing": [lambda: altered(SOUND, "hexes", lambda lines: lines.append(lines[0]))],
    "has the same id": [lambda: altered(SOUND, "maps", lambda lines: lines.append(lines[0]))],
    "campaign: there is no such name": [lambda: first("tables", campaign=STRANGER)],
    "ruleset 'chess'": [lambda: first("campaign", ruleset="chess")],
    "own ruleset cannot be played. Line 2: like": [
        lambda: first("campaign", ruleset="custom", ruleset_text="format = 1\nlike = 'chess'"),
        lambda: first("campaign", ruleset_text="format = 1\nlike = 'chess'"),
    ],
    "campaign.jsonl: ": [
        lambda: first("campaign", rules_set_aside=[{"path": []}]),
        lambda: first("campaign", calendar=[{"name": "Never", "days": 0}]),
        lambda: first("campaign", house_rules={"terrain": 3}),
    ],
    "no terrain 'Lava!'": [lambda: first("hexes", terrain="Lava!"), lambda: first("charts", terrain="Lava!")],
    "no kind 'Dragon!'": [lambda: first("characters", kind="Dragon!")],
    "characters.jsonl, line 1: gear": [lambda: first("characters", gear="1/0")],
    "should be a fraction": [lambda: first("caches", stores={"cargo": [{"name": "Sun", "weight": "1e999999999"}]})],
    "The party 'Home'": [lambda: first("parties", progress={"trail": 3})],
    "round in a circle": [lambda: every("parties", lambda line: line.update(state="joined", heir=line["id"]))],
    "wrong side of the table": [lambda: first("seats", role="player")],
    "The encounter tables": [lambda: first("tables", text="1 Wolves\n3 Bears")],
    "lacks some of its tiles": [lambda: altered(SOUND, "tiles", list.pop)],
    "tiles.jsonl, line 1": [lambda: first("tiles", webp="AAAA"), lambda: tile(Image.new("RGB", (600, 600)))],
    "entries.jsonl, line 1": [
        lambda: first("entries", before={}),
        lambda: first("entries", handover={"heir": STRANGER}),
    ],
    "patches.jsonl, line 1": [
        lambda: first("patches", layer="map_id"),
        lambda: first("patches", layer="feature", places=[[1, 1, STRANGER]], before=None, after={"map_id": STRANGER}),
        lambda: first("patches", layer="feature", places=[[1, 1, 7]], before=None, after=None),
    ],
    "numbers have a gap": [lambda: altered(SOUND, "messages", lambda lines: lines.pop(0))],
}


@pytest.mark.parametrize("sentence", BAD)
def test_a_bad_file_is_refused_with_its_cause_and_leaves_nothing(db, sentence):
    before = census()
    for make in BAD[sentence]:
        with pytest.raises(ArchiveError, match=sentence):
            imported(make())
    assert census() == before


def test_a_file_past_the_limit_names_the_command_that_takes_it(db):
    data = altered(SOUND, "hexes", lambda lines: [line.update(notes="z" * 40_000) for line in lines])
    with pytest.raises(ArchiveError, match=r"is 4 MB unpacked.*hexcrawl import --megabytes 4"):
        imported(data, megabytes=1)
    assert imported(data, megabytes=4).campaign.maps.count() == 1


@pytest.mark.parametrize(
    "limit", ["HEXES_ON_A_MAP", "MEMBERS_OF_A_PARTY", "PARTIES_IN_A_CAMPAIGN", "FEATURES_IN_A_HEX"]
)
def test_the_games_limits_hold_for_a_file(db, monkeypatch, limit):
    monkeypatch.setattr(limits, limit, 0)
    with pytest.raises(ArchiveError, match="limited to"):
        imported(SOUND)


def test_a_link_to_parties_that_came_of_each_other_ends(db):
    owner = imported(every("parties", lambda line: line.update(state="abandoned", heir=None, origin=line["id"])))
    with pytest.raises(Refused, match="has ended"):
        audience_of(invite_table(seat_in(owner, "Away").party.audience, Role.PLAYER))


def test_a_flipped_bit_is_noticed_or_harmless(db):
    dice = random.Random(1)
    for at in [dice.randrange(len(SOUND)) for _ in range(6)] + [-dice.randrange(1, 1700) for _ in range(12)]:
        data = bytearray(SOUND)
        data[at] ^= 1 << dice.randrange(8)
        try:
            campaign = imported(bytes(data)).campaign
        except ArchiveError:
            continue
        assert campaign.orders.count() == MEMBERS["orders.jsonl"].count(b"\n")


def test_a_file_that_was_unpacked_edited_on_windows_and_zipped_again_opens(db):
    members = {
        f"copy/{name}": b"\xef\xbb\xbf" + data.replace(b"\n", b"\r\n") + b"\r\n" for name, data in MEMBERS.items()
    }
    assert imported(zipped(members | {"__MACOSX/copy/._manifest.json": "?"})).campaign.name == "The Marches"


@pytest.mark.parametrize("spelt", [str, lambda id: id.hex.upper(), lambda id: id.urn])
def test_history_cannot_reach_another_campaigns_rows(cast, spelt):
    pin = add_pin(cast.referee.seat, cast.party, NewPin(hex="0303", text="Ours"))
    seat, before = cast.player.seat, rows_of(cast.campaign)

    def aim(entry):
        for member in entry["before"].get("party", {}).get("members", ()):
            member["player"] = spelt(seat.pk)
        if (handover := entry["handover"] or {}).get("opened"):
            handover["pins"] = [spelt(pin.id)]
            handover["seats"][0] |= {"id": spelt(seat.pk), "new": spelt(seat.audience_id)}

    owner = imported(every("entries", aim))
    seat_in(owner, "Hares").play("undo")
    assert rows_of(cast.campaign) == before
    assert not owner.campaign.characters.filter(player=seat).exists()


def with_patch(patch):
    """Changes the first line that has a patch, in the log or in a feed."""

    def change(lines):
        holder = next(each for line in lines if str((each := line.get("before", line)).get("patch")).startswith("{"))
        holder["patch"] = json.dumps(patch) if "seq" in holder else patch

    return change


@pytest.mark.parametrize(
    ("section", "change", "sentence"),
    [
        ("entries", with_patch({"members": {"99": {"hp": 1}}}), "day 0 of 'Home': a change does not fit"),
        ("entries", with_patch({"coins": "many"}), "entries.jsonl, day 0 of 'Home': coins"),
        ("entries", with_patch({"stores": {"cargo": [[{"name": "Sun", "weight": "1e999999999"}]]}}), "a fraction"),
        ("entries", with_patch({"name": "x" * 100_000}), "too many changes come between two whole parties"),
        ("entries", lambda lines: lines.pop(0), "a change does not fit"),
        ("messages", with_patch({"hex": {"a": 1}}), r"messages.jsonl, message \d+: a change does not fit"),
        ("redos", lambda lines: lines[0]["outcome"].update(patch={"day": "last"}), "redos.jsonl: day"),
    ],
)
def test_a_patch_that_builds_no_party_is_refused(db, section, change, sentence):
    marches = Marches()
    marches.town.play("undo")
    data, before = exported(marches.campaign), census()
    with pytest.raises(ArchiveError, match=sentence):
        imported(altered(data, section, change))
    assert census() == before


def test_what_patches_stand_for_counts_towards_the_unpacked_size(db):
    marches = Marches()
    marches.town.play("add_members", members=[{"name": f"Hand {number}"} for number in range(60)])
    for coins in range(12):
        marches.town.play("adjust_party", coins=coins)
    with pytest.raises(ArchiveError, match="over the limit of 1 MB once it is rebuilt"):
        import_campaign(Archive(BytesIO(exported(marches.campaign)), megabytes=1), None)
