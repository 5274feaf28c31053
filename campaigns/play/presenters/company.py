"""What the pages show of parties forming, parting, meeting and coming home."""

from django.db.models import Q, UUIDField

from campaigns.access.models import Campaign
from campaigns.common.compiled import CompiledQuery, Parameter
from campaigns.maps.selectors.maps import IN_A_HEX
from campaigns.parties.models import Party
from campaigns.parties.selectors import parties_for
from campaigns.parties.services import load_party
from campaigns.play.presenters.goods import food_label
from campaigns.play.presenters.page import Context, PageContext
from campaigns.play.world import calendar_of
from rules.core.hexes import format_label
from rules.expedition.stragglers import left_by_others

GONE = ("dead", "left")
_TOWNS_AND_COMPANY = CompiledQuery(
    Party.objects.listed()
    .filter(Q(kind="town") | Q(state="active", **IN_A_HEX), campaign=Parameter("campaign", UUIDField))
    .exclude(pk=Parameter("party", UUIDField))
)


def whereabouts(campaign: Campaign) -> list[Context]:
    """Every active expedition and town, in the shape that the referees' feed then updates."""
    calendar = calendar_of(campaign)
    return [
        {
            "id": party.pk,
            "name": party.name,
            "kind": party.kind,
            "map": party.map_id,
            "hex": format_label(party.column, party.row),
            "date": calendar.name(party.date),
        }
        for party in campaign.parties.active()
    ]


def onward(party: Party) -> Party | None:
    """The party that its people are now with: itself, unless it has ended."""
    seen, there = set(), party
    while not there.is_active and there.pk not in seen and (following := there.heir or there.origin):
        seen.add(there.pk)
        there = following.as_released() if party.for_players else following
    return there if there.is_active else None


def _place(party: Party) -> tuple[object, ...]:
    return party.map_id, party.column, party.row


def company(page: PageContext) -> Context:
    """The town, expeditions and stragglers in the party's hex. Of two parties, the one behind in time would wait."""
    party = page.party
    if not page.seat.is_referee or party.is_town or not party.is_active:
        return {}
    place = {"map": party.map_id, "column": party.column, "row": party.row}
    others = _TOWNS_AND_COMPANY.all(campaign=party.campaign_id, party=party.pk, **place)
    here = [other for other in others if other.is_active and _place(other) == _place(party)]
    calendar = calendar_of(party.campaign)
    leads = {
        other: load_party(other).next_evening - page.scene.party.next_evening for other in here if not other.is_town
    }
    met = [
        {"party": other, "date": calendar.name(other.date), "waits": party if lead > 0 else other, "days": abs(lead)}
        for other, lead in leads.items()
    ]
    home = next((other for other in here if other.is_town), None)
    towns = [other for other in others if other.is_town]
    any_left = any(town.progress.get("left_behind") for town in towns)
    stragglers = [member.name for member, _ in left_by_others(page.scene)] if any_left else []
    return {"met": met, "home": home, "has_town": bool(towns), "stragglers": stragglers}


def at_home(page: PageContext) -> Context:
    """How many are in the town, and the ended expeditions whose journals can be read there, latest first."""
    back = parties_for(page.seat).expeditions().exclude(state="active").order_by("-set_out", "-number")
    calendar = calendar_of(page.party.campaign)
    present = sum(member.status not in GONE for member in page.reading.view.members)
    return {"at_home": present, "returned": [(party, calendar.name(party.date)) for party in back]}


def able(page: PageContext) -> Context:
    """Who could go, and what they could take."""
    view, players, kinds = page.reading.view, page.players(), page.scene.rules.kinds
    members = [
        dict(member)
        | {
            "player_name": players.get(member.player or ""),
            "kind_name": member.kind in kinds and kinds[member.kind].name,
        }
        for member in view.members
        if member.status not in GONE
    ]
    held: dict[tuple[str, str], Context] = {}
    for lot in view.supplies:
        food = {"kind": lot.kind, "quality": lot.quality, "label": food_label(lot.kind, lot.quality), "held": 0}
        held.setdefault((lot.kind, lot.quality), food)["held"] += lot.count
    stocked = bool(held or view.containers or view.coins or view.cargo or page.scene.party.stores.stock)
    return {"able": members, "foods": list(held.values()), "stocked": stocked}


def setting_out(page: PageContext) -> Context:
    calendar = calendar_of(page.party.campaign)
    return able(page) | {"months": zip(calendar.months, calendar.month_starts, strict=True), "calendar": calendar}


def recruits(page: PageContext) -> Context:
    """The characters at home in the town that a `recruit` order would draw from."""
    towns = page.party.campaign.parties.towns()
    town = next((town for town in towns if str(town.number) == page.scene.party.home), towns.first())
    if not town:
        return {}
    return {"town": town, "able": able(PageContext(page.request, page.seat, town))["able"]}
