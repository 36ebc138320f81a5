"""Skills and agents. Their front matter is put to the audit, and to the real client."""

import json
from pathlib import Path

import pytest
from auditing import handler, on, write
from hypothesis import given
from hypothesis import strategies as st
from systems import needs_symlinks

from sprag.audit.front_matter_sources import front_matter_sources
from sprag.audit.run import audit_live, audit_named


def page(yaml):
    return f"---\nname: NAME\n{yaml}\n---\nBody\n"


def hooks(command="true", more=""):
    lines = ["hooks:", "  PreToolUse:", "    - hooks:", "        - type: command"]
    return page("\n".join(["description: SEEN", *lines, f"          command: {command}{more}"]))


PLAIN = page("description: SEEN")
# Strict YAML rejects most of these.
ACCEPTED = [
    *(page(f"description: {text}") for text in ("SEEN when: a", "`SEEN` a", "@SEEN", ", SEEN")),
    *(page(f"description: {text}") for text in ('"SEEN" a: b', "SEEN\n  more", "SEEN \x7f\ta")),
    *(
        page(f"description: SEEN\n{more}")
        for more in ("argument-hint: [a] [b]", "a:\n\tb: c", "a: *b", "a: !b c", "\t\na: b", ": a")
    ),
    page("description: SEEN\na: &b c\nd: *b\ne: 2020-13-45\nf: [Bash(git:*), a?b]"),
    page("description: SEEN when: a").replace("\n", "\r\n"),
    "\ufeff" + PLAIN,
    PLAIN.replace("---\n", "--- \n"),
]
REJECTED = [
    *(page(f"description: {text}") for text in ("SEEN\n\n  Keywords: a\nb: c", "SEEN: a\n  b")),
    *(page(f"description: {text}") for text in ('"SEEN" a', "'SEEN it's'", '"SEEN \\d"', "SEEN:")),
    *(page(f"description: SEEN\n{more}") for more in ("text", "a:\n  - *.ts", "a:\n  b: c: d")),
    page('description: "SEEN --- a"'),
    page("description: SEEN: a\nb: >\n  c"),
    "\n" + PLAIN,
    "<!-- note -->\n" + PLAIN,
    PLAIN.replace("---\nBody", "Body"),
    PLAIN.encode("utf-16"),
]


def place(folder, kind, name):
    return (
        folder
        / ".claude"
        / (f"skills/{name}/SKILL.md" if kind == "skill" else f"{kind}s/{name}.md")
    )


def put(folder, kind, name, content):
    if isinstance(content, str):
        content = content.replace("NAME", name).replace("SEEN", f"Seen{name}")
    return write(place(folder, kind, name), content)


def found(project):
    return [(finding.rule, finding.level) for finding in audit_live(project).findings]


@pytest.mark.parametrize("content", [*ACCEPTED, "# Notes\n", "---\n---\n"])
def test_what_the_client_accepts_passes(content, project):
    for kind in ("skill", "agent", "command"):
        put(project, kind, "a", content)
    assert audit_live(project).files == []


@pytest.mark.parametrize("content", REJECTED)
@pytest.mark.parametrize(("kind", "level"), [("skill", "warning"), ("agent", "error")])
def test_what_the_client_rejects_is_reported(content, kind, level, home, project):
    put(home, kind, "a", content)
    assert found(project) == [("bad-front-matter", level)]


@pytest.mark.client
def test_the_real_client_reads_the_same_descriptions(client, project):
    every = ACCEPTED + REJECTED
    for kind in ("skill", "agent"):
        for number, content in enumerate(every):
            put(project, kind, f"{kind}{number}x", content)
    sent = json.dumps(client.run(["hi"]).requests[-1])
    for kind in ("skill", "agent"):
        assert [text for n, text in enumerate(every) if f"Seen{kind}{n}x" in sent] == ACCEPTED


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize("kind", ["skill", "agent"])
def test_a_hook_is_listed_and_checked_at_its_line(kind, newline, project):
    text = "\ufeff" + hooks("python3 /gone/한.py").replace("SEEN", "use when: a")
    put(project, kind, "tidy", text.replace("\n", newline))
    report = audit_live(project)
    [hook], [finding] = report.hooks, report.findings
    assert (hook.file.source.label, hook.state) == (f"{kind} tidy", "runs")
    assert hook.file.line_of(hook.entry) == 7
    assert (finding.rule, finding.line, finding.match) == ("missing-program", 8, "/gone/한.py")


