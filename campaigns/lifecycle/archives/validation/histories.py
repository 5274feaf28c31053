"""Rebuilds and validates the parties in a campaign file's logs, redos and feeds, once their rows are stored."""

import uuid
from collections.abc import Iterator
from itertools import groupby
from typing import TypeVar

from django.db.models import Model, QuerySet

from campaigns.access.models import Campaign
from campaigns.common.batches import batched
from campaigns.common.chains import State, follow
from campaigns.common.json_text import from_json, to_json
from campaigns.common.patches import is_whole
from campaigns.feeds.models import Message
from campaigns.lifecycle.archives.reader import Archive, errors_in
from campaigns.lifecycle.archives.validation.base import ANY_PARTY, read_as, require
from campaigns.parties.upgrades import upgraded
from campaigns.play.before_images import Holder, patch_in
from campaigns.play.models import Entry, Redo
from campaigns.play.redos import holders_in
from rules.core.outcome import Outcome, Stage
from rules.core.party import Party

Row = TypeVar("Row", bound=Model)

_ROWS_AT_A_TIME = 50


def validate_histories(campaign: Campaign, archive: Archive) -> Iterator[None]:
    """Yields now and then, for the import to show that it is alive. Each check yields the bytes that it rebuilt."""
    for check in (_logs, _redos, _feeds):
        for count, size in enumerate(check(campaign), 1):
            archive.count_rebuilt(size)
            if not count % _ROWS_AT_A_TIME:
                yield


def _logs(campaign: Campaign) -> Iterator[int]:
    for party in campaign.parties.all():
        state = None
        for entry in _each(Entry.objects.filter(party=party).order_by("number")):
            with errors_in(f"entries.jsonl, day {entry.day} of {party.name!r}"):
                state = stage = _followed(state, entry.before)
                yield _check_party(entry.before, state)
                for holder in entry.stages or ():
                    stage = follow(stage, patch_in(holder))
                    yield _check_party(holder, stage)
                    read_as(Stage, holder | {"party": ANY_PARTY})


def _redos(campaign: Campaign) -> Iterator[int]:
    for redo in _each(Redo.objects.filter(order__campaign=campaign), 1):
        with errors_in("redos.jsonl"):
            state = None
            for holder in holders_in(redo.outcome):
                state = follow(state, patch_in(holder))
                yield _check_party(holder, state)
                holder["party"] = ANY_PARTY  # so that only one is in memory at a time
            require(read_as(Outcome, redo.outcome).is_redone, "it has nothing to redo")


def _feeds(campaign: Campaign) -> Iterator[int]:
    patched = Message.objects.filter(audience__campaign=campaign, about__isnull=False)
    rows = _each(patched.order_by("audience_id", "about", "seq"))
    for _, chain in groupby(rows, lambda row: (row.audience_id, row.about)):
        state = None
        for message in chain:
            with errors_in(f"messages.jsonl, message {message.seq}"):
                patch = from_json(message.patch or "")
                state = _bounded(follow(state, patch))
                require(isinstance(state.value, dict) and "map" in state.value, "it holds no party")
            yield 0 if is_whole(patch) else state.size


def _each(rows: QuerySet[Row], size: int = _ROWS_AT_A_TIME) -> Iterator[Row]:
    """With no cursor left open in between, which on SQLite would keep the importer from writing."""
    for keys in batched(list(rows.values_list("pk", flat=True)), size):
        found = rows.model._base_manager.in_bulk(keys)
        yield from (found[key] for key in keys)


def _followed(state: State | None, holder: Holder) -> State:
    require("party" in holder or isinstance(holder["patch"], dict), "a change to a party should be an object")
    return _bounded(follow(state, patch_in(holder)))


def _bounded(state: State) -> State:
    # Twice the size, since a database may write the same numbers a little differently.
    require(not state._replace(size=2 * state.size).is_overdue, "too many changes come between two whole parties")
    return state


def _check_party(holder: Holder, state: State) -> int:
    party = read_as(Party, upgraded(state.value))
    for member in (*party.members, *(member for member, _ in party.fetched)):
        read_as(uuid.UUID | None, member.player)
    return 0 if "party" in holder else len(to_json(state.value))
