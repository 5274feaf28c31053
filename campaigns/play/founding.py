"""Putting a new party on a map."""

from collections.abc import Sequence
from dataclasses import replace

from django.db import transaction
from django.db.models import Max

from campaigns.access.models import Audience, Campaign
from campaigns.access.services import Refused, lock_campaign
from campaigns.maps.models import Map
from campaigns.parties.charts import write_chart
from campaigns.parties.models import Party
from campaigns.parties.storing import save_party
from campaigns.play.world import scene_of
from rules.core.hexes import parse_label
from rules.core.limits import PARTIES_IN_A_CAMPAIGN
from rules.core.party import StandingOrders
from rules.core.referee_orders import MemberSheet
from rules.core.refusal import Refusal
from rules.core.stores import Stores
from rules.expedition.roster import enlist


@transaction.atomic
def found_party(
    campaign: Campaign,
    map: Map,
    *,
    name: str,
    hex: str,
    members: Sequence[MemberSheet] = (),
    stores: Stores | None = None,
    coins: int = 0,
    foraging: bool = False,
) -> Party:
    """With `foraging`, everyone's standing order is to forage."""
    lock_campaign(campaign.pk)
    if campaign.parties.count() >= PARTIES_IN_A_CAMPAIGN:
        raise Refused(f"A campaign is limited to {PARTIES_IN_A_CAMPAIGN} parties.")
    column, row = parse_label(hex)
    number = (campaign.parties.aggregate(last=Max("number"))["last"] or 0) + 1
    audience = Audience.objects.create(campaign=campaign, name=name)
    stored = campaign.parties.create(number=number, audience=audience, name=name, map=map, column=column, row=row)
    scene = scene_of(stored)
    if not scene.here.terrain:
        raise Refused(f"{hex} is not a hex with terrain on this map, so a party cannot start there.")
    try:
        party = enlist(scene.rules, replace(scene.party, stores=stores or Stores(), coins=coins), members)
    except Refusal as refusal:
        raise Refused(refusal.detail) from None
    if foraging:
        party = replace(party, standing_orders=StandingOrders(forage=tuple(member.key for member in party.members)))
    founded = scene.ruleset.found(scene.world, party)
    save_party(stored, scene.party, founded.party)
    write_chart(stored, founded.chart)
    return stored
