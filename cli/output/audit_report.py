"""Lays out an audit's files and hooks, as a table or as JSON. Commands are masked here."""

from collections import Counter
from collections.abc import Iterator, Sequence

from ...audit.hook_list import Hook, State
from ...audit.run import AuditReport
from ...audit.sources import Kind
from ...prose.finding import Finding
from ..translation import tr
from . import amounts, findings, render
from .hook_cells import WHY_NOT, cell, event_order, grid_without, masked, short_action
from .result import Block, Fields, Say

_MOST_OF_A_KIND = 25
_FRONT_MATTER_NOTE = (
    "A skill's hooks run after the skill is first used. An agent's hooks run while the agent works."
)


def as_json(report: AuditReport) -> dict[str, object]:
    files = [
        {"path": str(file.source.path), "loads": file.loads, "source": file.source.label}
        for file in report.files
    ]
    files += [{"path": path, "loads": False, "source": None} for path in report.unread]
    return {"files": files, "hooks": [_hook_as_json(hook) for hook in report.hooks]}


def overview(report: AuditReport) -> Iterator[Block]:
    if not report.files:
        return
    rows: list[tuple[str, str | Say]] = []
    for file in report.files:
        path = render.short_path(file.source.path)
        # A skill with bad front matter can still be called, and its finding says what is lost.
        is_ignored = not file.loads and file.source.kind not in (Kind.SKILL, Kind.UNREAD)
        ignored = Say(f"{path} (Claude Code ignores this file)", "error")
        rows.append((file.source.kind.value, ignored if is_ignored else path))
    yield from (Fields(rows), Say())
    hooks = sorted(report.hooks, key=lambda hook: event_order(hook.entry.event))
    running = [hook for hook in hooks if hook.state is State.RUNS]
    idle = [hook for hook in hooks if hook.state is not State.RUNS]
    hidden = ["From"] if len(report.files) == 1 else []
    hidden += ["Belongs to"] if all(hook.owner == "other" for hook in running) else []
    if running:
        yield from _table("will run", running, "Belongs to", hidden)
        if any(hook.file.source.kind.is_front_matter for hook in running):
            yield from (Say(_FRONT_MATTER_NOTE, "quiet"), Say())
    else:
        which = " from the files that could be audited" if report.unread else ""
        yield from (Say(f"No hooks will run{which}."), Say())
    if idle:
        yield from _table("will not run", idle, "Why", hidden)


def masked_texts(report: AuditReport) -> dict[str, str]:
    """For the excerpts. A file whose text was not kept gets none."""
    texts = {str(file.source.path): file.page.masked for file in report.files if file.findings}
    return {path: text for path, text in texts.items() if text}


def first_of_each_kind(found: Sequence[Finding]) -> list[Finding]:
    """A fault that is repeated hundreds of times must not bury the others."""
    seen: Counter[tuple[str, str, str]] = Counter()
    shown = []
    for finding in found:
        kind = (finding.path, finding.rule, finding.level)
        seen[kind] += 1
        # One command repairs all of sprag's own hooks, so one finding is enough to say so.
        if seen[kind] <= (1 if finding.rule == "drift" else _MOST_OF_A_KIND):
            shown.append(finding)
    return shown


def closing(report: AuditReport) -> list[Block]:
    if not report.files:
        said = "Claude Code has no settings files here, so it will run no hooks."
        return [] if report.unread else [Say(said)]
    found = report.findings
    blocks: list[Block] = [Say(findings.tally(found, amounts.files(len(report.files))))]
    if report.unread:
        unread = render.count(len(report.unread), "more file")
        blocks.append(Say(f"{unread} could not be audited, so this is not complete.", "warning"))
    if left_out := len(found) - len(first_of_each_kind(found)):
        more = render.count(left_out, "more finding")
        blocks.append(Say(f"Not shown: {more} of the same rules. `--json` lists them all."))
    if found:
        said = tr("To read about a rule, run `sprag explain {rule}`.", rule=found[0].rule)
        blocks.append(Say(said, "quiet"))
    return blocks


def _table(
    title: str, hooks: Sequence[Hook], last_header: str, hidden: Sequence[str]
) -> Iterator[Block]:
    yield Say(f"{render.count(len(hooks), 'hook')} {title}:")
    headers = ["Event", "Matcher", "Command", "From", last_header]
    yield grid_without(hidden, headers, list(map(_row, hooks)))
    yield Say()


def _row(hook: Hook) -> list[str]:
    texts = (hook.entry.event, hook.entry.matcher or "*", short_action(hook.action, hook.owner))
    owner = "-" if hook.owner == "other" else hook.owner
    last = owner if hook.state is State.RUNS else WHY_NOT[hook.state]
    return [*map(cell, texts), render.one_line(_from(hook)), last]


def _from(hook: Hook) -> str:
    source = hook.file.source
    return source.path.name if source.kind is Kind.FILE else source.plugin or source.label


def _hook_as_json(hook: Hook) -> dict[str, object]:
    return {
        "event": masked(hook.entry.event),
        "matcher": masked(hook.entry.matcher),
        "command": masked(hook.action),
        "path": str(hook.file.source.path),
        "line": hook.file.line_of(hook.entry),
        "source": hook.file.source.label,
        "owner": hook.owner,
        "runs": hook.state is State.RUNS,
        "state": hook.state.value,
    }
