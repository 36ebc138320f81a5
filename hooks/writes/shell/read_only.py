"""The cheap test of whether a shell command may write a file. In doubt it says yes."""

from ....clients.events import BASH, POWERSHELL
from ....core.shell.launchers import POWERSHELLS, SHELLS, launchers_with, program_name

COPIERS = ("tee", "sponge")  # of their input, into the files that they name
EDITORS = {"sed", "gsed", *launchers_with("in_place")}
RUN_INLINE_SCRIPTS = launchers_with("inline")
_CMDLETS = "set-content sc add-content ac out-file tee-object export-csv epcsv new-item ni"
_METHODS = ("::write", "::append", "::createtext", "streamwriter", ".save(")
_HARMLESS = ("new-item -itemtype directory", " ->", "=>")
_RUN_STRINGS = {"eval", *SHELLS, *launchers_with("source"), *launchers_with("split")}

_MAX_CHARACTERS = 20_000  # A longer command carries a document.
_SEPARATORS = str.maketrans(dict.fromkeys(";|&(){}`'\"\\", " "))
_DEVICES = ("/dev/null", "/dev/stdout", "/dev/stderr", "/dev/tty", "/dev/fd/")


def may_write(command: str, shell: str = BASH) -> bool:
    if len(command) > _MAX_CHARACTERS:
        return True
    words = set(command.translate(_SEPARATORS).split())
    programs = set(map(program_name, words))
    has_powershell = not programs.isdisjoint(POWERSHELLS)
    if has_powershell and any(word.lower().startswith(("-e", "--e")) for word in words):
        return True  # -EncodedCommand
    if (has_powershell or shell == POWERSHELL) and _powershell_may_write(command):
        return True
    if not programs.isdisjoint(COPIERS) or ("dd" in programs and " of=" in command):
        return True
    if not programs.isdisjoint(EDITORS) and any(map(_may_mean_in_place, words)):
        return True
    if not programs.isdisjoint(RUN_INLINE_SCRIPTS) and script_may_write(command):
        return True
    if shell == POWERSHELL:
        return False
    return _redirects(_without_quoted(command) if programs.isdisjoint(_RUN_STRINGS) else command)


def heredoc_targets(command: str) -> list[str] | None:
    """Each FILE as it is spelt, if the command only writes as `cat > FILE <<'END'` does.

    None if it may write in another way, and so with text that it does not show.
    """
    kept, targets = [], []
    lines = iter(command.split("\n"))
    for line in lines:
        end = None
        before, _, last = line.rpartition("&&")
        words = last.replace(">>", ">").replace(">", " > ").replace("<<", " << ").split()
        if len(words) == 5 and words[0] == "cat" and sorted(words[1::2]) == ["<<", ">"]:
            delimiter = words[words.index("<<") + 1]
            end = delimiter[1:-1] if delimiter[0] in "'\"" else None
            targets.append(words[words.index(">") + 1])
        kept.append(line if end is None else before)
        if end is not None and end not in lines:  # The search uses up the heredoc's lines.
            return None
    return None if may_write("\n".join(kept)) else targets


def script_may_write(script: str) -> bool:
    return any(sign in script for sign in ("write", "appendFile", "dump(", "file="))


def _powershell_may_write(command: str) -> bool:
    """Quotes are not looked at: starting PowerShell costs far more than parsing in vain."""
    lowered = command.lower()
    for harmless in _HARMLESS:
        lowered = lowered.replace(harmless, " ")
    words = lowered.replace("`", "").replace("=", " ").translate(_SEPARATORS).split()
    return (
        not set(_CMDLETS.split()).isdisjoint(words)
        or any(method in lowered for method in _METHODS)
        or _redirects(lowered.replace("$null", _DEVICES[0]))
    )


def _may_mean_in_place(word: str) -> bool:
    return word.startswith("--i") or (word[:1] == "-" and word[1:2] != "-" and "i" in word.lower())


def _redirects(command: str) -> bool:
    for rest in command.replace(">>", ">").split(">")[1:]:
        word = "".join(rest.translate(_SEPARATORS).split(None, 1)[:1])
        is_descriptor = rest.startswith("&") and (word.isdecimal() or word == "-")
        if not is_descriptor and not word.startswith(_DEVICES):
            return True
    return False


def _without_quoted(command: str) -> str:
    """Blanks out `>` in quotes, unless the command is too involved to tell what is quoted.

    The parser could tell as well, but loading it adds half to the cost of the hook.
    """
    if ">" not in command or any(sign in command for sign in ("<<", "$(", "$'", "`")):
        return command
    kept = []
    quote = ""
    previous = " "
    characters = iter(command)
    for character in characters:
        if character == "\\" and quote != "'":
            next(characters, "")
        elif character == quote:
            quote = ""
        elif not quote and character in "'\"":
            quote = character
        elif not quote and character == "#" and previous in " \t\n;&|(":
            return command  # A comment may hold a lone apostrophe.
        kept.append(" " if quote and character == ">" else character)
        previous = character
    return command if quote else "".join(kept)
