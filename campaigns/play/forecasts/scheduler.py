"""Plays many forecasts at once, a slice of each in turn. It never takes a campaign's lock.

A forecast stays in its worker's memory between slices. A worker with none of its own helps with those of others.
"""

import time
import uuid
from collections import deque
from collections.abc import Generator
from datetime import timedelta
from functools import partial
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from campaigns.common.jobs import on_error, start_attempt
from campaigns.common.leases import Lease, unleased
from campaigns.play.forecasts.batches import help_with_a_batch, play_together
from campaigns.play.forecasts.scenes import outset_of, question_of
from campaigns.play.models import Forecast, ForecastBatch, ForecastStatus
from rules.core.refusal import Refusal
from rules.forecast.question import Question
from rules.forecast.schemas import Outlook, Progress

KEPT = timedelta(hours=1)
SECONDS_IN_A_SLICE = 0.2
AT_ONCE_FOR_A_CAMPAIGN = 4
"""It bounds a worker's memory. The campaign's other forecasts wait."""

Slices = Generator[bool, None, None]
"""Each `next` plays a slice, and is true if there is more to play."""


def unfinished() -> QuerySet[Forecast]:
    return Forecast.objects.filter(status__in=(ForecastStatus.PENDING, ForecastStatus.RUNNING))


class Scheduler:
    """Campaigns take turns, and so do the forecasts within one. Many forecasts win a campaign no more time."""

    def __init__(self) -> None:
        self._campaigns: dict[uuid.UUID, deque[Slices]] = {}

    def play_a_slice(self) -> bool:
        """False if there is nothing to play."""
        self._take_waiting()
        if not self._campaigns:
            return help_with_a_batch()
        campaign, forecasts = next(iter(self._campaigns.items()))
        if next(forecasts[0], False):
            forecasts.rotate(-1)
        else:
            forecasts.popleft()
        del self._campaigns[campaign]
        if forecasts:
            self._campaigns[campaign] = forecasts
        return True

    def close(self) -> None:
        """Lets the leases on what is unfinished expire."""
        for forecasts in self._campaigns.values():
            for forecast in forecasts:
                forecast.close()

    def _take_waiting(self) -> None:
        waiting = unleased(unfinished()).order_by("leased_until").values_list("pk", "party__campaign_id")
        for id, campaign in waiting:
            has_room = len(self._campaigns.get(campaign, ())) < AT_ONCE_FOR_A_CAMPAIGN
            if has_room and (lease := start_attempt(unfinished().select_related("party__campaign"), id)):
                forecast = _slices(lease)
                next(forecast)
                self._campaigns.setdefault(campaign, deque()).append(forecast)


def _slices(lease: Lease[Forecast]) -> Slices:
    """Cancelling or replacing the forecast deletes its row, and the lost lease ends this within a slice."""
    with lease.held(), on_error(lease, _fail, "The server could not play this forecast."):
        yield True  # the lease is renewed from here on, however long the first turn is in coming
        try:
            yield from _play(lease)
        except Refusal as refusal:
            _fail(lease, refusal.detail)


def _play(lease: Lease[Forecast]) -> Slices:
    row = lease.row
    if lease.row.is_out_of_attempts:
        raise Refusal("crashed", "This forecast kept stopping its worker. Try fewer runs, or a nearer hex.")
    outset = outset_of(row)
    lease.renew(
        status=ForecastStatus.RUNNING,
        stage="playing",
        progress=0,
        outlook=None,
        outset=outset.model_dump_json().encode(),
    )
    question = question_of(row, outset)

    began = time.monotonic()
    for step in question.steps(partial(play_together, lease, question)):
        if not isinstance(step, Progress):
            _finish(lease, ForecastStatus.DONE, progress=100, outlook=stored(step))
        elif time.monotonic() - began >= SECONDS_IN_A_SLICE:
            lease.renew(stage=step.stage, progress=step.percent, **_findings(row, question, step))
            yield True
            began = time.monotonic()


def _findings(row: Forecast, question: Question, step: Progress) -> dict[str, object]:
    if step.outlook:
        return {"estimate": None, "outlook": stored(step.outlook)}
    runs_before = row.estimate["tally"]["runs"] if row.estimate else 0  # the request's own, or a dead worker's
    return {"estimate": stored(question.outlook(step.runs))} if len(step.runs) > runs_before else {}


def stored(outlook: Outlook) -> dict[str, Any]:
    return outlook.model_dump(mode="json")


def _fail(lease: Lease[Forecast], sentence: str) -> None:
    _finish(lease, ForecastStatus.FAILED, outlook=None, detail=sentence)


def _finish(lease: Lease[Forecast], status: ForecastStatus, **fields: object) -> None:
    with transaction.atomic():
        lease.renew(status=status, stage="over", due=timezone.now() + KEPT, outset=b"", estimate=None, **fields)
        ForecastBatch.objects.filter(forecast=lease.row).delete()
