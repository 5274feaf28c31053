"""The referee's page of webhooks."""

import uuid
from collections.abc import Callable
from functools import partial

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from campaigns.access.addresses import configured_address
from campaigns.access.models import Seat
from campaigns.access.selectors import referee_of
from campaigns.common.decorators import idempotent
from campaigns.common.exceptions import Refused
from campaigns.common.views import form_page, posted
from campaigns.webhooks import services
from campaigns.webhooks.forms import WebhookForm
from campaigns.webhooks.models import Kind, Webhook
from campaigns.webhooks.schemas import WebhookView
from campaigns.webhooks.selectors import webhook_for, webhooks_for

ACTIONS: dict[str, Callable[[Webhook], object]] = {
    "test": services.ask_for_test,
    "pause": services.pause,
    "resume": services.resume,
    "skip-one": partial(services.resume, skip="one"),
    "skip-all": partial(services.resume, skip="all"),
    "reveal": services.secret_of,
    "rotate": services.rotate_secret,
    "delete": services.remove_webhook,
}


@never_cache
@form_page
@idempotent
def webhooks(request: HttpRequest, campaign_id: uuid.UUID) -> HttpResponse:
    referee = referee_of(request, campaign_id)
    form = WebhookForm(referee, posted(request))
    if form.is_valid():
        feed, kind, url = (form.cleaned_data[name] for name in ("feed", "kind", "url"))
        try:
            hook = services.add_webhook(referee.campaign.audiences.get(pk=feed), kind, url, referee)
        except Refused as error:
            form.add_error("url", str(error))
        else:
            return _page(request, referee, chosen=hook.pk, reveal=kind == Kind.SIGNED)
    return _page(request, referee, 400 if form.is_bound else 200, form=form)


@never_cache
@require_POST
def change_webhook(request: HttpRequest, campaign_id: uuid.UUID, webhook_id: uuid.UUID) -> HttpResponse:
    referee = referee_of(request, campaign_id)
    hook, action = webhook_for(referee, webhook_id), request.POST.get("action", "")
    try:
        if action in ACTIONS:
            ACTIONS[action](hook)
        else:
            services.change_address(hook, request.POST.get("url", "").strip(), referee)
    except Refused as error:
        return _page(request, referee, 400, chosen=hook.pk, error=error, typed=request.POST.get("url", ""))
    if action in ("reveal", "rotate"):
        return _page(request, referee, chosen=hook.pk, reveal=True, rotated=action == "rotate")
    return redirect("webhooks", campaign_id)


def _page(request: HttpRequest, referee: Seat, status: int = 200, **context: object) -> HttpResponse:
    hooks = [(hook, WebhookView.of(hook)) for hook in webhooks_for(referee).prefetch_related("deliveries")]
    context = {"campaign": referee.campaign, "hooks": hooks, "form": WebhookForm(referee), **context}
    context["has_links"] = bool(configured_address())
    return render(request, "webhooks/webhooks.html", context, status=status)
