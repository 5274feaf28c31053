import pytest

from tests.rules.kit import feature, morning, path, walker


def sight(line, **scenario):
    """What scouts at the head of a line of hexes chart of it: `?` for a hex that they do not see."""
    signs = line.split()
    chart = morning("\n".join(signs), party={"hex": "0101"}, **scenario).do("scout").chart
    return " ".join(sign if f"01{row:02}" in chart else "?" for row, sign in enumerate(signs, 1))


def test_every_person_who_can_afford_it_scouts_unless_some_are_named():
    trek = morning(members=[walker(), walker("Tor"), walker("Ulf"), walker("Bess", kind="mule")])
    trek.do("assign", hunt=["Ulf"])
    assert [member["mp"] for member in trek.do("scout").party.members] == [7, 7, 0, 8]
    assert [member["mp"] for member in trek.do("scout", scouts=["Tor"]).party.members] == [7, 6, 0, 8]
    assert "Ulf has 0" in trek.refuses("scout", scouts=["Ulf"])
    assert "Bess cannot" in trek.refuses("scout", scouts=["Bess"])
    assert "at least one scout" in trek.refuses("scout", scouts=[])


def test_a_party_with_no_mp_cannot_scout():
    trek = morning()
    trek.go("s s s s")
    assert trek.refuses("scout").startswith("no_scouts")


def test_scouts_pay_back_the_roads_discount_on_the_day_that_they_took_it():
    trek = morning(paths=[path("road", "1010 1011")], members=[walker(), walker("Tor")])
    trek.go("s")
    assert [member["mp"] for member in trek.do("scout", scouts=["Wren"]).party.members] == [5, 7]
    trek.camp()
    trek.dawn()
    assert trek.do("scout").party.mp == 7


@pytest.mark.parametrize("weather", [4, 7])
def test_scouting_finds_hidden_features_in_any_weather_that_allows_it(weather):
    features = [{"name": found, "found": found} for found in ("entering", "scouting", "never")]
    trek = morning(hexes={"1010": {"features": features}}, weather=weather)
    assert trek.now.marks("1010") == ["entering"]
    step = trek.do("scout")
    assert (step.marks("1010"), step.chart["1010"].known) == (["entering", "scouting"], "scouted")
    assert len(step.chart) == (1 if weather == 4 else 7)


@pytest.mark.parametrize(
    ("line", "seen"),
    [
        (". f f h f", ". f ? h ?"),
        (". . . . h", ". . ? ? ?"),
        (". . . . . . . . . . M", ". . ? ? ? ? ? ? ? ? M"),
        (". . . . . . . . . . . M", ". . ? ? ? ? ? ? ? ? ? ?"),
        (". h h M", ". h ? ?"),
        (". . M M", ". . M ?"),
        ("h h f . . M", "h h f . ? M"),
        ("h . . . . . . . . . M", "h . . . ? ? ? ? ? ? M"),
        ("h . . . . . . . . . . M", "h . . . ? ? ? ? ? ? ? ?"),
        ("h M . M", "h M ? ?"),
        ("M h . . . . . . . . f .", "M h . . . . . . . . f ?"),
        ("P . M .", "P . M ?"),
    ],
)
def test_how_far_scouts_see_and_what_blocks_them(line, seen):
    assert sight(line) == seen


@pytest.mark.parametrize("terrain", ["plains", "hills", "mountains"])
def test_a_party_that_does_not_scout_sees_only_its_own_hex(terrain):
    assert set(morning(terrain=terrain).go("s").chart) == {"1010", "1011"}


def test_eagle_eyes_see_ten_hexes_but_not_through_hills():
    eagle = [walker(eagle_eyes=True)]
    assert sight(". . . . . . . . . . f .", members=eagle) == ". . . . . . . . . . f ?"
    assert sight(". . . . h .", members=eagle) == ". . . . h ?"


def test_eagle_eyes_help_only_when_their_owner_scouts():
    assert len(morning(members=[walker(), walker("Tor", eagle_eyes=True)]).do("scout", scouts=["Wren"]).chart) == 7


@pytest.mark.parametrize(("hills", "seen"), [(["1110"], True), (["1111"], True), (["1110", "1111"], False)])
def test_a_line_along_an_edge_is_open_if_either_side_is(hills, seen):
    hexes = {label: {"terrain": "hills"} for label in [*hills, "1210"]}
    assert ("1210" in morning(hexes=hexes).do("scout").chart) == seen


@pytest.mark.parametrize(
    ("label", "details", "seen"),
    [
        ("1011", {"height": 29}, False),
        ("1011", {"height": 30}, True),
        ("1012", {"height": 99}, False),
        ("1012", {"height": 100}, True),
        ("1013", {"height": 900}, False),
        ("1011", {"height": 100, "found": "scouting"}, False),
        ("1011", {"height": 100, "found": "never"}, False),
    ],
)
def test_landmarks_show_by_their_height(label, details, seen):
    assert morning(hexes={label: feature("Spire", **details)}).do("scout").marks(label) == ["Spire"] * seen


def test_a_far_landmark_shows_neither_its_ground_nor_its_text_until_it_is_reached():
    trek = morning(hexes={"1012": feature("Spire", height=100, text="A door stands open.")})
    charted = trek.do("scout").chart["1012"]
    assert (charted.terrain, charted.features[0]["text"]) == (None, "")
    assert "reaches Spire. A door stands open." in trek.go("s s").told


@pytest.mark.parametrize(("weather", "hexes"), [(7, 10), (4, 7)])
def test_the_option_shows_the_neighbours_without_scouting(weather, hexes):
    trek = morning(rules={"journeys": {"sees_neighbours": True}}, weather=weather)
    assert len(trek.go("s").chart) == hexes
