"""The sweep finds both new messages and retries that are due, so that an order does nothing for webhooks.

The HTTP client is loaded only on a server that has one.
"""

from celery import shared_task
from django.conf import settings
from django.db import connection

from campaigns.common.jobs import enqueue_unleased
from campaigns.webhooks.models import Webhook


@shared_task(ignore_result=True)
def deliver(webhook_id: str) -> None:
    from campaigns.webhooks.deliveries import deliver_due

    try:
        if deliver_due(webhook_id):
            deliver.delay(webhook_id)
    finally:
        _close_connection()


@shared_task(ignore_result=True)
def sweep() -> None:
    # Most servers have none. The pool then has one thread, which may as well keep its connection.
    if not Webhook.objects.exists():
        return
    from campaigns.webhooks.deliveries import due_webhooks

    try:
        enqueue_unleased(deliver, due_webhooks())
    finally:
        _close_connection()


def _close_connection() -> None:
    if not settings.EMBEDDED:  # or each of the pool's idle threads would keep one of PostgreSQL's connections
        connection.close()
