"""`sprag PACK export`: a pack's rules for other AI tools."""

import difflib
import sys
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ...config.dry_run import is_dry_run
from ...config.packs.pack import Pack
from ..options import AsJson, command
from ..output import render
from ..output.result import Block, Diff, Result, Say, Verbatim

if TYPE_CHECKING:
    from ...config.export.rule_files import Export


class Destination(StrEnum):
    AGENTS = "agents"
    CLAUDE_MD = "claude-md"
    COPILOT = "copilot"
    CURSOR = "cursor"
    GEMINI = "gemini"
    WINDSURF = "windsurf"
    DEVIN = "devin"
    STDOUT = "stdout"


def add_commands(group: typer.Typer, pack: Pack) -> None:
    @command(
        group,
        "export",
        f"sprag {pack.name} export --to agents",
        f"sprag {pack.name} export --to agents --remove",
        f"sprag {pack.name} export --to stdout --compact",
        writes=True,
        meets_links=True,
    )
    def export(
        to: Annotated[
            Destination,
            typer.Option(
                case_sensitive=False,
                help="The tool that will read the rules. agents means the file AGENTS.md.",
            ),
        ],
        compact: Annotated[
            bool, typer.Option("--compact", help="Use the short form of the rules.")
        ] = False,
        remove: Annotated[bool, typer.Option("--remove", help="Undo an earlier export.")] = False,
        as_json: AsJson = False,
    ) -> None:
        """Write the rules into a file here, for another AI tool.

        sprag does not check whether that tool follows the rules. For Codex and Copilot CLI, it is
        better to use `on --agent codex` or `on --agent copilot`. Then sprag also checks what the
        model writes.
        """
        from ...config.export import rule_files
        from ...config.export.exported_text import rules_text
        from ...config.project_files import config_here

        config, warnings = config_here()
        if to is Destination.STDOUT:
            if remove:
                raise typer.BadParameter("--remove does not work with stdout.", param_hint="--to")
            text = rules_text(pack, config, compact=compact)
            render.write([Say(warning, "warning") for warning in warnings], sys.stderr)
            render.show(Result([Verbatim(text)], {"text": text}), as_json=as_json)
        tool = rule_files.TOOLS[to]
        with rule_files.one_at_a_time():
            if remove:
                change = rule_files.plan_removal(pack, tool, Path.cwd())
            else:
                change = rule_files.plan_export(pack, tool, Path.cwd(), config, compact=compact)
            rule_files.carry_out(change)
        warnings += [change.warning] if change.warning else []
        if change.encoding != "utf-8" and not remove:
            fact = f"The file is in {change.encoding}, but most tools read only UTF-8."
            warnings.append(f"{fact} Save it as UTF-8.")
        blocks = [*_blocks(pack, change, remove), *(Say(text, "warning") for text in warnings)]
        data = {"path": str(change.path), "changed": change.changed, "dry_run": is_dry_run()}
        render.show(Result(blocks, {**data, "warnings": warnings}), as_json=as_json)


def _blocks(pack: Pack, change: "Export", remove: bool) -> list[Block]:
    path, rules = render.short_path(change.path), f"the {pack.title} rules"
    if not change.changed:
        state = "does not contain" if remove else "already contains"
        return [Say(f"{path} {state} {rules}. Nothing to change.")]
    if is_dry_run():
        before, after = ((text or "").splitlines() for text in (change.before, change.after))
        lines = difflib.unified_diff(before, after, path, path, lineterm="")
        return [Diff("\n".join(lines)), Say("Dry run: nothing was changed.", "quiet")]
    if change.after is None:
        return [Say(f"Deleted {path}, which contained only {rules}.", "good")]
    return [Say(f"Removed {rules} from {path}." if remove else f"Wrote {rules} to {path}.", "good")]
