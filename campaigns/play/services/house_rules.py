"""Changing a campaign's house rules. Only what differs from its ruleset is stored."""

from collections.abc import Mapping
from typing import Any

from django.db import transaction

from campaigns.access.locks import lock_campaign
from campaigns.access.models import Campaign
from campaigns.maps.announcements import announce_terrains, terrain_looks
from campaigns.play.selectors.house_rules import in_use_but_missing
from campaigns.play.services.outcomes import announce_parties
from rules.core.house_rules import HouseRuleError, additions, differences, overlaid, patched
from rules.expedition.numbers import Numbers
from rules.rulesets import ruleset_from


@transaction.atomic
def change_house_rules(campaign: Campaign, changes: Mapping[str, Any]) -> Campaign:
    """Change these and leave the rest, whoever set them. None resets a rule, or removes something added."""
    campaign = lock_campaign(campaign.pk)
    return replace_house_rules(campaign, patched(campaign.game.rules.model_dump(mode="json"), changes))


@transaction.atomic
def replace_house_rules(campaign: Campaign, house_rules: Mapping[str, Any]) -> Campaign:
    campaign = lock_campaign(campaign.pk)
    file = campaign.ruleset_file
    wanted = ruleset_from(file, house_rules).rules.model_dump(mode="json")
    added = additions(wanted, file.tree)
    least = overlaid(added, differences(ruleset_from(file, added).rules.model_dump(mode="json"), wanted))
    _refuse_removals(campaign, ruleset_from(file, least).rules)
    if least != campaign.house_rules:
        terrains_before = terrain_looks(campaign)
        campaign.house_rules = least
        campaign.save(update_fields=["house_rules"])
        if terrain_looks(campaign) != terrains_before:
            announce_terrains(campaign, campaign.parties.in_play().values_list("audience_id", flat=True))
        announce_parties(campaign)
    return campaign


def _refuse_removals(campaign: Campaign, after: Numbers) -> None:
    if uses := in_use_but_missing(campaign, after):
        raise HouseRuleError({".".join(path): f"it cannot be removed while {use}" for path, use in uses.items()})
