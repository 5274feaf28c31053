"""A large JSON value that many rows hold in turn, stored whole now and then and as patches in between.

A row stores it whole again once the patches since weigh eight times as much as it does. So a change adds about its own
size to the database, however large the value, and any row is rebuilt from nine times the value's size at most.
"""

import uuid
from collections.abc import Callable, Hashable
from typing import NamedTuple

from campaigns.common.json_text import from_json, to_json
from campaigns.common.patches import Json, diff, is_whole, patched
from campaigns.common.revisions import SizedCache

_WHOLES_IN_A_CHAIN = 8
_BYTES_TO_READ_A_ROW = 400
_NO_END = 2**63 - 1


class State(NamedTuple):
    """The value as one row has it."""

    value: Json
    size: int
    """In bytes, when it was last stored whole."""
    weight: int = 0
    """Of the patches since."""

    @property
    def is_overdue(self) -> bool:
        return self.weight > _WHOLES_IN_A_CHAIN * self.size


def follow(state: State | None, patch: Json) -> State:
    """What the next row has, given its patch."""
    value = patched(state and state.value, patch)
    return _after(state, patch, value)


def extend(state: State | None, value: Json) -> tuple[Json, State]:
    """The patch that the next row should store to have this value, and what it then has."""
    patch = diff(state and state.value, value)
    if (after := _after(state, patch, value)).is_overdue:
        return extend(None, value)
    return patch, after


def _after(state: State | None, patch: Json, value: Json) -> State:
    size = len(to_json(patch))
    if not state or is_whole(patch):
        return State(value, size)
    return State(value, state.size, state.weight + size + _BYTES_TO_READ_A_ROW)


class Link(NamedTuple):
    number: int
    revision: uuid.UUID
    """Random, and replaced if the row's value ever is. A number may come again after a rollback or a restore."""
    patch: Json


class _Cached(NamedTuple):
    number: int
    revision: uuid.UUID
    json: str
    size: int
    weight: int

    @property
    def state(self) -> State:
        return State(from_json(self.json), self.size, self.weight)


CHAINS = SizedCache[Hashable, _Cached](16_000_000, lambda cached: 500 + len(cached.json))


class Chain:
    """One value's rows. Each process keeps the last that it wrote and the last that it read, and goes on from those.

    `read(first, last)` gives the links numbered in that range, in order and in one query. It starts at the last whole
    one, if the range has any.
    """

    def __init__(self, key: Hashable, read: Callable[[int, int], list[Link]]) -> None:
        self._written_key, self._read_key, self._read = (key, "written"), (key, "read"), read

    def newest(self, revision: uuid.UUID | None) -> State | None:
        """For a writer, who holds the lock. It takes no query if `revision` is the newest row's, and we wrote that."""
        cached = CHAINS.get(self._written_key) if revision else None
        return cached.state if cached and cached.revision == revision else self._rebuild(cached, _NO_END)[1]

    def written(self, number: int, revision: uuid.UUID, state: State) -> None:
        _keep(self._written_key, number, revision, state)

    def at(self, number: int) -> State | None:
        """As the last row up to that number has it."""
        last, state = self._rebuild(CHAINS.get(self._read_key), number)
        if last and state:
            _keep(self._read_key, last.number, last.revision, state)
        return state

    def _rebuild(self, cached: _Cached | None, last: int) -> tuple[Link | None, State | None]:
        links = self._read(cached.number, last) if cached and cached.number <= last else []
        state = None
        if cached and links and (links[0].number, links[0].revision) == (cached.number, cached.revision):
            state = cached.state
        elif not (links and is_whole(links[0].patch)):
            links = self._read(0, last)
        for link in links[bool(state) :]:
            state = follow(state, link.patch)
        return links[-1] if links else None, state


def _keep(key: Hashable, number: int, revision: uuid.UUID, state: State) -> None:
    CHAINS.put(key, _Cached(number, revision, to_json(state.value), state.size, state.weight))
