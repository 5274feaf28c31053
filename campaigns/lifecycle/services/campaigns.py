"""Starts a campaign that is ready to play: a map, and a provisioned party on it."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from django.db import transaction

from campaigns.access.locks import lock_campaign
from campaigns.access.models import Campaign, Role, User
from campaigns.access.services.campaigns import create_campaign
from campaigns.access.services.seats import add_seat
from campaigns.common.exceptions import BadFile
from campaigns.mapmaking.editor.patches import Patches
from campaigns.mapmaking.imports.attachments import Attachments
from campaigns.mapmaking.imports.sources import draft_for
from campaigns.mapmaking.models import Import
from campaigns.mapmaking.schemas.imports import ImportChoices, NewParty
from campaigns.mapmaking.services.imports import begin_import
from campaigns.maps.drafts import ColumnsUnclear, Draft
from campaigns.maps.open_land import open_land
from campaigns.maps.services.maps import create_map
from campaigns.parties.models import Party
from campaigns.play.services.outfits import set_out, sheets_for
from rules.core.referee_orders import MemberSheet

BYTES_READ_AT_ONCE = 32 * 1024
HEXES_STORED_AT_ONCE = 2_500


@contextmanager
def creating_campaign(name: str, ruleset: str, referee: User | None) -> Iterator[Campaign]:
    """Creates a campaign, and deletes it if the block fails.

    A big map is stored in batches, not in one transaction, so the referee gets a seat only at the end.
    """
    campaign = create_campaign(name, ruleset, None)
    try:
        yield campaign
        if referee:
            add_seat(campaign, name=str(referee), role=Role.REFEREE, audience=campaign.referees, user=referee)
    except BaseException:
        Campaign.objects.filter(pk=campaign.pk).delete()
        raise


def add_map_and_party(campaign: Campaign, draft: Draft, party: str, hex: str, members: Sequence[MemberSheet]) -> Party:
    attachments = Attachments(campaign, draft, None, Patches())
    map = create_map(campaign, campaign.name, draft)
    with transaction.atomic():
        lock_campaign(campaign.pk)
        attachments.write(map)
    return set_out(map, party, hex, members)


def add_or_import_map(
    campaign: Campaign, choices: ImportChoices, data: bytes | None, party: NewParty, look_first: bool
) -> Import | None:
    """A small map that leaves nothing to decide is ready to play at once. Any other becomes an import."""
    draft = None if look_first else _small_draft(campaign, choices, data)
    start = _start_on(campaign, draft, party) if draft and _is_settled(draft) else None
    if not (draft and start):
        return begin_import(campaign, campaign.name, choices, data, party)
    add_map_and_party(campaign, draft, party.name, start, sheets_for(campaign.game, party.characters))
    return None


def _small_draft(campaign: Campaign, choices: ImportChoices, data: bytes | None) -> Draft | None:
    size = choices.generate or choices.blank
    if len(data or b"") > BYTES_READ_AT_ONCE or (size and size.columns * size.rows > HEXES_STORED_AT_ONCE):
        return None
    try:
        return draft_for(campaign, choices, data or b"")
    except ColumnsUnclear:
        return None


def _is_settled(draft: Draft) -> bool:
    unknown_words = any(not terrain for _, terrain, _ in draft.terrain_words())
    doubts = unknown_words or draft.warnings or draft.columns or draft.pictures  # a picture may prove unreadable
    return len(draft.hexes) <= HEXES_STORED_AT_ONCE and not doubts


def _start_on(campaign: Campaign, draft: Draft, party: NewParty) -> str | None:
    try:
        return party.hex or open_land(draft, campaign.game.terrains)
    except BadFile:
        return None
