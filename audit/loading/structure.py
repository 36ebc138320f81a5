"""Walks `hooks` as the client does: which handlers there are, and which of them it throws away."""

import re
from dataclasses import dataclass, field
from typing import Any

from ...config.settings.spans import KeyPath
from ...prose.finding import ERROR, WARNING
from ..client_facts import CLIENT, EVENTS, closest, respelled
from ..fault import FILE_IGNORED, Fault, dotted, fatal
from . import shapes
from .misplaced_guards import is_group

_NOTE_KEY = re.compile(r"[_/#$]|(comment|description|name|note)$")
_GROUP_FORM = '{"matcher": "...", "hooks": [{"type": "command", "command": "..."}]}'
_OR_FIX = ", or run `sprag audit --fix`"
_FULL_FORM = f'Write "hooks": {{"EVENT": [{_GROUP_FORM}]}}.'


@dataclass(frozen=True)
class HookEntry:
    """One handler. Even a skipped one is checked, since it will run once it is mended."""

    where: KeyPath
    event: str
    matcher: str
    handler: dict[str, Any]
    is_skipped: bool


@dataclass
class Structure:
    entries: list[HookEntry] = field(default_factory=list)
    groups: list[tuple[KeyPath, str, dict[str, Any]]] = field(default_factory=list)
    faults: list[Fault] = field(default_factory=list)
    loss: str = FILE_IGNORED  # what an invalid guard costs
    can_be_fixed: bool = True  # by `--fix`

    def add_events(self, hooks: Any, where: KeyPath) -> None:
        if is_group(hooks) or (isinstance(hooks, list) and dict in map(type, hooks)):
            problem = "`hooks` contains hooks that are not under an event's name"
            fault = fatal(where, "bad-shape", problem, _FULL_FORM, on_key=True, loss=self.loss)
            self.faults.append(fault)
        elif not isinstance(hooks, dict):
            message = "`hooks` is not an object. Claude Code ignores it."
            level = ERROR if hooks else WARNING
            self.faults.append(Fault(where, "bad-shape", message, _FULL_FORM, level))
        else:
            for event, groups in hooks.items():
                self._add_event(event, groups, (*where, event))

    def _add_event(self, event: str, groups: Any, where: KeyPath) -> None:
        if event not in EVENTS:
            self.faults.append(_unknown_event(event, groups, where, self.can_be_fixed))
        if isinstance(groups, list):
            for number, group in enumerate(groups):
                self._add_group(event, group, (*where, number))
        elif groups is None and event in EVENTS:
            message = f"`{event}` is null. Claude Code ignores it."
            self.faults.append(Fault(where, "bad-shape", message, "Remove it."))
        else:
            problem = f"`{event}` must be a list of groups"
            self._reject(event, where, "bad-shape", problem, f"Write it as [{_GROUP_FORM}].")

    def _add_group(self, event: str, group: Any, where: KeyPath) -> None:
        given = group.get("matcher") if isinstance(group, dict) else None
        matcher = given if isinstance(given, str) else ""
        if is_flat_handler(group):
            problem = "This hook is directly under the event, but it must be inside a group"
            or_fix = _OR_FIX if self.can_be_fixed and regrouped(group) else ""
            remedy = f"Write it as {_GROUP_FORM}{or_fix}."
            self._reject(event, where, "bad-shape", problem, remedy)
            self.entries.append(HookEntry(where, event, matcher, group, is_skipped=True))
        elif not isinstance(group, dict) or not isinstance(group.get("hooks"), list):
            problem = "A group must be an object with a list of `hooks`"
            self._reject(event, where, "bad-shape", problem, f"Write it as {_GROUP_FORM}.")
        else:
            is_used = self._check(event, shapes.GROUP, group, where) and event in EVENTS
            self.groups.append((where, event, group))
            for number, handler in enumerate(group["hooks"]):
                place = (*where, "hooks", number)
                is_skipped = not (self._check_handler(event, handler, place) and is_used)
                if isinstance(handler, dict):
                    self.entries.append(HookEntry(place, event, matcher, handler, is_skipped))

    def _check_handler(self, event: str, handler: Any, where: KeyPath) -> bool:
        if shape := handler_shape(handler):
            return self._check(event, shape, handler, where)
        remedy = f"Give it a `type`: {', '.join(shapes.HANDLERS)}."
        if not isinstance(handler, dict):
            problem = "A hook must be an object"
            remedy = 'Write it as {"type": "command", "command": "..."}.'
        elif "type" in handler:
            problem, where = "This is not a known type of hook", (*where, "type")
        else:
            problem = "This hook has no `type`"
        self._reject(event, where, "bad-shape", problem, remedy)
        return False

    def _check(self, event: str, shape: shapes.Shape, value: Any, where: KeyPath) -> bool:
        mismatches = list(shape.mismatches(value))
        for inner, expected, gap in mismatches:
            name = dotted(inner)
            if gap is shapes.Gap.MISSING:
                problem, remedy = f"This hook has no `{name}`", f"Add it, as {expected}."
                self._reject(event, where, "bad-shape", problem, remedy)
            else:
                problem, remedy = f"`{name}` must be {expected}", _remedy(name)
                self._reject(event, (*where, *inner), "wrong-type", problem, remedy)
        return not mismatches

    def _reject(self, event: str, where: KeyPath, rule: str, problem: str, remedy: str) -> None:
        """Under an unknown event there is no telling what is right, and nothing more is lost."""
        if event in CLIENT.guard_events:
            place = "" if where[-1] == event else f", and it is on {event}"
            self.faults.append(fatal(where, rule, problem + place, remedy, loss=self.loss))
        elif event in EVENTS:
            message = f"{problem}. Claude Code skips this hook."
            self.faults.append(Fault(where, rule, message, remedy, ERROR))


