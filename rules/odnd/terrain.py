"""What the ground under the party means."""

from rules.expedition.scene import Scene
from rules.odnd.numbers import Going, OdndNumbers, Risks


def going_of(rules: OdndNumbers, terrain: str) -> Going:
    going: Going = getattr(rules.classes, rules.terrain[terrain].going)
    return going


def risks(scene: Scene[OdndNumbers]) -> Risks:
    if scene.here.holds("river") or scene.rules.terrain[scene.terrain].water:
        return scene.rules.lost.by_river
    return going_of(scene.rules, scene.terrain)
