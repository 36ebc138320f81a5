"""Recognises our own entries in a settings file.

The client deletes keys that it does not know, so the command is the only mark we can rely on.
"""

from __future__ import annotations

MODULE = "sprag.hooks"
WRAP_FLAG = "--wrap"
WITH_FLAG = "--with"
PLUGIN = "sprag@sprag"
PLUGIN_PACK = "bern"  # enabling the plugin counts as choosing this pack


def is_our_handler(handler: object) -> bool:
    """True for `PYTHON -m sprag.hooks ...` and `sprag hook ...`, at any path, in either form."""
    return _hook_arguments(handler_words(handler)) is not None


def offered_packs(handler: object) -> list[str]:
    """The packs that a handler of ours switches on for a user who has not decided."""
    arguments = _hook_arguments(handler_words(handler)) or []
    return [arguments[n + 1] for n, flag in enumerate(arguments[:-1]) if flag == WITH_FLAG]


def handler_words(handler: object) -> list[str]:
    """The program and arguments of a handler that could be ours."""
    if not isinstance(handler, dict) or not isinstance(handler.get("command"), str):
        return []
    arguments = handler.get("args")
    if isinstance(arguments, list):
        return [handler["command"], *map(str, arguments)]
    return _shell_words(handler["command"])


def line_command(settings: object) -> str | None:
    """The status line's command in a settings file's value, if it has one."""
    slot = settings.get("statusLine") if isinstance(settings, dict) else None
    command = slot.get("command") if isinstance(slot, dict) else None
    return command if isinstance(command, str) else None


def is_our_status_line(command: object) -> bool:
    """True for the chip alone and for the wrapper around someone else's line."""
    return _status_line_arguments(command) is not None


def wrapped_command(command: object) -> str | None:
    """The user's own status line command, if `command` is our wrapper around one."""
    arguments = _status_line_arguments(command) or []
    return arguments[arguments.index(WRAP_FLAG) + 1] if WRAP_FLAG in arguments[:-1] else None


def _status_line_arguments(command: object) -> list[str] | None:
    words = _shell_words(command) if isinstance(command, str) else []
    arguments = _hook_arguments(words)
    if arguments is None and words[1:] == ["statusline"] and _program(words[0]) == "sprag":
        return []
    return arguments[1:] if arguments and arguments[0] == "statusline" else None


def _hook_arguments(words: list[str]) -> list[str] | None:
    if len(words) < 2:
        return None
    if _program(words[0]) == "sprag":
        return words[2:] if words[1] == "hook" else None
    if "-m" in words:
        flag = words.index("-m")
        if all(word.startswith("-") for word in words[1:flag]):
            if words[flag + 1 : flag + 2] == [MODULE]:
                return words[flag + 2 :]
            if words[flag + 1 : flag + 3] == ["sprag", "hook"]:
                return words[flag + 3 :]
    return None


def _program(path: str) -> str:
    return path.replace("\\", "/").rpartition("/")[2].lower().removesuffix(".exe")


def _shell_words(command: str) -> list[str]:
    """The words of a simple command that names sprag; none for any other.

    A pipeline or list that includes sprag is the user's own work. shlex would import `re`.
    """
    if "sprag" not in command.lower():
        return []
    words: list[str] = []
    word: str | None = None
    quote = ""
    characters = iter(command.strip())
    for character in characters:
        if character == quote:
            quote = ""
        elif character == "\\" and quote != "'":
            escaped = next(characters, "")
            word = (word or "") + (escaped if escaped in " \"'\\$`" else character + escaped)
        elif quote:
            word = (word or "") + character
        elif character in "'\"":
            quote, word = character, word or ""
        elif character in "|;&\n":
            return []
        elif character == "#" and word is None:
            break
        elif not character.isspace():
            word = (word or "") + character
        elif word is not None:
            words.append(word)
            word = None
    return [] if quote else words + ([] if word is None else [word])
