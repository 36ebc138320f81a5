"""The repository as a marketplace."""

import json
import os
import re
import shutil

import pytest
from both_shells import AWKWARD_NAME
from packs import SURE, checklist, rulebook
from real_client import QUIET_POWERSHELL, all_text
from running import ROOT, path_with_sprag, payload
from systems import needs_sh, needs_symlinks

import sprag as package
from sprag.clients.claude.adapter import CLAUDE
from sprag.core.own_command import plugin_hook

PLUGIN = ROOT / "packaging" / "plugin"
HOOKS = json.loads((PLUGIN / "hooks/hooks.json").read_bytes())["hooks"]
START = "SessionStart.startup"


def install(client, clone, **added):
    """`added` are further keys for each handler."""
    for folder in (".claude-plugin", "packaging"):
        shutil.copytree(ROOT / folder, clone / folder)
    hooks = {
        event: [group | {"hooks": [handler | added for handler in group["hooks"]]}]
        for event, (group,) in HOOKS.items()
    }
    (clone / "packaging/plugin/hooks/hooks.json").write_text(json.dumps({"hooks": hooks}))
    for words in (("marketplace", "add", clone), ("install", "sprag@sprag")):
        done = client.command("plugin", *words)
        assert done.returncode == 0, done.stderr


@pytest.fixture
def installed(client, home):
    install(client, home / "clone")


@pytest.fixture
def start(shell, home):
    """Runs the plugin's first hook from an awkward folder, on a PATH without sprag."""
    root = shutil.copytree(PLUGIN, home / AWKWARD_NAME)
    line = HOOKS["SessionStart"][0]["hooks"][0]["command"]
    if shell.is_powershell:
        line = line.replace("${CLAUDE_", "${env:CLAUDE_")  # as the client does
    env = {"CLAUDE_PLUGIN_ROOT": str(root), "CLAUDE_PLUGIN_DATA": str(root / "data")}
    return lambda path=os.defpath: shell(line, payload(START), env | {"PATH": path})


def put_exe(folder):
    """sprag, under the name that it has on Windows."""
    folder.mkdir(parents=True)
    (folder / "sprag.exe").symlink_to(shutil.which("sprag", path=path_with_sprag()))


def last_text(client, prompts, **options):
    run = client.run(prompts, **{"path": path_with_sprag(), **options})
    return all_text([request for request in run.requests if request.get("tools")][-1])


def test_it_handles_the_same_events_as_the_settings_entries():
    for event, (group,) in HOOKS.items():
        assert group["hooks"][0]["command"] == plugin_hook(f"hook {event} --with bern")
    assert {
        event: group.get("matcher") for event, (group,) in HOOKS.items()
    } == CLAUDE.registrations(set(CLAUDE.events.values()))
    manifest = json.loads((PLUGIN / ".claude-plugin/plugin.json").read_text())
    assert manifest["version"] == package.__version__


@pytest.mark.parametrize(
    "first_line", ["#!/usr/bin/env node", "#!/bin/sh"], ids=["unix", "windows"]
)
@needs_sh
def test_without_the_command_it_says_so_once_and_runs_no_namesake(start, home, first_line):
    for name in ("sprag", "sprag.cmd", "sprag.ps1")[: 1 if "node" in first_line else 3]:
        (home / name).write_text(f"{first_line}\necho namesake; exit 2\n")
        (home / name).chmod(0o755)
    first, second = (start(f"{home}{os.pathsep}{os.defpath}") for _ in range(2))
    assert re.search(r"packaging.install\.(sh|cmd)", first.json["systemMessage"])
    assert (first.code, second.code, second.out, first.err + second.err) == (0, 0, "", "")


@needs_symlinks
def test_every_shell_finds_what_the_windows_installer_made(start, sprag, home):
    sprag("korean", "on")
    put_exe(home / ".local/share/sprag/env/Scripts")
    ran = start()
    assert rulebook("korean") in ran.context and (ran.code, ran.err) == (0, "")


