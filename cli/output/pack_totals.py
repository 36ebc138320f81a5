"""What the hooks did for one pack, as text and as JSON."""

from ...config.packs.pack import Pack
from ...effect.totals import Totals
from ..translation import tr
from . import render
from .bars import bar
from .finding_titles import rule_titles
from .result import Block, Fields, Grid, Say
from .rule_counts import with_titles

_BAR_CELLS = 10
_ROOM_FOR_BARS = 56  # columns
_FIXED = (
    "Fixed means that the finding was gone after the model's next write to that file, or after "
    "a later one in the same session. Deleting the text counts too."
)


def totals_data(totals: Totals) -> dict[str, object]:
    return {
        "first_count": totals.first and render.iso_time(totals.first),
        "rules": {rule: numbers._asdict() for rule, numbers in totals.rules.items()},
        "sent_back": totals.sent_back,
        "estimated_tokens": totals.tokens | {"total": sum(totals.tokens.values())},
        "damaged_lines": totals.damaged_lines,
        "unread": totals.unread,
    }


def totals_blocks(totals: Totals, pack: Pack, columns: int) -> list[Block]:
    rules, sent_back, tokens = totals.rules, totals.sent_back, totals.tokens
    rows: list[tuple[str, str | Say]] = []
    if pack.lint or rules:
        reported, fixed = (sum(numbers[n] for numbers in rules.values()) for n in (0, 1))
        said = f"{reported:,} reported to the model, {fixed:,} fixed" if reported else "none"
        rows.append(("Findings", said))
    if pack.reply or any(sent_back.values()):
        replies, cards = sent_back.values()
        said = f"{replies:,} {'reply' if replies == 1 else 'replies'}"
        if cards:
            said += f", {cards:,} {'question or plan' if cards == 1 else 'questions or plans'}"
        rows.append(("Sent back", said if replies or cards else "none"))
    parts = ", ".join(f"{name} {number:,}" for name, number in tokens.items() if number)
    estimate = f"about {sum(tokens.values()):,}, an estimate ({parts})" if parts else "none"
    blocks: list[Block] = [Fields([*rows, ("Tokens", estimate)])]
    if rules:
        largest = max(numbers.reported for numbers in rules.values())
        cells = _BAR_CELLS if columns >= _ROOM_FOR_BARS else 0
        digits = len(f"{largest:,}")
        table = [
            (rule, f"{reported:>{digits},} {bar(reported, largest, cells)}", f"{fixed:>{digits},}")
            for rule, (reported, fixed) in rules.items()
        ]
        grid = Grid((tr("Rule"), tr("Reported"), tr("Fixed")), table)
        blocks += [Say(), with_titles(grid, rule_titles(pack.lint)), Say(_FIXED, "quiet")]
    return blocks
