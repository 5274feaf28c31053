from dataclasses import fields

import pytest

from rules.core.hexes import Layout
from rules.core.members import Member
from rules.core.party import Party, Today
from rules.core.refusal import Refusal
from rules.expedition.planner import Plans
from rules.expedition.scene import Scene
from rules.expedition.turn import Turn
from rules.forecast import knowledge
from rules.forecast.knowledge import as_players_know_it
from rules.forecast.question import Question
from rules.forecast.runs import SEED, Journey, dice_of_run
from rules.rulesets import RULESETS
from tests.rules.kit import EMPTY_HANDED, QUIET_DICE, feature, food, morning, path, set_out, walker

TOWN = {"1010": feature("Ford", kind="town")}
CALM = {"encounters": {"halt": False}, "journeys": {"low_supplies_days": 0}}
each_ruleset = pytest.mark.parametrize("ruleset", RULESETS)


def scene_of(trek, referee=True):
    game = trek.game
    scene = Scene(game.ruleset, game.world, game.party)
    return scene if referee else as_players_know_it(scene, game.world.chart)


def forecast(trek, to, runs=40, referee=True):
    goal = trek.game.world.layout.parse(to)
    return Question(scene=scene_of(trek, referee), goal=goal, runs=runs, referee=referee).answer()


@each_ruleset
@pytest.mark.parametrize("number", range(4))
def test_a_run_takes_as_long_as_real_orders_with_its_dice(ruleset, number):
    road = [path("road", " ".join(f"10{row:02}" for row in range(1, 21)))]
    rules = CALM | ({"lost": {"roads_put_it_off": True}} if ruleset == "odnd" else {})
    dice, seed = dict.fromkeys(QUIET_DICE[ruleset]), f"{SEED}/{number}"
    trek = set_out(ruleset=ruleset, terrain="hills", paths=road, rules=rules, dice=dice, seed=seed)
    trek.do("reveal", hex="1015", radius=6)
    run = Journey(scene_of(trek), trek.game.world.layout.parse("1020"), dice_of_run(number), Plans()).play(30)

    step = trek.do("travel", to="1020")

    assert (step.party.hex, step.party.day) == ("1020", run.days)
    assert run.encounter == ("Encounter:" in step.told)


@each_ruleset
def test_leaving_out_the_log_changes_no_run(ruleset, monkeypatch):
    members = [{"name": "Ada", "hp": 5}, {"name": "Bo", "hp": 5}, {"name": "Mule", "kind": "mule", "hp": 5}]
    trek = set_out(ruleset=ruleset, terrain="jungle", members=members, hexes=TOWN)
    unlogged = forecast(trek, "1016", runs=15)

    monkeypatch.setattr("rules.forecast.runs.UnloggedTurn", Turn)

    assert forecast(trek, "1016", runs=15) == unlogged


def test_no_run_is_played_twice_and_their_order_does_not_matter():
    trek = set_out(party=EMPTY_HANDED | {"coins": 9_000}, hexes=TOWN)
    question, played = Question(scene=scene_of(trek), goal=Layout.EVEN_Q.parse("1015"), runs=110, referee=True), []

    def backwards(basket, numbers):
        played.extend((basket, number) for number in numbers)
        return ({number: question.run(basket, number)} for number in reversed(numbers))

    *_, outlook = question.steps(backwards)

    assert (outlook, outlook.advice.checked.runs) == (forecast(trek, "1015", runs=110), 110)
    assert len(played) == len(set(played))


@each_ruleset
def test_a_forecast_is_repeatable_whatever_the_campaigns_seed_and_counts_every_run(ruleset):
    first, second = (forecast(set_out(ruleset=ruleset, terrain="forest", seed=seed), "1016") for seed in (1, 2))

    assert first == second
    assert sum(day.runs for day in first.tally.arrivals) + first.tally.never == 40
    assert 0 < first.tally.lost < 40 + (ruleset == "watches")  # where it is an even chance in every hex
    assert first.tally.encounter > 0
    assert first.advice.verdict == "enough"


def test_the_chance_of_getting_lost_is_that_of_the_navigation_throw():
    """Forest needs 7 on a d20, or 9 in the 9 of 35 days of travel that have bad weather: 32.6%."""
    tally = forecast(set_out(terrain="forest"), "1011", runs=600).tally

    assert tally.lost / 600 == pytest.approx(0.326, abs=0.05)


@each_ruleset
def test_runs_that_never_arrive_are_counted_and_nothing_is_enough(ruleset):
    outlook = forecast(set_out(". @ ~ .", ruleset=ruleset), "0401", runs=5)

    assert (outlook.tally.never, outlook.tally.arrivals, outlook.tally.usual_days) == (5, [], None)
    assert (outlook.advice.verdict, outlook.advice.purchases) == ("nothing_is_enough", [])
    assert "never gets there" in outlook.advice.text


def test_runs_go_on_past_an_open_encounter_a_skirmish_and_the_fallen():
    trek = morning(members=[walker(), walker("Pip", hp=1), {"name": "Mule", "kind": "mule", "hp": 1}])
    for name in ("Pip", "Mule"):
        trek.do("adjust_member", member=name, changes={"hp": 0})
    trek.do("encounter")
    trek.do("open_skirmish")

    tally = forecast(trek, "1011").tally

    assert (tally.never, tally.fallen) == (0, 0)
    assert tally.encounter < 40


