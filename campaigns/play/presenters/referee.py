"""What the referee's own panels and forms show. All of it is read from the true, secret state."""

import json

from django.db.models import Count
from django.http import Http404

from campaigns.maps import hex_panel
from campaigns.maps.areas import Area
from campaigns.maps.cache import cached_places
from campaigns.maps.presenters import keyed_hex
from campaigns.maps.selectors.maps import hex_at, maps_for
from campaigns.parties.charts import read_chart
from campaigns.play.presenters.calendar import about_a_hex
from campaigns.play.presenters.page import Context, PageContext
from rules.core.asks import Choice
from rules.core.dice import Roll, parse_dice
from rules.core.hexes import Hex, LabelError, spelt_out
from rules.core.limits import HEXES_IN_A_REVEAL
from rules.core.outcome import Memory
from rules.core.referee_orders import ChangeRoll
from rules.core.refusal import Refusal
from rules.expedition import movement
from rules.expedition.asking import ticks
from rules.expedition.rewinding import memories_since
from rules.expedition.weather import weather_choices

_EVENTS_LISTED = 40
_RADII = (1, 2, 3, 4, 5, 6, 8, 10, 15, 20, 30)


def _hex_asked_for(page: PageContext) -> Hex:
    if not page.seat.is_referee:
        raise Http404
    try:
        return page.party.map.grid.parse(page.request.GET.get("hex", ""))
    except LabelError:
        raise Http404 from None


def key_of_hex(page: PageContext) -> Context:
    hex, map = _hex_asked_for(page), page.party.map
    map.campaign = page.seat.campaign
    row = hex_at(map, *map.grid.offset(hex))
    key = keyed_hex(row, cached_places(map, Area.at(row.column, row.row)).get(hex))
    return hex_panel.heading(row, key) | hex_panel.reading(row, key)


def selected_hex(page: PageContext) -> Context:
    """A hex beside what the party's chart has of it."""
    hex, map = _hex_asked_for(page), page.party.map
    area = Area.at(*map.grid.offset(hex))
    place, charted = cached_places(map, area).get(hex), read_chart(page.party, area).get(hex)
    keyed = [feature.name for feature in place.features] if place else []
    known = [mark.name for mark in charted.features] if charted else []
    features = [{"name": name, "keyed": name in keyed, "known": name in known} for name in dict.fromkeys(keyed + known)]
    return {"label": map.grid.label(hex), "charted": charted, "features": features} | about_a_hex(page, hex)


def other_maps(page: PageContext) -> Context:
    return {"maps": maps_for(page.seat).exclude(pk=page.party.map_id)}


def steps(page: PageContext) -> Context:
    """All six ways out of the true hex, in reach or not."""
    scene, ways = page.scene, []
    tariff = movement.tariff(scene)
    for side, hex in enumerate(scene.party.hex.neighbours()):
        if there := scene.world.place(hex):
            direction = scene.layout.direction(side)
            ways.append(
                {
                    "direction": direction,
                    "name": spelt_out(direction),
                    "label": scene.label(hex),
                    "terrain": scene.terrain_name(there.terrain),
                    "cost": tariff(scene.here, there, side),
                }
            )
    return {"ways": ways}


def dice(page: PageContext) -> Context:
    asked, groups = set(page.scene.party.ask_for), {"The players roll": list[Context](), "You roll": []}
    for title, names, players in ticks(page.scene):
        tick = {"title": title, "value": json.dumps(names), "asked": not asked.isdisjoint(names)}
        groups["The players roll" if players else "You roll"].append(tick)
    return {"groups": groups}


def roll_to_change(page: PageContext) -> Context:
    """The roll, and what changing it takes back, oldest first."""
    query = page.request.GET
    try:
        order = ChangeRoll(roll=query["roll"], entry=query["entry"], index=int(query["index"]), total=0)
        memories, roll = memories_since(page.scene.world, order)
    except (KeyError, ValueError):
        raise Http404 from None
    except Refusal as refusal:
        return {"refusal": refusal.detail}
    events, expression = [event for memory in reversed(memories) for event in memory.events], parse_dice(roll.dice)
    return {
        "entry": order.entry,
        "roll": roll,
        "choices": _weathers(page, next(each for each in memories if each.id == order.entry), roll),
        "least": expression.lowest,
        "most": expression.highest,
        "later_orders": sum(memory.first for memory in memories) - 1,
        "events": events[:_EVENTS_LISTED],
        "unlisted": len(events[_EVENTS_LISTED:]),
    }


def _weathers(page: PageContext, entry: Memory, roll: Roll) -> tuple[Choice, ...]:
    """A day's weather is rolled at dawn, so its entry begins with the party as it was the evening before."""
    eve = entry.before.party
    return weather_choices(page.scene, eve.next_evening, eve.weather) if roll.name == "weather" else ()


def areas(page: PageContext) -> Context:
    """The selected hex, and the map's regions with their sizes."""
    context = selected_hex(page)
    place = page.scene.world.place(page.scene.layout.parse(context["label"]))
    regions = page.party.map.regions.annotate(size=Count("hexes")).filter(size__gt=0).order_by("name")
    return context | {
        "regions": regions,
        "own_region": place and place.region,
        "most": HEXES_IN_A_REVEAL,
        "radii": _RADII,
    }
