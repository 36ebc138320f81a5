import json

import evaluate
import pytest

FORMAL = "설정을 엽니다. 항목을 고릅니다. 설정이 바뀝니다."


@pytest.fixture
def folder(tmp_path):
    rows = [
        {"source": "a/b@1:c.md#0", "author": "human", "genre": "techdoc", "text": text}
        for text in (FORMAL, f"{FORMAL} 끝났어요.")
    ]
    (tmp_path / "dev-own.jsonl").write_text("\n".join(map(json.dumps, rows)))
    return str(tmp_path)


def test_each_source_is_held_to_its_usual_level(folder, capsys):
    assert evaluate.main(["style", folder]) == 0
    out = capsys.readouterr().out
    assert "| human a/b | 2 | 50.0 (9.5 to 90.5) | hamnida | 50.0 (9.5 to 90.5) |" in out
    assert "2 nouns as wrong terms: 6 findings, 6 with a fix." in out


def test_a_sample_shows_findings_in_context(folder, capsys):
    evaluate.main(["style", folder, "--sample", "mixed"])
    assert capsys.readouterr().out == f"advice\t합니다체\t{FORMAL} ⟦끝났어요⟧.\n1 of 1 findings\n"
