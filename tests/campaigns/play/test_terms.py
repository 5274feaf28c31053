"""The screens speak each ruleset's words, and show nothing that it lacks."""

import re
from pathlib import Path

import pytest
from django.utils.html import strip_tags

from campaigns.journal.days import Journal
from campaigns.journal.markdown import as_markdown
from campaigns.play.presenters.dialogs import FORMS
from rules.rulesets import RULESETS
from tests.campaigns.play.clients import PartyClient

QUARTERS = Path(__file__).parents[3] / "examples" / "quarters.toml"
OF_ACKS = r"\bMP\b|\bstone\b|\bst\b|feet a round|[Aa]rmour|Eagle|Strength|\bLoad\b(?! )|Guide\b(?!d| or)|too dear"
DRY = r"[Ww]ater\b|thirsty|[Ff]odder"
FOREIGN = {
    "bx": f"{OF_ACKS}|{DRY}|[Ee]xhaustion|[Pp]ace\\b",
    "srd5": f"{OF_ACKS}|yards|when it is due|[Ee]va[ds]",
    "watches": f"{OF_ACKS}|{DRY}|miles|when it is due|[Ee]va[ds]|[Pp]ace\\b",
    "custom": f"{OF_ACKS}|{DRY}|miles|watches",
}
QUIET = {
    "bx": {"lost": [6], "encounter": [6]},
    "srd5": {"navigation": [20, 20], "encounter": [1] * 3},
    "watches": {"weather": [2], "lost": [6], "event": [2] * 3},
}


class Game:
    def __init__(self, cast, ruleset):
        cast.campaign.ruleset = ruleset
        cast.campaign.ruleset_text = QUARTERS.read_text("utf-8") if ruleset == "custom" else ""
        cast.campaign.save()
        self.referee, self.player = PartyClient(cast.referee, cast.party), PartyClient(cast.player, cast.party)
        self.dice = QUIET.get(ruleset, {})

    def play(self, type, **fields):
        receipt = self.referee.post({"type": type, **fields, "rolls": self.dice | fields.get("rolls", {})}).json()
        assert self.referee.resolved(receipt["id"])["status"] == "done", self.referee.resolved(receipt["id"])

    def words(self, name, **query):
        return words_of(self.referee.get("table-panel", query, name=name))


def words_of(response):
    return " ".join(strip_tags(response.text.replace("<", " <")).split()) if response.status_code == 200 else ""


@pytest.mark.parametrize("ruleset", FOREIGN)
def test_no_panel_or_form_speaks_of_another_game(cast, ruleset):
    game = Game(cast, ruleset)
    game.play("add_members", members=[{"name": "Bess", "kind": "mule"}])
    game.play("adjust_party", water=0, containers=0, coins=900)
    game.play("add_cargo", name="Idol", coins=100)
    game.play("start_day")
    game.play("encounter", name="Wolves")
    muster = '{"type": "paste_members", "text": "Bo, level 2"}'
    pages = {name: game.words(name, member="Ada", order=muster) for name in [*FORMS, "day", "party"]}
    pages["log"] = " ".join(event["text"] for entry in game.referee.log() for event in entry["events"])
    pages["bill"] = game.words("bill", order='{"type": "add_cargo", "name": "Gem"}')
    pages["journal"] = words_of(game.referee.get("journal-days"))
    pages |= {f"phone {name}": words_of(game.player.get("players-panel", name=name)) for name in ("day", "party")}

    assert all(pages[name] for name in ("day", "member", "muster", "bill", "journal", "phone party"))
    assert {name: found for name, text in pages.items() if (found := re.findall(FOREIGN[ruleset], text))} == {}


@pytest.mark.parametrize("ruleset", RULESETS)
def test_the_example_of_a_pasted_list_is_read_whole(cast, ruleset):
    game = Game(cast, ruleset)
    example = game.referee.get("table-panel", name="paste-members").context["example"]
    preview = game.words("muster", order=f'{{"type": "paste_members", "text": "{example}"}}')
    assert "1 to add" in preview
    assert "Left out" not in preview


def test_the_card_gives_odds_on_d100_and_a_speed_in_miles(cast):
    game = Game(cast, "bx")
    game.play("encounter", name="Wolves", number=2, speed=12, surprised="none", time="night")
    card = game.words("day")
    assert "Wolves at night" in card
    assert "Speed 36 miles" in card
    assert "Evading needs 70 or less on d100, a chance of 70%" in card


def test_an_animal_has_only_the_fields_that_its_kind_is_given(cast):
    game = Game(cast, "srd5")
    game.play("add_members", members=[{"name": "Bess", "kind": "mule"}])
    of_people = ["Survival", "Exhaustion, of 6"]
    assert re.findall("|".join(of_people), game.words("member", member="Ada")) == of_people[::-1]
    assert re.findall("|".join(of_people), game.words("member", member="Bess")) == []
    assert "Movement, feet a turn" in Game(cast, "bx").words("member", member="Bess")


def test_the_hex_that_a_veering_step_really_leads_to_goes_on_with_it(cast):
    game = Game(cast, "bx")
    game.play("adjust_member", member="Ada", changes={"movement": 20})
    game.play("set_off", direction="n", rolls={"lost": [1], "drift": [4]})
    game.play("end_day")
    steps = game.referee.view()["true_steps"]

    assert [step for step in steps.values() if step["cost"] != 6] == [{"direction": "n", "cost": 2}]
    assert [step["direction"] for step in steps.values()].count("n") == 1
    assert "Go on north · 2 miles" in game.words("day")


def test_a_player_with_a_character_is_offered_each_job_once(cast):
    game = Game(cast, "custom")
    game.play("start_day")
    assert "Keep watch…" in words_of(game.player.get("players-panel", name="day"))
    game.play("adjust_member", member="Ada", changes={"player": str(cast.player.seat.pk)})
    assert re.findall("Keep watch…?", words_of(game.player.get("players-panel", name="day"))) == ["Keep watch"]


def test_a_march_by_night_is_never_the_next_thing(cast):
    game = Game(cast, "watches")
    game.play("start_day", rolls={"weather": [5]})
    game.play("activity", name="explore")
    game.play("move", direction="n")
    context = game.referee.get("table-panel", name="day").context
    assert (context["next"].label, context["others"][0].label) == ("Make camp", "Go on north · 1 watch")


@pytest.mark.parametrize(
    ("ruleset", "left"), [("bx", r"\d+ food\n"), ("srd5", r"\d+ pounds? of food, \d+ gallons? of water\n")]
)
def test_the_exported_journal_counts_supplies_as_the_ruleset_does(cast, ruleset, left):
    game = Game(cast, ruleset)
    game.play("start_day")
    cast.party.refresh_from_db()
    assert re.search(r"\*\*Left:\*\* " + left, as_markdown(Journal(cast.party, referee=False)))
