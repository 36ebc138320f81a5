"""The command lines that start a hook of ours, recognised as any release has written them."""

MODULE = "sprag.hooks"
WRAP_FLAG = "--wrap"
WITH_FLAG = "--with"

# Portable lines find sprag on PATH, where it may be missing, or be another program of that name.
_CHIP = "sprag hook statusline"
PORTABLE_CHIP = f"exec 2>/dev/null; {_CHIP}; exit 0"
_BEFORE_LINE = "own="
_AFTER_LINE = f'; out=$({_CHIP} {WRAP_FLAG} "$own" 2>/dev/null) && printf %s "$out" || eval "$own"'


def portable_hook(call: str) -> str:
    """Exits 0 and prints only JSON. sh stops after the first half, which PowerShell cannot run."""
    only_json = 'case $out in {*) printf %s "$out"; esac'
    return f"eval 'out=$({call} 2>/dev/null) && {only_json}; exit 0'; {call}; exit 0"


def portable_wrapper(quoted_line: str) -> str:
    """The chip beside the user's own status line, or without sprag that line alone."""
    return _BEFORE_LINE + quoted_line + _AFTER_LINE


def portable_call(command: str) -> str:
    """The plain call of sprag in a portable line. Empty for any other line."""
    if command.startswith(_BEFORE_LINE) and command.endswith(_AFTER_LINE):
        return f"{_CHIP} {WRAP_FLAG} {command[len(_BEFORE_LINE) : -len(_AFTER_LINE)]}"
    call = command.removesuffix("; exit 0").rpartition("; ")[2]
    return call if command in (portable_hook(call), PORTABLE_CHIP) else ""


def status_line_arguments(command: object) -> list[str] | None:
    words = shell_words(command) if isinstance(command, str) else []
    arguments = hook_arguments(words)
    if arguments is None and words[1:] == ["statusline"] and _program(words[0]) == "sprag":
        return []
    return arguments[1:] if arguments and arguments[0] == "statusline" else None


def hook_arguments(words: list[str]) -> list[str] | None:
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


def shell_words(command: str) -> list[str]:
    """The words of a simple command that names sprag; none for any other.

    Apart from our portable lines, a pipeline or list that includes sprag is the user's own work.
    The chip calls this, and can afford neither the shell parser nor shlex.
    """
    if "sprag" not in command.lower():
        return []
    words: list[str] = []
    word: str | None = None
    quote = ""
    characters = iter(portable_call(command.strip()) or command.strip())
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
