"""The kinds of value that orders, scenarios and house rules accept, and sentences for the ones that they do not."""

import re
from fractions import Fraction
from typing import Annotated

from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    Field,
    PlainSerializer,
    PlainValidator,
    StringConstraints,
    ValidationError,
    WithJsonSchema,
)

from rules.core.dice import parse_dice
from rules.core.hexes import format_label, parse_label
from rules.core.limits import CHARACTERS_IN_A_NAME, CHARACTERS_IN_A_TEXT

_AMOUNT = re.compile(r"\d{1,7}(\.\d{1,20}|/[1-9]\d{0,6})?", re.ASCII)
_BRANCH = re.compile(r"int|bool|[a-z-]*\[.*\]")
"""What pydantic adds to a field's name for each kind of value that the field takes."""


class Input(BaseModel):
    """A misspelt field is an error, never ignored."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)


def _amount(value: object) -> Fraction:
    if not _AMOUNT.fullmatch(text := str(value).strip()):
        raise ValueError("should be a number of 0 or more, like 2, 0.5 or 1/6")
    return Fraction(text).limit_denominator(1_000_000)


def _plain_amount(amount: Fraction) -> int | str:
    return amount.numerator if amount.denominator == 1 else str(amount)


def _storable(text: str) -> str:
    if "\0" in text:
        raise ValueError("may not hold a NUL character")
    return text


Name = Annotated[
    str,
    StringConstraints(strip_whitespace=True, min_length=1, max_length=CHARACTERS_IN_A_NAME),
    AfterValidator(_storable),
]
Text = Annotated[str, StringConstraints(max_length=CHARACTERS_IN_A_TEXT), AfterValidator(_storable)]
Label = Annotated[str, AfterValidator(lambda label: format_label(*parse_label(label))), Field(examples=["0203"])]
DiceText = Annotated[str, AfterValidator(lambda text: parse_dice(text).text), Field(examples=["2d6"])]
Flag = Annotated[bool, Field(strict=True)]
Small = Annotated[int, Field(strict=True, ge=0, le=10_000)]
Positive = Annotated[int, Field(strict=True, ge=1, le=10_000)]
Signed = Annotated[int, Field(strict=True, ge=-1_000, le=1_000)]
Count = Annotated[int, Field(strict=True, ge=0, le=1_000_000)]
Coins = Annotated[int, Field(strict=True, ge=0, le=1_000_000_000)]
Amount = Annotated[
    Fraction,
    PlainValidator(_amount),
    PlainSerializer(_plain_amount),
    WithJsonSchema(
        {"anyOf": [{"type": "number", "minimum": 0}, {"type": "string", "pattern": f"^{_AMOUNT.pattern}$"}]}
    ),
]
"""Exact, because a sixth of a stone can decide a party's speed."""


def faults(error: ValidationError) -> dict[str, str]:
    """What is wrong, by the dotted name of each field."""
    found: dict[str, str] = {}
    for fault in error.errors():
        message = fault["msg"].removeprefix("Value error, ").replace("Input should", "should")
        message = {"extra_forbidden": "there is no such name", "missing": "this is needed"}.get(fault["type"], message)
        message = message.replace("String should", "should").rstrip(".")
        name = ".".join(part for part in map(str, fault["loc"]) if not _BRANCH.fullmatch(part))
        found[name] = f"{found[name]}, or {message}" if name in found else message
    return found


def explain(error: ValidationError) -> str:
    return " ".join(f"{name}: {fault}." if name else f"{fault}." for name, fault in list(faults(error).items())[:5])
