"""Lints text with a shipped pack, or with a lint.toml that a test writes."""

from functools import cache

from running import ROOT

from sprag.config.packs.detector_spec import load_detector_spec
from sprag.config.packs.lint_rules import load_lint_rules
from sprag.prose.lint.engine import lint

PRESETS = ROOT / "presets"


@cache
def shipped(pack):
    return load_lint_rules(PRESETS / pack)


def findings(text, filename="doc.md", pack="korean", **options):
    detector = load_detector_spec(PRESETS / pack)
    return lint(text, filename, shipped(pack).compiled, detector=detector, **options)


def rules_in(text, filename="doc.md", pack="korean", **options):
    return {finding.rule for finding in findings(text, filename, pack, **options)}


def write_rules(folder, toml):
    (folder / "lint.toml").write_text(toml, encoding="utf-8")
    return load_lint_rules(folder)
