"""Gives the model each pack's rules at the right moment: in full once, then as a checklist.

A pack without a detector is given when a session starts. One with a detector is given on the
prompts that are in its dialect. Parts that do not fit one answer follow with the next prompts.
"""

from __future__ import annotations

from ...clients.events import COMPACTED, NEW, REOPENED, RESUMED, WRITE
from ...core import ledger
from ...core.project_config import find_config
from ...core.rules.rule_texts import RuleTexts
from ...core.stamps import stamp
from ..call import Call

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...core.plan_types import PackPlan
    from ...prose.detect.spec import DetectorSpec

REFRESH_AFTER = 25  # checklist turns


def on_session_start(call: Call) -> None:
    _start(call, call.packs, call.event.start)


def on_lost_rules(call: Call) -> None:
    """At a hook's first event after a compaction, for a client that does not start anew.

    Hooks with different packs may get different events, so each pack is claimed on its own.
    """
    packs = [
        pack
        for pack in filter(call.speaks_for, call.packs)
        if call.is_first_time(f"restored.{pack['name']}.{call.event.compaction}")
    ]
    if call.event.kind == WRITE or call.event.is_automatic:
        _start(call, packs, COMPACTED)
        return
    for pack in packs:
        _rearm(call, pack)  # The start or the prompt itself decides what is given.


def _start(call: Call, packs: list[PackPlan], start: str) -> None:
    for pack in packs:
        if not call.speaks_for(pack):
            continue
        if start not in (NEW, RESUMED) and not (start == REOPENED and pack["detector"]):
            _rearm(call, pack)
        if pack["detector"] is None:
            texts = _texts(call, pack)
            try:
                _give_parts(call, texts)
            except OSError:
                if start != RESUMED:
                    _give_unrecorded(call, texts)
        elif start == COMPACTED and call.is_turn_of(pack):
            # The turn goes on, and the prompt hook does not run again.
            _give_briefing(call, _texts(call, pack))


def on_prompt(call: Call) -> None:
    if call.event.is_automatic:
        return
    for pack in call.packs:
        if pack["detector"] is not None:
            _answer_dialect(call, pack, pack["detector"])
    for pack in call.packs:
        if pack["detector"] is None:
            _catch_up(call, pack)


def on_subagent_start(call: Call) -> None:
    for pack in call.packs:
        if call.is_turn_of(pack) and call.speaks_for(pack):
            _give_briefing(call, _texts(call, pack))


def _answer_dialect(call: Call, pack: PackPlan, detector: DetectorSpec) -> None:
    from ...prose.detect.verdict import judge_prompt
    from ...prose.prompt import opts_out

    name, prompt = pack["name"], call.event.prompt
    verdict = judge_prompt(prompt, detector, in_dialect=call.ledger.in_dialect(name))
    fires = verdict.fires or (call.is_turn_of(pack) and call.is_follow_up(pack))
    fires = fires and not (pack["opt_out"] and opts_out(prompt, pack["opt_out"]))
    try:
        call.ledger.note_turn(name, fires)
    except OSError:
        pass  # `sprag status` reports an unwritable state folder.
    if not fires or not call.speaks_for(pack):
        return
    texts = _texts(call, pack)
    try:
        if verdict.fires:  # A follow-up is no further evidence.
            call.ledger.record(name, verdict.name)
        is_begun = call.ledger.last_given(name) == ledger.PART
        if (verdict.name == ledger.SURE or is_begun) and _give_parts(call, texts):
            return
    except OSError:
        _give_briefing(call, texts)
        return
    if _give_checklist(call, texts):
        _record(call, name, ledger.CHECKLIST)


def _catch_up(call: Call, pack: PackPlan) -> None:
    """For a pack that was switched on or changed in mid-session, or did not fit at the start."""
    texts = RuleTexts(pack, call.client)
    path = find_config(call.event.project, call.event.project)
    note_name = f"{ledger.rules_prefix(pack['name'])}project"
    note = call.ledger.read_note(note_name)
    try:
        if not path and not note:
            _give_missing(call, texts)
            return
        # Parsing .sprag.toml would double the cost of every prompt.
        sources = ledger.fingerprint("\0".join([path and stamp(path), *_claims(call, texts)]))
        if note.get("sources") == sources:
            return
        texts = RuleTexts(pack, call.client, call.project_config(call.event.project))
        given = ledger.fingerprint("".join([texts.rulebook, *texts.house_style]))
        if note and note.get("given") != given and call.speaks_for(pack):
            # After a switch of branches and back, the older text has to be the latest again.
            call.ledger.release(ledger.rules_prefix(pack["name"]))
        if _give_missing(call, texts):
            call.ledger.write_note(note_name, {"sources": sources, "given": given})
    except OSError:
        pass  # Without a ledger, the rules would be repeated on every prompt.


