import pytest

from campaigns.feeds.selectors import latest_seq, messages_after
from campaigns.mapmaking.editor import layers
from campaigns.play.services.house_rules import change_house_rules
from rules.core.hexes import Layout
from tests.campaigns.mapmaking.editor.desks import Desk, plain

each_layout = pytest.mark.parametrize("layout", Layout)


def last_message(cast):
    audience = cast.campaign.referees.pk
    return messages_after(audience, latest_seq(audience) - 1, 1)[0]


def test_a_stroke_changes_only_the_fields_sent_and_tells_the_referees_once(cast, desk):
    desk.key("0101", zone="civilized", region="Vale", notes="Old.")
    before = latest_seq(cast.campaign.referees.pk)
    result = desk.edit("paint", hexes=["0101", "0505", "0101"], terrain="wooded_hills")
    assert (result["changed"], result["seq"], result["undo"]) == (2, before + 1, "paint 2 hexes with wooded hills")
    assert desk.having(terrain="wooded_hills") == last_message(cast)["hexes"].keys() == {"0101", "0505"}
    assert desk.having(zone="civilized", region__name="Vale", notes="Old.") == {"0101"}


def test_a_stroke_that_changes_nothing_is_no_step_of_undo(desk):
    assert desk.edit("paint", hexes=["0101"], terrain="plains")["undo"] is None


@each_layout
def test_a_fill_stops_at_a_ring_of_other_terrain(cast, layout):
    desk = Desk(cast.referee, plain(cast.campaign, layout, range(-4, 4)))
    centre = layout.parse("-01-01")
    desk.edit("paint", hexes=[layout.label(h) for h in centre.within(2) if h.distance(centre) == 2], terrain="hills")
    desk.edit("fill", hex="-01-01", terrain="lake")
    assert desk.having(terrain="lake") == {layout.label(hex) for hex in centre.within(1)}
    assert desk.edit("fill", hex="-01-01", region="Mere", same_terrain=True)["changed"] == 7
    assert desk.edit("fill", hex="0303", region="Shore")["changed"] == 64 - 7


@each_layout
def test_a_path_joins_a_hex_to_each_of_its_neighbours_and_is_erased_by_kind(cast, layout):
    desk = Desk(cast.referee, plain(cast.campaign, layout))
    edges = [["-0100", layout.label(hex)] for hex in layout.parse("-0100").neighbours()]
    desk.edit("path", kind="road", edges=edges)
    assert len(last_message(cast)["hexes"]) == 7
    assert {path["direction"] for path in desk.key("-0100")["paths"]} == set(layout.directions)
    desk.edit("path", kind="stream", edges=edges[:1])
    desk.edit("path", kind="road", edges=[edge[::-1] for edge in edges], erase=True)
    assert desk.key("-0100")["paths"] == [{"kind": "stream", "direction": layout.direction(0)}]


def test_a_barrier_keeps_its_crossing_until_either_is_erased(desk):
    edges = [["0101", "0102"]]
    desk.edit("barrier", kind="river", edges=edges)
    desk.edit("crossing", kind="bridge", edges=[*edges, ["0102", "0103"]])
    desk.edit("barrier", kind="canyon", edges=edges)
    assert desk.key("0102")["barriers"] == [{"kind": "canyon", "direction": "n", "crossing": "bridge"}]
    desk.edit("crossing", kind=None, edges=edges)
    assert desk.key("0101")["barriers"] == [{"kind": "canyon", "direction": "s", "crossing": None}]
    desk.edit("barrier", kind=None, edges=edges)
    assert desk.key("0101")["barriers"] == []


@pytest.mark.parametrize(
    ("side", "bound", "number", "corner"),
    [
        ("north", "first_row", -2, "01-02"),
        ("west", "first_column", -2, "-0201"),
        ("south", "last_row", 8, "0508"),
        ("east", "last_column", 8, "0805"),
    ],
)
def test_a_map_grows_on_any_side(cast, desk, side, bound, number, corner):
    assert desk.edit("grow", side=side, count=3, terrain="sea")["changed"] == 15
    assert last_message(cast)["bounds"] == cast.map.bounds | {bound: number}
    assert desk.key(corner)["terrain"] == "sea"


