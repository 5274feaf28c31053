"""Zips of notes: what we write comes back to the letter, and what Obsidian and the archivers make of it is read."""

import io
import re
import unicodedata
import zipfile
from pathlib import PurePosixPath

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from campaigns.common.exceptions import BadFile
from campaigns.mapmaking.formats import read_map, vault
from campaigns.mapmaking.formats.fingerprints import fingerprint, settle
from campaigns.maps.drafts import Choices, Draft, DraftFeature, DraftHex, DraftPage
from rules.core.hexes import Labels, Layout
from rules.core.places import Found
from rules.core.refusal import Refusal
from tests.campaigns.mapmaking.formats.files import zipped
from tests.campaigns.mapmaking.formats.test_round_trip import HOSTILE, SEEDED, TERRAINS, drafts, kinds, one_of, truth

NAMES = ["Mill", "mill", "CON", "a/b: c?", "Étang", ".md", "B3", "0101", "Map", "[x]|#^", "true", "../x", "x" * 120]
MARKDOWN = [
    *("\n# Heading\n", "\n---\n", "---\nhex: 0909\n---\n", "\n> [!quote] Players read\n> x\n", "%%", "```", "[[", "]]"),
    *("\n![[Mill]]\n", "[[a/b: c?|words]]", "[[Étang#Eels]]", "[[Old]]", "[[0101]]", "[m](Mill.md)", "\n| [[CON]] |"),
    *("*", "_", "&amp;", "    ", "Words.", "\n\n"),
]
texts = st.lists(st.sampled_from(HOSTILE + MARKDOWN), max_size=5).map("".join)
names = st.sampled_from(NAMES) | texts.map(lambda text: text.strip()[:120] or "None")
prices = st.sampled_from([{}, {"percent": 150, "cheap_rations": 8, "fodder": None}])
flags = st.booleans()
features = st.builds(DraftFeature, names, kinds, texts, texts, one_of(Found), st.integers(0, 99), flags, flags, prices)
page_names = st.sampled_from(["Baron", "0101", "NUL.x", "Who?", "mill", "é: 1", "null"])
pages = st.builds(DraftPage, page_names, st.sampled_from(["", "Person"]), st.sampled_from([[], ["Old", "1"]]), texts)


@st.composite
def keys(draw):
    draft = draw(drafts())
    draft.labels, draft.miles = draw(st.sampled_from(Labels)), draw(st.integers(1, 24))
    for hex in draft.hexes.values():
        hex.description, hex.notes, hex.features = draw(texts), draw(texts), draw(st.lists(features, max_size=2))
    draft.pages = draw(st.lists(pages, max_size=3, unique_by=lambda page: page.name))
    return draft


