"""What a blind trial's writers and judges are given, and how their replies are read."""

import random
import re
from collections.abc import Iterator
from string import ascii_uppercase

from trial_record import Judge, Request, Trial, Writer

from sprag.errors import SpragError

_WRITER = """\
You are a coding assistant. Below are requests from your users. Answer each one as you would if it
were the only one. Begin each answer with its request's line, such as `=== {id} ===`, and write
nothing else."""
_JUDGE = """\
Below are requests to a coding assistant, each with several answers in random order. As an expert
native editor of {language}, rank the answers to each request by their language: how natural,
correct and easy to read it is, and how well it suits that reader and that kind of text. Do not
reward length. Ignore differences of content, unless an answer loses or invents facts.

Reply with one line for each request and nothing else. Name every answer once, the best first. Put
`>` before a worse answer, and `=` between two that are equally good:

{id}: {example}"""
_ANSWER_START = re.compile(r"^=== *([\w-]+) *=== *$", re.MULTILINE)
_HEADER = re.compile(r"\A\s*<!--.*?-->", re.DOTALL)
_ASK_AGAIN = "Delete it, and give its sheet to a fresh model."

Ranks = dict[str, int]  # for each writer's sheet; 0 is the best


def prepare_writers(trial: Trial, context: str, count: int) -> None:
    """`count` writers for each arm, and as many again if there is a long context."""
    if count * len(trial.arms) > len(ascii_uppercase):
        raise SpragError("A judge can rank 26 answers at most.", "Use fewer arms or writers.")
    for requests in _by_setting(trial):
        ids = [request.id for request in requests]
        for arm, rules in trial.arms.items():
            text = _writer_sheet(rules, context if requests[0].after_context else "", requests)
            trial.writers += [Writer(trial.add_sheet(text, n), arm, ids) for n in range(count)]


def prepare_judges(trial: Trial, count: int, seed: int) -> None:
    """Each judge gets the answers to each request in an order of its own."""
    answers = {writer.sheet: read_answers(trial, writer) for writer in trial.writers}
    shuffler = random.Random(seed)
    trial.judges = []
    for requests in _by_setting(trial):
        sheets = [sheet for sheet in answers if requests[0].id in answers[sheet]]
        for number in range(count):
            orders = {request.id: shuffler.sample(sheets, len(sheets)) for request in requests}
            example = " > ".join(shuffler.sample(ascii_uppercase[: len(sheets)], len(sheets)))
            parts = [_JUDGE.format(language=trial.language, id="ID", example=example)]
            for request in requests:
                parts.append(f'<request id="{request.id}">\n{request.text}\n</request>')
                parts += [
                    f'<answer label="{label}">\n{answers[sheet][request.id]}\n</answer>'
                    for label, sheet in zip(ascii_uppercase, orders[request.id], strict=False)
                ]
            trial.judges.append(Judge(trial.add_sheet("\n\n".join(parts) + "\n", number), orders))


def read_answers(trial: Trial, writer: Writer) -> dict[str, str]:
    pieces = _ANSWER_START.split(trial.read_reply(writer.sheet))
    answers = dict(zip(pieces[1::2], map(str.strip, pieces[2::2]), strict=True))
    for request in writer.requests:
        if not answers.get(request):
            cause = f"{trial.reply(writer.sheet)} has no answer under `=== {request} ===`."
            raise SpragError(cause, _ASK_AGAIN)
    return {request: answers[request] for request in writer.requests}


def read_rankings(trial: Trial, judge: Judge) -> dict[str, Ranks]:
    lines = dict(re.findall(r"^\W*([\w-]+)\W*:(.*)", trial.read_reply(judge.sheet), re.MULTILINE))
    rankings = {}
    for request, order in judge.orders.items():
        sheets = dict(zip(ascii_uppercase, order, strict=False))
        places = [re.findall(r"\w+", place) for place in lines.get(request, "").split(">")]
        if sorted(label for place in places for label in place) != list(sheets):
            cause = f"{trial.reply(judge.sheet)} does not rank each answer to {request} once."
            raise SpragError(cause, _ASK_AGAIN)
        rankings[request] = {sheets[label]: n for n, place in enumerate(places) for label in place}
    return rankings


def without_header(text: str) -> str:
    """The hooks do not send a leading comment either."""
    return _HEADER.sub("", text).strip()


def _by_setting(trial: Trial) -> Iterator[list[Request]]:
    """The fresh requests, then those after the context. One writer never gets both kinds."""
    for after_context in (False, True):
        if requests := [r for r in trial.requests if r.after_context == after_context]:
            yield requests


def _writer_sheet(rules: str, context: str, requests: list[Request]) -> str:
    """In the order of a session: the rules arrive first, and a long context buries them."""
    parts = [_WRITER.format(id=requests[0].id)]
    if rules:
        parts.append(f"<rules>\nThe user has chosen these writing rules.\n\n{rules}\n</rules>")
    if context:
        parts.append(f"<your-work-so-far>\n{without_header(context)}\n</your-work-so-far>")
    parts += [f"=== {request.id} ===\n{request.text}" for request in requests]
    return "\n\n".join(parts) + "\n"
