"""Asking for a forecast, finding it again, and cancelling it."""

import time
import uuid
from math import ceil
from typing import Any

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.shortcuts import get_object_or_404
from django.utils import timezone

from campaigns.access.models import Seat
from campaigns.parties.models import Party
from campaigns.play.forecasts.batches import FEWEST_IN_A_BATCH, wake_workers
from campaigns.play.forecasts.scenes import outset_of, question_of
from campaigns.play.forecasts.scheduler import KEPT, stored
from campaigns.play.models import Forecast
from campaigns.play.world import scene_of
from rules.core.refusal import Refusal
from rules.forecast.purchases import Basket
from rules.forecast.question import checked_route, first_runs
from rules.forecast.runs import Run

_SECONDS_FOR_FIRST_RUNS = 0.5
"""They usually take a tenth of this. A referee's own rules can be far slower."""


def ask_for_forecast(seat: Seat, party: Party, to: str, runs: int) -> Forecast:
    """Queues a forecast, which replaces the seat's last one and stops its worker. Raises Refusal."""
    scene = scene_of(party)
    route = checked_route(scene, scene.layout.parse(to), runs, referee=seat.is_referee)
    forecast = Forecast(
        asked_by=seat, party=party, true_map=seat.is_referee, to=to, runs=runs, due=timezone.now() + KEPT
    )
    if count := first_runs(scene, route, runs):
        forecast.estimate = _first_estimate(forecast, count)
    with transaction.atomic():
        # Serialise concurrent requests by locking a row that orders never lock.
        get_object_or_404(Seat.objects.select_for_update(no_key=True), pk=seat.pk)
        Forecast.objects.filter(asked_by=seat).delete()
        forecast.save(force_insert=True)
        wake_workers(ceil(runs / FEWEST_IN_A_BATCH))
    return forecast


def _first_estimate(forecast: Forecast, count: int) -> dict[str, Any] | None:
    """The request plays a few runs itself, so that the first answer waits for no worker to start or to be free."""
    runs, deadline = list[Run](), time.thread_time() + _SECONDS_FOR_FIRST_RUNS
    try:
        question = question_of(forecast, outset_of(forecast))
        while len(runs) < count and time.thread_time() < deadline:
            runs.append(question.run(Basket(), len(runs)))
    except Refusal:  # its worker will meet the same, and fail it
        return None
    return stored(question.outlook(runs)) if runs else None


def forecast_for(seat: Seat, party: Party, forecast_id: uuid.UUID) -> Forecast:
    forecasts = Forecast.objects.filter(party=party).defer("outset")
    return get_object_or_404(forecasts if seat.is_referee else forecasts.filter(true_map=False), pk=forecast_id)


def cancel_forecast(seat: Seat, forecast: Forecast) -> None:
    if not seat.is_referee and forecast.asked_by_id != seat.pk:
        raise PermissionDenied("Only whoever asked for a forecast, or a referee, may cancel it.")
    forecast.delete()
