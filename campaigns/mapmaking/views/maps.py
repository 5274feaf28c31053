"""The page of a campaign's maps."""

import uuid
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from campaigns.access.models import Campaign
from campaigns.access.selectors import referee_of
from campaigns.common.decorators import ends_draft, idempotent
from campaigns.common.exceptions import BadFile, Refused
from campaigns.common.views import form_page, posted
from campaigns.mapmaking.forms.maps import LABELS, LAYOUTS, AddMapForm, MapSettingsForm, name_of
from campaigns.mapmaking.forms.parties import NewPartyForm
from campaigns.mapmaking.models import Status
from campaigns.mapmaking.selectors import imports_for
from campaigns.mapmaking.services.imports import begin_import
from campaigns.mapmaking.services.maps import add_picture_map, start_party
from campaigns.maps.areas import Area
from campaigns.maps.models import Map
from campaigns.maps.pixels import is_picture
from campaigns.maps.selectors.maps import map_for, maps_for
from campaigns.maps.services.key import terrain_names
from campaigns.maps.services.maps import delete_map, relabel_map, rename_map, rescale_map, why_undeletable
from rules.core.hexes import Labels
from rules.core.limits import MILES_TO_A_HEX


@form_page
@ends_draft
@idempotent
def maps(request: HttpRequest, campaign_id: uuid.UUID) -> HttpResponse:
    referee = referee_of(request, campaign_id)
    form = AddMapForm(posted(request), request.FILES or None, terrains=terrain_names(referee.campaign))
    if form.is_valid():
        try:
            return _add(referee.campaign, form.cleaned_data)
        except (BadFile, Refused) as refusal:
            form.add_error(None, str(refusal))
    context = {
        "campaign": referee.campaign,
        "maps": [(map, _extent(map), why_undeletable(map)) for map in maps_for(referee)],
        "imports": imports_for(referee).exclude(status=Status.DONE).defer("preview"),
        "form": form,
        "labels": LABELS,
        "most_miles": MILES_TO_A_HEX,
    }
    return render(request, "mapmaking/imports/maps.html", context, status=400 if form.errors else 200)


def _add(campaign: Campaign, form: dict[str, Any]) -> HttpResponse:
    data = form.get("data")
    name = form["name"] or (name_of(form["file"]) if form["source"] in ("file", "picture") else "New map")
    if data is not None and (form["source"] == "picture" or is_picture(data)):
        return redirect("picture", campaign.pk, add_picture_map(campaign, name, data).pk)
    return redirect("import", campaign.pk, begin_import(campaign, name, form["choices"], data).pk)


def _extent(map: Map) -> str:
    first, last = (map.naming.shown(corner) for corner in Area.of_map(map).corners)
    return f"{first} to {last} · {LAYOUTS[map.layout]} · {map.scale}"


@require_POST
def rename(request: HttpRequest, campaign_id: uuid.UUID, map_id: uuid.UUID) -> HttpResponse:
    map, form = map_for(referee_of(request, campaign_id), map_id), MapSettingsForm(request.POST)
    if form.is_valid():
        rename_map(map, form.cleaned_data["name"])
        relabel_map(map, Labels(form.cleaned_data["labels"] or map.labels))
        rescale_map(map, form.cleaned_data["miles"] or map.miles)
    else:
        messages.error(request, f"{map.name} was not changed. {next(iter(form.errors.values()))[0]}")
    return redirect("maps", campaign_id)


@require_POST
def delete(request: HttpRequest, campaign_id: uuid.UUID, map_id: uuid.UUID) -> HttpResponse:
    map = map_for(referee_of(request, campaign_id), map_id)
    try:
        delete_map(map)
    except Refused as refusal:
        messages.error(request, str(refusal))
    else:
        messages.success(request, f"{map.name} is deleted.")
    return redirect("maps", campaign_id)


@form_page
def new_party(request: HttpRequest, campaign_id: uuid.UUID, map_id: uuid.UUID) -> HttpResponse:
    map = map_for(referee_of(request, campaign_id), map_id)
    parties = map.campaign.parties.expeditions().count()
    name = f"Party {parties + 1}" if parties else "The party"
    form = NewPartyForm(posted(request), initial={"name": name}, label_suffix="")
    if form.is_valid():
        try:
            return redirect("table", campaign_id, start_party(map, form.party(form.cleaned_data["name"])).pk)
        except Refused as refusal:
            form.add_error(None, str(refusal))
    return render(
        request, "mapmaking/imports/new_party.html", {"map": map, "form": form}, status=400 if form.errors else 200
    )
