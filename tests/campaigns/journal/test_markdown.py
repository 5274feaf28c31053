"""The export, read back by a Markdown parser."""

from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from campaigns.journal.markdown import plain

PARSER = MarkdownIt("commonmark").enable(["table", "strikethrough"])
MARKS = [*"\\`*_[]()<>&~|#!-+=:.1a \t\n\r", "&amp;", "http://a.example", "<b>", "---", "```", "    ", "\u2028"]
HOSTILE = "# Big\n<script>alert(1)</script>\n\n    ![x](http://a.example/x.png)\n1. *one*\n---"


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from(MARKS), max_size=12).map("".join).filter(str.strip))
def test_any_text_reads_back_as_one_paragraph_of_the_same_words(text):
    opening, inline, _ = PARSER.parse(plain(text))
    assert opening.type == "paragraph_open"
    assert [(token.type, token.content) for token in inline.children] == [("text", " ".join(text.split()))]


def test_the_export_tells_each_reader_what_they_know(referee, player):
    referee.play("adjust_party", name='The "<b>"\n*Stars*')
    referee.play("start_day")
    referee.play("move", direction="n")
    player.note(HOSTILE, day=1)
    referee.note("A spy.", day=1, secret=True)

    response = player.get("api-journal-export")
    assert response["Content-Disposition"] == 'attachment; filename="the-b-stars-journal.md"'
    html = PARSER.render(response.text)
    assert html.startswith("<h1>The &quot;&lt;b&gt;&quot; *Stars*</h1>")
    assert "<strong>Trail:</strong> 0303 → 0302" in html
    assert "<p># Big</p>\n<p>&lt;script&gt;" in html
    assert not [tag for tag in ("<script", "<img", "<ol", "<em", "<hr", "<code", "spy", "navigation") if tag in html]
    assert referee.get("api-journal-export", {"as": "player"}).text == response.text
    assert all(secret in referee.get("api-journal-export").text for secret in ("A spy.", "navigation throw"))