@pytest.mark.parametrize("kind", ["skill", "agent"])
@pytest.mark.parametrize(
    ("content", "cause", "line", "level"),
    [
        (hooks().replace("  ", "\xa0\xa0"), "no-break space", 5, "error"),
        (hooks().replace("        - ", "\u3000       - "), "no-break space", 7, "error"),
        (hooks(more="\n<<<<<<< a\n=======\n>>>>>>> b"), "merge conflict", 9, "error"),
        (hooks("echo 정리").encode("cp949"), "not saved as UTF-8", 8, "warning"),
        (hooks().replace("\n", "\r"), "LF or CRLF", 1, "error"),
    ],
    ids=["no-break", "full-width", "conflict", "cp949", "cr"],
)
def test_a_fault_of_saving_is_named(kind, content, cause, line, level, project):
    put(project, kind, "a", content)
    [finding] = [f for f in audit_live(project).findings if f.rule == "bad-front-matter"]
    assert (finding.line, finding.level) == (line, level)
    assert cause in finding.message + finding.remedy


def test_a_special_space_inside_a_description_is_sound(project):
    put(project, "skill", "a", page("description: |\n  Use it.\n  \u3000Note: a"))
    assert found(project) == []


VARIANTS = {
    "sound": "",
    "once": "\n          once: true",
    "aliased": "\n  Stop: &a [hooks: [{type: command, command: 'true'}]]\n  Setup: *a",
    "badstop": "\n  Stop: a",
    "badguard": "\n    - command: 'true'",
    "textasync": "\n          async: no",
    "twice": "\nhooks:\n  Stop: []",
}


@pytest.fixture
def skills(home, project):
    """The names by which they are called."""
    for name, more in VARIANTS.items():
        put(project, "skill", name, hooks(f"touch {name}.ran", more))
    put(project, "command", "slash", hooks("touch slash.ran"))
    put(home, "skill", "both", hooks("touch users.ran"))
    put(project, "skill", "both", hooks("touch projects.ran"))
    put(
        project,
        "skill",
        "rooted",
        hooks('test -f "$CLAUDE_PLUGIN_ROOT/SKILL.md" && touch root.ran'),
    )
    write(project / ".claude/skills/flat.md", hooks("touch flat.ran"))
    return [*VARIANTS, "flat", "slash", "both", "rooted"]


def running(project):
    listed = audit_live(project).hooks
    return {h.action.split()[-1] for h in listed if h.state == "runs"} - {"true"}


@pytest.mark.parametrize("path", ["lower/skill.md", "lower/SKILL.md", "lower.md"])
def test_a_skill_is_labelled_with_its_own_name(project, path):
    write(project / ".claude/skills" / path, hooks("true"))
    assert [source.label for source in front_matter_sources(project)] == ["skill lower"]


def test_faults_in_the_hooks_of_skills_are_reported(skills, project):
    findings = audit_live(project).findings
    assert [(Path(f.path).parent.name, f.rule) for f in findings] == [
        ("badguard", "bad-shape"),
        ("badstop", "bad-shape"),
        ("both", "unread-file"),
        ("skills", "unread-file"),
        ("textasync", "wrong-type"),
        ("twice", "duplicate-key"),
    ]
    assert not any("--fix" in finding.remedy for finding in findings)


@pytest.mark.client
def test_the_real_client_runs_the_listed_hooks_of_skills(client, skills, project):
    calls = [{"tool": "Skill", "input": {"skill": name}} for name in skills]
    calls.append({"tool": "Bash", "input": {"command": "true"}})
    client.run(["go"], calls, ["--allowedTools", "Bash,Skill"])
    assert {path.name for path in project.glob("*.ran")} == running(project) > {"sound.ran"}


