"""The key as a list, in which hexes are written in place and stocked from a table."""

import uuid
from typing import Any
from urllib.parse import urlencode

from django.contrib import messages
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from campaigns.access.models import Seat
from campaigns.access.selectors import referee_of
from campaigns.common.decorators import idempotent
from campaigns.common.exceptions import Refused
from campaigns.mapmaking.editor.stocking import stockable
from campaigns.mapmaking.forms.key_list import KeyFilterForm, StockForm
from campaigns.mapmaking.services.editor import edit_map, history_of, undo_or_redo
from campaigns.maps.drafts import Number
from campaigns.maps.forms import TextsForm
from campaigns.maps.models import Map, MapHex
from campaigns.maps.schemas import HexChange
from campaigns.maps.selectors.key_list import hexes_of, listed
from campaigns.maps.selectors.maps import hex_for, map_for
from campaigns.maps.services.key import change_hex, terrain_names

HEXES_ON_A_PAGE = 50


@require_http_methods(["GET", "POST"])
@never_cache
@idempotent
def key_list(request: HttpRequest, campaign_id: uuid.UUID, map_id: uuid.UUID) -> HttpResponse:
    referee = referee_of(request, campaign_id)
    map = map_for(referee, map_id)
    filters = KeyFilterForm(request.GET, map)
    if request.method == "POST":
        return _act(request, referee, map, filters)
    terrain, region, empty = filters.narrowing
    hexes = hexes_of(map, terrain, region, empty)
    page, turns = _page(hexes, filters.cleaned_data.get("start"))
    context = {
        "campaign": referee.campaign,
        "map": map,
        "filters": filters,
        "rows": _rows(map, page),
        "count": hexes.count(),
        "empty": stockable(map, terrain, region).count(),
        "turns": {way: urlencode(filters.kept | {"start": map.naming.of(*start)}) for way, start in turns.items()},
        "stock": StockForm(None, referee.campaign),
        "history": history_of(map, referee),
        "boot": {"urls": {"handouts": reverse("api-handouts", args=[map.campaign_id])}},
    }
    return render(request, "mapmaking/key_list/key_list.html", context)


def _page(hexes: QuerySet[MapHex], start: Number | None) -> tuple[list[MapHex], dict[str, Number]]:
    """Pages start at a hex, not at a count, so that filling hexes skips none of those after them."""
    turns: dict[str, Number] = {}
    if start:
        column, row = start
        earlier = hexes.filter(Q(column__lt=column) | Q(row__lt=row), column__lte=column).reverse()
        for number in earlier.values_list("column", "row")[:HEXES_ON_A_PAGE]:
            turns["previous"] = number
        hexes = hexes.filter(Q(column__gt=column) | Q(row__gte=row), column__gte=column)
    page = list(hexes[: HEXES_ON_A_PAGE + 1])
    if len(page) > HEXES_ON_A_PAGE:
        turns["next"] = page[-1].column, page.pop().row
    return page, turns


def _rows(map: Map, hexes: list[MapHex]) -> list[dict[str, Any]]:
    terrains = terrain_names(map.campaign)
    return [hex.model_dump() | {"terrain": terrains.get(hex.terrain or "", hex.terrain)} for hex in listed(map, hexes)]


def _act(request: HttpRequest, referee: Seat, map: Map, filters: KeyFilterForm) -> HttpResponse:
    query, form = request.GET.urlencode(), StockForm(request.POST, referee.campaign)
    try:
        if step := request.POST.get("step"):
            messages.success(request, undo_or_redo(map, referee, undo=step == "undo").detail)
        elif not (filters.is_valid() and form.is_valid()):
            messages.error(request, f"Nothing was stocked. {next(iter((filters.errors or form.errors).values()))[0]}")
        else:
            result = edit_map(map, referee, form.edit(*filters.narrowing[:2]))
            messages.success(request, result.detail)
            if result.changed:
                query = urlencode(filters.kept | {"show": "keyed"})
    except Refused as refusal:
        messages.error(request, str(refusal))
    return redirect(f"{request.path}?{query}")


@require_http_methods(["GET", "POST"])
def key_row(request: HttpRequest, campaign_id: uuid.UUID, map_id: uuid.UUID, label: str) -> HttpResponse:
    """A GET gives the row. A POST saves its texts and gives no HTML, since the referee may be typing on."""
    referee = referee_of(request, campaign_id)
    hex = hex_for(referee, map_id, label)
    if request.method == "GET":
        return render(request, "mapmaking/key_list/row.html", {"map": hex.map, "row": _rows(hex.map, [hex])[0]})
    stored = {"description": hex.description, "notes": hex.notes}
    form = TextsForm(request.POST, stored)
    if form.is_valid() and (changes := form.changes()):
        change_hex(hex, HexChange(**changes), referee)
    answer = {
        "errors": {name: errors[0] for name, errors in form.errors.items()},
        "stored": stored,
        "undo": history_of(hex.map, referee).undo,
    }
    return JsonResponse(answer, status=400 if form.errors else 200)
