"""Schedules the sweeps: periodic tasks that retry work left waiting in the database.

Every worker queues them as it starts, as it reconnects, and every few seconds. The embedded server runs them itself:
see `embedded/sweeps.py`.
"""

import logging
from typing import Any

from celery import bootsteps, current_app
from django.conf import settings

SECONDS_BETWEEN_SWEEPS = 3
SLOWER = {"slow": 4}  # a lease on slow work takes longer than this many sweeps to expire
# A sweep only finds work and sends tasks for it: the embedded server runs sweeps in its own process.
SWEEPS = {
    "orders": ["rules.tasks.sweep"],
    "slow": [
        "campaigns.mapmaking.tasks.sweep",
        "campaigns.lifecycle.tasks.sweep",
        "campaigns.play.tasks.sweep",
        "campaigns.search.tasks.sweep",
        "campaigns.access.tasks.resume_clearing",
    ],
    "webhooks": ["campaigns.webhooks.tasks.sweep"],
}

logger = logging.getLogger(__name__)


class SweepSchedule(bootsteps.StartStopStep):
    requires = ("celery.worker.consumer.tasks:Tasks",)
    schedule: Any = None

    def include_if(self, parent: Any) -> bool:
        return not settings.EMBEDDED

    def start(self, parent: Any) -> None:
        queues = [queue.name for queue in parent.task_consumer.queues]
        if tasks := [task for queue in queues for task in SWEEPS.get(queue, ())]:
            seconds = SECONDS_BETWEEN_SWEEPS * min(SLOWER.get(queue, 1) for queue in queues)
            ask_for_sweeps(tasks)
            self.schedule = parent.timer.call_repeatedly(seconds, ask_for_sweeps, (tasks,))

    def stop(self, parent: Any) -> None:
        if self.schedule:
            self.schedule.cancel()

    shutdown = stop


def ask_for_sweeps(tasks: list[str]) -> None:
    try:
        for task in tasks:
            current_app.send_task(task)
    except Exception as error:  # Kombu raises various types as Redis restarts, and any would stop the worker
        logger.warning("The sweep waits for the broker: %s", error)
