"""A feed over a WebSocket: what was missed, and then what happens, each message once and in order.

A socket is closed with 4403 when its access is gone: see `recheck`.
"""

import asyncio
import logging
import time
import uuid
from itertools import count
from typing import Any

from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.http import QueryDict
from django.utils import timezone
from pydantic import ValidationError

from campaigns.feeds.api import PAGE, FeedQuery
from campaigns.feeds.authentication import SocketAccess, authorize
from campaigns.feeds.channel_layer import feed_group
from campaigns.feeds.encoders import CompactEncoder, Encoder
from campaigns.feeds.heartbeats import poll
from campaigns.feeds.messages import HeartbeatMessage
from campaigns.feeds.presence import Presence, campaign_group, is_recent, watchers_group
from campaigns.feeds.receivers import seat_group
from campaigns.feeds.selectors import latest_seq, page_after

logger = logging.getLogger(__name__)

ACCESS_GONE = 4403
TRY_AGAIN = 1013

_TICKS_IN_A_BEAT = 15  # beats fall on ticks, so that many sockets share each query
_BEATS_BETWEEN_RECHECKS = 40  # even if nothing has changed; a recheck also records a token's use


class SocketQuery(FeedQuery):
    compact: bool = False

    def encoder(self) -> Encoder:
        return CompactEncoder() if self.compact else Encoder()


