"""Reading a feed. Every message is in the table, so a client that misses a push can read it here."""

import uuid
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from django.db.models import OuterRef, Q, Subquery, UUIDField

from campaigns.access.models import Audience
from campaigns.common.chains import State, follow
from campaigns.common.compiled import CompiledQuery, Parameter
from campaigns.common.json_text import from_json
from campaigns.common.patches import is_whole
from campaigns.common.snapshots import snapshot
from campaigns.feeds.chains import chain_of
from campaigns.feeds.encoders import Body, Encoder
from campaigns.feeds.models import Message

BYTES_ON_A_PAGE = 2_000_000
"""A page ends with the message that takes it past this."""

_ROWS_AT_A_TIME = 50  # the first release stored each message whole, which may be a megabyte
_TRIES_AT_A_STEADY_READ = 5
_NEWEST_FIRST = Message.objects.order_by("-seq").values_list("seq", flat=True)
_LATEST = CompiledQuery(_NEWEST_FIRST.filter(audience=Parameter("audience", UUIDField))[:1])
_FEEDS = Audience.objects.annotate(latest=Subquery(_NEWEST_FIRST.filter(audience=OuterRef("pk"))[:1]))
_ABOUT_THE_PARTY = _NEWEST_FIRST.filter(audience=OuterRef("pk"), about=Parameter("party", UUIDField))
_ENDS = _FEEDS.annotate(revision=Subquery(_ABOUT_THE_PARTY.values("revision")[:1])).values_list(
    "pk", "latest", "revision"
)
_ITS_OWN = Q(pk=Parameter("audience", UUIDField))
_ONE_END = CompiledQuery[Any](_ENDS.filter(_ITS_OWN))
_TWO_ENDS = CompiledQuery[Any](
    _ENDS.filter(Q(for_referees=True) | _ITS_OWN, campaign=Parameter("campaign", UUIDField)).order_by("-for_referees")
)


class FeedEnd(NamedTuple):
    audience_id: uuid.UUID
    latest: int | None
    revision: uuid.UUID | None
    """Of its last message about the party that was asked for."""

    @property
    def next_seq(self) -> int:
        return (self.latest or 0) + 1


def latest_seq(audience_id: uuid.UUID) -> int:
    return _LATEST.first(audience=audience_id) or 0


def until_steady(referees_id: uuid.UUID) -> Iterator[int]:
    """Repeats a loop's body if an order commits during it, since a lock would let readers delay orders.

    Yields the referees' last number.
    """
    for _ in range(_TRIES_AT_A_STEADY_READ):
        before = latest_seq(referees_id)
        yield before
        if latest_seq(referees_id) == before:
            return


def end_of(audience_id: uuid.UUID, party_id: uuid.UUID | None) -> FeedEnd:
    return FeedEnd(*_ONE_END.all(audience=audience_id, party=party_id)[0])


def referees_and_players(campaign_id: uuid.UUID, audience_id: uuid.UUID, party_id: uuid.UUID | None) -> list[FeedEnd]:
    """The end of the referees' feed, and then of that audience's."""
    return [FeedEnd(*row) for row in _TWO_ENDS.all(campaign=campaign_id, audience=audience_id, party=party_id)]


def latest_seq_before(audience_id: uuid.UUID, other_id: uuid.UUID, seq: int) -> int:
    """How far a feed had come when another feed of the campaign got that message."""
    then = Message.objects.filter(audience_id=other_id, seq=seq).values("pk")
    earlier = Message.objects.filter(audience_id=audience_id, pk__lt=Subquery(then)).order_by("-seq")
    return earlier.values_list("seq", flat=True).first() or 0


def latest_seqs(audience_ids: Iterable[uuid.UUID]) -> dict[uuid.UUID, int]:
    return {id: latest or 0 for id, latest in _FEEDS.filter(pk__in=audience_ids).values_list("pk", "latest")}


def messages_after(audience_id: uuid.UUID, after: int, limit: int) -> list[Body]:
    """Do not change their parties, which share whatever is the same in them."""
    with snapshot():
        return list(_rebuilt(audience_id, after, limit))


def page_after(audience_id: uuid.UUID, after: int, limit: int, encoder: Encoder) -> tuple[list[str], bool]:
    """The messages numbered `after` + 1 and on, as JSON, and whether more follow."""
    texts: list[str] = []
    size = 0
    with snapshot():
        for message in _rebuilt(audience_id, after, limit + 1):
            if len(texts) == limit or size >= BYTES_ON_A_PAGE:
                return texts, True
            texts.append(encoder.encode(message))
            size += len(texts[-1].encode())
    return texts, False


def _rebuilt(audience_id: uuid.UUID, after: int, limit: int) -> Iterator[Body]:
    """No redaction may commit meanwhile, or a patch would meet a party that it was not made from."""
    parties: dict[uuid.UUID, State | None] = {}
    for seq, text, about, stored in _rows(audience_id, after, limit):
        body = from_json(text)
        if about:
            patch = from_json(stored)
            if about not in parties and not is_whole(patch):
                parties[about] = chain_of(audience_id, about).at(seq - 1)
            parties[about] = state = follow(parties.get(about), patch)
            body["party"] = state.value
        yield body


def _rows(audience_id: uuid.UUID, after: int, limit: int) -> Iterator[Any]:
    rows = Message.objects.filter(audience_id=audience_id).order_by("seq")
    for done in range(0, limit, _ROWS_AT_A_TIME):
        batch = rows.filter(seq__gt=after + done).values_list("seq", "text", "about", "patch")
        yield from (batch := batch[: min(_ROWS_AT_A_TIME, limit - done)])
        if len(batch) < _ROWS_AT_A_TIME:
            return
