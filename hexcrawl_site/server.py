"""The web server, as `hexcrawl serve` runs it."""

import socket
from collections.abc import Callable

import uvicorn
from django.conf import settings


class Server(uvicorn.Server):
    def __init__(self, when_ready: Callable[[], None]) -> None:
        self.when_ready = when_ready
        super().__init__(
            uvicorn.Config(
                "hexcrawl_site.asgi:application",
                lifespan="off",
                log_config=None,
                access_log=False,  # an invitation's path is a secret
                server_header=False,
                timeout_graceful_shutdown=3,
                ws_max_size=settings.SOCKET_MESSAGE_MAX_SIZE,
                ws_per_message_deflate=False,  # it costs more memory a socket than all the rest
            )
        )

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        self.when_ready()
