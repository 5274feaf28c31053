"""However a hex is keyed, its panel is quick to make and small."""

import cProfile
import pstats

import pytest
from django.urls import reverse

from campaigns.maps.models import Feature
from campaigns.maps.notes import links_in, render_notes

PATTERNS = ["[", "[a", "![", "[a][", "[a](", "[" * 90 + "]" * 90, "*a_ ", "- a\n"]
COSTLY = {
    **{pattern[:4] + str(len(pattern)): pattern * (6_000 // len(pattern)) for pattern in PATTERNS},
    "deep quotes": ">" * 99 + "a\n" * 3_000,
    "deep emphasis": "*" * 3_000 + "a" + "*" * 3_000,
    "a table of short rows": "|a" * 500 + "\n" + "|-" * 500 + "\n" + "a\n" * 2_000,
    "a long address used often": "[a]: http://x/" + "a" * 3_000 + "\n\n" + "[a] " * 750,
}


@pytest.mark.parametrize("note", COSTLY.values(), ids=COSTLY)
def test_a_note_takes_calls_and_bytes_in_proportion_to_its_length(note):
    with cProfile.Profile() as profile:
        html = render_notes(note, {})

    assert pstats.Stats(profile).total_calls < 100 * len(note)
    assert len(note) / 2 < len(html) < 4 * len(note)


def test_a_note_that_is_absurd_as_markdown_is_shown_as_typed():
    assert render_notes("*" * 300 + "<b>" + "*" * 300, {}) == f"<p>{'*' * 300}&lt;b&gt;{'*' * 300}</p>"


def test_the_longest_ordinary_note_is_still_markdown():
    part = "## Mill\n\n> [sic] A [map [old]](/a).\n\n- a\n  - b\n\n| d6 | Who |\n|-|-|\n| 1 | Rats |\n\n"
    times = 50_000 // len(part)

    html = render_notes(part * times, {})

    assert [html.count(each) for each in ("<h2>", "[sic]", ">map [old]</a>", "<li>b", "<td>Rats")] == [times] * 5


def test_the_last_of_thousands_of_links_leads_to_its_hex(cast):
    note = " ".join(f"[[{number}.{number}]]" for number in range(100, 3_500)) + " [[Old Tower]]"

    assert links_in(cast.map, [note])["Old Tower"].hex == "0303"


def test_long_features_are_folded_and_each_can_be_read_whole(cast):
    long = {"map": cast.map, "column": 1, "row": 1, "text": "<" * 50_000, "notes": ">" + "<" * 49_999}
    features = Feature.objects.bulk_create(Feature(**long, key=n, position=n, name=f"Tome {n}") for n in range(50))
    Feature.objects.create(map=cast.map, column=1, row=1, key="well", position=50, name="Well", notes="Poisoned.")
    url = reverse("hex-panel", args=[cast.campaign.pk, cast.map.pk, "0101"])

    panel = cast.referee.client.get(url).text
    unfolded = cast.referee.client.get(url, {"unfold": features[49].pk}).text

    assert len(panel) < 100_000
    assert (panel.count("?unfold="), "Tome 49" in panel, "Poisoned." in panel) == (50, True, True)
    assert (unfolded.count("<article>"), unfolded.count("&lt;")) == (1, 99_999)
