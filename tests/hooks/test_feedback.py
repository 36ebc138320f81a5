from linting import findings

from sprag.hooks import feedback


def told(text, name):
    return feedback.message("Confirm.", feedback.grouped(findings(text, name)), len, 10_000)


def test_an_unsafe_fix_comes_with_its_condition():
    assert '-> "보이는" [double-passive]' in told("# 보여지는 값", "a.py")
    both = told('# 보여지는 값\ndata["보여지는 값"]', "a.py")
    assert '-> "보이는" (only if nothing refers to it) [double-passive]' in both


def test_a_finding_without_a_fix_gets_the_warning_too():
    assert "Keep a key, a compared string" in told('data["늦다 — 없다"]', "a.py")
