"""What the routes for tables take and give."""

from typing import Literal

from pydantic import BaseModel, ConfigDict, Field, model_validator

from campaigns.common.api import Page
from rules.core.fields import Flag, Input
from rules.core.tables import Creature, Hazard, Link, Nothing, Result, Table, TableKind

Origin = Literal["starter", "changed", "own"]


class TableText(Input):
    text: str = Field(description="As it would be pasted in.", examples=["d2\n1 | Wolves | 2d4 | 12\n2 | -> sky"])
    replace: Flag = Field(False, description="Tables in the text may replace those that already have their names.")


class NewTable(TableText):
    kind: TableKind
    name: str = Field(description="That of a region or a terrain, for the table to serve it.")


class TableOutline(BaseModel):
    model_config = ConfigDict(from_attributes=True)

    kind: TableKind
    name: str
    origin: Origin
    terrains: list[str] = Field(description="The terrains that draw from it.")
    regions: list[str] = Field(description="The regions that draw from it.")
    linked_from: list[str]


class TablePage(Page[TableOutline]):
    regions_without: dict[str, list[str]] = Field(description="By kind, the regions that have no table.")


class ReadRow(BaseModel):
    least: int
    most: int
    kind: Literal["entry", "link", "nothing"]
    entry: Creature | Hazard | Link = Field(
        description="A row of only words is given as a creature, of which 0 appear."
    )


class ReadTable(BaseModel):
    dice: str
    rows: list[ReadRow] = Field(description="One for each run of results, so 00-49 on d100 gives two.")
    guesses: list[str] = Field(description="What the text left open, and how it was taken.")

    @model_validator(mode="before")
    @classmethod
    def _of_a_table(cls, table: object) -> object:
        if not isinstance(table, Table):
            return table
        rows = []
        for row in table.rows:
            entry = row.entry
            if isinstance(entry, Nothing | Result):
                entry = Creature(entry.name, "0", 0, entry.text, entry.columns)
            rows += [ReadRow(least=least, most=most, kind=row.kind, entry=entry) for least, most in row.spans]
        return {"dice": table.dice, "rows": rows, "guesses": table.guesses}


class WholeTable(TableOutline):
    text: str
    table: ReadTable = Field(description="The text as it was read.")
