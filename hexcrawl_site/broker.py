"""Kombu's Redis transport, mended so that a worker outlives the loss of Redis."""

from typing import Any

from kombu.transport import redis

_Channel: Any = redis.Channel
_Transport: Any = redis.Transport


class Channel(_Channel):  # type: ignore[misc]
    def close(self) -> None:
        """Celery closes a lost connection twice. If tasks were waiting, the second time would end the worker.

        Kombu would try to hand them back through a connection that it has taken apart. The sweep makes up for them.
        """
        if self.connection and self.connection.client is None:
            self.do_restore, self.closed = False, True
            self._disconnect_pools()
        else:
            super().close()


class Transport(_Transport):  # type: ignore[misc]
    Channel = Channel
