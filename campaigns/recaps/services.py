"""Posting, changing and deleting a recap."""

import uuid

from django.db import transaction
from django.shortcuts import get_object_or_404

from campaigns.access.locks import lock_campaign
from campaigns.access.models import Seat
from campaigns.common.exceptions import Conflict, InvalidField
from campaigns.common.idempotency import record_done
from campaigns.journal.models import Recap
from campaigns.journal.permissions import check_referee
from campaigns.journal.schemas import CHARACTERS_IN_A_RECAP
from campaigns.journal.selectors import recaps_of
from campaigns.journal.services.recaps import announce_recap
from campaigns.parties.models import Party
from campaigns.parties.selectors import read_again
from campaigns.parties.services import load_party
from campaigns.play.services.orders import give_order
from campaigns.recaps.drafts import draft_of
from campaigns.recaps.experience import people_of, xp_in_words
from campaigns.recaps.pictures import picture_of
from campaigns.recaps.schemas import NewRecap, RecapChange
from campaigns.recaps.stories import Mark, Story
from rules.core.curtain_orders import Release
from rules.core.referee_orders import AwardXp
from rules.core.refusal import Refusal

RECAPS_OF_A_PARTY = 1_000


def end_session(referee: Seat, party: Party, new: NewRecap) -> Recap:
    """Call it outside a transaction, since drawing the picture takes a second."""
    check_referee(referee)
    story = Story(party)
    draft = draft_of(story)
    count, *through = map(int, (new.covers or draft.covers).split("-"))
    _check_room(party, count)
    mark = min(Mark(*through), story.through)
    xp, names = draft.xp if new.xp is None else new.xp, draft.members if new.members is None else list(new.members)
    text = "\n\n".join([new.text or draft.text, *([xp_in_words(party, xp, names)] if xp else [])])
    if len(text) > CHARACTERS_IN_A_RECAP:
        raise InvalidField("text", f"With its line of XP, a recap is limited to {CHARACTERS_IN_A_RECAP:,} characters.")
    recap = Recap(party=party, author=referee, by=referee.name, title=new.title or draft.title, text=text, xp=xp)
    recap.day, recap.through_seq, recap.through_lines = story.party.last_day, *mark
    recap.picture = picture_of(story)
    with transaction.atomic():
        lock_campaign(party.campaign_id)
        _check_room(party, count)
        recap.save()
        announce_recap(recap, new=True)
        if xp:
            _award(referee, read_again(party, referee=True), xp, names)
        record_done()
    return recap


def _check_room(party: Party, count_when_drafted: int) -> None:
    count = party.recaps.count()
    if count > count_when_drafted:
        raise Conflict("already_ended", "A recap has been posted since this one was drafted. It is in the journal.")
    if count >= RECAPS_OF_A_PARTY:
        raise Refusal("too_many_recaps", f"A party is limited to {RECAPS_OF_A_PARTY:,} recaps. Delete an old one.")


def _award(referee: Seat, party: Party, xp: int, names: list[str]) -> None:
    keeper, people = people_of(party)
    keeper = read_again(keeper, referee=True)
    true_names = {member.key: member.name for member in load_party(keeper).members} if keeper.is_active else {}
    members = [true_names.get(member.key, "") for member in people if member.name in names]
    if not (members and all(members)):
        raise Refusal("not_released", "The party has changed behind the curtain. Release that before sharing out XP.")
    order = give_order(referee, keeper, AwardXp(xp=xp, members=tuple(members)))
    if keeper.curtain and not keeper.released:  # the recap has told them already
        give_order(referee, keeper, Release(through=order.id))


@transaction.atomic
def change_recap(referee: Seat, party: Party, recap_id: uuid.UUID, changes: RecapChange) -> Recap:
    recap = _lock_for_editing(referee, party, recap_id)
    recap.reword(referee, changes.text)
    recap.title = changes.title or recap.title
    recap.save(update_fields=["title", "text", "edited_by"])
    announce_recap(recap)
    return recap


@transaction.atomic
def delete_recap(referee: Seat, party: Party, recap_id: uuid.UUID) -> None:
    recap = _lock_for_editing(referee, party, recap_id)
    announce_recap(recap, gone=True)
    recap.delete()


def _lock_for_editing(referee: Seat, party: Party, recap_id: uuid.UUID) -> Recap:
    lock_campaign(party.campaign_id)
    recap = get_object_or_404(recaps_of(party), id=recap_id)
    check_referee(referee)
    return recap
