"""Decides how findings reach the model: as a block, as context, or not once more."""

from __future__ import annotations

from ...core.ledger import fingerprint
from ...prose.finding import ERROR
from .. import feedback

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...core.plan_types import PackPlan
    from ...prose.finding import Finding
    from ..call import Call
    from ..feedback import Group
    from .occurrences import Occurrence

ADVICE_TELLINGS = 2  # a session, for one finding
REWORDINGS = 3  # that block in a turn, while a file holds a match no more often than before
_MAX_DAMAGED = 5  # files that one answer names
_MAX_CLAIMS = 200  # a call; each is a file in the ledger


def deliver(call: Call, pack: PackPlan, found: list[Occurrence]) -> set[Finding]:
    """Returns those that the model is shown."""
    may_block = pack["lint"] is not None and pack["lint"]["mode"] == "block"
    errors = [one for one in found if one.finding.level == ERROR]
    advice = feedback.grouped([one.finding for one in found if one.finding.level != ERROR])
    new = _never_blocked(call, pack, errors[:_MAX_CLAIMS]) if may_block else []
    blocking, blocked = feedback.grouped(new), set(new)
    told = feedback.grouped([one.finding for one in errors if one.finding not in blocked])
    told += [group for group in advice[:_MAX_CLAIMS] if _is_worth_telling(call, pack, group)]

    source, size = f"sprag ({pack['name']} lint)", call.client.size
    opening = f"{source}: the text is saved. Please confirm these findings in what you wrote."
    shown: set[Finding] = set()
    if block := feedback.message(opening, blocking, size, feedback.MAX_SIZE, shown.update):
        call.answer.blocks.append(block)
    opening = f"{source}: not blocking. Please confirm these findings in what you wrote."
    if context := feedback.message(opening, told, size, call.room(), shown.update):
        call.answer.context.append(context)
    call.counts.feedback(pack["name"], block + context)
    return shown


def deliver_damage(call: Call, pack: PackPlan, name: str, damage: str) -> None:
    """It blocks once a turn for each file, so that a model that cannot mend it goes on."""
    message = feedback.one_line(f"sprag ({pack['name']} lint): {name} {damage}")
    try:
        is_first = call.ledger.claim(f"damage.{fingerprint(f'{call.event.turn} {message}')}")
    except OSError:
        is_first = False
    may_block = pack["lint"] is not None and pack["lint"]["mode"] == "block"
    said = call.answer.blocks + call.answer.context
    if len(said) < _MAX_DAMAGED and call.fits(message):
        (call.answer.blocks if may_block and is_first else call.answer.context).append(message)
        call.counts.feedback(pack["name"], message)


def _never_blocked(call: Call, pack: PackPlan, errors: list[Occurrence]) -> list[Finding]:
    """A block that cannot be remembered could come back for ever, so then there is none."""
    has_tries: dict[str, bool] = {}
    new = []
    for error in errors:
        finding = error.finding
        is_first = _claim(call, pack, finding, "blocked", error.place)
        # A sentence that was mended, and then comes back, is a new occurrence too.
        change = error.added_by
        is_added = change and _claim(call, pack, finding, "added", error.place, change)
        if not (is_first or is_added):
            continue
        is_certain = is_first and is_added
        # A model that rewords a sentence and keeps its fault would otherwise go round and round.
        state = f"{call.event.turn} {finding.path} {finding.rule} {finding.match} {error.total}"
        if not is_certain and state not in has_tries:
            tries = (_claim(call, pack, finding, f"tried{n}", state) for n in range(REWORDINGS))
            has_tries[state] = any(tries)
        if is_certain or has_tries[state]:
            new.append(finding)
    return new


def _is_worth_telling(call: Call, pack: PackPlan, group: Group) -> bool:
    claims = (_claim(call, pack, group[0], f"advised{n}") for n in range(ADVICE_TELLINGS))
    return any(is_first is not False for is_first in claims)


def _claim(call: Call, pack: PackPlan, finding: Finding, what: str, *details: str) -> bool | None:
    """None if the ledger cannot be written. Lines move, so they are no part of the name."""
    name = fingerprint("\0".join([finding.path, finding.rule, finding.match, *details]))
    try:
        return call.ledger.claim(f"{what}.{pack['name']}.{name}")
    except OSError:
        return None
