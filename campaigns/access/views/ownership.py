"""The referees' page for the campaign itself: its name, its owner, and its end."""

import uuid

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from campaigns.access.forms import CampaignNameForm
from campaigns.access.models import Role
from campaigns.access.selectors import referee_of, seats_listed_for
from campaigns.access.services import campaigns
from campaigns.common.views import form_page, posted, refusals_as_messages


@form_page
def ownership(request: HttpRequest, campaign_id: uuid.UUID) -> HttpResponse:
    referee = referee_of(request, campaign_id)
    form = CampaignNameForm(posted(request), initial={"name": referee.campaign.name})
    if form.is_valid():
        campaigns.rename_campaign(referee.campaign, form.cleaned_data["name"])
        messages.success(request, "The campaign is renamed.")
        return redirect("ownership", campaign_id)
    referees = seats_listed_for(referee).filter(role=Role.REFEREE, user__isnull=False)
    context = {
        "seat": referee,
        "campaign": referee.campaign,
        "form": form,
        "owner": referees.filter(is_owner=True).first(),
        "heirs": referees.filter(is_owner=False),
    }
    return render(request, "access/ownership.html", context)


@require_POST
def hand_over(request: HttpRequest, campaign_id: uuid.UUID, seat_id: uuid.UUID) -> HttpResponse:
    owner = referee_of(request, campaign_id)
    heir = get_object_or_404(seats_listed_for(owner), pk=seat_id)
    with refusals_as_messages(request):
        campaigns.hand_over(owner, heir)
        messages.success(request, f"{heir.name} now owns the campaign, and you are a co-referee.")
    return redirect("ownership", campaign_id)


@require_POST
def delete_campaign(request: HttpRequest, campaign_id: uuid.UUID) -> HttpResponse:
    owner = referee_of(request, campaign_id)
    with refusals_as_messages(request):
        campaigns.delete_campaign(owner, request.POST.get("name", ""))
        messages.success(request, f"{owner.campaign.name} is deleted.")
        return redirect("campaigns")
    return redirect("ownership", campaign_id)
