"""`restore --lost` after a program has written another provider's settings over the file."""

import pytest
from watching import alerts, read, replace

from sprag.config import paths
from sprag.config.settings.losses import loss_notice
from sprag.config.settings.provider import PROVIDER_KEYS
from sprag.core.alerts import FILE


def on_stop(*commands):
    groups = [{"hooks": [{"type": "command", "command": command}]} for command in commands]
    return {"hooks": {"Stop": groups}}


ENV_A = {"ANTHROPIC_BASE_URL": "https://a.example", "ANTHROPIC_AUTH_TOKEN": "dummy-a"}
A = {"env": ENV_A, **on_stop("echo done")}
B = {"env": {"ANTHROPIC_BASE_URL": "https://b.example", "ANTHROPIC_API_KEY": "dummy-b"}}
C = {"apiKeyHelper": "key-for-c"}


@pytest.fixture
def settings(sprag, settings_path):
    replace(settings_path, A)
    assert sprag("cohesion", "on").code == 0
    return settings_path


@pytest.fixture(params=["watched", "unwatched"])
def overwrite(request, settings, sprag):
    repair = request.getfixturevalue("make_pass") if request.param == "watched" else None

    def write(*versions):
        for version in versions:
            replace(settings, version)
            repair() if repair else sprag("apply")

    return write


def provider(settings):
    return {key: value for key, value in read(settings).items() if key in PROVIDER_KEYS}


def commands(settings):
    handlers = [h for group in read(settings)["hooks"].get("Stop", []) for h in group["hooks"]]
    return [handler["command"] for handler in handlers if "args" not in handler]


def warning(settings):
    return alerts().get("lost", "") + loss_notice(settings)


@pytest.mark.parametrize(
    "versions",
    [
        [B],
        [C],
        [{"env": {"ANTHROPIC_BASE_URL": "https://b.example"}}],
        [{"env": {"ANTHROPIC_BASE_URL": "https://a.example"}}],
        [{"env": {"CLAUDE_CODE_USE_BEDROCK": "1"}}],
        [{"forceLoginMethod": "claudeai"}],
        [B, C],
        [{}, B],
        [B, B, B],
    ],
)
def test_the_hook_comes_back_and_the_token_does_not(sprag, settings, overwrite, versions):
    overwrite(*versions)
    assert "put back what is missing, run `sprag restore" in warning(settings)
    assert "leaves out the earlier provider settings (env." in warning(settings)
    ran = sprag("restore", "--lost")
    assert (provider(settings), commands(settings)) == (versions[-1], ["echo done"])
    assert "env.ANTHROPIC_AUTH_TOKEN" in ran.out and "--lost --with-env" in ran.out
    assert "dummy" not in ran.out and ".example" not in ran.out
    assert warning(settings) == ""
    sprag("restore", "--lost")
    assert provider(settings) == versions[-1]


@pytest.mark.parametrize("version", [{}, {"env": {}}, {"model": "opus"}])
def test_all_comes_back_if_the_overwrite_set_no_provider(sprag, settings, overwrite, version):
    overwrite(version)
    assert "Not put back" not in sprag("restore", "--lost").out
    assert (provider(settings), commands(settings)) == ({"env": ENV_A}, ["echo done"])


def test_after_a_switch_and_a_wipe_the_later_provider_comes_back(sprag, settings, overwrite):
    overwrite(B, {})
    sprag("restore", "--lost")
    assert (provider(settings), commands(settings), warning(settings)) == (B, ["echo done"], "")


def test_a_stale_copy_gets_its_plain_variable_back(sprag, settings, overwrite):
    overwrite(A | {"env": ENV_A | {"EDITOR": "vi"}}, A)
    assert "(env.EDITOR)" in warning(settings)
    sprag("restore", "--lost")
    assert read(settings)["env"] == ENV_A | {"EDITOR": "vi"}


