"""The defaults of a campaign's rules, and which of its terrains and kinds it cannot do without."""

from collections.abc import Iterator
from itertools import islice

from campaigns.access.models import Campaign
from campaigns.maps.models import MapHex
from campaigns.parties.models import ChartedHex, Party
from campaigns.parties.services import load_party
from campaigns.play.history import memories
from campaigns.play.selectors.curtain import held_entries
from campaigns.play.undo_checks import charts_kept_by, terrains_on
from rules.core.house_rules import additions
from rules.core.outcome import Snapshot
from rules.expedition.numbers import Numbers
from rules.expedition.ruleset import Ruleset
from rules.rulesets import ruleset_from


def game_as_written(campaign: Campaign) -> Ruleset:
    """The defaults of an added terrain or kind are those of the one that it is like."""
    return ruleset_from(campaign.ruleset_file, additions(campaign.house_rules, campaign.ruleset_file.tree))


def in_use_but_missing(campaign: Campaign, after: Numbers) -> dict[tuple[str, ...], str]:
    """The campaign's terrains and kinds that other rules lack, each with a place where it is used."""
    before = campaign.game.rules
    uses = {("terrain", id): _use_of_terrain(campaign, id) for id in before.terrain if id not in after.terrain}
    uses |= {("kinds", id): _use_of_kind(campaign, id) for id in before.kinds if id not in after.kinds}
    return {path: use for path, use in uses.items() if use}


def _use_of_terrain(campaign: Campaign, id: str) -> str:
    if hex := MapHex.objects.filter(map__campaign=campaign, terrain=id).first():
        return f"hex {hex.map.naming.shown(hex.label)} of {hex.map.name} has it"
    if charted := ChartedHex.objects.filter(audience__campaign=campaign, terrain=id).first():
        return f"the chart of {charted.audience.name} shows it at {charted.label}"
    for party in campaign.parties.listed().select_related("map"):
        if party.progress.get("lost") and id in terrains_on(charts_kept_by(load_party(party))):
            return f"{party.name}, which is lost, will chart it on finding its bearings"
    for party, before in _held_states(campaign):
        if id in terrains_on((before.chart, *charts_kept_by(before.party))):
            return f"the players of {party.name}, who are behind the curtain, still have it on their chart"
    return ""


def _use_of_kind(campaign: Campaign, id: str) -> str:
    member = campaign.characters.filter(kind=id, party__isnull=False).values_list("name", "party__name").first()
    held = ((m.name, party.name) for party, was in _held_states(campaign) for m in was.party.members if m.kind == id)
    member = member or next(held, None)
    return f"{member[0]} of {member[1]} is one" if member else ""


def _held_states(campaign: Campaign) -> Iterator[tuple[Party, Snapshot]]:
    """Those that players have yet to pass through."""
    for party in campaign.parties.behind():
        for memory in islice(memories(party), held_entries(party).count()):
            yield party, memory.before
