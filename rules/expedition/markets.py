"""Buying supplies and selling treasure, at the prices of the market where the party stands."""

from typing import NamedTuple

from pydantic import Field

from rules.core.copying import replace
from rules.core.orders import Buy, Sell
from rules.core.places import Feature
from rules.core.prices import Good, Prices, good_of, price_on
from rules.core.refusal import Refusal
from rules.core.stores import Food, Quality, Stores
from rules.core.views import View
from rules.core.words import listed, spaced
from rules.expedition.numbers import Numbers, Supplies
from rules.expedition.scene import Scene
from rules.expedition.supplies import fill_containers, food_count, fresh_lot
from rules.expedition.turn import Turn

FOODS: tuple[tuple[Food, Quality], ...] = (
    ("rations", "cheap"),
    ("rations", "average"),
    ("rations", "expensive"),
    ("iron_rations", "cheap"),
    ("iron_rations", "average"),
    ("iron_rations", "expensive"),
    ("fodder", "average"),
)


class Market(NamedTuple):
    name: str
    """Empty in the wild, where a referee buys at the house rules' prices."""
    prices: dict[Good, int]
    """Of what it sells."""

    def price(self, good: Good) -> int:
        if good not in self.prices:
            sold = listed(map(spaced, self.prices)) or "no supplies"
            raise Refusal("not_sold", f"{self.name} does not sell {spaced(good)}. It sells {sold}.")
        return self.prices[good]


def price_list(supplies: Supplies, own: Prices) -> dict[Good, int]:
    usual = {good_of(kind, quality): supplies.of(kind).price(quality) for kind, quality in FOODS}
    usual["containers"] = supplies.container_price
    return {good: price for good in usual if (price := price_on(own, good, usual[good])) is not None}


def own_prices(scene: Scene[Numbers]) -> Prices:
    """Today's, from the map. They are never charted, so only a party that is there and has found it learns them."""
    mark = scene.settlement
    features: tuple[Feature, ...] = scene.here.features if mark else ()
    return next((feature.prices for feature in features if mark and feature.key == mark.key), {})


def market_here(scene: Scene[Numbers]) -> Market:
    name = scene.settlement.name if scene.settlement else ""
    return Market(name, price_list(scene.rules.supplies, own_prices(scene)))


class MarketView(View):
    name: str
    prices: dict[Good, int] = Field(description="In cp, of what it sells.")


def market_view(scene: Scene[Numbers]) -> MarketView | None:
    """For players too."""
    return MarketView(**market_here(scene)._asdict()) if scene.settlement else None


def buy(turn: Turn[Numbers], order: Buy) -> None:
    if not turn.by.referee and not turn.settlement:
        raise Refusal("no_market", "There is no market here. Buy in a settlement, or ask the referee.")
    buy_at(turn, order, market_here(turn))


def buy_at(turn: Turn[Numbers], order: Buy, market: Market) -> None:
    party, room, bought, price, goods = turn.party, order.containers, Stores(), 0, []
    if order.kind == "containers":
        room += order.count
    elif order.count:
        lot = fresh_lot(order.kind, order.quality, order.count, party.date)
        bought, price = Stores((lot,)), market.price(good_of(lot.kind, lot.quality)) * lot.count
        goods.append(food_count(lot.count, lot.kind, lot.quality))
    if room:
        bought, price = replace(bought, containers=room), price + market.price("containers") * room
        goods.append(f"room for {room} water")
    if price > party.coins:
        enough = f", enough for {party.coins * (room or order.count) // price:,}" if len(goods) == 1 else ""
        raise Refusal("too_few_coins", f"That costs {price:,} cp, and the purse holds {party.coins:,} cp{enough}.")
    turn.party = replace(party, coins=party.coins - price, stores=party.stores.plus(bought))
    filled = room and turn.at_water and fill_containers(turn)
    turn.tell("bought", f"The party buys {listed(goods)} for {price:,} cp" + ", and fills it" * bool(filled) + ".")


def sell(turn: Turn[Numbers], order: Sell) -> None:
    if not turn.by.referee and not turn.settlement:
        raise Refusal("no_market", "There is no market here. Sell in a settlement, or ask the referee.")
    stores, price = turn.party.stores, 0
    for name in order.cargo:
        stores, item = stores.without_cargo(name)
        if not item.value and order.price is None:
            raise Refusal("no_value", f"{name} has no value set. The referee must name a price for it.")
        price += item.value
    price = price if order.price is None else order.price
    turn.party = replace(turn.party, stores=stores, coins=turn.party.coins + price)
    turn.tell("sold", f"The party sells {listed(order.cargo)} for {price:,} cp.")
