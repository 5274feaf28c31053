"""Has every worker of orders look for ones left waiting: as it starts, as it reconnects, and every few seconds."""

import logging
from typing import Any

from celery import bootsteps, current_app
from kombu.exceptions import OperationalError

SECONDS_BETWEEN_SWEEPS = 3

logger = logging.getLogger(__name__)


class Sweeping(bootsteps.StartStopStep):
    requires = ("celery.worker.consumer.tasks:Tasks",)
    schedule: Any = None

    def start(self, parent: Any) -> None:
        if any(queue.name == "orders" for queue in parent.task_consumer.queues):
            ask_for_sweep()
            self.schedule = parent.timer.call_repeatedly(SECONDS_BETWEEN_SWEEPS, ask_for_sweep)

    def stop(self, parent: Any) -> None:
        if self.schedule:
            self.schedule.cancel()

    shutdown = stop


def ask_for_sweep() -> None:
    try:
        current_app.send_task("rules.tasks.sweep")
    except OperationalError as error:
        logger.warning("The sweep waits for the broker: %s", error)
