import json
import subprocess
import sys

import pytest
import typer
from running import payload, registered_handlers, spawn
from systems import unix_only

from sprag.cli.commands import install
from sprag.daemon import service


def states(sprag):
    packs = sprag("status", "--json").json["packs"]
    return {name: pack["state"] for name, pack in packs.items() if pack["state"] != "undecided"}


@pytest.fixture
def answer(monkeypatch):
    """Puts a person at the terminal, who takes the default unless a question has a given word."""
    asked = []

    def attend(**replies):
        def confirm(question, default):
            asked.append((question, default))
            return next((yes for word, yes in replies.items() if word in question), default)

        monkeypatch.setattr(install, "is_attended", lambda: True)
        monkeypatch.setattr(typer, "confirm", confirm)
        monkeypatch.setattr(service, "manager", lambda: None)
        return asked

    return attend


@pytest.mark.parametrize(
    ("env", "expected"),
    [
        ({"LANG": "ko_KR.UTF-8"}, {"korean": "on"}),
        ({"LC_ALL": "C", "LANGUAGE": "en:ko"}, {"korean": "on"}),
        ({"LC_MESSAGES": "ko-KR"}, {"korean": "on"}),
        ({"LANG": "de_CH.UTF-8@euro"}, {"bern": "on"}),
        ({"LANG": "gsw_CH"}, {"bern": "on"}),
        ({"LANG": "kok_IN"}, {}),
        ({"LANG": "de_DE", "LANGUAGE": "fr_CH"}, {}),
        ({"LANG": "ko_KR", "SPRAG_NO_KOREAN": "1"}, {}),
        ({"LANG": "de_CH", "SPRAG_NO_BERN": "1"}, {}),
    ],
)
def test_unattended_the_locale_decides_or_nothing_does(sprag, home, monkeypatch, env, expected):
    for name, value in env.items():
        monkeypatch.setenv(name, value)
    assert sprag("install").code == 0
    assert states(sprag) == expected
    assert (home / ".claude").exists() == bool(expected)


def test_the_apple_locale_counts(sprag, home, monkeypatch):
    import plistlib

    from sprag.config.locales import matching_locale

    (home / "Library/Preferences").mkdir(parents=True)
    preferences = plistlib.dumps({"AppleLocale": "ko_KR@rg=uszzzz"}, fmt=plistlib.FMT_BINARY)
    (home / "Library/Preferences/.GlobalPreferences.plist").write_bytes(preferences)
    monkeypatch.setattr(sys, "platform", "darwin")
    assert matching_locale(["ko"]) == "ko_KR@rg=uszzzz"


def test_postinstall_neither_waits_for_input_nor_starts_a_process(sprag, monkeypatch):
    monkeypatch.setenv("LANG", "ko_KR.UTF-8")
    program = (
        "import sys; from sprag.cli.entry import main\n"
        "starts = ('subprocess.', 'os.fork', 'os.exec', 'os.posix_spawn', 'os.system')\n"
        "sys.addaudithook(lambda event, _: event.startswith(starts) and sys.exit(event)); main()"
    )
    with subprocess.Popen([sys.executable, "-c", program, "postinstall"], stdin=-1) as started:
        assert started.wait(120) == 0
    assert sprag("korean", "--json").json["decided_by"] == "locale"


@unix_only("needs a pseudo-terminal")
@pytest.mark.parametrize(
    ("words", "env"), [(["--yes"], {}), (["--no-input"], {}), ([], {"CI": "true"})]
)
def test_a_terminal_is_not_asked_in_ci_or_when_told(words, env):
    program = "import pty, sys; sys.exit(pty.spawn(sys.argv[1:], stdin_read=lambda _: b'') and 1)"
    ran = spawn(
        [sys.executable, "-c", program, sys.executable, "-m", "sprag", "install", *words], env=env
    )
    assert ran.code == 0 and "korean is not on" in ran.out and "[y/N]" not in ran.out


@pytest.mark.parametrize(
    ("env", "question", "labels"),
    [
        ({}, "{} 팩을 켜시겠습니까?", ("하는 일  ", "비용  ", "출처  ")),
        ({"LC_MESSAGES": "en_US"}, "Switch {} on?", ("What it does  ", "Cost  ", "Source  ")),
    ],
)
def test_at_a_terminal_each_pack_is_explained_and_the_locale_is_the_default(
    sprag, answer, monkeypatch, env, question, labels
):
    for name, value in {"LANG": "ko_KR.UTF-8", **env}.items():
        monkeypatch.setenv(name, value)
    asked = answer()
    ran = sprag("install")
    assert asked[:2] == [(question.format("korean"), True), (question.format("bern"), False)]
    assert len(asked) == 3 and "sprag daemon start" in ran.out
    assert all(ran.out.count(label) == 2 for label in labels)
    assert states(sprag) == {"korean": "on", "bern": "off"}
    asked.clear()
    sprag("install")
    assert len(asked) == 1  # about the watcher


@pytest.mark.parametrize(("locale", "others"), [("en_US", []), ("ko_KR", ["korean"])])
def test_who_names_a_pack_is_asked_only_about_their_own_language(
    sprag, answer, monkeypatch, locale, others
):
    monkeypatch.setenv("LANG", f"{locale}.UTF-8")
    asked = answer()
    sprag("install", "--with", "bern")
    assert [question.split()[0] for question, _ in asked[:-1]] == others
    assert states(sprag) == dict.fromkeys(["bern", *others], "on")


