"""Compares the CPU time of `sprag korean lint` with Vale's, on 2 MB of Markdown.

    python tools/bench_vale.py PROGRAM [--scale N] [--documents FOLDER] [--python PROGRAM]

sprag runs all its rules. Vale runs five patterns from the Korean pack. Both are whole commands
that print their findings. The text is 200 files of 10 KB, because Vale is much slower on one
long file. To get Vale: `micromamba create -p FOLDER -c conda-forge vale`. bench.py calls `rows`.
"""

from __future__ import annotations

import argparse
import json
import re
import shutil
import tempfile
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from bench_documents import Author
from bench_home import Home, install
from bench_table import Row, Target

FILES, FILE_BYTES = 200, 10_000
TARGET = Target("under", 0.6)
MOST_ROUNDS = 5
# For five of the pack's rules, a sentence that breaks it. The pattern that finds it goes to Vale.
FAULTS = {
    "double-passive": "{what:은는} {when} {act}되어집니다.",
    "adverb-comma": "하지만, {who:은는} {what:을를} {does}.",
    "translationese": "{what}에 대한 질문에 대한 답은 {who:이가} {does}.",
    "middle-dot": "{who:은는} {what}·{other:을를} {does}.",
    "separator": "{what:을를} {does} — {other:은는} 그대로 둡니다.",
}
_PRINT_RULES = (
    "import json; from sprag.config.packs.catalog import find_pack\n"
    "print(json.dumps(find_pack('korean').lint.compiled['rules']))"
)
_CONFIG = "StylesPath = styles\nMinAlertLevel = suggestion\n\n[*.md]\nBasedOnStyles = Korean\n"


def rows(home: Home, scale: int, vale: str) -> Iterator[Row]:
    yield Row("sprag korean lint of 2 MB / Vale", partial(_on_own_text, home, scale, vale), TARGET)


def program(name: str) -> str:
    if not (found := shutil.which(name)):
        raise argparse.ArgumentTypeError(f"{name} is not a program")
    return str(Path(found).absolute())


def patterns(rules: list[dict[str, Any]]) -> dict[str, str]:
    """By rule id. Of a list of phrases Vale gets only a few, which is less work for it."""
    found = {}
    for rule in (rule for rule in rules if rule["id"] in FAULTS):
        sentence = re.sub(r"\{.*?\}", "서버", FAULTS[rule["id"]])
        regexes = (regex for check in rule["checks"] for regex in _regexes(check))
        chosen = next(regex for regex in regexes if re.search(regex, sentence))
        found[rule["id"]] = re.sub(r"(?<=[*+}])\+", "", chosen)  # Vale has no possessive repeats.
    return found


def _regexes(check: dict[str, Any]) -> list[str]:
    if check["kind"] == "phrase":
        return [f"{beginning}(?:{rests})" for beginning, rests in check["forms"].items()]
    if check["kind"] == "ending":
        return [f"(?:{check['endings']}){check['mark']}"]
    return [check["regex"]] if check["kind"] == "regex" else []


def _write_style(home: Home) -> Path:
    style = home.folder / "vale/styles/Korean"
    style.mkdir(parents=True)
    rules = json.loads(home.run([home.python, "-c", _PRINT_RULES])[1])
    for name, regex in patterns(rules).items():
        rule = {"extends": "existence", "message": "Found '%s'.", "nonword": True, "raw": [regex]}
        lines = (f"{key}: {json.dumps(value, ensure_ascii=False)}\n" for key, value in rule.items())
        (style / f"{name}.yml").write_text("".join(lines), "utf-8")
    (config := home.folder / "vale/vale.ini").write_text(_CONFIG)
    return config


def _on_own_text(home: Home, scale: int, vale: str) -> float:
    folder, author = home.folder / "manual", Author(list(FAULTS.values()))
    folder.mkdir(parents=True)
    for number in range(FILES * scale):
        (folder / f"{number}.md").write_text(author.document(FILE_BYTES), "utf-8")
    return _ratio(home, vale, folder, list(FAULTS))


def _ratio(home: Home, vale: str, folder: Path, expected: list[str]) -> float:
    """Both must report the `expected` rules, and end with a summary and not with an error."""

    def cost(*words: str | Path) -> float:
        seconds, output = home.run([*words, folder])
        if not re.search(rb" in [\d,]+ files?\.", output):
            raise SystemExit(f"{words[0]} did not check the files. Its own message says why.")
        if silent := [rule for rule in expected if rule.encode() not in output]:
            raise SystemExit(f"{words[0]} did not report {', '.join(silent)}.")
        return seconds

    ours = partial(cost, *home.sprag("korean", "lint"))
    theirs = partial(cost, vale, "--no-global", f"--config={_write_style(home)}")
    return replace(home, rounds=min(home.rounds, MOST_ROUNDS)).ratio(ours, theirs)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("vale", type=program, metavar="PROGRAM", help="Vale 3")
    parser.add_argument("--rounds", type=int, default=MOST_ROUNDS)
    parser.add_argument("--scale", type=int, default=1, help="multiplies the number of files")
    parser.add_argument("--documents", type=Path, metavar="FOLDER", help="your own Markdown")
    parser.add_argument("--python", type=Path, help="of a regular install to use instead")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        python = arguments.python.absolute() if arguments.python else install(Path(scratch))
        home = Home(python, Path(scratch), arguments.rounds)
        if arguments.documents:
            ratio = _ratio(home, arguments.vale, arguments.documents.absolute(), [])
        else:
            ratio = _on_own_text(home, arguments.scale, arguments.vale)
    print(f"sprag takes {ratio:.2f} of Vale's CPU time. The target is {TARGET}.")


if __name__ == "__main__":
    main()
