"""Brings one event to exactly one handler of ours, keeping what the user tuned on it."""

from dataclasses import dataclass
from typing import Any

from ...clients.claude.adapter import OLDER_MATCHERS
from ...clients.claude.own_entries import is_our_handler
from ..files import is_surely_read_only
from .document import Document
from .handlers import Placed, add_groups, as_command, plain_matcher

# Keys that decide what runs and when. Any other key that the user adds is theirs.
_BEHAVIOUR = ("type", "command", "exec", "args", "if", "async", "asyncRewake")
_TUNABLE = ("timeout", "statusMessage")


@dataclass(frozen=True)
class Registration:
    event: str
    matcher: str | None
    handler: dict[str, Any]
    older_command: str = ""  # an earlier release's: it works, so it is replaced but is no drift
    is_optional: bool = False  # added with the others, but its absence is no drift
    is_flat: bool = False  # it stands directly in the event's list, as Copilot has it

    def group(self, handler: dict[str, Any] | None = None) -> dict[str, Any]:
        if self.is_flat:
            return handler or self.handler
        matcher = {} if self.matcher is None else {"matcher": self.matcher}
        return {**matcher, "hooks": [handler or self.handler]}


def problems(document: Document, ours: list[Placed], wanted: Registration) -> list[str]:
    """How `ours`, the handlers of ours on the event, differ from the one that is wanted."""
    subject = f"sprag's {wanted.event} hook"
    if not ours:
        return [] if wanted.is_optional else [f"{subject} is missing."]
    best = _best(ours, wanted)
    handler = best.handler
    if as_command(handler)["command"] == wanted.older_command:
        handler = handler | {"command": wanted.handler["command"]}
    is_older = _has_older_matcher(best, wanted)
    is_misplaced = best.group is not None and not (is_older or _is_in_place(best, wanted))
    checks = (
        (len(ours) > 1, f"is registered {len(ours)} times"),
        (best.group is None and not wanted.is_flat, "is not inside a group"),
        (is_misplaced, "is inside a group" if wanted.is_flat else "has the wrong matcher"),
        (handler != _updated(handler, wanted), "is out of date"),
    )
    return [f"{subject} {problem}." for is_found, problem in checks if is_found]


def converge(
    document: Document, ours: list[Placed], wanted: Registration
) -> tuple[Document, list[Placed]]:
    """Returns the edited document and the handlers left to remove, whose paths still hold."""
    best = _best(ours, wanted)
    handler = _updated(best.handler, wanted)
    # An older matcher works, so no command should fail over it.
    stays = _has_older_matcher(best, wanted) and is_surely_read_only(document.path)
    if not (stays or _is_in_place(best, wanted)):
        if (
            best.group is None
            or wanted.is_flat
            or not all(map(is_our_handler, best.group["hooks"]))
        ):
            return add_groups(document, {wanted.event: wanted.group(handler)}), ours
        matcher = (*best.group_path, "matcher")
        document = (
            document.put(matcher, wanted.matcher) if wanted.matcher else document.remove(matcher)
        )
    for key, value in handler.items():
        if key not in best.handler or best.handler[key] != value:
            document = document.put((*best.path, key), value)
    document = document.remove(*((*best.path, key) for key in best.handler if key not in handler))
    return document, [placed for placed in ours if placed is not best]


def _best(ours: list[Placed], wanted: Registration) -> Placed:
    """Of duplicates, one that the user tuned is worth the most."""

    def worth(placed: Placed) -> tuple[bool, bool]:
        tuned = _tuned(placed.handler).items() - _tuned(wanted.handler).items()
        return bool(tuned), _is_in_place(placed, wanted)

    return max(ours, key=worth)


def _is_in_place(placed: Placed, wanted: Registration) -> bool:
    if wanted.is_flat:
        return placed.group is None
    return placed.group is not None and placed.matcher == plain_matcher(wanted.matcher or "")


def _has_older_matcher(placed: Placed, wanted: Registration) -> bool:
    older = OLDER_MATCHERS.get(wanted.matcher or "")
    return older is not None and placed.matcher == older


def _updated(handler: dict[str, Any], wanted: Registration) -> dict[str, Any]:
    own = {key: value for key, value in handler.items() if key not in _BEHAVIOUR + _TUNABLE}
    # Taking out a timeout is tuning too.
    fresh = {k: v for k, v in wanted.handler.items() if k not in _TUNABLE or k in handler}
    return own | fresh | _tuned(handler)


def _tuned(handler: dict[str, Any]) -> dict[str, Any]:
    """Only values that the client accepts, because it skips a handler with any other."""
    tuned = {}
    if type(handler.get("timeout")) in (int, float) and handler["timeout"] > 0:
        tuned["timeout"] = handler["timeout"]
    if isinstance(handler.get("statusMessage"), str):
        tuned["statusMessage"] = handler["statusMessage"]
    return tuned
