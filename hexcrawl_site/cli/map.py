"""`hexcrawl map inspect`: what an import would make of a file."""

import json
from argparse import ArgumentParser, Namespace, _SubParsersAction
from pathlib import Path
from typing import TYPE_CHECKING

from hexcrawl_site.files import read_bytes

if TYPE_CHECKING:
    from campaigns.maps.drafts import Draft


def add_parser(subparsers: "_SubParsersAction[ArgumentParser]") -> None:
    actions = subparsers.add_parser("map", help="look at map files").add_subparsers(required=True, metavar="ACTION")
    inspect = actions.add_parser("inspect", help="say what an import would make of a file")
    inspect.add_argument("file", type=Path, metavar="FILE")
    inspect.add_argument("--json", action="store_true", help="print every hex and path as JSON")
    inspect.set_defaults(run=run)


def run(arguments: Namespace) -> None:
    from campaigns.mapmaking.imports.inspection import details, summary

    draft = read_map_file(arguments.file)
    print(json.dumps(details(draft)) if arguments.json else summary(draft))


def read_map_file(path: Path) -> "Draft":
    from campaigns.mapmaking.formats import read_map
    from campaigns.mapmaking.formats.limits import BYTES_IN_A_FILE

    return read_map(read_bytes(path, BYTES_IN_A_FILE))
