from collections import Counter
from collections.abc import Collection, Sequence
from fractions import Fraction
from math import ceil

from rules.forecast.runs import Run
from rules.forecast.schemas import Arrivals, Tally

SAFE = Fraction(9, 10)


def share_safe(runs: Sequence[Run]) -> Fraction:
    return Fraction(sum(run.safe for run in runs), len(runs))


def is_safe(runs: Sequence[Run]) -> bool:
    return share_safe(runs) >= SAFE


def tally(runs: Collection[Run]) -> Tally:
    days = sorted(run.days for run in runs if run.days is not None)
    counts = Counter(days)

    def within(share: Fraction) -> int | None:
        needed = ceil(share * len(runs))
        return days[needed - 1] if needed <= len(days) else None

    return Tally(
        runs=len(runs),
        arrivals=[Arrivals(days=day, runs=counts[day]) for day in range(days[0], days[-1] + 1)] if days else [],
        never=len(runs) - len(days),
        usual_days=within(Fraction(1, 2)),
        safe_days=within(SAFE),
        lost=sum(run.lost for run in runs),
        encounter=sum(run.encounter for run in runs),
        hungry=sum(run.food_short > 0 for run in runs),
        thirsty=sum(run.water_short > 0 for run in runs),
        fallen=sum(run.fallen for run in runs),
        safe=sum(run.safe for run in runs),
    )
