"""Members from a pasted list: a spreadsheet's rows under their headings, or lines like `Ada, level 3, 14 hp, chain`."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from pydantic import ValidationError

from rules.core.fields import FRACTION_SIGN, explain
from rules.core.limits import MEMBERS_OF_A_PARTY
from rules.core.member_lists import Line, pasted_lines, plain_dashes, plain_spacing, plain_width
from rules.core.members import PERSON
from rules.core.referee_orders import MemberSheet
from rules.core.refusal import Refusal
from rules.core.sheets import SheetField
from rules.core.words import spaced

_HEADINGS = {
    "name": r"(character |member |pc )?name|character|member|pc",
    "kind": r"kind|type",
    "level": r"level|lvl?",
    "xp": r"xp|exp|experience( points)?",
    "max_hp": r"(max|most|maximum) (hp|hit points)|hp max",
    "hp": r"(current )?(hp|hit points|hits)",
    "gear": r"gear|load|encumbrance|enc",
    "speed": r"speed",
    "hireling": r"hireling|hired|henchman|retainer",
}
_NUMBER = rf"(?:\.?\d[\d./,]{{0,12}}(?:[ -]\d{{1,7}}/\d{{1,7}}| ?{FRACTION_SIGN})?|{FRACTION_SIGN})"
_GROUP = r"[,. '\u2019]"
_THOUSANDS = rf"\d{{1,3}}(?:{_GROUP}\d{{3}}){{1,2}}"
_XP_IN_WORDS = re.compile(rf"(?:(?<=[,;] )|(?<=[(])){_THOUSANDS} ?e?xp\b|\be?xp:? {_THOUSANDS}(?! ?\w)", re.IGNORECASE)
_MOST_SAID = 200
_YES, _NO = ("yes", "y", "x", "true", "1"), ("no", "n", "false", "0")
_CLASSES = ("l", "fighter", "cleric", "thief", "mage", "magic-user", "elf", "dwarf")


@dataclass
class Muster:
    sheets: list[MemberSheet] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)
    """Words and columns that a sheet has no place for, such as a class."""


def read_muster(text: str, kinds: Mapping[str, str], fields: Mapping[str, SheetField]) -> Muster:
    """`kinds` gives the names of animals and vehicles by id. Raises a Refusal that names the line at fault."""
    muster, lines, reader = Muster(), pasted_lines(_ungrouped(text), from_the_margin=True), _Reader(kinds, fields)
    headings: list[str] = []
    start = next((n for n, line in enumerate(lines[:20]) if reader.is_headings(_cells(line))), 0)
    muster.unread += [" ".join(line.cells).strip() for line in lines[:start]]
    for line in lines[start:]:
        cells = _cells(line)
        if reader.is_headings(cells):
            headings = cells
            muster.unread += [cell for cell in cells if cell and not reader.role(cell)]
            continue
        try:
            sheet = reader.under(headings, cells) if headings else reader.in_words(cells, muster.unread)
            if re.fullmatch(r"(sub|grand )?totals?:?", sheet.get("name", "").casefold()):
                muster.unread.append(sheet["name"])
                continue
            muster.sheets += map(MemberSheet.model_validate, _copies(sheet, reader.kinds))
            for name in sheet.keys() & fields.keys():
                if wrong := fields[name].fault(sheet[name]):
                    raise ValueError(f"{name}: {wrong}.")
        except ValueError as error:
            fault = explain(error) if isinstance(error, ValidationError) else str(error)
            raise Refusal("unreadable_list", f"Line {line.number}: {fault}") from None
        if len(muster.sheets) > MEMBERS_OF_A_PARTY:
            raise Refusal("too_many_members", f"A party is limited to {MEMBERS_OF_A_PARTY:,} members.")
    if not muster.sheets:
        raise Refusal("unreadable_list", "The list names nobody. Write one member to a line.")
    muster.unread = list(dict.fromkeys(muster.unread))
    return muster


def _cells(line: Line) -> list[str]:
    if len(line.cells) > 1:
        return list(line.cells)
    return [cell.strip() for cell in re.split(r"[;()]|,(?!\d+ ?st)|:(?= \D)| [-\u2013\u2014] ", line.cells[0])]


def _ungrouped(text: str) -> str:
    """Takes the marks out of `4,250 xp`, where they would divide it."""
    return _XP_IN_WORDS.sub(lambda xp: re.sub(rf"(?<=\d){_GROUP}(?=\d)", "", xp[0]), plain_spacing(text))


def _plain(heading: str) -> str:
    return " ".join(re.findall(r"[^\W\d_]+", re.sub(r"[(,].*", "", heading[:_MOST_SAID].casefold())))


class _Reader:
    """Knows the words of one ruleset's sheet."""

    def __init__(self, kinds: Mapping[str, str], fields: Mapping[str, SheetField]) -> None:
        self.kinds = {word.casefold(): id for id, name in kinds.items() for word in (spaced(id), name)}
        self.kinds[PERSON] = PERSON
        self._fields = fields
        self._headings = {_plain(word): id for id, each in fields.items() for word in (id, each.name, *each.headings)}
        self._choices = {
            spaced(word).casefold(): (id, choice)
            for id, each in fields.items()
            for choice in each.choices
            for word in (choice, *each.synonyms.get(choice, ()))
        }

    def role(self, heading: str) -> str | None:
        words = _plain(heading)
        usual = (role for role, form in _HEADINGS.items() if re.fullmatch(form, words))
        return (words and self._headings.get(words)) or next(usual, None)

    def is_headings(self, cells: list[str]) -> bool:
        return "name" in map(self.role, cells) and not any(cell[:1].isdigit() for cell in cells)

    def _kind_of(self, role: str | None) -> str:
        if role and role in self._fields:
            return self._fields[role].kind
        return "tick" if role == "hireling" else "number" if role not in ("name", "kind", None) else ""

    def under(self, headings: list[str], cells: list[str]) -> dict[str, Any]:
        if any(cells[len(headings) :]):
            raise ValueError("it has more cells than there are headings.")
        sheet: dict[str, Any] = {}
        for heading, cell in zip(headings, cells, strict=False):
            role = self.role(heading)
            if role == "name":
                sheet["name"] = cell
            elif role and cell.casefold() not in ("", "-", "\u2013", "\u2014", "n/a"):
                if (said := self._cell(role, cell)) is None:
                    raise ValueError(f"“{cell[:40]}” cannot be read under {heading[:40]}.")
                sheet |= said
        return sheet

    def _cell(self, role: str, cell: str) -> dict[str, Any] | None:
        kind, words = self._kind_of(role), plain_width(cell).casefold().rstrip(".")
        if kind.startswith("tick") and words in (*_YES, *_NO, spaced(role)):
            return {role: words not in _NO}
        if kind.endswith("text"):
            return {role: cell}
        if kind == "choices":
            named = (choice for word, (id, choice) in self._choices.items() if id == role and word in spaced(words))
            return {role: list(dict.fromkeys(named))}
        if kind == "number":
            return _measure(role, re.sub(r" ?(st|stone|hp|xp|ft|')$", "", words))
        return {} if words in ("none", "pc", "character") else self._phrase(words)

    def in_words(self, cells: list[str], unread: list[str]) -> dict[str, Any]:
        name, *phrases = [cell for cell in cells if cell] or [""]
        sheet: dict[str, Any] = {"name": re.sub(r"^\d{1,4}[.)] +", "", name)}
        for phrase in (part.strip() for each in phrases for part in re.split(r";|, ", each)):
            if re.fullmatch(_NUMBER, phrase):
                raise ValueError(f"say what {phrase} is, as in “level 3” or “14 hp”, or put headings above the list.")
            if (said := self._phrase(phrase.casefold().rstrip("."))) is None:
                unread.append(phrase[:40])
            for id, value in (said or {}).items():
                sheet[id] = sheet.get(id, []) + value if isinstance(value, list) else value
        return sheet

    def _phrase(self, words: str) -> dict[str, Any] | None:
        words = plain_width(words[:_MOST_SAID])
        if words in self.kinds:
            return {"kind": self.kinds[words]}
        if spaced(words) in self._choices:
            id, choice = self._choices[spaced(words)]
            return {id: [choice] if self._kind_of(id) == "choices" else choice}
        if (role := self.role(words)) and self._kind_of(role) == "tick":
            return {role: True}
        signed = rf"(?:(?<![a-z])[-+\u2212])?{_NUMBER}"
        if not (parts := re.fullmatch(rf"([a-z _-]*?)[:=]? ?({signed})(?:st |nd |rd |th )? ?([a-z -]*)", words)):
            return None
        before, number, after = parts.groups()
        role = "gear" if after in ("st", "stone") else self.role(before) or self.role(after)
        if before in _CLASSES or after.startswith("level"):
            role = "level"
        return _measure(role, number) if role and self._kind_of(role) == "number" else None