def _give_missing(call: Call, texts: RuleTexts) -> bool:
    """Whether the session now has every part."""
    claims = _claims(call, texts)
    if all(map(call.ledger.is_claimed, claims)):
        return True
    if not call.speaks_for(texts.pack):
        return False
    gave = _give_parts(call, texts)
    is_whole = all(map(call.ledger.is_claimed, claims))
    if not gave and not is_whole:
        _give_checklist(call, texts)
    return is_whole


def _give_parts(call: Call, texts: RuleTexts) -> bool:
    """Gives every part that fits and that no other hook has claimed."""
    claims = _claims(call, texts)
    gave = False
    for claim, part in claims.items():
        if call.fits(part) and call.ledger.claim(claim):
            gave = _give_rules(call, texts, part)
    if gave:
        is_whole = all(map(call.ledger.is_claimed, claims))
        _record(call, texts.pack["name"], ledger.FULL if is_whole else ledger.PART)
    return gave


def _give_unrecorded(call: Call, texts: RuleTexts) -> None:
    left_out = [part for part in texts.parts() if not _give_rules(call, texts, part)]
    if left_out:
        call.answer.notices.append(
            f"sprag: the model got only a part of the rules of {texts.pack['title']}. To send the "
            f"rest later, sprag must be able to write to {call.state}. Make that folder writable."
        )


def _claims(call: Call, texts: RuleTexts) -> dict[str, str]:
    """Each part under the name that claims it. A refresh or an edit gives new names."""
    name = texts.pack["name"]
    prefix = f"{ledger.rules_prefix(name)}{_refreshes(call, name)}."
    return {prefix + ledger.fingerprint(part): part for part in texts.parts()}


def _refreshes(call: Call, name: str) -> int:
    """How often the checklist turns after a full text have reached `REFRESH_AFTER`."""
    refreshes, turns_left = 0, 0
    for _, what in call.ledger.history(name):
        if what in (ledger.FULL, ledger.REARMED):
            turns_left = REFRESH_AFTER if what == ledger.FULL else 0
        elif what == ledger.CHECKLIST and turns_left:
            turns_left -= 1
            refreshes += turns_left == 0
    return refreshes


def _rearm(call: Call, pack: PackPlan) -> None:
    if call.ledger.last_given(pack["name"]) in (ledger.FULL, ledger.PART):
        _record(call, pack["name"], ledger.REARMED)
    try:
        call.ledger.release(ledger.rules_prefix(pack["name"]))
    except OSError:
        # The claims can be neither removed nor trusted.
        if pack["detector"] is None:
            config = call.project_config(call.event.project)
            _give_unrecorded(call, RuleTexts(pack, call.client, config))


def _record(call: Call, name: str, what: str) -> None:
    try:
        call.ledger.record(name, what)
    except OSError:
        pass  # The text matters more than the record of it.


def _texts(call: Call, pack: PackPlan) -> RuleTexts:
    texts = RuleTexts(pack, call.client, call.project_config(call.event.project))
    call.answer.notices += [f"sprag: {problem}" for problem in texts.problems]
    return texts


def _give_briefing(call: Call, texts: RuleTexts) -> None:
    if (briefing := texts.briefing(call.room())) == texts.checklist():
        _give_checklist(call, texts)
    else:
        _give_rules(call, texts, briefing)


def _give_rules(call: Call, texts: RuleTexts, part: str) -> bool:
    if gave := _give(call, part):
        call.counts.rules(texts.pack["name"], part)
    return gave


def _give_checklist(call: Call, texts: RuleTexts) -> bool:
    if gave := _give(call, checklist := texts.checklist()):
        call.counts.checklist(texts.pack["name"], checklist)
    return gave


def _give(call: Call, text: str) -> bool:
    fits = bool(text) and call.fits(text)
    if fits:
        call.answer.context.append(text)
    return fits
