"""Tells corruption from odd text that the user asked for, or that the model only repeats."""

from __future__ import annotations

from ...prose.prompt import ends
from ..readable import has_letters, normalised

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...core.plan_types import PackPlan, ReplyRules
    from ...prose.finding import Finding
    from ..call import Call

_MAX_GIVEN = 200  # of the latest prompts and tool results
_MAX_MATCHES = 50  # different ones that are sought in them


def note_excuses(call: Call, pack: PackPlan, rules: ReplyRules) -> None:
    """Notes which rules this prompt excuses. A follow-up keeps those of the prompt before it."""
    excused = _excused_by(call.event.prompt, rules)
    earlier = _noted(call, pack)
    if earlier and pack["follow_ups"]:
        from ..follow_ups import is_follow_up

        if is_follow_up(call.event.prompt, pack["follow_ups"]):
            excused |= earlier
    if excused != earlier:
        call.ledger.write_note(_note_name(pack), {"rules": sorted(excused)})


def unexcused(call: Call, pack: PackPlan, findings: list[Finding]) -> list[Finding]:
    excused = _noted(call, pack)
    findings = [finding for finding in findings if finding.rule not in excused]
    sought = set(list(dict.fromkeys(finding.match for finding in findings))[:_MAX_MATCHES])
    echoes: set[str] = set()
    for _, (text, is_typed) in zip(range(_MAX_GIVEN), call.event.given_texts, strict=False):
        if echoes == sought:
            break
        text = normalised(text) if is_typed else text
        # Any long output may hold one odd character by chance.
        echoes |= {match for match in sought if (is_typed or len(match) > 1) and match in text}
    return [finding for finding in findings if finding.match not in echoes]


def _excused_by(prompt: str, rules: ReplyRules) -> set[str]:
    """Pastes and code count too."""
    text = f" {normalised(ends(prompt)).lower()} "
    return {
        rule
        for excuse in rules["excuses"]
        if any(word in text for word in excuse["words"]) or has_letters(text, excuse["letters"])
        for rule in excuse["rules"]
    }


def _noted(call: Call, pack: PackPlan) -> set[str]:
    noted = call.ledger.read_note(_note_name(pack)).get("rules")
    return set(map(str, noted)) if isinstance(noted, list) else set()


def _note_name(pack: PackPlan) -> str:
    return f"excused.{pack['name']}"
