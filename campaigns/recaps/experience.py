"""The XP that a session has earned, and who shares it."""

from dataclasses import dataclass

from campaigns.parties.models import Party
from campaigns.parties.services import load_party
from campaigns.play.history import memories
from campaigns.play.selectors.log import entries_of, events_of
from campaigns.recaps.stories import Story
from rules.core.limits import EXPERIENCE_POINTS
from rules.core.members import Member
from rules.core.outcome import Gist
from rules.core.prices import CP_IN
from rules.core.referee_orders import AwardXp
from rules.core.refusal import unknown
from rules.expedition.experience import shares_in_words, shares_of


@dataclass(frozen=True)
class Earnings:
    encounters: int
    treasure: int
    owed: int
    """Of the last recap's, if that award was undone. Below 0 for what has been awarded since, without a recap."""

    @property
    def total(self) -> int:
        return min(max(0, self.encounters + self.treasure + self.owed), EXPERIENCE_POINTS)


def treasure_in(story: Story) -> list[Gist]:
    """What the party set out with is none, and nor is what the referee took back."""
    found: list[Gist] = []
    for day, event in story.events("loaded", "unloaded"):
        if event.gist and event.type == "loaded" and (day.number or day.has("encounter_closed")):
            found.append(event.gist)
        elif event.gist in found:
            found.remove(event.gist)
    return found


def earnings_in(story: Story) -> Earnings:
    party = story.party
    # The referees' log, since an award may wait behind the curtain. No word of the recap comes from it.
    awards = entries_of(party, referee=True).filter(
        order__seq__gt=story.since.seq, played__order__type=AwardXp.type_name()
    )
    given = sum(event.gist.xp for entry in awards for event in events_of(entry, referee=True) if event.gist)
    promised = story.earlier[-1].xp if story.earlier and party.is_active else 0
    if given < promised and story.since.seq and not party.entries.filter(order__seq=story.since.seq).exists():
        # Some of what earned it was undone too, and may have been played again.
        return earnings_in(Story(party, story.earlier[:-1]))
    value = sum(gist.value for gist in treasure_in(story))
    return Earnings(
        encounters=sum(event.gist.xp for _, event in story.events("encounter_closed") if event.gist),
        treasure=int(value * party.campaign.game.rules.experience.xp_for_gp / CP_IN["gp"]),
        owed=promised - given,
    )


def people_of(party: Party) -> tuple[Party, list[Member]]:
    """The party's people as its players know them, and the party or town that has their sheets now."""
    known = party.as_released()
    if known.is_active or not known.heir or known.state == "abandoned":
        return party, [member for member in load_party(known).members if member.is_person and known.is_active]
    last = next(memory for memory in memories(party) if memory.before.party.state == "active")
    keys = {member.key for member in last.before.party.members if member.is_person}
    return known.heir, [member for member in load_party(known.heir.as_released()).members if member.key in keys]


def xp_in_words(party: Party, total: int, names: list[str]) -> str:
    people = {member.name: member for member in people_of(party)[1]}
    if strangers := [name for name in names if name not in people]:
        raise unknown("member", strangers[0], people)
    shares = shares_of(party.campaign.game.rules, total, [people[name] for name in dict.fromkeys(names)])
    return shares_in_words(total, shares)
