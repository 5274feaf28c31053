"""A ruleset's numbers: its own file, with a campaign's changes laid over them."""

from collections.abc import Mapping
from typing import Any

Tree = dict[str, Any]
Path = tuple[str, ...]

ROSTERS = {"terrain": "terrain", "kinds": "animal or vehicle"}
"""The sections that a campaign can add to, and what each holds."""
ADDITIONS_TO_A_ROSTER = 100


class HouseRuleError(ValueError):
    """Names the rule whose value makes no sense."""

    def __init__(self, faults: Mapping[str, str]) -> None:
        super().__init__(" ".join(f"{name}: {fault}." for name, fault in list(faults.items())[:5]))
        self.faults = dict(faults)


def value_at(tree: Any, path: Path) -> Any:
    for name in path:
        tree = tree.get(name) if isinstance(tree, Mapping) else None
    return tree


def overlaid(base: Mapping[str, Any], changes: Mapping[str, Any]) -> Tree:
    tree = dict(base)
    for name, value in changes.items():
        if value is None and name in base:
            continue  # TOML could not say it, so a house rule cannot make a value blank
        both = isinstance(value, dict) and isinstance(base.get(name), dict)
        tree[name] = overlaid(base[name], value) if both else value
    return tree


def patched(tree: Mapping[str, Any], changes: Mapping[str, Any]) -> Tree:
    """As `overlaid`, but None takes a name out."""
    result = dict(tree)
    for name, value in changes.items():
        if value is None and name in tree:
            del result[name]
        else:
            both = isinstance(value, dict) and isinstance(tree.get(name), dict)
            result[name] = patched(tree[name], value) if both else value
    return result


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


def with_likenesses(tree: Tree, defaults: Tree) -> Tree:
    """Fill in each new terrain or kind of member from the standard one that it is `like`."""
    for section in ROSTERS:
        entries, standard = tree.get(section), defaults[section]
        if not isinstance(entries, dict):
            continue
        if len(entries) > len(standard) + ADDITIONS_TO_A_ROSTER:
            raise HouseRuleError({section: f"a campaign can add up to {ADDITIONS_TO_A_ROSTER}"})
        tree = tree | {section: {name: _filled(section, name, entry, standard) for name, entry in entries.items()}}
    return tree


def _filled(section: str, name: str, entry: object, standard: Tree) -> object:
    if not isinstance(entry, dict):
        return entry
    like = entry.get("like")
    if name in standard:
        if like != standard[name].get("like"):
            raise HouseRuleError({f"{section}.{name}.like": "only a new one can be like another"})
        return entry
    if not isinstance(like, str) or like not in standard:
        choices = ", ".join(standard)
        raise HouseRuleError({f"{section}.{name}": f"this is a new one, so it needs `like`: one of {choices}"})
    return standard[like] | {"name": name.replace("_", " ")} | entry


def additions(tree: Tree, defaults: Tree) -> Tree:
    """The new terrains and kinds in a sound tree, each saying only what it is like."""
    found = {
        section: {name: {"like": entry["like"]} for name, entry in entries.items() if name not in defaults[section]}
        for section in ROSTERS
        if (entries := tree.get(section))
    }
    return {section: entries for section, entries in found.items() if entries}
