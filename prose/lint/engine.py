"""Lints one text with one pack's rules."""

from __future__ import annotations

from ..finding import ADVICE, ERROR, Finding, other_habits
from ..reading.block_kinds import COMMENT, STRING
from ..reading.extract import Prose, extract
from .context import is_touched_by
from .density import Tally, excuse_conventions, length_scale, machine_voice
from .fixing import breaks_syntax, for_source
from .relevance import may_apply
from .search import STYLE_KINDS, Search, finds_terms, term_checks
from .whole_words import right_word

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from ..detect.spec import DetectorSpec
    from .census import Census
    from .page import Page
    from .spec import Check, Rule, RuleSet, Sighting
    from .terms import TermList

    Seen = list[tuple[Rule, list[Sighting]]]

OFF = "off"


def lint(
    text: str,
    filename: str,
    rules: RuleSet,
    *,
    detector: DetectorSpec | None = None,
    strict: bool = False,
    levels: dict[str, str] | None = None,
    allow: Sequence[str] = (),
    terms: dict[str, str] | None = None,
    register: str = "",
    judges_fixes: bool = True,
    census: Census | None = None,
) -> list[Finding]:
    """The findings, in text order.

    `levels` maps a rule id to error, advice or off. A finding that touches one of the `allow`
    phrases is dropped. With a `detector`, only passages in its dialect family are checked.
    `terms` and `register` are the project's house style.
    Telling safe fixes from unsafe ones is slow. Without `judges_fixes`, all count as unsafe.
    """
    listed = _term_list(terms, rules) if terms else None
    if not may_apply(text, rules):
        if not listed or not listed.may_be_in_foreign(text):
            return []
        rules = {**rules, "rules": list(filter(finds_terms, rules["rules"]))}
    prose = extract(text, filename, rules["marker"])
    if prose.opted_out:
        return []
    levels = levels or {}
    search = Search(prose, filename, rules, detector, allow, listed, register)
    scale = length_scale(search.page, rules)
    can_suppress = prose.next_line_orders > 0
    seen = []
    for rule in rules["rules"]:
        if levels.get(rule["id"]) != OFF and (sightings := search.sightings(rule)):
            seen.append(
                (rule, _unsuppressed(prose, rule, sightings) if can_suppress else sightings)
            )
    if listed:
        seen = _with_terms_first(search.page, seen)
    tallies = [Tally(search.page, rule, sightings, scale) for rule, sightings in seen]
    if census and not (can_suppress or search.has_hidden_hits):
        census.rules.update(rule["id"] for rule in rules["rules"] if levels.get(rule["id"]) != OFF)
        for tally in tallies:
            census.matches += [(tally.rule["id"], prose.text[s[0] : s[1]]) for s in tally.counted]
    # A habit that a project has ruled to be advice must not make errors of the others.
    voice = machine_voice([tally for tally in tallies if levels.get(tally.rule["id"]) != ADVICE])
    if voice:
        excuse_conventions(search.page, [t for t in tallies if t.recurs and t.rule["id"] in voice])
    findings: list[Finding] = []
    for tally in tallies:
        level = ERROR if strict else levels.get(tally.rule["id"])
        blamed = voice if tally.recurs and tally.rule["id"] in voice else {}
        findings += _findings(filename, prose, search.page, tally, level, blamed, judges_fixes)
    findings.sort(key=lambda finding: finding.start)
    _number_lines(text, findings)
    if findings:
        findings[-1].ends_cut_list = search.is_cut_short
    return findings


def _term_list(terms: dict[str, str], rules: RuleSet) -> TermList | None:
    from .terms import term_list

    return term_list(tuple(terms.items()), rules["signs"]) if term_checks(rules) else None


def _with_terms_first(page: Page, seen: Seen) -> Seen:
    """A word that the team wants replaced needs no second finding."""
    wrong = (one for rule, sightings in seen if finds_terms(rule) for one in sightings)
    taken = {at for start, end, _, _ in wrong for at in range(start, page.word_end(end))}

    def stays(sighting: Sighting) -> bool:
        start, end, _, check = sighting
        return check["kind"] in STYLE_KINDS or not taken.issuperset(range(start, end))

    return [(rule, list(filter(stays, sightings))) for rule, sightings in seen] if taken else seen


def _unsuppressed(prose: Prose, rule: Rule, sightings: list[Sighting]) -> list[Sighting]:
    return [
        sighting
        for sighting in sightings
        if not prose.is_suppressed(rule["id"], prose.source_span(sighting[0], sighting[1])[0])
    ]


def _can_block(prose: Prose, check: Check, at: int) -> bool:
    if "never_error" in check:
        return False
    if "advice_in" not in check:
        return True
    kind, inset, _ = prose.place_at(at)
    # A list in a comment is still a comment.
    kinds = {kind, inset} if kind in (COMMENT, STRING) else {inset or kind}
    return kinds.isdisjoint(check["advice_in"])


def _findings(
    filename: str,
    prose: Prose,
    page: Page,
    tally: Tally,
    level: str | None,
    voice: dict[str, int],
    judges_fixes: bool,
) -> Iterator[Finding]:
    """`voice` has the habits that make this rule's habits errors. It is empty if they are not."""
    rule = tally.rule
    reason = _reason(rule["id"], voice) if voice else ""
    if judges_fixes:
        from .fix_safety import is_safe
    for first, last, replacement, check in tally.counted if reason else tally.reported:
        match = prose.text[first:last]
        start, end = prose.source_span(first, last)
        is_wrong = "on_sight" in check or (bool(reason) and "weight" in check)
        can_block = is_wrong and _can_block(prose, check, first)
        is_error = can_block and first not in tally.excused
        is_habit = can_block and "on_sight" not in check
        advice = check["advice"]
        if "{use}" in advice:
            advice = advice.replace("{use}", right_word(match, check) or replacement or "")
        is_unsafe = False
        if replacement and "no_fix" in check and is_touched_by(page, check["no_fix"], first, last):
            replacement = None
        if replacement:
            place = prose.place_at(first)
            if breaks_syntax(place, filename, match, replacement):
                replacement = None
            else:
                is_unsafe = not (
                    judges_fixes and is_safe(prose, place, filename, first, last, replacement)
                )
        yield Finding(
            path=filename,
            line=0,
            column=0,
            rule=rule["id"],
            level=level or (ERROR if is_error else ADVICE),
            match=match,
            message=check["message"] + reason if is_habit and is_error else check["message"],
            remedy=advice,
            start=start,
            end=end,
            replacement=replacement and for_source(prose, first, last, replacement),
            is_dense_habit=is_habit and level is None,
            is_fix_unsafe=is_unsafe,
            title=check.get("title", check["message"]),
            use=check.get("use", ""),
            habits=voice if is_habit and is_error else None,
        )


def _reason(rule: str, voice: dict[str, int]) -> str:
    others = other_habits(rule, voice)
    beside = f", along with other style issues ({others})" if others else ""
    return f". Used {voice[rule]} times{beside}, so the text sounds machine-written"


def _number_lines(text: str, findings: list[Finding]) -> None:
    """One pass over the text, for findings in text order."""
    if "\r" in text:
        text = text.replace("\r\n", " \n").replace("\r", "\n")
    line, line_start, done = 1, 0, 0
    for finding in findings:
        if breaks := text.count("\n", done, finding.start):
            line += breaks
            line_start = text.rfind("\n", done, finding.start) + 1
        done = finding.start
        finding.line, finding.column = line, finding.start - line_start + 1
