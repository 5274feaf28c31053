import uuid
from typing import Annotated

from django.core.exceptions import PermissionDenied
from pydantic import BaseModel, Field
from rest_framework.request import Request
from rest_framework.response import Response

from campaigns.access.api.base import answer
from campaigns.common.api import operation, parse
from campaigns.play.api.parties import PartyView
from campaigns.play.models import Forecast, ForecastStatus
from campaigns.play.services.forecasts import ask_for_forecast, cancel_forecast, forecast_for
from rules.core.fields import Input, Label
from rules.core.limits import RUNS_IN_A_FORECAST
from rules.forecast.question import USUAL_RUNS
from rules.forecast.schemas import Outlook, Stage


class NewForecast(Input):
    to: Label = Field(description="As for `travel`.")
    runs: Annotated[int, Field(strict=True, ge=1, le=RUNS_IN_A_FORECAST)] = USUAL_RUNS


class ForecastNow(BaseModel):
    id: uuid.UUID
    to: str
    runs: int
    true_map: bool = Field(description="A referee's forecast. A player's is played on the party's chart.")
    status: ForecastStatus
    stage: Stage
    progress: int = Field(description="Per cent of this stage.")
    estimate: Outlook | None = Field(
        description="A rough outlook, from the `tally.runs` that are played so far. Null once there is an `outlook`."
    )
    outlook: Outlook | None = Field(description="Null until every run is played. Its advice comes last.")
    detail: str = Field(description="Why it failed, if it did.")


def _shown(forecast: Forecast, status: int = 200) -> Response:
    return answer(ForecastNow.model_validate(forecast, from_attributes=True), status)


class Forecasts(PartyView):
    tag = "Routes"

    @operation("create_forecast", {202: ForecastNow}, body=NewForecast, refuses=[422])
    def post(self, request: Request, **ids: uuid.UUID) -> Response:
        """Play a route many times. This takes the place of your last forecast, finished or not."""
        if not self.seat.may_order:
            raise PermissionDenied("A read-only seat asks for no forecasts.")
        wanted = parse(NewForecast, request.data)
        return _shown(ask_for_forecast(self.seat, self.party, wanted.to, wanted.runs), 202)


class OneForecast(PartyView):
    tag = "Routes"

    @operation("get_forecast", {200: ForecastNow})
    def get(self, request: Request, forecast_id: uuid.UUID, **ids: uuid.UUID) -> Response:
        """How far a forecast has got, and what it has found. It is kept for an hour."""
        return _shown(forecast_for(self.seat, self.party, forecast_id))

    @operation("cancel_forecast", {204: None})
    def delete(self, request: Request, forecast_id: uuid.UUID, **ids: uuid.UUID) -> Response:
        """Stop a forecast and forget it: your own, or as a referee anyone's."""
        cancel_forecast(self.seat, forecast_for(self.seat, self.party, forecast_id))
        return Response(status=204)
