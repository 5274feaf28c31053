"""Twin campaigns with other parties, hidden creatures, pictures and reminders that the players have not seen."""

import pytest

from campaigns.access.models import Role
from campaigns.access.services.seats import add_guest
from campaigns.journal.schemas import NewPin
from campaigns.journal.services.pins import add_pin
from campaigns.mapmaking.schemas.pictures import PictureChange
from campaigns.mapmaking.services.pictures import attach_picture, change_picture, remove_picture
from campaigns.play.schemas.calendar import NewReminder
from campaigns.play.services.new_parties import found_town
from campaigns.play.services.reminders import add_reminder
from tests.campaigns.mapmaking.pictures.drawing import grid_of, patchwork, repainted, saved
from tests.campaigns.play.clients import PartyClient
from tests.campaigns.twins import QUERIES, Twin, bare_map, map_full_of_secrets
from tests.cast import Actor
from tests.rules.kit import food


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
