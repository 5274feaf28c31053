"""How a feed stores the parties in its messages: each party's are a chain of patches (`common/chains.py`)."""

import uuid
from typing import Any

from django.db.models import BigIntegerField, Subquery, UUIDField
from django.db.models.functions import Coalesce

from campaigns.common.chains import Chain, Link
from campaigns.common.compiled import CompiledQuery, Parameter
from campaigns.common.json_text import from_json
from campaigns.feeds.models import Message

_FIRST, _LAST = Parameter("first", BigIntegerField), Parameter("last", BigIntegerField)
_ABOUT_A_PARTY = Message.objects.filter(
    audience=Parameter("audience", UUIDField), about=Parameter("party", UUIDField), seq__lte=_LAST
)
_LAST_WHOLE = _ABOUT_A_PARTY.filter(seq__gte=_FIRST, patch__startswith="[").order_by("-seq").values("seq")[:1]
_LINKS = CompiledQuery[Any](
    _ABOUT_A_PARTY.filter(seq__gte=Coalesce(Subquery(_LAST_WHOLE), _FIRST))
    .order_by("seq")
    .values_list("seq", "revision", "patch")
)


def chain_of(audience_id: uuid.UUID, party_id: uuid.UUID) -> Chain:
    def read(first: int, last: int) -> list[Link]:
        rows = _LINKS.all(audience=audience_id, party=party_id, first=first, last=last)
        return [Link(seq, revision, from_json(patch)) for seq, revision, patch in rows]

    return Chain(("feed", audience_id, party_id), read)
