import uuid
from typing import Annotated

from drf_spectacular.utils import extend_schema
from pydantic import BaseModel, Field
from rest_framework.request import Request
from rest_framework.response import Response

from campaigns.access.api import ApiError, Error, parse
from campaigns.forecasts.models import Forecast, ForecastStatus
from campaigns.forecasts.services import ask_for_forecast, forecast_for
from campaigns.play.api.parties import PartyView
from rules.core.fields import Input, Label
from rules.core.limits import RUNS_IN_A_FORECAST
from rules.core.refusal import Refusal
from rules.forecast.question import USUAL_RUNS
from rules.forecast.views import Outlook, Stage


class ForecastWanted(Input):
    to: Label = Field(description="As for `travel`.")
    runs: Annotated[int, Field(strict=True, ge=1, le=RUNS_IN_A_FORECAST)] = USUAL_RUNS


class ForecastNow(BaseModel):
    id: uuid.UUID
    to: str
    runs: int
    true_map: bool = Field(description="A referee's forecast. A player's is played on the party's chart.")
    status: ForecastStatus
    stage: Stage
    percent: int = Field(description="Of this stage.")
    outlook: Outlook | None = Field(description="Null until every run is played. Its advice comes last.")
    detail: str = Field(description="Why it failed, if it did.")


def _shown(forecast: Forecast) -> dict[str, object]:
    return ForecastNow.model_validate(forecast, from_attributes=True).model_dump(mode="json")


class Forecasts(PartyView):
    @extend_schema(request=ForecastWanted, responses={202: ForecastNow, "4XX": Error})
    def post(self, request: Request, **ids: uuid.UUID) -> Response:
        """Play a route many times. This takes the place of your last forecast, finished or not."""
        if not self.viewer.may_order:
            raise ApiError(403, "permission_denied", "A read-only seat asks for no forecasts.")
        wanted = parse(ForecastWanted, request.data)
        try:
            return Response(_shown(ask_for_forecast(self.viewer, self.party, wanted.to, wanted.runs)), status=202)
        except Refusal as refusal:
            raise ApiError(422, refusal.code, refusal.detail) from None


class OneForecast(PartyView):
    @extend_schema(responses={200: ForecastNow, "4XX": Error})
    def get(self, request: Request, forecast_id: uuid.UUID, **ids: uuid.UUID) -> Response:
        """How far a forecast has got, and what it has found. It is kept for an hour."""
        return Response(_shown(forecast_for(self.viewer, self.party, forecast_id)))
