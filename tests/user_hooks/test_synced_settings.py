"""What `sprag hooks` and the audit say about settings that other machines use too."""

import pytest
from auditing import audit, on
from managing import GUARDED, handler, listed, manage
from settings_samples import save
from systems import needs_sh

from sprag.audit.commands.surroundings import Surroundings

pytestmark = needs_sh


@pytest.fixture(params=["link", "repository", "neither"])
def is_synced(request, home, settings_path):
    save(settings_path, GUARDED)
    if request.param == "link":
        settings_path.symlink_to(settings_path.rename(home / "dotfile.json"))
    elif request.param == "repository":
        (settings_path.parent / ".git").mkdir()
    return request.param != "neither"


@pytest.fixture
def guard(home):
    path = home / ".claude/hooks/my guard.py"
    path.parent.mkdir(parents=True)
    path.write_text("pass")
    return path


def test_disabling_says_where_the_copy_is(sprag, is_synced):
    assert ("only on this machine" in manage(sprag, "disable", "echo one").out) is is_synced


def test_keeping_says_that_other_machines_do_not_know_of_it(sprag, is_synced):
    assert ("release it here" in manage(sprag, "keep", "echo one").out) is is_synced


def test_adding_warns_of_this_machines_home_folder(sprag, home, is_synced):
    def add(folder):
        return sprag("hooks", "add", "--event", "Stop", "--command", f"ls {folder}/notes").out

    assert ("may not exist on other machines" in add(home.as_posix())) is is_synced
    assert "other machines" not in add('"$HOME"')


def test_a_kept_hook_that_was_edited_can_be_released(sprag, settings_path):
    raw = save(settings_path, GUARDED)
    manage(sprag, "keep", "echo one")
    settings_path.write_bytes(raw.replace(b"echo one", b"echo one --strict"))
    assert f"sprag hooks release {listed(sprag)['echo one']['id']}" in sprag("hooks").out


@pytest.mark.parametrize("other", ["/Users/nobody-here", "/mnt/a/b/nobody", "C:/Users/nobody"])
def test_a_path_in_another_machines_home_gets_a_remedy_that_works(guard, other):
    command = f'sh "{other}/.claude/hooks/my guard.py"'
    [finding] = audit(on("Stop", handler(command))).findings
    mended = finding.remedy.split("`")[1]
    assert (finding.rule, mended) == ("missing-program", '"$HOME/.claude/hooks/my guard.py"')
    assert audit(on("Stop", handler(f"sh {mended}"))).findings == []


@pytest.mark.parametrize(
    "hook",
    [
        handler("sh /Users/nobody-here/.claude/hooks/other.py"),
        handler("sh /Users/nobody-here/at-the-top.sh"),
        handler("sh", args=["/Users/nobody-here/.claude/hooks/my guard.py"]),
    ],
)
def test_home_is_not_suggested_on_a_guess_or_without_a_shell(home, guard, hook):
    (home / "at-the-top.sh").write_text("true")
    [finding] = audit(on("Stop", hook)).findings
    assert finding.rule == "missing-program" and "$HOME" not in finding.remedy


@pytest.mark.parametrize("program", ["osascript", "notify-send"])
def test_another_systems_program_gets_a_remedy_that_works(monkeypatch, program):
    monkeypatch.setattr(Surroundings, "which", lambda self, name: None)
    [finding] = audit(on("Notification", handler(f"{program} hello"))).findings
    mended = f"{finding.remedy.split('`')[1]} {program} hello"
    assert audit(on("Notification", handler(mended))).findings == []
