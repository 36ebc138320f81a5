"""The command tree. A command's module is imported only when it is asked for."""

import importlib
import io
import sys
from typing import Annotated, Any, NoReturn, cast

import typer

from .. import __version__
from ..config.packs.names import COMMANDS, RESERVED, pack_folders
from .grouped_help import GroupedCommands
from .options import new_group, root_for
from .output import render
from .output.result import Say, Verbatim
from .translation import tr

_SUMMARY = """\
sprag has two jobs. It gives your coding agent (Claude Code, Codex or Copilot) rules for writing
Korean or Bernese German, and checks what the agent writes. It also helps you to check, change and
protect the hooks in your Claude Code settings.

To start with the writing rules, run `sprag install`. To start with your own hooks, run
`sprag hooks`."""
_WRITING = "Writing rules (a pack holds the rules for one language)"
# The packs come first under _WRITING.
_SECTIONS = {
    "Set up and check sprag": ("install", "status", "doctor", "apply", "statusline", "uninstall"),
    _WRITING: ("explain",),
    "Your hooks and settings": ("hooks", "audit", "review", "history", "diff", "restore", "daemon"),
    "For other programs": ("postinstall", "lsp", "hook"),
}


class _Commands(GroupedCommands):
    """The fixed commands, then one for each pack."""

    def main(self, *args: Any, **settings: Any) -> NoReturn:
        """A usage error repeats the arguments, so it is printed with the same care as any name."""
        settings["standalone_mode"] = False
        try:
            sys.exit(super().main(*args, **settings))
        except typer.TyperException as error:
            cast(Any, error).show(said := io.StringIO())
            render.write([Verbatim(said.getvalue())], sys.stderr)
            sys.exit(error.exit_code)
        except typer.Abort:
            render.write([Say(tr("Cancelled."))], sys.stderr)
            sys.exit(1)

    def list_commands(self, ctx: Any) -> list[str]:
        return list(dict.fromkeys([*pack_folders(), *COMMANDS]))

    def sections(self, names: list[str]) -> dict[str, list[str]]:
        packs = list(pack_folders())
        own = {title: [n for n in some if n not in packs] for title, some in _SECTIONS.items()}
        return own | {_WRITING: [*packs, *own[_WRITING]]}

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        if cmd_name in RESERVED or (cmd_name in COMMANDS and cmd_name not in pack_folders()):
            importlib.import_module(f".commands.{cmd_name}", __package__)
            group = root_for(cmd_name)
        else:
            from .commands.pack import add_pack

            group = new_group("")
            add_pack(group, cmd_name)
        return typer.main.get_group(group).commands.get(cmd_name)

    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        names = self.list_commands(ctx)
        if args[0] not in names:
            _point_to_pack(ctx, args[0])
            # typer takes its "Did you mean" suggestions from the keys.
            self.commands = dict.fromkeys(names, self)
        return super().resolve_command(ctx, args)


def _point_to_pack(ctx: Any, name: str) -> None:
    """`sprag lint .` is a natural thing to type."""
    groups = {pack: ctx.command.get_command(ctx, pack) for pack in pack_folders()}
    packs = [pack for pack, group in groups.items() if name in getattr(group, "commands", ())]
    if packs:
        commands = " or ".join(f"`sprag {pack} {name}`" for pack in packs)
        ctx.fail(f"`{name}` is a command of a pack. Use {commands}.")


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"sprag {__version__}")
        raise typer.Exit


Version = Annotated[
    bool,
    typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version."),
]


def build() -> typer.Typer:
    examples = ("sprag install", "sprag korean lint README.md", "sprag audit", "sprag hooks --help")
    app = new_group(_SUMMARY, *examples, add_completion=True, cls=_Commands, no_args_is_help=True)

    @app.callback()
    def sprag(version: Version = False) -> None:
        """Only declares the option."""

    return app
