"""Upgrades the lines of an older campaign file, one version at a time."""

from collections.abc import Callable
from typing import Any

from campaigns.journal.lineages import lineage_by_text
from campaigns.parties.upgrades import with_a_sheet
from campaigns.play.first_release_dice import with_the_same_dice
from campaigns.play.first_release_tables import upgraded

Line = dict[str, Any]


def _to_version_2(section: str, line: Line) -> Line:
    if section == "orders":
        return _renamed(line, "giver", "given_by")
    if section == "tables" and isinstance(line.get("text"), str):
        return line | {"text": upgraded(line.get("kind", ""), line["text"])}
    if section == "campaign" and "house_rules" in line:
        return line | {"house_rules": with_the_same_dice(line["house_rules"])}
    if section == "characters":
        return with_a_sheet(line)
    if section == "witnesses":
        return _renamed(line, "membership", "seat")
    if section not in ("pins", "unpinned"):
        return line
    lineage = lineage_by_text(line.get("map"), line.get("column"), line.get("row"), line.get("text"))
    return (line if section == "pins" else {"audience": line.get("audience")}) | {"lineage": lineage}


def _renamed(line: Line, old: str, new: str) -> Line:
    return {new if name == old else name: value for name, value in line.items()}


#: By the version that it reads: given a section's name and one of its lines, the same line in the next version.
UPGRADES: dict[int, Callable[[str, Line], Line]] = {1: _to_version_2}
