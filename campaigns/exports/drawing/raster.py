"""From the page's SVG to a PNG."""

import math
import subprocess
import sys
import threading
from pathlib import Path

from campaigns.exports.drawing.lettering import FONTS
from campaigns.exports.drawing.page import Page

MOST_PIXELS = 16_000_000
LONGEST_SIDE = 8_000
_PIXELS_TO_A_UNIT = 2.5
_SECONDS_TO_DRAW = 120

# So that memory does not grow with the number of people asking.
_turns = threading.BoundedSemaphore(2)


def rasterise(page: Page, width: int | None = None) -> bytes:
    """As wide as asked, or fine enough to print, but never past the limits."""
    most = min(math.sqrt(MOST_PIXELS / (page.width * page.height)), LONGEST_SIDE / max(page.width, page.height))
    pixels = min(width or int(page.width * _PIXELS_TO_A_UNIT), int(page.width * most))
    command = [sys.executable, "-P", str(Path(__file__).with_name("press.py")), str(FONTS), str(pixels)]
    with _turns:
        done = subprocess.run(
            command, input=page.svg.encode(), stdout=subprocess.PIPE, check=True, timeout=_SECONDS_TO_DRAW
        )
    return done.stdout
