import io
import json
import re
import tomllib
from pathlib import Path

import pytest

from hexcrawl_site.cli import main

DOCS = Path(__file__).parents[3] / "docs" / "scenarios.md"
EXAMPLE, JOURNAL = (
    re.search(rf"```{kind}\n(.*?)```", DOCS.read_text("utf-8"), re.DOTALL)[1] for kind in ("toml", "text")
)


@pytest.fixture
def simulate(tmp_path, capsys):
    def run(*contents, flags=()):
        paths = [tmp_path / f"scenario{n}" for n in range(len(contents))]
        for path, content in zip(paths, contents, strict=True):
            path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return main(["simulate", *map(str, paths), *flags]), *capsys.readouterr()

    return run


def changed(**changes):
    scenario = tomllib.loads(EXAMPLE)
    return json.dumps(scenario | {k: scenario.get(k, {}) | v if isinstance(v, dict) else v for k, v in changes.items()})


def test_a_scenario_copied_from_a_chat_plays_the_same(simulate):
    assert simulate(f"```toml\n{EXAMPLE}```\n".replace(" = ", "\xa0=\xa0")) == (0, JOURNAL, "")
    assert "not valid JSON" in simulate("// ours\n" + changed())[2]


def test_a_file_whose_encoding_is_guessed_plays_with_a_warning(simulate):
    status, out, err = simulate(f"# The Château of Ségolène, près d'Orléans\n{EXAMPLE}".encode("cp1252"))
    assert (status, out) == (0, JOURNAL)
    assert "scenario0: The file is not UTF-8" in err


def test_the_example_in_the_docs_prints_the_journal_in_the_docs(simulate):
    assert simulate(EXAMPLE) == (0, JOURNAL, "")


def test_toml_and_json_however_saved_give_the_same_line_each(simulate):
    status, out, _ = simulate(EXAMPLE, changed(), EXAMPLE.replace("\n", "\r\n").encode("utf-16"), flags=["--json"])
    first, *others = map(json.loads, out.splitlines())
    assert (status, others) == (0, [first, first])
    assert [step["status"] for step in first["steps"]] == ["done", "done", "refused", "done"]
    assert set(first["steps"][0]["players"]) == {"party", "events", "chart"}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "map: this is needed"),
        ("map = [", "not valid TOML"),
        ('{"map": ', "not valid JSON"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not text"),
        (changed(ruleset="gurps"), "no ruleset called 'gurps'"),
        (changed(map={"terrain": "forrest"}), "Did you mean forest?"),
        (changed(map={"columns": 501, "rows": 500}), "250,000"),
        (changed(map={"paths": [{"kind": "road", "hexes": ["0101", "0103"]}]}), "not neighbours"),
        (changed(party={"hex": "9999"}), "not on the map"),
        (changed(party={"water": 99}), "does not fit"),
        (changed(party={"guide": "Nobody"}), "no member called 'Nobody'"),
        (changed(party={"members": [{"name": "Wren", "sped": 4}]}), "party.members.0.sped"),
        (changed(rules={"rest": {"due_after": 0}}), "rest.due_after"),
        (changed(tables={"encounter": {"plains": "-> nowhere"}}), "'nowhere'"),
        (changed(orders=[{"type": "rest"}, {"type": "mvoe"}]), "Order 2: There is no order called 'mvoe'"),
        (changed(seed="\ud800"), "seed"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_file_gets_a_sentence_that_names_the_cause(simulate, content, cause):
    status, out, error = simulate(content)
    assert (status, out, len(error.splitlines())) == (2, "", 1)
    assert cause in error


def test_a_name_that_the_terminal_cannot_show_is_escaped(simulate, monkeypatch):
    terminal = io.TextIOWrapper(io.BytesIO(), encoding="ascii", write_through=True)
    monkeypatch.setattr("sys.stdout", terminal)
    simulate(EXAMPLE.replace("Gallows", "Zo\u00eb's"))
    assert b"Zo\\xeb's Oak" in terminal.buffer.getvalue()


def test_a_missing_file_is_named(tmp_path, capsys):
    assert main(["simulate", str(tmp_path / "gone.toml")]) == 2
    assert "gone.toml: No such file" in capsys.readouterr().err
