"""What the ground under the party means."""

from typing import NamedTuple

from rules.expedition.scene import Scene
from rules.odnd.numbers import Going, OdndNumbers


class Risks(NamedTuple):
    lost: int
    monster: int


def going_of(rules: OdndNumbers, terrain: str) -> Going:
    going: Going = getattr(rules.classes, rules.terrain[terrain].going)
    return going


def risks(scene: Scene[OdndNumbers]) -> Risks:
    if scene.here.holds("river") or scene.rules.terrain[scene.terrain].water:
        return Risks(scene.rules.lost.by_river, scene.rules.monsters.by_river)
    going = going_of(scene.rules, scene.terrain)
    return Risks(going.lost, going.monster)
