"""Publishing a message to a feed."""

import uuid

from django.db import transaction

from campaigns.common.chains import extend
from campaigns.common.json_text import to_json
from campaigns.feeds.chains import chain_of
from campaigns.feeds.channel_layer import feed_group, push_on_commit
from campaigns.feeds.encoders import Body
from campaigns.feeds.messages import Numbered, PlayersMessage, RefereesMessage
from campaigns.feeds.models import Message
from campaigns.feeds.selectors import FeedEnd, end_of, referees_and_players


def publish(audience_id: uuid.UUID, message: PlayersMessage | RefereesMessage) -> int:
    """Add a message to an audience's feed, and return its number.

    Call it in the transaction that makes the change, holding `lock_campaign`: the message then exists only if the
    change does, and nobody else can take its number.
    """
    end = end_of(audience_id, _party_in(message))
    _append([(end, message)])
    return end.next_seq


def publish_to_both(
    campaign_id: uuid.UUID, to_referees: RefereesMessage, audience_id: uuid.UUID, to_players: PlayersMessage | None
) -> int:
    """Like `publish`, for the referees and one party's players in two queries. Returns the referees' number."""
    referees, players = referees_and_players(campaign_id, audience_id, _party_in(to_referees))
    _append([(referees, to_referees), (players, to_players)] if to_players else [(referees, to_referees)])
    return referees.next_seq


def _party_in(message: Numbered) -> uuid.UUID | None:
    """The id of the party that it holds, if it holds one."""
    return vars(message)["party_id"] if "party" in vars(message) else None


def _append(messages: list[tuple[FeedEnd, Numbered]]) -> None:
    if not transaction.get_connection().in_atomic_block:
        raise transaction.TransactionManagementError("publish() needs a transaction that has locked the campaign.")
    encoded = [_encoded(end, message) for end, message in messages]
    Message.objects.bulk_create(row for row, _ in encoded)
    for row, text in encoded:
        push_on_commit(feed_group(row.audience_id), {"type": "feed.message", "seq": row.seq, "text": text})


def _encoded(end: FeedEnd, message: Numbered) -> tuple[Message, str]:
    """Its row, and its JSON as it is sent."""
    body: Body = message.model_dump(mode="json") | {"seq": end.next_seq}
    text = to_json(body)
    row = Message(audience_id=end.audience_id, seq=end.next_seq, text=text, about=_party_in(message))
    if row.about:
        chain = chain_of(end.audience_id, row.about)
        patch, state = extend(chain.newest(end.revision), body["party"])
        # The map stays, so that redaction can tell whose hexes the message has without rebuilding the party.
        row.text = to_json(body | {"party": {"map": body["party"]["map"]}})
        row.patch, row.revision = to_json(patch), uuid.uuid4()
        chain.written(row.seq, row.revision, state)
    return row, text
