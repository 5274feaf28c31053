"""What the benchmarks report."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from statistics import median, quantiles


@dataclass(frozen=True)
class Row:
    """Samples of equal rows make one figure, so no two benchmarks may word a row alike."""

    what: str
    unit: str = ""
    digits: int = 0
    summary: Callable = median
    """Makes one figure of the samples."""
    ratio: float | None = None
    """The target, against the first release."""
    most: float | None = None
    least: float | None = None

    def show(self, value):
        return "" if value is None else f"{value:,.{self.digits}f}{self.unit}"

    def target(self, *, beside):
        limits = [f"{self.ratio}x"] if self.ratio and beside else []
        for words, limit in (("at most", self.most), ("at least", self.least)):
            limits += [] if limit is None else [f"{words} {limit:,}{self.unit}"]
        return "; ".join(limits)

    def within_limits(self, value):
        value = round(value, self.digits)
        return (self.most is None or value <= self.most) and (self.least is None or value >= self.least)


class Figures:
    """The samples of one way of running: this checkout's, and perhaps an earlier commit's."""

    def __init__(self, ours, earlier=None):
        self.ours, self.earlier = ours, earlier
        self.samples = defaultdict(lambda: defaultdict(list))

    def add(self, checkout, samples):
        for row, value in samples.items():
            self.samples[row][checkout].append(value)

    def table(self):
        headings = [self.earlier.name, self.ours.name, "Ratio"] if self.earlier else [self.ours.name]
        lines = [["What", *headings, "Target"], ["---"] * (len(headings) + 2), *map(self.line, self.samples)]
        return "\n".join(f"| {' | '.join(line)} |" for line in lines)

    def line(self, row):
        now, before = self.value(row, self.ours), self.value(row, self.earlier)
        cells = [judged(row.show(now), now is None or row.within_limits(now))]
        if self.earlier:
            cells = [row.show(before), *cells, ratio_cell(row, now, before)]
        return [row.what, *cells, row.target(beside=self.earlier)]

    def value(self, row, checkout):
        samples = self.samples[row].get(checkout)
        return row.summary(samples) if samples else None


def ratio_cell(row, now, before):
    if now is None or not before:
        return ""
    ratio = round(now / before, 2)
    return judged(f"{now / before:.{2 if ratio >= 0.1 else 3}f}x", not row.ratio or ratio <= row.ratio)


def judged(text, met):
    return text if met else f"**{text}**"


def p95(values):
    return quantiles(values, n=20, method="inclusive")[-1]


def ratio_of_medians(pairs):
    above, below = zip(*pairs, strict=True)
    return median(above) / median(below)
