"""The sweep finds all the work, new or retried, so that an order does nothing at all for webhooks."""

from contextlib import closing

from celery import shared_task
from django.db import connection

from campaigns.webhooks.delivering import take_turn, with_work


@shared_task(ignore_result=True)
def deliver(webhook_id: str) -> None:
    with closing(connection):  # or each of the pool's idle threads would keep one
        if take_turn(webhook_id):
            deliver.delay(webhook_id)


@shared_task(ignore_result=True)
def sweep() -> None:
    with closing(connection):
        for webhook_id in list(with_work().values_list("pk", flat=True)):
            deliver.delay(str(webhook_id))
