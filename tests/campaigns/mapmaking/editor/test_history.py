import pytest

from campaigns.mapmaking.editor import history
from campaigns.maps.models import MapHex
from campaigns.maps.services.handouts import add_handout
from campaigns.play.schemas.calendar import NewReminder
from campaigns.play.services.house_rules import change_house_rules
from campaigns.play.services.reminders import add_reminder
from tests.campaigns.mapmaking.pictures.drawing import patchwork, saved

pytestmark = pytest.mark.slow

EDGE = [["0101", "0102"]]


def test_every_kind_of_edit_is_undone_and_redone_exactly(desk):
    features = []
    steps = [
        lambda: desk.edit("paint", hexes=["0101", "0202"], terrain="hills", zone="civilized", region="Vale"),
        lambda: desk.key("0101", tribe="Elves", notes="See [[0202]].", terrain=None),
        lambda: desk.key("0404", region="Fen", tribe="Frogs"),
        lambda: desk.key("0404", region="Moor"),
        lambda: desk.edit("paint", hexes=["0101", "0202", "0203"], region="Moor"),
        lambda: desk.edit("grow", side="north", count=2),
        lambda: desk.edit("fill", hex="0505", terrain="swamp"),
        lambda: desk.edit("path", kind="road", edges=[*EDGE, ["0101", "0100"]]),
        lambda: desk.edit("barrier", kind="river", edges=EDGE),
        lambda: desk.edit("crossing", kind="ford", edges=EDGE),
        lambda: desk.edit("barrier", kind=None, edges=EDGE),
        lambda: features.append(desk.add("0100", "Well")),
        lambda: desk.send("patch", "api-feature", {"water": True}, label="0100", feature_id=features[0]),
        lambda: desk.send("delete", "api-feature", status=204, label="0100", feature_id=features[0]),
    ]
    states = [desk.everything()]
    for step in steps:
        step()
        states.append(desk.everything())
        assert states[-1] != states[-2]
    for state in states[-2::-1]:
        assert (desk.undo()["kept"], desk.everything()) == (0, state)
    assert desk.undo(status=409)["code"] == "nothing_to_undo"
    for state in states[1:]:
        assert (desk.redo()["kept"], desk.everything()) == (0, state)
    assert desk.redo(status=409)["code"] == "nothing_to_redo"


def test_undo_leaves_what_a_co_referee_has_changed_since_and_says_so(desk, other):
    desk.edit("paint", hexes=["0101", "0102", "0103"], terrain="hills")
    other.edit("paint", hexes=["0102"], terrain="sea")
    other.key("0103", notes="Mine.")
    result = desk.undo()
    assert (result["changed"], result["kept"]) == (2, 1)
    assert "changed or used 0102 since" in result["detail"]
    assert (desk.having(terrain="sea"), desk.having(notes="Mine.", terrain="plains")) == ({"0102"}, {"0103"})
    other.key("0101", terrain="lake")
    assert (desk.redo()["kept"], desk.having(terrain="hills")) == (1, {"0103"})


def test_a_feature_that_a_co_referee_has_written_on_outlasts_the_undoing_of_it(desk, other):
    well = desk.add("0101", "Well")
    other.send("patch", "api-feature", {"notes": "Deep."}, label="0101", feature_id=well)
    result = desk.undo()
    assert result["detail"].startswith("Could not undo: add Well to 0101.")
    assert (result["undo"], result["redo"], desk.key("0101")["features"][0]["notes"]) == (None, None, "Deep.")


def test_undoing_growth_keeps_the_hexes_that_are_in_use(desk, other):
    desk.edit("grow", side="east", count=3, terrain="plains")
    other.key("0601", notes="Mine.")
    other.add("0602", "Well")
    other.edit("path", kind="road", edges=[["0503", "0603"]])
    other.edit("paint", hexes=["0704"], terrain="hills")
    assert desk.undo()["kept"] == 4
    assert desk.having(column__gt=5) == {"0601", "0602", "0603", "0704"}
    assert desk.everything()[0]["last_column"] == 7


