"""What a change of ruleset would do, in words, and the texts from which a referee starts a file."""

from collections.abc import Iterable, Iterator

from campaigns.parties.services import load_party
from campaigns.play.models import Status
from campaigns.play.schemas.rulesets import ChangedRule, PartyChange, RulesetChange, RulesetPreview, TrialWeek
from campaigns.play.selectors.rulesets import Plan
from campaigns.play.world import StoredWorld
from rules.core.house_rules import ROSTERS
from rules.core.words import counted, listed, spaced
from rules.expedition.reports import events_for_referees
from rules.expedition.scene import Scene
from rules.rulesets.carrying import HouseRule
from rules.rulesets.conversion import convert, what_changes
from rules.rulesets.files import RulesetFile


def preview(plan: Plan, seed: int) -> RulesetPreview:
    from rules.scenario.week import play_a_week

    week = play_a_week(plan.file, plan.carried.house_rules, seed)
    days = [events_for_referees(day) for day in week.days]
    return RulesetPreview(**dict(describe_change(plan)), week=TrialWeek(days=days, stopped=week.stopped))


def describe_change(plan: Plan) -> RulesetChange:
    return RulesetChange(
        ruleset=plan.file.id,
        name=plan.file.name,
        only_numbers=plan.only_numbers,
        obstacles=plan.obstacles,
        house_rules_kept=_rules(plan.carried.kept),
        house_rules_set_aside=_rules(plan.carried.left),
        house_rules_restored=_rules(plan.carried.restored),
        changes=list(_changes(plan)),
        parties=[party for party in _parties(plan) if party.changes],
    )


def _rules(rules: Iterable[HouseRule]) -> list[ChangedRule]:
    return [ChangedRule(name=rule.name, value=rule.value) for rule in rules]


def _changes(plan: Plan) -> Iterator[str]:
    old, new = plan.old.rules, plan.new.rules
    sheets = [
        {id: field.name for id, field in rules.sheet.items() if field.on_forms and not field.tally}
        for rules in (old, new)
    ]
    tracks = [{id: track.name for id, track in rules.tracks.items()} for rules in (old, new)]
    stock = [{id: ware.name for id, ware in rules.stock.items()} for rules in (old, new)]
    for (before, after), holder in ((sheets, "Sheets"), (tracks, "People's tracks"), (stock, "Supplies")):
        if gone := [name for id, name in before.items() if id not in after]:
            yield f"{holder} lose {_quoted(gone)}. What is written there is kept, and is back if you change back."
        if come := [name for id, name in after.items() if id not in before]:
            yield f"{holder} gain {_quoted(come)}."
    for roster, what in ROSTERS.items():
        for entry in plan.carried.added.get(roster, {}).values():
            yield f"The {what} “{entry['name']}” stays, as a house rule: it is like {spaced(entry['like'])}."
    if plan.old.starters != plan.new.starters:
        yield "The starter tables of encounters become this game's. Tables that you wrote or changed stay."
    if plan.only_numbers:
        return
    if proposals := plan.campaign.orders.filter(status=Status.PROPOSED).count():
        yield f"{counted(proposals, 'proposal')} from players will be dropped."
    yield "Undo, and changing a roll, will not reach back past this change."


def _quoted(names: list[str]) -> str:
    return listed(f"“{name}”" for name in names)


def _parties(plan: Plan) -> Iterator[PartyChange]:
    for row in plan.campaign.parties.active().select_related("map"):
        before = Scene(plan.old, StoredWorld(row), load_party(row))
        party = before.party if plan.only_numbers else convert(before, plan.new).party
        changes = what_changes(before, Scene(plan.new, before.world, party))
        yield PartyChange(id=row.pk, name=row.name, changes=list(changes))


def short_start(file: RulesetFile) -> str:
    """A file that is like a built-in one, with one difference to show the way."""
    return f"""format = 1
name = "Our own {file.id}"
like = "{file.id}"

# Write only what differs from {file.id}. For example:

[supplies]
rations.keeps = 10
"""
