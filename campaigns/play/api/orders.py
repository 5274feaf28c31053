"""Giving orders, and deciding on proposals."""

import uuid
from functools import reduce
from operator import or_
from typing import Any

from django.http import Http404
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import OpenApiParameter, extend_schema
from pydantic import BaseModel, Field, RootModel, TypeAdapter, create_model
from rest_framework.request import Request
from rest_framework.response import Response

from campaigns.access.api import ApiError, Error, parse
from campaigns.play.api.parties import PartyView
from campaigns.play.models import CHARACTERS_IN_A_KEY, Order
from campaigns.play.ordering import Conflict, Forbidden, await_order, decide_proposal, give_order
from campaigns.play.proposals import open_proposals
from campaigns.play.schemas import OrderReceipt, Proposal
from campaigns.play.showing import proposal_views, receipt
from rules.core.orders import RefereesDice
from rules.rulesets import ORDERS, OrderError, read_order

LONGEST_WAIT = 30

_ANYTHING: TypeAdapter[Any] = TypeAdapter(Any)
_ANY_ORDER = create_model("Order", __base__=RootModel[reduce(or_, ORDERS.values())])  # type: ignore[misc, call-overload]
_WAIT = OpenApiParameter("wait", float, description=f"Seconds to wait for the result, {LONGEST_WAIT} at most.")
_KEY = OpenApiParameter("Idempotency-Key", str, OpenApiParameter.HEADER, description="Makes a retry harmless.")
_RECEIPTS = {200: OrderReceipt, 202: OrderReceipt, "4XX": Error}


class WaitQuery(BaseModel):
    wait: float = Field(0, ge=0, le=LONGEST_WAIT)


class ProposalPage(BaseModel):
    results: list[Proposal]
    next: str | None = Field(None, description="Always null: a player's new proposal replaces its like.")


class OrderView(PartyView):
    def handle_exception(self, exc: Exception) -> Response:
        match exc:
            case OrderError():
                exc = ApiError(400, "invalid", str(exc), {name: [fault] for name, fault in exc.fields.items()})
            case Forbidden():
                exc = ApiError(403, "permission_denied", str(exc))
            case Conflict():
                exc = ApiError(409, exc.code, str(exc))
        return super().handle_exception(exc)

    def seconds_to_wait(self) -> float:
        return parse(WaitQuery, self.request.query_params.dict()).wait

    def find_order(self) -> Order:
        """A referee's orders are not for players, who get their effects from the feed."""
        orders = self.party.orders.all() if self.viewer.is_referee else self.party.orders.filter(by_referee=False)
        return get_object_or_404(orders, id=self.kwargs["order_id"])

    def answer(self, order: Order, seconds: float, *, unsettled: int = 202) -> Response:
        await_order(order, seconds)
        body = receipt(order, referee=self.viewer.is_referee).model_dump(mode="json")
        return Response(body, status=200 if seconds and order.settled else unsettled)


class Orders(OrderView):
    @extend_schema(request=_ANY_ORDER, parameters=[_WAIT, _KEY], responses=_RECEIPTS)
    def post(self, request: Request, **ids: uuid.UUID) -> Response:
        """Give an order. A player's is a proposal, unless the party takes direct orders."""
        seconds, key = self.seconds_to_wait(), request.headers.get("Idempotency-Key", "")
        if len(key) > CHARACTERS_IN_A_KEY or not key.isprintable():
            raise ApiError(400, "invalid", f"An Idempotency-Key is up to {CHARACTERS_IN_A_KEY} printable characters.")
        order = read_order(parse(_ANYTHING, request.data))
        return self.answer(give_order(self.viewer, self.party, order, key), seconds)


class OneOrder(OrderView):
    @extend_schema(parameters=[_WAIT], responses={200: OrderReceipt, "4XX": Error})
    def get(self, request: Request, **ids: uuid.UUID) -> Response:
        """How an order stands."""
        return self.answer(self.find_order(), self.seconds_to_wait(), unsettled=200)


class Proposals(OrderView):
    @extend_schema(responses={200: ProposalPage, "4XX": Error})
    def get(self, request: Request, **ids: uuid.UUID) -> Response:
        """Players' orders that wait for the referee, oldest first."""
        page = ProposalPage(results=proposal_views(open_proposals(self.party)), next=None)
        return Response(page.model_dump(mode="json"))


class Decision(OrderView):
    approve = True

    @extend_schema(request=RefereesDice, parameters=[_WAIT], responses=_RECEIPTS)
    def post(self, request: Request, **ids: uuid.UUID) -> Response:
        """Referees: decide on a player's proposal. An approval may bring dice."""
        if not self.viewer.is_referee:
            raise Http404
        order, seconds = self.find_order(), self.seconds_to_wait()
        decide_proposal(order, parse(RefereesDice, request.data) if self.approve else None)
        return self.answer(order, seconds)
