"""House rules as a TOML file, in the form that a scenario file gives them."""

import tomllib

import tomli_w
from django.core.files.uploadedfile import UploadedFile

from campaigns.access.models import Campaign
from campaigns.maps.drafts import MapFileError
from campaigns.maps.formats.decoding import decode
from campaigns.preparing.house_rules import replace_house_rules
from rules.core.house_rules import Tree

BYTES_IN_A_FILE = 200_000
# tomllib takes quadratic time over one long dotted name.
_DOTS_IN_A_LINE = 50


class RulesFileError(ValueError):
    pass


def write_rules(campaign: Campaign) -> str:
    written = tomli_w.dumps({"ruleset": campaign.ruleset, "rules": campaign.house_rules})
    return f"# Hexcrawl house rules. Whatever is not named here keeps its default.\n{written}"


def import_rules(campaign: Campaign, file: "UploadedFile[bytes]") -> tuple[Campaign, list[str]]:
    """The campaign with the file's house rules in place of its own, and any warnings."""
    rules, warnings = read_rules(file.read(BYTES_IN_A_FILE + 1), campaign.ruleset)
    return replace_house_rules(campaign, rules), warnings


def read_rules(data: bytes, ruleset: str) -> tuple[Tree, list[str]]:
    """The house rules and any warnings. The sections may stand under [rules] or by themselves."""
    if len(data) > BYTES_IN_A_FILE:
        raise RulesFileError(f"A file of house rules is limited to {BYTES_IN_A_FILE:,} bytes.")
    try:
        text, warnings = decode(data)
    except MapFileError as error:
        raise RulesFileError(str(error)) from None
    tree = _tree(text)
    if (named := tree.pop("ruleset", ruleset)) != ruleset:
        raise RulesFileError(f"The file is for the ruleset {named!r:.40}, and this campaign plays {ruleset!r}.")
    if not tree:
        raise RulesFileError("The file holds no house rules.")
    rules = tree.pop("rules", None)
    if rules is None:
        return tree, warnings
    if tree or not isinstance(rules, dict):
        raise RulesFileError(f"{next(iter(tree), 'rules')!r:.40} should be a section under [rules].")
    return rules, warnings


def _tree(text: str) -> Tree:
    for number, line in enumerate(text.split("\n"), 1):
        if line.count(".") > _DOTS_IN_A_LINE and not line.lstrip().startswith("#"):
            raise RulesFileError(f"Line {number} has more than {_DOTS_IN_A_LINE} dots, which no rule needs.")
    try:
        return tomllib.loads(text.replace("\xa0", " "))
    except RecursionError:
        raise RulesFileError("The file is nested too deeply.") from None
    except ValueError as error:
        raise RulesFileError(f"The file is not TOML: {error}.") from None
