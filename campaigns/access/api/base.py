"""The views that every route under a campaign starts from."""

from collections.abc import Iterable, Sequence
from contextlib import ExitStack
from typing import Any

from django.db import transaction
from django.http import HttpRequest, HttpResponseBase
from pydantic import BaseModel
from rest_framework.exceptions import ParseError
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.parsers import BaseParser, JSONParser
from rest_framework.renderers import BaseRenderer
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaigns.access.locks import lock_campaign
from campaigns.access.models import Seat
from campaigns.access.permissions import HasSessionOrToken
from campaigns.access.selectors import referee_of, seat_of
from campaigns.common.api.etags import is_conditional


class DepthLimitedJSONParser(JSONParser):
    def parse(self, *args: Any, **kwargs: Any) -> Any:
        try:
            return super().parse(*args, **kwargs)
        except RecursionError as error:
            raise ParseError("The JSON is nested too deeply.") from error


class AlwaysJson(DefaultContentNegotiation):
    """Whatever the client accepts, and whichever file `format` names."""

    def select_renderer(
        self, request: Request, renderers: Iterable[BaseRenderer], format_suffix: str | None = None
    ) -> tuple[BaseRenderer, str]:
        renderer = next(iter(renderers))
        return renderer, renderer.media_type


class ApiView(APIView):
    """For anyone with a session or a token."""

    permission_classes = [HasSessionOrToken]
    parser_classes: Sequence[type[BaseParser]] = [DepthLimitedJSONParser]
    content_negotiation_class = AlwaysJson
    metadata_class = None
    tag: str
    """The heading that its operations are listed under."""


class CampaignView(ApiView):
    """For a campaign's members. To anyone else the campaign does not exist."""

    seat: Seat

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        with ExitStack() as self.until_response:
            return super().dispatch(request, *args, **kwargs)

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        self.seat = self.find_seat(request)
        if is_conditional(request):
            # Under the lock, the ETag that the view compares stays true until it has written.
            self.until_response.enter_context(transaction.atomic())
            lock_campaign(self.seat.campaign_id)
            self.seat = self.find_seat(request)

    def find_seat(self, request: Request) -> Seat:
        return seat_of(request, self.kwargs["campaign_id"])


class RefereeView(CampaignView):
    """For a campaign's referees. To anyone else the route does not exist."""

    def find_seat(self, request: Request) -> Seat:
        return referee_of(request, self.kwargs["campaign_id"])


def answer(body: BaseModel, status: int = 200) -> Response:
    return Response(body.model_dump(mode="json", by_alias=True), status)
