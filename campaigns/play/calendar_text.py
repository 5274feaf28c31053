"""A calendar as the lines of text that a referee writes it in."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager

from pydantic import ValidationError

from rules.core.calendar import (
    FEASTS_IN_A_YEAR,
    MONTHS_IN_A_YEAR,
    MOONS_IN_THE_SKY,
    DayOfTheYear,
    FirstDay,
    Months,
    NamedFeast,
    NamedMonth,
    NamedMoon,
    default_calendar,
)
from rules.core.dates import DateError, find_day, places_of, read_year, split_weekday, tidied, trimmed, write_day
from rules.core.fields import explain
from rules.core.member_lists import pasted_lines, plain_spacing

_MONTH = re.compile(
    r"(.*?[^\s,;:=(])(?: [-\u2013\u2014] |[\s,;:=(]+)(\d{1,9})(?: days?)?\)?(?:[\s,;:(]+([a-z]+)\)?)?",
    re.IGNORECASE | re.ASCII,
)
_MOON = re.compile(r"(.+?)[\s,;:=(]+(\d{1,9}(?:[.,]\d{1,9})?)(?: days?)?\)?(?:[\s,;]+full(?: on)?)?", re.IGNORECASE)
_WRAPPING = re.compile(r"^ *(?:```\w*|sep=.) *$", re.MULTILINE)
_HEADING = re.compile(
    r"\b(?:month|name|moon|feast|festival|holiday|day|date|length|season|cycle|full)s?\b", re.IGNORECASE
)
_TOTAL = re.compile(r"(?:sub|grand )?totals?[\d .,;:=()]*(?:days\)?)?", re.IGNORECASE)
_LIST_MARK = re.compile(r"^(?:[-*\u2022]|\d{1,3}[.)]) +")
_CHARACTERS_IN_A_LINE = 300


class CalendarError(ValueError):
    pass


def write_calendar(sheet: Months) -> dict[str, str]:
    """By the form's fields. `text` is the months."""
    names, start = [month.name for month in sheet.months], sheet.start

    def day(of: DayOfTheYear) -> str:
        return write_day(names, of.month, of.day)

    weekday = f"{sheet.weekdays[start.weekday - 1]}, " if sheet.weekdays else ""
    return {
        "text": write_months(sheet.months),
        "start": f"{weekday}{day(start)}, year {start.year}",
        "weekdays": ", ".join(sheet.weekdays),
        "moons": "\n".join(_row(moon.name, f"{moon.days:.12g}", day(moon.full)) for moon in sheet.moons),
        "feasts": "\n".join(_row(feast.name, day(feast)) for feast in sheet.feasts),
    }


def write_months(months: Sequence[NamedMonth]) -> str:
    return "\n".join(_row(month.name, str(month.days), month.season) for month in months)


def _row(*cells: str | None) -> str:
    return " | ".join(cell.replace("|", r"\|") for cell in cells if cell)


def read_calendar(typed: Mapping[str, str], old: Months) -> Months:
    """A field that is as `old` was written stays as it is, so renaming a month moves no feast."""
    written = write_calendar(old)
    changed = {name: text for name, text in typed.items() if plain_spacing(text).strip() != written[name]}
    months = (read_months(changed["text"]) or default_calendar().months) if "text" in changed else old.months
    weekdays = _weekdays(changed["weekdays"]) if "weekdays" in changed else old.weekdays
    days = places_of(old.weekdays) | places_of(weekdays)
    names = places_of([tidied(month.name) for month in old.months]) | places_of([month.name for month in months])
    # These are read again when the months change, so that each stays in the month of its name.
    lines = written | changed
    start = (
        _start(lines["start"], names, days, len(weekdays))
        if {"text", "weekdays", "start"} & changed.keys()
        else old.start
    )
    moons = _moons(lines["moons"], names) if {"text", "moons"} & changed.keys() else old.moons
    feasts = _feasts(lines["feasts"], names) if {"text", "feasts"} & changed.keys() else old.feasts
    with _blaming("In the calendar"):
        return Months(months=months, start=start, weekdays=weekdays, moons=moons, feasts=feasts)


