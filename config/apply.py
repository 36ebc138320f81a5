"""Changes the choices and brings every target into line with them, as one step."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import AbstractContextManager, ExitStack
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from ..clients.claude.settings_files import parse_settings, read_settings
from ..core.held_files import COMMAND_SECONDS, open_to_read
from ..core.plan_types import Plan
from ..errors import SpragError
from ..prose.decoding import Decoded
from . import files, paths
from .agent_files import notices, worded_for
from .choice_model import Choices
from .choices import Edits, edited, encoded, parse_choices, read_choices, read_source
from .desired import desired_state
from .dry_run import withholding_writes
from .kept_hooks import Kept, kept_problem, kept_remedy, to_bring_back, with_kept_targets
from .plan import current_plan, refresh_plan
from .saved_hooks import SavedHook, kept_by_file, missing_from, with_hooks
from .settings import store
from .settings.change import Change
from .settings.document import read_document
from .settings.registration import Desired, block_to_add, drift, register
from .settings.snapshot_record import Cause
from .settings.store import ReadOnlyError
from .settings.unsaved import unsaved_content
from .targets import Target, records_with, targets_of_all_agents, targets_to_write

APPLY_REMEDY = "To repair that, run `sprag apply`."
LINK_REMEDY = "Remove the link. Or, if you trust it, run `sprag apply --follow-links`."


@dataclass
class Outcome:
    changes: list[Change] = field(default_factory=list)  # to settings files
    choices: Change | None = None
    failures: list[SpragError] = field(default_factory=list)  # in targets other than the main one
    notices: list[str] = field(default_factory=list)  # such as an approval that is now due

    def add(self, target: Target, change: Change) -> None:
        self.changes.append(change)
        self.notices += (said for said in notices(target, change) if said not in self.notices)


@dataclass(frozen=True)
class Drift:
    target: Target
    problems: list[str]
    remedy: str = APPLY_REMEDY


def exclusive() -> AbstractContextManager[None]:
    """Held from reading the choices to writing the last file."""
    return files.locked("choices")


def change_choices(
    edits: Edits,
    *,
    cause: str,
    main: Target | None = None,
    also_main: Iterable[Target] = (),
    others: Iterable[Target] = (),
    strays: Iterable[Target] = (),
    take_line: bool = False,
) -> Outcome:
    """If `main` cannot be written, nothing is recorded. `others` are targets' new records.

    `also_main` are the same for further agents. `strays` are brought into line even if the edits
    do not affect them.
    """
    mains = [*filter(None, [main]), *also_main]
    with exclusive():
        source = read_source()
        old = parse_choices(source.text)
        text = edited(source.text, edits)
        new, plan = parse_choices(text), current_plan()
        outcome = Outcome()
        if text != source.text:
            outcome.choices = _choices_change(source, text)
        updated = {target.key: target for target in (*others, *mains)}
        stray = {target.key: target for target in strays}
        before = stray | {target.key: target for target in targets_of_all_agents(new)}

        # Our own files are made ready first, so that a full disk cannot leave half a change.
        with ExitStack() as afterwards:
            if outcome.choices and (raw := outcome.choices.after):
                afterwards.enter_context(_written_on_exit(outcome.choices.path, raw, 0o644))
            for record, raw in records_with(updated.values()).items():
                afterwards.enter_context(_written_on_exit(record, raw, 0o600))
            register_main = partial(_register_main, new, plan, cause, take_line)
            for target in _refusals_first(mains, register_main):
                outcome.add(target, register_main(target))
        for key, was in before.items():
            now = updated.get(key, was)
            if any(now.path == target.path for target in mains) or now.is_uninstalled:
                continue
            if key in stray or _differs(was, old, now, new, plan):
                _register_other(now, _desired(now, new, plan, is_decision=True), cause, outcome)
        refresh_plan()
    return outcome


def apply_all() -> Outcome:
    """Repairs the drift in every target."""
    outcome = Outcome()
    with exclusive():
        choices, plan, kept = read_choices(), refresh_plan(), kept_by_file()
        known = targets_to_write(choices)
        for target in map(Target.followed, known):
            desired = _desired(target, choices, plan)
            _register_other(target, desired, "apply", outcome, to_bring_back(target, kept))
        for target in with_kept_targets(known, kept)[len(known) :]:
            try:
                outcome.changes.append(bring_back_kept(target.followed(), Cause("apply")))
            except SpragError as error:
                outcome.failures.append(error)
    return outcome


def repair(target: Target, cause: Cause, current: tuple[Choices, Plan] | None = None) -> Change:
    """Reads the choices and the target's record afresh, so it cannot undo a concurrent `off`.

    A caller that has held `exclusive` since it read them passes the `current` ones instead.
    """
    with exclusive():
        choices, plan = current or (read_choices(), current_plan())
        targets = [target] if current else map(Target.followed, targets_of_all_agents(choices))
        now = next((known for known in targets if known.key == target.key), None)
        if now is None or now.is_gone or now.is_uninstalled:
            return bring_back_kept(target, cause)
        kept = to_bring_back(now, kept_by_file())
        return bring_to(now, _desired(now, choices, plan), cause, kept)


def bring_back_kept(target: Target, cause: Cause) -> Change:
    """Repairs the kept hooks alone, which needs no choices."""
    with exclusive():
        kept = to_bring_back(target, kept_by_file())
        if target.is_gone or not kept:
            return Change(target.path, None, None)
        if refusal := target.refusal:
            raise refusal
        return store.edit(target.path, partial(with_hooks, hooks=kept), cause=cause)


def bring_to(
    target: Target, desired: Desired, cause: Cause, kept: Sequence[SavedHook] = ()
) -> Change:
    if refusal := target.refusal:
        raise refusal
    cause = replace(cause, agent=target.agent)
    with worded_for(target):
        return register(target.path, desired, cause=cause, first=partial(with_hooks, hooks=kept))


def find_drift() -> list[Drift]:
    choices, plan = read_choices(), current_plan()
    found = []
    for target in map(Target.followed, targets_of_all_agents(choices)):
        if target.is_gone or target.is_uninstalled:
            continue
        desired = _desired(target, choices, plan)
        try:
            if refusal := target.refusal:
                raise SpragError(refusal.cause, LINK_REMEDY)
            with worded_for(target):
                if problems := drift(read_document(target.path), desired):
                    found.append(Drift(target, problems))
        except SpragError as error:
            if desired != Desired():
                found.append(Drift(target, [error.cause], error.remedy))
    return found + [drift for drift in find_kept_drift(kept_by_file()) if drift not in found]


def find_kept_drift(kept: Kept) -> list[Drift]:
    found = []
    for hooks in kept.values():
        target = hooks[0].target.followed()
        if target.is_gone:
            continue
        try:
            if refusal := target.refusal:
                raise SpragError(refusal.cause, LINK_REMEDY)
            by_remedy: dict[str, list[str]] = {}
            for hook in missing_from(read_document(target.path), hooks):
                by_remedy.setdefault(kept_remedy(hook) or APPLY_REMEDY, []).append(
                    kept_problem(hook)
                )
            found += [Drift(target, problems, remedy) for remedy, problems in by_remedy.items()]
        except SpragError as error:
            found.append(Drift(target, [error.cause], error.remedy))
    return found


def _desired(target: Target, choices: Choices, plan: Plan, **options: bool) -> Desired:
    settings = {}
    if not target.refusal:
        unsaved = unsaved_content(target.path)
        settings = read_settings(str(target.path)) if unsaved is None else parse_settings(unsaved)
    return desired_state(target, choices, plan, settings, **options)


def _differs(was: Target, old: Choices, now: Target, new: Choices, plan: Plan) -> bool:
    """A command does not touch a file that its choice does not affect, even one with drift."""
    both = (_desired(was, old, plan, is_decision=True), _desired(now, new, plan, is_decision=True))
    one, other = ((d.handlers, d.status_line and d.status_line.command) for d in both)
    return one != other


def _refusals_first(mains: list[Target], write: Callable[[Target], Change]) -> list[Target]:
    """A file that cannot be written has to show that before another one is."""
    if len(mains) > 1:
        with withholding_writes():
            for target in mains:
                write(target)
    return sorted(
        mains, key=lambda one: not any(map(files.is_surely_read_only, (one.path, one.path.parent)))
    )


def _register_main(choices: Choices, plan: Plan, cause: str, take: bool, target: Target) -> Change:
    desired = partial(_desired, target, choices, plan, take_line=take, is_decision=True)
    try:
        return bring_to(target, desired(), Cause(cause))
    except ReadOnlyError as error:
        # The choice will not be recorded, so the block has to carry it.
        block = block_to_add(read_document(target.path), desired(names_packs=True))
        # A stored "off" outranks the block, until the command gets through.
        cause = f"{error.cause} Run the command again once the file has the change."
        raise SpragError(cause, block or error.remedy) from None


def _register_other(
    target: Target, desired: Desired, cause: str, outcome: Outcome, kept: Sequence[SavedHook] = ()
) -> None:
    if target.is_gone or (target.refusal and desired == Desired()):
        return
    try:
        outcome.add(target, bring_to(target, desired, Cause(cause), kept))
        for record, raw in records_with([target]).items() if desired != Desired() else ():
            files.write_atomically(record, raw)
    except SpragError as error:
        outcome.failures.append(error)


def _written_on_exit(path: Path, raw: bytes, mode: int) -> AbstractContextManager[None]:
    """Under `exclusive`, any other staged copy was left by a writer that was killed."""
    try:
        files.remove_staged(files.real_path(path))
    except OSError as error:
        raise files.write_error(path, error) from None
    return files.written_on_exit(path, raw, mode)


def _choices_change(source: Decoded, text: str) -> Change:
    path = paths.choices_file()
    if path.exists() and files.is_read_only(path):
        raise SpragError(f"Cannot change {path}: it is read-only.", "Make it writable.")
    before = None
    if path.exists():
        with open_to_read(path, COMMAND_SECONDS) as file:
            before = file.read()
    return Change(path, before, encoded(text, source))
