"""Referees' notes: Markdown, in which [[0402]], [[Name]] and [[Name|other words]] link to hexes and pages.

[[roll: Rumours]] and [[roll openly: Rumours]] roll on a table. Dice are buttons, and a quotation is to read aloud.
"""

import json
import re
from collections.abc import Iterable, Mapping

import nh3
from django.utils.html import format_html, linebreaks
from django.utils.safestring import SafeString, mark_safe
from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from campaigns.maps.links import LINK, Link, links_of
from campaigns.maps.models import Map, Page
from campaigns.maps.note_dice import with_dice
from campaigns.maps.selectors.links import Destination, Destinations, destinations
from rules.core.limits import DICE_LINKED_IN_A_NOTE

_STEPS_A_CHARACTER = 2
"""How much parsing a note may take. Prose takes a tenth of this, and a list of single letters most of it."""
_MOST_CELLS = 20_000
_MOST_DEPTH = 100
_MOST_CHARACTERS_IN_ADDRESSES = 200_000
_ROLL = re.compile(r"roll( openly)?: *(\S.*)", re.IGNORECASE)
_LABEL = re.compile(r"\[(?:\\.|[^\[\]]|\[\[[^\[\]]*+\]\]|\[[^\[\]]*+\]){0,1000}+\]")
_BRACKETS = re.compile(r"\[{1,1000}(?=\[{3})|\[")
_ATTRIBUTES = {
    "a": {"href", "title", "class", "data-hex", "data-map", "data-page"},
    "span": {"class", "title"},
    "ol": {"start"},
    "button": {"type", "class", "title", "data-order", "data-with", "data-dice"},
}


class _TooCostly(Exception):
    """The note is too costly to render. A short Markdown text can take seconds to parse, or make megabytes of HTML."""


def links_in(map: Map, notes: Iterable[str]) -> Destinations:
    """Where the links in some of a map's notes lead, looked up together."""
    return destinations(map.campaign_id, (link for text in notes for link in links_of(text)), map)


def links_on(page: Page) -> Destinations:
    return destinations(page.campaign_id, links_of(page.text), None)


def render_notes(text: str, links: Mapping[str, Destination]) -> SafeString:
    """A note that would cost too much as Markdown is shown as it was typed."""
    if not text:
        return SafeString()
    env = {"links": links, "steps_left": _STEPS_A_CHARACTER * len(text) + 100}
    try:
        _check_tables(text)
        tokens = _MARKDOWN.parse(text, env)
        _check_output(tokens)
    except _TooCostly:
        return mark_safe(linebreaks(text, autoescape=True))
    _make_dice_buttons(tokens)
    html = _MARKDOWN.renderer.render(tokens, _MARKDOWN.options, env)
    return mark_safe(
        nh3.clean(
            html, tags=nh3.ALLOWED_TAGS | {"button"}, attributes=_ATTRIBUTES, url_schemes={"http", "https", "mailto"}
        )
    )


def _make_dice_buttons(tokens: list[Token]) -> None:
    left, in_link = DICE_LINKED_IN_A_NOTE, False
    for token in (child for each in tokens for child in each.children or ()):
        in_link = token.type == "link_open" or (in_link and token.type != "link_close")
        if token.type == "text" and not in_link:
            token.type, token.content = "html_inline", with_dice(token.content, left)
            left -= token.content.count("<button")


def _check_tables(text: str) -> None:
    """The parser fills every short row out to its heading's width, in one step."""
    cells = width = 0
    for line in text.replace("\r\n", "\n").replace("\r", "\n").split("\n"):
        width = max(width, line.count("|")) if line.strip(" \t") else 0
        cells += width
    if cells > _MOST_CELLS:
        raise _TooCostly


def _check_output(tokens: list[Token]) -> None:
    """Limits the output: each use of a reference repeats its URL, and sanitising nested emphasis is quadratic."""
    inline = [child for token in tokens for child in token.children or ()]
    addresses = sum(len(str(value)) for token in inline for value in token.attrs.values())
    if addresses > _MOST_CHARACTERS_IN_ADDRESSES or any(token.level > _MOST_DEPTH for token in inline):
        raise _TooCostly


def _count_step(state: StateBlock | StateInline, *place: object) -> bool:
    """A parser rule that matches nothing. It runs before each step, to enforce the limit on steps."""
    state.env["steps_left"] -= 1
    if state.env["steps_left"] < 0:
        raise _TooCostly
    return False


def _hex_link(state: StateInline, silent: bool) -> bool:
    link = LINK.match(state.src, state.pos, state.posMax)
    if not link:
        return False
    if not silent and (roll := _ROLL.fullmatch(link[1].strip())):
        state.push("html_inline", "", 0).content = format_html(
            '<button type="button" class="roll-link" title="Roll on {} {}" '
            'data-order="roll_table" data-with="{}">{}</button>',
            roll[2],
            "in the open" if roll[1] else "secretly",
            json.dumps({"table": roll[2], "openly": bool(roll[1])}),
            (link[2] or roll[2]).strip(),
        )
    elif not silent:
        state.push("html_inline", "", 0).content = _anchor(Link.of(link), state.env["links"])
    state.pos = link.end()
    return True


def _anchor(link: Link, links: Mapping[str, Destination]) -> SafeString:
    to, address = links.get(link.target), links.address(link) if isinstance(links, Destinations) else ""
    if to and to.map:
        html = '<a href="{}" data-hex="{}" data-map="{}" title="Hex {}">{}</a>'
        return format_html(html, address, to.hex, to.map.pk, to.map.naming.shown(to.hex), link.shown)
    if to:
        return format_html('<a href="{}" data-page="">{}</a>', address, link.shown)
    if address:
        html = '<a href="{}" data-page="" class="dead-link" title="Make a page for {}">{}</a>'
        return format_html(html, address, link.name, link.shown)
    return format_html('<span class="dead-link" title="Nothing has that name">{}</span>', link.shown)


def _stray_brackets(state: StateInline, silent: bool) -> bool:
    """The parser would seek the end of each `[` again from every `[` before it."""
    stray = _BRACKETS.match(state.src, state.pos, state.posMax)
    if not stray or _LABEL.match(state.src, state.pos, state.posMax):
        return False
    if not silent:
        state.pending += stray[0]
    state.pos = stray.end()
    return True


# No pictures: opening a hex should not tell another site about it.
_MARKDOWN = MarkdownIt("js-default", {"breaks": True}).disable("image")
_MARKDOWN.inline.ruler.before("link", "hex_link", _hex_link)
_MARKDOWN.inline.ruler.before("link", "stray_brackets", _stray_brackets)
_MARKDOWN.block.ruler.before("table", "step", _count_step, {"alt": ["paragraph", "reference", "blockquote", "list"]})
_MARKDOWN.inline.ruler.before("text", "step", _count_step)
