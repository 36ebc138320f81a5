"""The detector's evaluation, and the intervals that it prints."""

import evaluate
import pytest
from intervals import wilson


@pytest.mark.parametrize(
    ("hits", "total", "interval"),
    [(81, 263, (0.2553, 0.3662)), (0, 20, (0, 0.1611)), (29, 29, (0.8830, 1)), (0, 0, (0, 1))],
)
def test_wilson_intervals(hits, total, interval):
    assert wilson(hits, total) == pytest.approx(interval, abs=1e-4)


@pytest.mark.parametrize("command", [["detector"], []])
def test_it_prints_rates_and_lists_errors(tmp_path, capsys, command):
    lines = ["be\ta/x\tDas isch guet", "be\ta/x\tThis is mislabelled", "other\tb/x\tRun the tests"]
    (tmp_path / "dev.tsv").write_text("\n".join(lines), "utf-8")
    assert evaluate.main([*command, str(tmp_path)]) == 0
    printed = " ".join(capsys.readouterr().out.split())
    assert "Recall 1 of 2 50.00% 9.45%-90.55% Precision 1 of 1 100.00%" in printed
    assert "'This is mislabelled'" in printed


def test_a_missing_file_is_named(capsys):
    assert evaluate.main(["detector", "missing.tsv"]) == 1
    assert "Cannot read missing.tsv" in capsys.readouterr().err
