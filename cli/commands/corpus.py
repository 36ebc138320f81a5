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

if TYPE_CHECKING:
    from ...presets.bern.corpus import Article


def add_commands(group: typer.Typer, pack: Pack) -> None:
    @command(group, "corpus", f"sprag {pack.name} corpus ~/reading/bernese", writes=True)
    def corpus(
        folder: Annotated[Path, typer.Argument(help="Where the articles go.")] = Path(
            "bernese-corpus"
        ),
        as_json: AsJson = False,
    ) -> None:
        """Fetch Bernese articles from the Alemannic Wikipedia.

        Run it again to carry on after an interruption.
        """
        from ...presets.bern.corpus import Corpus

        if pack.detector is None:
            raise SpragError(
                f"The pack {pack.name} has no detector to choose articles with.",
                f"Add detect.toml to {pack.folder}.",
            )
        collection = Corpus(folder, pack.detector)
        articles = collection.survey()
        pending = [article for article in articles if article.fate == "pending"]
        if pending and not is_dry_run():
            collection.fetch(counted("Fetched", pending, "articles"))
        render.show(_result(folder, articles), as_json=as_json)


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
        blocks.append(Say(f"{left} still to fetch. Run the command again to carry on.", "warning"))
    listed = [{**vars(a), "path": a.path and str(a.path)} for a in articles]
    return Result(blocks, {"folder": str(folder), "articles": listed}, exit_code=1 if left else 0)
