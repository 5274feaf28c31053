"""Every picture that a referee can show, with where each is kept, and the one that a line of the log showed."""

import uuid

from campaigns.access.models import Campaign
from campaigns.maps.selectors.handouts import features_pictured, handouts_for
from campaigns.play.presenters.page import Context, PageContext


def shelf(page: PageContext) -> Context:
    """The newest first, since that is the one that was just added."""
    handouts = list(handouts_for(page.seat).select_related("page").defer("page__text").reverse())
    features, shelved = features_pictured(handouts), []
    for each in handouts:
        hex = each.map and each.label and each.map.naming.shown(each.label)
        if each.map and each.map_id != page.party.map_id:
            hex = f"{hex} of {each.map.name}"
        shelved.append((each, features.get(each.pk) or hex or each.page or ""))
    return {"shelf": shelved}


def picture_shown(campaign: Campaign, kind: str, id: str, words: str) -> Context:
    """Nothing, unless an event's subject is a picture which the campaign still has."""
    try:
        pk = uuid.UUID(id) if kind == "handout" else None
    except ValueError:  # a campaign file may hold any text there
        pk = None
    return {"seen": [(handout, words) for handout in campaign.handouts.filter(pk=pk)] if pk else []}
