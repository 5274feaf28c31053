"""What the house rules page sends, and its controls as they are drawn.

The page sends only what was touched, as JSON in one field. So the number of rules never meets Django's limit on
fields, and a referee's save does not put back what another has changed meanwhile.
"""

import json
import uuid
from dataclasses import dataclass
from itertools import chain, count
from typing import Any

from django.db import transaction
from django.http import QueryDict
from django.utils.text import slugify
from pydantic import TypeAdapter, ValidationError

from campaigns.access.models import Campaign
from campaigns.maps.models import Map
from campaigns.maps.schemas import Miles
from campaigns.maps.services.maps import rescale_map
from campaigns.play.presenters.house_rules import CHOICES, Block, Section, choices, sections, whole
from campaigns.play.presenters.rule_controls import Entered, Rule
from campaigns.play.selectors.house_rules import game_as_written
from campaigns.play.services.house_rules import change_house_rules
from rules.core.house_rules import ROSTERS, HouseRuleError, Tree
from rules.core.limits import MILES_TO_A_HEX
from rules.rulesets.choices import offers

_MILES = TypeAdapter[int](Miles)
_TOUCHED = TypeAdapter(dict[str, Entered])
_CHARACTERS_IN_AN_ID = 36


@dataclass(frozen=True)
class Field:
    rule: Rule
    value: Entered
    faulty: bool

    @property
    def saved(self) -> str:
        return json.dumps(self.rule.entered(self.rule.value))

    @property
    def default(self) -> str:
        return json.dumps(self.rule.entered(self.rule.default))


class RulesForm:
    def __init__(self, campaign: Campaign, data: QueryDict) -> None:
        self._campaign, self._data = campaign, data
        self._file = campaign.ruleset_file
        self._all = whole(self._file, campaign.game.rules, game_as_written(campaign).rules)
        self._choices = choices(self._file, self._all)
        self._maps = {_scale(map).name: map for map in campaign.maps.order_by("number")}
        self._standard = self._file.tree
        self._touched: dict[str, Entered] = {}
        self.faults: dict[str, str] = {}

    @transaction.atomic
    def save(self) -> Campaign:
        try:
            self._touched = _TOUCHED.validate_json(self._data.get("touched") or "{}")
        except ValidationError:
            raise HouseRuleError({"house rules": "the page sent something unreadable. Reload it"}) from None
        scales = self._scales()
        campaign = change_house_rules(self._campaign, self._changes())
        for map in campaign.maps.filter(pk__in=scales):
            rescale_map(map, scales[map.pk])
        return campaign

    def _scales(self) -> dict[uuid.UUID, int]:
        scales = {}
        for name in self._maps.keys() & self._touched.keys():
            try:
                scales[self._maps[name].pk] = _MILES.validate_python(self._touched[name])
            except ValidationError:
                raise HouseRuleError({name: f"should be a whole number from 1 to {MILES_TO_A_HEX:,}"}) from None
        return scales

    def _changes(self) -> Tree:
        """A rule that was touched itself wins over an option that sets it."""
        rules = {rule.name: rule for rule in self._all.each_value()}
        played, offered = self._all.value.model_dump(mode="json"), offers(self._file)
        answers = [
            offered[id].changes(option, played)
            for id in offered
            for option in offered[id].settings
            if self._touched.get(f"{CHOICES}.{id}") == option
        ]
        options = {rule.name for rule in self._choices if self._touched.get(rule.name) in list(rule.options)}
        if gone := self._touched.keys() - {*rules, *self._maps, *options}:
            raise HouseRuleError(dict.fromkeys(gone, "there is no longer such a rule. Save again to keep the rest"))
        changes: Tree = {}
        for path, value in chain.from_iterable(answer.items() for answer in answers):
            _put(changes, path, value)
        for name in self._touched.keys() & rules.keys():
            _put(changes, rules[name].path, rules[name].read(self._touched[name]))
        for roster in ROSTERS:
            if name := self._data.get(f"new_{roster}", "").strip():
                like = self._data.get(f"like_{roster}", "")
                _put(changes, (roster, self._new_id(roster, name, like)), {"name": name, "like": like})
            if id := self._data.get(f"remove_{roster}"):
                _put(changes, (roster, id), None)
        return changes

    def _new_id(self, roster: str, name: str, like: str) -> str:
        taken = getattr(self._all.value, roster)
        id = slugify(name).replace("-", "_")[:_CHARACTERS_IN_AN_ID]
        if any(entry.name.casefold() == name.casefold() for entry in taken.values()):
            raise HouseRuleError({roster: f"there is already one called {name!r}"})
        if id[:1].isalpha() and id not in taken:
            return id
        return next(id for number in count(2) if (id := f"{like}_{number}") not in taken)

    def choices(self) -> list[Field]:
        """With the scale of each map that is in play, or else of the first."""
        in_play = set(self._campaign.parties.active().values_list("map_id", flat=True))
        maps = [map for map in self._maps.values() if map.pk in in_play] or list(self._maps.values())[:1]
        return [self._field(rule) for rule in (*self._choices, *map(_scale, maps))]

    def named_faults(self) -> list[tuple[str, str, str]]:
        """Each with its control's id, and what to call it."""
        return [
            (name, "Miles to the hex" if name in self._maps else name, fault)
            for name, fault in list(self.faults.items())[:5]
        ]

    def sections(self) -> list[dict[str, Any]]:
        return [self._section(section) for section in sections(self._file, self._all)]

    def _section(self, section: Section) -> dict[str, Any]:
        name = section.rule.name
        standard = self._standard[name] if section.roster else {}
        return {
            "rule": section.rule,
            "changes": section.changes,
            "when": section.when,
            "is_off": section.is_off,
            "faulty": any(fault.partition(".")[0] == name for fault in self.faults),
            "blocks": [self._block(block, section) for block in section.blocks],
            "roster": section.roster,
            "likes": {id: entry["name"] for id, entry in standard.items()},
            "new": self._data.get(f"new_{name}", ""),
            "like": self._data.get(f"like_{name}", ""),
        }

    def _block(self, block: Block, section: Section) -> dict[str, Any]:
        if not block.is_grid:
            return {"title": block.title, "fields": [self._field(rule) for rule in block.rules]}
        rows = [
            {
                "rule": row,
                "added": bool(section.roster) and row.path[-1] not in self._standard[section.rule.name],
                "fields": [self._field(cell) for cell in row.parts],
            }
            for row in block.rules
        ]
        return {"title": block.title, "columns": block.rules[0].parts, "rows": rows}

    def _field(self, rule: Rule) -> Field:
        # A validation error on a whole group is shown on those of its fields that were changed.
        in_faulty_group = rule.name in self._touched and rule.name.startswith(tuple(f"{name}." for name in self.faults))
        value = self._touched.get(rule.name, rule.entered(rule.value))
        return Field(rule, value, rule.name in self.faults or in_faulty_group)


def _scale(map: Map) -> Rule:
    usual, about = (
        Map._meta.get_field("miles").default,
        f"On {map.name}. It sets the costs in a game that counts miles.",
    )
    return Rule((CHOICES, "miles", str(map.pk)), map.miles, usual, int, "Miles to the hex", about)


def _put(tree: Tree, path: tuple[str, ...], value: Any) -> None:
    for name in path[:-1]:
        tree = tree.setdefault(name, {})
    tree[path[-1]] = value
