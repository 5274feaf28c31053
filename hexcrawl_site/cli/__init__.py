"""The `hexcrawl` command. Each module imports what is heavy inside its `run`, so that all start quickly."""

import argparse
import sys
from collections.abc import Sequence

from hexcrawl_site.cli import backup, demo, export, import_, map, operator, password, restore, serve, simulate, worker
from hexcrawl_site.cli.errors import BadInput

COMMANDS = (serve, worker, demo, password, operator, export, import_, backup, restore, simulate, map)


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="hexcrawl", description="A server for wilderness campaigns.")
    subparsers = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for command in COMMANDS:
        command.add_parser(subparsers)
    options = parser.parse_args(arguments)
    try:
        return options.run(options) or 0
    except BadInput as error:
        print(error, file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
