"""What to buy to be safe nine times in ten. Supplies have weight, so each guess is tried by playing it."""

from collections.abc import Callable, Generator, Sequence
from dataclasses import replace
from fractions import Fraction
from math import ceil
from typing import NamedTuple, TypeVar

from rules.core.dice import Dice
from rules.core.orders import REFEREE, Buy
from rules.core.prices import Good, good_of
from rules.core.stores import Quality
from rules.core.words import listed, mixed, money, spaced
from rules.expedition.markets import Market, buy_at, can_draw_water, market_here, price_list
from rules.expedition.movement import day_mp
from rules.expedition.scene import Scene
from rules.expedition.supplies import daily_need, food_count
from rules.expedition.turn import Turn
from rules.forecast.runs import Run
from rules.forecast.schemas import Advice, Goods, Progress, Purchase, Stage
from rules.forecast.tallies import SAFE, is_safe, share_safe, tally

T = TypeVar("T")
Playing = Generator[Progress, None, T]
"""Work that can be paused between runs."""
Play = Callable[["Basket", int, Stage], Playing[list[Run]]]

_SAMPLE = 100
_GUESSES = 12
_SETBACKS = 3
"""Guesses in a row that may slow the party and make it no safer."""
_AIM = Fraction(93, 100)
"""A little above nine in ten, so that what suits a sample is likely to pass the full check."""
_QUALITIES: tuple[Quality, ...] = ("average", "cheap", "expensive")
_DEEP_PURSE = 10**15
_MOST_IN_AN_ORDER = 1_000_000


class Basket(NamedTuple):
    food: int = 0
    water: int = 0


def advise(scene: Scene, runs: list[Run], play: Play, *, referee: bool) -> Playing[Advice]:
    if is_safe(runs):
        return Advice(verdict="enough", text="The party's supplies are enough nine times in ten. It need buy nothing.")
    basket, latest, too_heavy = Basket(), runs, False
    best, setbacks = share_safe(runs), 0
    for _ in range(_GUESSES):
        wanted = _shortfall(latest)
        if wanted.water and not basket.water:
            wanted = wanted._replace(water=max(wanted.water, _free_water(scene)))
        more = _what_can_be_carried(scene, basket, wanted)
        too_heavy = too_heavy or more != wanted
        if not any(more) or setbacks == _SETBACKS:
            break
        basket = Basket(basket.food + more.food, basket.water + more.water)
        latest = yield from play(basket, min(_SAMPLE, len(runs)), "shopping")
        if is_safe(latest) and len(latest) < len(runs):
            latest = yield from play(basket, len(runs), "checking")
        if is_safe(latest):
            return _recommend(scene, basket, latest, referee=referee)
        slowed = day_mp(having_bought(scene, basket)) < day_mp(scene)
        setbacks = setbacks + 1 if slowed and share_safe(latest) <= best else 0
        best, too_heavy = max(best, share_safe(latest)), too_heavy or slowed
    why = _why_not(scene, latest, too_heavy=too_heavy)
    return Advice(verdict="nothing_is_enough", text=f"No purchase is enough to be safe nine times in ten. {why}")


def _shortfall(runs: Sequence[Run]) -> Basket:
    """What would have fed the least needy runs. One that ate well and never arrived is past helping."""
    helped = [run for run in runs if run.days is not None or run.food_short or run.water_short]
    if len(helped) < SAFE * len(runs):
        return Basket()
    helped = sorted(helped, key=lambda run: run.food_short + run.water_short)[: ceil(_AIM * len(runs))]
    return Basket(max(run.food_short for run in helped), max(run.water_short for run in helped))


def _free_water(scene: Scene) -> int:
    """What the party's own containers can take on here. Any purchase of containers fills them all."""
    stores = scene.party.stores
    return stores.containers - stores.water if can_draw_water(scene) else 0


