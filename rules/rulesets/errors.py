"""What is wrong with a ruleset, said so that its writer can mend it."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from difflib import get_close_matches
from typing import Any, get_args

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from rules.core.fields import faults
from rules.rulesets.syntax import lines_by_name

_MOST_SHOWN = 8
_LONGEST_NAME = 120
_NAMED = re.compile(r"([\w.]+): (.*)")
_A_PATTERN = re.compile("should match pattern '[^']*'")
_AN_ID = "should be a name of small letters, digits and _, like dense_forest"
_WORDS = {
    "tuple_type": 'should be a list in square brackets, like ["one", "two"]',
    "bool_type": "should be true or false",
    "string_type": "should be text, in quotes",
    "dict_type": "should be a table, like {{ name = value }}",
    "string_too_long": "takes at most {max_length:,} characters",
}
"""By pydantic's type of error."""


class RulesetError(ValueError):
    """A file that cannot be played."""

    def __init__(self, faults: Mapping[str, str], text: str, line: int | None = None) -> None:
        """The faults are by dotted name. One with no name is on `line`, or else is the whole file's."""
        lines = lines_by_name(text) if any(faults) else {}
        placed = [
            (_line_of(name, lines), f"{name[:_LONGEST_NAME]}: {fault}.") if name else (line, f"{fault}.")
            for name, fault in _once_each(faults)
        ]
        self.faults = sorted(placed, key=lambda fault: fault[0] or 0)[:_MOST_SHOWN]
        """Each a line, if one is to blame, and a sentence."""
        super().__init__("\n".join(f"Line {line}: " * bool(line) + fault for line, fault in self.faults))


def _once_each(faults: Mapping[str, str]) -> Iterator[tuple[str, str]]:
    """A fault that runs down a whole column or list is said once."""
    alike = defaultdict(list)
    for name, fault in faults.items():
        if name == "rules" and (named := _NAMED.fullmatch(fault)):
            name, fault = named.groups()
        parts = name.split(".")
        alike[parts[0], parts[-1].strip("0123456789") if parts[2:] else name, fault].append(name)
    for (*_, fault), (first, *others) in alike.items():
        if len(others) > 1:
            yield first, f"{fault}. The same goes for {len(others)} more"
        else:
            yield from ((name, fault) for name in (first, *others))


def _line_of(name: str, lines: Mapping[str, int]) -> int:
    """What is wrong outside the file was left so by its heading."""
    parts = name.split(".")[:20]
    nearest = (".".join(parts[:length]) for length in range(len(parts), 0, -1))
    return next((lines[each] for each in (*nearest, "without", "like") if each in lines), 1)


def no_such(what: str, name: str, choices: Iterable[str]) -> str:
    options, plain = list(choices), name[:_LONGEST_NAME].lower()
    nearest = get_close_matches(plain, options, 1) or [each for each in options if plain and each.startswith(plain)]
    return f"there is no {what}. " + (f"Try {nearest[0]}" if nearest else f"Choose from: {', '.join(options)}")


def faults_in(model: type[BaseModel], error: ValidationError, within: str = "") -> dict[str, str]:
    """As `faults`, but in the words of a file: a wrong name gets the right one, and a missing one its meaning."""
    found = faults(error)
    for fault in error.errors():
        *path, last = map(str, fault["loc"] or ("",))
        if (name := ".".join([*path, last])) in found and (words := _reworded(model, path, last, fault)):
            found[name] = words
    for name in [name for name in found if f"{name}.str" in found and name.split(".")[0] == "sheet"]:
        del found[f"{name}.str"]
        found[name] = "should be a whole number, true or false, text, or a list of choices"
    found = {name: _A_PATTERN.sub(_AN_ID, fault) for name, fault in found.items()}
    return {".".join(filter(None, [within, name.removesuffix(".[key]")])): fault for name, fault in found.items()}


def _reworded(model: type[BaseModel], path: list[str], last: str, fault: ErrorDetails) -> str:
    fields = _fields_at(model, path)
    match fault["type"]:
        case "extra_forbidden":
            return no_such("such name", last, fields)
        case "missing" if last in fields and fields[last].description:
            return f"this is needed. {fields[last].description.rstrip('.')}"
        case "model_type":
            names = ", ".join(_fields_at(model, [*path, last]))
            return f"should be a table, like {{ name = value }}. Its names are {names}"
        case "string_type" if "dice" in last:
            return 'should be dice, in quotes, like "d6"'
        case "int_type" | "literal_error" if isinstance(fault["input"], str) and fault["input"].isdecimal():
            return "should be a whole number, with no quotes"
    return _WORDS.get(fault["type"], "").format_map(fault.get("ctx", {}))


def _fields_at(model: type[BaseModel], path: list[str]) -> Mapping[str, Any]:
    """A part of the path that is no field is a key or an index, which leads to the same model."""
    for part in path:
        if part in model.model_fields:
            model = model_in(model.model_fields[part].annotation) or model
    return {field.alias or name: field for name, field in model.model_fields.items()}


def model_in(annotation: Any) -> type[BaseModel] | None:
    if not get_args(annotation) and isinstance(annotation, type) and issubclass(annotation, BaseModel):
        return annotation
    return next(filter(None, map(model_in, get_args(annotation))), None)
