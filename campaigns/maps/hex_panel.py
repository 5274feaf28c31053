"""What the hex panel shows of one hex's key."""

from typing import Any

from django.urls import reverse

from campaigns.maps.models import MapHex
from campaigns.maps.notes import links_in, render_notes
from campaigns.maps.schemas import KeyedHex
from campaigns.maps.services.key import terrain_names
from rules.core.places import FOUND_WORDS, SETTLEMENTS
from rules.core.prices import GOODS, Good, Prices
from rules.core.words import spaced
from rules.expedition.markets import price_list

TEMPLATE = "maps/hex_panel.html"
CHARACTERS_UNFOLDED = 30_000


def heading(hex: MapHex, key: KeyedHex) -> dict[str, Any]:
    """What it has whether it is being read or edited."""
    return {
        "address": reverse("hex-panel", args=[hex.map.campaign_id, hex.map_id, hex.label]),
        "label": hex.label,
        "map": hex.map,
        "key": key,
        "terrain": terrain_names(hex.map.campaign).get(hex.terrain, hex.terrain),
    }


def reading(hex: MapHex, key: KeyedHex, unfold: str | None = None) -> dict[str, Any]:
    """Features' texts are shown up to a total length. The rest are folded, and fetched one at a time by `unfold`."""
    features = [feature for feature in key.features if unfold in (None, str(feature.id))]
    room, shown = CHARACTERS_UNFOLDED, {}
    for feature in features:
        if (length := len(feature.text) + len(feature.notes)) <= room or unfold:
            room, shown[feature.id] = room - length, feature.notes
    notes = "" if unfold else key.notes
    links = links_in(hex.map, [notes, *shown.values()])
    return {
        "paths": sorted(key.paths, key=lambda path: path.kind),
        "notes": render_notes(notes, links),
        "features": [
            {
                **feature.model_dump(mode="json"),
                "settled": feature.kind in SETTLEMENTS,
                "market": _market(hex, feature.prices) if feature.kind in SETTLEMENTS else [],
                "how_found": FOUND_WORDS[feature.found],
                "folded": feature.id not in shown,
                "notes": render_notes(shown.get(feature.id, ""), links),
            }
            for feature in features
        ],
    }


def prices_in(hex: MapHex, own: Prices) -> dict[Good, int]:
    campaign = hex.map.campaign
    return price_list(campaign.game.rules.supplies, own)


def _market(hex: MapHex, own: Prices) -> list[tuple[str, int | None]]:
    """The goods whose price is not the house rules'."""
    usual, here = prices_in(hex, {}), prices_in(hex, own)
    return [(spaced(good), here.get(good)) for good in GOODS if good in own and here.get(good) != usual[good]]
