import json
import textwrap

import pytest
from git_bash_stand_in import git_folder, with_git_bash  # noqa: F401
from managing import GUARDED, commands_in, handler, listed, manage
from settings_samples import group, load, save, tree

GROUP = group(handler("echo 새 훅"), matcher="Bash")
EVENT = {"PreToolUse": [GROUP]}
TEXT = json.dumps(EVENT, indent=2, ensure_ascii=False)
MEMBER = TEXT[1:-1].strip()
FORMS = {
    "settings": json.dumps({"hooks": EVENT}),
    "hooks member": f'"hooks": {TEXT},',
    "hooks value": TEXT,
    "event member": MEMBER,
    "comments": f"// ~/.claude/settings.json\n{{ /* why */ {MEMBER},\n}} // end",
    "fenced": f"```json\n{TEXT}\n```\n",
    "indented": textwrap.indent(f"```json\n{TEXT}\n```", "      "),
    "in html": f"<details>\n<summary>Hook</summary>\n```json\n{TEXT}\n```\n</details>",
    "quoted": textwrap.indent(f"```\n{TEXT}\n```", "> "),
    "and so on": f"{{\n  ...,\n{MEMBER},\n  ...\n}}",
    "readme": f'```sh\nmake\n```\n1. Add "this":\n   ~~~jsonc\n   {json.dumps(EVENT)}\n   ~~~',
}
ORIGINALS = [None, "", "{}", "{\n}\n", '{"hooks": { }}', '{"hooks": {"PreToolUse": [\n]}}', GUARDED]


def add(sprag, block, *options):
    text = json.dumps(block) if isinstance(block, dict | list) else block
    return sprag("hooks", "add", "-", *options, stdin=text)


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp949"])
def test_a_block_is_taken_as_it_is_printed_and_saved(sprag, project, settings_path, form, encoding):
    (project / "block").write_bytes(FORMS[form].replace("\n", "\r\n").encode(encoding))
    assert sprag("hooks", "add", "block").code == 0
    assert load(settings_path) == {"hooks": EVENT}


@pytest.mark.parametrize(
    "block", [GROUP, [GROUP], GROUP["hooks"][0], GROUP["hooks"], json.dumps([GROUP] * 2)[1:-1]]
)
def test_a_block_without_an_event_needs_one(sprag, settings_path, block):
    assert "--event" in add(sprag, block).err
    assert add(sprag, block, "--event", "PostToolUse").code == 0
    assert listed(sprag)["echo 새 훅"]["event"] == "PostToolUse"


def test_options_make_a_hook_in_any_scope(sprag, project):
    options = ["--event", "PreToolUse", "--matcher", "Bash", "--command", "echo 새 훅"]
    assert sprag("hooks", "add", *options, "--scope", "local").code == 0
    assert load(project / ".claude/settings.local.json") == {"hooks": EVENT}
    manage(sprag, "remove", "echo 새 훅")
    assert not (project / ".claude").exists()


@pytest.mark.parametrize(
    "words", ["", "--command x", "--event Stop", "f --command x", "f --matcher B"]
)
def test_wrong_usage_exits_2(sprag, words):
    assert sprag("hooks", "add", *words.split()).code == 2


@pytest.mark.parametrize("original", ORIGINALS)
def test_adding_twice_equals_once_and_removing_gives_the_bytes_back(sprag, settings_path, original):
    raw = None if original is None else save(settings_path, original)
    block = {**EVENT, "Stop": [group(handler("echo x"), handler("echo y"), handler("echo x"))]}
    add(sprag, block)
    once = settings_path.read_bytes()
    assert "already there" in add(sprag, block).out
    assert settings_path.read_bytes() == once and commands_in(settings_path).count("echo x") == 1
    for command in ("echo x", "echo 새 훅", "echo y"):
        manage(sprag, "remove", command)
    assert (settings_path.read_bytes() if settings_path.exists() else None) == raw


@pytest.mark.parametrize("original", ORIGINALS[:5])
@pytest.mark.parametrize("steps", ["add on remove off", "on add off remove", "add on off remove"])
def test_a_pack_in_between_leaves_no_trace(sprag, settings_path, original, steps):
    raw = None if original is None else save(settings_path, original)
    for step in steps.split():
        if step == "add":
            add(sprag, {"SessionStart": [group(handler("echo x"))]})
        elif step == "remove":
            manage(sprag, "remove", "echo x")
        else:
            sprag("cohesion", step)
    assert (settings_path.read_bytes() if settings_path.exists() else None) == raw


