"""The key goes out as notes, is edited on both sides, and comes back."""

from io import BytesIO

import pytest
from PIL import Image

from campaigns.access.services.tokens import issue_token
from campaigns.mapmaking.exports import files
from campaigns.maps.models import Feature, Map, MapHex, Path
from campaigns.maps.schemas import NewPage, PageChange
from campaigns.maps.selectors.drafts import draft_of
from campaigns.maps.services.handouts import add_handout
from campaigns.maps.services.maps import create_map
from campaigns.maps.services.pages import change_page, create_page
from tests.campaigns.lifecycle.archives.saga import account, exported, imported
from tests.campaigns.mapmaking.editor.desks import Desk as Editor
from tests.campaigns.mapmaking.exports.test_api import chart, export
from tests.campaigns.mapmaking.formats.files import zipped
from tests.campaigns.mapmaking.formats.test_vaults import files_of, vale
from tests.cast import Actor


def png(colour):
    Image.new("RGB", (8, 8), colour).save(data := BytesIO(), "PNG")
    return data.getvalue()


class Vault(dict):
    def edit(self, name, old, new):
        assert old.encode() in self[name]
        self[name] = self[name].replace(old.encode(), new.encode())

    def rename(self, folder, old, new):
        """As Obsidian does, with the links."""
        self[f"{folder}/{new}.md"] = self.pop(f"{folder}/{old}.md")
        for name in self:
            if name.endswith(".md"):
                self[name] = self[name].replace(f"[[{old}".encode(), f"[[{new}".encode())


@pytest.fixture
def map(cast):
    map = create_map(cast.campaign, "Map", vale())
    Editor(cast.referee, map).edit("path", kind="road", edges=[["0101", "0102"]])
    page = create_page(cast.campaign, NewPage(**vale().pages[0].facts()))
    add_handout(cast.campaign, png("red"), "Portrait", page)
    add_handout(cast.campaign, png("blue"), "Pond", Feature.objects.get(map=map, name="Étang"))
    return map


@pytest.fixture
def editor(cast, map):
    return Editor(cast.referee_token, map)


@pytest.fixture
def notes(cast, map):
    return Vault(files_of(export(cast, map, format="markdown").content))


def merged(desk, map, notes):
    job = desk.read(zipped(notes), onto=map.pk)
    assert desk.confirm(job)["status"] == "done"
    return job["preview"]


def pictures(campaign):
    return {
        (each.name, each.page and each.page.name, each.feature_key)
        for each in campaign.handouts.exclude(map=None, page=None)
    }


def everything(editor):
    campaign = editor.map.campaign
    return editor.everything(), list(campaign.pages.order_by("name").values()), pictures(campaign)


def test_the_zip_makes_the_same_map_with_its_pages_and_pictures(cast, desk, map, notes):
    before = pictures(cast.campaign)
    pages = list(cast.campaign.pages.values("name", "kind", "aliases", "text"))
    cast.campaign.handouts.all().delete()
    cast.campaign.pages.all().delete()
    notes.edit("hexcrawl.json", str(cast.campaign.pk), "another campaign")
    job = desk.read(zipped(notes))
    advice, new_pages, _ = job["preview"]["besides"]
    assert ("exported from Map" in advice, "Cytorrak" in new_pages) == (True, True)
    assert draft_of(Map.objects.get(pk=desk.confirm(job)["map"])) == draft_of(map)
    assert list(cast.campaign.pages.values("name", "kind", "aliases", "text")) == pages
    assert pictures(cast.campaign) >= {each for each in before if each[0] in ("Portrait", "Pond")}


def test_notes_that_nobody_edited_bring_back_nothing_that_was_changed_here(cast, desk, map, editor, notes):
    editor.key("0409", notes="", terrain="swamp", region="Moor")
    editor.edit("paint", hexes=["0101"], terrain=None)
    for rows in (Feature.objects, Path.objects):
        rows.filter(map=map).delete()
    cast.campaign.handouts.all().delete()
    cast.campaign.pages.all().delete()
    before = everything(editor)
    preview = merged(desk, map, notes)
    assert (preview["merge"]["changes"], preview["merge"]["differences"], preview["warnings"]) == ([], 0, [])
    assert everything(editor) == before


def edit_both(cast, editor, notes):
    editor.key("0409", notes=editor.key("0409")["notes"] + "\n\nOurs.", zone="borderlands")
    Feature.objects.filter(map=editor.map, name="Étang").update(height=5, text="Still water.")
    change_page(cast.campaign.pages.get(name="Cytorrak"), PageChange(kind="villain"))
    notes.edit("Map/0409.md", "> Wind.", "> Rain.")
    notes.edit("Map/0409.md", "hills\nzone: civilized", "forest\nzone: wilderness\ntags:\n  - todo")
    notes.edit("Map/0409.md", "![[Who", "Theirs, by [the mill](../Mill.md).\n\n![[Pasted image 1.png|200]]\n\n![[Who")
    notes.edit("Features/Étang.md", "found: entering", "found: scouting")
    notes.edit("Features/Étang.md", "Eels.\n", "")
    notes.rename("Features", "Étang", "Mere")
    notes.rename("Pages", "Cytorrak", "Baron Cytorrak")
    notes["Pasted image 1.png"] = png("green")
    notes["Mill.md"] = b"---\nhex: 202\nkind: tower\n---\nRats."
    notes["0303 The ford.md"] = b"Leeches."
    notes["Factions/Red Hand.md"] = (
        b"They serve [[Baron Cytorrak]] at [[0303 The ford]].\n![](../Pasted%20image%201.png)"
    )
    notes["Regions/Fen.md"] += b"\nAlways foggy."


