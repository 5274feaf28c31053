"""Reading a feed. Every message is in the table, so a client that misses a push can read it here."""

import json
import uuid
from collections.abc import Iterable, Iterator

from django.db.models import OuterRef, Q, Subquery

from campaigns.access.models import Audience
from campaigns.feeds.encoders import Body, Encoder
from campaigns.feeds.models import Message

BYTES_ON_A_PAGE = 2_000_000
"""A page ends with the message that takes it past this."""

_TRIES_AT_A_STEADY_READ = 5
_NEWEST_FIRST = Message.objects.order_by("-seq").values_list("seq", flat=True)
_FEEDS = Audience.objects.annotate(latest=Subquery(_NEWEST_FIRST.filter(audience=OuterRef("pk"))[:1]))


def latest_seq(audience_id: uuid.UUID) -> int:
    return _NEWEST_FIRST.filter(audience_id=audience_id).first() or 0


def until_steady(referees_id: uuid.UUID) -> Iterator[int]:
    """Repeats a loop's body if an order commits during it, since a lock would let readers delay orders.

    Yields the referees' last number.
    """
    for _ in range(_TRIES_AT_A_STEADY_READ):
        before = latest_seq(referees_id)
        yield before
        if latest_seq(referees_id) == before:
            return


def referees_and_players(campaign_id: uuid.UUID, audience_id: uuid.UUID) -> list[tuple[uuid.UUID, int]]:
    """The id and the last number of the referees' feed, and then of that audience's."""
    feeds = _FEEDS.filter(Q(for_referees=True) | Q(pk=audience_id), campaign_id=campaign_id).order_by("-for_referees")
    return [(id, latest or 0) for id, latest in feeds.values_list("pk", "latest")]


def latest_seq_before(audience_id: uuid.UUID, other_id: uuid.UUID, seq: int) -> int:
    """How far a feed had come when another feed of the campaign got that message."""
    then = Message.objects.filter(audience_id=other_id, seq=seq).values("pk")
    earlier = Message.objects.filter(audience_id=audience_id, pk__lt=Subquery(then)).order_by("-seq")
    return earlier.values_list("seq", flat=True).first() or 0


def latest_seqs(audience_ids: Iterable[uuid.UUID]) -> dict[uuid.UUID, int]:
    return {id: latest or 0 for id, latest in _FEEDS.filter(pk__in=audience_ids).values_list("pk", "latest")}


def messages_after(audience_id: uuid.UUID, after: int, limit: int) -> list[Body]:
    return list(_bodies(audience_id, after, limit))


def page_after(audience_id: uuid.UUID, after: int, limit: int, encoder: Encoder) -> tuple[list[str], bool]:
    """The messages numbered `after` + 1 and on, as JSON, and whether more follow."""
    texts: list[str] = []
    size = 0
    for body in _bodies(audience_id, after, limit + 1):
        if len(texts) == limit or size >= BYTES_ON_A_PAGE:
            return texts, True
        texts.append(encoder.encode(body))
        size += len(texts[-1].encode())
    return texts, False


def _bodies(audience_id: uuid.UUID, after: int, limit: int) -> Iterator[Body]:
    messages = Message.objects.filter(audience_id=audience_id, seq__gt=after).order_by("seq")
    return map(json.loads, messages.values_list("text", flat=True)[:limit])
