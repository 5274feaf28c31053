"""Webhooks over REST."""

import uuid

from django.http import Http404
from rest_framework.request import Request
from rest_framework.response import Response

from campaigns.access.api.base import RefereeView, answer
from campaigns.access.models import Seat
from campaigns.common.api import Page, invalid, operation, paged, parse, parse_change
from campaigns.webhooks import services
from campaigns.webhooks.models import Kind, Webhook
from campaigns.webhooks.schemas import (
    CreatedWebhook,
    DeliveryView,
    NewWebhook,
    Resumption,
    WebhookChange,
    WebhookSecret,
    WebhookView,
)
from campaigns.webhooks.selectors import feed_of, webhook_for, webhooks_for


class WebhookPage(Page[WebhookView]):
    pass


class DeliveryPage(Page[DeliveryView]):
    pass


class _View(RefereeView):
    tag = "Webhooks"

    def find_seat(self, request: Request) -> Seat:
        seat = super().find_seat(request)
        if not seat.may_order:  # an address or a secret is a power to write
            raise Http404
        return seat

    def hook(self) -> Webhook:
        return webhook_for(self.seat, self.kwargs["webhook_id"])

    def shown(self, status: int = 200) -> Response:
        return answer(WebhookView.of(self.hook()), status)


class Webhooks(_View):
    @operation("list_webhooks", {200: WebhookPage})
    def get(self, request: Request, **ids: uuid.UUID) -> Response:
        """The campaign's webhooks, oldest first."""
        hooks, more = paged(request, webhooks_for(self.seat), "created", "id")
        return answer(WebhookPage(results=[WebhookView.of(hook) for hook in hooks], next=more))

    @operation("create_webhook", {201: CreatedWebhook}, body=NewWebhook, refuses=[409])
    def post(self, request: Request, **ids: uuid.UUID) -> Response:
        """Send a feed to an address, from its next message on."""
        new = parse(NewWebhook, request.data)
        audience = feed_of(self.seat, new.party)
        if audience is None:
            raise invalid({"party": ["This campaign has no such party, or it has ended."]})
        hook = services.add_webhook(audience, new.kind, new.url, self.seat)
        secret = hook.secret if hook.kind == Kind.SIGNED else None
        return answer(CreatedWebhook(**dict(WebhookView.of(hook)), secret=secret), 201)


class OneWebhook(_View):
    @operation("get_webhook", {200: WebhookView})
    def get(self, request: Request, **ids: uuid.UUID) -> Response:
        """A webhook, and how it is faring."""
        return self.shown()

    @operation("update_webhook", {200: WebhookView}, body=WebhookChange)
    def patch(self, request: Request, **ids: uuid.UUID) -> Response:
        """Change its address. What is waiting goes to the new one."""
        hook, change = self.hook(), parse_change(WebhookChange, request, WebhookView)
        if change.url is not None:
            services.change_address(hook, change.url, self.seat)
        return self.shown()

    @operation("delete_webhook", {204: None})
    def delete(self, request: Request, **ids: uuid.UUID) -> Response:
        """Delete it, with its log and whatever is waiting."""
        services.remove_webhook(self.hook())
        return Response(status=204)


class Deliveries(_View):
    @operation("list_webhook_deliveries", {200: DeliveryPage})
    def get(self, request: Request, **ids: uuid.UUID) -> Response:
        """Its latest attempts, newest first."""
        rows, more = paged(request, self.hook().deliveries.all(), "-id")
        return answer(DeliveryPage(results=[DeliveryView.model_validate(row) for row in rows], next=more))


class Secret(_View):
    @operation("get_webhook_secret", {200: WebhookSecret}, refuses=[409])
    def get(self, request: Request, **ids: uuid.UUID) -> Response:
        """The secret that signs its messages."""
        response = answer(WebhookSecret(secret=services.secret_of(self.hook())))
        response["Cache-Control"] = "no-store"
        return response

    @operation("rotate_webhook_secret", {200: WebhookSecret}, refuses=[409])
    def post(self, request: Request, **ids: uuid.UUID) -> Response:
        """Make a new secret. For a day, messages are signed with the one before as well."""
        hook = self.hook()
        services.rotate_secret(hook)
        return answer(WebhookSecret(secret=hook.secret))


class Trial(_View):
    @operation("test_webhook", {202: WebhookView})
    def post(self, request: Request, **ids: uuid.UUID) -> Response:
        """Send a test, even while it is paused. The outcome appears among its deliveries."""
        services.ask_for_test(self.hook())
        return self.shown(202)


class Pause(_View):
    @operation("pause_webhook", {200: WebhookView})
    def post(self, request: Request, **ids: uuid.UUID) -> Response:
        """Stop sending. Messages wait until it is resumed."""
        services.pause(self.hook())
        return self.shown()


class Resume(_View):
    @operation("resume_webhook", {200: WebhookView}, body=Resumption)
    def post(self, request: Request, **ids: uuid.UUID) -> Response:
        """Have a paused or failing webhook send at once."""
        services.resume(self.hook(), parse(Resumption, request.data).skip)
        return self.shown()
