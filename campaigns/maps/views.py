"""The hex panel: one hex's key, with one part of it open for editing when `?edit=` names it."""

import uuid
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_http_methods

from campaigns.access.models import Seat
from campaigns.access.selectors import referee_of
from campaigns.common.decorators import form_key
from campaigns.common.exceptions import InvalidField
from campaigns.common.idempotency import run_once
from campaigns.maps.feature_kinds import KINDS
from campaigns.maps.forms import FeatureForm, HexForm, KeyForm, PricesForm
from campaigns.maps.hex_panel import TEMPLATE, heading, prices_in, reading
from campaigns.maps.models import Feature, MapHex
from campaigns.maps.presenters import keyed_hex
from campaigns.maps.schemas import FeatureChange, HexChange, KeyedHex, NewFeature
from campaigns.maps.selectors.maps import hex_for
from campaigns.maps.services import key as key_services

HEX, NEW_FEATURE = "hex", "new"
PRICES = "prices-"
"""Before a feature's id."""


@require_http_methods(["GET", "POST"])
def hex_panel(request: HttpRequest, campaign_id: uuid.UUID, map_id: uuid.UUID, label: str) -> HttpResponse:
    referee = referee_of(request, campaign_id)
    hex = hex_for(referee, map_id, label)
    part = request.GET.get("edit", HEX if request.method == "POST" else "")
    key = keyed_hex(hex)
    try:
        form = _form(request, hex, key, part) if part else None
        if form and form.is_bound and _saved(hex, part, form, referee, form_key(request)):
            return _panel(request, hex, keyed_hex(hex))
    except Feature.DoesNotExist:
        # The feature has been deleted, so offer what was typed as a new feature.
        typed = {"form": FeatureForm(request.POST, {}), "editing": NEW_FEATURE} if "name" in request.POST else {}
        notice = "That feature is no longer on this hex."
        return _panel(request, hex, keyed_hex(hex), 409, notice=notice, **({} if "remove" in request.POST else typed))
    if form is None:
        return _panel(request, hex, key)
    return _panel(request, hex, key, status=400 if form.is_bound else 200, form=form, editing=part)


def _form(request: HttpRequest, hex: MapHex, key: KeyedHex, part: str) -> KeyForm:
    data = request.POST if request.method == "POST" else None
    if part == HEX:
        return HexForm(data, key.model_dump(), key_services.terrain_names(hex.map.campaign))
    if part == NEW_FEATURE:
        return FeatureForm(data, {})
    for feature in key.features:
        if str(feature.id) == part:
            return FeatureForm(data, feature.model_dump())
        if f"{PRICES}{feature.id}" == part:
            return PricesForm(data, feature.prices, prices_in(hex, {}))
    raise Feature.DoesNotExist


def _saved(hex: MapHex, part: str, form: KeyForm, by: Seat, key: str) -> bool:
    try:
        if "remove" in form.data and isinstance(form, FeatureForm) and part != NEW_FEATURE:
            key_services.remove_feature(hex, uuid.UUID(part), by)
        elif not form.is_valid():
            return False
        elif isinstance(form, PricesForm):
            key_services.change_feature(
                hex, uuid.UUID(part.removeprefix(PRICES)), FeatureChange(prices=form.prices()), by
            )
        elif part == HEX:
            key_services.change_hex(hex, HexChange(**form.changes()), by)
        elif part == NEW_FEATURE:
            _add_feature(hex, NewFeature(**form.cleaned_data), by, key)
        else:
            key_services.change_feature(hex, uuid.UUID(part), FeatureChange(**form.changes()), by)
    except InvalidField as refusal:
        form.add_error(refusal.field, str(refusal))
        return False
    return True


def _add_feature(hex: MapHex, new: NewFeature, by: Seat, key: str) -> None:
    """Idempotent: a form that is sent again after a lost response updates the feature that it made."""
    added: list[Feature] = []

    def add() -> bytes:
        added.append(key_services.add_feature(hex, new, by))
        return added[0].pk.bytes

    feature_id = uuid.UUID(bytes=run_once(f"{by.pk}\n{hex.pk}\n{key}", "", add) if key else add())
    if not added:
        try:
            key_services.change_feature(hex, feature_id, FeatureChange(**new.model_dump(exclude_unset=True)), by)
        except Feature.DoesNotExist:
            add()


def _panel(request: HttpRequest, hex: MapHex, key: KeyedHex, status: int = 200, **more: Any) -> HttpResponse:
    editing = {"regions": hex.map.regions.order_by("name"), "kinds": KINDS}
    body = editing if "form" in more else reading(hex, key, request.GET.get("unfold"))
    return render(request, TEMPLATE, heading(hex, key) | body | more, status=status)
