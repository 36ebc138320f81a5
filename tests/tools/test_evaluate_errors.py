"""The table of targets, and the blind sample of errors."""

import json

import evaluate
import pytest

RECORDS = [
    ("human", "a/manual", "techdoc", "값이 보인다."),
    ("llm", "b/plans", "techdoc", "빌드가 멈췄다 — 디스크가 찼다."),
    ("llm", "b/plans", "techdoc", "토큰 만료 시 요청 거부된다."),
    ("llm", "c/essays", "essay", "값이 보여진다."),
]


@pytest.fixture
def run(tmp_path, capsys):
    rows = [
        {"source": f"{source}@1:c.md#0", "author": author, "genre": genre, "text": text}
        for author, source, genre, text in RECORDS
    ]
    (tmp_path / "dev-own.jsonl").write_text("\n".join(map(json.dumps, rows)))

    def run(*arguments):
        code = evaluate.main(["korean", str(tmp_path), *map(str, arguments)])
        return code, "".join(capsys.readouterr())

    return run


def models_cells(out, measure):
    rows = [line for line in out.splitlines() if line.startswith(f"| {measure}")]
    return [row.rpartition(", ")[2].strip(" |") for row in rows]


def test_the_targets_are_printed_for_all_sources_and_for_those_left_out(run):
    _, out = run("--apart", "b/plans")
    assert models_cells(out, "Records with an error") == ["2 of 3", "1 of 2"]
    assert models_cells(out, "Technical documents") == ["1 of 2", "1 of 2"]
    assert models_cells(out, "Still blocked") == ["2 of 2", "1 of 1"]


def test_an_unknown_source_is_an_error(run):
    code, out = run("--apart", "b/plan")
    assert code == 1
    assert "b/plans" in out


def test_a_blind_sample_names_rules_and_authors_only_in_its_key(run, tmp_path):
    _, out = run("--blind", 80, "--key", tmp_path / "key.jsonl")
    key = [json.loads(line) for line in (tmp_path / "key.jsonl").read_text().splitlines()]
    passages = out.split("===== ")[1:]
    marked = {"separator": "멈췄다 ⟦—⟧ 디스크", "double-passive": "값이 ⟦보여진다⟧."}
    assert sorted(row["rule"] for row in key) == sorted(marked)
    assert all(marked[row["rule"]] in text for row, text in zip(key, passages, strict=True))
    assert "(.md file) Symbol joins two clauses\n" in out
    assert not any(word in out for word in (*marked, "llm", "b/plans"))
