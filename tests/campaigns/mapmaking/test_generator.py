import hashlib
import re
from collections import Counter
from dataclasses import fields, is_dataclass
from itertools import pairwise, product
from typing import get_args

import pytest

from campaigns.common.exceptions import BadFile
from campaigns.mapmaking.generator import CLIMATES, LARGEST, SMALLEST, generate, make_land
from campaigns.mapmaking.generator.chance import Chance
from campaigns.mapmaking.generator.data_files import Sort, climate_named, data, sites_of
from campaigns.mapmaking.generator.phrases import Wording
from campaigns.maps.open_land import open_land
from rules.core.hexes import Layout, parse_label
from rules.core.places import SETTLEMENTS
from rules.rulesets import ruleset_for

pytestmark = pytest.mark.slow

WATER = {"sea", "lake"}
SIZES = [(8, 8), (30, 20), (9, 31), (16, 12)]
LINK = re.compile(r"\[\[(.+?)\]\]")
ORDERS = [
    (f"seed {number}", *SIZES[number % 4], climate, list(Layout)[(number + number // 4) % 4])
    for number, (climate, _) in enumerate(product(CLIMATES, range(4)))
]


@pytest.fixture(scope="module")
def drafts():
    return [generate(*order) for order in ORDERS]


def features(draft):
    return {number: feature for number, hex in draft.hexes.items() for feature in hex.features}


def steps(draft, *kinds):
    return [path.waypoints for path in draft.paths if path.kind in kinds]


def reached(start, onward):
    found = [start]
    for number in found:
        found.extend(other for other in dict.fromkeys(onward(number)) if other not in found)
    return set(found)


def content_of(part):
    """As `astuple`, without the fields that only say where a value came from."""
    if is_dataclass(part):
        return tuple(content_of(getattr(part, field.name)) for field in fields(part) if field.compare)
    return [content_of(each) for each in part] if isinstance(part, list) else part


def test_a_seed_gives_the_same_map_on_every_python():
    # Changing a stage or a word list changes every seed's map, and this fingerprint with it.
    draft = generate("fingerprint", 20, 14, "arid")
    whole = [[content_of(part) for part in parts] for parts in (draft.hexes.values(), draft.paths, draft.barriers)]
    assert (
        hashlib.sha256(repr([whole, draft.tribes, draft.pages, draft.reminders, draft.wanderers]).encode()).hexdigest()[
            :16
        ]
        == "f979e3f3bc03ee63"
    )


def test_any_text_is_a_seed_and_each_gives_its_own_map():
    seeds = ["", " ", "1", "01", "ß", "\0", "\ud800", "{word}", "x" * 10_000]
    assert len({repr(generate(seed, 8, 8, "cold").hexes) for seed in seeds}) == len(seeds)


@pytest.mark.parametrize("size", [(SMALLEST - 1, 20), (20, 0), (-9, -9), (LARGEST + 1, 20), (20, 10**12)])
def test_a_size_out_of_range_is_refused_with_the_range(size):
    with pytest.raises(BadFile, match=f"{SMALLEST} to {LARGEST}"):
        generate("a", *size, "temperate")


def test_an_unknown_climate_is_refused_by_name():
    with pytest.raises(BadFile, match="lunar"):
        generate("a", 10, 10, "lunar")


def test_a_map_has_the_size_and_layout_asked_for(drafts):
    for (_, columns, rows, _, layout), draft in zip(ORDERS, drafts, strict=True):
        assert set(draft.hexes) == set(product(range(1, columns + 1), range(1, rows + 1)))
        assert draft.layout == layout


def test_terrain_lies_in_patches_and_suits_the_climate(drafts):
    strangers = {
        "temperate": {"desert", "jungle", "tundra"},
        "cold": {"desert", "jungle"},
        "arid": {"tundra", "jungle"},
    }
    for order, draft in zip(ORDERS, drafts, strict=True):
        terrain = {number: hex.terrain for number, hex in draft.hexes.items()}
        alone = [n for n in terrain if all(terrain.get(draft.across(n, side)) != terrain[n] for side in range(6))]
        assert len(alone) < len(terrain) / 5
        assert not strangers.get(order[3], set()) & set(terrain.values())


def test_water_runs_downhill_to_a_lake_the_sea_or_the_edge_and_never_shrinks(drafts):
    for order, draft in zip(ORDERS, drafts, strict=True):
        land = make_land(*order)
        height = dict(zip(land.numbers, land.height, strict=True))
        onward = dict(steps(draft, "stream", "river"))
        assert len(onward) == len(steps(draft, "stream", "river"))
        for above, below in onward.items():
            assert height[below] < height[above]
            at_edge = any(draft.across(below, side) not in draft.hexes for side in range(6))
            assert below in onward or draft.hexes[below].terrain in WATER or at_edge
        assert not {below for _, below in steps(draft, "river")} & {above for above, _ in steps(draft, "stream")}
    assert sum(bool(steps(draft, "river")) for draft in drafts) > len(drafts) / 3


def test_ways_keep_to_land_and_join_all_the_settlements_of_an_island(drafts):
    for draft in drafts:
        dry = {number for number, hex in draft.hexes.items() if hex.terrain not in WATER}
        ways = steps(draft, "road", "trail")
        assert all(draft.edge(*step) and dry.issuperset(step) for step in ways)
        homes = {number for number, feature in features(draft).items() if feature.kind in SETTLEMENTS}
        start = parse_label(open_land(draft, ruleset_for("acks", {}).terrains))
        island = reached(start, lambda n, d=draft, dry=dry: dry.intersection(d.across(n, side) for side in range(6)))
        assert homes & island <= reached(start, lambda n, ways=ways: [end for s in ways if n in s for end in s])


def test_a_way_pays_for_a_river_only_at_a_named_place_and_never_twice_running(drafts):
    kinds = Counter()
    for draft in drafts:
        along = {frozenset(step) for step in steps(draft, "river")}
        wet = {number for step in along for number in step}
        for step in steps(draft, "road", "trail"):
            if frozenset(step) not in along and wet.intersection(step):
                [crossing] = wet.intersection(step)
                kinds[features(draft)[crossing].kind] += 1
    assert {"bridge", "ford"} <= set(kinds) <= {"bridge", "ford", *SETTLEMENTS}


def test_a_canyon_is_bridged_where_a_way_meets_it_and_cuts_no_river(drafts):
    for draft in drafts:
        paths = draft.path_edges()
        for edge, barrier in draft.barrier_edges().items():
            assert paths.get(edge, set()) <= {"road", "trail"}
            assert barrier.crossing == ("bridge" if edge in paths else None)
    assert any(draft.barriers for draft in drafts)


def test_a_party_starts_in_a_town_where_the_plot_begins(drafts):
    for draft in drafts:
        hex = draft.hexes[parse_label(open_land(draft, ruleset_for("acks", {}).terrains))]
        assert (hex.features[0].kind, hex.zone) == ("town", "civilized")
        assert any(plot["name"] in hex.features[0].notes for plot in data("plots")["plots"])


def test_zones_go_by_distance_from_settlements(drafts):
    for draft in drafts:
        homes = [draft.layout.hex_at(*n) for n, feature in features(draft).items() if feature.kind in SETTLEMENTS]
        for number, hex in draft.hexes.items():
            distance = min(map(draft.layout.hex_at(*number).distance, homes))
            assert distance in {"civilized": range(4), "borderlands": range(8), "wilderness": range(1, 99)}[hex.zone]


def test_even_a_small_map_has_a_landmark_and_hidden_sites_that_rumours_lead_to(drafts):
    for draft in drafts:
        places = features(draft).values()
        talk = " ".join(place.notes for place in places if place.kind in SETTLEMENTS)
        assert {place.found for place in places} == {"entering", "scouting", "never"}
        assert any(place.height and place.kind not in SETTLEMENTS for place in places)
        assert all(f"[[{place.name}]]" in talk for place in places if place.found != "entering")


def test_every_place_has_its_own_words_and_players_read_no_link(drafts):
    for draft in drafts:
        places = features(draft).values()
        assert len({place.text for place in places}) == len({place.notes for place in places}) == len(places)
        for place in places:
            assert not re.search(r"[{}|\[\]]", place.name + place.text + LINK.sub("", place.notes))


def test_no_name_repeats_even_on_a_large_map():
    draft = generate("large", 70, 70, "temperate")
    regions = {hex.region for hex in draft.hexes.values() if hex.region}
    names = [*(place.name for place in features(draft).values()), *regions, *draft.tribes.values()]
    assert len({name.lower() for name in names}) == len(names) > 400
    assert set(draft.tribes) <= regions


@pytest.mark.parametrize("climate", CLIMATES)
def test_names_never_run_out(climate):
    wording = Wording(climate_named(climate), Chance("a", "words"))
    assert len({wording.name(["The Well"]) for _ in range(300)}) == 300


def test_every_link_names_one_thing_and_every_page_is_tied_to_the_key(drafts):
    for draft in drafts:
        places, pages = {place.name for place in features(draft).values()}, {page.name for page in draft.pages}
        in_the_key = set(LINK.findall(" ".join(place.notes for place in features(draft).values())))
        assert Counter(page.kind for page in draft.pages) == {"plot": 1, "faction": 3, "person": 3}
        assert in_the_key - places == pages
        for page in draft.pages:
            links = set(LINK.findall(page.text))
            assert links & places
            assert all(parse_label(label) in draft.hexes for label in links - places - pages)
            assert not re.search(r"[{}|]", page.text)


def test_a_rumours_place_is_as_far_as_it_says_and_that_way(drafts):
    for draft in drafts:
        where = {place.name: draft.layout.hex_at(*number) for number, place in features(draft).items()}
        headings = {draft.layout.heading(side): side for side in range(6)}
        rumours = [(p.name, line) for p in features(draft).values() for line in re.findall(r"(?m)^\d+\. .*", p.notes)]
        assert len(rumours) >= 5
        for home, rumour in rumours:
            name, distance, heading = re.search(r"\[\[(.+?)\]\].* \((\d+) hex(?:es)? (\S+)\)$", rumour).groups()
            assert where[home].distance(where[name]) == int(distance)
            assert where[home].step(headings[heading]).distance(where[name]) == int(distance) - 1


def test_the_place_in_a_factions_rumour_holds_its_business(drafts):
    for draft in drafts:
        notes = {place.name: place.notes for place in features(draft).values()}
        town = draft.hexes[parse_label(open_land(draft, ruleset_for("acks", {}).terrains))].features[0]
        rumoured = [LINK.search(line)[1] for line in re.findall(r"(?m)^\d+\. .*", town.notes)[-3:]]
        for page, place in zip((page for page in draft.pages if page.kind == "faction"), rumoured, strict=True):
            assert f"[[{page.name}]]" in notes[place]
            assert f"[[{place}]]" in page.text


def test_a_wanderer_walks_over_land_to_the_town(drafts):
    for draft in drafts:
        [wanderer] = draft.wanderers
        assert (
            wanderer.route[0] != wanderer.route[-1] == parse_label(open_land(draft, ruleset_for("acks", {}).terrains))
        )
        assert all(draft.edge(*step) for step in pairwise(wanderer.route))
        assert not {draft.hexes[number].terrain for number in wanderer.route} & WATER


def test_the_seers_thirty_days_are_a_reminder_of_the_same_monster(drafts):
    seers = 0
    for draft in drafts:
        assert not re.search(r"[{}\[\]]", " ".join(each.text for each in draft.reminders + draft.wanderers))
        for number, place in features(draft).items():
            if said := re.search(r"said that (.+) will come from \[\[(.+?)\]\] in thirty days", place.notes):
                seers += 1
                [due] = [each for each in draft.reminders if each.at == number and "seer" in each.text]
                assert (due.days, due.once_found, f"{said[1]} comes from {said[2]}" in due.text) == (30, False, True)
    assert seers


def test_a_sites_deadline_belongs_to_a_hook_that_names_that_day():
    words = {2: "two days", 6: "six nights", 7: "next week", 9: "nine days", 40: "forty days"}
    deadlines = [(site, each) for sort in get_args(Sort) for site in sites_of(sort) for each in site.deadlines]
    assert sorted(each["days"] for site, each in deadlines if words[each["days"]] in site.hooks[each["hook"]]) == [
        *words
    ]
