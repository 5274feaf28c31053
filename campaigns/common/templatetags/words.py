from django import template

from rules.core.hexes import spelt_out
from rules.core.words import heft, load, money, spaced, third_person, weight
from rules.expedition.numbers import Clock, Supplies
from rules.expedition.watches import when

register = template.Library()
register.filter(heft)
register.filter(load)
register.filter(money)
register.filter(weight)
register.filter(spaced)
register.filter(third_person)
register.filter(spelt_out)
register.filter(when)


@register.filter
def travel(amount: int, clock: Clock) -> str:
    return clock.amount(amount)


@register.filter
def food(count: int, supplies: Supplies) -> str:
    return supplies.food(count)


@register.filter
def water(count: int, supplies: Supplies) -> str:
    return supplies.water(count)
