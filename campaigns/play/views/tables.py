"""The referee's list of tables, and the page on which one is written."""

import uuid

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from campaigns.access.models import Campaign, Seat
from campaigns.access.selectors import referee_of
from campaigns.common.decorators import ends_draft, idempotent
from campaigns.common.views import form_page
from campaigns.play.presenters.tables import reading_of
from campaigns.play.selectors.pastes import Pasted
from campaigns.play.selectors.tables import KINDS, ListedTable, table_for, table_set_for
from campaigns.play.services.tables import TableConflict, discard_table, save_tables
from rules.core.tables import TableError, TableKind
from rules.core.words import listed, spaced


def _kinds_rolled(referee: Seat) -> tuple[TableKind, ...]:
    """A paste may also have brought a table of a kind that the ruleset does not roll."""
    used = {*referee.campaign.game.table_kinds, "other", *referee.campaign.tables.values_list("kind", flat=True)}
    return tuple(kind for kind in KINDS if kind in used)


def _referee_for(request: HttpRequest, campaign_id: uuid.UUID, kind: str) -> Seat:
    referee = referee_of(request, campaign_id)
    if kind not in _kinds_rolled(referee):
        raise Http404
    return referee


@require_safe
def tables(request: HttpRequest, campaign_id: uuid.UUID) -> HttpResponse:
    referee = referee_of(request, campaign_id)
    table_sets = [table_set_for(referee, kind) for kind in _kinds_rolled(referee)]
    return render(request, "play/house_rules/tables.html", {"campaign": referee.campaign, "table_sets": table_sets})


@form_page
@ends_draft
@idempotent
def new_table(request: HttpRequest, campaign_id: uuid.UUID, kind: str) -> HttpResponse:
    referee = _referee_for(request, campaign_id, kind)
    campaign, known = referee.campaign, table_set_for(referee, kind).kind
    if request.method != "POST":
        return _editor(request, campaign, known)
    try:
        form = request.POST
        saved = save_tables(
            campaign, known, form.get("name", ""), form.get("text", ""), replace=form.getlist("replace")
        )
    except TableError as error:
        return _editor(request, campaign, known, error=error)
    return _after_saving(request, campaign, saved)


@form_page
@ends_draft
def edit_table(request: HttpRequest, campaign_id: uuid.UUID, kind: str, table_name: str) -> HttpResponse:
    referee = _referee_for(request, campaign_id, kind)
    campaign, table = referee.campaign, table_for(referee, kind, table_name)
    if request.method != "POST":
        return _editor(request, campaign, table.kind, table)
    try:
        if "discard" in request.POST:
            discard_table(campaign, table.kind, table.name)
            messages.success(
                request, f"{table.title} is {'deleted' if table.origin == 'own' else 'the starter again'}."
            )
            return redirect("tables", campaign_id)
        text, version, replace = (
            request.POST.get("text", ""),
            request.POST.get("version", ""),
            request.POST.getlist("replace"),
        )
        saved = save_tables(campaign, table.kind, table.name, text, editing=True, version=version, replace=replace)
    except TableError as error:
        return _editor(request, campaign, table.kind, table, error)
    return _after_saving(request, campaign, saved)


@require_POST
def reading(request: HttpRequest, campaign_id: uuid.UUID, kind: str) -> HttpResponse:
    """How the text on the page is read, after any correction. It saves nothing."""
    referee, form = _referee_for(request, campaign_id, kind), request.POST
    known, name, text = table_set_for(referee, kind).kind, form.get("name", ""), form.get("text", "")
    context = reading_of(referee.campaign, known, name, text, form, editing="version" in form)
    return render(request, "play/house_rules/reading.html", {"campaign": referee.campaign, **context})


def _after_saving(request: HttpRequest, campaign: Campaign, saved: list[Pasted]) -> HttpResponse:
    if saved[1:]:
        messages.success(request, f"{len(saved)} tables are saved: {listed(spaced(each.key) for each in saved)}.")
        return redirect("tables", campaign.pk)
    messages.success(request, "The table is saved.")
    return redirect("edit-table", campaign.pk, saved[0].table.kind, saved[0].key)


def _editor(
    request: HttpRequest,
    campaign: Campaign,
    kind: TableKind,
    table: ListedTable | None = None,
    error: TableError | None = None,
) -> HttpResponse:
    conflict, version = isinstance(error, TableConflict), table.version if table else ""
    name = table.name if table else request.POST.get("name", request.GET.get("name", ""))
    text = request.POST.get("text", table.text if table else "")
    context = reading_of(campaign, kind, name, text, request.POST, editing=bool(table)) | {
        "campaign": campaign,
        "kind": kind,
        "listed": table,
        "name": name,
        "text": text,
        # Keep the old version until the referee has been shown the conflict with another's change.
        "version": version if conflict else request.POST.get("version", version),
        "error": error,
    }
    return render(request, "play/house_rules/table.html", context, status=409 if conflict else 400 if error else 200)
