"""`hexcrawl restore`: takes the whole server back to a backup."""

from argparse import ArgumentParser, Namespace, _SubParsersAction
from pathlib import Path

from hexcrawl_site.cli import database
from hexcrawl_site.cli.errors import BadInput

_OTHER_KEY = """\
This backup was made under another secret key. Passwords and tokens work, but everyone is signed out and old links
are dead. To avoid that, copy the old data folder's secret-key file to this one, and then start the server."""


def add_parser(subparsers: "_SubParsersAction[ArgumentParser]") -> None:
    parser = subparsers.add_parser("restore", help="take every campaign and account back to a backup")
    parser.add_argument("file", nargs="?", type=Path, metavar="FILE", help="leave it out to list the backups")
    parser.set_defaults(run=run)


def run(arguments: Namespace) -> None:
    database.require_sqlite('pg_restore --clean --if-exists --single-transaction --dbname="$DATABASE_URL" FILE')

    import django

    django.setup()

    from hexcrawl_site.embedded import backups
    from hexcrawl_site.embedded.restoring import restore

    if arguments.file is None:
        kept = sorted(backups.folder().glob("*.sqlite3"), key=lambda each: each.stat().st_mtime)
        print("\n".join(map(str, kept)) or f"There are no backups in {backups.folder()}.")
        return
    if not arguments.file.is_file():
        raise BadInput(f"There is no file {arguments.file}. `hexcrawl restore` lists the backups.")
    with arguments.file.open("rb") as file:
        if file.read(2) == b"PK":
            raise BadInput(f"{arguments.file} is not a backup. For an exported campaign, use `hexcrawl import`.")
    restored = restore(arguments.file)
    print(f"Restored {arguments.file}.")
    if restored.replaced:
        print(f"What it replaced is kept in {restored.replaced}")
    if restored.other_key:
        print(_OTHER_KEY)
