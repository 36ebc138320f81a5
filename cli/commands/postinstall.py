"""`sprag postinstall`."""

from ..options import Agents, Portable, ScopeOption, main_command
from .install import WithPacks, install


@main_command("postinstall", "sprag postinstall --with korean", writes=True, meets_links=True)
def postinstall(
    with_packs: WithPacks = None,
    scope: ScopeOption = None,
    portable: Portable = None,
    agents: Agents = None,
) -> None:
    """Install without any questions, for package scripts and CI."""
    install(with_packs, no_input=True, scope=scope, portable=portable, named_agents=agents)
