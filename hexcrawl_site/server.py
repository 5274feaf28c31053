"""The web server, as `hexcrawl serve` runs it."""

import asyncio
import socket
import sys
from collections.abc import Callable
from contextlib import suppress
from contextvars import Context
from types import FrameType

import uvicorn
from django.conf import settings

from hexcrawl_site.listeners import EVERYWHERE, LOOPBACK, listen
from hexcrawl_site.logs import logger

SECONDS_TO_ANSWER = 35  # for requests in progress at shutdown, which may wait 30 s for an order
SECONDS_IDLE = 130  # longer than Caddy or a tunnel keeps a connection, or a POST could meet one that is closing


class Server(uvicorn.Server):
    def __init__(self, when_ready: Callable[[], None]) -> None:
        self.when_ready = when_ready
        self.signalled = asyncio.Event()
        super().__init__(
            uvicorn.Config(
                "hexcrawl_site.asgi:application",
                lifespan="off",
                # Windows's default loop stops listening for good if a client resets before it is accepted.
                loop="asyncio:SelectorEventLoop" if sys.platform == "win32" else "auto",
                log_config=None,
                access_log=False,  # the log_requests middleware does that, without the query
                server_header=False,
                timeout_graceful_shutdown=SECONDS_TO_ANSWER,
                timeout_keep_alive=SECONDS_IDLE,
                ws_max_size=settings.SOCKET_MESSAGE_MAX_SIZE,
                ws_per_message_deflate=False,  # compression takes more memory per socket than everything else
            )
        )

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        self.loop = asyncio.get_running_loop()
        self.when_ready()

    async def main_loop(self) -> None:
        """Uvicorn's looks for a signal ten times a second, which would be most of an idle server's work."""
        while not await self.on_tick(0):  # it also sets the Date header
            with suppress(TimeoutError):
                await asyncio.wait_for(self.signalled.wait(), 1)

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        super().handle_exit(sig, frame)
        asyncio.get_running_loop().call_soon_threadsafe(self.signalled.set)

    def connected(self) -> set[str]:
        clients = [getattr(each, "client", None) for each in list(self.server_state.connections)]
        return {client[0] for client in clients if client}

    def listen_everywhere(self, port: int) -> None:
        """From another thread, in place of loopback alone. Open connections stay open."""
        # Every connection inherits its listener's context, which must hold nothing of the calling request.
        Context().run(asyncio.run_coroutine_threadsafe, self._listen_everywhere(port), self.loop).result()

    async def _listen_everywhere(self, port: int) -> None:
        for server in self.servers:
            server.close()
        try:
            await super().startup([listen(EVERYWHERE, port)])
        except OSError:
            await super().startup([listen(LOOPBACK, port)])
            raise

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        """Uvicorn closes each WebSocket with 1012, which asks its client to come back."""
        logger.info("Stopping, once the work in hand is done.")
        await super().shutdown(sockets)
