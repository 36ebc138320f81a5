"""A home that release 0.2 left behind opens whole. It has a sample of each format new in 0.2."""

import hashlib
import json
import shlex
import sys

import pytest
from running import ROOT, path_with_sprag, payload, run_handler
from systems import unix_only

from sprag.clients.claude.own_entries import is_our_handler
from sprag.daemon.memory import Memory

pytestmark = unix_only("the samples hold Unix paths and a shell script")
FROZEN = ROOT / "tests/data/frozen/0.2"
FROZEN_HOME = "/home/user"
# The state files that belong to a path are named after its hash.
HASHED = (
    "/.claude\n",
    "/.claude\n/home/user/project",
    "/.claude/settings.json",
    "/.codex/hooks.json",
    "/project/.claude/hooks/check.sh",
    "/project/.claude/settings.json",
    "/project/.claude/settings.local.json",
    "/project/.github/hooks/sprag.json",
)


def key(path):
    return hashlib.sha256(path.encode()).hexdigest()[:16]


@pytest.fixture(autouse=True)
def thawed(home, monkeypatch):
    """Moves the frozen home into the test's. In a name, `dot-` stands for a leading dot."""
    monkeypatch.setenv("XDG_CONFIG_HOME", str(home / ".config"))
    monkeypatch.setenv("XDG_STATE_HOME", str(home / ".local/state"))
    monkeypatch.setenv("PATH", path_with_sprag())

    def moved(text):
        for path in (FROZEN_HOME + tail for tail in HASHED):
            text = text.replace(key(path), key(path.replace(FROZEN_HOME, str(home))))
        return text.replace(FROZEN_HOME, str(home))

    for sample in (FROZEN / "home").rglob("*"):
        if sample.is_file():
            copy = home / moved(str(sample.relative_to(FROZEN / "home"))).replace("dot-", ".")
            copy.parent.mkdir(parents=True, exist_ok=True)
            copy.write_bytes(moved(sample.read_bytes().decode()).encode())
            copy.chmod(0o700 if copy.suffix == ".sh" else 0o600)


def test_choices_for_a_profile_and_for_other_agents(sprag):
    status = sprag("status", "--json").json
    assert (status["drift"], status["chip"], status["invalid_packs"]) == (False, "shown", {})
    assert status["packs"]["bern"]["decided_by"] == "profile"
    assert status["agents"]["codex"]["packs"]["korean"]["state"] == "on"
    assert status["agents"]["copilot"]["packs"]["bern"]["state"] == "on"


def test_the_record_of_another_agents_runs(sprag):
    agents = sprag("status", "--json").json["agents"]
    assert agents["codex"]["last_hook_run"] and not agents["copilot"]["last_hook_run"]


def test_a_disabled_hook_comes_back(sprag, settings_path):
    (disabled,) = (hook for hook in sprag("hooks", "--json").json["hooks"] if not hook["enabled"])
    assert sprag("hooks", "enable", disabled["id"]).code == 0
    restored = '{"hooks": [{"type": "command", "command": "echo \\"꺼진 훅\\"", "timeout": 5}]}'
    assert restored in settings_path.read_text("utf-8")


def test_a_kept_hook_is_repaired(sprag, settings_path):
    settings_path.write_text("{}")
    assert sprag("apply").code == 0
    assert "echo kept" in settings_path.read_text("utf-8")


def test_the_reviews_baseline(sprag):
    review = sprag("review", "--json").json
    (change,) = review["changes"]
    assert change["kind"] == "script-changed" and "+echo changed" in change["diff"]
    assert review["first_seen"] == review["unread"] == []


def test_the_watchers_memory_of_a_review():
    assert [alert["kind"] for alert in Memory().alerts()] == ["review"]


def test_the_lint_baseline(sprag):
    assert sprag("korean", "lint", "old.md").code == 1
    assert sprag("korean", "lint", "--baseline", "baseline.json", "old.md").code == 0


def test_the_house_style(sprag, project):
    for name in ("a.md", "a.srt"):
        (project / name).write_text("깃헙에 올립니다.\n", "utf-8")
    findings = sprag("korean", "lint", "--json", "a.md", "a.srt").json["findings"]
    found = {(finding["path"], finding["rule"]) for finding in findings}
    assert found == {("a.md", "term"), ("a.md", "register"), ("a.srt", "term")}


def test_the_counts(sprag):
    stats = sprag("korean", "stats", "--json").json
    assert stats["rules"]["double-passive"] == {"reported": 1, "fixed": 0}
    assert (stats["estimated_tokens"]["total"], stats["damaged_lines"]) == (1706, 0)


def test_a_pack_with_passages_and_translations(sprag, home, monkeypatch):
    assert "Never repeat" not in sprag("plain", "show").out
    monkeypatch.chdir(home)
    assert "Never repeat a word. Prefer short words." in sprag("plain", "show").out
    monkeypatch.setenv("LANG", "ko_KR.UTF-8")
    assert "되풀이한 낱말" in sprag("explain", "doubled-word").out


def test_snapshots(sprag, settings_path):
    oldest = sprag("history", "--json").json["snapshots"][-1]
    assert sprag("restore", oldest["id"]).code == 0
    assert "꺼진 훅" in settings_path.read_text("utf-8")


def test_uninstall_leaves_only_what_is_the_users(sprag, home, project, settings_path):
    assert sprag("uninstall").code == 0
    assert not (home / ".codex/hooks.json").exists() and not (project / ".github").exists()
    settings = json.loads(settings_path.read_bytes())
    assert settings["statusLine"] == {"type": "command", "command": "echo mine"}
    assert list(settings["hooks"]) == ["Notification"]


@pytest.mark.parametrize("line", (FROZEN / "registered-commands.jsonl").read_text().splitlines())
def test_registered_commands(line):
    handler = json.loads(line)
    python = sys.executable if "args" in handler else shlex.quote(sys.executable)
    handler["command"] = handler["command"].replace("PYTHON", python)
    if "statusline" in line:
        shown = run_handler(handler, payload("statusLine")).out
        assert "mine" in shown and "✍️" in shown
    else:
        ran = run_handler(handler, payload("SessionStart.startup"))
        assert ran.code == 0 and "korean-rules" in ran.out
        assert is_our_handler(handler) or "--agent" in line
