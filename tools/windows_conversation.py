"""One conversation with Claude Code for Windows, under Wine. Started by test_windows.sh."""

import os
import sys
import tempfile
from pathlib import Path

from claude_rig import Rig, Run
from mock_api import Json, texts

ROOT = Path(__file__).resolve().parent.parent
HOME = "C:\\users\\홍 길동"
PROJECT = f"{HOME}\\내 문서"
NOTE = f"{PROJECT}\\첫 메모.md"

PROMPT = "빌드가 왜 실패하는지 메모를 써 주세요."
ENGLISH = "The build fails because the cache is stale, so remove it and run the build again. " * 2
REPLIES: list[Json] = [
    {"tool": "Write", "input": {"file_path": NOTE, "content": "결과가 화면에 보여집니다.\n"}},
    {"text": ENGLISH},
    {"text": "캐시가 오래되어 빌드가 실패합니다."},
]


def converse() -> Run:
    parts = {name: value for name, value in os.environ.items() if name.startswith("WINDOWS_")}
    env = {**parts, "WINDOWS_HOME": HOME, "WINDOWS_PROJECT": PROJECT}
    with tempfile.TemporaryDirectory() as scratch:
        rig = Rig(ROOT / "tools/windows/client.sh", Path(scratch), env=env, timeout=600)
        return rig.run([PROMPT], REPLIES, ["--allowedTools", "Write"])


def first_request_with(run: Run, text: str) -> int | None:
    turns = ("\n".join(texts(request)) for request in run.requests if request.get("tools"))
    return next((number for number, turn in enumerate(turns) if text in turn), None)


def main() -> int:
    run = converse()
    _licence, rulebook = (ROOT / "presets/korean/rulebook.md").read_text("utf-8").split("\n", 1)
    finding = '첫 메모.md:\n- line 1: "보여집니다"'
    complaint = "Please give the same answer in Korean"
    checks = {
        "the whole rulebook is sent first": first_request_with(run, rulebook.strip()) == 0,
        "the Write is answered with the lint's finding": first_request_with(run, finding) == 1,
        "the English reply is sent back": first_request_with(run, complaint) == 2,
        "the client ends without an error": run.returncode == 0,
    }
    for name, passed in checks.items():
        print("passed:" if passed else "FAILED:", name)
    if all(checks.values()):
        return 0
    print(run.stdout, run.stderr, sep="\n", file=sys.stderr)
    return 1


if __name__ == "__main__":
    sys.exit(main())
