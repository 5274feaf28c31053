"""The referee's search. CI runs these on both databases, which must give the same."""

import re
from random import Random

import pytest
from django.db import connection

from campaigns.access.cleanup import clear_campaign
from campaigns.access.models import Campaign
from campaigns.journal.schemas import NewNote, NewPin
from campaigns.journal.services.notes import add_note
from campaigns.journal.services.pins import add_pin
from campaigns.maps.drafts import Draft, DraftFeature, DraftHex
from campaigns.maps.models import MapHex
from campaigns.maps.services.maps import create_map
from campaigns.search import index, sources, tasks, triggers
from campaigns.search.models import Document
from rules.core.hexes import Layout
from tests.campaigns.lifecycle.archives.saga import exported, imported
from tests.campaigns.mapmaking.editor.desks import plain
from tests.campaigns.search.conftest import Study
from tests.cast import Actor

# What is written, what is typed, and what is marked.
# ruff: noqa: RUF001
ALIKE = [
    ("L'Église noyée", "EGLISE", ["Église"]),
    ("L'E\u0301glise", "église", ["Église"]),
    ("Baron Cytorrak’s bandits", "bandit cytorrak", ["Cytorrak", "bandits"]),
    ("Die Große Straße", "grosse strass", ["Große", "Straße"]),
    ("Ærøskøbing", "aeroskobing", ["Ærøskøbing"]),
    ("Ο ΟΔΥΣΣΕΥΣ ἐν τῇ Ἰθάκῃ", "οδυσσεύς ιθακη", ["ΟΔΥΣΣΕΥΣ", "Ἰθάκῃ"]),
    ("İstanbul ve DİYARBAKIR", "ıstanbul diyarbakır", ["İstanbul", "DİYARBAKIR"]),
    ("Ёлки у реки", "елки", ["Ёлки"]),
    ("山の上に古い竜の巣がある", "竜の巣", ["竜の巣"]),
    ("北方有一条龙", "龙", ["龙"]),
    ("Orc営地", "orc 営地", ["Orc営地"]),
    ("ﾄﾞﾗｺﾞﾝの塔", "ドラゴン", ["ﾄﾞﾗｺﾞﾝ"]),
    ("산적들이 마을에 산다", "산적", ["산적"]),
    ("มีมังกรอยู่ในถ้ำ", "มังกร", ["มังกร"]),
    ("पुराना किला", "किला", ["किला"]),
    ("שָׁלוֹם", "שלום", ["שָׁלוֹם"]),
    ("A will-o'-the-wisp, 2d6", "wisp 2d", ["wisp", "2d6"]),
    ("hob\u00adgoblins AND NOT near", '"hobgoblins" AND (NOT* | \\', ["hob\u00adgoblins", "AND", "NOT"]),
    ("x" * 3000, "x" * 100, ["x" * 140]),
]
UNLIKE = [("the dragon", "ragon"), ("dragon", "dragon gold"), ("an ox", "o a"), ("古い竜", "竜古"), ("किला", "कला")]


def marked(hit):
    return [hit["snippet"][start:end] for start, end in hit["marks"]]


def test_a_word_is_found_whatever_its_case_accents_or_script(study):
    for written, typed, marks in ALIKE:
        study.key("0101", notes=written)
        assert [marked(hit) for hit in study.hits(typed)] == [marks], written
    for written, typed in UNLIKE:
        study.key("0101", notes=written)
        assert study.hits(typed) == [], written
    for nothing in ("", " ", "*", "'", "\u0301"):
        assert study.hits(nothing) == []


def test_everything_written_is_found_with_names_first_and_says_where_it_is(cast, study, referee):
    study.key("0101", description="An owl hoots.", region="Owl Wood")
    study.add("0202", "Owl")
    page = study.page("The Abbot", "Keeps an **owl**.")
    add_pin(cast.player.seat, cast.party, NewPin(hex="0404", text="Owls here"))
    add_note(cast.referee.seat, cast.party, NewNote(day=0, text="The owl spies.", secret=True))
    referee.play("encounter", name="Owlbear")

    hits = study.hits("owl")

    places = [("feature", "0202"), ("region", "0101"), ("page", None), ("hex", "0101"), ("pin", "0404"), ("note", None)]
    assert [(hit["kind"], hit["hex"]) for hit in hits] == [*places, ("event", None)]
    assert (hits[2]["page"], hits[2]["snippet"], hits[-1]["party"]) == (page, "Keeps an owl.", str(cast.party.pk))
    assert {study.client.get(hit["url"]).status_code for hit in hits} == {200}
    assert (study.found("0303"), study.found("0505")) == (["Old Tower"], ["Hex 0505"])
    referee.play("undo")
    assert study.found("owlbear") == []


def test_a_snippet_is_cut_around_the_match_in_the_longest_text(study):
    many = "".join(chr(0x20000 + n * 7919 % 40_000) for n in range(49_000))
    study.key("0101", notes=many[::-1])
    study.key("0101", description=f"{many[:40_000]} so {'and on ' * 99}a needle lies {'on ' * 99}")
    (hit,) = study.hits("needle")
    assert marked(hit) == ["needle"]
    assert re.fullmatch("…[a-z ]{20,30}needle lies[ on]{80,120} on…", hit["snippet"])


