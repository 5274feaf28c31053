"""The Celery tasks for orders and forecasts. A task is only a nudge: the ledger or the docket says what to do."""

from functools import cache
from typing import Any

from celery import shared_task
from django.conf import settings
from django.utils.module_loading import import_string

from rules.forecast.docket import Docket
from rules.ledger import Ledger, LedgerUnavailable


@cache
def _ledger() -> Ledger[Any]:
    ledger: Ledger[Any] = import_string(settings.HEXCRAWL_LEDGER)()
    return ledger


@cache
def _docket() -> Docket:
    docket: Docket = import_string(settings.HEXCRAWL_DOCKET)()
    return docket


@shared_task(ignore_result=True, autoretry_for=(LedgerUnavailable,), max_retries=1, default_retry_delay=0)
def resolve_orders(campaign_id: str) -> None:
    """One retry covers a connection that died while idle. A longer outage is left to the sweep."""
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
    for campaign_id in _ledger().waiting():
        resolve_orders.delay(campaign_id)
    for forecast_id in _docket().overdue():
        play_forecast.delay(forecast_id)
