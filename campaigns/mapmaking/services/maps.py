"""What the maps page does with no import: adding a map from a picture, and starting a party."""

from campaigns.access.models import Campaign
from campaigns.mapmaking.imports.sources import draft_for
from campaigns.mapmaking.schemas.imports import Blank, ImportChoices, NewParty
from campaigns.mapmaking.services.pictures import attach_picture
from campaigns.maps.models import Map
from campaigns.maps.services.maps import create_map, delete_map
from campaigns.parties.models import Party
from campaigns.play.services.outfits import open_land_on, set_out, sheets_for


def add_picture_map(campaign: Campaign, name: str, data: bytes) -> Map:
    """One blank hex under a picture. Aligning the picture gives the map its layout and the rest of its hexes."""
    map = create_map(campaign, name, draft_for(campaign, ImportChoices(blank=Blank(columns=1, rows=1))))
    try:
        attach_picture(map, data)
    except BaseException:
        delete_map(map)
        raise
    return map


def start_party(map: Map, party: NewParty) -> Party:
    members = sheets_for(map.campaign.game, party.characters)
    return set_out(map, party.name, party.hex or open_land_on(map), members, party.date)
