"""The Celery tasks that resolve orders. A task is only a nudge: the ledger says what there is to do."""

from functools import cache
from typing import Any

from celery import shared_task
from django.conf import settings
from django.utils.module_loading import import_string

from rules.ledger import Ledger, LedgerUnavailable


@cache
def _ledger() -> Ledger[Any]:
    ledger: Ledger[Any] = import_string(settings.HEXCRAWL_LEDGER)()
    return ledger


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
def sweep() -> None:
    """Nudge again for orders whose task was lost with a broker or a worker."""
    for campaign_id in _ledger().waiting():
        resolve_orders.delay(campaign_id)
