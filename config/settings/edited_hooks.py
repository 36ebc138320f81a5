"""Tells a hook that was edited from one that was lost while another was added.

A hook has no id, so this goes by likeness. In doubt a hook counts as lost: one that runs twice
does less harm than a guard that is gone.
"""

import re
import shlex
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import dropwhile, groupby
from pathlib import PurePosixPath
from typing import Any

from ...core.shell.launch import Launch
from ...core.shell.launchers import POWERSHELLS, program_name
from .entries import Entry
from .handlers import HOOKS, plain_matcher
from .spans import KeyPath

_ALIKE = 0.6
# These two bound the comparisons in a huge file.
_MAX_HOOKS = 50
_MAX_TEXT = 2000
_SCRIPT = re.compile(r"\.(?:(?:ba|z|fi)?sh|py|[cm]?[jt]s|rb|pl|php|lua|ps1|bat)$")
_VERSION = re.compile(r"[-_.]?v?\d+$")
_OPERAND = re.compile(r"[\w./-]+")
_PRELUDE = re.compile(r"\w+=|(?:if|then|else|elif|fi|do|done|[!{}])$")
_REDIRECTION = re.compile(r"(?:\b\d|&)?>>?\s*(?:&\d|/dev/null)")
# They stand around the program that does a hook's work.
_GLUE = ("cd", "true", ":", "exit", "test", "[", "[[", "export", "set", "read", "command", "jq")
_SAYS_NOTHING = ("index", "main", "cli", "hook", "hooks", "run", "bin", "dist", "src", "scripts")


@dataclass(frozen=True)
class _Hook:
    entry: Entry
    matcher: Any
    programs: frozenset[str]  # or the server, or the type of a prompt
    operands: tuple[str, ...]
    runs_script: bool = False


def edited_hooks(gone: list[Entry], added: list[Entry], *, by_hand: bool) -> list[Entry]:
    """Those of `gone` that live on in one of `added`, which stands for one of them at most.

    If the file was changed `by_hand`, the same program in the same place is proof enough.
    """
    edited = {old for old, _ in edited_pairs(gone, added, by_hand=by_hand)}
    return [entry for entry in gone if entry in edited]


def edited_pairs(
    gone: list[Entry], added: list[Entry], *, by_hand: bool
) -> Iterator[tuple[Entry, Entry]]:
    """The old and the new form of each edited hook."""
    old_hooks = _by_event(gone)
    for event, new_hooks in _by_event(added).items():
        pairs = [
            (likeness, old.entry, new.entry)
            for old in old_hooks[event]
            for new in new_hooks
            if (likeness := _likeness(old, new, by_hand))
        ]
        paired: set[Entry] = set()
        for _, old_entry, new_entry in sorted(pairs, key=lambda pair: -pair[0]):
            if paired.isdisjoint((old_entry, new_entry)):
                paired.update((old_entry, new_entry))
                yield old_entry, new_entry


def _likeness(old: _Hook, new: _Hook, by_hand: bool) -> float:
    """0 for hooks that are not related."""
    fewer, more = sorted((old.programs, new.programs), key=len)
    if not fewer or not fewer <= more:
        return 0.0
    is_in_place = bool(old.matcher == new.matcher)
    shorter, longer = sorted((set(old.operands), set(new.operands)), key=len)
    ratio = SequenceMatcher(None, old.operands, new.operands).ratio()
    if len(old.operands) == len(new.operands) == 1:
        ratio = SequenceMatcher(None, old.operands[0][-100:], new.operands[0][-100:]).ratio()
    # A script has one job, whatever its arguments. `git` and `make` have many.
    is_same_job = is_in_place and (by_hand or (old.runs_script and new.runs_script))
    return 1 + ratio + is_in_place if is_same_job or shorter <= longer or ratio >= _ALIKE else 0.0


def _by_event(entries: list[Entry]) -> defaultdict[KeyPath, list[_Hook]]:
    hooks: defaultdict[KeyPath, list[_Hook]] = defaultdict(list)
    for entry in entries:
        is_handler = entry.path[:-1] == HOOKS and entry.item is not None
        if is_handler and len(hooks[entry.path]) < _MAX_HOOKS:
            hooks[entry.path].append(_read_hook(entry))
    return hooks


def _read_hook(entry: Entry) -> _Hook:
    is_group = isinstance(entry.value.get("hooks"), list)
    handler = entry.value["hooks"][0] if is_group else entry.value
    matcher = plain_matcher(entry.value.get("matcher", ""))
    text = entry.name[:_MAX_TEXT]
    if "command" in handler:
        args = handler.get("args")
        commands = [[text, *map(str, args)]] if isinstance(args, list) else _commands(text)
        return _command_hook(entry, matcher, commands)
    if "url" in handler:
        host, _, path = text.split("://")[-1].partition("?")[0].partition("/")
        return _Hook(entry, matcher, frozenset([host.partition(":")[0]]), (path,))
    if "server" in handler:
        return _Hook(entry, matcher, frozenset([f"{text} {handler.get('tool')}"]), ())
    return _Hook(entry, matcher, frozenset(["a prompt"]), tuple(re.findall(r"\w+", text.lower())))


def _command_hook(entry: Entry, matcher: Any, commands: list[list[str]]) -> _Hook:
    launches = list(map(_launch, commands))
    files: list[str] = []
    operands: list[str] = []
    for launch in [launch for launch in launches if launch.name not in _GLUE] or launches:
        files.append(launch.script or launch.programs[-1])
        words = (word for word in launch.arguments if word != launch.script and word[:1] != "-")
        operands += [PurePosixPath(part).stem for w in words for part in _OPERAND.findall(w)]
    runs_script = any(_SCRIPT.search(file) for file in files)
    return _Hook(entry, matcher, frozenset(map(_job, files)), tuple(operands), runs_script)


def _launch(words: list[str]) -> Launch:
    launch = Launch(words)
    if launch.name in POWERSHELLS:
        launch.script = next(filter(_SCRIPT.search, launch.arguments), "")
    inner = _commands(launch.source)
    return Launch(inner[-1]) if inner else launch


def _job(file: str) -> str:
    """`guard` for hooks/guard-v2.sh, and for guard/dist/index.js."""
    names = [_VERSION.sub("", _SCRIPT.sub("", program_name(part))) for part in file.split("/")]
    return next((name for name in reversed(names) if name not in _SAYS_NOTHING), names[-1])


def _commands(line: str) -> list[list[str]]:
    """The words of each simple command, roughly.

    The line may be for PowerShell, or cut short. The Bash parser gives no reliable commands for
    those, and a likeness needs some for every line.
    """
    plain = line.replace("\\", "/").replace("\n", ";")
    lexer = shlex.shlex(_REDIRECTION.sub(" ", plain), posix=True, punctuation_chars=";&|()")
    lexer.whitespace_split = True
    try:
        words = list(lexer)
    except ValueError:
        words = line.split()
    runs = groupby(words, lambda word: bool(word) and not word.strip(";&|()"))
    commands = (
        list(dropwhile(_PRELUDE.match, run)) for is_operator, run in runs if not is_operator
    )
    return list(filter(None, commands))
