"""A map of 100,000 hexes, dragged and pinched on a slow phone: at the table and on a players' chart, near and far out.

A frame is the time from one animation frame to the next while a finger is down or the map glides on. The map paints new
ground when it stops, so the wait for that is a figure of its own. Players fetch only what they look at, so their chart
is revealed just far enough to fill the screen at their farthest zoom.
"""

from itertools import product
from statistics import median

from rules.core.hexes import format_label
from tests.benchmarks.figures import Row, p95
from tests.benchmarks.importing import large_size, on_a_large_map
from tests.benchmarks.phones import pinch, slow_phone
from tests.benchmarks.screens import TOKEN, chromium
from tests.browser.screens import SCALE

DRAGS = (-100 - 80j, 100 - 80j, 100 + 80j, -100 + 80j)


async def measure(rig):
    async with on_a_large_map(rig) as table, chromium() as browser:
        columns, rows = large_size(rig)
        for across, down in product((-20, 20), (-36, 0, 36)):
            centre = format_label(columns // 2 + across, rows // 2 + down)
            await table.order("reveal", hex=centre, radius=30, known="visited")
        for what, link in {"The referee's map": "referee_path", "The players' chart": "player_path"}.items():
            yield {}
            async with slow_phone(browser, table.sign_in(table.demo[link])) as phone:
                samples = {Row(f"{what} of 100,000 hexes: opened and drawn", " ms"): await phone.open()}
                samples |= await move_about(phone, f"{what}, near")
                await phone.zoom_right_out()
                await phone.ask("drawn()")
                samples |= await move_about(phone, f"{what}, far out")
            yield samples


async def move_about(phone, what):
    """Four drags, a pinch in and a pinch out."""
    frames, waits = [], []
    for fingers in [*([(-end, end)] for end in DRAGS), pinch(50, 100), pinch(100, 50)]:
        changing = SCALE if len(fingers) == 2 else TOKEN
        before = await phone.ask(changing)
        gesture = await phone.touch(*fingers)
        frames += gesture["frames"]
        waits.append(max(0, await phone.ask("drawn()") - gesture["stopped"]))
        assert await phone.ask(changing) != before, f"The gesture {fingers} left the map at {before}."
    return {
        Row(f"{what}: a frame, median", " ms", most=17): median(frames),
        Row(f"{what}: a frame, p95", " ms", most=33): p95(frames),
        Row(f"{what}: drawn after a gesture, median", " ms"): median(waits),
    }
