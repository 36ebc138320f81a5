"""Talks to `sprag lsp`, and reads its answers as the protocol's specification says."""

import re
from contextlib import contextmanager

from editor_client import Editor

BAD, GOOD = "결과가 화면에 보여집니다.", "결과가 화면에 보입니다."
VERSIONED = {"workspace": {"workspaceEdit": {"documentChanges": True}}}
LEVELS = {1: "error", 2: "warning", 3: "advice"}

_CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}


@contextmanager
def started(folder, *arguments, capabilities=VERSIONED, logs=False, **more):
    editor = Editor(*arguments)
    try:
        editor.start(folder, capabilities, **more)
        yield editor
        assert logs or editor.log() == ""
    finally:
        editor.end()


def codes(diagnostics):
    return [diagnostic.get("code") for diagnostic in diagnostics]


def wait_for_codes(editor, uri, expected):
    editor.wait(lambda: uri in editor.shown and codes(editor.shown[uri]["diagnostics"]) == expected)


def offset(text, position, encoding="utf-16"):
    lines = re.split(r"(?<=\n)|(?<=\r)(?!\n)", text)
    codec, unit = _CODECS[encoding]
    raw = lines[position["line"]].rstrip("\r\n").encode(codec)
    assert position["character"] * unit <= len(raw)
    before = raw[: position["character"] * unit].decode(codec)
    return sum(map(len, lines[: position["line"]])) + len(before)


def span(text, place, encoding="utf-16"):
    return offset(text, place["start"], encoding), offset(text, place["end"], encoding)


def marked(text, diagnostics, encoding="utf-16"):
    return [text[slice(*span(text, each["range"], encoding))] for each in diagnostics]


def place(line, character, end_line=None, end_character=None):
    end = (line, character) if end_line is None else (end_line, end_character)
    keys = ("line", "character")
    return {
        "start": dict(zip(keys, (line, character), strict=True)),
        "end": dict(zip(keys, end, strict=True)),
    }


def actions(editor, uri, where=None, **context):
    params = {"range": where or place(0, 0, 10**6, 0), "context": {"diagnostics": [], **context}}
    return editor.request("textDocument/codeAction", {"textDocument": {"uri": uri}, **params})


def quick_fixes(editor, uri, where=None):
    return actions(editor, uri, where, only=["quickfix"])


def all_fixed(editor, uri, text, encoding="utf-16"):
    offered = actions(editor, uri, only=["source.fixAll"])
    return applied(text, offered[0], encoding) if offered else text


def applied(text, action, encoding="utf-16"):
    (change,) = action["edit"]["documentChanges"]
    edits = [(*span(text, e["range"], encoding), e["newText"]) for e in change["edits"]]
    for start, end, new in sorted(edits, reverse=True):
        text = text[:start] + new + text[end:]
    return text


def hover(editor, uri, line, character):
    params = {"textDocument": {"uri": uri}, "position": {"line": line, "character": character}}
    return editor.request("textDocument/hover", params)


def as_reported(text, diagnostics, encoding="utf-16"):
    """In the terms of the command's JSON, which counts characters and leaves out the mark."""
    rows = []
    for each in diagnostics:
        before = text[: offset(text, each["range"]["start"], encoding)].removeprefix("\ufeff")
        lines = re.split(r"\r\n?|\n", before)
        level = LEVELS[each["severity"]]
        rows.append((len(lines), len(lines[-1]) + 1, each["code"], level, each["message"]))
    return sorted(rows)


def reported(ran):
    return sorted(
        (f["line"], f["column"], f["rule"], f["level"], f"{f['message']}\n{f['remedy']}".rstrip())
        for f in ran.json["findings"]
    )
