"""The kinds of check that find given text: `phrase`, `regex`, `script` and `escape`."""

from __future__ import annotations

from .fixing import fixed_form
from .relevance import has_sign

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from .page import Page
    from .spec import Check, Hit


def find_phrases(page: Page, check: Check) -> Iterator[Hit]:
    """Literal phrases. The hit grows to whole words, so that it shows the conjugated form."""
    if "starts" in check and not page.has_any_pair(check["starts"]):
        return
    text, edge = page.text, check.get("edge", "start")
    for beginning in filter(page.alphabet.issuperset, check["forms"]):
        joined = check["forms"][beginning]
        forms: tuple[str, ...] = ()
        for at in page.offsets(beginning):
            forms = forms or tuple(beginning + rest for rest in joined.split("|"))
            if not text.startswith(forms, at):
                continue
            form = next(form for form in forms if text.startswith(form, at))
            # Spaces at either end of a phrase are conditions, and no part of the hit.
            at += len(form) - len(form.lstrip())
            form = form.strip()
            stop = at + len(form)
            start = page.word_start(at) if form[0].isalpha() else at
            end = page.word_end(stop) if form[-1].isalpha() else stop
            if (start < at and edge in ("start", "both")) or (end > stop and edge in _AT_END):
                continue
            fixed = fixed_form(form, check)
            yield start, end, None if fixed is None else text[start:at] + fixed + text[stop:end]


def find_regex(page: Page, check: Check) -> Iterator[Hit]:
    if "needs" in check and not page.has_sign(check["needs"]):
        return
    for match in page.pattern(check["regex"]).finditer(page.text):
        if match[0] and "\n" not in match[0]:
            start, end = match.span()
            if "widen" in check:
                start, end = page.word_start(start), page.word_end(end)
            yield start, end, None


def find_script(page: Page, check: Check) -> Iterator[Hit]:
    """Runs of `length` or more of the check's letters, perhaps with `joiners` between them."""
    if not (letters := page.present(check["letters"])):
        return
    if "unless" in check and any(word in page.lexicon for word in check["unless"].split("|")):
        return
    # Unlike "+", this form lets the search skip other characters.
    regex = f"[{letters}][{letters}]*+"
    if joiners := page.present(list(check.get("joiners", ""))):
        regex += f"(?>[{joiners}]{{1,2}}[{letters}]++)*+"
    runs = page.pattern(regex)
    if "among" in check:
        own = page.count_signs(check["among"])
        if sum(map(len, runs.findall(page.text))) > own * _MOST_FOREIGN:
            return
    for run in runs.finditer(page.text):
        if len(run[0]) >= check.get("length", 1):
            yield run.start(), run.end(), None


def find_escapes(page: Page, check: Check) -> Iterator[Hit]:
    """Runs of \\uXXXX that spell a letter named in `needs`, with their decoded text."""
    if "\\u" not in page.text:
        return
    for match in page.pattern(_ESCAPES).finditer(page.text):
        decoded = match[0].encode().decode("unicode_escape")
        if has_sign(decoded.encode("utf-8", "replace"), check["needs"]):
            # An escaped quote, tag or line break would become syntax.
            is_safe = decoded.replace(" ", "").isalpha() and page.before(match.start())[-1:] != "\\"
            yield match.start(), match.end(), decoded if is_safe else None


_MOST_FOREIGN = 3  # foreign letters for each native one. With more, the text is a foreign one.
_AT_END = ("end", "both")
_ESCAPES = r"\\u[0-9a-fA-F]{4}(?: ?\\u[0-9a-fA-F]{4}){0,200}+"