@pytest.mark.client
def test_the_real_client_runs_the_listed_hooks_of_agents(client, home, project):
    put(home, "agent", "both", hooks("touch users.ran"))
    put(project, "agent", "both", hooks("touch projects.ran"))
    put(project, "agent", "spoilt", hooks("touch spoilt.ran", VARIANTS["badguard"]))
    task = {"description": "a", "prompt": "b", "run_in_background": False}
    calls = [{"tool": "Agent", "input": {**task, "subagent_type": n}} for n in ("spoilt", "both")]
    calls.append({"tool": "Bash", "input": {"command": "true"}})
    client.drive(["true"])  # This trusts the folder.
    client.run(["go"], calls, ["--allowedTools", "Bash,Agent"])
    assert {path.name for path in project.glob("*.ran")} == running(project) == {"projects.ran"}


def test_a_skills_copy_of_a_handler_is_no_duplicate(project, settings_path):
    write(settings_path, on("PreToolUse", handler()))
    for name in "ab":
        put(project, "skill", name, hooks("'true'"))
    report = audit_live(project)
    assert ([hook.state for hook in report.hooks], report.findings) == (["runs"] * 3, [])


def test_front_matter_is_not_settings(project, settings_path):
    write(settings_path, on("Stop", handler("echo a")))
    put(project, "agent", "a", hooks("echo b", "\ndisableAllHooks: true\nstatusLine: 1\ndeny: [a]"))
    assert (running(project), found(project)) == ({"a", "b"}, [])


def test_an_agent_needs_a_description(project):
    put(project, "agent", "a", page("model: opus"))
    assert found(project) == [("bad-front-matter", "error")]


def test_a_subfolder_gets_the_skills_of_its_repository(project):
    put(project, "skill", "a", hooks("echo a"))
    assert running(project / "sub") == set()
    (project / ".git").mkdir()
    assert running(project / "sub") == {"a"}


def test_a_named_file_is_read_as_front_matter(project):
    path = put(project, "agent", "a", hooks("/gone"))
    assert [finding.rule for finding in audit_named([path], project).findings] == [
        "missing-program"
    ]


BOMB = "a0: &a0 [x, x]\n" + "\n".join(f"a{n}: &a{n} [*a{n - 1}, *a{n - 1}]" for n in range(1, 60))


@pytest.mark.parametrize(
    "yaml",
    [f"{BOMB}\nhooks: *a59", "a: " + "[" * 500 + "]" * 500, "a: " + "b" * 70_000],
    ids=["aliases", "deep", "long"],
)
def test_front_matter_beyond_the_limits_is_refused(yaml, project):
    path = put(project, "skill", "a", page(yaml))
    assert "too large or too deep" in audit_live(project).unread[str(path)].cause


@needs_symlinks
def test_links_are_followed_inside_the_project_only(home, project):
    outside = put(home / "elsewhere", "agent", "a", hooks("echo a"))
    put(project, "agent", "b", hooks("echo b"))
    agents = project / ".claude/agents"
    for name, target in {"file.md": outside, "folder": outside.parent, "loop": agents}.items():
        (agents / name).symlink_to(target)
    assert set(audit_live(project).unread) == {str(agents / "file.md"), str(agents / "folder")}
    assert running(project) == {"b"}


PIECES = [
    *"\n\r\t :-[]{},'\"\\#|>?\0\x85한",
    "&a ",
    "*a",
    "<<: ",
    "hooks:",
    "Stop:",
    "env: ",
    "---",
]
PIECES += ["\n  ", "command: a", "\\U", "type: command", "1e999", "\udc80", "API_KEY: "]


@given(st.lists(st.sampled_from(PIECES), max_size=14).map("".join))
def test_any_front_matter_gets_a_report(project, yaml):
    text = hooks(more=yaml).encode(errors="surrogateescape")
    report = audit_named([put(project, "agent", "a", text)], project)
    assert not report.unread
    assert all(finding.line >= 1 <= finding.column for finding in report.findings)


@pytest.mark.parametrize("yaml", ["env:\n  db: hunter2: a", "a:\n  b: {env: {db: hunter2}} c"])
def test_values_under_env_are_masked(yaml, project):
    put(project, "agent", "a", page(yaml))
    [file] = audit_live(project).files
    assert "name: a" in file.page.masked and "hunter2" not in file.page.masked
