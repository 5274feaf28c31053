import random
from copy import deepcopy

import pytest

from campaigns.common.patches import diff, patched


def any_value(chance, depth=3):
    kind = chance.choice([dict, list, None] if depth else [None])
    if kind is dict:
        return {key: any_value(chance, depth - 1) for key in chance.sample("abc012", chance.randrange(5))}
    if kind is list:
        return [any_value(chance, depth - 1) for _ in range(chance.randrange(5))]
    return chance.choice([None, True, "", "a", 2, 3, 2.5])


def changed(chance, value):
    if not isinstance(value, dict | list) or chance.random() < 0.1:
        return any_value(chance, 2) if chance.random() < 0.3 else value
    if isinstance(value, dict):
        kept = {key: changed(chance, each) for key, each in value.items() if chance.random() < 0.9}
        return kept | ({chance.choice("xyz"): any_value(chance, 2)} if chance.random() < 0.2 else {})
    items = [changed(chance, each) for each in value if chance.random() < 0.9]
    if chance.random() < 0.2:
        items.insert(chance.randint(0, len(items)), any_value(chance, 1))
    return items


def pairs(count):
    chance = random.Random(1)
    return [(old := {"a": any_value(chance)}, {"a": changed(chance, old["a"])}) for _ in range(count)]


def test_a_patch_makes_the_new_value_and_leaves_the_old_one_alone():
    for old, new in pairs(3000):
        kept = deepcopy(old)
        assert patched(old, diff(old, new)) == new
        assert old == kept


@pytest.mark.parametrize(
    ("old", "new", "patch"),
    [
        ({"a": 1, "b": 2}, {"a": 1, "b": 2}, {}),
        ({"a": 1, "b": 2}, {"a": None, "c": None}, {"a": None, "b": [], "c": None}),
        ([{"mp": 1}, {"mp": 2}], [{"mp": 1}, {"mp": 3}], {"1": {"mp": 3}}),
        ([1, 2, 3, 4], [1, 3, 4], [1, 1, []]),
        ([1, 2, 3], [2, 3, 4], [0, 1, [], 2, 0, [4]]),
        ([1, 1], [1, 1, 1], [2, 0, [1]]),
        ({"a": None}, {"a": []}, {"a": [[]]}),
        ({"s": 1}, {"n": 1, "s": 1}, [{"n": 1, "s": 1}]),
    ],
)
def test_a_patch_holds_only_what_changed(old, new, patch):
    assert diff(old, new) == patch


@pytest.mark.parametrize(
    ("old", "patch"),
    [(None, {}), ([1], {"1": 2}), ([1], {"-1": 2}), ([1], {"0": []}), ([1], [1, 1, []]), ({}, [0, 0, []]), (1, ["a"])],
)
def test_a_patch_that_does_not_fit_is_refused(old, patch):
    with pytest.raises(ValueError, match="does not fit"):
        patched(old, patch)
