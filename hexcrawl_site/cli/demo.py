"""`hexcrawl demo`: adds a playable campaign."""

import json
from argparse import ArgumentParser, Namespace, _SubParsersAction
from pathlib import Path

from hexcrawl_site.cli.map import read_map_file
from hexcrawl_site.database.bootstrap import prepare
from hexcrawl_site.exceptions import BadInput

_ADDED = """\
Added {name}. With the server running, open these after its address. Each works once.
  Referee: {referee_path}
  Player:  {player_path}
For the API, under /api/v1/campaigns/{campaign}/parties/{party}/
  Referee's token: {referee_token}
  Player's token:  {player_token}"""


def add_parser(subparsers: "_SubParsersAction[ArgumentParser]") -> None:
    parser = subparsers.add_parser("demo", help="add a campaign that is ready to play")
    parser.add_argument("--map", type=Path, metavar="FILE", help="play on this map instead of the demo's region")
    parser.add_argument("--ruleset", default="acks", metavar="ID")
    parser.add_argument(
        "--json", action="store_true", help="print the ids, tokens and links as JSON; add no reminder or wanderer"
    )
    parser.set_defaults(run=run)


def run(arguments: Namespace) -> None:
    prepare()

    from campaigns.lifecycle.services.demo import add_demo, hand_out_seats
    from rules.core.limits import CHARACTERS_IN_A_NAME
    from rules.core.refusal import unknown
    from rules.rulesets import RULESETS

    if arguments.ruleset not in RULESETS:
        raise BadInput(unknown("ruleset", arguments.ruleset, RULESETS).detail)
    if path := arguments.map:
        name = path.stem.encode(errors="replace").decode()  # a file's name need not be valid text
        party = add_demo(arguments.ruleset, draft=read_map_file(path), name=name[:CHARACTERS_IN_A_NAME])
    else:
        party = add_demo(arguments.ruleset, eventful=not arguments.json)
    seats = hand_out_seats(party)
    print(json.dumps(seats) if arguments.json else _ADDED.format(name=party.campaign.name, **seats))
