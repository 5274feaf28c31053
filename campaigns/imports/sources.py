"""From a file, the generator or a size to a draft."""

from campaigns.access.models import Campaign
from campaigns.imports.schemas import Blank, ImportChoices
from campaigns.maps.drafts import Choices, Draft, DraftHex
from campaigns.maps.editing import terrain_names
from campaigns.maps.formats import read_map
from campaigns.maps.generator import generate
from rules.core.hexes import Layout


def draft_for(campaign: Campaign, choices: ImportChoices, data: bytes = b"") -> Draft:
    """Raises MapFileError."""
    layout = choices.layout or Layout.EVEN_Q
    if region := choices.generate:
        return generate(region.seed, region.columns, region.rows, region.climate, layout)
    if choices.blank:
        return _blank(choices.blank, layout)
    settled = Choices(
        # A merge changes the layout afterwards, once it has seen whether the file disagrees.
        layout=None if choices.onto else choices.layout,
        terrains=choices.terrains,
        columns=choices.columns,
        large_rivers=choices.large_rivers,
        known_terrains=terrain_names(campaign),
    )
    return read_map(data, settled)


def _blank(blank: Blank, layout: Layout) -> Draft:
    columns = range(blank.first_column, blank.first_column + blank.columns)
    rows = range(blank.first_row, blank.first_row + blank.rows)
    return Draft("blank", layout, {(column, row): DraftHex(blank.terrain) for column in columns for row in rows})
