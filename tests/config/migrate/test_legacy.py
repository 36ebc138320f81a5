import json

import pytest

from sprag.config.migrate import legacy
from sprag.config.migrate.legacy import Legacy, OldChoices, Original
from sprag.errors import SpragError

KOREAN = Legacy(Original.NPM, "korean")
LEFT_ALONE = Legacy(Original.NPM)
BERN = Legacy(Original.BERNESE, "bern")


@pytest.mark.parametrize(
    ("command", "expected"),
    [
        ("sprag korean --hook", KOREAN),
        ("sprag korean --reply-hook", KOREAN),
        ("/usr/local/bin/sprag-cli korean --hook", KOREAN),
        (r'"C:\Program Files\nodejs\sprag.CMD" korean --hook', KOREAN),
        ("npx -y claude-token-saver@3.1.0 korean --hook", KOREAN),
        ("pnpm dlx sprag-cli korean --hook", KOREAN),
        (r"& C:\npm\sprag.ps1 korean --hook", KOREAN),
        ("pnpm sprag korean --hook", KOREAN),
        ("yarn run sprag korean --hook", KOREAN),
        ("bun x sprag-cli korean --hook", KOREAN),
        ("npx -p sprag-cli sprag korean --hook", KOREAN),
        ("timeout 5 env A=b sprag korean --hook", KOREAN),
        (r"py -3 -X utf8 C:\Users\me\berndeutsch_gate.py", BERN),
        ("uv run --with x python berndeutsch_gate.py", BERN),
        ("command -v sprag-cli", None),
        ("npm install sprag-cli", None),
        ("npm exec -- sprag korean --hook", KOREAN),
        ("DEBUG=1 sprag korean --hook >/dev/null 2>&1 || true", KOREAN),
        ("sprag korean --hook && ./mine.sh", LEFT_ALONE),
        ("./mine.sh\nsprag korean --hook", LEFT_ALONE),
        ("sprag route-scan --hook", LEFT_ALONE),
        ("sprag route-scan --hook-delegated", LEFT_ALONE),
        ("sprag brief --hook", LEFT_ALONE),
        ("sprag --statusline --icon", LEFT_ALONE),
        ('node "/a b/cache-monitor-hook.cjs" --threshold 5', LEFT_ALONE),
        ("python3 ~/.claude/hooks/berndeutsch_gate.py", BERN),
        ("$HOME/.claude/hooks/berndeutsch_gate.py", BERN),
        ("sprag hook Stop", None),
        ("sprag statusline", None),
        ("sprag korean lint docs", None),
        ("python -E -P -m sprag.hooks Stop", None),
        ("python -m sprag.hooks statusline --wrap 'sprag --statusline'", None),
        ("echo sprag korean --hook", None),
        ("cat berndeutsch_gate.py", None),
        ("not-sprag korean --hook", None),
        ("sprag korean --hook 'unclosed", None),
    ],
)
def test_a_shell_command_is_classified(command, expected):
    assert legacy.classify_handler({"type": "command", "command": command}) == expected


def test_the_exec_form_is_classified_by_its_arguments():
    gate = {"command": "python3", "args": ["${CLAUDE_PLUGIN_ROOT}/hooks/berndeutsch_gate.py"]}
    assert legacy.classify_handler(gate) == BERN
    assert legacy.classify_handler({"command": "sprag", "args": ["korean", "--hook"]}) == KOREAN
    assert legacy.classify_handler({"command": "python3", "args": []}) is None


@pytest.mark.parametrize("handler", [None, "sprag korean --hook", {}, {"command": 3}])
def test_a_malformed_handler_is_nobodys(handler):
    assert legacy.classify_handler(handler) is None


def test_the_bernese_plugin_is_known_from_any_marketplace():
    assert legacy.classify_plugin("berndeutsch-for-ai@berndeutsch-for-ai") == BERN
    assert legacy.classify_plugin("berndeutsch-for-ai@fork") == BERN
    assert legacy.classify_plugin("sprag@sprag") is None


def old_config(base, folder, text):
    path = base / folder / "config.json"
    path.parent.mkdir(parents=True)
    path.write_text(text, "utf-8")
    return path


@pytest.mark.parametrize("folder", ["sprag", "claude-token-saver"])
def test_old_choices_are_read_from_either_folder(home, folder):
    style = {"enabled": True, "lint": "warn", "lintScope": "prose"}
    text = "\ufeff" + json.dumps({"koreanStyle": style, "koreanReplyCheck": False})
    path = old_config(home / ".config", folder, text)
    assert legacy.read_old_choices() == OldChoices(path, True, "warn", "prose", False)


def test_unusable_old_values_are_left_out(home, monkeypatch):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(home / "xdg"))
    path = old_config(home / "xdg", "sprag", '{"koreanStyle": {"enabled": false, "lint": [1]}}')
    assert legacy.read_old_choices() == OldChoices(path, False, None, None, None)


def test_a_config_without_korean_choices_gives_none(home):
    old_config(home / ".config", "sprag", '{"language": "ko"}')
    assert legacy.read_old_choices() is None


def test_a_damaged_old_config_is_named(home):
    old_config(home / ".config", "sprag", "{")
    with pytest.raises(SpragError, match=r"config\.json"):
        legacy.read_old_choices()
