"""What whole commands print, for odd names, locales and places to print to."""

import json
import sys

import pytest
from running import spawn, spawn_sprag

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full and any file name")

BAD = "결과가 보여집니다.\n"
ASCII = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}


def commands_in(ran):
    lines = (ran.out + ran.err).splitlines()
    return [line for line in lines if line.lstrip().startswith("::") or "##[" in line]


@pytest.mark.parametrize("format", ["text", "json", "sarif", "github"])
@pytest.mark.parametrize("name", ["::warning::X", " ::warning::X", "d\n::warning::X", "##[error]X"])
def test_a_files_name_stays_text(sprag, project, name, format):
    (project / f"{name}.md").write_text(BAD, "utf-8")
    (project / f"{name}.json").write_text('{"a": 1,}')
    for words in (["korean", "lint", f"{name}.md"], ["audit", f"{name}.json"]):
        for more in ([], ["--fix", "--dry-run"], [f"{name}.gone"]):
            ran = sprag(*words, *more, "--format", format)
            ours = ran.out.splitlines() if format == "github" else []
            assert ran.code == 1 and commands_in(ran) == ours
            assert all(line.startswith("::error file=") and "##[" not in line for line in ours)


def test_a_folders_name_starts_no_line_of_an_error(sprag, project):
    (folder := project / "d\n::warning::X\n").mkdir()
    (folder / ".sprag.toml").write_text("=")
    (folder / "a.md").write_text(BAD, "utf-8")
    ran = sprag("korean", "lint", ".")
    assert commands_in(ran) == []
    assert "d\\n::warning::X\\n/.sprag.toml" in ran.err


@pytest.mark.parametrize("words", [[], ["status"], ["audit", "--format"], ["audit", "--"]])
def test_a_usage_error_repeats_no_command(sprag, words):
    name = "d\n::warning::X ##[error]Y"
    ran = sprag(*words[:1], f"--{name}") if "--" in words else sprag(*words, name)
    assert (ran.code, commands_in(ran)) == (2, [])
    assert "Usage: sprag" in ran.err


@pytest.mark.parametrize(
    "env", [ASCII, {"PYTHONIOENCODING": "ascii"}, {"PYTHONIOENCODING": "cp1252"}], ids=str
)
def test_a_pipe_gets_utf8_in_any_locale(project, env):
    for name in ("글.md", "a\udcff.md"):
        (project / name).write_text(BAD, "utf-8")
    ran = spawn_sprag("korean", "lint", ".", "없음.md", env=env)
    assert "글.md:1:" in ran.out and "a\\xff.md:1:" in ran.out and BAD in ran.out
    assert "없음.md" in ran.err
    assert "Bärndütsch" in spawn_sprag("--help", env=env).out


@pytest.mark.parametrize(
    ("command", "lines"),
    [
        ("korean lint --fix - >/dev/full", 2),
        ("korean lint --json - >/dev/full", 2),
        ("--version >/dev/full", 2),
        ("--help >/dev/full", 2),
        ("korean lint --fix - >/dev/full 2>&1", 0),
        ("korean lint gone.md 2>&-", 0),
    ],
)
def test_output_that_cannot_be_written_ends_in_a_message(command, lines):
    ran = spawn(["sh", "-c", f'"$0" -m sprag {command}', sys.executable], "글입니다.\n")
    assert (ran.code, len(ran.err.splitlines())) == (1, lines)
    assert ran.err.startswith("error: ") or not lines


def test_no_view_of_the_settings_shows_a_secret(sprag, settings_path):
    handlers = [
        {"type": "command", "command": 'DB_PASS=FAKE1 PASSWORD="two FAKE2" gone --x=$CLAUDE_FILE'},
        {"type": "command", "command": 'true https://FAKE3@x.invalid/ "https://x/?sig=FAKE4"'},
        {"type": "http", "url": "https://x.invalid", "headers": {"Authorization": "FAKE5"}},
        {"args": ["--token", "FAKE6", "-pFAKE7"], "command": "mysql", "type": "command"},
    ]
    settings = {"hooks": {"Stop": [{"hooks": handlers}]}}
    settings_path.write_text(json.dumps(settings, indent=1))
    sprag("korean", "on")
    views = [sprag("audit", "--format", format) for format in ("text", "json", "sarif", "github")]
    settings_path.write_text("{}")
    views += [sprag("history"), diff := sprag("restore", "--dry-run")]
    assert '"--token",\n' in diff.out and '"-p***"' in diff.out
    assert [view for view in views if "FAKE" in view.out + view.err] == []
