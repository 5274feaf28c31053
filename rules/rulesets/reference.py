"""The manual's reference of sections and steps, written from their types. `scripts/reference` saves it."""

import json
import tomllib
from collections.abc import Iterable, Iterator, Mapping
from inspect import cleandoc, get_annotations
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin, get_type_hints

from pydantic import BaseModel
from pydantic.fields import FieldInfo

from rules.core import fields
from rules.core.members import Value
from rules.core.prices import Price
from rules.core.words import listed
from rules.expedition import references
from rules.expedition.numbers import Numbers
from rules.expedition.step import Column, Step
from rules.rulesets import RULESETS, ruleset_for
from rules.rulesets.errors import model_in
from rules.rulesets.files import COMMON, Heading, written
from rules.steps.conditions import ANY_MOMENT, Only
from rules.steps.effects import Effects
from rules.steps.library import STEPS
from rules.steps.throws import SkilledThrow, Throw

Model = type[BaseModel]

_OPENING = """\
# Reference of sections and steps

Every name that a [ruleset's file](rulesets.md) can hold. `scripts/reference` writes this page from the code's types.

| a value called | is written |
|---|---|
| id | small letters, digits and `_`, like `"dense_forest"` |
| number | a whole number. It is 0 or more unless it is marked ± |
| amount | exact, and 0 or more: `2`, `0.5` or `"3/2"` |
| dice | `"d6"`, `"2d6+1"` or `"4d6x10"`. Dice that count something can also be a plain number |
| track, terrain, pace and so on | the id of one that the file declares |

A name whose default is **needed** must be given. One with no default can be left out."""

_GROUPS: Mapping[Model, str] = {Only: "only", Throw: "a throw", SkilledThrow: "a skilled throw", Effects: "effects"}
"""What several steps share, and so is described once."""

_WORDS = (
    *((fields.Flag, "true or false"), (fields.Name, "text"), (fields.Text, "text"), (fields.Id, "id")),
    *((fields.Small, "number"), (fields.Positive, "number from 1"), (fields.Signed, "number ±")),
    (Price, 'cp, or a sum like `"3 sp"`'),
    *((fields.Amount, "amount"), (fields.DiceText, "dice"), (references.NumberField, "number on the sheet")),
    *((alias, name.removesuffix("Name").lower()) for name, alias in vars(references).items() if name.endswith("Name")),
)
_PLAIN = {int: "number ±", str: "text", bool: "true or false"}


def reference() -> str:
    common, uses = tomllib.loads(written(COMMON)), _uses()
    parts = [_OPENING, "## The heading", *_tables(Heading), "## Sections"]
    for name, hint in _hints(Numbers).items():
        model, is_a_roster = model_in(hint), get_origin(_bare(hint)) is Mapping
        assert model
        parts += [f"### `[{name}]`" if not is_a_roster else f"### `[{name}.ID]`", _about(model)]
        parts += _tables(model, {} if is_a_roster else common.get(name, {}))
    parts.append("## What steps share")
    parts.append(f"Every step takes `played`, which is `true` unless given. {Step.model_fields['played'].description}")
    parts.append(f"It also takes `about`. {Step.model_fields['about'].description}")
    for group, title in _GROUPS.items():
        parts += [f"### {title.capitalize()}", _about(group), *_tables(group)]
    index = ((f"[`{kind}`](#{kind})", _about(step).split("\n")[0]) for kind, step in STEPS.items())
    parts += ["## Steps", _table(("step", "does"), index)]
    for kind, step in STEPS.items():
        parts += [f"### `{kind}`", _about(step), _facts(step, uses[kind]), *_tables(step), *_columns(uses[kind])]
    return "\n\n".join(filter(None, parts)) + "\n"


def _uses() -> dict[str, dict[str, Step]]:
    """By kind, each ruleset's first step of that kind."""
    uses: dict[str, dict[str, Step]] = {kind: {} for kind in STEPS}
    for id in RULESETS:
        for step in ruleset_for(id, {}).steps.values():
            uses[step.kind].setdefault(id, step)
    return uses


def _about(model: Model) -> str:
    return cleandoc(model.__doc__ or "")


def _facts(step: type[Step], uses: Mapping[str, Step]) -> str:
    moments = "any moment but `before_step`" if step.moments == ANY_MOMENT else _names(step.moments)
    rivals = [kind for kind, other in STEPS.items() if step.role and other.role == step.role and other is not step]
    facts = {
        "Listed at": moments or "no moment. Having the section is enough",
        "Needs": _names(need.kind for need in step.needs),
        "In place of": _names(rivals),
        "Used by": _names(uses),
    }
    return "\n".join(f"- {what}: {fact}." for what, fact in facts.items() if fact)


