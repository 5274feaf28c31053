"""Referees' notes: Markdown, in which [[0402]], [[Name]] and [[Name|other words]] link to hexes."""

import re
from collections.abc import Iterable, Mapping

import nh3
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline

from campaigns.maps.models import Map
from campaigns.maps.search import labels_of

MOST_LINKS = 400
_LINK = re.compile(r"\[\[([^\[\]|\n]{1,120})(?:\|([^\[\]\n]{1,120}))?\]\]")
_ATTRIBUTES = {"a": {"href", "title", "data-hex"}, "span": {"class", "title"}, "ol": {"start"}}


def links_in(map: Map, notes: Iterable[str]) -> dict[str, str]:
    """Where the links in some notes lead, looked up together."""
    targets = dict.fromkeys(link[1].strip() for text in notes for link in _LINK.finditer(text))
    return labels_of(map, list(targets)[:MOST_LINKS]) if targets else {}


def render_notes(text: str, links: Mapping[str, str]) -> SafeString:
    html = _MARKDOWN.render(text, {"links": links})
    return mark_safe(nh3.clean(html, attributes=_ATTRIBUTES, url_schemes={"http", "https", "mailto"}))


def _hex_link(state: StateInline, silent: bool) -> bool:
    link = _LINK.match(state.src, state.pos, state.posMax)
    if not link:
        return False
    if not silent:
        label, words = state.env["links"].get(link[1].strip()), (link[2] or link[1]).strip()
        state.push("html_inline", "", 0).content = (
            format_html('<a href="#" data-hex="{0}" title="Hex {0}">{1}</a>', label, words)
            if label
            else format_html('<span class="dead-link" title="Nothing on this map has that name">{}</span>', words)
        )
    state.pos = link.end()
    return True


# No pictures: opening a hex should not tell another site about it.
_MARKDOWN = MarkdownIt("js-default", {"breaks": True}).disable("image")
_MARKDOWN.inline.ruler.before("link", "hex_link", _hex_link)
