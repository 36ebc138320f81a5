"""An overlay can ask for numerals and for a `ds` that the grammar rule would report."""

from pathlib import Path

import pytest

FORMS = ["zwöi Manne", "zwöi Froue", "zwo Ching", "drü Wuche", "ds Bärn"]
TEXT = "Mir hei geschter {} gseh, aber das isch nid guet gsi.\n\n"


@pytest.mark.parametrize(
    ("overlay", "spared"),
    [
        ("I say zwöi for all genders.", ["zwöi Manne", "zwöi Froue"]),
        ("I write zwöi Manne, not zwe Manne.", ["zwöi Manne", "zwöi Froue"]),
        ("I write zwo Ching.", ["zwo Ching"]),
        ("I always say drü.", ["drü Wuche"]),
        ("I write ds Bärn.", ["ds Bärn"]),
        ("I use ds before place names.", ["ds Bärn"]),
        ("I say zwe, zwo and zwöi, drei and drü.", []),
        ("Never write zwöi Manne or ds Bärn.", []),
    ],
)
def test_what_an_overlay_names_gets_no_advice(sprag, monkeypatch, project, overlay, spared):
    (project / "mine.txt").write_text(overlay, "utf-8")
    monkeypatch.setenv("BERNDEUTSCH_IDIOLECT", str(project / "mine.txt"))
    Path("a.md").write_text("".join(map(TEXT.format, FORMS)), "utf-8")
    found = [one["match"] for one in sprag("bern", "lint", "--json", "a.md").json["findings"]]
    assert found == [form for form in FORMS if form not in spared]
