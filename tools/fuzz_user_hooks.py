"""Fuzz targets for the texts in which people write hooks, with first inputs. Nothing is run."""

from __future__ import annotations

import json
from pathlib import Path

from sprag.audit.commands.powershell_checks import always_exits_two, powershell_problems
from sprag.audit.commands.powershell_variables import bare_variables, with_env_variables
from sprag.audit.front_matter_file import FrontMatterFile
from sprag.audit.loading.front_matter import without_env_values
from sprag.audit.sources import Kind, Source
from sprag.config.settings.encoding import decode_settings
from sprag.config.settings.facts import hook_facts
from sprag.config.settings.spans import Node
from sprag.config.settings.syntax import parse_object
from sprag.errors import SpragError
from sprag.prose.decoding import plain_lines
from sprag.user_hooks.block import read_block

_HANDLER = '{"type": "command", "command": "a // b", "timeout": 1}'
_GROUP = f'{{"matcher": "Bash", "hooks": [{_HANDLER},]}}'
BLOCKS = [
    f'{{"model": "a", // 가\n "hooks": {{"Stop": [{_GROUP}]}}}}',
    f'# 가\n```sh\na\n```\n> ~~~json\n> "hooks": {{\n> ...\n> "Stop": [{_GROUP}] /* a */}},\n> ~~~',
    f'"Stop": [{_GROUP}],\n…,\n\xa0"PreToolUse": [{_HANDLER}]',
    f"[{_GROUP}, {_GROUP}]",
    f'{_HANDLER}], "items": [{_HANDLER}',
    f'{{"hooks": {{}}}}], "a": [{_GROUP}',
]
POWERSHELL_HOOKS = [
    '"$CLAUDE_PROJECT_DIR"/a.ps1; & $CLAUDE_PLUGIN_ROOT\\b.exe \'$CLAUDE_ENV_FILE\' `\n"`$a" 2>&1',
    "cd -Path ~/a && A=1 b | c; if ($x = 1) { popd } <# $CLAUDE_PROJECT_DIR #> # d\nexit 2",
    "echo @'\nit's\n'@ \"$($env:A)${env:B}$HOME\"; $claude_plugin_data = 1 || 'C:\\a.cmd' -f ‘b’",
    'echo @"\n"$CLAUDE_PROJECT_DIR"\n"@ ${CLAUDE_PROJECT_DIR}$CLAUDE_PROJECT_DIR$CLAUDE_ENV_FILE',
]
FRONT_MATTERS = [
    "---\nname: a\ndescription: b: 가\nhooks:\n  Stop:\n    - matcher: '*'\n      hooks:\n"
    '        - type: command\n          command: "a\\n"\n          timeout: 1e3\n---\nb',
    "\ufeff---\r\nx: &x {type: http, env: {A: b}}\r\nenv:\r\n\tA: |\r\n  b\r\n? [a]\r\n"
    ": !!str 1\r\nhooks: {PreToolUse: [{hooks: [*x, {<<: [*x], url: ~}]}]}\r\n"
    "hooks: >-\r\n  c\r\n...\r\n---",
    "<!-- a -->\n----\nname: a\n\xa0 hooks: ,b\n<<<<<<< a\n>>>>>>> b\n---",
]


def fuzz_block(data: bytes) -> None:
    source = plain_lines(data.decode(errors="replace"))
    for event in (None, "Stop"):
        try:
            block = read_block(source, "a", event)
        except SpragError:
            continue
        value = parse_object(block.text, Path("a"))
        assert "hooks" in value
        assert block.text.count("\n") <= source.count("\n")
        if isinstance(value["hooks"], dict):
            printed = f"```json\n{json.dumps(value, indent=1, ensure_ascii=False)}\n```"
            if "Infinity" not in printed:  # as Python prints a huge number
                again = read_block("> " + printed.replace("\n", "\n> "), "a")
                assert json.loads(again.text)["hooks"] == value["hooks"]


def fuzz_powershell_hook(data: bytes) -> None:
    command = data.decode(errors="replace")
    always_exits_two(command)
    for problem in powershell_problems(command, is_named=True):
        assert problem.part in command or "\0" in command
    repaired = with_env_variables(command)
    assert (repaired != command) == bool(bare_variables(command))
    assert not bare_variables(repaired)


def fuzz_front_matter(data: bytes) -> None:
    (path := Path("SKILL.md").absolute()).write_bytes(data)
    text = decode_settings(data)[0]
    assert len(without_env_values(text)) == len(text)
    for kind in (Kind.SKILL, Kind.AGENT):
        try:
            file = FrontMatterFile(Source(path, kind, Path.cwd()), live=True)
        except SpragError:
            return
        assert all(0 <= found.start <= found.end <= len(text) + 1 for found in file.findings)
        if file.document.value:
            _check_spans(file.document.root, 0, len(text))
            hook_facts(file.document.value.get("hooks"))
            assert all(file.line_of(entry) for entry in file.structure.entries)


def _check_spans(node: Node, start: int, end: int) -> None:
    assert start <= node.start <= node.end <= end
    for child in node.children:
        _check_spans(child, start, end)
