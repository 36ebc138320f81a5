"""What `fuzz.py` runs, in its temporary home: each parser, what must hold, and first inputs."""

from __future__ import annotations

import difflib
import io
import json
import os
import re
import sys
import unicodedata
from collections import Counter
from collections.abc import Callable
from contextlib import redirect_stdout, suppress
from functools import partial
from pathlib import Path
from typing import Any
from unittest.mock import patch

import atheris  # type: ignore[import-not-found, import-untyped, unused-ignore]

# Modules that sprag imports lazily are instrumented too, so the block is never left.
atheris.instrument_imports(include=["sprag"]).__enter__()

import fuzz_stored_files as stored  # noqa: E402
import fuzz_user_hooks as user_hooks  # noqa: E402

from sprag.clients.claude import transcript  # noqa: E402
from sprag.clients.events import BASH, POWERSHELL  # noqa: E402
from sprag.clients.patched_files import patched_files  # noqa: E402
from sprag.config.apply import change_choices  # noqa: E402
from sprag.config.settings.document import parse_document  # noqa: E402
from sprag.config.settings.spans import Node  # noqa: E402
from sprag.errors import SpragError  # noqa: E402
from sprag.hooks import answering, dispatch  # noqa: E402
from sprag.hooks.writes.shell import read_only  # noqa: E402
from sprag.hooks.writes.shell.budget import TooInvolvedError  # noqa: E402
from sprag.hooks.writes.shell.written_files import trail_of  # noqa: E402
from sprag.prose.decoding import decode  # noqa: E402
from sprag.prose.reading.extract import extract  # noqa: E402

PAYLOADS = Path(__file__).parent.parent / "tests" / "data" / "payloads"
DOCUMENTS = {
    "md": "---\na: 값\n---\n# 가\n> - **나**[다](a)`b`\n```\n```\n가|나\n-|-\n<!--a-->&lt;$a$",
    "mdx": 'import a from "b"\n\n<A b="가">{/* 나 */}</A>\n\n[a]: b\n:::a\n$$\n$$\n<pre></pre>',
    "txt": "가\n- 나\n> 다\n```\n```\nkorean-lint: ignore-next-line a\nhttp://a.b/가 |a|\r\n",
    "tsx": "/**\n * @example\n */ `가${a ? '나' : `\\uac00`}` // 다\n<a>라{b}</a> = /'/",
    "py": '"""가\n>>> a\n\n예::\n  b\n"""\nf"{a} 가" + "%s 나" # korean-lint: off',
    "sh": "cat <<'A'\n가 $a\nA\necho 나 \"다\" # 라",
    "html": '<p title="가">나<b>다</b>{{ "라" }}<li><script>"마"</script><![CDATA[a]]><?가?>',
    "yaml": "- a: |\n    가\n  b: [나, {c: '다'}] # 라\n  c: \"마\n    바\"\n",
    "rst": "가\n===\n\n.. note:: :a:`나 <b>`_ ``c``::\n\n  d\n\n+--+\n|다|\n",
    "adoc": "= 가\n\n[source]\n----\na\n----\nlink:a[나] <<b,다>>\n|===\n|라\n",
    "vtt": "WEBVTT\n\nNOTE 가\n\n1\n0:01.000 --> 0:02.000\n<i>나</i>\n- 다",
    "ass": "Dialogue: ,,,,,,,,,{\\b1}가\\N나",
    "properties": "# 가\na=나\\\n  \\uac00",
    "ini": '[a]\nb = "가" ; 나\n  다',
    "po": 'msgid "a"\nmsgstr ""\n"가"\n"나"',
    "csv": 'a,"가 ""나"""\n다;라',
    "ipynb": '{"cells":[{"cell_type":"markdown","source":["가\\n","\\uac00"]}],"metadata":{}}',
    "json": '{"_comment": "가", "a": ["나\\n\\ud83d\\ude00"]}',
    "unknown": 'a("가"); -- 나\n(* 다 *)',
}
PATCH = (
    "*** Begin Patch\n*** Update File: b.md\n*** Move to: a.md\n@@ x\n a\n-b\n+c\n"
    "*** End of File\n*** Add File: c.md\n+d\n*** Delete File: e.md\n*** End Patch\n"
)
FRONT_MATTERS = [
    "---\n# 가\na: [나, {b: '다'}]\nc: >-\n  라\n? d\n: &e \"마\\n\n  바\"\n...\n사",
    '+++\r\na = "가" # 나\r\n[b]\r\nc = """\r\n다\\uac00"""\r\n+++\r\n라',
]
COMMANDS = [
    "cd a && cat > 'b c' <<'E' | tee -a ~/d $e\n가\nE",
    "a=b; for f in *.md {c,d}; do sed -i.bak 's/a/b/' \"$f\" 2>&1; done; (perl -pi -e x ${a:-y})",
    "sudo bash -c 'echo $(cp a b) >> c'; python -c \"open('a','w')\"",
]
SCRIPTS = [
    "cd a; @'\n가\n'@ | Out-File -FilePath:\"$PWD\\b$($c.d)\" -App 2>&1; ‘e’ >> ~/f # g",
    "$a = @{Path='b'}; sc @a; foreach ($f in 'c','d') { (gc $f) -replace 1,2 | ac $f`n }",
    "function w([string]$p = 1) { [IO.File]::WriteAllText($p + 'a', 2) }; gci -r | % { w $_ }",
    "if (1) { pushd (Join-Path a b) } else { bash -c 'pwsh -c \"ni a -v b\"' }; iex 'cp a b'",
]
_PATH_KEYS = ("cwd", "file_path", "notebook_path", "transcript_path")
_WAYS_OUT = re.compile(r"/|~|\.\.|\$'")


