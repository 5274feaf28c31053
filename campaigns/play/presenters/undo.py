"""What Undo and Redo would do."""

from django.db.models import UUIDField

from campaigns.common.compiled import CompiledQuery, Parameter
from campaigns.play.history import events_in
from campaigns.play.models import Entry
from campaigns.play.presenters.page import Context, PageContext
from campaigns.play.redos import name_of_redo
from rules.expedition.rewinding import ChangeRuleset
from rules.expedition.undo_names import name_of

_LINES_QUOTED = 8
_CHARACTERS_IN_A_LINE = 120
_LATEST = CompiledQuery(
    Entry.objects.filter(party=Parameter("party", UUIDField)).order_by("-day", "-number").defer("before")[:1]
)


def undo_and_redo(page: PageContext) -> Context:
    if "undo" not in page.offers:
        return {}
    context = {"redo": name_of_redo(page.party)}
    latest = _LATEST.first(party=page.party.pk)
    if not latest or (order := latest.played["order"]["type"]) == ChangeRuleset.type_name():
        return context
    events = events_in(latest)
    lines = [event.text[:_CHARACTERS_IN_A_LINE] for event in events[:_LINES_QUOTED]] + ["…"] * bool(
        events[_LINES_QUOTED:]
    )
    return context | {"undo": name_of(order, events, latest.day, page.party.map.naming), "undo_lines": "\n".join(lines)}
