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
    for lint in filter(None, (pack["lint"] for pack in deferred["packs"])):
        assert not isinstance(lint["rules"]["rules"], list)
        lint["rules"]["rules"] = list(lint["rules"]["rules"])
    assert deferred == whole
