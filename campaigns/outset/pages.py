from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from campaigns.access.pages.account import password_required, posted
from campaigns.access.services import Refused
from campaigns.access.viewers import user_of
from campaigns.outset.forms import NewCampaignForm
from campaigns.outset.starting import start_campaign


@require_http_methods(["GET", "POST"])
@password_required
def new_campaign(request: HttpRequest) -> HttpResponse:
    form = NewCampaignForm(posted(request), request.FILES or None)
    if form.is_valid():
        data = form.cleaned_data
        try:
            party = start_campaign(
                name=data["name"],
                ruleset=data["ruleset"],
                referee=user_of(request),
                draft=data["map"],
                hex=data["start"],
                party="The party",
                members=data["characters"],
            )
        except Refused as refusal:
            form.add_error(None, str(refusal))
        else:
            for warning in data["map"].warnings:
                messages.warning(request, warning)
            return redirect("campaign", campaign_id=party.campaign_id)
    return render(request, "outset/new_campaign.html", {"form": form})