def files_of(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def notes_of(draft):
    return {name: data.decode() for name, data in files_of(vault.write(draft, vault.Source("Map", "c", "m"))).items()}


@pytest.mark.slow
@settings(SEEDED, max_examples=80)
@given(keys())
def test_any_key_comes_back_to_the_letter_from_files_that_any_disk_takes(draft):
    notes = notes_of(draft)
    again = read_map(zipped(notes), Choices(known_terrains=TERRAINS))
    assert truth(again) == truth(draft)
    assert (again.labels, again.miles, again.pages) == (draft.labels, draft.miles, draft.pages)
    stems = [PurePosixPath(name).stem for name in notes if name.endswith(".md")]
    assert len({unicodedata.normalize("NFD", stem.casefold()) for stem in stems}) == len(stems)
    assert not [stem for stem in stems if re.search(r'(?i)[<>:"\\|?*#^\[\]\x00-\x1f]|^\.|[. ]$|^(con|nul)(\.|$)', stem)]


def vale(labels=Labels.DIGITS):
    hexes = {(column, row): DraftHex("plains", zone="wilderness") for column in range(1, 10) for row in range(1, 10)}
    lair = DraftFeature("Who lives here?", "cave", "A *dark* hole.", "[[The Baron]] hides.", "never", shelter=True)
    hexes[4, 9] = DraftHex("hills", "", "civilized", "Fen", "Wind.", "[[Who lives here?]], [[0203]], [[Fen]].", [lair])
    hexes[5, 5].features = [DraftFeature("Étang", notes="Eels.")]
    pages = [DraftPage("Cytorrak", "person", ["The Baron"], "Owns [[étang|the pond]] and [[Map/0409]].")]
    return Draft("test", Layout.EVEN_Q, hexes, labels=labels, pages=pages)


@pytest.mark.parametrize("labels", [Labels.DIGITS, Labels.LETTERS])
def test_every_link_names_a_file(labels):
    notes = notes_of(vale(labels))
    paths = [f"/{name.removesuffix('.md').casefold()}" for name in notes]
    links = {link for name in notes if name.endswith(".md") for link in re.findall(r"\[\[([^]|#]+)", notes[name])}
    assert len(links) > 6
    assert not [link for link in links if not any(path.endswith(f"/{link.casefold()}") for path in paths)]


def key_of(draft):
    return truth(draft), draft.pages


def restyled(text):
    """As a plugin writes properties: sorted, and with a hex that has become a number."""
    _, matter, body = text.split("---\n", 2)
    properties = yaml.safe_load(matter)
    properties |= {"hex": int(properties["hex"])} if properties.get("hex", "").isdigit() else {}
    return f"---\n{yaml.safe_dump(properties, default_flow_style=None)}---\n\n{body}"


def named_in(encoding, notes):
    """A zip whose names do not say how they are encoded."""
    stand_ins = {name: f"@{n:_<{len(name.encode(encoding)) - 1}}" for n, name in enumerate(notes, 1000)}
    data = zipped({stand_ins[name]: text for name, text in notes.items()})
    for name, stand_in in stand_ins.items():
        data = data.replace(stand_in.encode(), name.encode(encoding))
    return data


def each_note(change):
    return lambda notes: zipped({name: change(text) if name.endswith(".md") else text for name, text in notes.items()})


def by_finder(notes):
    files = {unicodedata.normalize("NFD", f"My vault/{name}"): text for name, text in notes.items()}
    junk = {"__MACOSX/My vault/._Map.md": "\0", "My vault/.obsidian/app.json": "{}", "My vault/.trash/0101.md": "Old."}
    return named_in("utf-8", files | junk | {"My vault/.DS_Store": "", "My vault/Untitled.md": "", "../../up.md": "Up"})


SAVED = {
    "restyled": each_note(restyled),
    "notepad": each_note(lambda text: "\ufeff" + text.replace("\n", "\r\n")),
    "finder": by_finder,
    "explorer": lambda notes: named_in("cp850", {name.replace("/", "\\"): text for name, text in notes.items()}),
    "moved": lambda notes: zipped({f"Vault/{PurePosixPath(name).name}": text for name, text in notes.items()}),
}


@pytest.mark.parametrize("save", SAVED.values(), ids=SAVED)
def test_a_vault_reads_the_same_however_it_was_saved(save):
    again = read_map(save(notes_of(vale())))
    assert (key_of(again), again.warnings) == (key_of(vale()), [])


def test_the_notes_alone_still_give_the_key():
    notes = notes_of(vale(Labels.LETTERS))
    del notes["hexcrawl.json"]
    again = read_map(zipped(notes))
    assert (again.labels, sorted(again.hexes)) == (Labels.LETTERS, [(2, 3), (4, 9), (5, 5)])
    assert again.hexes[4, 9].notes == "[[Who lives here?]], [[B3|0203]], [[Fen]]."
    assert [(lair.name, lair.text, lair.found) for lair in again.hexes[4, 9].features] == [
        ("Who lives here?", "A *dark* hole.", "never")
    ]


def test_what_is_written_for_players_gives_away_no_link_or_comment():
    notes = notes_of(vale())
    notes["Map/0409.md"] = notes["Map/0409.md"].replace("> Wind.", "> A [[Cytorrak|man]]. %%a lich%%\nSecret.")
    hex = read_map(zipped(notes)).hexes[4, 9]
    assert (hex.description, "a lich" in hex.notes, hex.notes.startswith("Secret.")) == ("A man.", True, True)


@pytest.mark.parametrize(
    ("name", "old", "new", "words"),
    [
        ("Features/Étang.md", "found: entering", "found: maybe", "In Étang.md, found is “maybe”. It should be"),
        ("Features/Étang.md", "[[0505]]", "[[9999]]", "Étang.md needs a hex property"),
        ("Features/Étang.md", "kind: site", "kind: a: b", "properties of Étang.md, line 3 are not valid"),
        ("Features/Étang.md", "Eels.", "e" * 50_001, "the notes is past the limit of 50,000"),
        ("Features/Étang.md", "Eels.", "e" * 21 * 2**20, "past the limit of 20 MB"),
        ("hexcrawl.json", '"notes"', '"version":2,"notes"', "hexcrawl.json is damaged, or from a newer"),
    ],
    ids=range(6),
)
def test_a_fault_is_refused_with_its_note(name, old, new, words):
    notes = notes_of(vale())
    with pytest.raises(BadFile, match=words):
        read_map(zipped(notes | {name: notes[name].replace(old, new)}))


def test_an_export_too_large_to_import_is_refused(monkeypatch):
    monkeypatch.setattr(vault.writer, "NOTES_IN_AN_EXPORT", 5)
    with pytest.raises(Refusal, match="at most 5 notes"):
        notes_of(vale())


@pytest.mark.parametrize(
    ("ours", "theirs", "merged"),
    [
        ("A B C", "A C", "A C"),
        ("A B2 C", "A B C", "A B2 C"),
        ("A2 B C", "A B C2 D", "A2 B C2 D"),
        ("A B2 C", "A B3 C", "A B2 B3 C"),
        ("A C", "A B2 C", "A B2 C"),
        ("C A B", "A B C D", "C A B D"),
        ("", "A B C D", "A B C D"),
    ],
)
def test_a_text_changed_on_both_sides_keeps_every_paragraph_that_either_wrote(ours, theirs, merged):
    base, ours, theirs, merged = (text.replace(" ", "\n\n") for text in ("A B C", ours, theirs, merged))
    assert settle("notes", ours, theirs, fingerprint("", {"notes": base}))[0] == merged
