"""What a drafted recap says."""

import re

import pytest

from campaigns.journal.ways import Way, step_in
from campaigns.lifecycle.services.demo import add_demo
from campaigns.maps.locks import editing_map
from campaigns.maps.models import Feature
from rules.rulesets import RULESETS
from tests.campaigns.recaps.conftest import Chronicler
from tests.cast import Actor

pytestmark = pytest.mark.usefixtures("no_pictures")


def put(map, name, column, row, **details):
    with editing_map(map):
        Feature.objects.create(map=map, column=column, row=row, key=name, position=0, name=name, kind="ruin", **details)


def test_a_session_reads_as_a_person_would_post_it(cast, referee, player):
    put(cast.map, "St. Orm's Well", 3, 1, text="It is dry. A rope hangs in it.", found="entering")
    player.pin("0301", "Something in a well", kind="rumour")
    referee.pin("0505", "A dragon", kind="rumour", truth="false")
    referee.march("n", "n")
    referee.meet("Wolves", 7, outcome="defeated", text="Ada lost a boot", xp=140, treasure=[{"coins": 60}])
    referee.play("stay", days=3)
    referee.play("add_cargo", name="The Jade Owl", value="250 gp")

    draft = referee.draft()
    assert draft["text"].splitlines() == [
        "Day 1: They left Old Tower and went north through plains to St. Orm's Well.",
        "Days 2 to 4: They rested at St. Orm's Well.",
        "",
        "Encounters: On day 1 they defeated 7 wolves. Ada lost a boot.",
        "Found: St. Orm's Well (0301).",
        "Treasure: Gold coins (60 gp) and the Jade Owl (250 gp). That is 310 gp in all.",
        "",
        "Still only rumour:",
        "“A dragon” (0505)",
        "",
        "We leave them at St. Orm's Well, with food for 8 days and water for 4 days.",
    ]
    assert (draft["title"], draft["xp"], draft["members"]) == ("Session 1", 450, ["Ada"])


@pytest.mark.parametrize("ruleset", RULESETS)
def test_every_rulesets_steps_become_one_sentence_a_day_with_no_costs(cast, ruleset):
    party = add_demo(ruleset, cast.referee.user)
    referee = Chronicler(Actor(party.campaign.seats.get()), party)
    referee.play("travel", to="1505", days=2)
    referee.play("add_cargo", name="Idol", value="10 gp")

    steps = [e["text"] for entry in referee.log() for e in entry["events"] if e["type"] in ("moved", "underway")]
    assert steps
    assert all(map(step_in, steps))
    draft, journal = referee.draft(), referee.get("api-journal-export", {"as": "player"}).text
    assert re.match(r"Day 1: They left \w+ and (went|followed the \w+) north\b[^.]*\.\n", draft["text"])
    assert len(re.findall("The party (goes|follows)", journal.split("## Day 2")[0])) == 1
    assert not re.search(r"for [\d½]+ (MP|miles|watch)", draft["text"] + journal)
    assert draft["xp"] == (0 if ruleset == "srd5" else 10)


@pytest.mark.parametrize(
    ("headings", "said"),
    [
        ("north-east south-east north-east south-east", "east"),
        ("north north north-east", "north"),
        ("north north south-east south", "north and then south"),
        ("north south north", "this way and that"),
    ],
)
def test_a_zigzag_is_one_direction(headings, said):
    steps = [step_in(f"The party goes {heading} into 0101 (hills) for 1 MP.") for heading in headings.split()]
    assert Way(steps).heading == said


def test_creatures_are_counted_and_a_name_is_left_alone(referee):
    for name, number in (("Ogre", 1), ("Ogre", 3), ("Grendel", 1), ("The Red Hand", 9), ("Geese", 11)):
        referee.meet(name, number)
    met = re.findall(r"they met ([^.]+)", referee.draft()["text"])
    assert met == ["an ogre", "ogre (3)", "Grendel", "the Red Hand (9)", "11 geese"]


def test_bearings_found_before_the_march_are_told_before_it(cast, referee):
    referee.play("place", hex="0404", secretly=True)
    referee.play("start_day", rolls={"navigation": [1]})
    referee.play("orient")
    referee.play("move", direction="n", guided=True)
    assert referee.lines()[0].startswith("Day 1: They found that they had been lost, and ")


