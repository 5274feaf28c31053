import pytest

from tests.rules.kit import food, morning, set_out


def test_a_cache_waits_in_its_hex():
    trek = morning(party={"cargo": [{"name": "Idol", "weight": 9}]})
    left = trek.do("drop", supplies=[food(50)], water=10, containers=10, cargo=["Idol"])
    assert left.told == "The party leaves 50 average iron rations, 10 water, 10 containers and Idol in 1010."
    trek.go("s")
    assert trek.refuses("pick_up").startswith("no_cache")
    trek.go("n")
    party = trek.do("pick_up").party
    assert (party.food, party.water, party.containers, len(party.cargo), party.caches) == (200, 400, 400, 1, [])


@pytest.mark.parametrize(("days", "dungeon", "spoils_in"), [(6, False, [1]), (7, False, []), (1, True, [])])
def test_food_ages_in_a_cache(days, dungeon, spoils_in):
    trek = set_out(party={"supplies": [food(5, "rations")]})
    trek.do("drop", supplies=[food(5, "rations")], dungeon=dungeon)
    trek.days(days)
    assert [lot["spoils_in"] for lot in trek.do("pick_up").party.supplies] == spoils_in


def test_water_without_a_container_is_poured_out():
    party = set_out().do("drop", water=100).party
    assert (party.water, party.caches) == (300, [])


@pytest.mark.parametrize(
    "fields", [{}, {"water": 401}, {"containers": 401}, {"supplies": [food(1, "fodder")]}, {"cargo": ["Idol"]}]
)
def test_only_what_the_party_has_can_be_dropped(fields):
    assert set_out().refuses("drop", **fields).endswith(".")


def test_a_lost_party_looks_for_its_cache_in_the_wrong_place():
    trek = morning()
    trek.do("drop", supplies=[food(5)])
    trek.go("s", navigation=1, drift=1)
    trek.go("n", drift=6)
    step = trek.do("pick_up")
    assert ("no sign" in step.told, step.party.food, len(step.party.caches)) == (True, 195, 1)


def test_a_cache_left_while_lost_moves_with_the_chart():
    trek = morning()
    trek.go("s", navigation=1, drift=1)
    assert trek.do("drop", containers=1).players.party.caches[0]["hex"] == "1011"
    assert trek.do("orient").players.party.caches[0]["hex"] == "0911"


def test_changing_a_roll_takes_back_the_caches_left_and_lifted_since():
    trek = morning()
    trek.do("drop", supplies=[food(5)])
    trek.do("pick_up")
    trek.do("drop", supplies=[food(7)])
    assert trek.do("change_roll", roll="weather", total=8).party.food == 200
    assert trek.refuses("show_caches").startswith("no_cache")
