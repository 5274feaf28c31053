"""Which of a campaign's house rules go with it to another ruleset.

A house rule replaces one value. It holds wherever a game has that same value in the same place, and is otherwise set
aside until the campaign plays such a game again. So a number that is edited in a file wins over a house rule.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import reduce
from typing import Any, NamedTuple

from pydantic import Field

from rules.core.fields import Input
from rules.core.house_rules import ROSTERS, HouseRuleError, Path, Tree, additions, differences, overlaid, value_at
from rules.rulesets import ruleset_from
from rules.rulesets.files import RulesetFile

_IN_THE_CLOCKS_UNIT = ("modes", "paces", "activities")


class HouseRule(Input):
    path: Path = Field(min_length=1, max_length=20)
    value: Any
    standard: Any
    """What it replaces. None for something that it adds."""
    setting: str
    """What gives its section a meaning: the kind of step, or the unit of travel."""

    @property
    def name(self) -> str:
        return ".".join(self.path)

    @property
    def tree(self) -> Tree:
        tree: Tree = reduce(lambda inner, name: {name: inner}, reversed(self.path), self.value)
        return tree


class Carried(NamedTuple):
    house_rules: Tree
    kept: list[HouseRule]
    restored: list[HouseRule]
    """Set aside at an earlier change, and in force again."""
    left: list[HouseRule]
    """In force until now, and not in the new game."""
    set_aside: list[HouseRule]
    """All that waits, from this change and earlier ones."""
    added: Tree
    """The terrains and kinds that the new game lacks, each with its `like` and `name`."""


def carry(
    old: RulesetFile, house_rules: Tree, waiting: Sequence[HouseRule], new: RulesetFile, used: Collection[Path]
) -> Carried:
    """`used` has those of the old file's own terrains and kinds that the campaign cannot do without."""
    played, standard = _numbers(old, house_rules), _numbers(old, additions(house_rules, old.tree))
    added: Tree = {}
    for roster in ROSTERS:
        for id, entry in played[roster].items():
            if id not in new.tree[roster] and (id not in old.tree[roster] or (roster, id) in used):
                like = _likeness(id, played[roster], new.tree[roster])
                added.setdefault(roster, {})[id] = {"like": like, "name": entry["name"]}
                standard[roster][id] = standard[roster][like] | added[roster][id] | {"like": entry["like"]}
    ours = [
        HouseRule(path=path, value=value, standard=value_at(standard, path), setting=_setting(old, path))
        for path, value in _each(differences(standard, played), standard)
    ]
    by_path = {rule.path: (rule.standard, rule.setting) for rule in ours}
    earlier = [rule for rule in waiting if by_path.get(rule.path) != (rule.standard, rule.setting)]
    theirs = _numbers(new, added)
    fitting = [rule for rule in (*earlier, *ours) if _fits(rule, new, theirs)]
    tree, holding = _soundly(new, added, fitting)
    now = _numbers(new, tree)
    return Carried(
        house_rules=overlaid(additions(tree, new.tree), differences(_numbers(new, additions(tree, new.tree)), now)),
        kept=[rule for rule in ours if value_at(now, rule.path) == rule.value],
        restored=[rule for rule in earlier if rule.path in holding and _fits(rule, new, theirs)],
        left=[rule for rule in ours if value_at(now, rule.path) != rule.value],
        set_aside=[rule for rule in (*earlier, *ours) if not (rule.path in holding and _fits(rule, new, theirs))],
        added=added,
    )


def _numbers(file: RulesetFile, house_rules: Tree) -> Tree:
    return ruleset_from(file, house_rules).rules.model_dump(mode="json")


def _likeness(id: str, entries: Tree, known: Collection[str]) -> str:
    while id not in known:
        id = entries[id]["like"]
    return id


def _each(changes: Tree, standard: Tree, within: Path = ()) -> Iterator[tuple[Path, Any]]:
    for name, value in changes.items():
        if isinstance(value, dict) and isinstance(standard.get(name), dict):
            yield from _each(value, standard[name], (*within, name))
        else:
            yield (*within, name), value


def _setting(file: RulesetFile, path: Path) -> str:
    if path[0] in _IN_THE_CLOCKS_UNIT:
        return ruleset_from(file, {}).rules.clock.unit
    return file.steps[path[0]].kind if path[0] in file.steps else ""


def _fits(rule: HouseRule, file: RulesetFile, standard: Tree) -> bool:
    has_a_place = isinstance(value_at(standard, rule.path[:-1]), Mapping)
    return has_a_place and rule.setting == _setting(file, rule.path) and rule.standard == value_at(standard, rule.path)


def _soundly(file: RulesetFile, added: Tree, rules: list[HouseRule]) -> tuple[Tree, set[Path]]:
    """The rules that make a playable game together. A fault leaves out those nearest to it."""
    while True:
        tree = reduce(overlaid, (rule.tree for rule in rules), added)
        try:
            ruleset_from(file, tree)
        except HouseRuleError as error:
            faulty = [tuple(name.split(".")) for name in error.faults]
            rules = _without_the_nearest(rules, faulty)
        else:
            return tree, {rule.path for rule in rules}


def _without_the_nearest(rules: list[HouseRule], faulty: list[Path]) -> list[HouseRule]:
    for depth in (3, 2, 1):
        places = {path[:depth] for path in faulty}
        if len(rest := [rule for rule in rules if rule.path[:depth] not in places]) < len(rules):
            return rest
    return []
