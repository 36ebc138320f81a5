"""`sprag hooks test`."""

import json
import shlex
from pathlib import Path
from typing import Annotated, Any

import typer

from ....audit.hook_list import State
from ....config.dry_run import is_dry_run
from ....user_hooks.hidden_values import Hider
from ....user_hooks.listing import find_hooks
from ....user_hooks.tryout.answer import Answer
from ....user_hooks.tryout.event_summary import has_subject, main_values
from ....user_hooks.tryout.examples import NEVER_STARTS
from ....user_hooks.tryout.payload_file import read_payload
from ....user_hooks.tryout.remarks import remarks
from ....user_hooks.tryout.tryout import Tryout, prepared
from ....user_hooks.tryout.verdict import Outcome, judge
from ...options import AsJson, command
from ...output import progress, render
from ...output.hook_cells import BECAUSE
from ...output.hook_table import findings_data
from ...output.result import Block, Fields, Result, Say, Tone, Verbatim
from .group import HookId, group

Payload = Annotated[
    str | None,
    typer.Option(
        metavar="FILE",
        help="Send the JSON event in this file instead of a sample. Use - for standard input.",
        show_default=False,
    ),
]

Input = Annotated[
    str | None,
    typer.Option(
        "--input",
        metavar="TEXT",
        help="Put this shell command, file path or prompt into the event.",
        show_default=False,
    ),
]

_TONES: dict[Outcome, Tone] = {
    Outcome.PASSES: "good",
    Outcome.ADDS_CONTEXT: "good",
    Outcome.BLOCKS: "warning",
    Outcome.FAILS: "error",
    Outcome.TIMES_OUT: "error",
}
_SHOWN_LINES = 20
_SHOWN_CHARACTERS = 2000


@command(
    group,
    "test",
    "sprag hooks test 3fa9",
    "sprag hooks test 3fa9 --input 'git push --force'",
    "sprag hooks test 3fa9 --dry-run",
    "sprag hooks test 3fa9 --payload event.json",
    writes=True,
)
def test(
    hook_id: HookId, subject: Input = None, payload: Payload = None, as_json: AsJson = False
) -> None:
    """Run one hook as Claude Code would, and explain its answer.

    The hook really runs, with your permissions. With --dry-run, you only see what would run.
    The exit code is 1 if the hook fails or times out.
    """
    project = Path.cwd()
    listing = find_hooks(project, with_findings=True)
    hook = listing.pick(hook_id)
    given = None if payload is None else read_payload(payload, hook.event)
    # A disabled hook may belong to another project.
    folder = hook.source.project if hook in listing.elsewhere else None
    with prepared(hook, folder or project, listing.env, given, subject) as tryout:
        hide = Hider(tryout.private_values)
        about = _about(tryout, hide, is_sample=given is None)
        if is_dry_run():
            render.show(_plan_result(about, tryout, hide), as_json=as_json)
        with progress.counter("Waiting for the hook:", "seconds") as report:
            answer = tryout.run(report)
    render.show(_run_result(about, tryout, answer, hide), as_json=as_json)


def _about(tryout: Tryout, hide: Hider, *, is_sample: bool) -> dict[str, Any]:
    hook = tryout.hook
    return {
        "id": hook.id,
        "event": hook.event,
        "matcher": hook.matcher,
        "command": hide(hook.action),
        "timeout_seconds": tryout.launch.timeout,
        "would_start": not _why_not_started(tryout),
        "why_not": hide(_why_not_started(tryout)),
        "sample": is_sample,
        "payload": hide.in_json(tryout.payload),
        "findings": hide.in_json(findings_data(hook)),
    }


def _why_not_started(tryout: Tryout) -> str:
    state = tryout.hook.state
    if tryout.mismatch or state in (State.RUNS, State.DUPLICATE):
        return tryout.mismatch
    return BECAUSE[state] if state else "it is not in your settings now"


def _heading(about: dict[str, Any]) -> list[tuple[str, str | Say]]:
    matcher = f", matcher {about['matcher']}" if about["matcher"] else ""
    return [
        ("Hook", f"{about['id']} on {about['event']}{matcher}"),
        ("Runs", render.one_line(about["command"])),
    ]


def _not_started(about: dict[str, Any]) -> list[Block]:
    said = f"Claude Code would not start this hook: {about['why_not']}."
    return [] if about["would_start"] else [Say(said, "warning")]


