"""The socket of a party's screens: its feed, and the panels that a page asks for when a message names them.

An answer holds what a GET of each panel would, as the lines that differ from the last answer on this socket. It saves
a request for each panel, and they share one reading of the party. A panel that is left out is fetched by HTTP, which
says what is wrong.
"""

import asyncio
import json
import logging
import uuid
from contextlib import suppress
from typing import Any

from channels.db import database_sync_to_async
from django.http import Http404, HttpRequest, QueryDict
from django.utils.http import urlencode
from pydantic import BaseModel, ValidationError

from campaigns.access.models import User
from campaigns.access.selectors import seat_by_id
from campaigns.access.throttling import RequestThrottle
from campaigns.feeds.consumers import FeedSocket
from campaigns.feeds.encoders import Body
from campaigns.play.line_changes import Changes, line_changes
from campaigns.play.presenters.page import PageContext
from campaigns.play.presenters.panels import PANELS, render_panel

logger = logging.getLogger(__name__)


class PanelsWanted(BaseModel):
    ask: int
    party: uuid.UUID
    panels: set[str]
    hex: str = ""


class ScreenSocket(FeedSocket):
    def __init__(self) -> None:
        super().__init__()
        self.lines_sent: dict[str, list[str]] = {}
        self.answering: asyncio.Task[None] | None = None

    async def dispatch(self, message: Any) -> None:
        await super().dispatch(message)
        if message["type"] == "websocket.receive" and self.is_open and self.is_a_page and not self.answering:
            with suppress(ValidationError):
                wanted = PanelsWanted.model_validate_json(message.get("text") or "")
                self.answering = asyncio.create_task(self.answer(wanted))  # so that no message waits for it

    @property
    def is_a_page(self) -> bool:
        return all(name != b"authorization" for name, _ in self.scope["headers"])

    async def answer(self, wanted: PanelsWanted) -> None:
        told = self.encoder.party_just_sent(str(wanted.party))
        try:
            rendered = await database_sync_to_async(self.render)(wanted, told)
        except Exception:
            logger.exception("A socket's panels could not be rendered.")
            rendered = {}
        changes: dict[str, Changes] = {}
        for name, html in rendered.items():
            lines = html.split("\n")
            changes[name], self.lines_sent[name] = line_changes(self.lines_sent.get(name, []), lines), lines
        async with self.send_lock:
            self.answering = None
            if self.is_open:
                answer = {"type": "panels", "ask": wanted.ask, "changes": changes}
                await self.send(json.dumps(answer, separators=(",", ":")))

    def render(self, wanted: PanelsWanted, told: Body | None) -> dict[str, str]:
        """A party's feed gives the players' panels, even to a referee."""
        if not (seat := seat_by_id(self.access.seat_id)):
            return {}
        request = HttpRequest()
        request.user, request.GET = User(pk=seat.user_id), QueryDict(urlencode({"hex": wanted.hex}))
        if not RequestThrottle().allow_request(request):
            return {}
        at_table = seat.is_referee and seat.audience_id == self.access.audience_id
        rendered: dict[str, str] = {}
        with suppress(Http404):
            page = PageContext.of(request, seat, wanted.party, at_table=at_table).for_panels(told)
            for name in (name for name in PANELS if name in wanted.panels):
                with suppress(Http404):
                    rendered[name] = render_panel(page, name)
        return rendered
