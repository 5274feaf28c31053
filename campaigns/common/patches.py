"""What changed between two JSON values. `static/play/feed.js` applies the same patches, and docs/api.md describes them.

A patch has the shape of the value. JSON Patch (RFC 6902) is over twice as long for a move, since it spells out a
path for each change, and JSON Merge Patch can neither set a null nor reach into a list.

    {"a": patch}          patches that key of an object, or that index of a list
    []                    removes the key
    [value]               puts this list or object in its place
    [start, count, items] replaces that many of a list's items; more threes may follow, each applied in turn
    anything else         is the new value
"""

from typing import Any

Json = Any


def diff(old: Json, new: Json) -> Json:
    if isinstance(old, dict) and isinstance(new, dict) and _keeps_order(old, new):
        changed = {key: diff(old.get(key), value) for key, value in new.items() if key not in old or old[key] != value}
        return changed | {key: [] for key in old if key not in new}
    if isinstance(old, list) and isinstance(new, list):
        if gone := _shift(old, new):
            return [0, gone, [], len(old) - gone, 0, new[len(old) - gone :]]
        if len(old) == len(new):
            return {str(n): diff(was, now) for n, (was, now) in enumerate(zip(old, new, strict=True)) if was != now}
        start = _shared_start(old, new)
        end = _shared_start(old[start:][::-1], new[start:][::-1])
        return [start, len(old) - start - end, new[start : len(new) - end]]
    return [new] if isinstance(new, dict | list) else new


def patched(old: Json, patch: Json) -> Json:
    """`old` is left as it is, and shares what has not changed. Raises ValueError if the patch does not fit it."""
    match patch, old:
        case dict(), dict():
            fields = old.copy()
            for key, each in patch.items():
                if each == []:
                    fields.pop(key, None)
                else:
                    fields[key] = patched(old.get(key), each)
            return fields
        case dict(), list() if all(key.isdecimal() and int(key) < len(old) for key in patch):
            items = old.copy()
            for key, each in patch.items():
                items[int(key)] = patched(old[int(key)], each)
            return items
        case [dict() | list() as value], _:
            return value
        case [int(start), int(count), list(items), *more], list() if 0 <= start <= start + count <= len(old):
            items = old[:start] + items + old[start + count :]
            return patched(items, more) if more else items
        case dict() | list(), _:
            raise ValueError("a change does not fit what came before it")
    return patch


def is_whole(patch: Json) -> bool:
    """Whether an object's patch replaces it, and so needs nothing before it."""
    return isinstance(patch, list)


def _keeps_order(old: dict[str, Json], new: dict[str, Json]) -> bool:
    """A patch adds keys at the end. Where that would shuffle them, the object is replaced."""
    return old.keys() == new.keys() or list(new) == [key for key in old | new if key in new]


def _shift(old: list[Json], new: list[Json]) -> int:
    """How many items have left the front, if the rest only gained more behind them, as a trail's do."""
    if not new or old[:1] == new[:1]:
        return 0
    return next((n for n in range(1, len(old)) if old[n] == new[0] and old[n:] == new[: len(old) - n]), 0)


def _shared_start(old: list[Json], new: list[Json]) -> int:
    differing = (n for n, (was, now) in enumerate(zip(old, new, strict=False)) if was != now)
    return next(differing, min(len(old), len(new)))
