"""What `Party.released` holds while a party's players are behind it."""

import uuid
from typing import Any

from pydantic import BaseModel

from rules.core.chart import ChartChanges


class Released(BaseModel):
    """Worked out from the log entries that the curtain holds, so that a player's read need not look at them."""

    party: dict[str, Any]
    """The engine's party from before the first of them, or at the stage in it that players have reached."""
    map: uuid.UUID
    charts: dict[uuid.UUID, ChartChanges]
    """By map, what the chart showed in each hex that they changed."""
    last_day: int
    """Of the log as players have it. They may have a morning's first line before the party's day moves on."""
    entries: int
    lines: int
    weather: dict[str, Any] | None = None
    """The party's day, map and weather as players have them, if another party's order has changed its weather since.

    That waits as a line of its own, ahead of any entry.
    """