def _what_can_be_carried(scene: Scene, basket: Basket, more: Basket) -> Basket:
    while any(more):
        both = Basket(basket.food + more.food, basket.water + more.water)
        if max(both) <= _MOST_IN_AN_ORDER and day_mp(having_bought(scene, both)):
            break
        more = Basket(more.food // 2, more.water // 2)
    return more


def _purchases(scene: Scene, basket: Basket) -> list[Purchase]:
    """Food is split between rations that keep and fodder, as the party's appetite is."""
    need = scene.ruleset.need
    grazers = [m for m in scene.party.members if m.present and scene.rules.grazes(m)]
    fodder = basket.food * sum(need(member).food for member in grazers) // max(1, daily_need(scene)[0])
    sold = market_here(scene).prices
    quality: Quality = next((each for each in _QUALITIES if good_of("iron_rations", each) in sold), "average")
    if "fodder" not in sold and scene.rules.meal.animals_eat_rations:
        fodder = 0
    counts: dict[Goods, int] = {"iron_rations": basket.food - fodder, "fodder": fodder}
    food = [_purchase(scene, kind, quality, count) for kind, count in counts.items() if count]
    room = max(0, basket.water - _free_water(scene))
    return food + [_purchase(scene, "containers", quality, room)] * bool(basket.water)


def _purchase(scene: Scene, kind: Goods, quality: Quality, count: int) -> Purchase:
    if kind == "containers":
        text = f"room for {scene.rules.supplies.water(count)}" if count else "water for the empty containers"
        return Purchase(kind=kind, count=count, text=text)
    quality = "average" if kind == "fodder" else quality
    text = food_count(count, kind, None if quality == "average" else quality)
    return Purchase(kind=kind, quality=quality, count=count, text=text)


def _good(purchase: Purchase) -> Good:
    return purchase.kind if purchase.kind == "containers" else good_of(purchase.kind, purchase.quality)


def having_bought(scene: Scene, basket: Basket) -> Scene:
    """By the rules of `buy`, on credit, and at the usual price for what is not sold here."""
    market = Market("", price_list(scene.rules.supplies, {}) | market_here(scene).prices)
    party = replace(scene.party, coins=scene.party.coins + _DEEP_PURSE)
    for purchase in _purchases(scene, basket):
        order = Buy(kind=purchase.kind, quality=purchase.quality, count=purchase.count)
        turn = Turn(scene.ruleset, scene.world, party, order, Dice(""), REFEREE)
        buy_at(turn, order, market)
        party = turn.party
    return Scene(scene.ruleset, scene.world, replace(party, coins=party.coins - _DEEP_PURSE))


def _recommend(scene: Scene, basket: Basket, runs: list[Run], *, referee: bool) -> Advice:
    laden, purchases, purse = having_bought(scene, basket), _purchases(scene, basket), scene.party.coins
    price, before, after = purse - laden.party.coins, day_mp(scene), day_mp(laden)
    text = f"To be safe nine times in ten, buy {listed(each.text for each in purchases)}, for {money(price)}."
    text += f" The weight slows the party from {mixed(before)} to {scene.rules.clock.amount(after)} a day at first." * (
        after < before
    )
    text += " The containers that it has are filled too, for nothing." * (basket.water > _free_water(scene) > 0)
    text += " The containers stay empty until it finds water." * (basket.water > 0 and not can_draw_water(scene))
    obstacle, market = None, market_here(scene)
    if not referee and not scene.settlement:
        obstacle = "There is no market here. Buy in a settlement, or ask the referee."
    elif unsold := [spaced(each.kind) for each in purchases if each.count and _good(each) not in market.prices]:
        obstacle = f"{market.name} does not sell {listed(unsold)}."
    elif price > purse:
        obstacle = f"The purse holds only {money(purse)}."
    return Advice(verdict="buy", text=text, purchases=purchases, price=price, checked=tally(runs), obstacle=obstacle)


def _why_not(scene: Scene, runs: Sequence[Run], *, too_heavy: bool) -> str:
    thirsty = sum(run.water_short > 0 for run in runs) > len(runs) / 10
    if thirsty and not can_draw_water(scene):
        return "There is no water here to fill containers. Make for water first, or set members to forage."
    if too_heavy:
        return "The supplies that it needs weigh too much. Add pack animals, forage, or go in stages by way of water."
    if sum(run.days is None for run in runs) > len(runs) / 10:
        return "Too often the party never gets there. Choose another way, or a nearer hex."
    return "Every load that was tried ran short too often. Go in stages, or keep to roads and rivers."
