"""The preview of an import. Its script makes choices and confirms through the API."""

import uuid

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from campaigns.access.selectors import referee_of
from campaigns.common.text import ENCODINGS
from campaigns.mapmaking.forms.maps import LABELS, LAYOUTS
from campaigns.mapmaking.generator import CLIMATES, LARGEST, SMALLEST
from campaigns.mapmaking.models import Import, Status, Upload
from campaigns.mapmaking.schemas.imports import ImportState
from campaigns.mapmaking.selectors import import_for
from campaigns.mapmaking.services.imports import discard_import
from campaigns.maps.announcements import terrain_looks
from campaigns.maps.drafts import COLUMN_ROLES
from campaigns.maps.selectors.maps import maps_for
from campaigns.maps.services.key import terrain_names


@require_safe
@never_cache
def preview(request: HttpRequest, campaign_id: uuid.UUID, import_id: uuid.UUID) -> HttpResponse:
    referee = referee_of(request, campaign_id)
    job, campaign = import_for(referee, import_id), referee.campaign
    if job.status == Status.DONE:
        return _redirect_when_finished(request, job)
    boot = {
        "terrains": terrain_looks(campaign),
        "urls": {
            "state": reverse("api-import", args=[campaign_id, import_id]),
            "panel": reverse("import-choices", args=[campaign_id, import_id]),
            "maps": reverse("api-maps", args=[campaign_id]),
        },
    }
    return render(request, "mapmaking/imports/preview.html", {"campaign": campaign, "job": job, "boot": boot})


def _redirect_when_finished(request: HttpRequest, job: Import) -> HttpResponse:
    if job.detail:
        messages.warning(request, job.detail)
    elif job.map and job.first_party:
        return redirect("campaign", job.campaign_id)
    elif job.map and job.choices["blank"]:
        return redirect("editor", job.campaign_id, job.map_id)
    elif job.map:
        merged = f"{job.name} is merged on to {job.map.name}. Undo in the map editor takes it back."
        messages.success(request, merged if job.choices["onto"] else f"{job.name} is added.")
    return redirect("maps", job.campaign_id)


@require_safe
@never_cache
def choices(request: HttpRequest, campaign_id: uuid.UUID, import_id: uuid.UUID) -> HttpResponse:
    """The panel beside the map."""
    referee = referee_of(request, campaign_id)
    job = import_for(referee, import_id)
    state = ImportState.model_validate(job)
    words = state.preview.terrain_words if state.preview else []
    context = {
        "job": state,
        "has_file": Upload.objects.filter(job=job).exists(),
        "starts_campaign": bool(job.first_party),
        "unknown": [row for row in words if row.unknown],
        "matched": [row for row in words if not row.unknown],
        "maps": maps_for(referee),
        "layouts": LAYOUTS,
        "labels": LABELS,
        "encodings": ENCODINGS,
        "terrains": terrain_names(referee.campaign),
        "roles": COLUMN_ROLES,
        "climates": CLIMATES,
        "sides": (SMALLEST, LARGEST),
    }
    return render(request, "mapmaking/imports/choices.html", context)


@require_POST
def discard(request: HttpRequest, campaign_id: uuid.UUID, import_id: uuid.UUID) -> HttpResponse:
    campaign_gone = discard_import(import_for(referee_of(request, campaign_id), import_id))
    return redirect("new-campaign") if campaign_gone else redirect("maps", campaign_id)