def fuzz_prose(data: bytes) -> None:
    extension, _, text = data.decode(errors="replace").partition("\0")
    prose = extract(text, f"a.{extension}", "korean-lint")
    assert all(line and line == line.strip(" ") for line in prose.text.splitlines())
    assert unicodedata.is_normalized("NFC", prose.text)
    done = 0
    for offset, character in enumerate(prose.text):
        start, end = prose.source_span(offset, offset + 1)
        assert done <= start <= end <= len(text)
        done = start
        if "가" <= character <= "힣" and end - start == 1:
            assert text[start] == character
        if character == "\n":
            assert prose.kind_at(offset + 1)


def fuzz_front_matter(data: bytes) -> None:
    """Also checks that a value which is never closed does not hide the document below."""
    fuzz_prose(b"md\0" + data)
    body = data.decode(errors="replace").replace("---", "").replace("...", "").replace("+++", "")
    for mark in ("---", "+++"):
        assert "끝" in extract(f"{mark}\na: b\n{body}\n{mark}\n\n끝", "a.md").text


def fuzz_decoding(data: bytes) -> None:
    if decoded := decode(data):
        decoded.text.encode()
        assert decoded.encode(decoded.text) == data


def fuzz_settings(data: bytes) -> None:
    try:
        document = parse_document(data, Path("settings.json"))
    except SpragError:
        return
    if not document.is_blank:
        _check_spans(document.root)
    edited = document.put(("fuzzed key",), [1])
    assert edited.remove(("fuzzed key",)).value.keys() == document.value.keys() - {"fuzzed key"}


def _check_spans(node: Node) -> None:
    assert json.loads(node.literal, parse_int=float) == json.loads(
        json.dumps(node.value), parse_int=float
    )
    for child in node.children:
        assert node.start < child.key_start <= child.start < child.end < node.end
        _check_spans(child)


def fuzz_shell(shell: str, data: bytes) -> None:
    command = data.decode(errors="replace")
    read_only.may_write(command, shell)
    with suppress(TooInvolvedError):
        trail_of(command, shell)


def fuzz_patch(data: bytes) -> None:
    """The file as it is now, a NUL, and the patch that is said to have led to it."""
    content, _, sent = data.partition(b"\0")
    Path("a.md").write_bytes(content)
    if read := patched_files(sent.decode(errors="replace"), "").get("a.md"):
        assert isinstance(read().earlier, str)


def fuzz_true_patch(data: bytes) -> None:
    """Two texts with a NUL between them. The patch from one to the other must be undone."""
    texts = data.decode(errors="replace").replace("\r", "").replace("\ufeff", "").split("\0")
    old, new = (text.split("\n") for text in (texts[0], texts[-1]))
    lines = list(difflib.unified_diff(old, new, lineterm=""))[2:]
    hunks = "\n".join("@@" if line.startswith("@@") else line for line in lines)
    Path("a.md").write_bytes("\n".join([*new, ""]).encode())
    sent = f"*** Begin Patch\n*** Update File: a.md\n{hunks}\n*** End Patch"
    written = patched_files(sent, "")["a.md"]()
    assert not written.is_part
    assert _letters(written.earlier.split("\n")) == _letters(old)


def _letters(lines: list[str]) -> Counter[str]:
    """The agents match spaces and marks loosely, and equal lines leave a hunk's place open."""
    return Counter(filter(None, ("".join(filter(str.isalnum, line)) for line in lines)))


def fuzz_transcript(data: bytes) -> None:
    Path("transcript.jsonl").write_bytes(data)
    assert all(isinstance(prompt, str) for prompt in transcript.prompts("transcript.jsonl"))
    assert isinstance(transcript.last_reply("transcript.jsonl"), str)


