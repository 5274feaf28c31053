"""The database side of `rules.forecast.docket`. It never takes the campaign's lock."""

import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta

from celery.worker import state
from django.db import connection
from django.utils import timezone

from campaigns.forecasts.courtesy import Courtesy
from campaigns.forecasts.models import Forecast, ForecastStatus
from campaigns.forecasts.scenes import scene_for
from campaigns.outages import outage_behind
from rules.core.refusal import Refusal
from rules.forecast.question import Question
from rules.forecast.views import Outlook, Progress

logger = logging.getLogger(__name__)

MOST_ATTEMPTS = 3
PATIENCE = timedelta(seconds=20)
"""A forecast of which nothing is heard for this long has lost its task or its worker."""
KEPT = timedelta(hours=1)
_SECONDS_BETWEEN_REPORTS = 0.4
_UNFINISHED = (ForecastStatus.PENDING, ForecastStatus.RUNNING)


class _Dismissed(Exception):
    """The forecast has been replaced or given to another worker, or this one is shutting down."""


class StoredCommission:
    def __init__(self, row: Forecast) -> None:
        self._row = row
        self._reported = 0.0
        self._courtesy = Courtesy()

    def question(self) -> Question:
        row = self._row
        if row.attempts > MOST_ATTEMPTS:
            raise Refusal("crashed", "This forecast kept stopping its worker. Try fewer runs, or a nearer hex.")
        scene = scene_for(row.party, row.to, true_map=row.true_map)
        return Question(scene=scene, goal=scene.layout.parse(row.to), runs=row.runs, referee=row.true_map)

    def report(self, progress: Progress) -> None:
        self._courtesy.give_way()
        if state.should_stop is not None:
            raise _Dismissed
        if time.monotonic() - self._reported >= _SECONDS_BETWEEN_REPORTS:
            outlook = progress.outlook and progress.outlook.model_dump(mode="json")
            self._write(PATIENCE, stage=progress.stage, progress=progress.percent, outlook=outlook)
            self._reported = time.monotonic()

    def deliver(self, outlook: Outlook) -> None:
        self._write(
            KEPT, status=ForecastStatus.DONE, stage="over", progress=100, outlook=outlook.model_dump(mode="json")
        )

    def fail(self, detail: str) -> None:
        with suppress(_Dismissed):
            self._write(KEPT, status=ForecastStatus.FAILED, stage="over", outlook=None, detail=detail)

    def _write(self, due_in: timedelta, **fields: object) -> None:
        mine = Forecast.objects.filter(pk=self._row.pk, status=ForecastStatus.RUNNING, attempts=self._row.attempts)
        if not mine.update(due=timezone.now() + due_in, **fields):
            raise _Dismissed


class DatabaseDocket:
    def overdue(self) -> list[str]:
        now = timezone.now()
        due = Forecast.objects.filter(due__lte=now)
        found = dict(due.values_list("id", "status"))
        if found:
            due.exclude(status__in=_UNFINISHED).delete()
            due.filter(pk__in=found, status__in=_UNFINISHED).update(
                status=ForecastStatus.PENDING, stage="waiting", progress=0, due=now + PATIENCE
            )
        return [str(id) for id, status in found.items() if status in _UNFINISHED]

    @contextmanager
    def claim(self, forecast: str) -> Iterator[StoredCommission | None]:
        commission = _take(forecast)
        if not commission:
            yield None
            return
        try:
            yield commission
        except _Dismissed:
            pass
        except Refusal as refusal:
            commission.fail(refusal.detail)
        except Exception as error:
            if outage_behind(error):
                logger.warning("Forecast %s waits for the database, and then for the sweep.", forecast)
                connection.close()
            else:
                logger.exception("Forecast %s failed.", forecast)
                commission.fail("The server could not play this forecast.")


def _take(forecast: str) -> StoredCommission | None:
    """Of two workers with the same task, only one changes the row."""
    waiting = Forecast.objects.filter(pk=forecast, status=ForecastStatus.PENDING)
    row = waiting.select_related("party__campaign").first()
    if not row:
        return None
    unchanged = waiting.filter(attempts=row.attempts)
    row.attempts += 1
    taken = unchanged.update(status=ForecastStatus.RUNNING, attempts=row.attempts, due=timezone.now() + PATIENCE)
    return StoredCommission(row) if taken else None