def read_structure(settings: dict[str, Any]) -> Structure:
    structure = Structure()
    if "hooks" in settings:
        structure.add_events(settings["hooks"], ("hooks",))
    return structure


def handler_shape(handler: Any) -> shapes.Shape | None:
    kind = handler.get("type") if isinstance(handler, dict) else None
    return shapes.HANDLERS.get(kind) if isinstance(kind, str) else None


def is_flat_handler(group: Any) -> bool:
    return isinstance(group, dict) and "hooks" not in group and bool({"command", "type"} & {*group})


def regrouped(flat: Any) -> dict[str, Any] | None:
    """The group that a flat handler stands for. None if that would be a guess."""
    if not is_flat_handler(flat) or not isinstance(flat.get("matcher", ""), str):
        return None
    handler = {"type": "command", **flat}
    group = {"matcher": handler.pop("matcher")} if "matcher" in handler else {}
    shape = handler_shape(handler)
    if shape is None or any(shape.mismatches(handler)):
        return None
    # A key such as `tools` or `enabled` was meant to limit the hook, and would not.
    is_understood = all(key in shape.members or _NOTE_KEY.match(key) for key in handler)
    return {**group, "hooks": [handler]} if is_understood else None


def would_work(event: str, groups: Any) -> bool:
    """Whether `groups` is sound under `event`, once its flat handlers are wrapped."""
    if not isinstance(groups, list):
        return False
    trial = read_structure({"hooks": {event: [regrouped(group) or group for group in groups]}})
    return not trial.faults


def _remedy(key: str) -> str:
    return 'Write it like "Edit|Write".' if key == "matcher" else "Correct the value."


def _unknown_event(event: str, groups: Any, where: KeyPath, can_be_fixed: bool) -> Fault:
    if meant := respelled(event, EVENTS):
        remedy = f"Write `{meant}`{_OR_FIX if can_be_fixed and would_work(meant, groups) else ''}."
    elif meant := closest(event, EVENTS):
        remedy = f"Did you mean `{meant}`?"
    else:
        remedy = "Use an event that `claude doctor` lists. If it lists this one, update sprag."
    message = f"`{event}` is not a known event. Claude Code skips its hooks."
    return Fault(where, "unknown-event", message, remedy, on_key=True)
