"""Refuses an oversized request as it arrives. Django would first write all of it to disk."""

from collections.abc import Awaitable, Callable
from typing import Any

from django.conf import settings

from hexcrawl_site.errors import refusal

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]

MEGABYTE = 1024 * 1024
ROOM_FOR_A_FORM = 64 * 1024  # the fields and boundaries that come with a file


class TooLarge(Exception):
    pass


class BodyLimit:
    def __init__(self, application: Callable[..., Awaitable[None]]) -> None:
        self.application = application

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        headers = dict(scope["headers"])
        if headers.get(b"content-type", b"").lower().startswith(b"multipart/form-data"):
            what, limit, room = "An upload", settings.UPLOAD_MAX_SIZE, ROOM_FOR_A_FORM
        else:
            what, limit, room = "A request", settings.DATA_UPLOAD_MAX_MEMORY_SIZE, 0
        try:
            if int(headers.get(b"content-length", 0)) > limit + room:
                raise TooLarge
            await self.application(scope, _counting(receive, limit + room), send)
        except TooLarge:
            await _refuse(scope["path"], f"{what} may be {limit // MEGABYTE} MB at most.", send)


def _counting(receive: Receive, limit: int) -> Receive:
    """A chunked body does not say its length beforehand."""
    received = 0

    async def counted() -> Message:
        nonlocal received
        message = await receive()
        received += len(message.get("body", b""))
        if received > limit:
            raise TooLarge
        return message

    return counted


async def _refuse(path: str, detail: str, send: Send) -> None:
    response = refusal(path, 413, "too_large", detail)
    headers = [(name.lower().encode(), value.encode()) for name, value in response.items()]
    await send({"type": "http.response.start", "status": response.status_code, "headers": headers})
    await send({"type": "http.response.body", "body": response.content})
