import json

import pytest
from packs import given

from sprag.config import paths
from sprag.core import failures, plan_file


@pytest.mark.parametrize("user", ["hook", "status", "off"])
@pytest.mark.parametrize(
    "keys",
    [
        ["stamps"],
        ["projects"],
        ["packs", 0, "rulebook"],
        ["packs", 0, "lint", "rules", "rules", 0, "checks", 0, "forms"],
    ],
    ids=lambda keys: keys[-1],
)
def test_a_plan_with_a_wrong_value_is_compiled_again(sprag, hook, keys, user):
    sprag("korean", "on")
    state = str(paths.state_folder())
    sound = plan_file.read(state)
    (path,) = paths.state_folder().glob("plan-*.json")
    plan = inner = json.loads(path.read_text("utf-8"))
    for key in keys[:-1]:
        inner = inner[key]
    inner[keys[-1]] = 7
    path.write_text(json.dumps(plan, ensure_ascii=False), "utf-8")
    assert sound and plan_file.read(state) is None
    if user == "hook":
        assert given(hook("SessionStart.startup").context, "korean") == "full"
        assert plan_file.read(state) == sound and not failures.failing(state)
    else:
        assert sprag(*(["status"] if user == "status" else ["korean", "off"])).code == 0