@pytest.mark.parametrize(
    ("block", "cause"),
    [
        ({"PreToolUse": [handler("echo flat")]}, "inside a group"),
        ({"Stop": [group(handler("x", timeout="5"))]}, "`timeout` must be"),
        ({"pretooluse": [GROUP]}, "`PreToolUse`"),
        ({"hooks": {"Stop": GROUP}}, "list of groups"),
        ({"UserPromptSubmit": [group(handler("python3 ~/gone.py"))]}, "refuses every prompt"),
        ({"model": 1, "hooks": {"PreToolUse": [group(handler("python3 ~/gone.py"))]}}, "refuses"),
        ({"UserPromptSubmit": [group(handler("echo no >&2; exit 2"))]}, "always exits with code 2"),
        (f"{{{MEMBER}, {MEMBER}}}", "line"),
        ('\n\n```\n{"Stop": [\n<more>\n]}\n```', "line 5"),
        (f"```\n{TEXT}\n```\nor\n```\n{TEXT}\n```", "2 blocks"),
        ("{“Stop”: []}", "quotation mark"),
        ({"model": "opus"}, "no hooks"),
        ({"hooks": {}}, "no hooks"),
        ("", "no hooks"),
        ("[]", "not one block"),
        ("1, 2", "not one block"),
        (f'{TEXT}], "a": [1', "not one block"),
        (f'1], "items": [{TEXT}', "not one block"),
        (b"\0\1\2\xff", "not text"),
    ],
)
def test_a_bad_block_is_refused_with_its_cause(sprag, home, settings_path, block, cause):
    save(settings_path, GUARDED)
    before = tree(home / ".claude")
    ran = add(sprag, block)
    assert (ran.code, tree(home / ".claude")) == (1, before)
    assert cause in ran.err


@pytest.mark.parametrize(
    "block",
    [
        {"PreToolUse": [group(handler("echo no >&2; exit 2"), matcher="WebFetch")]},
        {"UserPromptSubmit": [group(handler("grep -q secret || exit 0; echo no >&2; exit 2"))]},
    ],
)
def test_a_guard_that_blocks_only_some_things_is_added(sprag, block):
    assert add(sprag, block).code == 0


def test_what_is_doubtful_or_left_out_is_said(sprag, settings_path):
    block = {"env": {"A": "b"}, "hooks": {"Stop": [group(handler("echo x", timeout=5000))]}}
    ran = add(sprag, block)
    assert "not added: `env`" in ran.out and "milliseconds" in ran.out
    assert list(load(settings_path)) == ["hooks"]


def test_sprags_own_hooks_are_left_out(sprag, settings_path):
    block = {"Stop": [group(handler("sprag hook Stop --with korean"), handler("echo x"))]}
    assert "were not added" in add(sprag, block).out
    assert commands_in(settings_path) == ["echo x"]


@pytest.mark.parametrize("content", ['{"a": 1,}', {"hooks": {"PreToolUse": [{"hooks": 1}]}}])
def test_a_file_that_the_client_ignores_is_left_alone(sprag, settings_path, content):
    raw = save(settings_path, content)
    assert "ignores" in add(sprag, EVENT).err
    assert settings_path.read_bytes() == raw


def test_adding_a_disabled_hook_enables_it(sprag, settings_path):
    raw = save(settings_path, GUARDED)
    manage(sprag, "disable", "echo one")
    add(sprag, {"PreToolUse": [group(handler("echo one"), matcher="Bash")]})
    assert settings_path.read_bytes() == raw and "disabled" not in sprag("hooks").out


def test_the_review_knows_an_added_hooks_script_from_then_on(sprag, home):
    script = home / "guard.py"
    script.write_text("pass\n")
    sprag("hooks", "add", "--event", "Stop", "--command", f"python3 {script.as_posix()}")
    script.write_text("print(1)\n")
    changes = sprag("review", "--json").json["changes"]
    assert [change["kind"] for change in changes] == ["script-changed"]


def test_no_break_spaces_from_a_web_page_may_indent(sprag, settings_path):
    add(sprag, TEXT.replace("  ", "\xa0\xa0"))
    assert load(settings_path) == {"hooks": EVENT}


@pytest.mark.parametrize("original", ORIGINALS)
def test_removing_a_disabled_hook_gives_the_bytes_back_too(sprag, settings_path, original):
    raw = None if original is None else save(settings_path, original)
    add(sprag, EVENT)
    manage(sprag, "disable", "echo 새 훅")
    manage(sprag, "remove", "echo 새 훅")
    assert (settings_path.read_bytes() if settings_path.exists() else None) == raw


def test_a_projects_script_is_not_for_the_user_settings(sprag, project, settings_path):
    (project / "p.py").write_text("#!/usr/bin/env python3\n")
    (project / "p.py").chmod(0o755)
    locking, failing = (
        {"UserPromptSubmit": [group(handler(f'{start}"$CLAUDE_PROJECT_DIR"/p.py'))]}
        for start in ("python3 ", "")
    )
    assert "--scope project" in add(sprag, locking).err and not settings_path.exists()
    assert add(sprag, locking, "--scope", "project").code == 0
    assert "it will fail in the others" in add(sprag, failing).out


def test_options_that_the_hook_in_the_file_lacks_are_named(sprag, settings_path):
    save(settings_path, GUARDED)
    block = {"PreToolUse": [group(handler("echo two", statusMessage="x"), matcher="Bash")]}
    assert "differs from what you gave in `timeout`, `statusMessage`" in add(sprag, block).out
