"""Tells what a person typed in a prompt from what they pasted and what the client added.

A prompt can be 10 MB of anything. Only `find` and slices touch all of it, and every loop is capped.
"""

WINDOW = 4000  # characters that are read from each end of a long text
_MAX_BLOCKS = 256  # of one kind; the blocks after these are passed over in one step
_SENTENCE_MARKS = ".,;:!?…"


def opts_out(prompt: str, marker: str) -> bool:
    """Whether `marker` was typed as a token of its own, in any case and outside code."""
    if not marker:
        return False
    marker = marker.lower()
    text = ends(without_fences(split_pastes(prompt)[0])).lower()
    if marker not in text:
        return False
    pieces = without_inline_code(text).split(marker)
    return any(_stands_alone(pieces[n - 1], pieces[n]) for n in range(1, len(pieces)))


def split_pastes(prompt: str) -> tuple[str, list[str]]:
    """The typed text, with a blank line for each paste, and both ends of each paste."""
    typed, pastes = _cut_elements(prompt, "pasted_content")
    return _cut_elements(typed, "system-reminder")[0], pastes


def without_fences(text: str) -> str:
    """`text` with a blank line for each fenced block. A fence that is never closed is text."""
    return _cut_fences(_cut_fences(text, "`"), "~")


def without_inline_code(text: str) -> str:
    """`text` with a blank for each code span. It reads all of `text`, so pass a short one."""
    if "`" not in text:
        return text
    lines = []
    for line in text.split("\n"):
        pieces = line.replace("``", "`").split("`")
        unpaired = [] if len(pieces) % 2 else ["'" + pieces.pop()]  # typed for an apostrophe
        lines.append("".join([" ".join(pieces[::2]), *unpaired]))
    return "\n".join(lines)


def ends(text: str, start: int = 0, end: int | None = None) -> str:
    """`text[start:end]`, with a blank line in place of the middle if it is long."""
    end = len(text) if end is None else end
    if end - start <= 2 * WINDOW:
        return text[start:end]
    return f"{text[start : start + WINDOW]}\n\n{text[end - WINDOW : end]}"


def _cut_elements(text: str, name: str) -> tuple[str, list[str]]:
    outside: list[str] = []
    inside: list[str] = []
    position = 0
    repeats_id = True  # in the closing tag, as the client does: a paste may hold tags of its own
    while (start := _find(text, f"<{name}", position)) >= 0:
        body = text.find(">", start, start + 200) + 1
        if not body:
            break
        if len(inside) == _MAX_BLOCKS:
            end = text.rfind(f"</{name}", body)
        elif not repeats_id or (end := text.find(f"</{text[start + 1 : body]}", body)) < 0:
            repeats_id, end = False, text.find(f"</{name}", body)
        if end < 0:
            break
        outside.append(text[position:start])
        inside.append(ends(text, body, end))
        position = text.find(">", end, end + 200) + 1 or end + len(name) + 2
    return "\n\n".join([*outside, text[position:]]), inside


def _cut_fences(text: str, character: str) -> str:
    outside: list[str] = []
    position = 0
    while (start := _find(text, character * 3, position)) >= 0:
        opening = text[start : start + 20]
        fence = character * (len(opening) - len(opening.lstrip(character)))
        search = text.rfind if len(outside) == _MAX_BLOCKS else text.find
        end = search(fence, start + len(fence))
        if end < 0:
            break
        outside.append(text[position:start])
        position = end + len(fence)
    return "\n\n".join([*outside, text[position:]])


def _find(text: str, needle: str, start: int) -> int:
    """Looks for the first character first, which is many times quicker when it is absent."""
    start = text.find(needle[0], start)
    return start if start < 0 else text.find(needle, start)


def _stands_alone(before: str, after: str) -> bool:
    """Whether what lies between these is a word of a sentence, and no index, link or operand."""
    if before.endswith("(") and after.startswith(")"):
        before, after = before[:-1], after[1:]
    left, right = before[-1:], after.lstrip(_SENTENCE_MARKS)[:1]
    is_glued_left = left.isalnum() or left in tuple("_])}([{/\\$")
    is_glued_right = right in tuple("_])}([{/\\") or (after[:1] == "." and right.isalnum())
    is_operand = before.rstrip(" ").endswith(("=", "|")) or after.lstrip(" ").startswith(
        ("=", "->")
    )
    return not (is_glued_left or is_glued_right or is_operand)
