"""The demo campaign, which the first account gets and `hexcrawl demo` adds."""

from collections.abc import Sequence

from django.db import transaction
from django.dispatch import receiver

from campaigns.access.models import Campaign, Role, User
from campaigns.access.services.invitations import demo_path
from campaigns.access.services.seats import add_guest, add_seat
from campaigns.access.services.tokens import issue_token
from campaigns.access.signals import first_account_made
from campaigns.common.exceptions import BadFile
from campaigns.lifecycle import demo_region
from campaigns.lifecycle.services.campaigns import add_map_and_party, creating_campaign
from campaigns.maps.drafts import Draft
from campaigns.maps.open_land import open_land
from campaigns.parties.models import Party
from campaigns.play.services.calendars import set_calendar
from campaigns.play.services.tables import save_tables
from rules.core.referee_orders import MemberSheet
from rules.rulesets import ruleset_for

_PARTY = "The Lantern Company"
_MEMBERS: list[dict[str, object]] = [
    {"name": "Brannoc", "level": 2, "hp": 14, "gear": 4.5},
    {"name": "Ysolde", "level": 2, "hp": 9, "gear": 2.5},
    {"name": "Wick", "hp": 4, "gear": 1},
    {"name": "Tam", "level": 0, "hp": 5, "gear": 1, "hireling": True},
    {"name": "Thistle", "kind": "mule", "hp": 9},
]
_SHEETS: dict[object, dict[str, object]] = {
    "Brannoc": {"str": 15, "con": 13, "armour": "chain", "movement": 90, "con_save": 4},
    "Ysolde": {"armour": "leather", "proficiencies": ["navigation", "survival"], "survival": 4, "wisdom": 2},
    "Wick": {"proficiencies": ["land_surveying"], "survival": 1, "wisdom": 1},
    "Tam": {"con_save": 1},
}
"""Each gets those fields that the ruleset's sheet has."""


def add_demo(
    ruleset: str,
    referee: User | None = None,
    draft: Draft | None = None,
    name: str = demo_region.NAME,
    *,
    eventful: bool = False,
) -> Party:
    if draft and not any(hex.terrain for hex in draft.hexes.values()):
        raise BadFile(
            "The file gives no hex a terrain, so a party has nowhere to start. "
            "Import it on a campaign's Maps page, and merge it on to a map or paint its terrain there."
        )
    game = ruleset_for(ruleset, {})
    start, fields = open_land(draft, game.terrains) if draft else demo_region.START, game.rules.sheet
    members = [
        MemberSheet.model_validate(each | {id: v for id, v in _SHEETS.get(each["name"], {}).items() if id in fields})
        for each in _MEMBERS
    ]
    with creating_campaign(name, ruleset, referee) as campaign:
        if draft:
            return add_map_and_party(campaign, draft, _PARTY, start, members)
        return add_demo_region(campaign, _PARTY, start, members, eventful=eventful)


def add_demo_region(
    campaign: Campaign, party: str, hex: str, members: Sequence[MemberSheet], *, eventful: bool
) -> Party:
    """A person's is `eventful`. A program's has no reminder or wanderer, as it may expect its first days to run on."""
    draft = demo_region.demo_region()
    save_tables(campaign, "other", demo_region.RUMOURS, demo_region.rumour_table())
    if eventful:
        demo_region.add_goings_on(draft)
        campaign = set_calendar(campaign, demo_region.calendar())
    return add_map_and_party(campaign, draft, party, hex, members)


@receiver(first_account_made)
def give_first_account_the_demo(sender: object, user: User, **signal: object) -> None:
    add_demo("acks", user, eventful=True)


@transaction.atomic
def hand_out_seats(party: Party) -> dict[str, str]:
    """A token and a one-time link each for the referee's side and the players'."""
    campaign, ways_in = party.campaign, {}
    for role, audience in ((Role.REFEREE, campaign.referees), (Role.PLAYER, party.audience)):
        bot = add_seat(campaign, name=f"Demo {role} bot", role=role, audience=audience)
        ways_in[f"{role}_token"] = issue_token(bot, bot.name)
        ways_in[f"{role}_path"] = demo_path(add_guest(campaign, name=f"Demo {role}", role=role, audience=audience))
    return {"campaign": str(campaign.pk), "party": str(party.pk), **ways_in}
