"""What the client itself does to the settings, as a review sees it."""

import json

import pytest
from reviewing import changes, denying, hooks, kinds, put, script
from settings_samples import load, save


@pytest.mark.client
def test_its_rewrite_raises_nothing_and_its_new_plugin_does(client, sprag, home, settings_path):
    settings = hooks("guard", matcher="*", timeout=5.0, note="dropped") | denying("Bash(rm:*)")
    settings["hooks"]["Stop"] = [
        {"hooks": [{"type": "http", "url": "http://localhost:1/한", "command": "dropped"}]},
        {"hooks": [{"type": "prompt", "prompt": "Done?"}], "description": "dropped"},
    ]
    save(settings_path, json.dumps(settings).encode("utf-16"))
    listing = {"name": "m", "owner": {"name": "o"}, "plugins": [{"name": "p", "source": "./p"}]}
    put(home / "m/.claude-plugin/marketplace.json", listing)
    put(home / "m/p/.claude-plugin/plugin.json", {"name": "p"})
    put(home / "m/p/hooks/hooks.json", hooks("${CLAUDE_PLUGIN_ROOT}/guard.sh"))
    script(home / "m/p/guard.sh")
    assert changes(sprag) == []

    assert client.command("plugin", "marketplace", "add", home / "m").returncode == 0
    assert "dropped" not in str(load(settings_path)) and changes(sprag) == []
    assert client.command("plugin", "install", "p@m").returncode == 0
    assert kinds(sprag, "--accept") == ["hook-added"]
    script(home / "m/p/guard.sh", "exit 0")
    assert kinds(sprag, "--accept") == ["script-changed"]
    assert client.command("plugin", "disable", "p@m").returncode == 0
    assert kinds(sprag) == ["hook-removed"]
