"""Where forecasts wait and their answers are kept. As with the ledger, a setting names the class."""

from collections.abc import Iterable
from contextlib import AbstractContextManager
from typing import Protocol

from rules.forecast.question import Question
from rules.forecast.views import Outlook, Progress


class Commission(Protocol):
    """A forecast that this worker, and no other, is to play."""

    def question(self) -> Question: ...

    def report(self, progress: Progress) -> None:
        """Shows that the worker lives. It raises if the forecast is no longer wanted, or is now another worker's."""

    def deliver(self, outlook: Outlook) -> None: ...


class Docket(Protocol):
    def overdue(self) -> Iterable[str]:
        """Clear old forecasts, and name those whose task or worker seems to be lost."""

    def claim(self, forecast: str) -> AbstractContextManager[Commission | None]:
        """None unless it is waiting. If the block raises, the forecast has failed and the error goes no further."""
