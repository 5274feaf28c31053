from typing import Any

from django import template

from campaigns.maps.models import Map, Page
from campaigns.search.selectors.mentions import index_the_key, mentions_of_hex, mentions_of_page

register = template.Library()


@register.inclusion_tag("search/mentions.html")
def mentions(subject: Page | Map, label: str = "") -> dict[str, Any]:
    """Lists what links to a page, or to a hex of a map. The key never waits for a large import to be indexed."""
    if not index_the_key(subject.campaign_id, patient=False):
        return {"indexing": True}
    return {"hits": mentions_of_page(subject) if isinstance(subject, Page) else mentions_of_hex(subject, label)}
