import asyncio
import time
from collections.abc import Coroutine
from contextlib import suppress
from typing import Any

from asgiref.sync import async_to_sync
from channels.exceptions import ChannelFull
from channels.layers import InMemoryChannelLayer, get_channel_layer

from hexcrawl_site.embedded import child

_SECONDS_BETWEEN_CLEANINGS = 30


class ThreadSafeLayer(InMemoryChannelLayer):
    """Hands each push to the sockets' own loop. The stock layer leaves that loop asleep when another thread sends."""

    _loop: asyncio.AbstractEventLoop | None = None
    _cleaned = 0.0

    async def new_channel(self, prefix: str = "specific.") -> str:
        self._loop = asyncio.get_running_loop()
        return await super().new_channel(prefix)

    async def send(self, channel: str, message: dict[str, Any]) -> None:
        await self._on_sockets_loop(super().send(channel, message))

    async def group_send(self, group: str, message: dict[str, Any]) -> None:
        if child.is_child():
            child.call_in_server(_group_send, group, message)
        else:
            await self._on_sockets_loop(self._fan_out(group, message))

    async def _fan_out(self, group: str, message: dict[str, Any]) -> None:
        """The stock layer starts a task for each socket, though none of them ever waits."""
        self._clean_expired()
        for channel in list(self.groups.get(group, ())):
            with suppress(ChannelFull):
                await super().send(channel, message)

    def _clean_expired(self) -> None:
        """The stock layer walks through every socket of the server for each message."""
        if time.monotonic() - self._cleaned > _SECONDS_BETWEEN_CLEANINGS:
            self._cleaned = time.monotonic()
            super()._clean_expired()  # type: ignore[misc]

    async def _on_sockets_loop(self, sending: Coroutine[Any, Any, None]) -> None:
        loop = self._loop
        if loop is None or loop is asyncio.get_running_loop() or not loop.is_running():
            await sending
        else:
            # Not awaited: pushes keep their order, and a worker never waits on a loop that is shutting down.
            asyncio.run_coroutine_threadsafe(sending, loop)


def _group_send(group: str, message: dict[str, Any]) -> None:
    if layer := get_channel_layer():
        async_to_sync(layer.group_send)(group, message)
