"""The grammar of the log."""

from collections.abc import Iterable
from fractions import Fraction
from math import ceil, floor
from unicodedata import numeric

_MOST_NAMED = 8
_SLACK = 0.03
"""In sixths: what rounding to two places may have added."""
_SIGNS: dict[object, str] = {Fraction(numeric(sign)).limit_denominator(8): sign for sign in "⅛⅙¼⅓⅜½⅝⅔¾⅚⅞"}


def listed(items: Iterable[str]) -> str:
    """ "Ada, Bo and Cy"; an army is cut short."""
    words = list(items)
    if len(words) > _MOST_NAMED:
        words[_MOST_NAMED - 1 :] = [f"{len(words) - _MOST_NAMED + 1} others"]
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def doing(names: Iterable[str], singular: str, plural: str) -> str:
    """ "Ada hunts", or "Ada and Bo hunt"."""
    subjects = list(names)
    return f"{listed(subjects)} {singular if len(subjects) == 1 else plural}"


def counted(count: int, singular: str, plural: str = "") -> str:
    return f"{count:,} {singular if count == 1 else plural or singular + 's'}"


def mixed(amount: int | Fraction) -> str:
    """ "7½", or to two places where there is no such sign."""
    whole, part = divmod(amount, 1)
    if not part:
        return str(whole)
    return f"{whole or ''}{_SIGNS[part]}" if part in _SIGNS else f"{round(float(amount), 2):g}"


def weight(amount: float | str | Fraction) -> str:
    """ "4½", even from the API's 4.5 or 4.17, which are rounded to two places."""
    exact = Fraction(amount)
    simple = exact.limit_denominator(8)
    return mixed(simple if round(float(simple), 2) == round(float(exact), 2) else exact)


def load(amount: float | Fraction) -> str:
    """Rounded up to a sixth of a stone, so that it never reads as lighter than a limit that it has passed."""
    return mixed(Fraction(ceil(round(float(amount), 2) * 6 - _SLACK), 6))


def heft(amount: float | Fraction) -> str:
    """A weight to be read and not edited: a purse of 60 coins is "under ⅙", and not "0.06"."""
    exact = weight(amount)
    is_plain = "." not in exact and (exact != "0" or not amount)
    return exact if is_plain else f"under {mixed(Fraction(floor(amount * 6) + 1, 6))}"


def stone(amount: Fraction) -> str:
    return f"{heft(amount)} stone"


def money(copper: int) -> str:
    """ "12 gp 5 sp"."""
    coins = ((copper // 100, "gp"), (copper // 10 % 10, "sp"), (copper % 10, "cp"))
    return " ".join(f"{count:,} {coin}" for count, coin in coins if count) or "0 gp"


def spaced(identifier: str) -> str:
    return identifier.replace("_", " ")


def third_person(job: str) -> str:
    """ "keep_watch" as "keeps watch"."""
    verb, *rest = job.split("_")
    return " ".join([verb + ("es" if verb.endswith(("s", "sh", "ch", "x", "o")) else "s"), *rest])
