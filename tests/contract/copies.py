"""The schema's two committed copies: as it is, and as it was last released. `scripts/schema` runs this."""

import argparse
import json
import sys
from functools import cache
from pathlib import Path

import django

from tests.contract.breaks import bare, breaks

CURRENT = Path(__file__).parents[2] / "docs" / "openapi.json"
RELEASED = Path(__file__).with_name("released.json")


@cache
def generated():
    from drf_spectacular.generators import SchemaGenerator  # only once Django is set up

    return json.loads(json.dumps(SchemaGenerator().get_schema(public=True)))


def read(path):
    return json.loads(path.read_text(encoding="utf-8"))


def as_text(part, depth, indent=""):
    """Opened out only so far down, which keeps the file short and its changes readable."""
    if not depth or not isinstance(part, dict) or not part:
        return json.dumps(part)
    lines = (f"{indent} {json.dumps(key)}: {as_text(each, depth - 1, indent + ' ')}" for key, each in part.items())
    return "{\n" + ",\n".join(lines) + f"\n{indent}}}"


def refresh(schema, current, released, *, release):
    """Gives what would break. The released copy changes only when that is asked for, and nothing would."""
    current.write_text(as_text(schema, 5) + "\n", encoding="utf-8", newline="\n")
    broken = breaks(read(released), schema) if released.exists() else []
    if release and not broken:
        released.write_text(as_text(bare(schema), 3) + "\n", encoding="utf-8", newline="\n")
    return broken


if __name__ == "__main__":
    parser = argparse.ArgumentParser("scripts/schema", description="Rewrites docs/openapi.json.")
    parser.add_argument("--release", action="store_true", help="also promise all that it now holds, for good")
    release = parser.parse_args().release
    django.setup()
    if broken := refresh(generated(), CURRENT, RELEASED, release=release):
        sys.exit("\n  ".join(["This would break clients of the released API:", *broken]))
