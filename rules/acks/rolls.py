"""Every roll of the day, in the order of play."""

from rules.acks.numbers import AcksNumbers
from rules.expedition.rolls import VARIES, encounter_rolls, evening_rolls, table_dice
from rules.expedition.scene import Scene


def named_rolls(scene: Scene[AcksNumbers]) -> dict[str, str]:
    rules = scene.rules
    return {
        "weather": rules.weather.dice,
        "navigation": rules.navigation.dice,
        "drift": rules.navigation.drift_dice,
        "encounter": rules.monsters.dice,
        **encounter_rolls(scene),
        "separated": rules.monsters.separated_dice,
        "detachment": VARIES,
        "hazard": rules.hazards.dice,
        "hazard_victim": VARIES,
        "survey": rules.hazards.survey_dice,
        "hazard_table": table_dice(scene, "hazard"),
        "hazard_save": rules.hazards.save_dice,
        "hazard_damage": VARIES,
        **evening_rolls(scene),
    }
