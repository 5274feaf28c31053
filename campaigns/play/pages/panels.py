"""The fragments that a screen fetches again when a message names them."""

from collections.abc import Callable
from itertools import groupby
from typing import get_args

from campaigns.play.pages import skirmish
from campaigns.play.pages.goods import food_label
from campaigns.play.pages.hand import selected_hex
from campaigns.play.pages.seats import Context, Seat
from campaigns.play.proposals import open_proposals
from campaigns.play.showing import proposal_views, read_log
from rules.core.referee_orders import MemberChanges

STATUSES = get_args(MemberChanges.model_fields["status"].annotation)
"""Those that a referee can give."""


def day(seat: Seat) -> Context:
    proposals = [
        dict(proposal)
        | {f"{verb}_url": seat.url(f"api-{verb}", order_id=proposal.id) for verb in ("approve", "decline")}
        for proposal in proposal_views(open_proposals(seat.party))
    ]
    return seat.standing() | {"proposals": proposals, "statuses": STATUSES}


def _log(seat: Seat) -> Context:
    before = seat.request.GET.get("before", "")
    end = int(before) if before.isascii() and before.isdigit() and len(before) < 10 else None
    entries, older = read_log(seat.party, referee=seat.viewer.is_referee, before=end)
    days = [
        {"day": number, "date": date, "entries": list(group)}
        for (number, date), group in groupby(entries, lambda entry: (entry.day, entry.date))
    ]
    return {"days": days[::-1], "older": None if older is None else f"{seat.request.path}?before={older}"}


def _party(seat: Seat) -> Context:
    context, kinds, players = seat.standing(), seat.scene.rules.kinds, seat.players()
    for member in context["view"]["members"]:
        member["kind_name"] = kinds[member["kind"]].name if member["kind"] in kinds else ""
        member["player_name"] = players.get(member["player"], "")
    context["mode"] = seat.scene.ruleset.modes.get(context["view"]["mode"])
    for lot in context["view"]["supplies"]:
        lot["label"] = food_label(lot["kind"], lot["quality"])
    return context


PANELS: dict[str, Callable[[Seat], Context]] = {
    "day": day,
    "log": _log,
    "party": _party,
    "chart": selected_hex,
    "board": skirmish.board,
    "creature": skirmish.creature,
}
