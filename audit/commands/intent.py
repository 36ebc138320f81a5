"""Tells a refusal from an exit for the hook's own errors, by its cause and its words.

In doubt, an exit is not a refusal.
"""

import re

from ..client_facts import CLIENT
from .outline import BLOCKING_CODE, Exit, Trigger

_SAYS_BLOCKED = re.compile(
    r"(?i)(?<!non-)(?<!non )(?<!not )(?<!code )\b(block(ed|ing|:)|(?<!permission )denied|forbidden"
    r"|prohibited|refus(ed|ing)(?<!connection refused)|rejected"
    r"|not (allowed|permitted)|disallowed)|차단|금지|거부|禁止|ブロック|拒否|verboten|blockiert"
)
_SAYS_NO = re.compile(
    r"(?i)\b(do not|don't|never|must|instead|dangerous|destructive|protected|unsafe|sensitive|use"
    r"|(cannot|can't) (edit|modify|commit|push|delete|write)|(tests?|lint|checks?) (are )?fail)"
)
_SAYS_CHECK_FAILED = re.compile(r"(?i)\b(tests?|lint|build|type ?check) (are )?fail")
_SAYS_NOTICE = re.compile(r"(?i)\b(warn(ing)?|note|notice|reminder|hint|tip|info)\b|⚠|경고")
_SAYS_FAILURE = re.compile(r"(?i)fail|error")
_SAYS_OWN_ERROR = re.compile(
    r"(?i)not (found|installed|set|available|running)|\b(install|usage|missing|require[sd]?)\b"
    r"|\b(invalid|no|empty|bad) (json|input|payload)|must be (set|run|json|valid)|unknown"
    r"|(failed|unable|could not|cannot|can't)( to)? (parse|read|open|find|load|write|connect)"
)
_TESTS_SETUP = re.compile(
    r"\b(command -v|which|hash|cd|source|mkdir|mktemp)\b|(\[|\btest) +(! +)?-[defrsxz] |\$#|argv"
    r"|exists|>>"
)
_TESTS_BRANCH = re.compile(r"(?i)branch|symbolic-ref|abbrev-ref|\b(main|master)\b")
_LOOKS_UP = re.compile(r"\b(command -v|which|hash|type) ")
_TESTS_INPUT = re.compile(
    r"\bgrep\b|=~|^case (?!\*$)|[=!]= *\"?\*|\bjq -e\b|\bre\.(search|match)|['\"] in \w"
    r"|\.(startswith|endswith|includes|test|match|search)\("
)
_COMPARES = re.compile(r""" ={1,3} ["']?[A-Za-z./]""")
_NEGATED = re.compile(r"\|\|$|!|\bnot\b")
_CHECKER = re.compile(
    r"\b(npm|pnpm|yarn|bun|make|just|cargo|go|mix|dotnet|gradlew?|mvn|deno|swift)( run)?( -\S+)* "
    r"(test|lint|check|type-?check|build|verify|vet|clippy)\b"
    r"|\b(pytest|unittest|jest|vitest|rspec|phpunit|tsc|mypy|pyright|eslint|ruff check)\b"
)


def runs_a_check(command: str) -> bool:
    """Tests, a linter or a build. One that repairs what it finds is a formatter."""
    return _CHECKER.search(command) is not None and not re.search("--fix|:fix|--write", command)


def is_a_verdict(exit: Exit, *, checks_count: bool) -> bool:
    """Whether its cause lets it be a refusal. No message can make one of a lock that is taken."""
    if exit.cause.trigger in (Trigger.NONE, Trigger.INPUT):
        return True
    if _TESTS_BRANCH.search(exit.cause.condition) and says_blocked(exit):
        return True
    is_check = exit.cause.trigger is Trigger.CHECK and not _LOOKS_UP.search(exit.cause.condition)
    return checks_count and (is_check or bool(_SAYS_CHECK_FAILED.search(exit.stdout + exit.stderr)))


def is_meant_to_block(exit: Exit) -> bool:
    is_verdict = exit.code == BLOCKING_CODE and is_a_verdict(exit, checks_count=True)
    return is_verdict and not is_own_error(exit)


def is_own_error(exit: Exit) -> bool:
    said = exit.stdout + exit.stderr
    is_setup = _SAYS_OWN_ERROR.search(said) or _TESTS_SETUP.search(exit.cause.condition)
    return exit.is_on_error or (bool(is_setup) and not _SAYS_BLOCKED.search(said))


def says_blocked(exit: Exit) -> bool:
    return not exit.is_on_error and _SAYS_BLOCKED.search(exit.stdout + exit.stderr) is not None


def looks_like_refusal(exit: Exit, event: str) -> bool:
    """Exit code 1 is also the documented way to show a warning without blocking."""
    said, condition = exit.stdout + exit.stderr, exit.cause.condition
    if is_own_error(exit) or _SAYS_NOTICE.search(said):
        return False
    if _SAYS_NO.search(said) or runs_a_check(condition):
        return True
    if event in CLIENT.finishing_events:
        return False
    if said and _COMPARES.search(condition) and not _SAYS_FAILURE.search(said):
        return True
    # Without a word, `grep ... || exit 1` may only mean that the call is of no interest.
    return bool(_TESTS_INPUT.search(condition) and (said or not _NEGATED.search(condition)))
