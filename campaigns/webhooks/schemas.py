"""What the page and the API say of webhooks."""

import uuid
from datetime import datetime
from typing import Literal, Self

from pydantic import BaseModel, ConfigDict, Field

from campaigns.feeds.selectors import latest_seq
from campaigns.webhooks.models import CHARACTERS_IN_A_URL, Kind, Webhook

State = Literal["active", "failing", "paused", "ended"]
Skip = Literal["none", "one", "all"]


class _Input(BaseModel):
    model_config = ConfigDict(extra="forbid", str_strip_whitespace=True)


class NewWebhook(_Input):
    url: str = Field(max_length=CHARACTERS_IN_A_URL, examples=["https://bot.example/hexcrawl"])
    kind: Literal["signed", "discord"] = "signed"
    party: uuid.UUID | None = Field(description="Whose players' feed to send. Null is the referees', secrets and all.")


class WebhookChange(_Input):
    url: str | None = Field(None, max_length=CHARACTERS_IN_A_URL)


class Resumption(_Input):
    skip: Skip = Field("none", description="How many of the waiting messages to drop, oldest first.")


class WebhookView(BaseModel):
    id: uuid.UUID
    kind: Literal["signed", "discord"]
    party: uuid.UUID | None = Field(description="Whose players' feed it sends. Null is the referees'.")
    url: str = Field(description="A Discord address is a secret, so only its host is given.")
    state: State = Field(description="`ended`: its party is no more, so nothing new will come.")
    paused_because: str | None
    waiting: int = Field(description="Messages not yet delivered.")
    failing_since: datetime | None
    next_attempt: datetime | None = Field(description="While it is failing.")
    created: datetime

    @classmethod
    def of(cls, hook: Webhook) -> Self:
        party = None if hook.audience.for_referees else hook.audience.party
        quiet: State = "ended" if party and not party.is_active else "active"
        state: State = "paused" if hook.paused else "failing" if hook.failures else quiet
        return cls(
            id=hook.pk,
            kind="signed" if hook.kind == Kind.SIGNED else "discord",
            party=party.pk if party else None,
            url=shown_url(hook),
            state=state,
            paused_because=hook.paused or None,
            waiting=latest_seq(hook.audience_id) - hook.cursor + len(hook.outbox),
            failing_since=hook.failing_since,
            next_attempt=hook.due if state == "failing" else None,
            created=hook.created,
        )


class CreatedWebhook(WebhookView):
    secret: str | None = Field(description="For checking signatures. Posts to Discord have none.")


class WebhookSecret(BaseModel):
    secret: str


class DeliveryView(BaseModel):
    model_config = ConfigDict(from_attributes=True)

    letter: str = Field(
        validation_alias="payload_id",
        description="The `webhook-id`, which is the same in every attempt at one message.",
    )
    subject: str = Field(examples=["Message 12"])
    delivered: bool
    status: int | None = Field(description="The receiver's HTTP status, if it answered.")
    detail: str
    milliseconds: int
    created: datetime


def shown_url(hook: Webhook) -> str:
    if hook.kind == Kind.SIGNED:
        return hook.url
    import httpx

    url = httpx.URL(hook.url)
    return f"{url.scheme}://{url.netloc.decode()}/…"
