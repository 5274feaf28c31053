"""What the routes for house rules take and give."""

from typing import Any

from pydantic import BaseModel, Field

from rules.core.fields import Input


class HouseRulesChange(Input):
    house_rules: dict[str, Any] = Field(examples=[{"rest": {"due_after": 6}}])


class HouseRules(BaseModel):
    ruleset: str
    house_rules: dict[str, Any] = Field(description="Only what differs from the defaults.")
    rules: dict[str, Any] = Field(description="Every rule as it is played.")
    defaults: dict[str, Any]


class ImportedRules(BaseModel):
    house_rules: dict[str, Any] = Field(description="What now differs from the defaults.")
    warnings: list[str] = Field(description="What had to be guessed to read the file.")
