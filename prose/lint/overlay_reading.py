"""Tells the forms that an overlay asks for from those that it names in order to reject them.

An overlay is free text in English, German or Swiss German: "I write dr, not der", "der → dr".
"""

import re
import unicodedata

_LONGEST_CLAUSE = 400
_BARE_WORDS = 3  # so short a clause is an entry of a list

_WRITING = (
    r"(?:writ\w+|us(?:e|es|ing)|say|spell|type|prefer|keep|like|want|allow\w*|accept"
    r"|schr(?:ei|y|ii?)b\w*|verwende\w*|benutze\w*|bruu?ch\w*|s[aä]ge?|nimm|bevorzuge)"
)
_NEGATION = (
    r"(?:not|no|never|don't|dont|avoid\w*|without|stop|hate|dislike|nicht|nie|niemals|kein\w*"
    r"|ohne|vermeide\w*|nid|nit|ke[is]?|ohni)"
)
_INSTEAD = r"(?:instead of|rather than|in place of|over|anstatt|statt|anstelle von|lieber als)"
_WRONG = r"(?:wrong|incorrect|bad|avoid|never|forbidden|annoy\w*|falsch|fautsch|verboten?|nie)"
_ARROW = r"(?:→|->|=>|\b(?:becomes|wird zu)\b)"
_OBJECTING = r"(?:flag|correct|change|fix|mind|warn|complain|touch|korrigier\w*|änder\w*)"

_CLAUSE_END = re.compile(
    rf"[.;!?](?:\s|$)|\((?={_NEGATION} |{_INSTEAD} )|\)| [-–—] "
    r"|,? (?:but|sondern|aber|always|immer)\b"
    rf"|(?:,| and| und| u) (?=(?:(?:i|ich|ig|please|just) )?{_WRITING}\b)"
    rf"| (?=(?:i|ich) {_WRITING}\b)",
    re.IGNORECASE,
)
# Each has the rejected part in its group. The first that matches decides.
_REJECTIONS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"\b{_NEGATION} {_OBJECTING}\b()",  # "don't flag dr" asks for dr
        rf"^(.*){_ARROW}",
        r"\b(?:replace|change|ersetze?)\b(.*)\b(?:with|by|to|durch|mit)\b",
        rf"^\W*{_INSTEAD}\b(.*?)(?:[,:]|\b{_WRITING}\b|$)",
        rf"\b{_INSTEAD}\b(.*)",
        # What follows the colon shows the result: "I drop the e: dr".
        r"\b(?:drop|omit|skip|leave out|lasse(?=.* weg))\b([^:(]*)",
        # "nid" and "nit" are forms as well, so they need something to negate.
        rf"(?<![`\"'*«„])\b{_NEGATION}\b(?!,| or | and )(\W+\w.*)",
        rf"^(.*)(?:\b(?:is|are|ist|sind|isch|sy) (?:\w+ )?{_WRONG}\b|\b(?:nicht|nie|never)\W*$)",
        rf"(?:^\W*{_WRONG}\b|[❌✗✘])([^✅✓✔]*)",
    )
]
_DENIED = re.compile(
    rf"^(.*)\b(?:is|are|ist|sind|isch) (?:not|nicht|nid)\b"
    rf"|^(.+) {_WRITING} (?:ich|i) {_NEGATION}\W*$",
    re.IGNORECASE,
)
_AFTER_WRITING = re.compile(rf"\b{_WRITING}\b(.*)|:(.*)", re.IGNORECASE)
_MARKED = re.compile(r"[`\"*«„“]([^`\"*«»„“”]{1,40})[`\"*»“”]")
_VERDICT = re.compile(rf"\b(?:({_NEGATION}|{_WRONG}|{_INSTEAD})|{_WRITING})\b", re.IGNORECASE)


def read_overlay(overlay: str) -> tuple[str, str]:
    """All that it does not reject, and of that what it expressly chooses. A clause a line."""
    used, chosen = [], []
    for line in _open_lines(unicodedata.normalize("NFC", overlay).replace("’", "'")):
        for clause in _CLAUSE_END.split(line):
            clause = clause[:_LONGEST_CLAUSE]
            kept = _unrejected(clause)
            used.append(kept)
            chosen += _MARKED.findall(kept)
            if written := _AFTER_WRITING.search(kept):
                chosen.append(written[written.lastindex or 0])
            elif len(re.findall(r"\w+", kept)) <= _BARE_WORDS:
                chosen.append(kept)
    return "\n".join(used), "\n".join(chosen)


def _unrejected(clause: str) -> str:
    if _DENIED.search(clause):
        return ""
    if "," in clause and len(re.findall(_ARROW, clause)) > 1:
        return ", ".join(map(_unrejected, clause.split(",")))
    for pattern in _REJECTIONS:
        if found := pattern.search(clause):
            return f"{clause[: found.start(1)]} {clause[found.end(1) :]}"
    return clause


def _open_lines(overlay: str) -> list[str]:
    """The lines, less the lists and the table columns under a title such as "Never"."""
    lines = []
    is_rejected = False
    columns: list[bool] = []
    for line in filter(None, map(str.strip, overlay.splitlines())):
        if line.startswith("|"):
            cells = line.strip("|").split("|")
            columns = columns or [_is_rejecting(cell) for cell in cells]
            lines += [cell for cell, is_out in zip(cells, columns, strict=False) if not is_out]
            continue
        columns = []
        if line.startswith("#") or line.rstrip("*").endswith(":"):
            is_rejected = _is_rejecting(line)
        elif not line.startswith(("-", "*", "+", "`")) and not line[0].isdigit():
            is_rejected = is_rejected and not _AFTER_WRITING.search(line)
        if not is_rejected:
            lines.append(line)
    return lines


def _is_rejecting(title: str) -> bool:
    first = _VERDICT.search(title)
    return bool(first and first[1])
