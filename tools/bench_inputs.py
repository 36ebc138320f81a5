"""What the benchmark sends to each hook. `scale` multiplies the usual size."""

from __future__ import annotations

import json
import random
import shlex
from dataclasses import dataclass
from pathlib import Path

ENGLISH = "Please rename this function and update its callers and the tests. "
BERNESE = "Chasch mer säge, werum dä Test gäng no nid louft? "
KOREAN_PROMPT = "배포 절차를 짧게 설명해 주세요."
KOREAN = """\
## 배포 절차

새 버전은 먼저 시험 서버 한 대에 올린다. 오류 비율을 십 분 동안 지켜보고 문제가 없으면 나머지 서버로
넓힌다. 설정 파일은 `deploy.toml`에 있으며, 자세한 내용은 [운영 안내](docs/ops.md)에 적어 두었다.

- 배포하기 전에 데이터베이스를 백업합니다.
- 장애가 나면 담당자에게 알리고 이전 버전으로 되돌립니다.

그러나, 지난주에는 인증서가 만료되어 배포가 두 시간 늦어졌다. 지금은 날짜가 화면에 보여진다.
로그는 한 달 동안 보관하고 그 뒤에는 압축해서 다른 저장소로 옮긴다. 회의에서 정한 기준에 대한 질문은
게시판에 남기면 된다.

| 단계 | 걸리는 시간 |
|---|---|
| 빌드 | 삼 분 |

"""

# The usual language of a hook's file, and those whose lexers take longest to start.
SOURCES = {
    "py": '# {}\ndef show(items):\n    return [f"{{item.name}} {}" for item in items if item]\n\n',
    "tsx": "// {}\nconst Show = (item: Item) => <p key={{item.id}}>{}</p>;\n\n",
    "cpp": '// {}\nint show(const Item &item) {{\n  return print(item.name, "{}");\n}}\n\n',
    "rb": '# {}\ndef show(items)\n  items.map {{ |item| "#{{item.name}} {}" }}\nend\n\n',
}
LIGHT, MARKDOWN, HEAVY = 1.15, 2, 4  # for calls that lint nothing, Markdown, and the rest
REPLY = 1.8  # for a Korean reply or card


@dataclass(frozen=True)
class Case:
    name: str
    event: str  # or "statusline"
    fields: dict[str, object]
    fires: bool
    limit: float  # times the CPU of `python -c "import json"`, at the usual size; 0 for none
    folder: Path
    prompt: str = ""  # that comes before the event
    earlier_call: dict[str, object] | None = None  # that leaves findings open


def korean_document(size: int) -> str:
    return KOREAN * max(1, round(size / len(KOREAN.encode())))


def korean_source(extension: str, size: int) -> str:
    """The document's sentences, as the comments and strings of many small functions."""
    lines = [line for line in KOREAN.splitlines() if line[:1].isalpha()]
    code = "".join(SOURCES[extension].format(line, "항목을 찾지 못했습니다.") for line in lines)
    return code * max(1, round(size / len(code.encode())))


def foreign_settings(scale: int, program: str = "true") -> str:
    """Ten of other tools' handlers for each step of `scale`."""
    handlers = [{"type": "command", "command": f"{program} {n}"} for n in range(10 * scale)]
    hooks = {"PreToolUse": [{"matcher": "Bash", "hooks": [handler]} for handler in handlers]}
    return json.dumps({"hooks": hooks}, indent=2)


def terms_file(count: int) -> str:
    """A .sprag.toml with one term that the document uses. The others are made of its syllables."""
    chosen = random.Random(count)
    syllables = sorted({letter for letter in KOREAN if "가" <= letter <= "힣"})
    terms = {"게시판": "알림판"}
    while len(terms) < count:
        wrong = "".join(chosen.choices(syllables, k=chosen.randint(3, 5)))
        terms[wrong] = f"새 {wrong[::-1]}"
    return "[korean.terms]\n" + "".join(f'"{old}" = "{new}"\n' for old, new in terms.items())


def write_with_terms(folder: Path, scale: int, count: int) -> Case:
    """Also makes a project with that many terms, and its doc.md."""
    project = folder / f"terms-{count}"
    (project / ".git").mkdir(parents=True)
    (project / ".sprag.toml").write_text(terms_file(count), "utf-8")
    (project / "doc.md").write_text(korean_document(10_000 * scale), "utf-8")
    return Case(f"{count} terms", "PostToolUse", _write(project / "doc.md"), True, 0, project)


def _write(path: Path) -> dict[str, object]:
    content = path.read_text("utf-8")
    return {
        "tool_name": "Write",
        "tool_input": {"file_path": str(path), "content": content},
        "tool_response": {"type": "create", "content": content, "originalFile": None},
    }


def _rewrite(path: Path, content: str) -> dict[str, object]:
    return {
        "tool_name": "Write",
        "tool_input": {"file_path": str(path), "content": content},
        "tool_response": {"type": "update", "originalFile": path.read_text("utf-8")},
    }


