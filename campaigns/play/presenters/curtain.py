"""The curtain at the referee's table: its bar, the held lines of the log, and the form that rewords one."""

from django.http import Http404

from campaigns.play.presenters.page import Context, PageContext
from campaigns.play.selectors.curtain import held_lines, standstill_of


def bar(page: PageContext) -> Context:
    if not page.seat.is_referee:
        raise Http404
    party, known = page.party, page.party.as_released()
    return {
        "standstill": standstill_of(party),
        "waiting": party.released["lines"] if party.released else 0,
        "line": next((line for _, line in held_lines(party)), None),
        "days_behind": party.day - known.day,
        "first_evening": party.day == 0 and not party.is_town,
    }


def rewording(page: PageContext) -> Context:
    wanted = (page.request.GET.get("entry"), page.request.GET.get("line"))
    lines = (line for _, line in held_lines(page.party) if not line.wordless)
    return {"line": next((line for line in lines if (str(line.entry), str(line.line)) == wanted), None)}


def mark_held_lines(page: PageContext, entries: list[Context]) -> None:
    """Gives each line of the log that players do not have yet its number, as `held`."""
    if not page.seat.is_referee:
        return
    held = {(str(line.entry), line.line) for _, line in held_lines(page.party)}
    for entry in entries if held else ():
        for number, event in enumerate((event for event in entry["events"] if not event["secret"]), 1):
            if (entry["id"], number) in held:
                event["held"] = number
