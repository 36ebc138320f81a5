"""The lint leaves alone what a user's overlay asks for, and only that."""

import pytest
from linting import PRESETS, shipped

from sprag.config.packs.detector_spec import load_detector_spec
from sprag.prose.lint.engine import lint
from sprag.prose.lint.own_forms import without_own_forms

DETECTOR = load_detector_spec(PRESETS / "bern")
TEXT = """\
I ha dr Fähler nid gfunde, u d'Frou het o ke Ziit gha.

Mir müesse das no machä, das isch nöd schwär u mir sind scho i der Schtadt gsi.
"""
ALL = {"dr", "d'", "Ziit", "machä", "nöd", "sind", "Schtadt"}


def matches(overlay, text=TEXT):
    rules = without_own_forms(shipped("bern").compiled, overlay)
    return {finding.match for finding in lint(text, "a.md", rules, detector=DETECTOR)}


@pytest.mark.parametrize(
    ("overlay", "spared"),
    [
        ("I write dr, not der.", "dr"),
        ("I write `dr` instead of `der`", "dr"),
        ("Instead of der, I write dr", "dr"),
        ("Not der but dr", "dr"),
        ("I don't write der, I write dr.", "dr"),
        ("Never der, always dr", "dr"),
        ("I schrybe dr u nid der.", "dr"),
        ("Ich schreibe nicht der, sondern dr. Das sind meine Regeln.", "dr"),
        ("Statt der schreibe ich dr", "dr"),
        ("- der → dr\n- Ziit -> Zyt", "dr"),
        ("der → dr, Zyt → Ziit", "dr Ziit"),
        ("Replace der with dr", "dr"),
        ("Don't correct dr", "dr"),
        ("My forms: Dr, Ziit", "dr Ziit"),
        ("| Write | Never |\n|---|---|\n| dr | Ziit |", "dr"),
        ("## Avoid\n- Ziit\n- nöd\n\n## Use\n- dr", "dr"),
        ("I write dr. I never write machä.", "dr"),
        ("I write dr (not Ziit) and Schtadt", "dr Schtadt"),
        ("I write nöd, not nid", "nöd"),
        ("I say mir sind, not mir sy", "sind"),
        ("I use the apostrophe: d'Lüt", "d'"),
        ("I use the apostrophe after d", "d'"),
        ("Ich schreibe d’Chatz mit Apostroph", "d'"),
        ("I write luegä and dankä", "machä"),
        ("I write ä at the end of words", "machä"),
        ("I write ii, not y", "Ziit"),
        ("I drop the weak e: dr, vrby", "dr"),
        ("I write bliibe", "Ziit"),
        ("I spell by sound: Schtei, schpät", "Schtadt"),
    ],
)
def test_what_is_asked_for_is_spared(overlay, spared):
    assert ALL - matches(overlay) == set(spared.split())


@pytest.mark.parametrize(
    "overlay",
    [
        "Be brief.",
        "I write der, not dr.",
        "Never write dr, Ziit or nöd.",
        "Never: dr, Ziit",
        "I don't use the apostrophe (d Frou).",
        "No apostrophe: d Frou, not d'Frou",
        "I schrybe der, nid dr",
        "Schreib Zyt statt Ziit",
        "dr → der",
        "Avoid Zurich forms (nöd, gaht)",
        "Zurich forms to avoid:\n- nöd",
        "I leave out the apostrophe",
        "Ich lasse den Apostroph weg",
        "dr is wrong",
        "`dr` is not my form",
        "dr schreibe ich nie",
        "Avoid:\n- dr\n- machä",
        "❌ dr ✅ der",
        "My colleagues from Zurich have nöd all over their mails.",
        "Die Regeln sind mir wichtig und sie sind kurz.",
    ],
)
def test_what_is_rejected_or_mentioned_is_still_found(overlay):
    assert matches(overlay) == ALL


def test_a_named_spelling_is_never_the_odd_one_out():
    text = "Mir hei viu Gäud bruucht, aber d Milch isch nid cho."
    assert (matches("", text), matches("I write Milch", text)) == ({"Milch"}, set())


@pytest.mark.parametrize("place", ["variable", "memory"])
def test_the_command_reads_the_overlay(sprag, project, home, monkeypatch, place):
    (project / "a.md").write_text("I ha dr Fähler nid gfunde.", "utf-8")
    assert sprag("bern", "lint", "--strict", "a.md").code == 1
    overlay = home / ".claude/projects/p/memory/berndeutsch-schrybwys.md"
    if place == "variable":
        overlay = home / "mine.md"
        monkeypatch.setenv("BERNDEUTSCH_IDIOLECT", str(overlay))
    overlay.parent.mkdir(parents=True, exist_ok=True)
    overlay.write_text("I write dr, not der.\r\n", "utf-16")
    assert sprag("bern", "lint", "--strict", "a.md").code == 0
