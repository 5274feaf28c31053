import pytest

from tests.rules.kit import EMPTY_HANDED, barrier, food, morning, path, set_out, walker

CARTER = [walker(), walker("Dobbin", kind="heavy_horse"), {"name": "Cart", "kind": "cart"}]


def cost(trek):
    """Of a step south."""
    before, step = trek.now.party.mp, trek.go("s")
    assert step.party.hex == "1011"
    return before - step.party.mp


@pytest.mark.parametrize(
    ("speed", "weather", "mp", "forced"),
    [(10, 7, 2, 3), (25, 7, 5, 7), (29, 7, 5, 7), (40, 9, 10, 15), (40, 3, 6, 9), (10, 3, 1, 1)],
)
def test_mp_follow_speed_and_a_forced_march_adds_half_after_the_weather(speed, weather, mp, forced):
    trek = morning(members=[walker(speed=speed)], weather=weather)
    assert (trek.now.party.mp, trek.do("force_march").party.mp) == (mp, forced)


def test_each_of_a_persons_four_speeds_has_its_mp():
    trek = morning(members=[walker(f"At {speed}", speed=speed) for speed in (10, 20, 30, 40)])
    assert [member["mp"] for member in trek.now.party.members] == [2, 4, 6, 8]
    assert [member["mp"] for member in trek.do("force_march").party.members] == [3, 6, 9, 12]


def test_a_late_forced_march_adds_half_of_the_whole_day_once():
    trek = morning()
    trek.go("s s s s")
    assert trek.do("force_march").party.mp == 4
    assert trek.refuses("force_march").startswith("already_forced")


def test_no_points_carry_over():
    trek = set_out()
    trek.days(1, "s")
    assert trek.dawn().party.mp == 8


@pytest.mark.parametrize(
    ("terrains", "mp"),
    [
        ("plains farmland", 2),
        ("forest hills wooded_hills barrens tundra desert", 3),
        ("jungle swamp mountains peaks", 4),
    ],
)
def test_a_step_costs_by_the_hex_entered_and_one_less_by_road_or_trail(terrains, mp):
    for terrain in terrains.split():
        ways = ([], [path("road", "1010 1011")], [path("trail", "1010 1011")], [path("road", "1011 1012")])
        assert [cost(morning(hexes={"1011": {"terrain": terrain}}, paths=way)) for way in ways] == [
            mp,
            mp - 1,
            mp - 1,
            mp,
        ]


@pytest.mark.parametrize("kind", ["river", "canyon"])
@pytest.mark.parametrize(("crossing", "mp"), [(None, 4), ("ford", 3), ("ferry", 3), ("bridge", 2)])
def test_a_barrier_adds_to_the_step(kind, crossing, mp):
    assert cost(morning(barriers=[barrier(kind, "1011 1010", crossing)])) == mp


@pytest.mark.parametrize(("way", "mp"), [(None, 4), ("road", 1), ("trail", 2), ("river", 2), ("stream", 4)])
def test_entering_a_rivers_hex_crosses_it_unless_the_step_follows_it(way, mp):
    assert cost(morning(paths=[path("river", "1011 1111"), *[path(way, "1010 1011")] * bool(way)])) == mp


def test_a_stream_costs_nothing_and_nor_does_leaving_a_river():
    assert cost(morning(paths=[path("stream", "1011 1111"), path("river", "1010 1110")])) == 2


@pytest.mark.parametrize(("crossing", "mp"), [(None, 3), ("ford", 2)])
def test_a_step_pays_for_one_crossing_and_the_barrier_decides(crossing, mp):
    paths = [path("river", "1011 1111"), path("road", "1010 1011")]
    assert cost(morning(paths=paths, barriers=[barrier("river", "1010 1011", crossing)])) == mp


def test_the_log_tells_the_way():
    trek = morning(paths=[path("river", "1011 1111"), path("trail", "1010 1011")])
    assert "goes south along the trail across the river by the ford into 1011 (plains) for 2 MP." in trek.go("s").told


def test_dropping_load_works_out_the_mp_again():
    trek = morning(members=[{"name": "Wren", "gear": 5}], party=EMPTY_HANDED | {"supplies": [food(18)]})
    assert trek.go("s").party.mp == 2
    assert trek.do("drop", supplies=[food(18)]).party.mp == 6
    assert trek.do("add_cargo", name="Anvil", weight=30).party.mp == 0
    assert "Wren is unable to move under 35 stone. Drop some load" in trek.refuses("move", direction="s")


@pytest.mark.parametrize(("terrain", "mp"), [("swamp", 1), ("mountains", 1), ("sea", 1), ("peaks", 2)])
def test_flyers_keep_their_mp_and_pay_by_the_hex(terrain, mp):
    members = [walker(rides="Roc"), walker("Roc", kind="light_horse", flies=True), walker("Imp", flies=True)]
    trek = morning(members=members, hexes={"1011": {"terrain": terrain}}, barriers=[barrier("canyon", "1010 1011")])
    assert (trek.now.party.mp, cost(trek)) == (8, mp)


def test_one_walker_grounds_the_party():
    assert cost(morning(members=[walker(flies=True), walker("Tor")])) == 2


@pytest.mark.parametrize("terrain", ["desert", "forest", "jungle", "swamp", "mountains"])
def test_wheels_need_a_road_in_bad_country(terrain):
    trek = morning(members=CARTER, terrain=terrain, paths=[path("road", "1010 1011")])
    assert trek.go("n").party.hex == "1010"
    assert "wheels need a road" in trek.refuses("move", direction="n")
    assert trek.go("s").party.hex == "1011"


def test_wheels_cross_open_hills():
    assert cost(morning(members=CARTER, terrain="hills")) == 3


def test_the_referee_can_override_a_refusal():
    trek = morning("@ \n M", members=[walker(speed=10)])
    trek.do("reveal", hex="0102")
    trek.refuses("move", direction="s")
    step = trek.do("move", direction="s", override=True)
    assert (step.party.hex, step.party.mp) == ("0102", 0)


def test_a_step_that_overrides_a_rest_ends_it_and_is_paid_for():
    trek = morning()
    trek.do("rest")
    party = trek.do("move", direction="s", override=True).party
    assert (party.resting, party.mp) == (False, 6)
