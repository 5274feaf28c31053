"""What a benchmark reports."""

from dataclasses import dataclass
from statistics import quantiles


@dataclass(frozen=True)
class Figure:
    what: str
    shown: str
    target: str = ""
    met: bool = True


def at_most(what, value, limit, unit, digits=0):
    return Figure(what, f"{value:,.{digits}f}{unit}", f"at most {limit:,}{unit}", round(value, digits) <= limit)


def at_least(what, value, limit, unit=""):
    return Figure(what, f"{value:,.0f}{unit}", f"at least {limit:,}{unit}", value >= limit)


def p95(values):
    return quantiles(values, n=20, method="inclusive")[-1]