@each_ruleset
def test_buying_the_advice_gives_the_forecast_that_it_promised(ruleset):
    members = [{"name": "Ada", "hp": 9}, {"name": "Mule", "kind": "mule"}]
    trek = set_out(ruleset=ruleset, members=members, party=EMPTY_HANDED | {"coins": 9_000}, hexes=TOWN)
    before = forecast(trek, "1017", runs=120)
    advice = before.advice
    assert before.tally.safe < 108
    assert (advice.verdict, advice.obstacle) == ("buy", None)

    for purchase in advice.purchases:
        trek.do("buy", kind=purchase.kind, count=purchase.count)

    after = forecast(trek, "1017", runs=120)
    assert (after.tally, after.advice.verdict) == (advice.checked, "enough")
    assert after.tally.safe >= 108
    assert trek.now.party.coins == 9_000 - advice.price


def test_no_purchase_is_enough_when_the_water_weighs_too_much():
    trek = set_out(members=[{"name": "Ada", "gear": 9}], party=EMPTY_HANDED, terrain="barrens", hexes=TOWN)

    advice = forecast(trek, "1020", runs=10).advice

    assert advice.verdict == "nothing_is_enough"
    assert "weigh too much" in advice.text


def test_empty_containers_are_no_help_away_from_water():
    advice = forecast(set_out(party=EMPTY_HANDED | {"supplies": [food(50)]}), "1018", runs=10).advice

    assert "no water here" in advice.text


def test_the_advice_says_why_it_cannot_be_bought():
    trek = set_out(party={"supplies": [], "coins": 1})

    assert forecast(trek, "1018").advice.obstacle == "The purse holds only 1 cp."
    assert "no market" in forecast(trek, "1018", referee=False).advice.obstacle


def test_a_players_forecast_guesses_at_blanks_and_says_so():
    trek = set_out(". @ ~ .")

    outlook = forecast(trek, "0401", referee=False)

    assert outlook.tally.never == 0
    assert outlook.assumptions[0].startswith("2 hexes on the route are uncharted, and taken to be hills")


def test_a_lost_party_with_a_hidden_encounter_looks_like_any_other_to_its_players():
    found, lost = (morning(zone=zone) for zone in ("wilderness", "borderlands"))
    for trek, navigation in ((found, 20), (lost, 1)):
        trek.go("s", navigation=navigation, drift=2)
        trek.camp()
        trek.dawn(navigation=navigation)
    lost.do("encounter", name="Gorgon")
    assert lost.game.party.hex != found.game.party.hex

    assert scene_of(lost, referee=False).party == scene_of(found, referee=False).party
    assert forecast(lost, "1016", referee=False) == forecast(found, "1016", referee=False)
    assert forecast(lost, "1016") != forecast(found, "1016")


def test_players_keep_the_rest_that_they_owe():
    trek = set_out(ruleset="odnd")
    trek.days(6, "s")

    assert forecast(trek, "1017", referee=False).tally.arrivals[0].days == 2


@pytest.mark.parametrize(
    ("kind", "taken"),
    [(Party, knowledge._OF_A_PARTY), (Today, knowledge._OF_TODAY), (Member, knowledge._OF_A_MEMBER)],
)
def test_what_players_forecasts_take_holds_no_secret(kind, taken):
    secrets = {"hex", "lost", "trail", "counts", "rolled", "encounters", "skirmish", "caches"}
    secrets |= {"navigated", "drift", "road_discount", "last_hazard"}

    assert set(taken.split()) <= {field.name for field in fields(kind)} - secrets


@pytest.mark.parametrize(
    ("to", "runs", "code"), [("1010", 1, "already_there"), ("10.200", 1, "too_far"), ("1060", 10_000, "too_many_runs")]
)
def test_what_cannot_be_forecast_is_refused(to, runs, code):
    with pytest.raises(Refusal) as refused:
        forecast(set_out(), to, runs)

    assert refused.value.code == code


def test_a_referee_is_told_at_once_of_a_goal_that_can_never_be_entered():
    with pytest.raises(Refusal, match="0301 is sea"):
        forecast(set_out("@ . ~"), "0301")


@each_ruleset
@pytest.mark.parametrize("charted", [0, 12])
def test_sharing_plans_between_runs_changes_none_of_them(ruleset, charted):
    ground = {f"{c:02}{r:02}": {"terrain": "swamp"} for c in range(1, 21) for r in range(1, 21) if (c * r) % 3 == 1}
    trek = set_out(ruleset=ruleset, terrain="forest", hexes=ground, paths=[path("road", "1010 1111 1112 1113 1114")])
    trek.do("reveal", hex="1010", radius=charted)
    scene, goal, plans = scene_of(trek), trek.game.world.layout.parse("1018"), Plans()

    shared = [Journey(scene, goal, dice_of_run(number), plans).play(20) for number in range(20)]

    assert shared == [Journey(scene, goal, dice_of_run(number), Plans()).play(20) for number in range(20)]
    assert any(run.lost for run in shared)


@pytest.mark.parametrize("to", ["1015", "1011"])
def test_a_referees_forecast_ends_in_the_true_hex_though_the_party_believes_itself_elsewhere(to):
    trek = set_out()
    trek.do("place", hex="1011")
    trek.do("place", hex="0808", secretly=True)
    assert forecast(trek, to, runs=10).tally.never == 0
    with pytest.raises(Refusal, match="already in 0808"):
        forecast(trek, "0808")
    with pytest.raises(Refusal, match="already in 1011"):
        forecast(trek, "1011", referee=False)
