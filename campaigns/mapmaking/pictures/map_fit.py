"""Making a map agree with its picture: the same layout, and a hex wherever the picture has one."""

from dataclasses import replace
from itertools import islice

from django.db.models import Exists, OuterRef

from campaigns.common.batches import delete_by_keys
from campaigns.common.exceptions import Conflict
from campaigns.common.revisions import revising
from campaigns.mapmaking.editor.used_hexes import used_hexes
from campaigns.maps.alignment import Alignment
from campaigns.maps.announcements import announce_map
from campaigns.maps.areas import Area
from campaigns.maps.locks import editing_map
from campaigns.maps.models import Barrier, Map, MapHex, Path, Picture
from campaigns.maps.services.maps import add_bare_hexes, fit_bounds
from campaigns.parties.models import ChartedHex
from campaigns.parties.services import load_party, save_party
from rules.core.hexes import Layout
from rules.core.limits import HEXES_ON_A_MAP
from rules.core.party import Footprint


def change_layout(map: Map, layout: Layout) -> None:
    """Call it under the lock. Hexes keep their numbers and get other neighbours, which would tear roads and trails."""
    keep = f"Keep to {map.layout}, or make a new map from the picture."
    if Path.objects.filter(map=map).exists() or Barrier.objects.filter(map=map).exists():
        raise Conflict("layout_in_use", f"This map has roads, rivers or barriers, so its layout stays. {keep}")
    charted = ChartedHex.objects.filter(map=map, audience=OuterRef("audience"))
    if map.campaign.parties.filter(Exists(charted), entries__isnull=False).exists():
        raise Conflict("layout_in_use", f"A party has been played on this map, so its layout stays. {keep}")
    parties = [(row, load_party(row)) for row in map.parties.all()]
    with revising(map):
        map.layout = layout.value
        map.save(update_fields=["layout"])
    for row, party in parties:
        hex = layout.hex_at(row.column, row.row)
        save_party(row, party, replace(party, hex=hex, trail=(Footprint(hex, hex),)))
    announce_map(map)


def fit_hexes(map: Map, picture: Picture, alignment: Alignment) -> tuple[int, int]:
    """How many blank hexes were added on the picture, and removed beyond it. A hex with anything in it stays."""
    wanted = set(islice(alignment.numbers_on(picture.width, picture.height), HEXES_ON_A_MAP + 1))
    if not wanted:
        raise Conflict("no_hexes", "No hex has its centre on the picture. Align the grid again.")
    with editing_map(map) as map.campaign:
        present = set(MapHex.objects.filter(map=map).values_list("column", "row"))
        missing = sorted(wanted - present)
        kept = wanted | used_hexes(map, Area.around(present or wanted))
        blank = MapHex.objects.filter(map=map, terrain="").values_list("id", "column", "row")
        spare = [id for id, *at in blank if tuple(at) not in kept]
        if len(present) + len(missing) - len(spare) > HEXES_ON_A_MAP:
            raise Conflict("too_many_hexes", f"A map holds {HEXES_ON_A_MAP:,} hexes at most. Is the grid too fine?")
        add_bare_hexes(map, missing)
        delete_by_keys(MapHex, spare)
        fit_bounds(map)
        announce_map(map)
    return len(missing), len(spare)
