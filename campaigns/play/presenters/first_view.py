"""The part of the chart that a players' screen opens on. It comes in the page, so the first frame can draw it."""

from campaigns.maps.areas import Area
from campaigns.parties.charts import read_chart
from campaigns.parties.models import Party
from rules.core.hexes import parse_label
from rules.core.secrecy import chart_news

HEXES_IN_VIEW = 6  # from the middle of a phone to its top


def blocks_around(party: Party, label: str) -> dict[str, dict[str, object]]:
    """By each block's name, its hexes as the API gives them. Read the feed's number first."""
    blocks = Area.at(*parse_label(label)).widened(HEXES_IN_VIEW).blocks()
    return {block: _hexes(party, Area.of_block(block)) for block in blocks}


def _hexes(party: Party, area: Area | None) -> dict[str, object]:
    hexes = chart_news({}, read_chart(party, area), party.map.grid)
    return {label: view and view.model_dump(mode="json") for label, view in hexes.items()}
