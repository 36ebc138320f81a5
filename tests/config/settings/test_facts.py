from reviewing import hooks

from sprag.audit.loading.shapes import HANDLERS
from sprag.config.settings.facts import HANDLER_KEYS, facts_of


def test_the_keys_of_a_handler_are_those_that_the_client_knows():
    known = {kind: set(shape.members) for kind, shape in HANDLERS.items()}
    assert {kind: set(keys) for kind, keys in HANDLER_KEYS.items()} == known


def test_a_handler_outside_its_group_is_another_fact():
    handler = {"type": "command", "command": "guard", "matcher": "Bash"}
    assert facts_of({"hooks": {"PreToolUse": [handler]}}) != facts_of(hooks("guard"))


def test_a_value_under_env_is_compared_but_not_kept():
    one, other = (facts_of({"env": {"KEY": value}}) for value in ("hunter2", "hunter3"))
    assert one != other and "hunter" not in repr(one)


def test_numbers_are_taken_as_the_client_writes_them():
    assert facts_of({"a": 1.0, "b": 2**60 + 1}) == facts_of({"a": 1, "b": 2**60})
    assert len(facts_of({"a": [10**400, float("inf"), 1.5, True, 1]})) == 5
