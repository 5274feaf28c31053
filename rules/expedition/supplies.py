"""Lots of food and casks of water: buying, filling, spoiling, and how long they will last."""

from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import lru_cache

from rules.core.frozen import updated
from rules.core.stores import Food, Lot, Quality, Stores
from rules.core.words import counted, listed, spaced
from rules.expedition.numbers import Supplies
from rules.expedition.scene import Scene
from rules.expedition.turn import Turn


def days_left(supplies: Supplies, lot: Lot, dungeon: bool = False) -> int:
    """The evening meals for which a lot is still good."""
    gone, whole = lot.age.as_integer_ratio()
    return -((gone - whole) * supplies.life(lot.kind, dungeon) // whole)


def soonest_first(supplies: Supplies, lots: Iterable[Lot], dungeon: bool = False) -> list[Lot]:
    return sorted(lots, key=lambda lot: days_left(supplies, lot, dungeon))


def fresh_lot(kind: Food, quality: Quality, count: int, date: int) -> Lot:
    return Lot(kind, "average" if kind == "fodder" else quality, count, date)


def food_name(kind: Food, quality: Quality | None) -> str:
    return spaced(kind) if kind == "fodder" or not quality else f"{quality} {spaced(kind)}"


def food_count(count: int, kind: Food, quality: Quality | None) -> str:
    """ "1 cheap ration", "3 fodder"."""
    name = food_name(kind, quality)
    return counted(count, name.removesuffix("s"), name)


def is_food(kind: Food, quality: Quality | None) -> Callable[[Lot], bool]:
    return lambda lot: lot.kind == kind and (kind == "fodder" or quality in (None, lot.quality))


def take_food(
    supplies: Supplies, stores: Stores, wanted: Callable[[Lot], bool], count: int
) -> tuple[Stores, list[Lot]]:
    """What is left and what was taken, which is what spoils soonest."""
    kept, taken = [], []
    for lot in soonest_first(supplies, stores.lots):
        share = min(count, lot.count) if wanted(lot) else 0
        count -= share
        kept.append(lot.with_count(lot.count - share))
        taken.append(lot.with_count(share))
    return stores.with_lots(kept), [lot for lot in taken if lot.count]


def aged(supplies: Supplies, stores: Stores, days: int, dungeon: bool) -> tuple[Stores, list[Lot]]:
    """The stores after some days, and the lots that spoiled."""
    sound: list[Lot] = []
    spoiled: list[Lot] = []
    for lot in stores.lots:
        age, keeps = _older(lot.age.as_integer_ratio(), days, supplies.life(lot.kind, dungeon))
        (sound if keeps else spoiled).append(Lot(lot.kind, lot.quality, lot.count, lot.date, age))
    return updated(stores, lots=tuple(sound)), spoiled


@lru_cache(maxsize=512)
def _older(ratio: tuple[int, int], days: int, life: int) -> tuple[Fraction, bool]:
    """The new age, and whether it is sound. Fractions are slow, and every lot passes through the same few ages."""
    age = Fraction(*ratio) + Fraction(days, life)
    return age, age < 1


def spoil(turn: Turn, dungeon: bool) -> None:
    stores, spoiled = aged(turn.rules.supplies, turn.party.stores, 1, dungeon)
    turn.set_stores(stores)
    tell_of_spoilage(turn, spoiled)


def tell_of_spoilage(turn: Turn, lots: list[Lot]) -> None:
    if lots:
        what = listed(food_count(lot.count, lot.kind, lot.quality) for lot in lots)
        turn.tell("spoiled", f"Spoiled and thrown out: {what}.")


def fill_containers(turn: Turn) -> int:
    stores = turn.party.stores
    if room := stores.containers - stores.water:
        turn.set_stores(updated(stores, water=stores.containers))
    return room


def drink_in_passing(turn: Turn) -> None:
    if turn.ruleset.counts_water and turn.at_water:
        turn.set_today(updated(turn.today, drinks=turn.today.drinks + turn.rules.meal.drink_at_source))
        filled = fill_containers(turn)
        turn.tell(
            "water", "There is water here, and everyone drinks." + " The party fills its containers." * bool(filled)
        )


def daily_need(scene: Scene) -> tuple[int, int]:
    """The whole party's food and water."""
    food = water = 0
    for member in scene.party.members:
        if member.present:
            need = scene.ruleset.need(member)
            food, water = food + need.food, water + need.water
    return food, water


def days_of_supplies(scene: Scene) -> tuple[int | None, int | None]:
    """Whole days of food, less what will spoil first, and of water. None where the party needs none."""
    food, water = daily_need(scene)
    return _days_of_food(scene, food) if food else None, scene.party.stores.water // water if water else None


def _days_of_food(scene: Scene, need: int) -> int:
    supplies, lots = scene.rules.supplies, soonest_first(scene.rules.supplies, scene.party.stores.lots)
    wanted_within, fodder, rations = rations_wanted(scene), 0, 0
    for lot in lots:
        if lot.kind == "fodder":
            fodder = min(fodder + lot.count, need * days_left(supplies, lot))
        else:
            rations = min(rations + lot.count, wanted_within(days_left(supplies, lot)))
    days, grazing = (fodder + rations) // need, _grazers_need(scene)
    return min(days, fodder // grazing) if grazing and not scene.rules.meal.animals_eat_rations else days


def _grazers_need(scene: Scene) -> int:
    grazers = (m for m in scene.party.members if m.present and scene.rules.grazes(m))
    return sum(scene.ruleset.need(member).food for member in grazers)


def rations_wanted(scene: Scene) -> Callable[[int], int]:
    """By number of days. Animals eat their fodder first, so they save no rations from spoiling while it lasts."""
    grazing = _grazers_need(scene)
    others, shared = daily_need(scene)[0] - grazing, scene.rules.meal.animals_eat_rations
    fodder = sum(lot.count for lot in scene.party.stores.lots if lot.kind == "fodder")
    return lambda days: others * days + max(0, grazing * days - fodder) * shared


def add_water(turn: Turn, water: int) -> None:
    """What the containers cannot hold is kept for tonight's meal."""
    stores = turn.party.stores
    held = min(water, stores.containers - stores.water)
    today = updated(turn.today, found_water=turn.today.found_water + water - held) if water > held else turn.party.today
    turn.party = updated(turn.party, stores=updated(stores, water=stores.water + held), today=today)
