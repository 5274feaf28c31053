"""Checks that span several rows, once all are stored."""

import math
from typing import get_args

from django.db.models import Count

from campaigns.access.models import REFEREES_SIDE, Campaign
from campaigns.lifecycle.archives.reader import errors_in
from campaigns.lifecycle.archives.validation.base import require
from campaigns.lifecycle.archives.validation.pictures import size_at
from campaigns.mapmaking.pictures.tiles import top_level
from campaigns.mapmaking.schemas.pictures import TILE
from campaigns.maps.models import Feature, Picture
from campaigns.parties.models import Party
from campaigns.play import history
from campaigns.play.models import Entry
from campaigns.play.presenters import parties
from campaigns.play.selectors.curtain import held_entries
from rules.core import limits
from rules.core.tables import TableKind, table_key
from rules.tables import check_tables

_SLACK = 10
"""Version 1 let undo take a campaign past two of the limits, and such a one must still import."""


def validate_campaign(campaign: Campaign) -> None:
    with errors_in("The campaign"):
        _seats(campaign)
        crowded = Feature.objects.filter(map__campaign=campaign).values("map", "column", "row").annotate(n=Count("pk"))
        most = limits.FEATURES_IN_A_HEX
        require(not crowded.filter(n__gt=most * _SLACK).exists(), f"a hex is limited to {most} features")
        most = limits.PAGES_IN_A_CAMPAIGN
        require(campaign.pages.count() <= most, f"it is limited to {most:,} pages")
        most = limits.PARTIES_IN_A_CAMPAIGN
        require(campaign.parties.active().count() <= most * _SLACK, f"it is limited to {most} parties at a time")
        for picture in Picture.objects.filter(map__campaign=campaign):
            levels = (size_at(picture, level) for level in range(top_level(picture.width, picture.height) + 1))
            wanted = sum(math.ceil(width / TILE) * math.ceil(height / TILE) for width, height in levels)
            require(picture.tiles.count() == wanted, "a picture lacks some of its tiles")
    for kind in get_args(TableKind):
        with errors_in(f"The {kind} tables"):
            own = dict(campaign.tables.filter(kind=kind).values_list("name", "text"))
            for name in own:
                sound = name == table_key(name) and all(part.strip(".") for part in name.split("/"))
                require(sound, f"none can be called {name!r}")
            check_tables(kind, own, campaign.game.starters)


def validate_party(party: Party) -> None:
    with errors_in(f"The party {party.name!r}"):
        most = limits.MEMBERS_OF_A_PARTY
        require(party.characters.count() <= most, f"a party is limited to {most:,} members")
        seen, later = set(), party
        while not later.is_active and (next := later.origin if later.state == "undone" else later.heir):
            require(next.pk not in seen, "its heirs go round in a circle")
            seen.add((later := next).pk)
        _held(party)
        if party.state != "undone":
            for referee in (True, False):
                parties.read_party(party, referee=referee).view.model_dump_json()


def _held(party: Party) -> None:
    entries = list(held_entries(party).defer("played"))
    weather = party.released and party.released.get("weather") and party.entries.count() > len(entries)
    require(bool(entries or weather) == (party.released is not None), "what its players have does not fit what is held")
    if party.released:
        require(party.campaign.maps.filter(pk=party.released["map"]).exists(), "its players are on no map")
    if entries:
        require(party.entries.filter(number__gte=entries[0].number).count() == len(entries), "it holds old entries")
    for entry in entries:
        held, lines = history.hold_of(entry), sum(event.public for event in history.events_in(entry))
        require(entry.map_id is not None and 0 <= held.told <= held.lines == lines, "a held entry is miscounted")
        if held.twin:
            twins = Entry.objects.filter(party__campaign=party.campaign_id, id=held.twin, held__twin=str(entry.id))
            require(twins.exclude(party=party).exists(), "it holds half of an order for two parties")


def _seats(campaign: Campaign) -> None:
    sides = list(campaign.audiences.values_list("for_referees", "party"))
    require(any(referees for referees, _ in sides), "it has no audience for its referees")
    require(all(referees == (party is None) for referees, party in sides), "each audience but theirs needs a party")
    for name, role, referees in campaign.seats.values_list("name", "role", "audience__for_referees"):
        require(referees == (role in REFEREES_SIDE), f"{name!r} sits on the wrong side of the table")
