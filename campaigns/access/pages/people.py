"""The referee's page of members, invitations and bots."""

import uuid

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from campaigns.access import invitations, services, tokens
from campaigns.access.addresses import is_loopback, shared_address
from campaigns.access.forms import BotForm
from campaigns.access.models import Membership
from campaigns.access.pages.account import form_page, posted
from campaigns.access.viewers import invitations_for, members_for, party_audiences_for, referee_of, tokens_for


@never_cache
@form_page
def people(request: HttpRequest, campaign_id: uuid.UUID) -> HttpResponse:
    """A POST makes a bot. It is answered in place, so that the token is never kept in a session to be shown later."""
    referee = referee_of(request, campaign_id)
    form, secret = _bot_form(referee, posted(request)), None
    if form.is_valid():
        role, audience = form.seats[form.cleaned_data["seat"]]
        secret = tokens.add_bot(name=form.cleaned_data["name"], role=role, audience=audience)
        form = _bot_form(referee, None)
    address = shared_address(request)
    context = {
        "viewer": referee,
        "campaign": referee.campaign,
        "members": members_for(referee).filter(user__isnull=False),
        "parties": party_audiences_for(referee),
        "invitations": [(each, address + invitations.path_of(each)) for each in invitations_for(referee)],
        "tokens": tokens_for(referee),
        "bot_form": form,
        "secret": secret,
        "address": address,
        "loopback": is_loopback(address),
    }
    return render(request, "access/people.html", context)


def _bot_form(referee: Membership, data: QueryDict | None) -> BotForm:
    return BotForm(data, referees=referee.audience, parties=party_audiences_for(referee))


@require_POST
def invite_referee(request: HttpRequest, campaign_id: uuid.UUID) -> HttpResponse:
    invitations.invite_referee(referee_of(request, campaign_id).audience)
    return redirect("people", campaign_id)


@require_POST
def revoke_invitation(request: HttpRequest, campaign_id: uuid.UUID, invitation_id: uuid.UUID) -> HttpResponse:
    referee = referee_of(request, campaign_id)
    invitations.revoke_invitation(get_object_or_404(invitations_for(referee), pk=invitation_id))
    return redirect("people", campaign_id)


@require_POST
def revoke_token(request: HttpRequest, campaign_id: uuid.UUID, token_id: uuid.UUID) -> HttpResponse:
    referee = referee_of(request, campaign_id)
    tokens.revoke_token(get_object_or_404(tokens_for(referee), pk=token_id))
    return redirect("people", campaign_id)


@require_POST
def remove_member(request: HttpRequest, campaign_id: uuid.UUID, membership_id: uuid.UUID) -> HttpResponse:
    referee = referee_of(request, campaign_id)
    member = get_object_or_404(members_for(referee), pk=membership_id)
    try:
        services.remove_member(member)
    except services.Refused as refusal:
        messages.error(request, str(refusal))
        return redirect("people", campaign_id)
    messages.success(request, f"{member.name} is removed, and the links that they could know are revoked.")
    return redirect("campaigns") if member == referee else redirect("people", campaign_id)
