"""Measures the CPU that `sprag lsp` spends on one change of a 100 KB document.

    python tools/bench_editor.py [--kilobytes 100] [--changes 15]

The server's time runs from before the change until its diagnostics have arrived. After each change,
this process lints the same text with the Korean pack alone. Both figures are medians.
"""

from __future__ import annotations

import argparse
import json
import os
import tempfile
import time
from pathlib import Path
from statistics import median

import psutil
from bench_inputs import korean_document, korean_source
from editor_client import Editor

from sprag.config.choice_model import PackChoice
from sprag.config.packs.catalog import find_pack
from sprag.config.plan import pack_plan
from sprag.core.lint import lint_text
from sprag.core.project_config import ProjectConfig

DENSE = (
    "그러나, 결과가 화면에 보여집니다. 그리고, 설정은 파일에 저장되어집니다. 😀 몇일 걸린다.\n\n"
)


def documents(size: int) -> list[tuple[str, str, str]]:
    """Each with its title and its file's name."""
    dense = DENSE * round(size / len(DENSE.encode()))
    return [
        ("Korean Markdown", "usual.md", korean_document(size)),
        ("faults in every sentence", "dense.md", dense),
        ("the same on one line", "line.md", dense.replace("\n\n", " ")),
        ("Python with Korean", "app.py", korean_source("py", size)),
        ("settings of faulty hooks only", ".claude/settings.json", faulty_settings(size)),
    ]


def faulty_settings(size: int) -> str:
    commands = (f"./scripts/guard-{number}.sh" for number in range(size // 180))
    groups = [{"matcher": "write", "hooks": [{"type": "command", "command": c}]} for c in commands]
    return json.dumps({"hooks": {"PreToolUse": groups}}, indent=2)


def cpu_seconds(editor: Editor) -> float:
    return sum(psutil.Process(editor.process.pid).cpu_times()[:2])


def measure(path: Path, text: str, changes: int) -> str:
    pack = pack_plan(find_pack("korean"), PackChoice())
    path.parent.mkdir(parents=True, exist_ok=True)
    editor = Editor(cwd=path.parent)
    editor.start(path.parent)
    start = cpu_seconds(editor)
    found = editor.open(path.as_uri(), text)
    first = cpu_seconds(editor) - start
    served, bare = [], []
    is_linted = path.suffix != ".json"
    for number in range(changes):
        changed = text + "\n" * (number + 1)
        before = cpu_seconds(editor)
        found = editor.change(path.as_uri(), changed)
        served.append(cpu_seconds(editor) - before)
        before = time.process_time()
        linted = lint_text(changed, str(path), pack, ProjectConfig())
        bare.append(time.process_time() - before)
        if is_linted and len(linted) != sum("code" in diagnostic for diagnostic in found):
            print(f"The server lists {len(found):,} of {len(linted):,} findings.")
    editor.end()
    change = median(served)
    ratio = f"{change / median(bare):.2f}" if is_linted else ""
    return f"{len(found):,} | {change:.2f} | {ratio} | {first:.2f} | {start:.2f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--kilobytes", type=int, default=100)
    parser.add_argument("--changes", type=int, default=15)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory(prefix="sprag-bench-") as home:
        os.environ.clear()
        os.environ.update(HOME=home, PATH=os.defpath, SPRAG_MANAGED_DIR=home)
        print("| Document | Findings | A change, s | / bare lint | First check, s | Start, s |")
        print("|---|--:|--:|--:|--:|--:|")
        for title, name, text in documents(options.kilobytes * 1000):
            row = measure(Path(home, "project", name), text, options.changes)
            print(f"| {title} | {row} |", flush=True)


if __name__ == "__main__":
    main()
