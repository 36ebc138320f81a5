"""`sprag PACK`: every pack is a command, with the subcommands that its data allow.

Running one of them declares them all, so each imports what it needs only when it runs.
"""

import importlib
import sys
from typing import Annotated

import typer

from ...config.packs.catalog import find_pack
from ...config.packs.names import pack_folders
from ...config.packs.pack import Pack
from ...core.pack_states import OFF, ON
from ...core.project_config import ProjectConfig
from ...errors import SpragError
from ..grouped_help import GroupedCommands
from ..options import Agents, AsJson, Portable, ScopeOption, command, new_group
from ..output import render
from ..output.result import Result, Say, Verbatim

_SECTIONS = {
    "Switch the rules on or off": ("on", "off", "status"),
    "Check text": ("lint", "reply", "detect", "word"),
    "Read and share the rules": ("show", "export"),
}


class _PackCommands(GroupedCommands):
    def sections(self, names: list[str]) -> dict[str, list[str]]:
        known = {title: [n for n in some if n in names] for title, some in _SECTIONS.items()}
        return known | {"More": [n for n in names if not any(n in some for some in known.values())]}


def add_pack(root: typer.Typer, name: str) -> None:
    if name not in pack_folders():
        return
    try:
        pack = find_pack(name)
    except SpragError as error:
        _add_broken(root, name, error)
        return
    group = new_group(_help(pack), f"sprag {name} on", f"sprag {name} show", cls=_PackCommands)
    _add_basics(group, pack)
    for module in ("lint.command", "reply", "detect", "export", "stats", *pack.tools):
        importlib.import_module(f".{module}", __package__).add_commands(group, pack)
    root.add_typer(group, name=name, short_help=f"{pack.title}. Start with `sprag {name} on`.")


def _help(pack: Pack) -> str:
    paragraphs = [f"{pack.title}. {pack.summary}"]
    if variable := pack.personal["overlay_variable"]:
        paragraphs.append(
            f"To add rules of your own, write them in a file and set {variable} to its path. "
            "Such a file is called an overlay."
        )
    if pack.lint:
        paragraphs.append(
            'The word "scope" has two meanings here. `on --scope` says where the pack is on, for '
            "example only in this project. `lint scope` says which kinds of file are checked."
        )
    return "\n\n".join(paragraphs)


def _add_basics(group: typer.Typer, pack: Pack) -> None:
    name = pack.name

    @group.callback(invoke_without_command=True)
    def bare(context: typer.Context, as_json: AsJson = False) -> None:
        if context.invoked_subcommand is None:
            status(as_json)

    @command(group, "status", f"sprag {name} status --json")
    def status(as_json: AsJson = False) -> None:
        """Show whether the pack is on, what it costs, and its settings."""
        from ...health.status import find_status
        from ..output.pack_status import pack_result

        render.show(pack_result(find_status(asks_client=None), name), as_json=as_json)

    options = ("", " --portable", " --scope project", " --agent codex")
    examples = [f"sprag {name} on{more}" for more in options]

    @command(group, "on", *examples, writes=True, meets_links=True)
    def on(
        scope: ScopeOption = None,
        portable: Portable = None,
        agents: Agents = None,
        as_json: AsJson = False,
    ) -> None:
        """Switch the pack on, and add its hooks to your settings."""
        from .on_off import switch_pack

        switch_pack(name, ON, scope, portable, agents, as_json=as_json)

    @command(group, "off", f"sprag {name} off", writes=True, meets_links=True)
    def off(
        scope: ScopeOption = None,
        portable: Portable = None,
        agents: Agents = None,
        as_json: AsJson = False,
    ) -> None:
        """Switch the pack off, and remove the hooks that only it needs."""
        from .on_off import switch_pack

        switch_pack(name, OFF, scope, portable, agents, as_json=as_json)

    @command(group, "show", f"sprag {name} show --checklist")
    def show(
        checklist: Annotated[
            bool, typer.Option("--checklist", help="Print the short reminder of the rules.")
        ] = False,
        compact: Annotated[
            bool,
            typer.Option("--compact", help="Print a short form for a chat app's instructions."),
        ] = False,
    ) -> None:
        """Print the rules as the model gets them."""
        from ...config.project_files import config_here

        if checklist and compact:
            raise typer.BadParameter("Give --checklist or --compact, not both.")
        config, warnings = config_here()
        render.write([Say(warning, "warning") for warning in warnings], sys.stderr)
        render.show(Result([Verbatim(_rules(pack, config, checklist, compact))]))


def _rules(pack: Pack, config: ProjectConfig, checklist: bool, compact: bool) -> str:
    from ...clients.registry import client
    from ...config.choices import read_choices
    from ...config.export.exported_text import fitted
    from ...config.plan import pack_plan
    from ...core.rules.rule_texts import RuleTexts

    if compact:
        return fitted(pack.compact or pack.checklist or pack.rulebook, pack, config)
    choices = read_choices()
    # Agents differ in their cap, and so in where the rules are split.
    reader = choices.usual_agents[0]
    texts = RuleTexts(pack_plan(pack, choices.pack(pack.name)), client(reader), config)
    if texts.problems:
        raise SpragError(" ".join(texts.problems))
    return texts.checklist() if checklist else "\n\n".join(texts.parts())


def _add_broken(root: typer.Typer, name: str, error: SpragError) -> None:
    """Every use reports the fault, except `off`, which must always be possible."""
    settings = {"allow_extra_args": True, "ignore_unknown_options": True}

    @command(
        root, name, f"sprag {name} off", writes=True, meets_links=True, context_settings=settings
    )
    def broken(
        context: typer.Context,
        scope: ScopeOption = None,
        agents: Agents = None,
        as_json: AsJson = False,
    ) -> None:
        """This pack has an error. Run this command to see it."""
        from .on_off import switch_pack

        if context.args != [OFF]:
            raise error
        switch_pack(name, OFF, scope, None, agents, as_json=as_json)
