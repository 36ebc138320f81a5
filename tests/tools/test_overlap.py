import shutil

import overlap
import pytest

PDF = b"""%PDF-1.4
1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj
2 0 obj <</Type/Pages/Kids[3 0 R]/Count 1>> endobj
3 0 obj <</Type/Page/Parent 2 0 R/MediaBox[0 0 400 99]/Contents 4 0 R
/Resources<</Font<</F <</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>>> endobj
4 0 obj <</Length 54>> stream
BT /F 12 Tf 9 50 Td (So keep to one system, too) Tj ET
endstream endobj
trailer <</Root 1 0 R>>
"""


@pytest.fixture
def measure(project, capsys):
    (project / "rules.md").write_text("Always **keep** to\none system. Then stop.")

    def run(content, *options):
        if content is not None:
            (project / "source").write_bytes(content)
        try:
            code = overlap.main(["--rules", "rules.md", *options, "source"])
        except SystemExit as stop:
            code = stop.code
        return code, "".join(capsys.readouterr())

    return run


def test_only_the_longest_runs_are_reported():
    runs = overlap.shared_runs(list("abcdexbcd"), list("bcdyabcz"), 2)
    assert list(runs) == [range(0, 3), range(1, 4), range(6, 9)]


def test_case_markup_and_encoding_hide_nothing(measure):
    code, said = measure("KEEP to one, system!".encode("utf-16"))
    assert code == 0
    assert "4 of 7 words" in said
    assert "4  keep to one system" in said


@pytest.mark.parametrize(("limit", "code"), [("4", 1), ("5", 0)])
def test_a_long_run_can_fail_the_check(measure, limit, code):
    assert measure(b"keep to one system", "--fail-at", limit)[0] == code


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs pdftotext")
def test_a_pdf_is_read(measure):
    assert "4  keep to one system" in measure(PDF)[1]


def test_a_pdf_without_pdftotext_names_the_remedy(measure, monkeypatch):
    monkeypatch.setenv("PATH", "")
    code, said = measure(PDF)
    assert (code, "Poppler" in said) == (3, True)


@pytest.mark.parametrize("content", [None, b"", b"\0\1"])
def test_an_unreadable_source_is_not_taken_for_no_overlap(measure, content):
    assert measure(content)[0] == 2
