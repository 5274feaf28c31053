"""The posts that are not the party's log: a note, a proposal, a roll to make and a recap, each with a link."""

import uuid
from collections.abc import Iterator

from django.urls import reverse

from campaigns.access.addresses import configured_address
from campaigns.feeds.encoders import Body
from campaigns.journal.presenters import recap_lines
from campaigns.parties.models import Party
from campaigns.webhooks.discord import escape, lines_of

SUBJECTS = {"note": "Note", "proposals": "Proposal", "asks": "Rolls", "recap": "Recap"}


def is_notice(body: Body) -> bool:
    """Only what is new. A change to a note or a recap is not posted again."""
    return body["type"] in SUBJECTS and bool(body.get("new"))


def lines_for(body: Body, party: Party) -> Iterator[str]:
    journal = reverse("journal", args=[party.campaign_id, party.pk])
    match body:
        case {"type": "note", "note": dict(note)}:
            whose = f"{note['by']} writes" + ", for referees only" * note["secret"]
            yield from lines_of(f"{whose}:", "**{}**")
            yield from (line for text in note["text"].splitlines() for line in lines_of(text, "> {}"))
            yield from link("Open the journal", f"{journal}?day={note['day']}#day-{note['day']}")
        case {"type": "recap", "recap": dict(recap)}:
            yield from lines_of(recap["title"], "## {}")
            yield from _recap(recap["text"])
            yield from link("Open the journal", f"{journal}?day={recap['day']}#recap-{recap['id']}")
        case {"type": "proposals" | "asks" as type, "new": list(sentences)}:
            yield from (line for sentence in sentences for line in lines_of(sentence, "**{}**"))
            yield from link(
                "Roll" if type == "asks" else "Open the map", map_of(party.campaign_id, party.pk) + "#tab-day"
            )


def _recap(text: str) -> Iterator[str]:
    for count, block in enumerate(recap_lines(text)):
        for place, (lead, rest) in enumerate(block):
            first, *others = lines_of(rest) or [""]
            yield "\n" * bool(count and not place) + (f"**{escape(lead)}** " * bool(lead) + first).strip()
            yield from others


def map_of(campaign_id: uuid.UUID, party_id: uuid.UUID | str) -> str:
    """It leads a player to their map, and a referee to this party's table."""
    return f"{reverse('campaign', args=[campaign_id])}?party={party_id}"


def link(words: str, path: str) -> list[str]:
    """None on a server that has no address for other people."""
    address = configured_address()
    return [f"-# [{words}](<{address}{path}>)"] if address else []