def _plan_result(about: dict[str, Any], tryout: Tryout, hide: Hider) -> Result:
    launch = tryout.launch
    # Joined first, since the word before a secret may be what marks it as one.
    started, variables = hide(shlex.join(launch.words)), sorted(launch.variables)
    rows = [*_heading(about), ("Timeout", f"{launch.timeout:g} s")]
    if started:
        rows.append(("Started as", render.one_line(started)))
        rows += [("In", render.short_path(launch.folder)), ("Variables", ", ".join(variables))]
    blocks: list[Block] = [Fields(rows), Say(), Say("Event", "heading")]
    blocks += [Verbatim(json.dumps(about["payload"], ensure_ascii=False, indent=2)), Say()]
    blocks += [Say(launch.error, "warning")] if launch.error else []
    blocks += [*_not_started(about), Say("Dry run: the hook was not run.", "quiet")]
    plan = {"started_as": started, "folder": str(launch.folder), "variables": variables}
    return Result(blocks, {"dry_run": True, **about, **plan})


def _run_result(about: dict[str, Any], tryout: Tryout, answer: Answer, hide: Hider) -> Result:
    verdict = judge(tryout.hook, answer)
    notes = [hide(note) for note in remarks(tryout.hook, answer, verdict)]
    explanation = hide(verdict.explanation)
    texts = {
        "stdout": hide(answer.stdout),
        "stderr": hide(answer.stderr),
        "reason": hide(verdict.reason),
        "context": hide(verdict.context),
        "message": hide(verdict.output.message),
    }
    rows = [*_heading(about), ("Event", _event_line(about)), ("Result", _ending(answer, tryout))]
    blocks: list[Block] = [Fields(rows)]
    # What the verdict quotes is not shown twice.
    quoted = (verdict.reason, verdict.context)
    for key, title in (("stdout", "Output"), ("stderr", "Error output")):
        if getattr(answer, key).strip() not in quoted:
            blocks += _quotation(title, texts[key])
    blocks += [Say(), *_not_started(about)]
    blocks += (
        [] if about["would_start"] else [Say("sprag ran it anyway. This would be the result:")]
    )
    blocks.append(Say(f"{verdict.outcome}: {explanation}", _TONES[verdict.outcome]))
    titles = {"reason": "Reason", "context": "Text for Claude", "message": "Message for you"}
    blocks += [block for key, title in titles.items() for block in _quotation(title, texts[key])]
    blocks += [Say(), *map(Say, notes)] if notes else []
    blocks += _audit_blocks(about["findings"])
    if about["sample"] and (hints := _sample_hints(tryout, verdict.outcome)):
        blocks += [Say(), *(Say(hint, "quiet") for hint in hints)]
    data = {
        "outcome": verdict.outcome,
        "exit_code": answer.exit_code,
        "duration_ms": answer.duration_ms,
        "timed_out": answer.timed_out,
        "http_status": answer.http_status,
        "explanation": explanation,
        "notes": notes,
        **texts,
        **about,
    }
    return Result(blocks, data, int(verdict.outcome in (Outcome.FAILS, Outcome.TIMES_OUT)))


def _audit_blocks(findings: list[dict[str, str]]) -> list[Block]:
    """One run shows little: a guard that can never block passes a harmless sample too."""
    said = [Say(f"{each['message']} {each['remedy']}", "warning", 2) for each in findings]
    return [Say(), Say("What `sprag audit` finds in this hook", "heading"), *said] if said else []


def _sample_hints(tryout: Tryout, outcome: Outcome) -> list[str]:
    hints = []
    if "".join(main_values(tryout.hook.event, tryout.payload)).endswith(NEVER_STARTS):
        hints.append(
            f"`{NEVER_STARTS.strip()}` was added so that no shell can run the sample's command."
        )
    if outcome is Outcome.PASSES:
        if has_subject(tryout.payload):
            hints.append("To try another command, file or prompt, add --input TEXT.")
        hints.append("To try your own event, use --payload FILE. --dry-run shows an event to copy.")
    return hints


def _event_line(about: dict[str, Any]) -> str:
    detail = " ".join(", ".join(main_values(about["event"], about["payload"])).split())
    origin = "a sample" if about["sample"] else "your payload"
    return f"{origin}: {detail[:120]}{' ...' * (len(detail) > 120)}" if detail else origin


def _ending(answer: Answer, tryout: Tryout) -> str:
    if answer.timed_out:
        return f"not finished after its timeout of {tryout.launch.timeout:g} s"
    if answer.http_status:
        return f"status {answer.http_status} after {answer.duration_ms:,} ms"
    if answer.exit_code is None:
        return "no answer"
    kind = "signal" if answer.exit_code < 0 else "exit code"
    return f"{kind} {abs(answer.exit_code)} after {answer.duration_ms:,} ms"


def _quotation(title: str, text: str) -> list[Block]:
    if not (text := text.strip("\r\n")):
        return []
    start = "\n".join(text[:_SHOWN_CHARACTERS].split("\n")[:_SHOWN_LINES])
    blocks: list[Block] = [Say(), Say(title, "heading")]
    blocks.append(Verbatim("\n".join(f"  {line}" for line in start.split("\n"))))
    return blocks if start == text else [*blocks, Say("... --json shows more.", "quiet", 2)]