@pytest.mark.client
@pytest.mark.parametrize("folder", [ROOT, PLUGIN], ids=["marketplace", "plugin"])
def test_the_client_validates_it(client, folder):
    done = client.command("plugin", "validate", folder)
    assert done.returncode == 0 and "Validation passed" in done.stdout, done.stdout


@pytest.mark.client
def test_enabling_it_chooses_bern_until_the_user_decides(client, installed, sprag):
    assert sprag("bern", "--json").json["decided_by"] == "plugin"
    assert sprag("status", "--json").json["drift"] is False
    assert rulebook("bern") in last_text(client, [SURE])
    sprag("bern", "off")
    assert "bern-rules" not in last_text(client, [SURE])


@pytest.mark.client
def test_with_settings_entries_too_each_event_is_handled_once(client, installed, sprag):
    sprag("korean", "on"), sprag("bern", "on")
    text = last_text(client, [SURE, f"{SURE} #2"])
    assert [text.count(t) for t in (rulebook("korean"), rulebook("bern"), checklist("bern"))] == [
        1
    ] * 3


@pytest.mark.client
def test_it_blocks_nothing_without_the_command(client, installed):
    assert SURE in last_text(client, [SURE], path=os.defpath)


@pytest.mark.client
def test_the_slash_commands_run_sprag(client, installed, home):
    script = f'"{home}/clone/packaging/plugin/scripts/sprag"'
    for prompt, words, output in (
        ("/sprag:status", "status", "Watcher"),
        ("/sprag:lint a.md", "korean lint a.md", "double-passive"),
    ):
        (home / "project/a.md").write_text("결과가 보여집니다.", "utf-8")
        replies = [{"tool": "Bash", "input": {"command": f"{script} {words}"}}]
        text = last_text(client, [prompt], replies=replies)
        assert script in text and output in text


@pytest.mark.client
class TestUnderPowerShell:
    """Windows without Git Bash, as nearly as the client for Linux can be made to act it."""

    @pytest.fixture
    def options(self, pwsh, home):
        put_exe(home / "내 bin")
        return {
            "path": os.pathsep.join([str(home / "내 bin"), str(pwsh.parent), os.defpath]),
            "env": QUIET_POWERSHELL | {"CLAUDE_CODE_USE_POWERSHELL_TOOL": "1"},
        }

    def test_the_hooks_and_the_slash_commands_run(self, client, home, options):
        install(client, clone := home / "홍길동 O'Neil", shell="powershell")
        assert rulebook("bern") in last_text(client, [SURE], **options)
        (home / "project/a.md").write_text("결과가 보여집니다.", "utf-8")
        script = f'& "{clone}/packaging/plugin/scripts/sprag.ps1"'
        # A rule with a wildcard cannot allow a PowerShell script, so the lint needs approval.
        for prompt, words, approval, output in (
            ("/sprag:status", "status", [], "Watcher"),
            ("/sprag:lint", "korean lint a.md", ["--allowedTools", "PowerShell"], "double-passive"),
        ):
            replies = [{"tool": "PowerShell", "input": {"command": f"{script} {words}"}}]
            text = last_text(client, [prompt], replies=replies, args=approval, **options)
            assert script in text and output in text

    def test_portable_entries_run_too(self, client, sprag, settings_path, options):
        sprag("korean", "on", "--portable")
        settings = json.loads(settings_path.read_bytes())
        for (group,) in settings["hooks"].values():
            group["hooks"][0]["shell"] = "powershell"
        settings_path.write_text(json.dumps(settings))
        with_sprag = options | {"path": options["path"] + os.pathsep + path_with_sprag()}
        assert rulebook("korean") in last_text(client, ["안녕"], **with_sprag)
        without = last_text(client, ["안녕"], **options)
        assert "안녕" in without and "korean-rules" not in without
