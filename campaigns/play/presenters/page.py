"""The context that every page and fragment of a party is rendered with."""

import uuid
from collections.abc import Mapping
from copy import copy
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.urls import reverse

from campaigns.access.models import Role, Seat
from campaigns.access.selectors import referee_of, seat_of
from campaigns.parties.models import Party
from campaigns.parties.selectors import party_for
from campaigns.play.presenters.parties import Reading, glance_at, read_party
from campaigns.play.presenters.terms import Terms
from rules.expedition.phases import TOWN_ORDERS, refusal_now
from rules.expedition.scene import Scene

Context = dict[str, Any]


@dataclass(frozen=True)
class PageContext:
    """A seat's request for a party, from the referee's table or from the players' map."""

    request: HttpRequest
    seat: Seat
    party: Party
    is_panel: bool = False
    told: Mapping[str, Any] | None = None
    """The party as this reader's feed has just given it, which saves working it out again."""

    @classmethod
    def take(
        cls, request: HttpRequest, campaign_id: uuid.UUID, party_id: uuid.UUID, *, at_table: bool
    ) -> "PageContext":
        seat = referee_of(request, campaign_id) if at_table else seat_of(request, campaign_id)
        return cls.of(request, seat, party_id, at_table=at_table)

    @classmethod
    def of(cls, request: HttpRequest, seat: Seat, party_id: uuid.UUID, *, at_table: bool) -> "PageContext":
        party = party_for(seat, party_id)
        if seat.is_referee and not at_table:
            # Treat a referee as a spectator here: they may be showing this screen to the players.
            seat = copy(seat)
            seat.role, seat.audience_id = Role.SPECTATOR, party.audience_id
            party = party.as_released()
        return cls(request, seat, party)

    def for_panels(self, told: Mapping[str, Any] | None = None) -> "PageContext":
        return replace(self, is_panel=True, told=told)

    def url(self, name: str, /, **parts: object) -> str:
        return reverse(name, kwargs={"campaign_id": self.party.campaign_id, "party_id": self.party.pk, **parts})

    @cached_property
    def reading(self) -> Reading:
        if self.is_panel:
            return glance_at(self.party, self.told, referee=self.seat.is_referee)
        return read_party(self.party, referee=self.seat.is_referee)

    @property
    def scene(self) -> Scene:
        """The true, secret state. A fragment that players can fetch must take only the rules from it."""
        return self.reading.scene

    @cached_property
    def terms(self) -> Terms:
        return Terms(self.seat.campaign.game)

    @cached_property
    def offers(self) -> set[str]:
        """The ruleset's orders that this seat may give, by type."""
        kinds = self.seat.campaign.game.handlers if self.seat.may_order else ()
        offers = {kind.type_name() for kind in kinds if self.seat.is_referee or not kind.for_referees}
        if not self.party.is_active:
            return offers & {"undo", "redo", "release", "reword"}
        return offers & set(TOWN_ORDERS) if self.party.is_town else offers - {"set_out", "adjust_town"}

    def standing(self) -> Context:
        """The party's view, and as `now` the orders that this seat may give in the current phase."""
        ruleset = self.scene.ruleset
        allowed = {kind.type_name() for kind in ruleset.handlers if not refusal_now(self.scene, kind)}
        return {"view": self.reading.view.model_dump(mode="json"), "now": self.offers & allowed}

    def players(self) -> dict[str, str]:
        """Players' names, by the ids that members hold. A referee can hand a character to any of the campaign's."""
        players = self.seat.campaign.seats.filter(role=Role.PLAYER).order_by("name")
        if not self.seat.is_referee:
            playing = [member.player for member in self.scene.party.members if member.player]
            players = players.filter(Q(audience=self.party.audience_id) | Q(pk__in=playing))
        return {str(id): name for id, name in players.values_list("id", "name")}

    def render(self, template: str, context: Context) -> HttpResponse:
        return render(self.request, template, self._always() | context)

    def html(self, template: str, context: Context) -> str:
        """For a fragment that needs nothing of the request, and so can go over a socket."""
        return render_to_string(template, self._always() | context)

    def _always(self) -> Context:
        who = {"campaign": self.seat.campaign, "seat": self.seat, "party": self.party}
        return who | {"offers": self.offers, "terms": self.terms}
