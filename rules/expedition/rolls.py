"""The names and dice of the rolls that rulesets share, for a referee who brings their own dice."""

from rules.core.tables import TableKind
from rules.expedition.encounters import EVASION_DICE, table_here
from rules.expedition.numbers import Numbers
from rules.expedition.scene import Scene

VARIES = ""


def table_dice(scene: Scene[Numbers], kind: TableKind) -> str:
    table = table_here(scene, kind)
    return table.dice if table else VARIES


def encounter_rolls(scene: Scene[Numbers]) -> dict[str, str]:
    rules = scene.rules.encounters
    return {
        "encounter_table": table_dice(scene, "encounter"),
        "number": VARIES,
        "surprise_party": rules.surprise_dice,
        "surprise_monsters": rules.surprise_dice,
        "distance": scene.ruleset.distance_dice(scene, "none"),
        "reaction": rules.reaction_dice,
        "evasion": EVASION_DICE,
    }


def evening_rolls(scene: Scene[Numbers]) -> dict[str, str]:
    finds, meal = scene.rules.finds, scene.rules.meal
    return {
        "forage": finds.dice,
        "forage_water": finds.forage.high_water,
        "forage_food": finds.forage.high_food,
        "hunt": finds.dice,
        "hunt_water": finds.hunt.high_water,
        "hunt_food": finds.hunt.high_food,
        "graze": finds.dice,
        "thirst": meal.thirst_dice,
        "healing": meal.healing_dice,
    }
