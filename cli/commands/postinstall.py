"""`sprag postinstall`."""

from __future__ import annotations

import typer

from ..options import ScopeOption, command
from .install import WithPacks, install


def add_commands(group: typer.Typer) -> None:
    @command(group, "postinstall", "sprag postinstall --with korean", writes=True)
    def postinstall(with_packs: WithPacks = None, scope: ScopeOption = None) -> None:
        """Install without asking, for package scripts and CI."""
        install(with_packs, no_input=True, scope=scope)
