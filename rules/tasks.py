"""The Celery tasks for orders and forecasts. A task is only a nudge: the ledger or the docket says what to do."""

import logging
from contextlib import suppress
from functools import cache
from typing import Any

from celery import shared_task
from django.conf import settings
from django.utils.module_loading import import_string

from rules.forecast.docket import Docket
from rules.ledger import Ledger, LedgerUnavailable

logger = logging.getLogger(__name__)


@cache
def _ledger() -> Ledger[Any]:
    ledger: Ledger[Any] = import_string(settings.HEXCRAWL_LEDGER)()
    return ledger


@cache
def _docket() -> Docket:
    docket: Docket = import_string(settings.HEXCRAWL_DOCKET)()
    return docket


@shared_task(ignore_result=True)
def resolve_orders(campaign_id: str) -> None:
    """A second try covers a connection that died while idle. A longer outage is left to the sweep."""
    with suppress(LedgerUnavailable):
        return _resolve_each(campaign_id)
    try:
        _resolve_each(campaign_id)
    except LedgerUnavailable as error:
        logger.warning("The orders of campaign %s wait for the database: %s", campaign_id, error)


def _resolve_each(campaign_id: str) -> None:
    ledger = _ledger()
    while True:
        with ledger.claim(campaign_id) as claim:
            if claim is None:
                return
            ledger.record(claim, claim.resolve())


@shared_task(ignore_result=True)
def play_forecast(forecast_id: str) -> None:
    with _docket().claim(forecast_id) as commission:
        if commission:
            commission.deliver(commission.question().answer(commission.report))


@shared_task(ignore_result=True)
def sweep() -> None:
    """Nudge again for orders and forecasts whose task was lost with a broker or a worker."""
    try:
        waiting = _ledger().waiting()
    except LedgerUnavailable as error:
        logger.warning("The sweep waits for the database: %s", error)
        return
    for campaign_id in waiting:
        resolve_orders.delay(campaign_id)
    for forecast_id in _docket().overdue():
        play_forecast.delay(forecast_id)
