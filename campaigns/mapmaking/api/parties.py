"""Adds starting a party to the list of them."""

import uuid

from rest_framework.request import Request
from rest_framework.response import Response

from campaigns.access.api.base import answer
from campaigns.common.api import invalid, operation, parse
from campaigns.mapmaking.schemas.imports import NewParty
from campaigns.mapmaking.services.maps import start_party
from campaigns.maps.selectors.maps import maps_for
from campaigns.play.api.parties import PartyList, PartyName


class NewPartyOnMap(NewParty):
    map: uuid.UUID


class Parties(PartyList):
    @operation("create_party", {201: PartyName}, body=NewPartyOnMap)
    def post(self, request: Request, campaign_id: uuid.UUID) -> Response:
        """Referees: start a new party on a map."""
        maps = maps_for(self.seat)
        new = parse(NewPartyOnMap, request.data)
        if not (map := maps.filter(pk=new.map).first()):
            raise invalid({"map": ["This campaign has no such map."]})
        party = start_party(map, new)
        return answer(PartyName(id=party.pk, name=party.name), 201)
