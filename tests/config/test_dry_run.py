import pytest
from checking import PASSIVE

from sprag.config.dry_run import is_dry_run

COMMANDS = [
    "install --with cohesion",
    "postinstall --with cohesion",
    "uninstall --purge",
    "apply",
    "audit --fix",
    "restore",
    "restore --lost",
    "statusline on --style text",
    "statusline off",
    "daemon enable",
    "daemon disable",
    "daemon dismiss",
    "bern on --scope local",
    "korean off",
    "korean lint --fix .",
    "korean lint warn",
    "korean reply off",
    "korean export --to cursor --remove",
    "korean export --to agents",
]


def everything(folder):
    return {p: (p.stat().st_mtime_ns, p.is_file() and p.read_bytes()) for p in folder.rglob("*")}


@pytest.mark.parametrize("words", COMMANDS)
def test_a_dry_run_changes_no_file(sprag, hook, home, project, settings_path, monkeypatch, words):
    monkeypatch.setenv("PATH", str(home))  # so that no service manager is found
    settings_path.write_text('{"model": "opus"}')
    sprag("korean", "on"), sprag("korean", "export", "--to", "cursor")
    hook("SessionStart.startup")
    settings_path.write_text('{"theme": "dark"}')
    (project / "a.md").write_text(PASSIVE, "utf-8")
    before = everything(home)
    ran = sprag(*words.split(), "--dry-run")
    assert ran.out and not ran.err
    assert everything(home) == before
    assert not is_dry_run()
