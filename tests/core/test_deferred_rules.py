from pathlib import Path

import pytest

from sprag.config import paths
from sprag.config.plan import refresh_plan
from sprag.core import plan_file


def test_a_hook_gets_each_packs_rules_without_parsing_them_first(sprag):
    folder = paths.user_packs_folder() / "odd"
    folder.mkdir(parents=True)
    (folder / "pack.toml").write_text('title = "Odd"')
    (folder / "rulebook.md").write_text('Write "rules": NaN\non two lines.')
    whole, state = refresh_plan(), str(paths.state_folder())
    assert plan_file.read(state) == whole
    deferred = plan_file.load(str(paths.config_folder()), state)
    for _, table, key in plan_file.long_lists(deferred):
        assert not isinstance(table[key], list)
        table[key] = list(table[key])
    assert deferred == whole


@pytest.mark.parametrize("change", ["damaged", "cut", "deleted", "replaced"])
def test_a_hook_gets_sound_rules_whatever_happens_to_the_file_meanwhile(sprag, change):
    def korean_rules(plan):
        (pack,) = (pack for pack in plan["packs"] if pack["name"] == "korean")
        return list(pack["lint"]["rules"]["rules"])

    whole, state = refresh_plan(), str(paths.state_folder())
    deferred = plan_file.load(str(paths.config_folder()), state)
    path = Path(plan_file.path(state))
    raw = path.read_bytes()
    if change == "deleted":
        path.unlink()
    elif change == "replaced":
        sprag("korean", "on")
    else:
        path.write_bytes(raw[:80_000] if change == "cut" else raw.replace(b'"id"', b'"di"'))
    assert korean_rules(deferred) == korean_rules(whole)
    assert korean_rules(plan_file.read(state)) == korean_rules(whole)
