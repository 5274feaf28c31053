"""A ruleset's numbers: its own TOML files, with a campaign's changes laid over them."""

import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any

from pydantic import BaseModel

Tree = dict[str, Any]


class HouseRuleError(ValueError):
    """Names the rule whose value makes no sense."""

    def __init__(self, faults: Mapping[str, str]) -> None:
        super().__init__(" ".join(f"{name}: {fault}." for name, fault in list(faults.items())[:5]))
        self.faults = dict(faults)


def overlaid(base: Mapping[str, Any], changes: Mapping[str, Any]) -> Tree:
    tree = dict(base)
    for name, value in changes.items():
        both = isinstance(value, dict) and isinstance(base.get(name), dict)
        tree[name] = overlaid(base[name], value) if both else value
    return tree


def differences(base: Mapping[str, Any], tree: Mapping[str, Any]) -> Tree:
    """The least that `overlaid` needs to turn `base` into `tree`."""
    found = {}
    for name, value in tree.items():
        if isinstance(value, dict) and isinstance(base.get(name), dict):
            if inner := differences(base[name], value):
                found[name] = inner
        elif name not in base or value != base[name]:
            found[name] = value
    return found


@cache
def written_numbers(*packages: str) -> Tree:
    """Every TOML file in these packages, later packages over earlier."""
    tree: Tree = {}
    for package in packages:
        for file in sorted(files(package).iterdir(), key=lambda file: file.name):
            if file.name.endswith(".toml"):
                tree = overlaid(tree, tomllib.loads(file.read_text(encoding="utf-8")))
    return tree


def with_likenesses(tree: Tree, defaults: Tree) -> Tree:
    """Fill in each new terrain or kind of member from the standard one that it is `like`."""
    for section in ("terrain", "kinds"):
        if not isinstance(tree.get(section), dict):
            continue
        filled = dict(tree[section])
        for name, entry in filled.items():
            if name in defaults[section] or not isinstance(entry, dict):
                continue
            like = entry.get("like")
            if not isinstance(like, str) or like not in defaults[section]:
                choices = ", ".join(defaults[section])
                raise HouseRuleError({f"{section}.{name}": f"this is a new one, so it needs `like`: one of {choices}"})
            filled[name] = defaults[section][like] | {"name": name.replace("_", " ")} | entry
        tree = tree | {section: filled}
    return tree


@dataclass(frozen=True, slots=True)
class HouseRule:
    path: tuple[str, ...]
    meaning: str
    annotation: Any

    @property
    def name(self) -> str:
        return ".".join(self.path)


def each_rule(numbers: BaseModel, path: tuple[str, ...] = (), meaning: str = "") -> Iterator[HouseRule]:
    """Every single value in a ruleset's numbers, with what it means."""
    for name, field in type(numbers).model_fields.items():
        value, said = getattr(numbers, name), field.description or meaning
        if isinstance(value, BaseModel):
            yield from each_rule(value, (*path, name), said)
        elif isinstance(value, Mapping):
            for key, entry in value.items():
                yield from each_rule(entry, (*path, name, key), said)
        else:
            yield HouseRule((*path, name), said, field.annotation)
