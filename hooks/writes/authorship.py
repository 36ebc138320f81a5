"""Tells the findings in text that a tool call wrote from those in text that was there before."""

from ...prose.finding import Finding

_SEARCH_BUDGET = 500_000_000  # characters; it keeps a huge rewrite from taking quadratic time
_REACH = 40  # how far from a match its neighbouring words are looked for


def not_in_earlier_text(findings: list[Finding], text: str, earlier: str) -> list[Finding]:
    """A match that was moved, rewrapped or carried along in a changed line is not new."""
    changed, removed = _line_difference(earlier.split("\n"), text.split("\n"))
    candidates = [
        finding
        for finding in findings
        if not changed.isdisjoint(
            range(finding.line, finding.line + text.count("\n", finding.start, finding.end) + 1)
        )
    ]
    new = []
    for match, group in _by_match(candidates, text, removed).items():
        ranked = sorted(group, key=lambda finding: -_agreement(finding, text, removed))
        carried = removed.count(match)
        # A dash is like any other dash, so it takes a neighbour to show that it is the old one.
        is_mark = not any(map(str.isalpha, match.replace("ㅡ", "")))
        new += ranked[carried:]
        new += [f for f in ranked[:carried] if is_mark and not _agreement(f, text, removed)]
    return sorted(new, key=lambda finding: finding.start)


def in_command(
    findings: list[Finding], text: str, command: str, *, sought: str, appended: bool
) -> list[Finding]:
    """Those whose match occurs in `command`. Of several, the ones that fit it best.

    A match in `sought` is old, and so is its copy in the text that takes its place.
    """
    sought = "" if appended else " ".join(sought.split())
    command = " ".join(command.replace("\\n", " ").split())
    new = []
    for match, group in _by_match(findings, text, command).items():
        if (occurrences := command.count(match) - 2 * sought.count(match)) <= 0:
            continue
        scores = [(_agreement(finding, text, command), finding) for finding in group]
        if appended:
            ranked = sorted(scores, key=lambda scored: (-scored[0], -scored[1].start))
            new += [finding for _, finding in ranked[:occurrences]]
        else:  # One substitution may write its text many times.
            least = sorted((score for score, _ in scores), reverse=True)[:occurrences][-1]
            new += [finding for score, finding in scores if score >= least]
    return sorted(new, key=lambda finding: finding.start)


def _line_difference(old: list[str], new: list[str]) -> tuple[set[int], str]:
    """The numbers of the lines that only `new` has, and the words of those that only `old` has."""
    head = _common_length(old, new)
    tail = _common_length(old[head:][::-1], new[head:][::-1])
    old = old[head : len(old) - tail]
    spare: dict[str, int] = {}
    for line in old:
        spare[line] = spare.get(line, 0) + 1
    changed = set()
    for number, line in enumerate(new[head : len(new) - tail], head + 1):
        if spare.get(line):
            spare[line] -= 1
        else:
            changed.add(number)
    removed = []
    for line in old:
        if spare[line]:
            spare[line] -= 1
            removed += line.split()
    return changed, " ".join(removed)


def _common_length(old: list[str], new: list[str]) -> int:
    differences = (n for n, (a, b) in enumerate(zip(old, new, strict=False)) if a != b)
    return next(differences, min(len(old), len(new)))


def _by_match(findings: list[Finding], text: str, searched: str) -> dict[str, list[Finding]]:
    """Grouped by the match as the file spells it, with single spaces."""
    groups: dict[str, list[Finding]] = {}
    for finding in findings[: _SEARCH_BUDGET // (len(searched) + 1)]:
        groups.setdefault(" ".join(text[finding.start : finding.end].split()), []).append(finding)
    return groups


def _agreement(finding: Finding, text: str, other: str) -> int:
    """How much of what surrounds the match in its line also surrounds it in `other`."""
    match = text[finding.start : finding.end]
    before = text[max(finding.start - _REACH, 0) : finding.start].rpartition("\n")[2]
    after = text[finding.end : finding.end + _REACH].partition("\n")[0]
    stretches = [before + match + after]
    if words := before.split():
        stretches.append(before[before.rindex(words[-1]) :] + match)
    if words := after.split():
        stretches.append(match + after[: after.index(words[0]) + len(words[0])])
    return sum(" ".join(stretch.split()) in other for stretch in stretches)