def _measure(role: str, number: str) -> dict[str, Any] | None:
    if role == "gear":
        return {"gear": number}
    if role == "xp" and (xp := re.fullmatch(rf"({_THOUSANDS}|\d{{1,9}})(?:[.,]00?)?", number, re.ASCII)):
        return {"xp": int(re.sub(r"\D", "", xp[1]))}
    if role == "hp" and (both := re.fullmatch(r"(\d{1,5}) ?(?:/|of) ?(\d{1,5})", number, re.ASCII)):
        return {"hp": int(both[1]), "max_hp": int(both[2])}
    whole = re.fullmatch(r"([-+]?\d{1,5})(?:[.,]00?)?", plain_dashes(number), re.ASCII)
    return {role: int(whole[1])} if whole else None


def _copies(sheet: dict[str, Any], kinds: Mapping[str, str]) -> Iterator[dict[str, Any]]:
    """`Porter x3` and `3 mules` are numbered, since orders go by name."""
    name, count = sheet.get("name", ""), 1
    if many := re.fullmatch(r"(.+?) [x\u00d7] ?([1-9]\d{0,3})", name[:_MOST_SAID]):
        name, count = many[1], int(many[2])
    elif many := re.fullmatch(r"([1-9]\d{0,3})(?: ?[x\u00d7](?= )|(?= .*(?:s|oxen)$)) (.+)", name[:_MOST_SAID]):
        name, count = re.sub(r"(?<=ox)en$|(?<!s)s$", "", many[2]), int(many[1])
        name = name[:1].upper() + name[1:]
    kind = {"kind": kinds.get(re.sub(r" \d+$", "", name.casefold()), PERSON)}
    for number in range(1, count + 1):
        yield kind | sheet | {"name": f"{name} {number}" if count > 1 else name}
