"""Answers for the outages that Django's handler never sees: on a socket, or while an upload is spooled to disk."""

import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

from campaigns.outages import outage_behind
from hexcrawl_site.errors import unavailable

Message = dict[str, Any]
Send = Callable[[Message], Awaitable[None]]

TRY_AGAIN_LATER = 1013

logger = logging.getLogger("hexcrawl")


class Weathering:
    def __init__(self, application: Callable[..., Awaitable[None]]) -> None:
        self.application = application

    async def __call__(self, scope: Message, receive: Callable[[], Awaitable[Message]], send: Send) -> None:
        last_sent = ""

        async def noting(message: Message) -> None:
            nonlocal last_sent
            last_sent = message["type"]
            await send(message)

        try:
            await self.application(scope, receive, noting)
        except Exception as error:
            if not (outage := outage_behind(error)) or last_sent.startswith("http."):
                raise
            logger.error("%s (%s)", outage.heading, error)
            with suppress(OSError, RuntimeError):  # the client may have left
                if not last_sent:
                    response = unavailable(scope["path"], outage)
                    kind = "websocket.http" if scope["type"] == "websocket" else "http"
                    headers = [(name.lower().encode(), value.encode()) for name, value in response.items()]
                    await send({"type": f"{kind}.response.start", "status": outage.status, "headers": headers})
                    await send({"type": f"{kind}.response.body", "body": response.content})
                elif last_sent != "websocket.close":
                    await send({"type": "websocket.close", "code": TRY_AGAIN_LATER})
