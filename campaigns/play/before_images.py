"""How the log stores the party from before each entry: as a chain of patches (`common/chains.py`).

Whatever holds a party in the log, or in a redo, has either `party` or a `patch` from the one before it.
"""

import uuid
from collections.abc import Iterable
from typing import Any

from django.db.models import BigIntegerField, Subquery, UUIDField
from django.db.models.functions import Coalesce

from campaigns.common.chains import Chain, Link
from campaigns.common.compiled import CompiledQuery, Parameter
from campaigns.common.patches import Json, diff, is_whole, patched
from campaigns.play.models import Entry

Holder = dict[str, Json]

_FIRST, _LAST = Parameter("first", BigIntegerField), Parameter("last", BigIntegerField)
_OF_A_PARTY = Entry.objects.filter(party=Parameter("party", UUIDField), number__lte=_LAST)
_LAST_WHOLE = _OF_A_PARTY.filter(number__gte=_FIRST, before__has_key="party").order_by("-number").values("number")[:1]
_LINKS = CompiledQuery[Any](
    _OF_A_PARTY.filter(number__gte=Coalesce(Subquery(_LAST_WHOLE), _FIRST))
    .order_by("number")
    .values_list("number", "id", "before")
)


def chain_of(party_id: uuid.UUID) -> Chain:
    def read(first: int, last: int) -> list[Link]:
        rows = _LINKS.all(party=party_id, first=first, last=last)
        return [Link(number, id, patch_in(before)) for number, id, before in rows]

    return Chain(("log", party_id), read)


def parties_before(entries: list[Entry]) -> list[Json]:
    """For entries that follow one another in a log, oldest first."""
    first, befores = entries[0], [dict(entry.before) for entry in entries]
    state = None if "party" in first.before else chain_of(first.party_id).at(first.number - 1)
    unpack(befores, state and state.value)
    return [before["party"] for before in befores]


def patch_in(holder: Holder) -> Json:
    return [holder["party"]] if "party" in holder else holder["patch"]


def put_patch(holder: Holder, patch: Json) -> None:
    """In place of its party."""
    if not is_whole(patch):
        del holder["party"]
        holder["patch"] = patch


def pack(holders: Iterable[Holder], previous: Json = None) -> None:
    for holder in holders:
        party = holder["party"]
        put_patch(holder, diff(previous, party))
        previous = party


def unpack(holders: Iterable[Holder], previous: Json = None) -> None:
    for holder in holders:
        previous = holder["party"] = patched(previous, patch_in(holder))
        holder.pop("patch", None)
