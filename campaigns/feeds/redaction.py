"""Taking out of a players' feed what has since been undone, concealed, reworded or deleted.

No message is deleted, so the numbers stay gapless. One that told of such a thing is rewritten to say how things stand
now, and a client that follows the feed from any point ends up with the same. Call these under the campaign's lock.
"""

import uuid
from collections import defaultdict
from collections.abc import Callable
from typing import Any

from django.db.models import QuerySet
from django.dispatch import Signal

from campaigns.common.chains import extend
from campaigns.common.json_text import from_json, to_json
from campaigns.feeds.chains import chain_of
from campaigns.feeds.encoders import Body
from campaigns.feeds.models import Message

#: With `audience_id` and `seq`, the number of the oldest message that was rewritten.
feed_redacted = Signal()


def redact_writing(audience_id: uuid.UUID, id: uuid.UUID) -> None:
    """Before news of a note, a pin or a recap. Each earlier message about it was emptied when the next one came."""
    _redact(audience_id, _feed(audience_id).filter(text__contains=f'"id":"{id}"')[:1], _empty_writing)


def redact_undone(audience_id: uuid.UUID, after: int) -> None:
    """After the message of an undo, which took back all that the party did after this message."""
    since = _feed(audience_id).filter(seq__gt=after)
    _rewrite(since, _Undone(all_of_it=True))
    texts = since.reverse().values_list("seq", "text").iterator(200)
    seqs = [seq for seq, text in texts if "party" in from_json(text)]
    _give_the_newest_party(audience_id, seqs)
    feed_redacted.send(Message, audience_id=audience_id, seq=seqs[0])


def redact_concealed(audience_id: uuid.UUID) -> None:
    """After a message that took something off the chart."""
    _redact(audience_id, _feed(audience_id).exclude(text__contains='"chart":{}'), _Concealed())


def redact_whole(messages: QuerySet[Any]) -> None:
    """One audience's messages as version 1 stored them, with nothing ever taken out."""
    _rewrite(messages.order_by("-seq"), _Superseded(), _Undone(all_of_it=False), _Concealed())


def _feed(audience_id: uuid.UUID) -> QuerySet[Message]:
    return Message.objects.filter(audience_id=audience_id).order_by("-seq")


def _give_the_newest_party(audience_id: uuid.UUID, seqs: list[int]) -> None:
    """To the last so many messages about it. Each patch is made afresh, so none keeps a trace of what was undone."""
    feed = _feed(audience_id)
    party_id, revision = feed.values_list("about", "revision").get(seq=seqs[-1])
    assert party_id, "It has just been published."
    chain, patches = chain_of(audience_id, party_id), defaultdict[str, list[int]](list)
    newest, state, revision = chain.newest(revision), chain.at(seqs[0] - 1), uuid.uuid4()
    for seq in seqs:
        patch, state = extend(state, newest and newest.value)
        patches[to_json(patch)].append(seq)
    for text, alike in patches.items():
        feed.filter(seq__in=alike).update(about=party_id, patch=text, revision=revision)
    if state:
        chain.written(seqs[-1], revision, state)


def _redact(audience_id: uuid.UUID, messages: QuerySet[Message], edit: Callable[[Body], None]) -> None:
    if oldest := _rewrite(messages, edit):
        feed_redacted.send(Message, audience_id=audience_id, seq=oldest)


def _rewrite(newest_first: QuerySet[Any], *edits: Callable[[Body], None]) -> int | None:
    """Gives the number of the oldest that changed."""
    changed = []
    for message in newest_first.iterator(200):
        body = from_json(message.text)
        for edit in edits:
            edit(body)
        if body != from_json(message.text):
            message.text = to_json(body)
            changed.append(message)
    newest_first.model.objects.bulk_update(changed, ["text"], batch_size=50)
    return changed[-1].seq if changed else None


def _empty_writing(body: Body) -> None:
    if body["type"] in ("note", "pin", "recap"):
        body[body["type"]] = None


class _Superseded:
    def __init__(self) -> None:
        self.seen: set[str] = set()

    def __call__(self, body: Body) -> None:
        if body["type"] in ("note", "pin"):
            if body["id"] in self.seen:
                _empty_writing(body)
            self.seen.add(body["id"])


class _Undone:
    """From an undo back to the oldest entry that it retracts, each message gets the party and the hexes of the undo."""

    def __init__(self, *, all_of_it: bool) -> None:
        self.all_of_it = all_of_it
        self.party: Body | None = None
        self.chart: Body = {}
        self.retracted: set[str] = set()

    def __call__(self, body: Body) -> None:
        if "entries" not in body:
            return
        if not self.party or not (self.all_of_it or self.retracted):
            self.party, self.chart = body["party"], {}
        on_this_map = body["chart"] if body["party"]["map"] == self.party["map"] else {}
        body["party"] = self.party
        body["chart"] = {label: self.chart.setdefault(label, hex) for label, hex in on_this_map.items()}
        for entry in body["entries"]:
            if entry["id"] in self.retracted:
                entry["events"] = []  # its id stays, for the message that retracts it
                if not self.all_of_it:  # otherwise its earlier lines may have come in earlier messages
                    self.retracted.remove(entry["id"])
        self.retracted.update(body["retracted"])


class _Concealed:
    """A hex that has since left the chart, or lost a feature, is told as it is now."""

    def __init__(self) -> None:
        self.latest: dict[tuple[str, str], Body | None] = {}

    def __call__(self, body: Body) -> None:
        for label, hex in body["chart"].items() if "entries" in body else ():
            now = self.latest.setdefault((body["party"]["map"], label), hex)
            if hex and (not now or _features(hex) - _features(now)):
                body["chart"][label] = now


def _features(hex: Body) -> set[str]:
    return {feature["name"] for feature in hex["features"]}
