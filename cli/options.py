"""Options that several commands share, and the way every command is declared."""

import inspect
from collections.abc import Callable
from contextlib import AbstractContextManager, ExitStack
from functools import cache
from typing import Annotated, Any, TypeVar

import typer

from ..clients import registry
from ..config.dry_run import withholding_writes
from ..config.paths import Scope
from ..core import links
from ..core.pack_states import DEFAULT_AGENT
from .grouped_help import GroupedCommand, GroupedCommands

Command = TypeVar("Command", bound=Callable[..., object])

AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON object instead of text.")]
_DryRun = Annotated[
    bool, typer.Option("--dry-run", help="Show what would change, and change nothing.")
]
_FollowLinks = Annotated[
    bool, typer.Option(links.FLAG, help="Also follow symbolic links that lead out of the project.")
]
# Options that the command itself never sees. Each sets a switch while the command runs.
_SWITCHES: dict[str, tuple[object, Callable[[], AbstractContextManager[None]]]] = {
    "dry_run": (_DryRun, withholding_writes),
    "follow_links": (_FollowLinks, links.following_links),
}
Portable = Annotated[
    bool | None,
    typer.Option(
        "--portable/--no-portable",
        help="Write hooks that are the same on every machine. Use this if you sync your settings. "
        "sprag remembers it.",
        show_default=False,
    ),
]
ScopeOption = Annotated[
    Scope | None,
    typer.Option(
        case_sensitive=False,
        help="Where this applies. user: in all your projects (the default). profile: in all your "
        "projects, but only with this CLAUDE_CONFIG_DIR. project: in this project, for everyone. "
        "local: in this project, only for you.",
    ),
]
Agents = Annotated[
    list[str] | None,
    typer.Option(
        "--agent",
        metavar="|".join(registry.NAMES),
        help=f"The coding agent. You can repeat this option. Default: {DEFAULT_AGENT}.",
    ),
]


def checked_agents(named: list[str] | None, scope: Scope | None) -> list[str]:
    names = [name.lower() for name in named or [DEFAULT_AGENT]]
    for name in names:
        if name not in registry.NAMES:
            raise typer.BadParameter(
                f"sprag has no hooks for {name!r}. Use: {', '.join(registry.NAMES)}. "
                "For other tools, `sprag PACK export` writes the rules into a file.",
                param_hint="--agent",
            )
        if name != DEFAULT_AGENT and scope in (Scope.PROFILE, Scope.LOCAL):
            raise typer.BadParameter(
                f"{registry.client(name).title} has no {scope} scope. "
                "Use --scope project for this project, or leave out --scope for all your projects.",
                param_hint="--scope",
            )
    return [name for name in registry.NAMES if name in names]


def new_group(
    summary: str, *examples: str, add_completion: bool = False, **settings: Any
) -> typer.Typer:
    return typer.Typer(
        help=summary,
        short_help=summary,
        epilog=_epilog(examples),
        add_completion=add_completion,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
        **{"cls": GroupedCommands, **settings},
    )


@cache
def root_for(name: str) -> typer.Typer:
    """Holds `sprag NAME` alone, so that typer builds no other command to run it."""
    return new_group("")


def main_command(
    name: str, *examples: str, writes: bool = False, meets_links: bool = False
) -> Callable[[Command], Command]:
    return command(root_for(name), name, *examples, writes=writes, meets_links=meets_links)


def command(
    group: typer.Typer,
    name: str,
    *examples: str,
    writes: bool = False,
    meets_links: bool = False,
    **settings: Any,
) -> Callable[[Command], Command]:
    """Declares a command whose help is its docstring, followed by `examples`.

    One that `writes` gets the option --dry-run, and one that `meets_links` in a project gets
    --follow-links. `settings` go to typer.
    """
    settings = {"cls": GroupedCommand, **settings}
    switches = ["dry_run"] * writes + ["follow_links"] * meets_links

    def declare(function: Command) -> Command:
        text = inspect.getdoc(function) or ""
        # Without a short help of its own, a command's line in a list is cut off, not wrapped.
        summary, epilog = text.partition("\n")[0], _epilog(examples)
        register = group.command(name, help=text, short_help=summary, epilog=epilog, **settings)
        register(_with_switches(function, switches) if switches else function)
        return function

    return declare


def _with_switches(function: Callable[..., object], names: list[str]) -> Callable[..., None]:
    def run(**arguments: Any) -> None:
        with ExitStack() as switches:
            for name in names:
                if arguments.pop(name):
                    switches.enter_context(_SWITCHES[name][1]())
            if "dry_run" in names:
                from ..review.first_look import looking_after_writes

                switches.enter_context(looking_after_writes())
            function(**arguments)

    # typer takes a command's options from its signature.
    own = inspect.signature(function, eval_str=True).parameters.values()
    kind = inspect.Parameter.KEYWORD_ONLY
    options = [inspect.Parameter(n, kind, default=False, annotation=_SWITCHES[n][0]) for n in names]
    vars(run)["__signature__"] = inspect.Signature([*own, *options])
    return run


def _epilog(examples: tuple[str, ...]) -> str:
    # A paragraph that starts with \b is not rewrapped.
    return "\b\nExamples:\n" + "\n".join(f"  {example}" for example in examples)
