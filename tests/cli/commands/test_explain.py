import pytest
from checking import shipped

from sprag.audit.rule_docs import RULES


def test_a_lint_rule_has_its_examples_and_evidence(sprag):
    doc = shipped("korean").lint.docs["double-passive"]
    shown = sprag("explain", "Double_Passive").out
    assert all(text in shown for text in (doc.flags[0], doc.passes[0], doc.evidence.split("\n")[0]))
    assert sprag("explain", "double-passive", "--json").json["flags"] == list(doc.flags)


def test_an_audit_rule_has_its_effect_and_remedy(sprag):
    rule = RULES["dead-matcher"]
    shown = sprag("explain", rule.id).out
    assert all(text.split("\n")[0] in shown for text in (rule.effect, rule.remedy, rule.example))


def test_the_list_has_every_rule(sprag):
    expected = [*shipped("korean").lint.docs, *shipped("bern").lint.docs, *RULES]
    assert [rule["id"] for rule in sprag("explain", "--json").json["rules"]] == expected
    shown = sprag("explain").out
    assert all(f"\n  {rule} " in shown for rule in expected)


@pytest.mark.parametrize("typed", ["dubble-pasive", "passive"])
def test_a_mistyped_id_gets_a_suggestion(sprag, typed):
    ran = sprag("explain", typed)
    assert ran.code == 1
    assert "Did you mean `double-passive`?" in ran.err