@pytest.mark.parametrize(
    ("edit", "words"),
    [
        ({"type": "grow", "side": "east", "count": 49_996}, "250,000 hexes at most, and that would make 250,005"),
        ({"type": "grow", "side": "east", "count": 10**30}, "250,000"),
        ({"type": "paint", "hexes": ["0101", "0909"], "terrain": "sea"}, "no hex 0909"),
        ({"type": "paint", "hexes": ["0101"], "terrain": "lava"}, "no terrain 'lava'"),
        ({"type": "paint", "hexes": ["0101"]}, "Send a terrain, a zone or a region"),
        ({"type": "paint", "hexes": ["0101"], "region": "a\0"}, "NUL"),
        ({"type": "fill", "hex": "north", "terrain": "sea"}, "not a hex number"),
        ({"type": "path", "kind": "road", "edges": [["0101", "0102"], ["0101", "0103"]]}, "not neighbours"),
        ({"type": "path", "kind": "road", "edges": [["0101", "0100"]]}, "no hex 0100"),
        ({"type": "crossing", "kind": "ford", "edges": [["0101", "0102"]]}, "Draw the barrier first"),
    ],
)
def test_a_bad_edit_is_refused_by_name_and_changes_nothing(desk, edit, words):
    before = desk.everything()
    assert words in desk.edit(**edit, status=400)["detail"]
    assert desk.everything() == before


def test_a_redo_cannot_take_a_map_past_the_limit(desk, other, monkeypatch):
    monkeypatch.setattr(layers, "HEXES_ON_A_MAP", 30)
    desk.edit("grow", side="east", count=1)
    desk.undo()
    other.edit("grow", side="west", count=1)
    assert "30 hexes at most" in desk.redo(status=400)["detail"]


def test_an_added_terrain_can_be_painted_and_open_pages_learn_its_look(cast, desk):
    change_house_rules(cast.campaign, {"terrain": {"salt": {"name": "salt flats", "like": "desert"}}})
    desk.edit("paint", hexes=["0101"], terrain="salt")
    assert last_message(cast)["terrains"] == {"salt": {"name": "salt flats", "look": "desert"}}


def test_a_large_fill_sends_no_hexes(cast):
    desk = Desk(cast.referee, plain(cast.campaign, span=range(-35, 35)))
    assert desk.edit("fill", hex="0000", terrain="sea")["changed"] == 4_900
    assert last_message(cast)["type"] == "map"
    assert desk.undo()["changed"] == len(desk.having(terrain="plains")) == 4_900


def test_a_scattered_stroke_and_its_undo_leave_the_hexes_between_alone(cast, monkeypatch):
    monkeypatch.setattr(layers, "_COLUMNS_IN_A_QUERY", 2)
    desk = Desk(cast.referee, plain(cast.campaign, span=range(1, 7)))
    desk.edit("paint", hexes=["0102", "0104", "0303"], terrain="hills", region="Downs")
    before, stroke = desk.everything(), {"0101", "0102", "0103", "0105", "0206", "0301", "0606"}
    assert desk.edit("paint", hexes=sorted(stroke), terrain="sea", region="Sound")["changed"] == len(stroke)
    assert desk.having(terrain="sea") == desk.having(region__name="Sound") == stroke
    assert (desk.undo()["changed"], desk.everything()) == (len(stroke), before)


def test_a_large_fill_or_its_undo_that_is_cut_short_changes_nothing(cast, monkeypatch):
    desk, write = Desk(cast.referee, plain(cast.campaign, span=range(-35, 35))), layers.Terrains.write

    def cut_short(act):
        before = desk.everything(), desk.send("get", "api-edits"), last_message(cast)
        with monkeypatch.context() as patched:
            patched.setattr(layers.Terrains, "write", lambda *args: (write(*args), 1 / 0))
            with pytest.raises(ZeroDivisionError):
                act()
        assert (desk.everything(), desk.send("get", "api-edits"), last_message(cast)) == before

    cut_short(lambda: desk.edit("fill", hex="0000", terrain="sea"))
    assert not desk.having(terrain="sea")
    desk.edit("fill", hex="0000", terrain="sea")
    cut_short(desk.undo)
    assert not desk.having(terrain="plains")
