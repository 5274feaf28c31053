"""A feed's messages as one socket or one page sends them."""

from functools import lru_cache
from typing import Any

from campaigns.common.json_text import from_json, to_json
from campaigns.common.patches import diff, is_whole

Body = dict[str, Any]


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
        self._parties: dict[str, Body] = {}
        self._last: str | None = None

    def party_just_sent(self, party_id: str) -> Body | None:
        return self._parties[party_id] if self._last == party_id else None

    def encode(self, body: Body) -> str:
        self._last = body["party_id"] if "party" in body else None
        if "party" in body:
            patch = diff(self._parties.get(body["party_id"]), body["party"])
            self._parties[body["party_id"]] = body["party"]
            if not is_whole(patch):
                body = {name: value for name, value in body.items() if name != "party"} | {"patch": patch}
        return super().encode(body)

    def pass_on(self, text: str) -> str:
        return self.encode(_parsed(text))


_parsed = lru_cache(maxsize=4)(from_json)  # once for all the sockets that a push reaches
