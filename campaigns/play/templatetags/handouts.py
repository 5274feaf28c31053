"""Pictures in the key, the log and the journal."""

from django import template

from campaigns.access.models import Campaign
from campaigns.maps.models import Handout, Map
from campaigns.maps.selectors.handouts import handouts_in
from campaigns.parties.models import Party
from campaigns.play.presenters import handouts
from campaigns.play.selectors.handouts import handouts_seen_by
from rules.core.hexes import parse_label
from rules.core.schemas import SubjectView

register = template.Library()


@register.simple_tag
def handouts_of_hex(map: Map, label: str) -> dict[str, list[Handout]]:
    return handouts_in(map, *parse_label(label))


@register.filter
def on_feature(of_hex: dict[str, list[Handout]], feature_id: object) -> list[Handout]:
    """With an empty id, those on the hex itself."""
    return of_hex.get(str(feature_id), [])


@register.inclusion_tag("play/handouts/shown.html")
def picture_shown(campaign: Campaign, about: SubjectView, words: str) -> dict[str, object]:
    return handouts.picture_shown(campaign, about.kind, about.id, words)


@register.inclusion_tag("play/handouts/shown.html")
def pictures_seen_earlier(party: Party) -> dict[str, object]:
    return {"seen": handouts_seen_by(party, only_earlier=True), "heading": "Seen before setting out"}
