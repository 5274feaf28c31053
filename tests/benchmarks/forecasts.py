"""A forecast of 1,000 runs on the demo's region, from the press of its button: the referee's, and a player's.

The journey takes about ten days. On its chart the party is short, so the player's forecast also tries what to buy,
by playing more runs. A first answer is the frame that shows the days to arrive, and the whole answer the one with
the advice.

The referee's first forecast is also the server's, so it waits for whatever has to be started. The party's purse changes
before the second, so that no answer can be kept from the first. The player asks once.
"""

import re
import sys

from tests.benchmarks.figures import Row
from tests.benchmarks.processors import until_quiet
from tests.benchmarks.screens import LAPTOP, Screen, chromium
from tests.benchmarks.tables import Table
from tests.fixtures.browsers import PHONE

START, GOAL = "1510", "3002"
HEADLINE, ADVICE = "dialog.forecast .headline", "dialog.forecast [role=status] .notice"
REFEREES = Row("The referee's forecast: the whole answer", " s", 1, ratio=0.5)
COLD = Row("… a first answer, from a server that has played none", " s", 2, most=1)
WARM = Row("… a first answer, later", " s", 2, most=1)
REFEREES_DAYS = Row("… days that half of the referee's runs take")
PLAYERS = Row("A player's forecast: the whole answer, with its advice", " s", 1, ratio=0.5)
PLAYERS_FIRST = Row("… a first answer", " s", 2, most=1)
PLAYERS_DAYS = Row("… days that half of the player's runs take")


async def measure(rig):
    async with Table(rig, await rig.demo()) as table, chromium() as browser:
        referee = await Screen.opened(browser, table.seat_the_referee(), LAPTOP)
        player = await Screen.opened(browser, table.sign_in(table.demo["player_path"]), PHONE)
        for screen in (referee, player) if rig.brief else ():
            await screen.page.route("**/forecasts/", ask_for_few_runs)
        yield {}
        first, whole, days = await time_a_forecast(referee)
        yield {REFEREES: whole, COLD: first, REFEREES_DAYS: days}
        await table.add_a_coin()
        first, whole, _ = await time_a_forecast(referee)
        yield {REFEREES: whole, WARM: first}
        first, whole, days = await time_a_forecast(player)
        yield {PLAYERS: whole, PLAYERS_FIRST: first, PLAYERS_DAYS: days}


async def ask_for_few_runs(route):
    await route.continue_(post_data=route.request.post_data_json | {"runs": 100})


async def time_a_forecast(screen):
    """Seconds until a first answer and until the advice, and the days that the journey usually takes."""
    page = screen.page
    await until_quiet()
    await page.mouse.click(*await screen.bring_into_view(GOAL, START))
    await (button := page.get_by_role("button", name="Forecast", exact=True)).hover()
    await screen.until_still()
    await until_quiet()
    await screen.watch_for((HEADLINE, "arrive"))
    await screen.ask("void (window.first = seen)")
    await screen.watch_for((ADVICE, ""))
    await button.click()
    times = await screen.ask("async () => [await first - clicked, await seen - clicked]")
    said = await page.locator(ADVICE).inner_text()
    assert "nine times in ten" in said, said
    print(f"    {said}", file=sys.stderr)  # since finding a purchase and finding none are not the same work
    days = int(re.search(r"within (\d+)", await page.locator(HEADLINE).inner_text())[1])
    await page.locator("dialog.forecast").get_by_role("button", name="Close").click()
    return *(time / 1000 for time in times), days
