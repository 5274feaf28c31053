"""The Celery app. Orders and slow work have a queue each, so that neither waits for the other."""

import os

from celery import Celery

QUEUES = ("orders", "slow")

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "hexcrawl_site.settings")

app = Celery("hexcrawl")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()
app.set_default()  # the current app is kept by thread, and requests run in many
