"""Django's ASGI handler, but a request runs whole in one thread, and threads are used again.

The stock one starts a thread for each request, connects it to the database, and passes between it and the event loop
six times. Every view and middleware here is synchronous, so that buys nothing.
"""

from contextlib import suppress
from math import inf
from typing import IO, Any

from anyio import CapacityLimiter, to_thread
from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler
from django.core.signals import request_finished, request_started
from django.http import HttpResponseBase


class ThreadPoolHandler(ASGIHandler):
    def __init__(self) -> None:
        self.load_middleware(is_async=False)
        self._threads = CapacityLimiter(inf)  # or requests that wait for their orders could keep all others out

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        with suppress(RequestAborted), await self.read_body(receive) as body:
            response = await to_thread.run_sync(self._respond, scope, body, limiter=self._threads)
            try:
                await self.send_response(response, send)
            finally:
                if response.streaming:
                    await to_thread.run_sync(response.close, limiter=self._threads)

    def _respond(self, scope: Any, body: IO[bytes]) -> HttpResponseBase:
        request_started.send(type(self), scope=scope)
        request, refusal = self.create_request(scope, body)
        response = self.get_response(request) if request else refusal
        assert response is not None
        # Either gives this thread's connection back to its pool.
        if response.streaming:
            request_finished.send(type(self))
        else:
            response.close()
        return response