def test_a_change_on_one_side_wins_and_a_change_on_both_keeps_both(cast, desk, map, editor, notes):
    edit_both(cast, editor, notes)
    preview = merged(desk, map, notes)
    hex = editor.key("0409")
    assert (hex["description"], hex["terrain"], hex["zone"]) == ("Rain.", "forest", "borderlands")
    assert hex["notes"].split("\n\n") == [
        "[[Who lives here?]], [[0203]], [[Fen]].",
        "Ours.",
        "Theirs, by [[Mill|the mill]].",
        "tags: todo",
    ]
    assert (
        "0409, the hex: zone stays borderlands, though the note now says wilderness."
        in preview["merge"]["replacements"]
    )
    fields = ("name", "found", "height", "text", "notes")
    assert list(Feature.objects.filter(map=map).values_list(*fields)) == [
        ("Mill", "never", 80, "", "Rats."),
        ("Who lives here?", "never", 0, "A *dark* hole.", "[[Baron Cytorrak|The Baron]] hides."),
        ("Mere", "scouting", 5, "Still water.", ""),
    ]
    assert editor.key("0303")["notes"] == "**The ford**\n\nLeeches."
    pages = {page.name: page for page in cast.campaign.pages.all()}
    assert (pages["Baron Cytorrak"].kind, pages["Baron Cytorrak"].aliases) == ("villain", ["The Baron", "Cytorrak"])
    assert pages["Red Hand"].text == "They serve [[Baron Cytorrak]] at [[0303|0303 The ford]]."
    assert pages["Fen"].text == "Always foggy."
    assert pictures(cast.campaign) >= {("Pasted image 1", None, ""), ("Pasted image 1", "Red Hand", "")}

    after = everything(editor)
    merged(desk, map, notes)
    assert everything(editor) == after


def test_undo_takes_back_a_merge_with_its_pages_and_pictures_in_a_copied_campaign_too(cast, desk, map, editor, notes):
    edit_both(cast, editor, notes)
    before = everything(editor)
    merged(desk, map, notes)
    after = everything(editor)
    assert editor.undo()["kept"] == 0
    assert everything(editor) == before
    file = exported(cast.campaign)
    editor.redo()
    assert everything(editor) == after

    copy = imported(file, account("owner")).campaign
    seat = copy.seats.get(name=cast.referee_token.seat.name)
    Editor(Actor(seat, issue_token(seat, "bot")), copy.maps.get(number=map.number)).redo()
    assert pictures(copy) == pictures(cast.campaign)


def test_a_note_left_from_an_earlier_export_replaces_nothing(cast, desk, map, editor, notes):
    editor.key("0409", notes="Newer.")
    merged(desk, map, files_of(export(cast, map, format="markdown").content) | {"Map/0409.md": notes["Map/0409.md"]})
    assert MapHex.objects.get(map=map, column=4, row=9).notes.startswith("Newer.")


def test_a_handout_and_a_chart_hold_no_secrets(cast, map):
    for data in (export(cast, map, format="markdown", hide_secrets=True), chart(cast, format="markdown")):
        notes = files_of(data.content)
        text = b"".join(notes.values()).decode()
        assert not [word for word in ("Cytorrak", "Who lives", "Eels", ".webp", str(cast.map.pk)) if word in text]
        assert "hexcrawl.json" in notes


def test_the_page_downloads_the_zip_or_says_why_not(cast, map, notes, monkeypatch):
    assert files_of(export(cast, map, "export", format="markdown").content) == notes
    monkeypatch.setattr(files, "BYTES_IN_A_FILE", 10)
    assert "Leave out the pictures" in export(cast, map, "export", format="markdown").text
    lighter = files_of(export(cast, map, "export", format="markdown", hide_pictures=True).content)
    assert notes.keys() - lighter.keys() == {"Pictures/Pond.webp", "Pictures/Portrait.webp"}


def test_notes_that_are_edited_and_merged_again_replace_their_own_words(cast, desk, map, editor, notes):
    def texts():
        features = Feature.objects.filter(map=map, name__in=["Étang", "Mill"]).values_list("notes", flat=True)
        return [editor.key("0409")["description"], *features, cast.campaign.pages.get(name="Red Hand").text]

    notes.edit("Map/0409.md", "> Wind.", "> First.")
    notes.edit("Features/Étang.md", "Eels.", "First.")
    notes["Mill.md"], notes["Pages/Red Hand.md"] = b"---\nhex: 202\nkind: tower\n---\nFirst.", b"First."
    merged(desk, map, notes)
    for name in ("Map/0409.md", "Features/Étang.md", "Mill.md", "Pages/Red Hand.md"):
        notes.edit(name, "First.", "Second.")
    merged(desk, map, notes)
    assert texts() == ["Second."] * 4

    editor.undo()
    assert texts() == ["First."] * 4
    editor.key("0303", notes="This ends the chance to redo.")
    merged(desk, map, notes)
    assert texts() == ["Second."] * 4

    editor.key("0409", description="Ours.")
    assert merged(desk, map, notes)["merge"]["changes"] == []
    assert texts() == ["Ours.", *["Second."] * 3]