def _columns(uses: Mapping[str, Step]) -> Iterator[str]:
    """Those with fixed names. One that the file names is described by the field that names it."""
    columns: dict[str, Column] = {}
    for step in uses.values():
        columns |= {id: column for id, column in step.columns().items() if id not in vars(step).values()}
    if columns:
        rows = ((f"`{id}`", _kind(c.type), _default(c.default), c.meaning) for id, c in columns.items())
        yield _table(("terrain's column", "value", "default", "meaning"), rows)


def _tables(model: Model, values: Mapping[str, Any] | None = None) -> Iterator[str]:
    """Its own names, and then those of the tables within it, whose `values` it has already shown."""
    groups = [group for group in _GROUPS if issubclass(model, group) and group is not model]
    rows, inner = [], dict[Model, list[str]]()
    for name, hint in _hints(model).items():
        if next(base for base in model.__mro__ if name in get_annotations(base)) in (Step, *groups):
            continue
        field = model.model_fields[name]
        default = _default((values or {}).get(name, ... if field.is_required() else field.default))
        # A file's reader gives a roll its step's name.
        default = "the section's name" if name == "roll" and field.is_required() else default
        rows.append((f"`{field.alias or name}`", _kind(hint), default, field.description or ""))
        if (within := model_in(hint)) and within not in _GROUPS:
            inner.setdefault(within, []).append(field.alias or name)
    if groups:
        yield f"It takes the names of {listed(map(_link, groups))}{', and these:' if rows else '.'}"
    if rows:
        yield _table(("name", "value", "default", "meaning"), rows)
    for within, names in inner.items():
        yield f"Within {_names(names)}:"
        yield from _tables(within, dict.fromkeys(within.model_fields) if values else None)


def _hints(model: Model) -> dict[str, Any]:
    """Unlike `model_fields`, these keep the aliases that they were written with."""
    hints = get_type_hints(model, include_extras=True)
    return {name: hints[name] for name in model.model_fields}


def _bare(hint: Any) -> Any:
    return hint.__origin__ if get_origin(hint) is Annotated else hint


def _kind(hint: Any) -> str:
    origin, args = get_origin(hint), get_args(hint)
    if hint in (Value, Value | None):
        return "a value of its kind"
    if origin is Annotated:
        return _alias(hint) or _range(hint) or _kind(args[0])
    if origin in (Union, UnionType):
        return ", or ".join(_kind(arg) for arg in args if arg is not NoneType)
    if origin is Literal:
        return ", ".join(f"`{json.dumps(arg)}`" for arg in args)
    if origin is tuple:
        return f"list: {_kind(args[0])}"
    if origin is Mapping:
        return f"by {_kind(args[0])}: {_kind(args[1])}"
    return _link(hint) if hint in _GROUPS else _PLAIN.get(hint, "table")


def _alias(hint: Any) -> str:
    """An alias that is built on another begins with that one's arguments, so the longest match is the nearest."""
    found = [(len(args), words) for alias, words in _WORDS if get_args(hint)[: len(args := get_args(alias))] == args]
    return max(found, default=(0, ""))[1]


def _range(hint: Any) -> str:
    limits = [limit for each in get_args(hint) if isinstance(each, FieldInfo) for limit in each.metadata]
    ends = [getattr(limit, end) for end in ("ge", "le") for limit in limits if hasattr(limit, end)]
    return f"{ends[0]:,} to {ends[1]:,}" if len(ends) == 2 else ""


def _default(value: Any) -> str:
    return "**needed**" if value is ... else "" if value in (None, "", (), {}) else f"`{_toml(value)}`"


def _toml(value: Any) -> str:
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{name} = {_toml(each)}" for name, each in value.items()) + " }"
    return json.dumps(value, default=str, ensure_ascii=False)


def _link(group: Model) -> str:
    return f"[{_GROUPS[group]}](#{_GROUPS[group].replace(' ', '-')})"


def _names(names: Iterable[str]) -> str:
    return ", ".join(f"`{name}`" for name in names)


def _table(heading: tuple[str, ...], rows: Iterable[tuple[str, ...]]) -> str:
    head, *lines = (f"| {' | '.join(row)} |" for row in (heading, *rows))
    return "\n".join([head, "|---" * len(heading) + "|", *lines])