def test_undoing_growth_keeps_a_hex_that_has_a_picture_or_a_reminder(desk):
    campaign = desk.map.campaign
    desk.edit("grow", side="east", count=1, terrain="plains")
    add_handout(campaign, saved(patchwork(9, 9)), "A view", MapHex.objects.get(map=desk.map, column=6, row=1))
    add_reminder(campaign, NewReminder(text="A fair", date_number=9, map=desk.map.pk, hex="0602"))
    assert desk.undo()["kept"] == 2
    assert desk.having(column=6) == {"0601", "0602"}


def test_undo_does_not_bring_back_a_terrain_that_the_house_rules_have_lost(cast, desk):
    change_house_rules(cast.campaign, {"terrain": {"salt": {"name": "salt", "like": "desert"}}})
    desk.edit("paint", hexes=["0101"], terrain="salt")
    desk.edit("paint", hexes=["0101"], terrain="sea")
    change_house_rules(cast.campaign, {"terrain": {"salt": None}})
    assert (desk.undo()["kept"], desk.having(terrain="sea")) == (1, {"0101"})


def test_each_referee_has_their_own_history_and_a_new_edit_ends_its_redo(desk, other):
    desk.edit("paint", hexes=["0101"], terrain="hills")
    other.undo(status=409)
    desk.undo()
    other.edit("paint", hexes=["0202"], terrain="sea")
    assert desk.send("get", "api-edits") == {"undo": None, "redo": "paint 1 hex with hills"}
    assert desk.edit("paint", hexes=["0101"], zone="civilized")["redo"] is None


def test_two_requests_to_undo_one_edit_undo_it_once_and_keep_its_redo(desk, monkeypatch):
    before = desk.everything()
    desk.edit("paint", hexes=["0101"], terrain="sea")
    after, read, rivals = desk.everything(), history._turns, [desk.undo]
    monkeypatch.setattr(history, "_turns", lambda *args, **way: (read(*args, **way), rivals and rivals.pop()())[0])
    assert (desk.undo()["changed"], desk.everything()) == (0, before)
    assert (desk.redo()["changed"], desk.everything()) == (1, after)


def test_only_the_latest_steps_are_kept(desk, monkeypatch):
    monkeypatch.setattr(history, "STEPS_KEPT", 2)
    for terrain in ("hills", "sea", "lake"):
        desk.edit("paint", hexes=["0101"], terrain=terrain)
    desk.undo()
    assert (desk.undo()["undo"], desk.having(terrain="hills")) == (None, {"0101"})


def test_the_hex_panel_asks_before_replacing_what_a_co_referee_wrote_meanwhile(desk, other):
    shown = {"terrain": "plains", "zone": "wilderness", "notes": ""}
    form = shown | {f"initial-{name}": value for name, value in shown.items()} | {"notes": "Mine."}
    other.key("0101", notes="Theirs.")
    answer = desk.client.post(desk.url("hex-panel", label="0101"), form)
    assert "changed this to “Theirs.”" in answer.text
    assert 'name="initial-notes" value="Theirs."' in answer.text
    assert desk.key("0101")["notes"] == "Theirs."
    desk.client.post(desk.url("hex-panel", label="0101"), form | {"initial-notes": "Theirs."})
    assert desk.key("0101")["notes"] == "Mine."
    desk.undo()
    assert desk.key("0101")["notes"] == "Theirs."


@pytest.mark.usefixtures("worker")
def test_a_reveal_is_one_order_and_one_step_until_the_party_plays_on(cast, desk):
    party = f"/api/v1/campaigns/{cast.campaign.pk}/parties/{cast.party.pk}/"
    corners = {"0101", "0505"}

    def charted():
        return corners & cast.player.client.get(party + "chart/").json()["hexes"].keys()

    desk.edit("reveal", party=str(cast.party.pk), hexes=sorted(corners), known="visited")
    assert (charted(), cast.party.orders.filter(body__type="reveal").count()) == (corners, 1)
    desk.edit("conceal", party=str(cast.party.pk), hexes=["0101", "0303"])
    assert charted() == {"0505"}
    desk.undo()
    desk.undo()
    assert not charted()
    desk.redo()
    desk.client.post(party + "orders/?wait=10", {"type": "start_day"}, content_type="application/json")
    assert "The party has played on" in desk.undo()["detail"]
    assert (charted(), desk.client.get(party).json()["day"]) == (corners, 1)
    assert "chart" in desk.edit("conceal", party=str(cast.party.pk), hexes=["0303"], status=400)["detail"]
