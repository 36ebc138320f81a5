import pytest
from checking import PASSIVE
from packs import given

from sprag.config import paths
from sprag.core import failures, plan_file


@pytest.mark.parametrize("user", ["hook", "status", "off"])
@pytest.mark.parametrize("key", ["stamps", "projects", "rulebook", "forms"])
def test_a_plan_with_a_wrong_value_is_compiled_again(sprag, hook, key, user):
    sprag("korean", "on")
    state = str(paths.state_folder())
    sound = plan_file.read(state)
    (path,) = paths.state_folder().glob("plan-*.json")
    path.write_bytes(path.read_bytes().replace(f'"{key}"'.encode(), f'"{key.upper()}"'.encode()))
    assert sound and plan_file.read(state) is None
    if user == "hook":
        written = {"file_path": "a.md", "content": PASSIVE}
        assert given(hook("SessionStart.startup").context, "korean") == "full"
        assert "double-passive" in hook("PostToolUse.Write", tool_input=written).out
        assert plan_file.read(state) == sound and not failures.failing(state)
    else:
        assert sprag(*(["status"] if user == "status" else ["korean", "off"])).code == 0
