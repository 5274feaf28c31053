"""The forms that open in a screen's dialog. Each writes one order, and exists only where that order is on offer."""

import json
import uuid
from collections.abc import Callable
from typing import NamedTuple, get_args

from django.http import Http404

from campaigns.maps.selectors.pages import page_for
from campaigns.play.presenters import company, curtain, goods, handouts, outlooks, referee, skirmish
from campaigns.play.presenters.page import Context, PageContext
from campaigns.play.presenters.panels import STATUSES
from campaigns.play.presenters.parties import proposal_views
from campaigns.play.selectors.proposals import open_proposals
from rules.core.limits import CHARACTERS_IN_AN_ACCOUNT
from rules.core.markup import without_markup
from rules.core.members import PERSON
from rules.core.orders import SetMode
from rules.core.prices import METALS
from rules.core.referee_orders import Ending
from rules.core.tables import TableKind
from rules.core.words import spaced
from rules.expedition.encounters import creatures

_BLANK_ROWS = 6
_SPEEDS = (1, 2, 4, 6, 8, 10, 12, 14, 16, 20, 24, 32)
"""To choose from, where a creature's speed is not counted in the ruleset's own unit."""


def _workers(page: PageContext) -> Context:
    """The people and grazing animals on the march."""
    kinds = page.scene.rules.kinds
    active = [member for member in page.reading.view.members if member.status == "active"]
    return {"workers": [member for member in active if member.kind not in kinds or kinds[member.kind].grazes]}


def _activity(page: PageContext) -> Context:
    """Those who are free for it. Whoever does it by the standing orders is ticked, or else a player's own."""
    view, id = page.reading.view, page.request.GET.get("name", "")
    if not (activity := page.scene.rules.activities.get(id)):
        return {}
    free = [m for m in view.members if m.kind == PERSON and m.status == "active" and (activity.cost or not m.job)]
    own = [member.name for member in free if member.player == str(page.seat.pk)]
    return {"id": id, "activity": activity, "free": free, "ticked": view.standing_orders.activities.get(id, own)}


def _standing_orders(page: PageContext) -> Context:
    usual = page.reading.view.standing_orders.activities
    daily = [(id, each, usual.get(id)) for id, each in page.scene.rules.activities.items() if not each.all_day]
    return _workers(page) | {
        "jobs": [(id, each, who) for id, each, who in daily if each.members],
        "party_activities": [(id, each, who is not None) for id, each, who in daily if not each.members],
    }


def _choices(page: PageContext) -> Context:
    return {
        "kinds": {PERSON: PERSON} | {id: kind.name for id, kind in page.scene.rules.kinds.items()},
        "sheet": {id: field for id, field in page.scene.rules.sheet.items() if field.on_forms},
        "columns": {id: field for id, field in page.scene.rules.sheet.items() if field.essential},
        "players": page.players(),
        "statuses": STATUSES,
        "rows": range(_BLANK_ROWS),
    }


