"""`sprag PACK detect`: the verdict that the prompt hook would reach on a first prompt."""

import codecs
import json
import os
import sys
from collections.abc import Iterator, Sequence
from typing import Annotated

import typer

from ...clients.claude.adapter import is_notification
from ...config.packs.pack import Pack
from ...errors import SpragError
from ...prose.decoding import decode
from ...prose.detect.spec import DetectorSpec
from ...prose.detect.verdict import LIKELY, NONE, OTHER_DIALECT, SURE, Detector, Verdict
from ...prose.prompt import opts_out
from ..options import AsJson, command
from ..output import render
from ..output.result import Fields, Result, Say

_EFFECTS = {
    SURE: "The model gets the full rulebook the first time, and the short checklist after that.",
    LIKELY: "The model gets the short checklist.",
    OTHER_DIALECT: "The model gets no rules, unless earlier prompts were in this dialect.",
    NONE: "The model gets no rules.",
}


def add_commands(group: typer.Typer, pack: Pack) -> None:
    spec = pack.detector
    if spec is None:
        return
    sample = pack.sample.prompt or "TEXT"
    start = f"sprag {pack.name} detect"

    @command(group, "detect", f'{start} "{sample}"', f"{start} --jsonl < prompts.jsonl")
    def detect(
        text: Annotated[
            list[str] | None,
            typer.Argument(
                metavar="TEXT", help="The prompt. By default, it is read from standard input."
            ),
        ] = None,
        jsonl: Annotated[
            bool, typer.Option("--jsonl", help="Read many prompts, one JSON string on each line.")
        ] = False,
        as_json: AsJson = False,
    ) -> None:
        """Show whether sprag recognises a prompt's dialect, and why.

        The prompt is treated as the first one of a session.
        """
        if jsonl and text not in (None, ["-"]):
            raise typer.BadParameter("Give TEXT or --jsonl, not both.")
        detector = Detector(spec)
        if jsonl:
            _answer_lines(detector, pack.opt_out)
        verdict, reason = _judge(detector, pack.opt_out, _prompt(text, pack.encodings))
        render.show(_result(verdict, reason, spec), as_json=as_json)


def _judge(detector: Detector, marker: str, prompt: str) -> tuple[Verdict, str]:
    """The verdict, and the reason if the prompt's words were not asked."""
    if is_notification(prompt):
        return Verdict(NONE), "A task notification is not a prompt."
    if opts_out(prompt, marker):
        return Verdict(NONE), f"{marker} switches the rules off for this turn."
    verdict = detector.judge_prompt(prompt)
    return verdict, "" if verdict.votes else "No word in it points to a dialect."


def _prompt(arguments: list[str] | None, encodings: Sequence[str]) -> str:
    if arguments and arguments != ["-"]:
        text = " ".join(arguments)
        # In an ASCII locale, Python hands over the bytes of an umlaut as surrogates.
        is_escaped = any("\udc80" <= character <= "\udcff" for character in text)
        return _decoded(os.fsencode(text), "TEXT", encodings) if is_escaped else text
    if sys.stdin is None or (sys.stdin.isatty() and not arguments):
        raise typer.BadParameter("Give the prompt as TEXT or on standard input.")
    return _decoded(sys.stdin.buffer.read(), "Standard input", encodings)


def _decoded(raw: bytes, source: str, encodings: Sequence[str] = ()) -> str:
    decoded = decode(raw, encodings)
    if decoded is None:
        raise SpragError(f"{source} is not text.", "Send it as UTF-8.")
    return decoded.text


def _answer_lines(detector: Detector, marker: str) -> None:
    """A bad line is answered too, so that answers stay in step with their prompts."""
    has_failed = False
    for number, line in enumerate(_input_lines(), 1):
        try:
            answer = _data(_judge(detector, marker, _json_string(line))[0])
        except ValueError as error:
            has_failed = True
            answer = {**_data(Verdict(NONE)), "error": f"Line {number} {error}."}
            remedy = 'Write each prompt as one JSON string, such as "Hello".'
            render.write([Say(f"error: {answer['error']} {remedy}", "error")], sys.stderr)
        render.write_json(answer, indent=None)
    sys.exit(1 if has_failed else 0)


def _input_lines() -> Iterator[bytes]:
    for line in sys.stdin.buffer if sys.stdin else ():
        if line.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):  # as PowerShell saves it
            text = _decoded(line + sys.stdin.buffer.read(), "Standard input")
            yield from text.encode().splitlines()
        else:
            yield line


def _json_string(line: bytes) -> str:
    """A blank line is an empty prompt."""
    try:
        value = json.loads(line.decode("utf-8-sig").strip() or '""')
    except UnicodeDecodeError:
        raise ValueError("is not UTF-8") from None
    except (ValueError, RecursionError):
        raise ValueError("is not JSON") from None
    if not isinstance(value, str):
        raise ValueError("is JSON, but not a string")
    return value


def _data(verdict: Verdict) -> dict[str, object]:
    return {
        "verdict": verdict.name,
        "score": round(verdict.score, 2),
        "variety": round(verdict.variety, 2),
        "words": verdict.words,
    }


def _result(verdict: Verdict, reason: str, spec: DetectorSpec) -> Result:
    limits = spec["thresholds"]
    rows: list[tuple[str, str | Say]] = [
        ("Verdict", Say(verdict.name, "good" if verdict.fires else "plain"))
    ]
    if verdict.votes:
        scale = f"likely at {limits['likely']:g} or more, sure at {limits['sure']:g} or more"
        rows.append(("Dialect score", f"{verdict.score:.2f} ({scale})"))
    if verdict.name != NONE:
        scale = f"below {limits['veto']:g}, it is a related dialect and not this one"
        rows.append(("Variety score", f"{verdict.variety:.2f} ({scale})"))
    if verdict.words:
        rows.append(("Deciding words", ", ".join(verdict.words)))
    rows.append(("Effect", f"{reason} {_EFFECTS[verdict.name]}".strip()))
    return Result([Fields(rows)], _data(verdict))
