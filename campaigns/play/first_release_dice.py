"""Brings house rules from version 0.1 up to date, for a migration and for campaign files. There d66 had 66 sides."""

import re
from typing import Any

_NOW_DIGITS = re.compile(r"d([468])\1{1,2}")
_DEEPEST_RULE = 8


def with_the_same_dice(rules: Any, depth: int = 0) -> Any:
    if isinstance(rules, dict) and depth < _DEEPEST_RULE:
        return {key: rule if key == "name" else with_the_same_dice(rule, depth + 1) for key, rule in rules.items()}
    return f"1{rules}" if isinstance(rules, str) and _NOW_DIGITS.fullmatch(rules) else rules
