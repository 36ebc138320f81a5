from linting import findings

from sprag.hooks import feedback


def test_the_model_is_warned_of_what_a_change_can_break():
    groups = feedback.grouped(findings('data["보여지는 값"]', "a.py"))
    told = feedback.message("Confirm.", groups, len, 10_000)
    assert '-> "보이는" [double-passive]' in told and "Keep a key, a compared string" in told