def test_a_switch_that_takes_nothing_else_raises_no_alert(sprag, settings, overwrite):
    overwrite(A | B)
    assert warning(settings) == ""
    ran = sprag("restore", "--lost")
    assert "Nothing was put back" in ran.out and "env.ANTHROPIC_AUTH_TOKEN" in ran.out
    assert provider(settings) == B


@pytest.mark.parametrize("asks_twice", [False, True])
def test_with_env_adds_the_rest_and_keeps_newer_values(sprag, settings, overwrite, asks_twice):
    overwrite(B)
    if asks_twice:
        sprag("restore", "--lost")
    assert "from the same provider" in sprag("restore", "--lost", "--with-env").out
    assert (read(settings)["env"], commands(settings)) == (ENV_A | B["env"], ["echo done"])
    assert "Nothing to restore" in sprag("restore", "--lost", "--with-env").out


def test_with_env_needs_lost(sprag, settings):
    replace(settings, B)
    ran = sprag("restore", "--with-env")
    assert ran.code == 2 and "works only with --lost" in ran.err
    assert read(settings) == B


@pytest.mark.parametrize("options", [[], ["--dry-run"]])
def test_json_has_names_and_no_values(sprag, settings, overwrite, options):
    overwrite(A | {"forceLoginOrgUUID": ["org-a"]}, B)
    ran = sprag("restore", "--lost", "--json", *options)
    assert ran.json["restored"] == ["hooks.Stop: echo done"]
    assert {item["entry"]: item["reason"] for item in ran.json["left_out"]} == {
        "env.ANTHROPIC_AUTH_TOKEN": "provider",
        "forceLoginOrgUUID: ***": "provider",
    }
    assert "dummy" not in ran.out and "org-a" not in ran.out
    assert bool(warning(settings)) == bool(options)


def test_an_edited_hook_stays_as_edited_while_the_rest_comes_back(sprag, settings, overwrite):
    overwrite(on_stop("echo done --loud"))
    assert "hooks.Stop" not in warning(settings)
    assert (
        "edited version of the hook:\n  hooks.Stop: echo done\n" in sprag("restore", "--lost").out
    )
    assert (provider(settings), commands(settings)) == ({"env": ENV_A}, ["echo done --loud"])
    assert warning(settings) == ""


def test_a_lost_hook_comes_back_beside_an_unrelated_one(sprag, settings, overwrite):
    overwrite(B | on_stop("notify-send switched"))
    sprag("restore", "--lost")
    assert commands(settings) == ["notify-send switched", "echo done"]


def test_a_hook_edited_by_hand_is_not_doubled(sprag, settings):
    settings.write_text(settings.read_text().replace("echo done", "echo finished"))
    sprag("restore", "--lost")
    assert commands(settings) == ["echo finished"]


def test_a_later_edit_does_not_hide_the_overwrite(sprag, settings, overwrite):
    overwrite(B | {"theme": "dark"})
    overwrite({key: value for key, value in read(settings).items() if key != "theme"})
    sprag("restore", "--lost")
    assert commands(settings) == ["echo done"] and "theme" not in read(settings)


def test_the_alert_ends_though_the_watcher_missed_the_switch(sprag, settings, make_pass):
    replace(settings, {})
    make_pass()
    replace(settings, read(settings) | B)
    sprag("restore", "--lost")
    assert (provider(settings), alerts()) == (B, {})


def test_the_chip_advises_lost_also_for_an_older_watchers_alert(sprag, settings, make_pass):
    replace(settings, B)
    make_pass()
    stored = paths.state_folder() / FILE
    assert "lost: sprag restore --lost" in stored.read_text()
    stored.write_text(stored.read_text().replace("sprag restore --lost", "sprag restore"))
    assert "settings lost: sprag restore --lost" in sprag("statusline", "chip").out


def test_the_pause_says_how_to_keep_the_entries(sprag, settings, make_pass):
    for _ in range(7):
        replace(settings, B)
        make_pass()
    assert "the tool's shared settings" in sprag("daemon", "status").out
    sprag("restore", "--lost")
    assert (provider(settings), commands(settings)) == (B, ["echo done"])
