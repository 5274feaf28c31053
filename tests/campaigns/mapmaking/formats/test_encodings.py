import gzip

import pytest

from campaigns.common.text import ENCODINGS, encoding_of
from campaigns.mapmaking.formats import read_map
from campaigns.maps.drafts import Choices
from tests.campaigns.mapmaking.formats.files import world

NOTES = {
    "cp1252": "Château",
    "cp1250": "Stary młyn, w którym mieszkają zbójcy.",
    "cp1251": "Здесь живут разбойники.",
    "cp1253": "Εδώ ζουν ληστές. Παλιός Μύλος.",
    "cp1254": "Eski Değirmen. Burada haydutlar yaşıyor.",  # noqa: RUF001
    "cp932": "ここには山賊が住んでいる。",
    "gbk": "这里住着强盗。这座塔已经废弃很久了。",
    "cp949": "여기에는 산적이 산다.",
    "mac_roman": "Un vieux château où rôdent des spectres.",
}


def key(notes):
    return f'Hex,Terrain,Notes\n0101,forest,"{notes}"\n0102,hills,The old mill\n'


@pytest.mark.parametrize(("encoding", "notes"), NOTES.items(), ids=NOTES)
def test_a_key_keeps_its_letters_in_any_common_encoding(encoding, notes):
    legacy, unicode = (read_map(key(notes).encode(each)) for each in (encoding, "utf-8"))
    assert legacy.hexes[1, 1].notes == unicode.hexes[1, 1].notes == notes
    assert "so it was read as" in legacy.warnings[0]
    assert unicode.warnings == []


@pytest.mark.parametrize("notes", ["a +AGEAYgBj- b", "~{<:Ky2;S{#,~}", "<meta charset=koi8-r> Château"])
def test_text_that_looks_like_another_encoding_stays_as_it_is(notes):
    assert read_map(key(notes).encode()).hexes[1, 1].notes == notes


def test_a_damaged_character_spoils_no_other_and_is_pointed_out():
    draft = read_map(key("Château").encode("utf-16")[:-1])
    assert draft.hexes[1, 1].notes == "Château"
    assert draft.warnings == ["Line 3 has a damaged character, shown as \ufffd."]


def test_a_stray_byte_in_utf_8_is_named_and_spoils_nothing_else_once_utf_8_is_chosen():
    data = "Hex,Terrain,Notes\n0101,hills,Château\n0102,hills,Bo?s mill\n".encode().replace(b"?", b"\x92")
    assert "line 3 has a stray byte, 0x92" in read_map(data).warnings[0]
    draft = read_map(data, Choices(encoding="utf-8"))
    assert [hex.notes for hex in draft.hexes.values()] == ["Château", "Bo\ufffds mill"]


def test_a_first_accent_far_into_a_file_is_read_as_utf_8():
    assert read_map(("# plain\n" * 50_000 + '0101 hill "Château"').encode()).hexes[1, 1].features[0].name == "Château"
    xml = world().replace("<terrainmap>Classic/Flat Grassland", " " * 400_000 + "<terrainmap>Forêt")
    assert read_map(gzip.compress(xml.encode())).hexes[0, 0].terrain_words.lower() == "forêt"


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_each_encoding_has_the_name_that_the_detector_gives_it(encoding):
    letter = next(each for each in "éЖΩאعก山" if each.encode(encoding, "ignore"))
    assert encoding_of(f"The {letter * 4} mill".encode(encoding), [encoding, "utf-8"]) == encoding
