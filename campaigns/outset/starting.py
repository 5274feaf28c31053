"""A campaign that is ready to play: a map, and a provisioned party on it."""

from collections.abc import Sequence

from django.db import transaction

from campaigns.access.models import Campaign, Role, User
from campaigns.access.services import add_member, create_campaign
from campaigns.maps.drafts import Draft
from campaigns.maps.services import create_map
from campaigns.parties.models import Party
from campaigns.play.founding import found_party
from rules.core.members import PERSON
from rules.core.referee_orders import MemberSheet
from rules.core.stores import Lot, Stores

_PURSE = 20_000
_RATIONS_EACH, _WATER_EACH = 9, 15
_FODDER_A_MULE, _WATER_A_MULE = 24, 60


def start_campaign(
    *, name: str, ruleset: str, referee: User | None, draft: Draft, hex: str, party: str, members: Sequence[MemberSheet]
) -> Party:
    """A big map is stored in batches, outside any transaction, so the referee is seated only once all is there."""
    campaign = create_campaign(name, ruleset, None)
    try:
        map = create_map(campaign, name, draft)
        with transaction.atomic():
            stores = _provisions(members)
            founded = found_party(
                campaign, map, name=party, hex=hex, members=members, stores=stores, coins=_PURSE, foraging=True
            )
            if referee:
                add_member(campaign, name=str(referee), role=Role.REFEREE, audience=campaign.referees, user=referee)
            return founded
    except BaseException:
        Campaign.objects.filter(pk=campaign.pk).delete()
        raise


def _provisions(members: Sequence[MemberSheet]) -> Stores:
    """A week's food and three days' water, which is what a lightly equipped party carries at full speed."""
    people = sum(member.kind == PERSON for member in members)
    mules = len(members) - people
    water = people * _WATER_EACH + mules * _WATER_A_MULE
    lots = [Lot("iron_rations", "average", people * _RATIONS_EACH), Lot("fodder", "average", mules * _FODDER_A_MULE)]
    return Stores(water=water, containers=water).with_lots(lots)
