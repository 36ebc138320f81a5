"""`sprag bern corpus`: fetches real Bernese to read, from the Alemannic Wikipedia."""

from __future__ import annotations

from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ...config.dry_run import is_dry_run
from ...config.packs.pack import Pack
from ...errors import SpragError
from ..options import AsJson, command
from ..output import render
from ..output.progress import counted
from ..output.result import Block, Result, Say
from .word import Contact

if TYPE_CHECKING:
    from ...presets.bern.corpus import Article

_SLOW = (
    "Without a contact, Wikipedia allows 10 requests a minute, so each article takes 6 seconds. "
    "To go faster, give your email address or web page with --contact or in SPRAG_CONTACT."
)


def add_commands(group: typer.Typer, pack: Pack) -> None:
    @command(group, "corpus", f"sprag {pack.name} corpus ~/reading/bernese", writes=True)
    def corpus(
        folder: Annotated[
            Path, typer.Argument(metavar="FOLDER", help="The folder to save them in.")
        ] = Path("bernese-corpus"),
        contact: Contact = None,
        as_json: AsJson = False,
    ) -> None:
        """Download Bernese articles from the Alemannic Wikipedia.

        If it is interrupted, run it again to continue.
        """
        from ...presets.bern.contact import chosen_contact
        from ...presets.bern.corpus import Corpus

        if pack.detector is None:
            raise SpragError(
                f"The pack {pack.name} cannot recognise its dialect, so it cannot choose articles.",
                f"Add detect.toml to {pack.folder}.",
            )
        collection = Corpus(folder, pack.detector, chosen_contact(contact))
        articles = collection.survey()
        pending = [article for article in articles if article.fate == "pending"]
        notices = [_SLOW] if pending and collection.is_slowed else []
        if not as_json:
            render.write(map(Say, notices))  # before the wait, not after it
        if pending and not is_dry_run():
            collection.fetch(counted("Fetched", pending, "articles"))
        result = _result(folder, articles)
        result.data["notices"] = notices
        render.show(result, as_json=as_json)


def _result(folder: Path, articles: list[Article]) -> Result:
    counts = Counter(article.fate.value for article in articles)
    left = 0 if is_dry_run() else counts["failed"] + counts["pending"]
    blocks: list[Block] = [
        Say(f"Could not fetch {article.title}: {article.reason}", "error")
        for article in articles
        if article.fate == "failed"
    ]
    if is_dry_run():
        blocks += [Say(f"Would fetch {a.title}") for a in articles if a.fate == "pending"]
    if articles:
        kept = f"{render.count(counts['kept'], 'article')} in {render.short_path(folder)}"
        blocks.append(Say(f"{kept}; {counts['rejected']} left out as not Bernese."))
    else:
        blocks.append(Say("The wiki lists no articles in its Bärndütsch category.", "warning"))
    if left:
        blocks.append(Say(f"{left} still to fetch. Run the command again to continue.", "warning"))
    listed = [{**vars(a), "path": a.path and str(a.path)} for a in articles]
    return Result(blocks, {"folder": str(folder), "articles": listed}, exit_code=1 if left else 0)
