"""`hooks test --payload`."""

import json

import pytest
from hook_trials import install_hooks, python

EVENT = {"hook_event_name": "UserPromptSubmit", "prompt": "메모를 작성해 주세요. // #"}
LINE = json.dumps(EVENT, ensure_ascii=False, separators=(",", ":"))
PRETTY = json.dumps(EVENT, ensure_ascii=False, indent=2)
COPIES_INPUT = "import sys; open('got', 'wb').write(sys.stdin.buffer.read())"
SAVED = {
    "ascii": json.dumps(EVENT).encode(),
    "bom and crlf": PRETTY.replace("\n", "\r\n").encode("utf-8-sig"),
    "utf-16": PRETTY.encode("utf-16"),
    "cp949": PRETTY.encode("cp949"),
    "from a readme": f"```json\n// An event\n{PRETTY[:-2]},\n}}\n```\n".encode(),
    "a log": f'{{"prompt": "old"}}\n{LINE}\n{{"hook_event_name": "Stop"}}\n'.encode(),
}


@pytest.mark.parametrize("form", SAVED)
@pytest.mark.parametrize("path", ["event.json", "-"])
def test_the_hook_gets_one_line_of_utf_8(sprag, project, form, path):
    (project / "event.json").write_bytes(SAVED[form])
    (hook,) = install_hooks({"UserPromptSubmit": [python(COPIES_INPUT)]})
    assert sprag("hooks", "test", hook, "--payload", path, stdin=SAVED[form]).code == 0
    assert (project / "got").read_bytes() == f"{LINE}\n".encode()


@pytest.mark.parametrize(
    ("path", "stdin", "words"),
    [
        ("-", " \n", "is empty"),
        ("-", '{\n"a": }', "line 2"),
        ("-", "{“a”: 1}", "Use a straight quote"),
        ("-", '{"a": NaN}', "NaN"),
        ("-", "[1]", "not an object"),
        ("-", "[" * 100_000, "nested too deeply"),
        ("-", b"\0\0\0\0\xff", "known encoding"),
        ("gone.json", "", "No such file"),
        (".", "", "Cannot read"),
        ('{"a": 1}', "", "needs a file name"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_a_bad_payload_runs_nothing(sprag, project, path, stdin, words):
    (hook,) = install_hooks({"Stop": [python("open('ran', 'w')")]})
    ran = sprag("hooks", "test", hook, "--payload", path, stdin=stdin)
    assert (ran.code, (project / "ran").exists()) == (1, False)
    assert words in ran.err


@pytest.mark.parametrize(
    ("payload", "why"),
    [
        ({"hook_event_name": "Stop"}, "the payload is for Stop"),
        ({"tool_name": "Write"}, "matcher `Bash` does not match `Write`"),
        ({"tool_name": "Bash", "tool_input": {"command": "echo git push"}}, "its `if`"),
        ({"tool_name": "Bash", "tool_input": {"command": "cd a && git push -f"}}, ""),
        ({"tool_name": "Bash", "tool_input": {"command": "$(which git) 'push"}}, ""),
        ({"tool_name": ["odd"], "tool_input": 5, "cwd": 5}, "its `if`"),
    ],
)
def test_it_says_when_the_client_would_not_start_the_hook(sprag, payload, why):
    (hook,) = install_hooks(
        {"PreToolUse": [python("exit(2)", **{"if": "Bash(git push *)"})]}, "Bash"
    )
    ran = sprag("hooks", "test", hook, "--payload", "-", stdin=json.dumps(payload))
    assert ("would not start" in ran.out) == bool(why)
    assert why in ran.out
    assert "blocks:" in ran.out
