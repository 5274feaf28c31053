"""What links to a page or a hex. The index finds the notes that use one of its names, and each is then followed."""

import uuid
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from django.db.models import UUIDField

from campaigns.common.compiled import CompiledQuery, Parameter
from campaigns.maps.areas import Area
from campaigns.maps.cache import cached_places
from campaigns.maps.links import Link, links_of
from campaigns.maps.models import Feature, Map, MapHex, Page
from campaigns.maps.selectors.links import Destination, destinations
from campaigns.search import sources
from campaigns.search.index import Lookup, catch_up, is_a_backlog, is_key_indexed, may_find
from campaigns.search.models import Document
from campaigns.search.results import Result, of_feature, of_hex, of_page
from campaigns.search.schemas import Hit
from campaigns.search.words import Query, Term

MOST_MENTIONS = 200
"""Of each kind: pages, features and hexes."""

_MAPS = CompiledQuery(Map.objects.filter(campaign=Parameter("campaign", UUIDField)))


@dataclass(frozen=True)
class _Note:
    result: Result
    map: Map | None
    links: list[Link]


def index_the_key(campaign_id: uuid.UUID, *, patient: bool = True) -> bool:
    """Call it before looking for mentions. Unless `patient`, it gives False if much is new, as after a large import."""
    if is_key_indexed(campaign_id):
        return True
    maps = [map.pk for map in _MAPS.all(campaign=campaign_id)]
    if not patient and is_a_backlog(Document.objects.filter(scope__in=maps)):
        return False
    catch_up([campaign_id, *maps])
    return True


def mentions_of_page(page: Page) -> list[Hit]:
    return _mentions(page.campaign_id, Destination(page=page.pk), [page.name, *page.aliases])


def mentions_of_hex(map: Map, label: str) -> list[Hit]:
    column, row = map.naming.parse(label)
    place = cached_places(map, Area.at(column, row)).get(map.grid.hex_at(column, row))
    features = [feature.name for feature in place.features] if place else []
    return _mentions(map.campaign_id, Destination(map=map, hex=label), [label, map.naming.of(column, row), *features])


def _mentions(campaign_id: uuid.UUID, subject: Destination, names: Iterable[str]) -> list[Hit]:
    notes, hits = list(_notes_with(campaign_id, set(map(sources.link_word, names)))), []
    for own in dict.fromkeys(note.map for note in notes):
        there = [note for note in notes if note.map == own]
        leads = destinations(campaign_id, (link for note in there for link in note.links), own)
        for note in there:
            link = next((link for link in note.links if leads.get(link.target) == subject), None)
            if link and Destination(note.result.page, own, note.result.hex or "") != subject:
                hits.append(note.result.hit(Query(link.shown)))
    return hits


def _notes_with(campaign_id: uuid.UUID, words: set[str]) -> Iterator[_Note]:
    def lookup(source: sources.Source, scopes: Iterable[uuid.UUID]) -> Lookup:
        return Lookup(source, list(scopes), ["links"], *([Term(word)] for word in words))

    def using(text: str) -> list[Link]:
        return [link for link in links_of(text) if not words.isdisjoint(map(sources.link_word, link.keys))]

    maps = {map.pk: map for map in _MAPS.all(campaign=campaign_id)}
    pages = lookup(sources.PAGES, [campaign_id])
    features, hexes = lookup(sources.FEATURES, maps), lookup(sources.HEXES, maps)
    if not may_find(pages, features, hexes):
        return
    for page in pages.first(MOST_MENTIONS, Page.objects.all()):
        yield _Note(of_page(page), None, using(page.text))
    for feature in features.first(MOST_MENTIONS, Feature.objects.all()):
        yield _Note(of_feature(feature, maps[feature.map_id]), maps[feature.map_id], using(feature.notes))
    for hex in hexes.first(MOST_MENTIONS, MapHex.objects.all()):
        yield _Note(of_hex(hex, maps[hex.map_id]), maps[hex.map_id], using(hex.notes))
