"""The runner and its table. Nothing here is timed."""

from collections import namedtuple
from unittest.mock import AsyncMock

import pytest

from tests.benchmarks.checkouts import Checkout
from tests.benchmarks.figures import Figures, Row
from tests.benchmarks.turns import take_turns

Rig = namedtuple("Rig", "checkout times stop", defaults=[AsyncMock()])
OURS, EARLIER = Checkout("Ours", None), Checkout("Earlier", None)
MOVE = Row("A move", " ms", ratio=0.5)


@pytest.fixture(autouse=True)
def quiet(monkeypatch):
    """Other tests' servers are children of this process too."""
    monkeypatch.setattr("tests.benchmarks.turns.until_quiet", AsyncMock())


async def play(ours, earlier):
    order, figures = [], Figures(OURS, EARLIER)

    async def measure(rig):
        for time in rig.times:
            order.append(rig.checkout.name[0])
            yield {MOVE: float(time)}

    failed = await take_turns(measure, [Rig(OURS, ours), Rig(EARLIER, earlier)], figures)
    return "".join(order), [rig.checkout for rig in failed], figures.table().splitlines()[-1]


async def test_each_side_goes_first_as_often_and_their_medians_are_compared():
    assert await play((9, 10, 10, 99), (40,) * 4) == ("OEEOOEEO", [], "| A move | 40 ms | 10 ms | 0.25x | 0.5x |")


async def test_a_missed_target_is_bold():
    assert (await play((30,), (40,)))[2] == "| A move | 40 ms | 30 ms | **0.75x** | 0.5x |"


async def test_a_side_that_fails_gives_no_figure_and_the_other_goes_on():
    assert await play((10, 20, 30), (40, "no number")) == ("OEEOO", [EARLIER], "| A move |  | 20 ms |  | 0.5x |")
