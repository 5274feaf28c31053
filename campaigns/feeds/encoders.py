"""A feed's messages as one socket or one page sends them."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from campaigns.common.json_text import from_json, to_json
from campaigns.common.patches import diff, is_whole

Body = dict[str, Any]


@dataclass(eq=False)
class _Message:
    """Hashed by identity, which a dict cannot be."""

    body: Body


class Encoder:
    """Each message whole."""

    def party_just_sent(self, party_id: str) -> Body | None:
        """As the last message had it, if that was about this party and is still at hand."""
        return None

    def encode(self, body: Body) -> str:
        return to_json(body)

    def pass_on(self, text: str) -> str:
        """For a message that was pushed, and so is JSON already."""
        return text


class CompactEncoder(Encoder):
    """A party's first message whole, and its later ones with a `patch` in place of `party`.

    A patch is made from two messages that this reader is sent, so it can tell nothing that they do not.
    """

    def __init__(self) -> None:
        self._parties: dict[str, _Message] = {}
        self._last: str | None = None

    def party_just_sent(self, party_id: str) -> Body | None:
        return self._parties[party_id].body["party"] if self._last == party_id else None

    def encode(self, body: Body) -> str:
        return self._next(_Message(body))

    def pass_on(self, text: str) -> str:
        return self._next(_parsed(text))

    def _next(self, message: _Message) -> str:
        self._last = message.body["party_id"] if "party" in message.body else None
        if not self._last:
            return _compact(None, message)
        earlier, self._parties[self._last] = self._parties.get(self._last), message
        return _compact(earlier, message)


# These two are cached so that the work is done once for all the sockets that a push reaches.
@lru_cache(maxsize=4)
def _parsed(text: str) -> _Message:
    return _Message(from_json(text))


@lru_cache(maxsize=4)
def _compact(earlier: _Message | None, message: _Message) -> str:
    body = message.body
    if earlier and not is_whole(patch := diff(earlier.body["party"], body["party"])):
        body = {name: value for name, value in body.items() if name != "party"} | {"patch": patch}
    return to_json(body)
