"""`sprag bern word`, also installed as `bdw`: is this word in the Bernese dictionary?"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import asdict, replace
from typing import TYPE_CHECKING, Annotated

import typer

from ...config.packs.pack import Pack
from ..options import AsJson, command
from ..output import render
from ..output.result import Block, Result, Say, Tone

if TYPE_CHECKING:
    from ...presets.bern.answers import Answer
    from ...presets.bern.search_page import DictionaryEntry

Contact = Annotated[
    str | None,
    typer.Option(
        metavar="ADDRESS",
        help="Your email address or web page. It is sent to the site, so that its owners can reach "
        "you. Default: $SPRAG_CONTACT.",
    ),
]

_EXIT_CODES = {"found": 0, "absent": 1, "unknown": 2}
_MARGIN = 9
_ABSENT_ADVICE = (
    "The word may still be Bernese. The dictionary leaves out many words, especially those that "
    "are spelt as in German. But a plain German word is better than a guessed dialect form."
)


def add_commands(group: typer.Typer, pack: Pack) -> None:
    @command(group, "word", f"sprag {pack.name} word gäng öppis", "bdw -n 0 suber")
    def word(
        words: Annotated[list[str], typer.Argument(metavar="WORD", hidden=True)],
        related: Annotated[
            int, typer.Option("-n", "--related", min=0, metavar="N", help="Show N related entries.")
        ] = 5,
        quiet: Annotated[
            bool, typer.Option("-q", "--quiet", help="Print nothing. Only set the exit code.")
        ] = False,
        refresh: Annotated[
            bool,
            typer.Option(
                "--refresh", help="Ask the site again, even if sprag has saved an answer."
            ),
        ] = False,
        contact: Contact = None,
        as_json: AsJson = False,
    ) -> None:
        """Look words up on berndeutsch.ch.

        The exit code is 0 if every word is in the dictionary, and 1 if some word is not. It is 2
        if sprag could not find out, for example because the site is down.
        """
        from ...presets.bern.contact import chosen_contact
        from ...presets.bern.dictionary import Dictionary

        dictionary = Dictionary(chosen_contact(contact))
        answers: list[Answer] = []
        for asked in words:
            whole = dictionary.look_up(asked, refresh=refresh)
            answer = replace(whole, related=whole.related[:related])
            if not quiet and not as_json:
                render.write([*([Say()] if answers else []), *_blocks(answer)])
            answers.append(answer)
        code = max(_EXIT_CODES[answer.status] for answer in answers)
        data: dict[str, object] = {"words": list(map(asdict, answers))}
        render.show(Result(data=data, exit_code=code), as_json=as_json)


def _blocks(answer: Answer) -> Iterator[Block]:
    if answer.status == "unknown":
        yield Say(f"{'UNKNOWN':{_MARGIN}}{answer.word}", "error")
        yield Say(answer.reason, indent=_MARGIN)
    elif answer.status == "absent":
        searched = render.count(answer.pages, "page")
        yield Say(f"NO ENTRY for {answer.word} ({searched} searched)", "warning")
        yield Say(_ABSENT_ADVICE, indent=_MARGIN)
    for entry in answer.exact:
        yield from _entry_blocks("EXACT", entry, "good")
    for entry in answer.related:
        yield from _entry_blocks("related", entry, "plain")


def _entry_blocks(label: str, entry: DictionaryEntry, tone: Tone) -> Iterator[Block]:
    grammar = f"  [{entry.grammar}]" if entry.grammar else ""
    yield Say(f"{label:{_MARGIN}}{entry.headword}{grammar}", tone)
    if entry.spellings:
        yield Say(f"Spellings: {entry.spellings}", indent=_MARGIN)
    if entry.gloss:
        yield Say(entry.gloss, indent=_MARGIN)
    yield Say(entry.url, "quiet", _MARGIN)
