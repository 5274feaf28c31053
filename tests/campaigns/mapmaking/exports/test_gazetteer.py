"""The booklet."""

import re

from django.urls import reverse
from django.utils.html import strip_tags

from campaigns.mapmaking.exports import gazetteer
from campaigns.maps.schemas import NewPage
from campaigns.maps.services.maps import create_map
from campaigns.maps.services.pages import create_page
from rules.core.hexes import Labels
from tests.campaigns.mapmaking.exports.test_api import export
from tests.campaigns.mapmaking.formats.test_vaults import vale


def words_of(response):
    return " ".join(strip_tags(response.text).split())


def test_it_gives_the_key_the_pages_and_an_index_in_the_maps_own_lettering(cast):
    map = create_map(cast.campaign, "Map", vale(Labels.LETTERS))
    create_page(cast.campaign, NewPage(**vale().pages[0].facts()))
    book = export(cast, map, "export", format="gazetteer")
    words = words_of(book)
    assert "D9 Hills Fen, civilized Wind. Who lives here?, B3, Fen. Who lives here? cave, shelter Only if" in words
    assert re.search(r"map, hexes [A-Z]\d+ to [A-Z]\d+, ", words)
    assert "Cytorrak Person Also The Baron Owns the pond (E5)" in words
    assert words.endswith("Index C Cytorrak D9 E Étang E5 W Who lives here? D9")
    assert set(re.findall(r'href="#([^"]+)"', book.text)) <= set(re.findall(r'id="([^"]+)"', book.text))

    handout = words_of(export(cast, map, "export", format="gazetteer", hide_secrets=True))
    assert "Wind." in handout
    assert not re.search("Cytorrak|Who lives|Eels", handout)


def test_players_get_one_of_their_chart(cast):
    create_page(cast.campaign, NewPage(name="Cytorrak"))
    url = reverse("export-chart", args=[cast.campaign.pk, cast.party.pk])
    words = words_of(cast.player.client.get(url, {"format": "gazetteer"}))
    assert f"A gazetteer {cast.party.name} Their chart on" in words
    assert "Cytorrak" not in words


def test_one_that_is_too_long_asks_for_an_area(cast, monkeypatch):
    monkeypatch.setattr(gazetteer, "ENTRIES_IN_A_GAZETTEER", 3)
    map = create_map(cast.campaign, "Map", vale())
    assert "A gazetteer holds 3 keyed hexes" in export(cast, map, "export", format="gazetteer").text
    assert "Eels." in export(cast, map, "export", format="gazetteer", first="0505", last="0909").text
