"""The log panel: a week of days, oldest first. Their entries go as data, and static/play/log.js draws them."""

import json
from collections.abc import Sequence
from itertools import groupby

from django.template.loader import render_to_string

from campaigns.common.views import number_in
from campaigns.maps.notes import links_in, render_notes
from campaigns.play.models import KeyUse
from campaigns.play.presenters.curtain import mark_held_lines
from campaigns.play.presenters.handouts import picture_shown
from campaigns.play.presenters.page import Context, PageContext
from campaigns.play.presenters.parties import read_log
from rules.core.events import WEIGHTS
from rules.expedition.stays import QUIET_DAY

_WEIGHTS = json.dumps(WEIGHTS, separators=(",", ":"))


def log(page: PageContext) -> Context:
    end = number_in(page.request.GET.get("before"))
    read, older = read_log(page.party, referee=page.seat.is_referee, before=end)
    entries = [entry.model_dump(mode="json") for entry in read]
    mark_held_lines(page, entries)
    _render_notes(page, entries)
    _render_what_was_shown(page, entries)
    days = [_day(*when, list(group)) for when, group in groupby(entries, lambda entry: (entry["day"], entry["date"]))]
    address = page.url("table-panel" if page.seat.is_referee else "players-panel", name="log")
    return {
        "runs": _runs(days),
        "older": None if older is None else f"{address}?before={older}",
        "is_latest": end is None,
        "weights": _WEIGHTS,
    }


def _render_notes(page: PageContext, entries: Sequence[Context]) -> None:
    """Links are followed on the party's present map, so a note from another has only its dice."""
    keyed = [(entry["id"], event) for entry in entries for event in entry["events"] if event["type"] == "keyed"]
    if keyed:
        uses = KeyUse.objects.filter(entry__id__in={id for id, _ in keyed}, map=page.party.map_id)
        here = set(map(str, uses.values_list("entry__id", flat=True)))
        links = links_in(page.party.map, [event["text"] for id, event in keyed if id in here])
        for id, event in keyed:
            heading, _, text = event["text"].partition(": ")
            notes = render_notes(text, links if id in here else {})
            said = {"label": event["hex"], "heading": heading, "notes": notes, "here": id in here}
            event["html"] = render_to_string("play/parts/keyed.html", said)


def _render_what_was_shown(page: PageContext, entries: Sequence[Context]) -> None:
    for event in (event for entry in entries for event in entry["events"]):
        if event["type"] == "page_given":
            event["html"] = page.html("play/parts/page-given.html", {"event": event})
        if about := event["about"]:
            shown = picture_shown(page.seat.campaign, about["kind"], about["id"], event["text"])
            event["picture"] = render_to_string("play/handouts/shown.html", shown).strip()


def _day(number: int, date: str, entries: list[Context]) -> Context:
    public = {event["type"] for entry in entries for event in entry["events"] if not event.get("secret")}
    data = json.dumps(entries, separators=(",", ":"), ensure_ascii=False)
    return {"day": number, "date": date, "entries": data, "quiet": public == {QUIET_DAY}}


def _runs(days: list[Context]) -> list[Context]:
    """A run is `quiet` if it is several days with nothing to remark."""
    runs = [(quiet, list(run)) for quiet, run in groupby(days, lambda day: day["quiet"])]
    return [{"quiet": quiet and len(run) > 1, "days": run, "first": run[0], "last": run[-1]} for quiet, run in runs]
