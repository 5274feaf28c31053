"""Leaving stores in a hex, and coming back for them."""

from dataclasses import replace

from rules.core.orders import Drop, PickUp
from rules.core.refusal import Refusal, unknown
from rules.core.stores import Cache, Cargo, Stores
from rules.core.words import counted, listed
from rules.expedition.numbers import Numbers
from rules.expedition.scene import Scene
from rules.expedition.supplies import aged, food_count, food_name, is_food, take_food, tell_of_spoilage
from rules.expedition.turn import Turn


def drop(turn: Turn[Numbers], order: Drop) -> None:
    party = turn.party
    kept, left = _without_water(party.stores, order.water, order.containers)
    poured = party.stores.water - kept.water - left.water
    for portion in order.supplies:
        kept, lots = take_food(turn.rules.supplies, kept, is_food(portion.kind, portion.quality), portion.count)
        _check_enough(sum(lot.count for lot in lots), portion.count, food_name(portion.kind, portion.quality))
        left = left.with_lots([*left.lots, *lots])
    for name in order.cargo:
        kept, item = take_cargo(kept, name)
        left = replace(left, cargo=(*left.cargo, item))
    if not poured and left == Stores():
        raise Refusal("nothing_dropped", "Say what to drop: supplies, water, containers or cargo.")
    turn.set_stores(kept)
    if poured:
        turn.tell("dropped", f"The party pours out {poured} water.")
    if left != Stores():
        cache = Cache(party.map, party.hex, party.believed_hex, party.evenings, left, order.dungeon)
        turn.party = replace(turn.party, caches=(*party.caches, cache))
        turn.tell(
            "dropped", f"The party leaves {_contents(left)} in {turn.label(cache.believed_hex)}.", cache.believed_hex
        )


def _without_water(stores: Stores, water: int, containers: int) -> tuple[Stores, Stores]:
    _check_enough(stores.water, water, "water")
    _check_enough(stores.containers, containers, "containers")
    room = stores.containers - containers
    kept = replace(stores, containers=room, water=min(stores.water - water, room))
    return kept, Stores(containers=containers, water=min(stores.water - kept.water, containers))


def _check_enough(held: int, wanted: int, what: str) -> None:
    if wanted > held:
        raise Refusal("not_enough", f"The party cannot drop {wanted} of its {what}: it has {held}.")


def take_cargo(stores: Stores, name: str) -> tuple[Stores, Cargo]:
    for n, item in enumerate(stores.cargo):
        if item.name == name:
            return replace(stores, cargo=stores.cargo[:n] + stores.cargo[n + 1 :]), item
    raise unknown("cargo", name, (item.name for item in stores.cargo))


def caches_here(scene: Scene[Numbers]) -> list[Cache]:
    """A party looks where its chart says, so a lost one neither finds its cache nor stumbles on it."""
    party = scene.party
    return [cache for cache in party.caches if (cache.map, cache.believed_hex) == (party.map, party.believed_hex)]


def pick_up(turn: Turn[Numbers], order: PickUp) -> None:
    party, sought = turn.party, caches_here(turn)
    if not sought:
        raise Refusal("no_cache", "The party has left nothing in this hex.")
    found = [cache for cache in sought if cache.hex == party.hex]
    if not found:
        turn.tell("cache_missing", "The party searches, and finds no sign of what it left here.")
    turn.party = replace(party, caches=tuple(cache for cache in party.caches if cache not in found))
    for cache in found:
        stores, spoiled = aged(turn.rules.supplies, cache.stores, party.evenings - cache.day, cache.dungeon)
        turn.set_stores(turn.party.stores.plus(stores))
        turn.tell("picked_up", f"The party takes up {_contents(stores) or 'nothing of use'}.")
        tell_of_spoilage(turn, spoiled)


def _contents(stores: Stores) -> str:
    things = [food_count(lot.count, lot.kind, lot.quality) for lot in stores.lots]
    things += [f"{stores.water} water"] * bool(stores.water)
    things += [counted(stores.containers, "container")] * bool(stores.containers)
    return listed([*things, *(item.name for item in stores.cargo)])
