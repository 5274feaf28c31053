"""The Celery app. Orders, forecasts, other slow work and webhooks have a queue each, so that none waits for another."""

import logging
import os
import sys
from typing import Any

from celery import Celery, Task

from campaigns.common.deletions import is_deletion_race
from hexcrawl_site.schedule import SweepSchedule

QUEUES = ("orders", "forecasts", "slow", "webhooks")
THREADED = {"webhooks": {"pool_cls": "threads", "concurrency": 8}}  # its tasks only wait on other servers
SLOW_QUEUES = ("forecasts", "slow")
SLOW_NICENESS = 5  # slow work gives way to orders

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "hexcrawl_site.settings")
os.environ.setdefault("CELERY_SKIP_CHECKS", "1")  # Django's checks belong to CI, not to every worker's start

logger = logging.getLogger("hexcrawl")


class BaseTask(Task):  # type: ignore[type-arg]
    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        """A task whose rows are deleted while it runs ends without an error. The sweep retries any work left."""
        try:
            return super().__call__(*args, **kwargs)
        except Exception as error:
            if not is_deletion_race(error):
                raise
            logger.warning("%s used something that has been deleted.", self.name, exc_info=error)
            return None


# Celery puts the current folder first on the import path, where a stray file could stand in for a library.
_import_path = sys.path.copy()
app = Celery("hexcrawl", task_cls=BaseTask)
sys.path[:] = _import_path

app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()
app.steps["consumer"].add(SweepSchedule)
app.set_default()  # Celery's current app is thread-local, and requests run in many threads
