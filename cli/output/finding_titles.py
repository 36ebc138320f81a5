"""The first line of a finding in the reader's language. Programs and the model get `message`."""

from collections.abc import Callable, Mapping
from functools import cache
from operator import attrgetter

from ...config.packs.lint_rules import LintRules
from ...prose.finding import Finding, other_habits
from ..translation import reader_language, tr

Title = Callable[[Finding], str]
AS_WRITTEN: Title = attrgetter("message")


def rule_titles(rules: LintRules | None) -> dict[str, str]:
    """The summaries that the pack has translated into the reader's language, by rule."""
    translated = rules.translated(reader_language()) if rules else {}
    return {rule: texts.summary for rule, texts in translated.items() if texts.summary}


def lint_title(rules: LintRules | None) -> Title:
    """A finding that its pack has not translated keeps its message."""
    if not rules or not (translated := rules.translated(reader_language())):
        return AS_WRITTEN
    reason = cache(_reason)

    def title(finding: Finding) -> str:
        texts = translated.get(finding.rule)
        if not texts or finding.title not in texts.titles:
            return finding.message
        text = texts.titles[finding.title].replace("{use}", finding.use)
        return (
            f"{text}. {reason(finding.rule, *finding.habits.items())}" if finding.habits else text
        )

    return title


def audit_title(titles: Mapping[str, str]) -> Title:
    """`titles` are by rule. The message follows, as it names the hook or the key."""
    return lambda f: f"{titles[f.rule]}. {f.message}" if f.rule in titles else f.message


def _reason(rule: str, *habits: tuple[str, int]) -> str:
    counts = dict(habits)
    times, others = counts[rule], other_habits(rule, counts)
    if not others:
        return tr("Used {times} times, so the text sounds machine-written", times=times)
    return tr(
        "Used {times} times, along with other style issues ({others}), "
        "so the text sounds machine-written",
        times=times,
        others=others,
    )
