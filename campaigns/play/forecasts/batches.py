"""Shares out a forecast's runs. The worker that has its lease offers them in batches, and any idle worker takes one.

A run's result depends only on its number, so it does not matter who plays it, or if two do. Nobody waits for a
helper: with no batch left to take, the forecast's own worker plays whatever has not been handed in.
"""

import time
import uuid
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from math import ceil

from celery import current_app
from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet

from campaigns.common.leases import Lease
from campaigns.play.forecasts.scenes import Outset, question_of
from campaigns.play.models import Forecast, ForecastBatch
from rules.core.refusal import Refusal
from rules.forecast.purchases import Basket
from rules.forecast.question import Question
from rules.forecast.runs import Run

EFFORT_IN_A_BATCH = 10_000
"""About a quarter of a second. See `Question.effort`."""
FEWEST_IN_A_BATCH = 10
SECONDS_FOR_A_BATCH = 2
"""A helper then hands in what it has, so that slow rules cannot keep it from other campaigns."""


def wake_workers(count: int) -> None:
    """No more than one for each core."""
    for _ in range(min(count, settings.FORECAST_PROCESSES)):
        transaction.on_commit(
            lambda: current_app.send_task("campaigns.play.tasks.play_forecasts", retry=False), robust=True
        )


def play_together(
    lease: Lease[Forecast], question: Question, basket: Basket, numbers: range
) -> Iterator[dict[int, Run]]:
    """Runs by number, as they are played here or handed in."""
    missing, offered = set(numbers), ForecastBatch.objects.filter(forecast=lease.row, attempt=lease.id)
    batches = _offer(lease, basket, list(_parts(numbers, max(1, EFFORT_IN_A_BATCH // question.effort))))

    def handed_in() -> dict[int, Run]:
        runs: dict[int, Run] = {}
        open_ = [batch.pk for batch in batches if batch.first in missing]
        for first, played in offered.filter(pk__in=open_, played__isnull=False).values_list("first", "played"):
            runs |= enumerate((Run(*run) for run in played or ()), first)
        missing.difference_update(runs)
        return runs

    while batch := _take(offered.filter(taken=False)):
        for number in batch.numbers:
            missing.discard(number)
            yield {number: question.run(basket, number)}
        yield handed_in()
    yield handed_in()
    while missing:
        missing.remove(number := max(missing))  # from the end, since a helper may hand in only its first
        yield {number: question.run(basket, number)} | handed_in()


def _parts(numbers: range, most: int) -> Iterator[range]:
    """The last are small, so that all workers finish together."""
    while numbers:
        size = min(most, max(FEWEST_IN_A_BATCH, ceil(len(numbers) / (2 * settings.FORECAST_PROCESSES))))
        yield numbers[:size]
        numbers = numbers[size:]


def _offer(lease: Lease[Forecast], basket: Basket, parts: list[range]) -> list[ForecastBatch]:
    alike = {"forecast": lease.row, "attempt": lease.id, "food": basket.food, "water": basket.water}
    batches = [ForecastBatch(first=part.start, count=len(part), **alike) for part in parts]
    with transaction.atomic():
        lease.renew()
        ForecastBatch.objects.filter(forecast=lease.row).delete()
        ForecastBatch.objects.bulk_create(batches)
    wake_workers(min(len(batches), settings.FORECAST_PROCESSES) - 1)
    return batches


def _take(untaken: QuerySet[ForecastBatch]) -> ForecastBatch | None:
    """A short forecast's comes first."""
    while batch := untaken.order_by("forecast__runs", "pk").first():
        if untaken.filter(pk=batch.pk).update(taken=True):
            return batch
    return None


def help_with_a_batch() -> bool:
    """False if there is none to take."""
    if not (batch := _take(ForecastBatch.objects.filter(taken=False))):
        return False
    played = []
    # The forecast may be over. If it is refused, its own worker will meet the same refusal and tell of it.
    with suppress(Forecast.DoesNotExist, Refusal):
        question, deadline = _question(batch.attempt), time.monotonic() + SECONDS_FOR_A_BATCH
        for number in batch.numbers:
            played.append(question.run(Basket(batch.food, batch.water), number))
            if time.monotonic() > deadline:
                break
    ForecastBatch.objects.filter(pk=batch.pk).update(played=played)
    return True


@lru_cache(maxsize=2)
def _question(attempt: uuid.UUID) -> Question:
    """Kept from batch to batch, with the routes that it has planned."""
    row = Forecast.objects.exclude(outset=b"").select_related("party__campaign").get(lease_id=attempt)
    return question_of(row, Outset.model_validate_json(bytes(row.outset)))
