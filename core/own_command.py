"""The command lines that start a hook of ours, recognised as any release has written them."""

MODULE = "sprag.hooks"
WRAP_FLAG = "--wrap"
WITH_FLAG = "--with"
AGENT_FLAG = "--agent"
# Starts a value of WRAP_FLAG in which %XX stands for a byte, as in a URL.
ESCAPED = "%escaped "


def _for_each_shell(sh: str, powershell: str) -> str:
    """To PowerShell the first half is a string, and to sh the second is a comment.

    `sh` must hold no apostrophe.
    """
    return f"echo \\' >/dev/null; {sh} #' >$null; {powershell}"


# Portable lines find sprag on PATH, where it may be missing, or be another program of that name.
# Other machines may run an earlier release, which knows these lines only letter for letter.
_CHIP = "sprag hook statusline"
PORTABLE_CHIP = f"exec 2>/dev/null; {_CHIP}; exit 0"
_SH_WRAPPER = f'{_CHIP} {WRAP_FLAG} "$own" 2>/dev/null) && printf %s "$out" || eval "$own"'
_AROUND_LINE_FOR_SH = ("own=", f"; out=$({_SH_WRAPPER}")
# `set` gives the line to sh as $2, and to PowerShell as $own. The _ keeps it one word there.
PORTABLE_START = "set own _"
# Git Bash would rewrite paths in an argument, and PowerShell 5.1 would drop its double quotes.
_AROUND_LINE = (
    PORTABLE_START,
    "; "
    + _for_each_shell(
        f"own=${{2#_}}; set --; out=$(MSYS2_ARG_CONV_EXCL=$own {_SH_WRAPPER}; exit",
        "$own = $own.Substring(1); "
        f"try {{ {_CHIP} {WRAP_FLAG} ('{ESCAPED}' + [uri]::EscapeDataString($own)); "
        "if ($?) { exit } } catch {}; Invoke-Expression $own",
    ),
)
_LAUNCHER = "${CLAUDE_PLUGIN_ROOT}/scripts/sprag"


def portable_hook(call: str) -> str:
    """Exits 0 and prints only JSON. sh stops after the first half, which PowerShell cannot run."""
    only_json = 'case $out in {*) printf %s "$out"; esac'
    return f"eval 'out=$({call} 2>/dev/null) && {only_json}; exit 0'; {call}; exit 0"


def portable_wrapper(quoted_line: str) -> str:
    """The chip beside the user's own status line, or without sprag that line alone."""
    return quoted_line.join(_AROUND_LINE)


def is_wrapper_for_sh(command: str) -> bool:
    """True for the portable wrapper of earlier releases, which PowerShell cannot run."""
    return _between(_AROUND_LINE_FOR_SH, command) is not None


def portable_call(command: str) -> str:
    """The plain call of sprag in a portable line. Empty for any other line."""
    for around in (_AROUND_LINE, _AROUND_LINE_FOR_SH):
        if (quoted_line := _between(around, command)) is not None:
            return f"{_CHIP} {WRAP_FLAG} {quoted_line}"
    call = command.removesuffix("; exit 0").rpartition("; ")[2]
    return call if command in (portable_hook(call), PORTABLE_CHIP) else ""


def plugin_hook(arguments: str) -> str:
    """A command of the plugin's hooks.json."""
    return _for_each_shell(f'exec "{_LAUNCHER}" {arguments}', f'& "{_LAUNCHER}.ps1" {arguments}')


def _plugin_call(command: str) -> str:
    arguments = command.rpartition('.ps1" ')[2]
    return f'"{_LAUNCHER}" {arguments}' if command == plugin_hook(arguments) else ""


def _between(around: tuple[str, str], command: str) -> str | None:
    before, after = around
    is_around = command.startswith(before) and command.endswith(after)
    return command[len(before) : -len(after)] if is_around else None


def unescaped(value: str) -> str:
    """The user's own line, from the value of WRAP_FLAG. urllib is too slow to import."""
    if not value.startswith(ESCAPED):
        return value
    raw, *pieces = value.removeprefix(ESCAPED).encode("utf-8", "surrogatepass").split(b"%")
    for piece in pieces:
        is_code = len(piece) > 1 and not piece[:2].strip(b"0123456789ABCDEFabcdef")
        raw += bytes([int(piece[:2], 16)]) + piece[2:] if is_code else b"%" + piece
    try:
        return raw.decode("utf-8", "surrogatepass")
    except UnicodeDecodeError:  # The user has edited it.
        return raw.decode("utf-8", "replace")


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

    Apart from the lines above, a pipeline or list that includes sprag is the user's own work.
    The chip calls this, and can afford neither the shell parser nor shlex.
    """
    if "sprag" not in command.lower():
        return []
    words: list[str] = []
    word: str | None = None
    quote = ""
    command = command.strip()
    characters = iter(portable_call(command) or _plugin_call(command) or command)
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
