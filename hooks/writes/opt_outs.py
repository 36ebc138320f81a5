"""Tells the user when the model writes a line that switches the lint off."""

from __future__ import annotations

import re

from ...core.ledger import fingerprint
from ...prose.reading.extract import extract
from .. import feedback

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...clients.written import Written
    from ...core.plan_types import PackPlan
    from ..call import Call

_MAX_CLAIMS = 200  # for a file; each is a file in the ledger
# Each kind of opt-out: how it is written, and what the lint then skips.
_ORDERS = (("off|ignore-file", "the whole file"), ("ignore-next-line", "the line after it"))


def report_opt_outs(
    call: Call, pack: PackPlan, markers: list[str], written: Written, name: str
) -> None:
    """`markers` are those that the file mentions, such as "korean-lint"."""
    marker = pack["lint"]["rules"]["marker"] if pack["lint"] else ""
    counts = _count(written.text, name, marker)
    if not any(counts) or not call.speaks_for(pack):
        return
    earlier = _count(written.earlier, name, marker)
    for (order, skipped), count, old in zip(_ORDERS, counts, earlier, strict=True):
        pattern = rf"(?i)(?:{'|'.join(map(re.escape, markers))})[ \t]*+:[ \t]*+(?:{order})"
        spelt = re.findall(pattern, call.event.command or written.text)
        # A shell does not show what a file held before, so the session remembers what it saw.
        seen = f"opt-out.{pack['name']}.{fingerprint(f'{name} {order}')}"
        unseen = [call.is_first_time(f"{seen}.{n}") for n in range(min(count, _MAX_CLAIMS))]
        new = count - old if written.earlier else min(sum(unseen), len(spelt))
        if new > 0 and spelt:
            place = f"{name}, {written.place}" if written.place else name
            line, times = " ".join(spelt[-1].split()), f" {new} times" if new > 1 else ""
            notice = f"sprag: the model wrote `{line}`{times} in {place}. The lint skips {skipped}."
            if (notice := feedback.one_line(notice)) not in call.answer.notices:
                call.answer.notices.append(notice)  # One line can be meant for every pack.


def _count(text: str, name: str, marker: str) -> tuple[int, int]:
    """For each of `_ORDERS`. A line that is only quoted has no effect, and does not count."""
    prose = extract(text, name, marker)
    return int(prose.opted_out), prose.next_line_orders
