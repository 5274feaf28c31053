"""`hexcrawl simulate`: plays scenario files with no server or database."""

import json
from argparse import ArgumentParser, Namespace, _SubParsersAction
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from hexcrawl_site.cli.ruleset import read_ruleset
from hexcrawl_site.exceptions import BadInput
from hexcrawl_site.files import read_text_and_warn

_MOST_MEGABYTES = 50


def add_parser(subparsers: "_SubParsersAction[ArgumentParser]") -> None:
    parser = subparsers.add_parser("simulate", help="play scenario files, with no server")
    parser.add_argument("files", type=Path, nargs="+", metavar="FILE", help="a scenario, in TOML or JSON")
    parser.add_argument("--json", action="store_true", help="print one line of JSON for each file")
    parser.set_defaults(run=run)


def run(arguments: Namespace) -> None:
    for path in arguments.files:
        steps = _play(path)
        if arguments.json:
            print(json.dumps({"steps": steps}))
        else:
            print(*[f"== {path}"] * (len(arguments.files) > 1), *_journal(steps), sep="\n")


def _play(path: Path) -> list[dict[str, Any]]:
    from rules.rulesets import RULESETS
    from rules.scenario.form import ScenarioError, read_scenario
    from rules.scenario.game import simulate

    try:
        scenario = read_scenario(read_text_and_warn(path, _MOST_MEGABYTES))
        is_a_path = scenario.ruleset not in RULESETS and any(sign in scenario.ruleset for sign in "./\\")
        beside = path.parent / scenario.ruleset
        return simulate(
            scenario, read_ruleset(beside if beside.exists() else Path(scenario.ruleset)) if is_a_path else None
        )
    except (ScenarioError, OSError) as error:
        raise BadInput(f"{path}: {error}") from error


def _journal(steps: list[dict[str, Any]]) -> Iterator[str]:
    for step in steps:
        yield f"> {step['order']}"
        if step["detail"]:
            yield f"  Refused: {step['detail']}"
        for event in step["events"]:
            yield f"  {'(secret) ' * event['secret']}{event['text']}"
            yield from (f"      {roll['dice']}: {roll['text']}" for roll in event["rolls"])
