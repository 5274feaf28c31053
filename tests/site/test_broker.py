import signal
from contextlib import suppress

from kombu import Connection, Consumer, Exchange, Queue

from tests.fixtures import services


def test_a_connection_that_lost_redis_with_tasks_in_hand_closes_quietly():
    services.skip_unless_installed()
    with services.redis_service() as redis:
        connection = Connection(redis.url, transport="hexcrawl_site.broker:Transport")
        queue = connection.SimpleQueue("orders")
        queue.put("a task")
        assert queue.get(timeout=30).payload == "a task"
        channel, other = connection.default_channel, connection.channel()
        # A worker waits on one channel for tasks, and on another for commands.
        Consumer(other, Queue("commands", Exchange("commands", "fanout"), auto_delete=True), no_ack=True).consume()
        with suppress(TimeoutError):
            connection.drain_events(timeout=0.2)
        channel._brpop_start(timeout=60)
        redis.stop(signal.SIGKILL)

        # What Celery's consumer does on losing its broker.
        with suppress(Exception):
            connection.collect()
        with suppress(*connection.connection_errors):
            connection.close()
        assert channel.closed
