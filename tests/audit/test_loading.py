"""Whether a file loads: each case is put to the audit, and to the real client with a canary."""

import json

import pytest
from auditing import audit, group, handler, write

from sprag.audit.loading.ignored_files import reasons_ignored
from sprag.config.settings.document import read_document
from sprag.errors import SpragError

CANARY = [group(handler("touch", args=["sang"]))]
GROUPS = [group()]
GUARD = {"PreToolUse": GROUPS}


def keys(**settings):
    settings["hooks"] = {"SessionStart": CANARY, **settings.get("hooks", {})}
    return json.dumps(settings)


def events(**hooks):
    return keys(hooks=hooks)


def guard(**fields):
    return events(PreToolUse=[group(handler(**fields))])


def nested(depth, value):
    return {"a": nested(depth - 1, value)} if depth else value


def of_size(size):
    return keys().ljust(size)


LOADS = {
    "plain": keys(),
    "utf-8 bom": "\ufeff" + keys(),
    "utf-16-le with bom": ("\ufeff" + keys()).encode("utf-16-le"),
    "a latin-1 byte": keys(note="?").encode().replace(b"?", b"\xe9"),
    "2 MiB": of_size(2**21),
    "a bad value hidden by a duplicate key": '{"model": 3, ' + keys(model="opus")[1:],
    "unknown keys": keys(future=1, hooks={"PreToolUse": [group(handler(x=1), y=2)]}),
    "any values under env": keys(env={"A": 1, "B": None, "C": []}),
    "bad permission rules": keys(permissions={"allow": [3], "deny": ["bad("]}),
    "forgiven values": keys(teammateMode=3, extraKnownMarketplaces=3, allowedMcpServers=3),
    "unchecked values": keys(effortLevel=[], theme=3),
    "null for a nullable key": keys(enableAllProjectMcpServers=None),
    "other spellings": keys(attribution=False, enabledMcpjsonServers="a", cleanupPeriodDays=30.0),
    "manual mode": keys(permissions={"defaultMode": "manual"}),
    "unknown event": events(PreCommit=GROUPS, pretooluse=GROUPS, preEdit=handler()),
    "flat handler on Stop": events(Stop=[handler()]),
    "string for an event": events(UserPromptSubmit="true"),
    "object matcher on PostToolUse": events(PostToolUse=[group(matcher={})]),
    "null guard event": events(PreToolUse=None),
    "empty guard group": events(PreToolUse=[{"hooks": []}]),
    "invalid regex on a guard": events(PreToolUse=[group(matcher="(")]),
    "fractional timeout": guard(timeout=0.5),
    "other hooks kept elsewhere": keys(Stop=GROUPS, old={"hooks": {"Stop": GROUPS}}),
    "guard too deep to be seen": keys(old=nested(4, GUARD)),
    "guard under a free-form key": keys(mcpServers=GUARD, env={"PreToolUse": "x"}),
}
IGNORED = {
    "comment": "// mine\n" + keys(),
    "trailing comma": keys()[:-1] + ",}",
    "NaN": keys(x=float("nan")),
    "a list": f"[{keys()}]",
    "utf-16-be": ("\ufeff" + keys()).encode("utf-16-be"),
    "utf-16 without bom": keys().encode("utf-16-le"),
    "over 2 MiB": of_size(2**21 + 1),
    "null model": keys(model=None),
    "list for env": keys(env=[]),
    "number for language": keys(language=1),
    "object for outputStyle": keys(outputStyle={}),
    "string for a switch": keys(includeCoAuthoredBy="false"),
    "string for allow": keys(permissions={"allow": "Bash"}),
    "unknown mode": keys(permissions={"defaultMode": "allowEdits"}),
    "true for an enum": keys(tui=True),
    "string for a plugin switch": keys(enabledPlugins={"a@b": "true"}),
    "list for enabledPlugins": keys(enabledPlugins=["a@b"]),
    "true for sandbox": keys(sandbox=True),
    "false for attribution.commit": keys(attribution={"commit": False}),
    "zero days": keys(cleanupPeriodDays=0),
    "status line without type": keys(statusLine={"command": "true"}),
    "string padding": keys(statusLine=handler(padding="1")),
    "flat guard": events(PreToolUse=[handler()]),
    "null guard matcher": events(PermissionRequest=[group(matcher=None)]),
    "object for a guard event": events(PreSkillShellCommand={}),
    "unknown guard type": guard(type="script"),
    "zero guard timeout": guard(timeout=0),
    "unknown guard shell": guard(shell="fish"),
    "number in guard args": guard(args=[1]),
    "guard url without scheme": guard(type="http", url="localhost/hook"),
    "guard at the top": keys(**GUARD),
    "guard kept as a backup": keys(old=nested(3, GUARD)),
    "group under no event": keys(old=GROUPS),
    "group for an unknown event": events(Foo=group()),
    "guard inside another event": events(Stop=[group(**GUARD)]),
}
CASES = pytest.mark.parametrize(
    ("content", "loads"),
    [
        pytest.param(content, cases is LOADS, id=name)
        for cases in (LOADS, IGNORED)
        for name, content in cases.items()
    ],
)


