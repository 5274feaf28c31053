"""`hexcrawl ruleset`: lists, prints and checks rulesets, with no server or database."""

from argparse import ArgumentParser, Namespace, _SubParsersAction
from pathlib import Path
from typing import TYPE_CHECKING

from hexcrawl_site.exceptions import BadInput
from hexcrawl_site.files import read_text_and_warn

if TYPE_CHECKING:
    from rules.rulesets.files import RulesetFile


def add_parser(subparsers: "_SubParsersAction[ArgumentParser]") -> None:
    parser = subparsers.add_parser("ruleset", help="list, print or check rulesets")
    actions = parser.add_subparsers(metavar="ACTION", required=True)
    actions.add_parser("list", help="name the built-in rulesets").set_defaults(run=_list)
    show = actions.add_parser("show", help="print one's whole file, to copy and change")
    show.add_argument("id", metavar="ID", help="a ruleset, or `common` for what they all start from")
    show.set_defaults(run=_show)
    check = actions.add_parser("check", help="say whether a file can be played, and the line of any fault")
    check.add_argument("file", type=Path, metavar="FILE")
    check.set_defaults(run=_check)


def _list(arguments: Namespace) -> None:
    from rules.rulesets import RULESETS

    for id, file in RULESETS.items():
        print(f"{id:8} {file.name}. {file.heading.summary}")


def _show(arguments: Namespace) -> None:
    from rules.core.refusal import unknown
    from rules.rulesets.files import BUILT_IN, COMMON, written

    if arguments.id not in (*BUILT_IN, COMMON):
        raise BadInput(unknown("ruleset", arguments.id, (*BUILT_IN, COMMON)).detail)
    print(written(arguments.id), end="")


def _check(arguments: Namespace) -> None:
    print(f"{read_ruleset(arguments.file).name} can be played.")


def read_ruleset(path: Path) -> "RulesetFile":
    from rules.rulesets import custom_file
    from rules.rulesets.errors import RulesetError

    try:
        return custom_file(read_text_and_warn(path, 1))
    except RulesetError as error:
        raise BadInput(f"{path}: {error}") from error
