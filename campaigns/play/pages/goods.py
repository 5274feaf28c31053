"""What the forms for buying, counting and dropping supplies list."""

from typing import NamedTuple, get_args

from campaigns.play.pages.seats import Context, Seat
from rules.core.stores import Food, Quality
from rules.expedition.supplies import daily_need, food_name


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
