"""The referees' page of tokens."""

import uuid

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from campaigns.access.forms import BotForm
from campaigns.access.selectors import referee_of, tokens_for
from campaigns.access.services import tokens
from campaigns.access.views.people import warning_before
from campaigns.common.views import form_page, posted, refusals_as_messages


@never_cache
@form_page
def tokens_page(request: HttpRequest, campaign_id: uuid.UUID) -> HttpResponse:
    """A POST makes a token. It is answered in place, so that no session has to keep the secret for later."""
    referee = referee_of(request, campaign_id)
    form, secret = BotForm(referee, posted(request)), None
    if form.is_valid():
        with refusals_as_messages(request):
            _, secret = tokens.add_bot(referee, name=form.cleaned_data["name"], expires=form.expires, **form.chosen)
            form = BotForm(referee)
    context = {"campaign": referee.campaign, "tokens": tokens_for(referee), "form": form, "secret": secret}
    return render(request, "access/tokens.html", context)


@require_POST
def revoke_token(request: HttpRequest, campaign_id: uuid.UUID, token_id: uuid.UUID) -> HttpResponse:
    referee = referee_of(request, campaign_id)
    token = get_object_or_404(tokens_for(referee), pk=token_id)
    if token.seat.user_id is None and (warning := warning_before("Revoke", request, token.seat)):
        return warning
    with refusals_as_messages(request):
        tokens.revoke_token(token)
    return redirect("tokens", campaign_id)