@CASES
def test_audit_tells_whether_a_file_loads(content, loads):
    report = audit(content)
    assert report.files[0].loads is loads
    assert loads or any("ignores the whole file" in f.message for f in report.findings)


@pytest.mark.client
@CASES
def test_the_real_client_agrees(client, settings_path, project, content, loads):
    write(settings_path, content)
    assert client.command("--init-only").returncode == 0
    assert (project / "sang").exists() is loads


def test_only_what_drops_the_file_is_a_reason(settings_path):
    write(settings_path, '{\n "model": 3,\n "hooks": {"Stop": "x", "Foo": []}}')
    [reason] = reasons_ignored(read_document(settings_path))
    assert (reason.rule, reason.line, reason.column, reason.match) == ("wrong-type", 2, 11, "3")
    assert "ignores the whole file" in reason.message


def test_a_missing_file_gives_no_reason(settings_path):
    assert reasons_ignored(read_document(settings_path)) == []


@pytest.mark.parametrize(
    ("settings", "level"),
    [
        ({"permissions": {"defaultMode": "supervised"}}, "warning"),
        ({"autoUpdatesChannel": "nightly"}, "warning"),
        ({"permissions": {"defaultMode": "accept-edits"}}, "error"),
        ({"skillOverrides": {"a": "name_only"}}, "error"),
        ({"tui": True}, "error"),
        ({"tui": ""}, "error"),
        ({"statusLine": handler(type="static")}, "error"),
    ],
)
def test_only_a_choice_that_a_later_client_may_know_is_a_warning(settings_path, settings, level):
    [reason] = reasons_ignored(read_document(write(settings_path, settings)))
    assert reason.level == level
    assert ("A later version may know" in reason.message) is (level == "warning")


def test_an_unknown_choice_is_an_error_where_it_costs_the_user_their_settings():
    assert [f.level for f in audit({"tui": "split"}, live=True).findings] == ["error"]
    assert [f.level for f in audit({"tui": "split"}).findings] == ["warning"]


def test_a_file_too_large_for_the_client_gets_that_one_finding():
    [finding] = audit('{"model": 3,}'.ljust(2**21 + 1)).findings
    assert "over 2 MiB" in finding.message


def test_a_file_that_cannot_be_audited_is_never_taken_for_a_sound_one():
    with pytest.raises(SpragError, match="nested too deep"):
        audit(nested(101, 0))


def test_on_warns_of_a_choice_that_a_later_client_may_know(sprag, settings_path):
    write(settings_path, {"permissions": {"defaultMode": "supervised"}})
    ran = sprag("korean", "on")
    assert (ran.code, "a value that sprag does not know" in ran.out) == (0, True)
    assert "hooks" in json.loads(settings_path.read_text())