def fuzz_hook(data: bytes) -> None:
    event, _, sent = data.partition(b"\0")
    if not event.isalpha():
        return
    try:
        sent = json.dumps(_confined(json.loads(sent.decode(errors="replace")))).encode()
    except (ValueError, RecursionError):
        pass
    answer = io.TextIOWrapper(io.BytesIO(), "utf-8")
    stdin = patch.object(sys, "stdin", io.TextIOWrapper(io.BytesIO(sent)))
    with stdin, redirect_stdout(answer), patch.object(answering, "report", _raise_unexpected):
        dispatch.main([event.decode()] if event != b"statusline" else [])
    answer.seek(0)
    assert isinstance(json.loads(answer.read() or "{}"), dict)


def _raise_unexpected(arguments: object, error: Exception) -> None:
    if not isinstance(error, SpragError):
        raise error


def _confined(value: Any, key: str = "") -> Any:
    """The hook opens the files that its input names, so none may lie outside the home."""
    if isinstance(value, dict):
        return {name: _confined(member, name) for name, member in value.items()}
    if isinstance(value, list):
        return [_confined(item) for item in value]
    if not isinstance(value, str):
        return value
    value = _WAYS_OUT.sub("_", value)
    return os.path.join(os.getcwd(), value) if key in _PATH_KEYS else value


def _hook_inputs() -> list[bytes]:
    """Also turns the packs on, and writes the files that the inputs name."""
    states: dict[tuple[str, ...], object] = {
        ("packs", name, "state"): "on" for name in ("korean", "bern")
    }
    change_choices(states, cause="fuzz")
    korean = "결과가 보여집니다."
    Path("a.md").write_text(korean, "utf-8")
    inputs = []
    for path in sorted(PAYLOADS.glob("[A-Z]*.json")):
        sent = json.loads(path.read_text("utf-8"))
        sent.update(cwd="", prompt="Chasch mer hälfe? 한국어로 설명해 주세요")
        written = {"content": korean, "new_string": korean, "command": f"echo {korean} > a.md"}
        sent.get("tool_input", {}).update(written, file_path="a.md")
        inputs.append(f"{sent['hook_event_name']}\0{json.dumps(sent, ensure_ascii=False)}".encode())
    return inputs


def _encoded(texts: list[str]) -> Callable[[], list[bytes]]:
    return lambda: [text.encode() for text in texts]


TARGETS: dict[str, tuple[Callable[[bytes], None], Callable[[], list[bytes]]]] = {
    "prose": (fuzz_prose, lambda: [f"{e}\0{text}".encode() for e, text in DOCUMENTS.items()]),
    "decoding": (
        fuzz_decoding,
        lambda: ["가 나\n".encode(e) for e in ("utf-8", "cp949", "utf-16", "utf-16-be", "utf-32")],
    ),
    "settings": (fuzz_settings, lambda: [b'{"a": [1.5e3, {"b": null}],\r\n\t"a": "\\u00e4"}\n']),
    "bash": (partial(fuzz_shell, BASH), _encoded(COMMANDS)),
    "powershell": (partial(fuzz_shell, POWERSHELL), _encoded(SCRIPTS)),
    "patch": (fuzz_patch, lambda: [b"x\na\nc\n\0" + PATCH.encode()]),
    "true-patch": (
        fuzz_true_patch,
        lambda: [b"a\n\nb\nc\nd\ne\nf\ng\nh\n\0x\n\nb\nc\nd\ne\nf\ng\n"],
    ),
    "front-matter": (fuzz_front_matter, _encoded(FRONT_MATTERS)),
    "block": (user_hooks.fuzz_block, _encoded(user_hooks.BLOCKS)),
    "powershell-hook": (user_hooks.fuzz_powershell_hook, _encoded(user_hooks.POWERSHELL_HOOKS)),
    "skill": (user_hooks.fuzz_front_matter, _encoded(user_hooks.FRONT_MATTERS)),
    "lint-baseline": (stored.fuzz_lint_baseline, stored.lint_baselines),
    "review-baseline": (stored.fuzz_review_baseline, stored.review_baselines),
    "saved-hooks": (stored.fuzz_saved_hooks, stored.saved_hook_files),
    "transcript": (
        fuzz_transcript,
        lambda: (PAYLOADS / "transcript-rows.jsonl").read_bytes().splitlines(),
    ),
    "hook": (fuzz_hook, _hook_inputs),
}

if __name__ == "__main__":
    target, first_inputs = TARGETS[sys.argv.pop(1)]
    Path("corpus").mkdir()
    for number, content in enumerate(first_inputs()):
        Path("corpus", str(number)).write_bytes(content)
    is_json = target.__module__ == stored.__name__
    # atheris puts the real `Mutate` in its place only when it starts.
    mutator = stored.json_mutator(lambda data, longest: atheris.Mutate(data, longest))
    options = {"custom_mutator": mutator} if is_json else {}
    with patch("os.fsync"):  # Waiting for the disk would take most of the time.
        atheris.Setup(sys.argv, target, **options)
        atheris.Fuzz()
