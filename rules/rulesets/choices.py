"""The choices that a ruleset's file offers a referee, and the house rules that an answer comes to."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from rules.core.house_rules import HouseRuleError, Path, Tree, value_at
from rules.rulesets.building import build
from rules.rulesets.errors import no_such
from rules.rulesets.files import Choice, RulesetFile


@dataclass(frozen=True)
class Offer:
    """A choice that works. Its methods take a ruleset's numbers as they are dumped for JSON."""

    choice: Choice
    settings: Mapping[str, Mapping[Path, Any]]
    """By option, the values that it sets, as they are once read: 0.5 is "1/2"."""

    def answer(self, rules: Tree) -> str | None:
        """The option in force. Of several, the one that says most."""
        holding = [id for id, each in self.settings.items() if all(value_at(rules, at) == v for at, v in each.items())]
        return max(holding, key=lambda id: len(self.settings[id]), default=None)

    def changes(self, option: str, rules: Tree) -> dict[Path, Any]:
        """None puts a rule back to the file's value."""
        resets = {path: None for each in self.settings.values() for path in each if value_at(rules, path) is not None}
        return {**resets, **self.settings[option]}


@lru_cache(maxsize=32)
def offers(file: RulesetFile) -> dict[str, Offer]:
    """Raises a HouseRuleError for a file's own choices. An inherited one that its changes have spoilt is left out."""
    standard, found = build(file, {}).rules.model_dump(mode="json"), {}
    for id, choice in file.choices.items():
        try:
            if choice.rule:
                _check_rule(f"choices.{id}.rule", choice.rule, standard)
            settings = {
                name: _settings(file, f"choices.{id}.options.{name}", option.rules)
                for name, option in choice.options.items()
            }
            found[id] = Offer(choice, settings)
        except HouseRuleError:
            if id in file.heading.choices:
                raise
    return found


def _check_rule(place: str, name: str, standard: Tree) -> None:
    values = {".".join(path): value for path, value in _leaves(standard)}
    if name not in values:
        within = [each for each in values if each.startswith(f"{name}.")]
        fault = f"{name} is a table. Name one rule in it, like {within[0]}" if within else ""
        raise HouseRuleError({place: fault or _no_such_rule(name, standard)})


def _no_such_rule(name: str, standard: Tree) -> str:
    first, _, rest = name.partition(".")
    inner = standard.get(first)
    return _no_such_rule(rest, inner) if isinstance(inner, dict) else no_such(f"rule called {first}", first, standard)


def _settings(file: RulesetFile, place: str, rules: Tree) -> dict[Path, Any]:
    try:
        game = build(file, rules)
    except HouseRuleError as error:
        raise HouseRuleError({place: str(error).removesuffix(".")}) from None
    played = game.rules.model_dump(mode="json")
    settings = {path: value_at(played, path) for path, _ in _leaves(rules)}
    for (step, *rest), value in settings.items():
        if rest == ["played"] and value and step not in game.steps:
            raise HouseRuleError({place: f"[day] does not list {step}, so it would never be played"})
    if not settings or None in settings.values():
        raise HouseRuleError({place: "it must set rules that the house-rules page has"})
    return settings


def _leaves(tree: Tree, within: Path = ()) -> Iterator[tuple[Path, Any]]:
    for name, value in tree.items():
        yield from _leaves(value, (*within, name)) if isinstance(value, dict) else [((*within, name), value)]
