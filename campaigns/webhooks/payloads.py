"""What a webhook has to send, and the request that carries it."""

from datetime import timedelta
from typing import NotRequired, TypedDict

import httpx
from django.utils import timezone

from campaigns.feeds.encoders import Encoder
from campaigns.feeds.messages import TrialMessage
from campaigns.feeds.models import Message
from campaigns.feeds.selectors import messages_after, page_after
from campaigns.journal.models import Recap
from campaigns.webhooks import discord, summaries
from campaigns.webhooks.models import Kind, Webhook
from campaigns.webhooks.signatures import signed_headers

OLD_SECRET_LASTS = timedelta(hours=24)
MESSAGES_AT_A_TIME = 50
HEADERS = {"Content-Type": "application/json", "User-Agent": "Hexcrawl-Webhooks/1"}


class Payload(TypedDict):
    id: str
    subject: str
    text: str
    chart_of: str | None
    """The party whose chart goes with it."""
    trail_of: NotRequired[str | None]
    """The recap whose picture goes with it."""
    after: NotRequired[int]
    """The cursor from which it would be written again."""


def fill_outbox(hook: Webhook) -> None:
    """Move the cursor on, if there is news that need not wait. The caller saves."""
    cursor = hook.cursor
    _write_payloads(hook)
    for payload in hook.outbox:
        payload["after"] = cursor


def _write_payloads(hook: Webhook) -> None:
    if hook.kind == Kind.SIGNED:
        for text in page_after(hook.audience_id, hook.cursor, 1, Encoder())[0]:
            hook.cursor += 1
            hook.outbox = [_payload(hook, str(hook.cursor), f"Message {hook.cursor}", text)]
        return
    messages = messages_after(hook.audience_id, hook.cursor, MESSAGES_AT_A_TIME + 1)
    if len(messages) > MESSAGES_AT_A_TIME:
        ready = messages[:-1]
    else:
        last = Message.objects.filter(audience_id=hook.audience_id, seq=hook.cursor + len(messages))
        is_quiet = last.filter(created__lte=timezone.now() - summaries.DEBOUNCE).exists()
        ready = messages if is_quiet else summaries.ready_to_post(messages)
    if ready:
        hook.cursor = ready[-1]["seq"]
        posts = summaries.posts_of(ready, _parties_sharing_the_channel(hook))
        hook.outbox = [
            _payload(hook, f"{hook.cursor}_{part}", post.subject, post.text, post.chart_of, post.trail_of)
            for part, post in enumerate(posts, 1)
        ]


def _parties_sharing_the_channel(hook: Webhook) -> set[str]:
    """A party that has come home has its recap in its own feed and in the town's, and one channel may follow both."""
    twins = Webhook.objects.filter(url=hook.url, paused="", audience__party__readers=hook.audience_id)
    return {str(id) for id in twins.values_list("audience__party", flat=True)}


def payload_for_test(hook: Webhook) -> Payload:
    if hook.kind == Kind.SIGNED:
        return _payload(hook, f"test_{hook.test}", "Test", TrialMessage().model_dump_json())
    whose = "the referees, secrets and all" if hook.audience.for_referees else discord.escape(hook.audience.name)
    return _payload(hook, f"test_{hook.test}", "Test", f"A test from Hexcrawl. This channel gets the news of {whose}.")


def request_for(hook: Webhook, payload: Payload) -> httpx.Request:
    return _signed(hook, payload) if hook.kind == Kind.SIGNED else _for_discord(hook, payload)


def _for_discord(hook: Webhook, payload: Payload) -> httpx.Request:
    picture = None
    if payload["chart_of"] and (png := summaries.picture_of(payload["chart_of"])):
        picture = discord.Picture(png, "chart.png", "image/png", "The chart around the party")
    elif (id := payload.get("trail_of")) and (recap := Recap.objects.filter(id=id).first()) and recap.picture:
        picture = discord.Picture(bytes(recap.picture), "trail.webp", "image/webp", "The trail on the party's chart")
    return discord.post(hook.url, payload["text"], picture)


def _signed(hook: Webhook, payload: Payload) -> httpx.Request:
    now, body = timezone.now(), payload["text"].encode()
    keys = [hook.secret, hook.old_secret] if hook.rotated and now < hook.rotated + OLD_SECRET_LASTS else [hook.secret]
    headers = signed_headers(payload["id"], int(now.timestamp()), body, keys)
    return httpx.Request("POST", hook.url, content=body, headers=HEADERS | headers)


def _payload(
    hook: Webhook, number: str, subject: str, text: str, chart_of: str | None = None, trail_of: str | None = None
) -> Payload:
    return Payload(id=f"msg_{hook.pk.hex}_{number}", subject=subject, text=text, chart_of=chart_of, trail_of=trail_of)
