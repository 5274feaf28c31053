"""A Celery pool of child processes, which run only while there is work.

Celery's own pool forks, so it cannot run on Windows or beside threads, and it keeps its processes for good.
"""

import logging
import os
import sys
import threading
import time
from collections.abc import Callable
from multiprocessing import get_context
from queue import LifoQueue
from typing import Any

from celery.concurrency.base import BasePool, apply_target
from celery.worker import state

from hexcrawl_site.celery import SLOW_NICENESS
from hexcrawl_site.embedded import child

SECONDS_IDLE = 300  # a referee who reads a preview, or tries another route, does not wait for a second start
SECONDS_TO_EXIT = 5
_BELOW_NORMAL_PRIORITY_CLASS = 0x4000

logger = logging.getLogger(__name__)


class Child:
    """The server's end of a child process. Once that has died, `run` and `wait` raise EOFError or OSError."""

    def __init__(self) -> None:
        os.environ["PYTHONSAFEPATH"] = "1"  # or a stray file in the current folder could stand in for a library
        spawn = get_context("spawn")
        self._pipe, theirs = spawn.Pipe()
        self.process = spawn.Process(target=child.main, args=(theirs,), daemon=True)
        with theirs:
            self.process.start()

    def lower_priority(self) -> None:
        if sys.platform == "win32":
            import ctypes

            ctypes.windll.kernel32.SetPriorityClass(
                ctypes.c_void_p(self.process.sentinel), _BELOW_NORMAL_PRIORITY_CLASS
            )
        elif self.process.pid:
            os.setpriority(os.PRIO_PROCESS, self.process.pid, os.nice(0) + SLOW_NICENESS)

    def run(self, function: Callable[..., object], arguments: tuple[object, ...]) -> None:
        self._pipe.send((function, arguments))
        self.wait()

    def wait(self) -> None:
        """Until the child is ready for a task. Meanwhile, does what it asks with `call_in_server`."""
        while call := self._pipe.recv():
            function, arguments = call
            function(*arguments)

    def close(self) -> None:
        self._pipe.close()
        self.process.join(SECONDS_TO_EXIT)
        self.process.kill()
        self.process.join()


class Slot:
    """A place for one child, which starts when there is work and ends when there has been none for a while."""

    can_start = True
    """False while the last child never got as far as its first task."""

    def __init__(self) -> None:
        self._child: Child | None = None
        self._in_use = threading.Lock()
        self._idle_timer: threading.Timer | None = None

    def kill(self) -> None:
        """From any thread."""
        if running := self._child:
            running.process.kill()

    def run(self, target: Callable[..., object], args: tuple[Any, ...]) -> tuple[bool, None, float]:
        began = time.monotonic()
        with self._in_use:
            try:
                if state.should_stop is None:
                    self._started().run(target, args)
            except (EOFError, OSError) as error:
                ended = self._close()
                if state.should_stop is None:
                    why = f"exit status {ended.process.exitcode}" if ended else error
                    logger.warning("The process for %s was lost (%s). A sweep will retry the work.", args[0], why)
            else:
                self._idle_timer = threading.Timer(SECONDS_IDLE, self.let_go)
                self._idle_timer.daemon = True
                self._idle_timer.start()
        return False, None, time.monotonic() - began  # as Celery expects: no failure for it to handle, and no result

    def let_go(self) -> None:
        with self._in_use:
            self._close()

    def _started(self) -> Child:
        if self._idle_timer:
            self._idle_timer.cancel()
        if self._child and self._child.process.is_alive():
            return self._child
        self._close()
        try:
            self._child = Child()
            self._child.wait()
            self._child.lower_priority()  # only now, or on a busy computer it would be very slow to start
        except (EOFError, OSError):
            self.can_start = False
            raise
        self.can_start = True
        return self._child

    def _close(self) -> Child | None:
        ended, self._child = self._child, None
        if ended:
            ended.close()
        return ended


class ChildPool(BasePool):
    """As many slots as the worker's concurrency. Their children give way to orders."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._slots = [Slot() for _ in range(self.limit or 1)]
        self._free = LifoQueue[Slot]()  # the last to finish is the likeliest to have its child still
        for slot in self._slots:
            self._free.put(slot)
        self._last_used = self._slots[0]

    @property
    def can_start(self) -> bool:
        return self._last_used.can_start

    def on_apply(self, target: Callable[..., object], args: tuple[Any, ...], kwargs: Any, **options: Any) -> None:
        """Waits for a free slot, but not for the task."""
        self._last_used = slot = self._free.get()
        if accept := options.pop("accept_callback", None):
            accept(os.getpid(), time.monotonic())  # in the worker's own thread, which then acknowledges it at once
        threading.Thread(target=self._run, args=(slot, target, args, options), name="child's task", daemon=True).start()

    def on_stop(self) -> None:
        for slot in self._slots:
            slot.let_go()

    def kill(self) -> None:
        """From any thread."""
        for slot in self._slots:
            slot.kill()

    def _run(self, slot: Slot, target: Callable[..., object], args: tuple[Any, ...], options: dict[str, Any]) -> None:
        try:
            apply_target(slot.run, (target, args), **options)
        finally:
            self._free.put(slot)
