"""Dice expressions, and dice that depend only on a secret seed and the roll's place in the game."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from hashlib import shake_256
from itertools import product
from math import comb, prod
from struct import unpack
from typing import NamedTuple

from rules.core.limits import DICE_IN_A_SUM, DICE_IN_AN_EXPRESSION
from rules.core.member_lists import plain_dashes

_TERM = r"\d{0,9}d(?:\d{1,6}|%)"
_EXPRESSION = re.compile(
    rf"(?:({_TERM}(?:\+{_TERM})*)|(\d{{1,6}}))([+-]\d{{1,6}})?(?:[x*\u00d7](\d{{1,6}}))?", re.ASCII
)
_DIGITS = re.compile(r"d([468])\1{1,2}")
_RANGE = re.compile(r"(\d{1,6})(?:-| ?to ?)(\d{1,6})([x*\u00d7]\d{1,6})?", re.ASCII)
_REAL_DICE = (4, 6, 8, 10, 12, 20, 100)


class DiceError(ValueError):
    pass


@dataclass(frozen=True, slots=True)
class Expression:
    """`2d6`, `d20`, `1d8+1`, `3d10x10`, `d8+d12`, `d66`, or a plain number, which has no dice."""

    text: str
    count: int
    sides: int
    plus: int = 0
    times: int = 1
    added: tuple[int, ...] = ()
    """The sides of each further die in a sum such as d8+d12."""
    digits: bool = False
    """Each die gives a digit, as for d66."""

    @property
    def dice(self) -> tuple[int, ...]:
        """The sides of every die."""
        return (self.sides,) * self.count + self.added

    def total(self, faces: Sequence[int]) -> int:
        return int("".join(map(str, faces))) if self.digits else sum(faces)

    @property
    def lowest(self) -> int:
        """The lowest total, before modifiers and multipliers."""
        return self.total([1] * self.count) if self.digits else self.count + len(self.added)

    @property
    def highest(self) -> int:
        return self.total(self.dice) if self.digits else self.count * self.sides + sum(self.added)

    def result(self, total: int) -> int:
        return (total + self.plus) * self.times

    def can_show(self, total: int) -> bool:
        if not self.lowest <= total <= self.highest:
            return False
        return not self.digits or all(1 <= int(digit) <= self.sides for digit in str(total))

    def totals(self) -> Iterator[int]:
        """Every total that it can show, from the lowest."""
        return filter(self.can_show, range(self.lowest, self.highest + 1))

    @property
    def shows(self) -> str:
        return f"{self.lowest} to {self.highest}" + f", with digits from 1 to {self.sides}" * self.digits

    @property
    def least(self) -> int:
        return self.result(self.lowest)

    @property
    def most(self) -> int:
        return self.result(self.highest)

    @property
    def outcomes(self) -> int:
        return prod(self.dice)

    def ways_up_to(self, total: int) -> int:
        """How many of the equally likely outcomes show this total or less."""
        if self.digits:
            return sum(self.total(faces) <= total for faces in product(range(1, self.sides + 1), repeat=self.count))
        # Inclusion and exclusion, over how many dice of each size would have to go past their top face.
        groups, count, ways = Counter(self.dice), len(self.dice), 0
        for past in product(*(range(each + 1) for each in groups.values())):
            left = total - sum(sides * each for sides, each in zip(groups, past, strict=True))
            if left >= count:
                ways += (-1) ** sum(past) * prod(map(comb, groups.values(), past)) * comb(left, count)
        return ways


def one_die(sides: int) -> str:
    """A die of 66 sides is 1d66, since d66 is two d6 read as digits."""
    return f"1d{sides}" if _DIGITS.fullmatch(f"d{sides}") else f"d{sides}"


def like_dice(least: int, most: int) -> str | None:
    """The several real dice that give this range, if any do: 2 to 12 is 2d6."""
    fits = 1 < least <= DICE_IN_AN_EXPRESSION and most % least == 0 and most // least in _REAL_DICE
    return f"{least}d{most // least}" if fits else None


def _dice_of_range(least: int, most: int) -> str:
    """As old books print them: 2-12 is 2d6, and 2-5 is d4+1."""
    if least >= most:
        raise DiceError(f"the range {least}-{most} should run from less to more.")
    return like_dice(least, most) or one_die(most - least + 1) + f"{least - 1:+}" * (least != 1)


@lru_cache(maxsize=1024)
def parse_dice(text: str) -> Expression:
    plain = re.sub(r"\s*([-+x*\u00d7])\s*", r"\1", plain_dashes(text.strip()[:100].lower()))
    if span := _RANGE.fullmatch(plain):
        plain = _dice_of_range(int(span[1]), int(span[2])) + (span[3] or "")
    if digits := _DIGITS.fullmatch(plain):
        return Expression(plain, len(plain) - 1, int(digits[1]), digits=True)
    match = _EXPRESSION.fullmatch(plain)
    if not match or (match[2] and match[3]):
        raise DiceError(f"{text[:40]!r} is not dice: write them like 2d6, d20, 1d8+1, 3d10x10 or 2-12.")
    dice, number, plus, times = match.groups()
    if number:
        return Expression(plain, 0, 1, int(number), int(times or 1))
    terms = [(int(count or 1), int(sides)) for count, sides in re.findall(r"(\d*)d(\d+)", dice.replace("%", "100"))]
    limit, where = (DICE_IN_A_SUM, "a sum") if terms[1:] else (DICE_IN_AN_EXPRESSION, "an expression")
    if sum(count for count, _ in terms) > limit:
        raise DiceError(f"{plain} is past the limit of {limit:,} dice in {where}.")
    if not all(count and sides for count, sides in terms):
        raise DiceError(f"{plain} needs at least one die with at least one side.")
    added = tuple(sides for count, sides in terms[1:] for _ in range(count))
    return Expression(plain, *terms[0], int(plus or 0), int(times or 1), added)


@dataclass(frozen=True, slots=True)
class Dice:
    """The same place always gives the same faces, so undoing and repeating an order repeats its dice."""

    seed: str
    nonce: str = ""
    """Differs from order to order. It joins the seed only when the referee asks for fresh dice."""
    stand_ins: Mapping[str, int] = field(default_factory=dict)
    """Totals by roll name, which a scenario uses in place of rolling."""

    def faces(self, place: str, expression: Expression) -> tuple[int, ...]:
        stream = shake_256(f"{self.seed}\0{place}".encode())
        if expression.count == 1 and not expression.added:
            return (int.from_bytes(stream.digest(8), "little") % expression.sides + 1,)
        dice = expression.dice
        numbers = unpack(f"<{len(dice)}Q", stream.digest(8 * len(dice)))
        return tuple([number % sides + 1 for number, sides in zip(numbers, dice, strict=True)])


class Modifier(NamedTuple):
    reason: str
    amount: int


@dataclass(frozen=True, slots=True)
class Roll:
    name: str
    index: int
    """How many rolls of this name the order had made before it."""
    dice: str
    total: int
    """What the dice show, before modifiers and multipliers."""
    result: int
    faces: tuple[int, ...] = ()
    modifiers: tuple[Modifier, ...] = ()
    target: int | None = None
    supplied: bool = False
    public: bool = False
    under: bool = False
    """It must not pass its target, where other rolls must reach it."""

    @property
    def succeeds(self) -> bool:
        return self.target is not None and (self.result <= self.target if self.under else self.result >= self.target)

    @property
    def text(self) -> str:
        """ "navigation 9 +4 Ada -2 bad weather = 11, needs 7"."""
        # Without the count, since a long fall has more dice than an expression may.
        expression = parse_dice(self.dice[max(0, self.dice.find("d")) :])
        words = [self.name.replace("_", " "), str(self.total)]
        words += [f"{expression.plus:+}"] * bool(expression.plus) + [f"x{expression.times}"] * (expression.times != 1)
        words += [f"{amount:+} {reason}" for reason, amount in self.modifiers]
        words += [f"= {self.result}"] * (len(words) > 2)
        aim = f", on {self.target} or less" if self.under else f", needs {self.target}"
        return " ".join(words) + ("" if self.target is None else aim)
