"""The list of campaigns, and the pages that start one and import one."""

import uuid

from csp.decorators import csp
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_safe

from campaigns.access.models import Campaign
from campaigns.access.selectors import seat_of, seats_of, user_of
from campaigns.access.sessions import is_limited
from campaigns.access.views.account import password_required
from campaigns.common.decorators import ends_draft, idempotent
from campaigns.common.exceptions import BadFile, Refused
from campaigns.common.views import form_page, posted
from campaigns.lifecycle import demo_region
from campaigns.lifecycle.forms import CampaignFileForm, NewCampaignForm
from campaigns.lifecycle.models import CampaignImportStatus
from campaigns.lifecycle.presenters import card_of
from campaigns.lifecycle.services.archives import begin_import
from campaigns.lifecycle.services.campaigns import add_or_import_map, creating_campaign
from campaigns.lifecycle.services.demo import add_demo_region
from campaigns.mapmaking.exports.covers import cover_of
from campaigns.mapmaking.exports.files import INERT
from campaigns.mapmaking.services.maps import add_picture_map
from campaigns.maps.pixels import is_picture
from campaigns.play.services.outfits import sheets_for


@require_safe
def campaigns(request: HttpRequest) -> HttpResponse:
    cards = [card_of(seat) for seat in seats_of(request).select_related("audience").order_by("-created")]
    return render(request, "lifecycle/campaigns.html", {"cards": cards, "limited": is_limited(request)})


@require_safe
@csp(INERT)  # type: ignore[arg-type]  # its stub knows only views with no arguments
def cover(request: HttpRequest, campaign_id: uuid.UUID) -> HttpResponse:
    svg = cover_of(seat_of(request, campaign_id))
    return HttpResponse(svg, "image/svg+xml; charset=utf-8", headers={"Cache-Control": "private, no-cache"})


@require_http_methods(["GET", "POST"])
@password_required
@ends_draft
@idempotent
def new_campaign(request: HttpRequest) -> HttpResponse:
    form = NewCampaignForm(posted(request), request.FILES or None)
    if form.is_valid():
        name, ruleset = form.cleaned_data["name"], form.cleaned_data["ruleset"]
        try:
            with creating_campaign(name, ruleset, user_of(request)) as campaign:
                return _add_map(campaign, form, look_first="look" in request.POST)
        except (BadFile, Refused) as refusal:
            form.add_error(None, str(refusal))
    return render(request, "lifecycle/new_campaign.html", {"form": form, "demo": demo_region.NAME})


def _add_map(campaign: Campaign, form: NewCampaignForm, look_first: bool) -> HttpResponse:
    source, data, party = form.cleaned_data["source"], form.cleaned_data.get("data"), form.party()
    if source == "demo":
        start, members = party.hex or demo_region.START, sheets_for(campaign.game, party.characters)
        add_demo_region(campaign, party.name, start, members, eventful=True)
    elif data is not None and (source == "picture" or is_picture(data)):
        return redirect("picture", campaign.pk, add_picture_map(campaign, campaign.name, data).pk)
    elif job := add_or_import_map(campaign, form.cleaned_data["choices"], data, party, look_first):
        return redirect("import", campaign.pk, job.pk)
    return redirect("campaign", campaign.pk)


@form_page
@password_required
def import_campaign(request: HttpRequest) -> HttpResponse:
    user, form = user_of(request), CampaignFileForm(posted(request), request.FILES or None)
    if form.is_valid():
        try:
            begin_import(user, form.cleaned_data["file"])
            return redirect("import-campaign")
        except Refused as refusal:
            form.add_error("file", str(refusal))
    latest = None if form.is_bound else user.campaign_uploads.order_by("created").last()
    if (
        latest
        and latest.status == CampaignImportStatus.DONE
        and not seats_of(request).filter(campaign=latest.campaign).exists()
    ):
        latest = None
    return render(request, "lifecycle/import.html", {"form": form, "upload": latest})
