"""Turns the judges' rankings into requests won and lost, for each pair of arms."""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations, product

from evaluate_lint import PRESETS
from intervals import wilson
from trial_record import Trial
from trial_sheets import Ranks, read_answers, read_rankings

from sprag.config.packs.detector_spec import load_detector_spec
from sprag.config.packs.lint_rules import load_lint_rules
from sprag.errors import SpragError
from sprag.prose.finding import ERROR
from sprag.prose.lint.engine import lint

Rankings = dict[str, list[Ranks]]  # for each request, one from each judge


def report(trial: Trial) -> Iterator[str]:
    if not trial.judges:
        raise SpragError(f"{trial.folder} has no judges' sheets.", "Run `shuffle` first.")
    rankings: Rankings = {request.id: [] for request in trial.requests}
    for judge in trial.judges:
        for request, ranks in read_rankings(trial, judge).items():
            rankings[request].append(ranks)
    yield from _wins(trial, rankings)
    yield from _agreement(rankings)
    yield from _errors(trial, rankings)


def _wins(trial: Trial, rankings: Rankings) -> Iterator[str]:
    groups = {"all": list(rankings)}
    if len({request.after_context for request in trial.requests}) > 1:
        groups["fresh"] = [r.id for r in trial.requests if not r.after_context]
        groups["after the context"] = [r.id for r in trial.requests if r.after_context]
    yield "| Arms | Requests | Won | Lost | Tied | % of decided (95% interval) |"
    yield "|---|---|--:|--:|--:|--:|"
    for (arm, rival), group in product(combinations(trial.arms, 2), groups):
        outcomes = Counter(_outcome(trial, rankings[r], arm, rival) for r in groups[group])
        won, lost, tied = outcomes[1], outcomes[-1], outcomes[0]
        low, high = wilson(won, won + lost)
        share = (
            f"{100 * won / (won + lost):.0f} ({100 * low:.0f} to {100 * high:.0f})"
            if won + lost
            else "-"
        )
        yield f"| {arm} against {rival} | {group} | {won} | {lost} | {tied} | {share} |"


def _outcome(trial: Trial, judged: list[Ranks], arm: str, rival: str) -> int:
    """1 if the arm's answers beat the rival's in most pairs, over all judges; -1 if they lose."""
    arm_of = {writer.sheet: writer.arm for writer in trial.writers}
    balance = sum(
        _sign(ranks[theirs] - ranks[ours])
        for ranks in judged
        for ours, theirs in product(ranks, repeat=2)
        if (arm_of[ours], arm_of[theirs]) == (arm, rival)
    )
    return _sign(balance)


def _agreement(rankings: Rankings) -> Iterator[str]:
    votes = Counter(
        _sign(one[a] - one[b]) * _sign(other[a] - other[b])
        for judged in rankings.values()
        for one, other in combinations(judged, 2)
        for a, b in combinations(one, 2)
    )
    if decided := votes[1] + votes[-1]:
        yield f"\nTwo judges agree on {votes[1] / decided:.0%} of {decided} pairs that both decide."


def _errors(trial: Trial, rankings: Rankings) -> Iterator[str]:
    """A lint that blocks what the judges like best does harm."""
    if not trial.pack or not (rules := load_lint_rules(PRESETS / trial.pack)):
        return
    detector = load_detector_spec(PRESETS / trial.pack)
    in_arms: Counter[str] = Counter()
    in_winners = []
    for writer in trial.writers:
        for request, answer in read_answers(trial, writer).items():
            findings = lint(answer, "answer.md", rules.compiled, detector=detector)
            errors = [finding for finding in findings if finding.level == ERROR]
            in_arms[writer.arm] += len(errors)
            places = {
                sheet: sum(r[sheet] for r in rankings[request]) for sheet in rankings[request][0]
            }
            if places[writer.sheet] == min(places.values()):
                where = f"{trial.reply(writer.sheet).name}, {request}"
                in_winners += [f"- {where}: {error.rule}: {error.match}" for error in errors]
    yield "\nLint errors: " + ", ".join(f"{arm} {in_arms[arm]}" for arm in trial.arms) + "."
    yield f"Lint errors in the winning answers: {len(in_winners)}."
    yield from in_winners


def _sign(number: int) -> int:
    return (number > 0) - (number < 0)