@contextmanager
def _blaming(where: str) -> Iterator[None]:
    try:
        yield
    except ValidationError as error:
        raise CalendarError(f"{where}: {explain(error)}") from None
    except DateError as error:
        raise CalendarError(f"{where}: {error}") from None


def _lines(text: str, most: int, what: str) -> Iterator[tuple[int, str]]:
    """Without a table's headings and total, or the numbers of a list."""
    lines = pasted_lines(_WRAPPING.sub("", plain_spacing(text)))
    entries = [line for line in lines if not (_is_a_heading(line.cells) or _TOTAL.fullmatch(" ".join(line.cells)))]
    lines = entries or lines
    if len(lines) > most:
        raise CalendarError(f"A calendar is limited to {most} {what}.")
    counted = what != "feasts" and all(
        len(cells) > 2 and cells[0] == str(place) and not cells[1].isdigit()
        for place, (_, cells) in enumerate(lines, 1)
    )
    for number, cells in lines:
        line = _LIST_MARK.sub("", " ".join(cells[counted:]))
        yield number, line * (len(line) <= _CHARACTERS_IN_A_LINE)


def _is_a_heading(cells: Sequence[str]) -> bool:
    """It needs two such columns, so that a Feast Day which lacks its date is not passed over."""
    line = ",".join(cells)
    return not re.search(r"\d", line) and sum(bool(_HEADING.search(cell)) for cell in re.split("[,;]", line)) > 1


def read_months(text: str) -> list[NamedMonth]:
    months = []
    for number, line in _lines(text, MONTHS_IN_A_YEAR, "months"):
        with _blaming(f"Line {number}"):
            if not (match := _MONTH.fullmatch(line)):
                raise DateError("write a month's name and then its days, like Thaw | 30, or Thaw | 30 | spring.")
            season = match[3] and {"fall": "autumn"}.get(match[3].lower(), match[3].lower())
            months.append(NamedMonth.model_validate({"name": match[1], "days": int(match[2]), "season": season}))
    return months


def _weekdays(text: str) -> list[str]:
    names = [name for part in re.split(r"[,;|\t\n]", plain_spacing(text)) if (name := _LIST_MARK.sub("", tidied(part)))]
    return names[0].split() if len(names) == 1 else names


def _start(text: str, months: dict[str, int], weekdays: dict[str, int], week: int) -> FirstDay:
    with _blaming("The first day"):
        if not (text := tidied(text)[:_CHARACTERS_IN_A_LINE]):
            return FirstDay()
        if not (found := find_day(text, months, year_follows=True)):
            raise DateError("write a day, one of the months and a year, like 12 Harvest, year 1372.")
        weekday, rest = split_weekday(found.rest, weekdays)
        year, weekday = read_year(rest), weekday if weekday and weekday <= week else 1
        return FirstDay(year=1 if year is None else year, month=found.month, day=found.day, weekday=weekday)


def _moons(text: str, months: dict[str, int]) -> list[NamedMoon]:
    moons = []
    for number, line in _lines(text, MOONS_IN_THE_SKY, "moons"):
        with _blaming(f"Moons, line {number}"):
            found = find_day(line, months)
            if not (match := _MOON.fullmatch(found.rest if found else line)):
                raise DateError("write a moon's name, its days and a day when it is full, like Luna | 28 | 4 Thaw.")
            full = DayOfTheYear(month=found.month, day=found.day) if found else DayOfTheYear()
            moons.append(NamedMoon(name=trimmed(match[1]), days=float(match[2].replace(",", ".")), full=full))
    return moons


def _feasts(text: str, months: dict[str, int]) -> list[NamedFeast]:
    feasts = []
    for number, line in _lines(text, FEASTS_IN_A_YEAR, "feasts"):
        with _blaming(f"Feasts, line {number}"):
            if not (found := find_day(line, months)) or bool(found.before) == bool(found.after):
                raise DateError("write a feast's name, a day and one of the months, like Midsummer | 15 Highsun.")
            feasts.append(NamedFeast(name=found.rest, month=found.month, day=found.day))
    return feasts
