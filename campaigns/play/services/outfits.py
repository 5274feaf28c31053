"""Starting a party on a map, with what it needs to set out."""

import re
from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction

from django.db import transaction

from campaigns.access.locks import lock_campaign
from campaigns.common.exceptions import BadFile, Refused
from campaigns.maps.areas import Area
from campaigns.maps.models import Map
from campaigns.maps.open_land import open_land
from campaigns.maps.selectors.drafts import draft_of
from campaigns.parties.models import Party
from campaigns.play.services.new_parties import found_party
from rules.core.members import PERSON
from rules.core.muster import read_muster
from rules.core.referee_orders import MemberSheet
from rules.core.refusal import Refusal
from rules.expedition.ruleset import Ruleset

STAND_INS = ("Fighter", "Cleric", "Mage", "Thief")
_HIT_POINTS = re.compile(r"(?<=[^\s,;])[\s,;]+(\d{1,4}) ?hp$", re.IGNORECASE | re.ASCII)
_HEXES_ROUND_THE_MIDDLE = 40
_USUAL_GEAR = Fraction(2)
_PEOPLE_A_MULE = 6


def open_land_on(map: Map) -> str:
    """The middle of a large map is usually enough, and far quicker to read."""
    middle = Area.at((map.first_column + map.last_column) // 2, (map.first_row + map.last_row) // 2)
    terrains = map.campaign.game.terrains
    with suppress(BadFile):
        return open_land(draft_of(map, middle.widened(_HEXES_ROUND_THE_MIDDLE)), terrains)
    try:
        return open_land(draft_of(map), terrains)
    except BadFile as error:
        raise Refused(f"{error} Paint some in the editor first.") from error


@transaction.atomic
def set_out(map: Map, name: str, hex: str, members: Sequence[MemberSheet], date: int = 0) -> Party:
    campaign = lock_campaign(map.campaign_id)
    if not campaign.maps.filter(pk=map.pk).exists():
        raise Refused(f"{map.name} has been deleted.")
    return found_party(campaign, map, name=name, hex=hex, members=members, outfitted=True, date=date)


def sheets_for(ruleset: Ruleset, characters: Sequence[str]) -> list[MemberSheet]:
    """Those who bring no animal of their own get mules."""
    sheets = [sheet for line in characters or STAND_INS for sheet in _read(ruleset, line)]
    if any(sheet.kind != PERSON for sheet in sheets):
        return sheets
    mules = ["Mule", *(f"Mule {n + 1}" for n in range(1, len(sheets) // _PEOPLE_A_MULE + 1))]
    return sheets + [MemberSheet(name=name, kind="mule") for name in mules]


def _read(ruleset: Ruleset, line: str) -> list[MemberSheet]:
    """From "Ada", or "Ada, 10 hp, survival +4". Words that the sheet has no place for stay in the name."""
    kinds = {id: kind.name for id, kind in ruleset.rules.kinds.items()}
    with suppress(Refusal):
        muster = read_muster(_HIT_POINTS.sub(r", \1 hp", line), kinds, ruleset.rules.sheet)
        if not muster.unread:
            return [_with_gear(sheet) for sheet in muster.sheets]
    hp = _HIT_POINTS.search(line)
    sheet = {"name": line[: hp.start()], "hp": int(hp[1])} if hp else {"name": line}
    return [_with_gear(MemberSheet.model_validate(sheet))]


def _with_gear(sheet: MemberSheet) -> MemberSheet:
    unsaid = sheet.kind == PERSON and "gear" not in sheet.model_fields_set
    return sheet.model_copy(update={"gear": _USUAL_GEAR}) if unsaid else sheet
