"""What the commands of `sprag hooks` share: their group, and ids that the shell completes."""

from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from ....core.secrets import mask
from ....errors import SpragError
from ....user_hooks.listing import find_hooks
from ...grouped_help import GroupedCommands
from ...options import new_group, root_for

_CHANGES = ("add", "remove", "disable", "enable")
_PROTECTION = ("keep", "release")


class _ByTask(GroupedCommands):
    def sections(self, names: list[str]) -> dict[str, list[str]]:
        return {
            "See and test your hooks": [n for n in names if n not in (*_CHANGES, *_PROTECTION)],
            "Change them": [name for name in names if name in _CHANGES],
            "Protect them": [name for name in names if name in _PROTECTION],
        }


group = new_group(
    "List, add, disable, test and keep your own hooks.",
    "sprag hooks",
    "sprag hooks add block.json",
    "sprag hooks disable 3fa9",
    cls=_ByTask,
)
root_for("hooks").add_typer(group, name="hooks")


def _complete(incomplete: str) -> list[tuple[str, str]]:
    with suppress(SpragError, OSError):
        return [
            (hook.id, _hint(f"{hook.event} {hook.action}"))
            for hook in find_hooks(Path.cwd()).hooks
            if hook.id.startswith(incomplete)
        ]
    return []


def _hint(text: str) -> str:
    """A shell evaluates what it is given to complete, and the command may be a stranger's."""
    return "".join(c if c.isalnum() or c in " ./_-" else " " for c in mask(text)[:70]).strip()


_ID_HELP = "A hook's ID, or the start of it. `sprag hooks` lists the IDs."
HookId = Annotated[
    str,
    typer.Argument(metavar="ID", help=_ID_HELP, autocompletion=_complete, show_default=False),
]
HookIds = Annotated[
    list[str],
    typer.Argument(metavar="ID", help=_ID_HELP, autocompletion=_complete, show_default=False),
]
OptionalHookIds = Annotated[
    list[str] | None,
    typer.Argument(metavar="ID", help=_ID_HELP, autocompletion=_complete, show_default=False),
]
