"""Words findings for the model: short, bounded, and as a request to confirm."""

from collections.abc import Callable

from ..prose.finding import Finding

Group = list[Finding]  # one rule and one match in one file, on any lines

MAX_SIZE = 2400
_MAX_GROUPS = 12
_MAX_LINE_NUMBERS = 6
_MAX_MATCH = 60
_MAX_EXAMPLE = 12
_CLOSING = (
    "Keep a key, a compared string, a path or a linked heading, unless you also change its uses.\n"
    "Change what you agree with, and only that. A quotation or a settled term may stay."
)


def grouped(findings: list[Finding]) -> list[Group]:
    groups: dict[tuple[str, str, str], Group] = {}
    for finding in findings:
        groups.setdefault((finding.path, finding.rule, finding.match), []).append(finding)
    return list(groups.values())


def message(
    opening: str,
    groups: list[Group],
    size: Callable[[str], int],
    room: int,
    on_listed: Callable[[Group], None] = lambda _: None,
) -> str:
    """Empty if not even one finding fits into `room`. `on_listed` gets each group that does."""
    room = min(room, MAX_SIZE) - size(f"{opening}\n\n{_CLOSING}")
    lines, chosen = _fitted(groups, size, room, with_paths=True)
    for group in chosen:
        on_listed(group)
    return "\n".join([opening, *lines, _CLOSING]) if lines else ""


def listed(groups: list[Group], size: Callable[[str], int]) -> list[str]:
    """A line for each group that fits, and a count of the rest."""
    return _fitted(groups, size, MAX_SIZE, with_paths=False)[0]


def _fitted(
    groups: list[Group], size: Callable[[str], int], room: int, *, with_paths: bool
) -> tuple[list[str], list[Group]]:
    chosen = _varied(groups)
    while chosen:
        lines = _lines(chosen, with_paths)
        if left_out := sum(map(len, groups)) - sum(map(len, chosen)):
            lines.append(f"- and {left_out} more")
        if size("\n".join(lines)) <= room:
            return lines, chosen
        chosen.pop()
    return [], []


def reason(finding: Finding) -> str:
    """For the user, within a sentence."""
    return one_line(f'{finding.message.rstrip(".")}, "{_shortened(finding.match, _MAX_EXAMPLE)}"')


def _shortened(match: str, most: int = _MAX_MATCH) -> str:
    return one_line(match[:most]) + ("…" if match[most:] else "")


def _varied(groups: list[Group]) -> list[Group]:
    """Every rule of every file gets a line before any gets a second."""
    seen: dict[tuple[str, str], int] = {}
    ranked: list[tuple[int, int, Group]] = []
    for group in groups:
        kind = group[0].path, group[0].rule
        seen[kind] = seen.get(kind, 0) + 1
        ranked.append((seen[kind], len(ranked), group))
    return [group for _, _, group in sorted(ranked)[:_MAX_GROUPS]]


def _lines(groups: list[Group], with_paths: bool) -> list[str]:
    lines = []
    path = ""
    said = set()
    for group in sorted(groups, key=lambda group: (group[0].path, group[0].line)):
        first = group[0]
        if with_paths and first.path != path:
            path = first.path
            lines.append(f"{one_line(path)}:")
        match = _shortened(first.match)
        explanation = f"{first.message.rstrip('.')}. {first.remedy}".rstrip()
        told = "As above." if explanation in said else explanation
        said.add(explanation)
        fix = f' -> "{one_line(first.replacement[:_MAX_MATCH])}"' if first.replacement else ""
        lines.append(f'- {_line_numbers(group)}: "{match}"{fix} [{first.rule}] {told}')
    return lines


def _line_numbers(group: Group) -> str:
    numbers = [str(number) for number in sorted({finding.line for finding in group})]
    shown, rest = numbers[:_MAX_LINE_NUMBERS], numbers[_MAX_LINE_NUMBERS:]
    more = f" and {len(rest)} more" if rest else ""
    return f"{'lines' if len(shown) > 1 else 'line'} {', '.join(shown)}{more}"


def one_line(text: str) -> str:
    """The reader of prose puts U+FFFC in place of code."""
    return "".join(c if c.isprintable() else " " for c in text.replace("\ufffc", "…"))
