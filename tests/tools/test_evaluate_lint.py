import json

import evaluate
import pytest


def run(language, *arguments):
    return evaluate.main([language, *map(str, arguments)])


@pytest.fixture
def folder(tmp_path):
    texts = [("human", "값이 보인다."), ("human", "그러나, 늦다."), ("llm", "값이 보여진다.")]
    rows = [
        {"source": "a/b@1:c.md#0", "author": a, "genre": "techdoc", "text": t} for a, t in texts
    ]
    (tmp_path / "dev-own.jsonl").write_text("\n".join(map(json.dumps, rows)))
    return tmp_path


def test_korean_rates_count_records(folder, capsys):
    assert run("korean", folder) == 0
    out = capsys.readouterr().out
    assert "| human | 2 | 0.0 (0.0 to 65.8) | 50.0 (9.5 to 90.5) |" in out
    assert "| `double-passive` | 0.0 / 100.0 | 0.0 / 1000.0 |" in out


def test_a_sample_shows_findings_in_context(folder, capsys):
    run("korean", folder, "--sample", "double-passive")
    assert capsys.readouterr().out == "llm\t값이 ⟦보여진다⟧.\n1 of 1 findings\n"


def test_bernese_sentences_are_joined_into_passages(tmp_path, capsys):
    lines = "be\tbern\tDas isch nid guet.\n" * 50 + "gsw\tzurich\tDas isch nöd guet.\n" * 25
    (tmp_path / "dev.tsv").write_text(lines, "utf-8")
    run("bernese", tmp_path / "dev.tsv")
    out = capsys.readouterr().out
    assert "| be | 2 | 0.0 " in out
    assert "| gsw | 1 | 100.0 " in out


def test_a_folder_without_records_is_an_error(tmp_path, capsys):
    assert run("korean", tmp_path) == 1
    assert "holds no records" in capsys.readouterr().err