class FeedSocket(AsyncWebsocketConsumer):
    access: SocketAccess
    sent: int  # the number of the last message that the client has
    encoder: Encoder
    is_open = False
    fingerprint: object = None  # of the rows that give it access, at the last heartbeat
    presence: Presence | None = None  # for a referee's socket that has asked who is connected
    last_heard: float | None = None  # a client that has ever sent a frame is present only while it keeps sending

    def __init__(self) -> None:
        super().__init__()
        self.send_lock = asyncio.Lock()  # pushes and heartbeats both send, and both move `sent`
        self.heartbeat_task: asyncio.Task[None] | None = None

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        async def send_unless_gone(event: Any) -> None:
            try:
                await send(event)
            except OSError:  # how a server says that the client has left, before that reaches disconnect()
                self.is_open = False

        try:
            await super().__call__(scope, receive, send_unless_gone)
        finally:  # Channels calls disconnect() only on a clean end
            if self.heartbeat_task:
                self.heartbeat_task.cancel()
            for group in self.subscriptions:
                await self.channel_layer.group_discard(group, self.channel_name)
            if self.subscriptions:
                await self.report_presence(present=False)

    @property
    def campaign_id(self) -> uuid.UUID:
        campaign_id: uuid.UUID = self.scope["url_route"]["kwargs"]["campaign_id"]
        return campaign_id

    @property
    def subscriptions(self) -> list[str]:
        if not hasattr(self, "access"):
            return []
        own = [feed_group(self.access.audience_id), seat_group(self.access.seat_id)]
        return [*own, campaign_group(self.campaign_id), *[watchers_group(self.campaign_id)] * bool(self.presence)]

    async def dispatch(self, message: Any) -> None:
        # Channels hops threads before each message to close database connections, which a push has not opened.
        async with self.send_lock:
            if message["type"] == "feed.message":
                await self.forward(message["seq"], message["text"])
            elif message["type"] == "access.changed":
                await self.recheck()
            elif message["type"] == "presence.ping":
                is_alive = self.last_heard is None or is_recent(self.last_heard)
                await self.report_presence(present=self.is_open and is_alive)
            elif message["type"] == "presence.reply":
                await self.receive_presence(message["socket"], message["person"])
            elif message["type"] == "websocket.receive":
                self.last_heard = time.monotonic()
            else:
                await super().dispatch(message)

    async def connect(self) -> None:
        access, query = await database_sync_to_async(authorize)(self.scope), self.query()
        if access is None or query is None:
            await self.close()
            return
        self.access, self.encoder = access, query.encoder()
        if "party_id" not in self.scope["url_route"]["kwargs"] and "presence" in QueryDict(self.scope["query_string"]):
            self.presence = Presence()
        # A client that is ahead of the feed, as after a restored backup, still gets what comes next.
        self.sent = min(query.after, await database_sync_to_async(latest_seq)(access.audience_id))
        await self.accept()
        self.is_open = True
        await self.subscribe()
        await self.heartbeat(recheck=True, behind=True)
        await self.report_presence(present=self.is_open)
        self.heartbeat_task = asyncio.create_task(self.heartbeat_loop())

    def query(self) -> SocketQuery | None:
        try:
            return SocketQuery.model_validate(QueryDict(self.scope["query_string"]).dict())
        except ValidationError:
            return None

    async def forward(self, seq: int, text: str) -> None:
        if not self.is_open or seq <= self.sent:
            return
        if seq == self.sent + 1:
            await self.send(self.encoder.pass_on(text))
            self.sent = seq
        else:
            await self.catch_up()

    async def catch_up(self) -> None:
        read, more = database_sync_to_async(page_after), True
        while more and self.is_open:
            texts, more = await read(self.access.audience_id, self.sent, PAGE, self.encoder)
            for text in texts:
                await self.send(text)
                self.sent += 1

    async def recheck(self) -> None:
        if not self.is_open:
            return
        access = await database_sync_to_async(authorize)(self.scope)
        if access and access == self.access:
            self.access = access
        else:
            await self.close_with(ACCESS_GONE)

    async def subscribe(self) -> None:
        """Before each read of the feed, so that nothing falls between the two. Subscriptions expire unless renewed."""
        for group in self.subscriptions:
            await self.channel_layer.group_add(group, self.channel_name)

    async def heartbeat(self, *, recheck: bool, behind: bool) -> None:
        if recheck:
            await self.recheck()
        if self.is_open:
            if behind:
                await self.catch_up()
            await self.send(HeartbeatMessage(latest=self.sent).model_dump_json())
            if self.presence:
                await self.channel_layer.group_send(campaign_group(self.campaign_id), {"type": "presence.ping"})

    async def report_presence(self, *, present: bool) -> None:
        person = self.access.person if present else None
        reply = {"type": "presence.reply", "socket": self.channel_name, "person": person}
        await self.channel_layer.group_send(watchers_group(self.campaign_id), reply)

    async def receive_presence(self, socket: str, person: dict[str, str] | None) -> None:
        if self.presence and self.is_open:
            self.presence.update(socket, person)
            if changes := self.presence.changes():
                await self.send(changes.model_dump_json())

    def seconds_to_next_beat(self) -> float:
        """A beat rechecks access, so one is timed for the moment that a token expires."""
        expires, usual = self.access.expires, float(settings.HEARTBEAT_SECONDS)
        tick = usual / _TICKS_IN_A_BEAT
        usual -= (time.monotonic() + tick / 2) % tick - tick / 2
        return min(usual, (expires - timezone.now()).total_seconds()) if expires else usual

    async def heartbeat_loop(self) -> None:
        try:
            beats = count(1)
            while self.is_open:
                await asyncio.sleep(self.seconds_to_next_beat())
                await self.subscribe()
                found = await poll(self.access)
                unchanged = next(beats) % _BEATS_BETWEEN_RECHECKS and found.fingerprint == self.fingerprint
                self.fingerprint = found.fingerprint
                async with self.send_lock:
                    recheck = not unchanged or self.access.is_visiting
                    await self.heartbeat(recheck=recheck, behind=found.latest > self.sent)
        except Exception:
            # A socket that cannot be rechecked must not stay open.
            logger.exception("A socket's heartbeat failed.")
            await self.close_with(TRY_AGAIN)

    async def close_with(self, code: int) -> None:
        self.is_open = False
        await self.close(code)


class NoSuchSocket(AsyncWebsocketConsumer):
    """Closed just as a forbidden one is."""

    async def connect(self) -> None:
        await self.close()
