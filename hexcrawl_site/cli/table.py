"""`hexcrawl table inspect`: how the tables in a file would be read."""

import json
from argparse import ArgumentParser, Namespace, _SubParsersAction
from pathlib import Path

from campaigns.common.exceptions import BadFile
from hexcrawl_site.files import read_text


def add_parser(subparsers: "_SubParsersAction[ArgumentParser]") -> None:
    actions = subparsers.add_parser("table", help="look at tables").add_subparsers(required=True, metavar="ACTION")
    inspect = actions.add_parser("inspect", help="say how the tables in a file would be read")
    inspect.add_argument("file", type=Path, metavar="FILE")
    inspect.add_argument("--kind", choices=["encounter", "hazard", "other"], help="by default, as its title suggests")
    inspect.add_argument("--json", action="store_true", help="print every row as JSON")
    inspect.set_defaults(run=run)


def run(arguments: Namespace) -> None:
    from rules.core.tables import TableError
    from rules.tables.inspection import details, summary
    from rules.tables.reader import read_tables

    text, warnings = read_text(arguments.file, 1)
    try:
        tables = read_tables(text, arguments.kind, fallback=arguments.file.stem)
    except TableError as error:
        raise BadFile(str(error)) from None
    print(json.dumps(details(tables, warnings)) if arguments.json else summary(tables, warnings))