def _example_list(page: PageContext) -> Context:
    """A first line that names this ruleset's own fields."""
    asked = [(spaced(id), field) for id, field in page.scene.rules.sheet.items() if field.essential]
    words = [spaced(f.choices[len(f.choices) // 2]) if f.choices else f"{id} {f.usual() or 2}" for id, f in asked]
    return {"example": ", ".join(["Ada, level 3, 14 hp", *words, *["5 st"] * page.terms.load])}


def _member(page: PageContext) -> Context:
    name, choices = page.request.GET.get("member"), _choices(page)
    member = next((m for m in page.reading.view.members if m.name == name), None)
    if not member:
        return choices
    rules, is_person = page.scene.rules, member.kind == PERSON
    kinds = {member.kind, rules.kinds[member.kind].like} if member.kind in rules.kinds else set()
    fields = [(id, field, getattr(member, id, None)) for id, field in choices["sheet"].items()]
    own = [(id, f, value) for id, f, value in fields if not f.tally and (is_person or kinds & {*f.by_kind})]
    return choices | {
        "member": member,
        "boxes": [each for each in own if each[1].kind in ("number", "choice", "text")],
        "ticks": [each for each in own if each[1].kind in ("tick", "tick_or_text")],
        "lists": [each for each in own if each[1].kind == "choices"],
        "tallies": [(id, field, value) for id, field, value in fields if field.tally],
        "tracks": [(id, track, member.tracks.get(id, 0)) for id, track in rules.tracks.items() if is_person],
        "eats": is_person or page.scene.ruleset.feeds_animals,
    }


def _tables(page: PageContext) -> Context:
    groups: dict[str, TableKind] = {"Your tables": "other", "Encounters": "encounter", "Hazards": "hazard"}
    kinds = ("other", *page.scene.ruleset.table_kinds)
    return {
        "groups": {
            heading: {spaced(name).capitalize(): json.dumps({"table": name, "kind": kind}) for name in names}
            for heading, kind in groups.items()
            if kind in kinds and (names := page.scene.world.table_names(kind))
        }
    }


def _creatures(page: PageContext) -> Context:
    names = dict.fromkeys(creature.name for creature in creatures(page.scene))
    terms, usual = page.terms, page.scene.ruleset.staged_speed
    return {
        "creatures": list(names),
        "usual_speed": terms.creatures_day(usual),
        "speeds": {} if terms.speed_scale == 1 else {speed: terms.creatures_day(speed) for speed in _SPEEDS},
        "times": dict.fromkeys([*(terms.clock.watches or ["day"]), *["night"] * (not terms.clock.night)]),
    }


def _endings(page: PageContext) -> Context:
    endings = {id: id.capitalize() for id in get_args(Ending)}
    return {"endings": endings, "metals": METALS, "longest": CHARACTERS_IN_AN_ACCOUNT}


def _proposal(page: PageContext) -> Context:
    for proposal in proposal_views(open_proposals(page.party)):
        if str(proposal.id) == page.request.GET.get("proposal"):
            return {"proposal": proposal, "url": page.url("api-decline", order_id=proposal.id)}
    return {}


class Form(NamedTuple):
    order: str
    """The one that it writes or, for a form that writes none, one that its users may give."""
    context: Callable[[PageContext], Context] = lambda page: {}
    for_referees: bool = False
    """Set where players may give the order, but not in this way."""


def _modes(page: PageContext) -> Context:
    modes = page.scene.rules.modes
    boats = {id: spaced(id).capitalize() for id, mode in modes.items() if mode.element == "water"}
    return {"modes": page.scene.ruleset.modes, "boats": boats if page.scene.ruleset.takes(SetMode) else {}}


def _page_to_give(page: PageContext) -> Context:
    """Filled in with the words that the players would get."""
    try:
        given = page_for(page.seat, uuid.UUID(page.request.GET["page"]))
    except (KeyError, ValueError):
        return {}
    return {"name": given.name, "text": without_markup(given.text)}


FORMS = {
    "jobs": Form("assign", _workers),
    "scouts": Form("scout", _workers),
    "standing-orders": Form("standing_orders", _standing_orders),
    "activity": Form("activity", _activity),
    "stay": Form("stay", goods.wares),
    "stay-outlook": Form("stay", outlooks.stay),
    "travel": Form("travel"),
    "buy": Form("buy", goods.wares),
    "bill": Form("sell", outlooks.bill),
    "sell": Form("sell", goods.wares),
    "drop": Form("drop", goods.wares),
    "step": Form("move", referee.steps, for_referees=True),
    "dice": Form("adjust_party", referee.dice),
    "change-roll": Form("change_roll", referee.roll_to_change),
    "encounter": Form("encounter", _creatures),
    "close-encounter": Form("close_encounter", _endings),
    "roll-table": Form("roll_table", _tables),
    "pictures": Form("show_picture", handouts.shelf),
    "give-page": Form("give_page", _page_to_give),
    "place": Form("place", referee.selected_hex),
    "other-map": Form("place", referee.other_maps),
    "reveal": Form("reveal", referee.areas),
    "conceal": Form("conceal", referee.areas),
    "add-members": Form("add_members", _choices),
    "member": Form("adjust_member", _member),
    "fate": Form("heal_member", _member),
    "paste-members": Form("paste_members", _example_list),
    "muster": Form("paste_members", outlooks.muster),
    "food": Form("adjust_supply", goods.wares),
    "cargo": Form("add_cargo", lambda page: {"metals": METALS}),
    "skirmish": Form("open_skirmish", skirmish.board),
    "add-creature": Form("add_creature", skirmish.board),
    "edit-creature": Form("edit_creature", skirmish.creature),
    "switches": Form("switch_rules"),
    "climb": Form("climb", skirmish.board),
    "set-out": Form("set_out", company.setting_out),
    "split": Form("split", company.able),
    "split-share": Form("split", outlooks.halves),
    "join": Form("join", company.company),
    "recruit": Form("recruit", company.recruits),
    "abandon": Form("abandon"),
    "announce": Form("announce"),
    "reword": Form("reword", curtain.rewording),
    "decline": Form("adjust_party", _proposal),
    "adjust-party": Form("adjust_party", _modes),
}


def form_context(page: PageContext, name: str) -> Context:
    form = FORMS.get(name)
    if not form or form.order not in page.offers or (form.for_referees and not page.seat.is_referee):
        raise Http404
    return page.standing() | {"order": form.order} | form.context(page)
