"""Pages, the links that lead to them, and what mentions each."""

import re
from html import unescape

from django.urls import reverse

from campaigns.maps.drafts import Draft, DraftFeature, DraftHex
from campaigns.maps.services import pages
from campaigns.maps.services.maps import create_map, relabel_map
from rules.core.hexes import Labels, Layout

HTMX = {"HX-Request": "true"}


def links(html):
    """The address of each, by its words."""
    found = re.findall(r'<a href="([^"]*)" data-(?:page|hex)="[^>]*>([^<\n]*)</a>', html)
    return {unescape(words): unescape(address) for address, words in found}


def address(study, page):
    return reverse("page", args=[study.map.campaign_id, page])


def test_each_of_obsidians_forms_leads_to_the_page_and_is_a_mention(study):
    page = study.page("Élise d'Or", aliases=["Lise"])
    forms = {
        "[[élise D\u2019or]]": "élise D\u2019or",
        "[[Élise d'Or|her]]": "her",
        "[[Élise d'Or#Debts]]": "Élise d'Or",
        "![[People/Élise d'Or.md#^a1]]": "Élise d'Or",
        "| a |\n|---|\n| [[Lise\\|she]] |": "she",
    }
    for notes, words in forms.items():
        study.key("0101", notes=notes)
        assert links(study.panel("0101")) == {words: address(study, page)}
        assert study.mentions(page) == ["Hex 0101"]
    study.key("0101", notes="Élise d'Or [[roll: Lise]] [[0909]] ![[Lise.png]] [[#Debts]]")
    assert (links(study.panel("0101")), study.mentions(page)) == ({}, [])


def test_a_link_to_nothing_opens_the_form_that_makes_its_page(study):
    study.key("0101", notes="Held by [[Baron & Son|them]].")
    new = links(study.panel("0101"))["them"]
    assert 'value="Baron &amp; Son"' in study.client.get(new).text
    assert not study.ask("get", "pages/")["results"]

    panel = study.client.post(new, {"name": "Baron & Son", "text": "Rich."}, headers=HTMX).text

    assert "Held by them." in panel
    assert links(study.panel("0101"))["them"] == address(study, study.ask("get", "pages/")["results"][0]["id"])


def test_links_outlast_a_rename_until_another_page_takes_the_name(study):
    page = study.page("Baron")
    study.key("0101", notes="[[Baron]]")
    for name in ("Count", "Duke", "DUKE"):
        renamed = study.ask("patch", f"pages/{page}/", name=name)
    assert renamed["aliases"] == ["Baron", "Count"]
    assert (links(study.panel("0101")), study.mentions(page)) == ({"Baron": address(study, page)}, ["Hex 0101"])
    assert study.found("count") == ["DUKE"]
    heir = study.page("Baron")
    assert (study.mentions(page), study.mentions(heir)) == ([], ["Hex 0101"])
    study.ask("delete", f"pages/{heir}/", 204)
    assert study.mentions(page) == ["Hex 0101"]


def test_a_mention_in_a_list_is_quoted_without_its_bullets(study):
    page = study.page("Baron")
    study.key("0101", notes="- A well-kept inn\n  * [[Baron]] drinks here")
    (hit,) = study.ask("get", f"pages/{page}/mentions/")["results"]
    assert hit["snippet"] == "A well-kept inn Baron drinks here"


def test_a_hex_is_mentioned_by_its_number_or_its_features_and_only_on_its_own_map(cast, study):
    hexes = {(3, 3): DraftHex("plains", notes="[[Old Tower]]"), (1, 1): DraftHex("plains", notes="[[0303]]")}
    hexes[3, 3].features.append(DraftFeature("Große Höhle"))
    far = create_map(cast.campaign, "Far", Draft("test", Layout.EVEN_Q, hexes))
    relabel_map(study.map, Labels.LETTERS)
    study.key("0101", notes="[[c3]]")
    study.key("0303", notes="[[Old Tower]], itself")
    study.page("Near", "[[3.3]]")
    away = study.page("Away", "[[Far/0303]] [[GROSSE HÖHLE]]")

    assert sorted(study.mentions(hex="0303")) == ["Hex 0303", "Hex A1", "Near"]
    assert "Mentioned in" in study.panel("0303")
    there = f"{reverse('editor', args=[cast.campaign.pk, far.pk])}#hex=0303"
    assert links(study.client.get(address(study, away)).text) == {"0303": there, "GROSSE HÖHLE": there}


def test_a_bad_name_or_one_too_many_is_refused_with_the_reason(study, monkeypatch):
    page = study.page("Église")
    for name, reason in (("ÉGLISE ", "already a page called Église"), ("A|B", "links use those"), (" ", "at least")):
        assert reason in str(study.ask("post", "pages/", 400, name=name)["fields"]["name"])
    for typed, reason in (({"name": "A", "aliases": "B | #C"}, "links use those"), ({"name": "église"}, "already a")):
        refused = study.client.post(reverse("new-page", args=[study.map.campaign_id]), typed)
        assert (refused.status_code, reason in refused.text) == (400, True)
    monkeypatch.setattr(pages, "PAGES_IN_A_CAMPAIGN", 1)
    assert "1 pages at most" in str(study.ask("post", "pages/", 400, name="Another"))
    assert [each["id"] for each in study.ask("get", "pages/")["results"]] == [page]


def test_the_form_writes_only_what_was_changed_and_warns_of_another_referees_edit(study):
    page = study.page("Baron", "Old.")
    shown = {"name": "Baron", "kind": "", "aliases": "", "text": "Old."}
    form = shown | {f"initial-{name}": value for name, value in shown.items()}
    study.ask("patch", f"pages/{page}/", text="Theirs.")

    assert "Another referee" in study.client.post(address(study, page), form | {"text": "Mine."}).text
    study.client.post(address(study, page), form | {"name": "Count", "aliases": "Odo |"})

    saved = {"id": page, "name": "Count", "aliases": ["Odo", "Baron"], "kind": "", "text": "Theirs."}
    assert study.ask("get", f"pages/{page}/") == saved
    assert "is deleted" in study.client.post(address(study, page), {"remove": "yes"}, headers=HTMX).text
    study.ask("get", f"pages/{page}/", 404)


def test_words_typed_into_a_page_that_was_deleted_meanwhile_are_offered_as_a_new_one(study):
    study.ask("delete", f"pages/{(page := study.page('Baron'))}/", 204)
    answer = study.client.post(address(study, page), {"name": "Baron", "text": "An hour of work."}, headers=HTMX)
    assert (answer.status_code, "An hour of work." in answer.text, "pages/new/" in answer.text) == (409, True, True)
