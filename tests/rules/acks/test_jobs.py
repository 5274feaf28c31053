import pytest

from tests.rules.kit import morning, walker

BAND = [walker(), walker("Tor", speed=30), walker("Bess", kind="mule"), walker("Fang", kind="dog")]


def test_jobs_are_paid_at_once_by_those_who_do_them():
    step = morning(members=BAND).do("assign", hunt=["Wren"], forage=["Tor", "Bess"])
    assert [member["mp"] for member in step.party.members] == [0, 5, 7, 8]
    assert step.told == "Tor forages; Bess grazes; Wren hunts today."


def test_a_faster_member_forages_without_slowing_the_party():
    assert morning(members=BAND).do("assign", forage=["Wren"]).party.mp == 6


@pytest.mark.parametrize(
    ("jobs", "answer"),
    [
        ({"hunt": ["Tor"], "forage": ["Wren"]}, "It takes 8 MP to hunt, and Tor has 6."),
        ({"hunt": ["Bess"]}, "Bess (mule) cannot hunt."),
        ({"forage": ["Fang"]}, "Fang (dog) cannot forage."),
        ({"hunt": ["Wren"], "forage": ["Wren"]}, "but not both"),
        ({"forage": ["Wern"]}, "Did you mean Wren?"),
        ({}, "at least one member"),
    ],
)
def test_an_impossible_job_is_refused_with_its_reason(jobs, answer):
    assert answer in morning(members=BAND).refuses("assign", **jobs)


def test_a_member_has_one_job_a_day_and_jobs_come_before_the_first_step():
    trek = morning(members=BAND, weather=9)
    trek.do("assign", forage=["Wren"])
    assert trek.refuses("assign", hunt=["Wren"]).startswith("has_a_job")
    trek.go("s")
    assert trek.refuses("assign", forage=["Tor"]).startswith("too_late")


def test_the_option_lets_a_slow_member_hunt_for_all_they_have():
    assert (
        morning(members=BAND, rules={"jobs": {"slow_hunters": True}}).do("assign", hunt=["Tor"]).member("Tor").mp == 0
    )


def test_a_rider_pays_from_the_mounts_mp():
    trek = morning(members=[walker(rides="Ash"), walker("Ash", kind="light_horse", speed=80)])
    step = trek.do("assign", hunt=["Wren"])
    assert (step.member().mp, step.member("Ash").mp) == (8, 8)
