"""What the forms for buying, counting and dropping supplies list."""

from typing import NamedTuple, get_args

from campaigns.play.pages.seats import Context, Seat
from rules.core.dice import Dice
from rules.core.orders import Giver
from rules.core.refusal import Refusal
from rules.core.stores import Food, Quality
from rules.expedition import reports
from rules.expedition.scene import Scene
from rules.expedition.supplies import daily_need, food_name
from rules.rulesets import OrderError, read_order


class Ware(NamedTuple):
    kind: Food
    quality: Quality
    label: str
    price: int
    keeps: int
    held: int


def food_label(kind: Food, quality: Quality) -> str:
    return food_name(kind, quality).capitalize()


def wares(seat: Seat) -> Context:
    supplies, lots = seat.scene.rules.supplies, seat.reading.view.supplies
    foods = [
        Ware(
            kind=kind,
            quality=quality,
            label=food_label(kind, quality),
            price=supplies.of(kind).price(quality),
            keeps=supplies.of(kind).keeps,
            held=sum(lot.count for lot in lots if (lot.kind, lot.quality) == (kind, quality)),
        )
        for kind in get_args(Food)
        for quality in get_args(Quality)
        if kind != "fodder" or quality == "average"
    ]
    food, water = daily_need(seat.scene)
    return {"foods": foods, "container_price": supplies.container_price, "daily_food": food, "daily_water": water}


def bill(seat: Seat) -> Context:
    """The party as the purchase in the query would leave it, played by the real rules and then thrown away."""
    query, scene = seat.request.GET, seat.scene
    counts = {name: _count(query.get(name, "0")) for name in ("count", "containers")}
    if set(counts.values()) == {0}:
        return {"after": seat.reading.view}
    try:
        order = read_order({"type": "buy", "kind": query.get("kind"), "quality": query.get("quality"), **counts})
    except OrderError as error:
        return {"refusal": str(error)}
    outcome = scene.ruleset.resolve(scene.world, scene.party, order, Dice(""), Giver(seat.viewer.is_referee))
    if isinstance(outcome, Refusal):
        return {"refusal": outcome.detail}
    after = reports.for_players(Scene(scene.ruleset, scene.world, outcome.party))
    return {"after": after, "price": scene.party.coins - after.coins}


def _count(text: str) -> int | None:
    return int(text) if text.isascii() and text.isdigit() and len(text) < 20 else None
