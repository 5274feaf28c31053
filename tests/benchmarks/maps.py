"""Maps of any size to measure on, the same on every run."""

import csv
from itertools import product
from random import Random

from rules.core.hexes import format_label

TERRAINS = ("plains", "plains", "farmland", "forest", "forest", "hills", "wooded hills", "barrens", "swamp")
SITES = ("village", "tower", "ruin", "cave", "shrine")
PATCH = 6


def map_file(folder, columns, rows):
    """A hex key in CSV: walkable ground in ragged patches, a feature in one hex of 25, and notes in one of 10."""
    chance = Random(1)
    patches = [chance.choices(TERRAINS, k=rows // PATCH + 2) for _ in range(columns // PATCH + 2)]
    path = folder / f"land-{columns}x{rows}.csv"
    with path.open("w", encoding="utf-8", newline="") as file:
        key = csv.writer(file)
        key.writerow(["Hex", "Terrain", "Feature", "Feature kind", "Notes"])
        for column in range(1, columns + 1):
            for row in range(1, rows + 1):
                label = format_label(column, row)
                terrain = patches[(column + chance.randrange(3)) // PATCH][(row + chance.randrange(3)) // PATCH]
                kind = chance.choice(SITES) if chance.random() < 1 / 25 else ""
                notes = f"Tracks {chance.randint(2, 9)} days old lead out of {label}." if chance.random() < 0.1 else ""
                key.writerow([label, terrain, kind and f"The {kind} of {label}", kind, notes])
    return path


def land(folder, columns, rows):
    """Plains, woods and hills in a pattern, so that every size has the same ground around the party.

    The tenth column is all plains, for a march whose every step costs the same.
    """
    path, grounds = folder / f"pattern-{columns}x{rows}.csv", ("plains", "plains", "forest", "plains", "hills")
    lines = ["Column,Row,Terrain,Feature,Feature kind"]
    for column, row in product(range(1, columns + 1), range(1, rows + 1)):
        ground = "plains" if column == 10 else grounds[(column // 2 + row // 3) % 5]
        lines.append(f"{column},{row},{ground},{'Home,town' if (column, row) == (2, 2) else ','}")
    path.write_text("\n".join(lines))
    return path