def cases(folder: Path, scale: int) -> list[Case]:
    """Also writes the files that the tool calls speak of."""
    plain, configured = folder / "plain", folder / "configured"
    document, code = korean_document(10_000 * scale), "value = compute(1, 2)\n" * 450 * scale
    for project in (plain, configured):
        (project / ".git").mkdir(parents=True)
        (project / "doc.md").write_text(document, "utf-8")
        (project / "app.py").write_text(code)
    (plain / "english.md").write_text(f"{ENGLISH}\n" * 150 * scale)
    for ending in SOURCES:
        (plain / f"korean.{ending}").write_text(korean_source(ending, 10_000 * scale), "utf-8")
    (configured / ".sprag.toml").write_text('allow = ["굳은 표현"]\n', "utf-8")

    def bash(command: str) -> dict[str, object]:
        output = {"stdout": ENGLISH * 15 * scale}
        return {"tool_name": "Bash", "tool_input": {"command": command}, "tool_response": output}

    def powershell(command: str) -> dict[str, object]:
        return bash(command) | {"tool_name": "PowerShell"}

    def case(name: str, event: str, fires: bool, **fields: object) -> Case:
        return Case(name, event, fields, fires, LIGHT, plain)

    def tool(name: str, fields: dict[str, object], limit: float, project: Path = plain) -> Case:
        # After a prompt in the dialect, the Bernese lint looks at each write too.
        return Case(name, "PostToolUse", fields, limit != LIGHT, limit, project, BERNESE)

    def heredoc(path: Path) -> dict[str, object]:
        return bash(f"cat > {shlex.quote(str(path))} <<'END'\n{path.read_text('utf-8')}END")

    def here_string(path: Path) -> dict[str, object]:
        return powershell(f"@'\n{path.read_text('utf-8')}'@ | Set-Content '{path}'")

    def after(path: Path, name: str, fields: dict[str, object], limit: float) -> Case:
        return Case(name, "PostToolUse", fields, False, limit, path.parent, BERNESE, _write(path))

    def fix(name: str, path: Path, limit: float) -> Case:
        mended = path.read_text("utf-8").replace("보여진다", "보인다", 1)
        return after(path, f"a fix in {name}", _rewrite(path, mended), limit)

    def reply(name: str, text: str, prompt: str, limit: float) -> Case:
        return Case(name, "Stop", {"last_assistant_message": text}, False, limit, plain, prompt)

    def plan(name: str, text: str, limit: float) -> Case:
        fields: dict[str, object] = {"tool_name": "ExitPlanMode", "tool_input": {"plan": text}}
        return Case(name, "PreToolUse", fields, False, limit, plain, KOREAN_PROMPT)

    echo = bash("echo 'value = 1' >> app.py")  # Only the parser can tell what this writes.
    return [
        case("session start", "SessionStart", True, source="startup"),
        case("prompt, silent", "UserPromptSubmit", False, prompt=ENGLISH * 2 * scale),
        case("prompt, full Bernese rulebook", "UserPromptSubmit", True, prompt=BERNESE * 2 * scale),
        case("subagent start", "SubagentStart", True, agent_id="a"),
        tool("Bash, nothing written", bash("git status 2>&1"), LIGHT),
        tool("PowerShell, nothing written", powershell("git status 2>&1"), LIGHT),
        tool("Bash heredoc, no Korean", heredoc(plain / "app.py"), LIGHT),
        after(plain / "doc.md", "Bash heredoc, open findings", heredoc(plain / "app.py"), LIGHT),
        Case("Bash redirection, no Korean", "PostToolUse", echo, False, 0, plain, BERNESE),
        tool("Write, Markdown without Korean", _write(plain / "english.md"), LIGHT),
        tool("Write, source without Korean", _write(plain / "app.py"), LIGHT),
        tool("Write, 10 KB of Korean Markdown", _write(plain / "doc.md"), MARKDOWN),
        tool("Write, Korean Markdown, .sprag.toml", _write(configured / "doc.md"), 3, configured),
        tool("Bash heredoc, Korean Markdown", heredoc(plain / "doc.md"), HEAVY),
        tool("PowerShell here-string, Korean Markdown", here_string(plain / "doc.md"), HEAVY),
        *(
            tool(f"Write, 10 KB of Korean .{ending}", _write(plain / f"korean.{ending}"), HEAVY)
            for ending in SOURCES
        ),
        fix("the Markdown", plain / "doc.md", MARKDOWN),
        fix("the Markdown with .sprag.toml", configured / "doc.md", 3),
        *(fix(f"the .{ending}", plain / f"korean.{ending}", HEAVY) for ending in ("py", "rb")),
        reply("stop", ENGLISH * 8 * scale, "Go on, please.", LIGHT),
        reply("stop, 2 KB of Korean", korean_document(2_000 * scale), KOREAN_PROMPT, REPLY),
        plan("plan card, no Korean", ENGLISH * 30 * scale, LIGHT),
        plan("plan card, 2 KB of Korean", korean_document(2_000 * scale), REPLY),
        # After that prompt and a write with findings, the chip has the most to show.
        Case("chip", "statusline", {}, True, LIGHT, plain, BERNESE, _write(plain / "doc.md")),
    ]
