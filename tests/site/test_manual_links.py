import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
DOCS = ROOT / "docs"
PAGES = sorted([*ROOT.glob("*.md"), *DOCS.glob("*.md")])


def prose(page):
    return re.sub(r"```.*?```", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)


def links(page):
    """Each link or picture within the project, as its file and its heading."""
    for target in re.findall(r'(?:\]\(|src=")([^)"]+)', re.sub(r"`[^`\n]*`", "", prose(page))):
        if "://" not in target:
            path, _, heading = target.partition("#")
            yield (page.parent / path).resolve() if path else page, heading


def headings(page):
    titles = re.findall(r"^#+ (.+)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in titles}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_every_link_leads_somewhere(page):
    dead = [(file, part) for file, part in links(page) if not file.exists() or (part and part not in headings(file))]
    assert dead == []


def test_the_contents_list_every_page():
    contents = DOCS / "README.md"
    assert set(DOCS.glob("*.md")) - {file for file, _ in links(contents)} == {contents}


def test_every_picture_is_used():
    assert set((DOCS / "images").iterdir()) <= {file for page in PAGES for file, _ in links(page)}
