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
_REACH = 60  # characters on each side of a match, for its cues


def note_excuses(call: Call, pack: PackPlan, rules: ReplyRules) -> None:
    """Notes which rules this prompt excuses. A follow-up keeps those of the prompt before it."""
    earlier, in_use = _noted(call, pack)
    excused = _excused_by(call.event.prompt, rules) | in_use
    if earlier and call.is_follow_up(pack):
        excused |= earlier
    # Of several handlers for one prompt, only the first would see what is in use.
    if (in_use or excused != earlier) and call.speaks_for(pack):
        call.ledger.write_note(_note_name(pack), {"rules": sorted(excused)})


def unexcused(call: Call, pack: PackPlan, findings: list[Finding]) -> list[Finding]:
    excused = _noted(call, pack)[0] | _excused_by_reply(call, pack, findings)
    _keep_in_use(call, pack, excused, findings)
    return [finding for finding in findings if finding.rule not in excused]


def without_echoes(call: Call, findings: list[Finding]) -> list[Finding]:
    """Drops what the user or a tool wrote first."""
    sought = set(list(dict.fromkeys(finding.match for finding in findings))[:_MAX_MATCHES])
    tags = {f"[{finding.rule}]" for finding in findings}
    echoes: set[str] = set()
    for _, (text, is_typed) in zip(range(_MAX_GIVEN), call.event.given_texts, strict=False):
        if echoes == sought:
            break
        if is_typed:
            text = normalised(text)
        elif any(tag in text for tag in tags):
            continue  # our own finding, as in the refusal of a card
        # Any long output may hold one odd character by chance.
        echoes |= {match for match in sought if (is_typed or len(match) > 1) and match in text}
    return [finding for finding in findings if finding.match not in echoes]


def _keep_in_use(call: Call, pack: PackPlan, excused: set[str], findings: list[Finding]) -> None:
    """A lesson goes on though later prompts do not name its language. One match may be a slip."""
    matches = {(finding.rule, finding.match) for finding in findings}
    in_use = [rule for rule in excused if sum(rule == found for found, _ in matches) > 1]
    if in_use:
        try:
            call.ledger.write_note(_note_name(pack), {"rules": sorted(excused), "in_use": in_use})
        except OSError:
            pass  # Then the excuse holds for this reply only.


def _excused_by_reply(call: Call, pack: PackPlan, findings: list[Finding]) -> set[str]:
    """A reply that cites or explains one match is taken to mean the others too."""
    reply = normalised(call.event.read_reply())
    excuses = pack["reply"]["excuses"] if pack["reply"] else []
    excused = set()
    for finding in findings[:_MAX_MATCHES]:
        before, match, after = reply.partition(finding.match)
        before, after = before[-_REACH:].rpartition("\n")[2], after[:_REACH].partition("\n")[0]
        line = f"{before}@@{after}".lower() if match else ""
        cues = (
            cue for excuse in excuses if finding.rule in excuse["rules"] for cue in excuse["cues"]
        )
        if any(cue in line for cue in cues):
            excused.add(finding.rule)
    return excused


def _excused_by(prompt: str, rules: ReplyRules) -> set[str]:
    """Pastes and code count too."""
    text = f" {normalised(ends(prompt)).lower()} "
    return {
        rule
        for excuse in rules["excuses"]
        if any(word in text for word in excuse["words"]) or has_letters(text, excuse["letters"])
        for rule in excuse["rules"]
    }


def _noted(call: Call, pack: PackPlan) -> tuple[set[str], set[str]]:
    """The rules that are excused, and those of them that the last reply has made use of."""
    note = call.ledger.read_note(_note_name(pack))
    rules, in_use = (
        set(map(str, noted)) if isinstance(noted, list) else set()
        for noted in (note.get("rules"), note.get("in_use"))
    )
    return rules, in_use


def _note_name(pack: PackPlan) -> str:
    return f"excused.{pack['name']}"