def test_a_lost_party_is_told_what_it_believes_until_it_knows_better(cast, referee):
    referee.play("start_day")
    referee.play("place", hex="0404", secretly=True)
    referee.play("move", direction="n", guided=True)
    referee.play("end_day")
    assert referee.view()["lost"]
    assert referee.lines()[0] == "Day 1: They left Old Tower and went north through plains to 0302."

    referee.play("orient")
    assert referee.lines()[0] == (
        "Day 1: They meant to go north, but strayed through plains to 0403, and found their bearings."
    )


def test_the_next_draft_begins_where_the_last_stopped_even_in_the_middle_of_a_day(referee):
    referee.play("start_day")
    referee.play("move", direction="n")
    referee.meet("Bandits", 3, outcome="talked", xp=30)
    covers = referee.draft()["covers"]
    referee.play("move", direction="se")
    referee.end(covers=covers, xp=30)

    draft = referee.draft()
    assert draft["text"].startswith("Day 1: They went south-east through plains to 0402.\n\nWe leave")
    assert (draft["title"], draft["xp"]) == ("Session 2", 0)
    assert referee.send("post", "api-recaps", {"covers": covers}).json()["code"] == "already_ended"


def test_what_was_never_announced_or_was_undone_is_left_out(referee):
    referee.play("encounter", name="Doppelganger")
    referee.play("close_encounter")
    referee.meet("Ogre", outcome="fled", xp=50)
    for _ in range(3):
        referee.play("undo")
    assert referee.draft()["xp"] == 0
    assert [line for line in referee.lines() if not line.startswith("We leave")] == []


def test_scouts_who_rejoin_bring_their_days_and_their_xp(cast, referee):
    referee.play("add_members", members=[{"name": "Bo", "speed": 40}])
    referee.play("split", name="The scouts", members=["Bo"], share={"supplies": [{"kind": "iron_rations", "count": 2}]})
    scouts = Chronicler(cast.referee, cast.campaign.parties.get(name="The scouts"))
    scouts.march("n", "s")
    scouts.meet("Goblins", 4, outcome="defeated", xp=20)
    assert "oblins" not in referee.draft()["text"]
    scouts.play("join", party=str(cast.party.pk))

    draft = referee.draft()
    assert "Day 1, The scouts: They went north and then south through plains to Old Tower" in draft["text"]
    assert "On day 1 the scouts defeated 4 goblins." in draft["text"]
    assert draft["xp"] == 20
    referee.end()
    assert "scouts" not in referee.draft()["text"]
    assert referee.draft()["xp"] == 0


def test_nothing_comes_from_behind_the_curtain_and_what_it_held_is_kept_for_next_time(cast, referee, player):
    referee.play("adjust_party", curtain=True)
    referee.play("release")
    referee.march("n")
    referee.play("release")
    known = referee.draft(), referee.get("recap-trail").content
    put(cast.map, "Bandit City", 3, 1, found="entering")
    referee.march("n")
    referee.meet("Dragon", outcome="fled", xp=500)

    assert referee.draft()["held"] > 5
    assert (referee.draft() | {"held": 0}, referee.get("recap-trail").content) == known
    assert referee.end()["day"] == 1
    referee.play("release")
    assert "Bandit City" in referee.lines()[0]
    assert referee.draft()["xp"] == 500


@pytest.mark.parametrize("outcome", ["defeated", "fought", "talked", "traded"])
def test_nobody_comes_face_to_face_with_a_guise(referee, outcome):
    referee.play("encounter", name="Nomads", number=40)
    referee.play("announce", guise="a dust cloud")
    referee.play("close_encounter", outcome=outcome)
    text = referee.draft()["text"]
    assert re.search(f"they {outcome} (with )?what first appeared as a dust cloud", text)
    assert "omads" not in text


def test_a_reworded_line_and_a_guise_keep_their_secrets(referee):
    referee.play("adjust_party", curtain=True)
    referee.play("encounter", name="Nomads", number=40)
    referee.play("announce", guise="a dust cloud")
    referee.play("close_encounter", outcome="avoided")
    referee.meet("Werewolves", 2)
    for line in referee.get("api-held-lines").json()["results"]:
        if "Werewolves" in line["text"]:
            referee.play("reword", entry=line["entry"], line=line["line"], text="Big dogs pass.")
    referee.play("release")
    text = referee.draft()["text"]
    assert "they avoided a dust cloud. Later: Big dogs pass." in text
    assert not re.search("omads|40|erewolves", text)
