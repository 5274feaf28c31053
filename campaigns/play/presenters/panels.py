"""The fragments that a screen fetches again when a message names them."""

from collections.abc import Callable
from typing import get_args

from campaigns.maps import hex_panel
from campaigns.play.presenters import calendar, company, curtain, skirmish
from campaigns.play.presenters.choices import choices, paces
from campaigns.play.presenters.goods import food_label, treasure
from campaigns.play.presenters.log import log
from campaigns.play.presenters.page import Context, PageContext
from campaigns.play.presenters.parties import proposal_views, read_log
from campaigns.play.presenters.referee import key_of_hex, selected_hex
from campaigns.play.presenters.undo import undo_and_redo
from campaigns.play.selectors.proposals import declined_proposal, may_have_proposals, open_proposals
from rules.core.members import PERSON
from rules.core.referee_orders import MemberChanges
from rules.core.schemas import RefereeEncounterView
from rules.expedition.standing_orders import jobs_on_offer

_LATEST_LINES = 12

STATUSES = get_args(MemberChanges.model_fields["status"].annotation)
"""Those that a referee can give."""


def template_of(page: PageContext, panel: str) -> str:
    """A town has no day panel, and nor has an expedition that has ended."""
    if panel == "key":
        return hex_panel.TEMPLATE
    if panel == "day":
        panel = "home" if page.party.is_town else "day" if page.party.is_active else "ended"
    return f"play/panels/{panel}.html"


def render_panel(page: PageContext, panel: str) -> str:
    return page.html(template_of(page, panel), PANELS[panel](page))


def day(page: PageContext) -> Context:
    return _day(page) | undo_and_redo(page)


def _day(page: PageContext) -> Context:
    if page.party.is_town:
        return page.standing() | _characters(page) | company.at_home(page) | calendar.today(page)
    if not page.party.is_active:
        return page.standing() | {"onward": company.onward(page.party)}
    proposals = [
        dict(proposal) | {"approve_url": page.url("api-approve", order_id=proposal.id)}
        for proposal in proposal_views(open_proposals(page.party) if may_have_proposals(page.party) else [])
    ]
    context = page.standing() | company.company(page)
    if not page.seat.is_referee and (declined := declined_proposal(page.party, page.seat)):
        context["declined"] = {"text": proposal_views([declined])[0].text, "answer": declined.detail}
    first, others = choices(page.reading.view, page.scene.rules, context["now"])
    context |= _characters(page) | _today(page) | calendar.today(page)
    # A player's own character has a button for each job already.
    own_jobs = context["jobs"] if context.get("mine") else ()
    others = [each for each in others if each.type != "activity" or each.fields["name"] not in own_jobs]
    return context | {"proposals": proposals, "statuses": STATUSES, "next": first, "others": others}


def _today(page: PageContext) -> Context:
    view, rules = page.reading.view, page.scene.rules
    encounter = view.encounter
    return {
        "paces": paces(view, rules),
        "pace": rules.paces.get(view.pace or ""),
        "doing": [(rules.activities[id].name, who) for id, who in view.doing.items() if id in rules.activities],
        "their_day": page.terms.creatures_day(encounter.speed) if isinstance(encounter, RefereeEncounterView) else "",
        "stopped_short": page.seat.is_referee and _stopped_short(page),
    }


def _stopped_short(page: PageContext) -> bool:
    """Whether a journey has stopped where the standing order to camp would have let it go on."""
    party = page.scene.party
    if not (party.destination and party.today and party.today.moved) or party.standing_orders.camp_when_blocked:
        return False
    return party.believed_hex in party.today.blocked_from and not page.terms.part_way


def _characters(page: PageContext) -> Context:
    """A player's own, each with its usual job, and those that nobody plays."""
    if page.seat.is_referee or not page.seat.may_order:
        return {}
    view = page.reading.view
    people = [member for member in view.members if member.kind == PERSON and member.status != "dead"]
    orders, activities, jobs = view.standing_orders, page.scene.rules.activities, jobs_on_offer(page.scene)
    duties = {"forage": orders.forage, "hunt": orders.hunt} | orders.activities
    usual = {name: job for job in jobs for name in duties.get(job, ())}
    labels = {job: activities[job].name if job in activities else job.capitalize() for job in jobs}
    return {
        "mine": [(member, usual.get(member.name, "march")) for member in people if member.player == str(page.seat.pk)],
        "unplayed": [member for member in people if not member.player],
        "jobs": labels and labels | {"march": "March"},
    }


def _latest(page: PageContext) -> Context:
    entries, _ = read_log(page.party, referee=page.seat.is_referee, before=None)
    lines = [{"day": entry.day, "text": event.text} for entry in entries for event in entry.events]
    return {"lines": lines[-_LATEST_LINES:]}


def _party(page: PageContext) -> Context:
    context, kinds, players = page.standing(), page.scene.rules.kinds, page.players()
    tracks = page.scene.rules.tracks
    for member in context["view"]["members"]:
        member["kind_name"] = kinds[member["kind"]].name if member["kind"] in kinds else ""
        member["player_name"] = players.get(member["player"], "")
        member["levels"] = [(tracks[id], level) for id, level in member["tracks"].items() if level]
    context["mode"] = page.scene.ruleset.modes.get(context["view"]["mode"])
    for lot in context["view"]["supplies"]:
        lot["label"] = food_label(lot["kind"], lot["quality"])
    context["spoiling"] = min(context["view"]["supplies"], key=lambda lot: lot["spoils_in"], default=None)
    return context | treasure(page)


PANELS: dict[str, Callable[[PageContext], Context]] = {
    "day": day,
    "log": log,
    "latest": _latest,
    "party": _party,
    "curtain": curtain.bar,
    "month": calendar.month_panel,
    "key": key_of_hex,
    "chart": selected_hex,
    "board": skirmish.board,
    "creature": skirmish.creature,
}