def test_the_next_step_is_named_unless_a_warning_names_one(sprag):
    said = sprag("install", "--with", "korean").out
    assert said.splitlines()[-1].startswith("Next, start a new session") and "bern" not in said
    said = sprag("install", "--with", "korean", "--agent", "codex").out
    assert "\n\nStart `codex`" in said and "Next" not in said


def test_someone_who_wants_no_pack_learns_what_works_without_one(sprag):
    for said in (sprag("install").out, sprag("status").out):
        assert "work without a pack" in said and "never" not in said


def test_at_a_terminal_the_chip_is_offered_for_an_existing_line(sprag, answer, settings_path):
    settings_path.write_text('{"statusLine": {"type": "command", "command": "mine"}}')
    answer(chip=True)
    sprag("install", "--with", "korean")
    assert "--wrap 'mine'" in settings_path.read_text()


def test_a_users_choice_outlasts_a_reinstall_but_with_decides(sprag, monkeypatch):
    monkeypatch.setenv("LANG", "ko_KR.UTF-8")
    sprag("korean", "off"), sprag("uninstall"), sprag("postinstall")
    assert states(sprag) == {"korean": "off"}
    sprag("install", "--with", "korean")
    assert states(sprag) == {"korean": "on"}


def test_an_unknown_pack_is_a_usage_error(sprag):
    ran = sprag("install", "--with", "klingon")
    assert ran.code == 2 and "korean, bern, cohesion" in ran.err


def test_it_says_that_the_chip_has_taken_the_empty_status_line(sprag):
    assert "`sprag statusline off`" in sprag("install", "--with", "korean").out


class TestMovingOver:
    KEPT = "sprag route-scan --hook"

    @pytest.fixture
    def old(self, settings_path, home):
        def group(*commands):
            return [{"hooks": [{"type": "command", "command": command} for command in commands]}]

        hooks = {
            "SessionStart": group(self.KEPT),
            "PostToolUse": group("sprag korean --hook", "prettier"),
            "Stop": group("npx sprag-cli korean --reply-hook"),
            "UserPromptSubmit": group("python3 ~/.claude/hooks/berndeutsch_gate.py"),
        }
        plugins = {"berndeutsch-for-ai@berndeutsch-for-ai": True}
        settings_path.write_text(json.dumps({"hooks": hooks, "enabledPlugins": plugins}))
        config = home / ".config/claude-token-saver/config.json"
        config.parent.mkdir(parents=True)
        config.write_text(
            '{"koreanStyle": {"enabled": true, "lint": "warn"}, "koreanReplyCheck": false}'
        )
        return config

    def test_unattended_only_reports(self, sprag, old, settings_path):
        before = settings_path.read_text()
        ran = sprag("install", "--yes")
        assert "berndeutsch-for-ai" in ran.out and "--move-over" in ran.out
        assert settings_path.read_text() == before and states(sprag) == {}

    @pytest.mark.parametrize("attended", [True, False])
    def test_replaces_what_we_cover_and_imports_the_choices(
        self, sprag, old, settings_path, answer, attended
    ):
        if attended:
            answer()
        ran = sprag("install", *([] if attended else ["--move-over"]))
        assert ran.code == 0 and ran.out.count("Updated") == 1
        handlers = [h for found in registered_handlers(settings_path).values() for h in found]
        assert [h["command"] for h in handlers if "args" not in h] == [self.KEPT, "prettier"]
        assert set(json.loads(settings_path.read_text())["enabledPlugins"].values()) == {False}
        assert states(sprag) == {"korean": "on", "bern": "on"}
        korean = sprag("korean", "--json").json
        assert (korean["lint"]["mode"], korean["reply"]) == ("warn", False)

    def test_the_plugins_choice_is_enough_to_replace_the_bernese_hook(
        self, sprag, old, settings_path
    ):
        settings = json.loads(settings_path.read_text())
        settings["enabledPlugins"]["sprag@sprag"] = True
        settings_path.write_text(json.dumps(settings))
        sprag("install", "--move-over")
        assert "berndeutsch_gate" not in settings_path.read_text()

    def test_one_projects_install_leaves_the_entries_for_all(self, sprag, old, settings_path):
        before = settings_path.read_text()
        sprag("install", "--with", "bern", "--scope", "local", "--move-over")
        assert settings_path.read_text() == before

    def test_on_says_that_the_original_is_still_at_work(self, sprag, old):
        assert "berndeutsch-for-ai still does the same job" in sprag("bern", "on").out

    def test_the_locale_does_not_overrule_an_old_off(self, sprag, old, monkeypatch):
        old.write_text('{"koreanStyle": {"enabled": false}}')
        monkeypatch.setenv("LANG", "ko_KR.UTF-8")
        sprag("postinstall")
        assert states(sprag) == {}

    def test_the_npm_tools_entries_work_as_ours(self, sprag, project):
        text = "결과가 보여집니다.\n"
        (project / "a.md").write_text(text, "utf-8")
        write = payload("PostToolUse.Write", tool_response={"type": "create"})
        write["tool_input"] = {"file_path": str(project / "a.md"), "content": text}
        assert sprag("korean", "--hook", stdin=json.dumps(write)).json["decision"] == "block"
        row = {"type": "user", "message": {"role": "user", "content": "배포 절차를 설명해 주세요."}}
        (project / "t.jsonl").write_text(json.dumps(row) + "\n")
        stop = payload(
            "Stop",
            transcript_path=str(project / "t.jsonl"),
            last_assistant_message="Deploy it now. " * 20,
        )
        assert sprag("korean", "--reply-hook", stdin=json.dumps(stop)).json["decision"] == "block"
