"""A socket to the real application, for tests that are not themselves asynchronous."""

import asyncio
import json
import threading
from contextlib import contextmanager

from asgiref.sync import sync_to_async
from asgiref.testing import ApplicationCommunicator
from channels.layers import get_channel_layer
from django.db import connections

from campaigns.play.routing import application

PATIENCE = 5


class Socket:
    def __init__(self, loop, path, headers):
        self._loop = loop
        path, _, query = path.partition("?")
        pairs = [(name.encode(), value.encode()) for name, value in headers.items()]
        self._app = ApplicationCommunicator(
            application, {"type": "websocket", "path": path, "query_string": query.encode(), "headers": pairs}
        )
        self._run(self._app.send_input({"type": "websocket.connect"}))
        self.accepted = self._run(self._app.receive_output(PATIENCE))["type"] == "websocket.accept"

    def read(self):
        """The next message, or {"closed": code}."""
        event = self._run(self._app.receive_output(PATIENCE))
        return json.loads(event["text"]) if "text" in event else {"closed": event.get("code")}

    def replay(self):
        """The messages up to the next heartbeat."""
        messages = []
        while (message := self.read())["type"] != "heartbeat":
            messages.append(message)
        return messages

    def read_past_heartbeats(self):
        for _ in range(500):
            if (message := self.read()).get("type") != "heartbeat":
                return message
        raise AssertionError("Only heartbeats came.")

    def say(self, text):
        self._run(self._app.send_input({"type": "websocket.receive", "text": text}))

    def hang_up(self):
        self._run(self._app.send_input({"type": "websocket.disconnect", "code": 1000}))
        self._run(self._app.wait(PATIENCE))

    def _run(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self._loop).result()


class PanelReader:
    """Asks for a party's panels, as its page does."""

    def __init__(self, socket, party):
        self.socket, self.party, self.lines, self.frame = socket, party, {}, None

    def ask(self, *panels, **query):
        self.socket.say(json.dumps({"ask": 1, "party": str(self.party.pk), "panels": panels, **query}))
        while (frame := self.socket.read_past_heartbeats())["type"] != "panels":
            pass
        self.frame = frame
        self.lines |= {name: put_together(self.lines.get(name), parts) for name, parts in frame["changes"].items()}
        return {name: "\n".join(self.lines[name]) for name in frame["changes"]}


def put_together(old, changes):
    return [line for part in changes for line in ([part] if isinstance(part, str) else old[slice(*part)])]


@contextmanager
def serving_sockets():
    """Yields `connect(path, headers)`. The sockets live on a loop in another thread, as they do in a server."""
    loop, opened = asyncio.new_event_loop(), []
    thread = threading.Thread(target=loop.run_forever, daemon=True)
    thread.start()

    def connect(path, headers):
        opened.append(Socket(loop, path, headers))
        return opened[-1]

    async def tidy():
        await get_channel_layer().flush()
        await sync_to_async(connections.close_all)()

    try:
        yield connect
    finally:
        for socket in opened:
            socket.hang_up()
        asyncio.run_coroutine_threadsafe(tidy(), loop).result()
        loop.call_soon_threadsafe(loop.stop)
        thread.join()
        loop.close()