def test_every_word_of_the_longest_text_is_found_and_every_word_of_a_search_counts(study):
    many = "".join(map(chr, Random(1).choices(range(0x20000, 0x2A000), k=98_000)))
    study.key("0101", description=f"first {many[:49_000]}")
    study.key("0101", notes=f"{many[49_000:]} last [[0102]]")
    study.key("0102", notes=(letters := " ".join("abcdefghijklmnopqrstuvwxyz")))
    for words in ("last first", "las", many[-30:]):
        assert study.found(words) == ["Hex 0101"]
    assert study.found("first lasts") == study.found("la first") == study.found(f"{letters} first") == []
    assert study.found(letters) == ["Hex 0102"]
    assert len(study.ask("get", f"maps/{study.map.pk}/hexes/0102/mentions/")["results"]) == 1


def test_results_come_in_pages_and_the_chosen_map_first(cast, study):
    hexes = {(1, row): DraftHex("plains", notes="Tower ruins") for row in range(1, 8)}
    hexes[1, 7].features.append(DraftFeature("Far Tower"))
    far = create_map(cast.campaign, "Far", Draft("test", Layout.EVEN_Q, hexes))
    names, page = [], study.ask("get", "search/", q="tower", limit=2, map=far.pk)
    while page:
        names += [hit["name"] for hit in page["results"]]
        page = page["next"] and study.client.get(page["next"]).json()
    assert names == ["Far Tower", "Old Tower", *(f"Hex 01{row:02}" for row in range(1, 8))]
    assert Study(cast.outsider, plain(cast.outsider.seat.campaign)).found("tower") == []


def test_the_index_follows_edits_their_undo_and_even_plain_sql(study):
    study.key("0101", notes="Wolves")
    feature = study.add("0101", "Den")
    assert (study.found("wolves"), study.found("den")) == (["Hex 0101"], ["Den"])
    study.key("0101", notes="Bears")
    study.send("delete", "api-feature", status=204, label="0101", feature_id=feature)
    assert (study.found("wolves"), study.found("bears"), study.found("den")) == ([], ["Hex 0101"], [])
    study.undo()
    study.undo()
    assert (study.found("wolves"), study.found("bears"), study.found("den")) == (["Hex 0101"], [], ["Den"])
    with connection.cursor() as cursor:
        cursor.execute("UPDATE maps_maphex SET notes = '' WHERE notes = 'Wolves'")
    assert study.found("wolves") == []


def test_an_edit_made_while_a_row_is_being_indexed_is_not_lost(study, monkeypatch):
    study.key("0101", notes="Wolves")
    words_of = sources.words_of

    def edit_meanwhile(text):
        MapHex.objects.filter(notes="Wolves").update(notes="Bears")
        return words_of(text)

    monkeypatch.setattr(sources, "words_of", edit_meanwhile)
    index.catch_up([study.map.pk])
    assert (study.found("bears"), study.found("wolves")) == (["Hex 0101"], [])


def test_a_campaign_file_is_searched_at_once_and_a_deleted_campaign_leaves_no_words(cast, study):
    page = study.page("Baron", "Lives in the [[Old Tower]].")
    assert study.mentions(hex="0303") == ["Baron"]
    before = set(Document.objects.values_list("pk"))
    owner = imported(exported(cast.campaign), cast.referee.user)
    copy = Study(Actor(owner), owner.campaign.maps.get())
    assert (copy.found("lives"), copy.mentions(hex="0303")) == (["Baron"], ["Baron"])
    assert copy.hits("lives")[0]["page"] != page

    Campaign.objects.filter(pk=owner.campaign_id).update(deleted=owner.created)
    clear_campaign(owner.campaign_id)
    assert set(Document.objects.values_list("pk")) == before


def test_what_was_written_before_there_were_triggers_is_indexed_by_the_sweep(study, monkeypatch):
    connection.check_constraints()  # PostgreSQL alters no table that has checks waiting
    triggers.uninstall()
    study.key("0101", notes="Wolves")
    connection.check_constraints()
    triggers.install()
    monkeypatch.setattr(index, "BACKLOG", 1)
    assert "still being read" in study.panel("0101")
    monkeypatch.setattr(tasks.index_backlog, "delay", tasks.index_backlog)
    tasks.sweep()
    assert not Document.objects.filter(stale=True).exists()
    assert (study.found("wolves"), study.found("old tower")[0]) == (["Hex 0101"], "Old Tower")


def test_a_search_finishes_a_backlog_that_a_worker_has_begun(study, monkeypatch):
    monkeypatch.setattr(index, "BACKLOG", 1)
    monkeypatch.setattr(index, "DOCUMENTS_IN_A_BATCH", 1)
    labels = ["0101", "0102", "0103", "0104"]
    for label in labels:
        study.key(label, notes="Wolves")
    next(index.indexing_backlog(Document.objects.filter(source="hex").latest("id").scope))
    assert study.found("wolves") == [f"Hex {label}" for label in labels]


@pytest.mark.parametrize("query", [{"q": "x" * 121}, {"q": "a", "map": "moor"}, {"q": "a", "cursor": "made up"}])
def test_a_bad_query_is_refused(study, query):
    assert study.ask("get", "search/", 400, **query)["fields"]
