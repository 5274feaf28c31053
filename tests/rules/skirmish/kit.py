"""A board in a few words. Around 0505: n 0504, ne 0604, se 0605, s 0506, sw 0405, nw 0404."""

from rules.core.orders import REFEREE
from rules.scenario.form import Scenario
from rules.skirmish.reach import reach
from tests.rules.kit import Fields, Trek

CLIFF = {"ground": {"0506": 6}, "climbable": ["0506"]}


def ada(**sheet):
    return {"name": "Ada", "side": "party", "hex": "0505", "hp": 20} | sheet


def flyer(**sheet):
    return ada(traits=["flight"]) | sheet


def orc(hex, **sheet):
    return {"name": "Orc", "hex": hex, "hp": 5} | sheet


def way(text):
    """ "0506 0506@1": hexes, each with its height where that changes."""
    steps = (word.partition("@") for word in text.split())
    return [{"hex": hex, "height": int(height) if height else None} for hex, _, height in steps]


def climb(hex, heights):
    return " ".join(f"{hex}@{height}" for height in heights)


def who(step, name="Ada"):
    return next(Fields(creature) for creature in step.creatures if creature["name"] == name)


def moves(trek, name="Ada", by=REFEREE):
    return reach(trek.game.ruleset.rules.skirmish, trek.game.party, name, by)


class Fight(Trek):
    def walk(self, path, **fields):
        """Ada, after she has taken it."""
        return who(self.do("step", creature="Ada", path=way(path), **fields))

    def balk(self, path):
        """The code with which Ada is refused it."""
        return self.refuses("step", creature="Ada", path=way(path)).partition(":")[0]


def fight(*creatures, rules=(), **board):
    skirmish = {"creatures": creatures, **board}
    scenario = {"map": {"columns": 12, "rows": 12}, "rules": {"skirmish": dict(rules)}, "skirmish": skirmish}
    return Fight(Scenario.model_validate(scenario))
