from tests.rules.kit import morning, set_out


def test_undo_goes_back_order_by_order_and_skips_refusals():
    trek = set_out()
    start, dawn = trek.now, trek.dawn()
    trek.do("reveal", hex="0505", radius=2)
    trek.refuses("start_day")
    assert trek.do("undo").party == dawn.party
    assert trek.do("undo").players == start.players
    assert trek.refuses("undo").startswith("nothing_to_undo")


def test_undo_takes_travel_back_a_day_at_a_time():
    trek = set_out()
    trek.do("travel", to="1020")
    assert [trek.do("undo").party.hex for _ in range(3)] == ["1018", "1014", "1010"]


def test_undoing_the_finding_of_bearings_makes_the_chart_wrong_again():
    trek = morning()
    astray = trek.go("s", navigation=1, drift=1)
    trek.do("orient")
    step = trek.do("undo")
    assert (step.party, step.chart) == (astray.party, astray.chart)


def test_repeating_an_undone_order_repeats_its_dice_unless_they_are_fresh():
    trek = set_out()
    first = trek.do("encounter").rolls
    trek.do("undo")
    assert trek.do("encounter").rolls == first
    trek.do("undo")
    assert trek.do("encounter", fresh_dice=True).rolls != first


def test_changing_a_roll_takes_back_what_followed_and_plays_its_order_again():
    trek = morning()
    trek.go("s", navigation=1, drift=1)
    trek.camp()
    step = trek.do("change_roll", roll="drift", total=6)
    assert (step.party.hex, step.party.phase, step.party.lost) == ("1011", "day", True)
    assert trek.do("undo").party.hex == "1010"


def test_changing_a_roll_keeps_the_orders_other_dice_even_fresh_ones():
    trek = set_out()
    before = trek.do("encounter", fresh_dice=True)
    after = trek.do("change_roll", roll="reaction", total=12)
    assert (after.party.encounter.reaction, after.rolls[:-1]) == ("friendly", before.rolls[:-1])


def test_a_roll_in_the_middle_of_a_journey_can_be_changed():
    trek = set_out()
    trek.do("travel", to="1020")
    assert trek.do("change_roll", roll="encounter", index=5, total=6).party.hex == "1016"


def test_a_change_that_cannot_be_made_is_refused():
    trek = morning()
    assert trek.refuses("change_roll", roll="drift", total=1).startswith("unknown_roll")
    assert trek.refuses("change_roll", roll="weather", total=1).startswith("impossible_roll")
    assert trek.refuses("change_roll", roll="weather", total=9, entry="77").startswith("unknown_roll")
