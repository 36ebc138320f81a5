"""Another agent's status, as text and as JSON."""

from ...clients.registry import client
from ...core.pack_states import DEFAULT_AGENT
from ...health.agent_status import AgentStatus
from ..translation import tr
from .render import iso_time, local_time


def agent_data(agent: AgentStatus) -> dict[str, object]:
    return {
        "files": [
            {"path": str(file.target.path), "scope": file.target.scope, "has_run": file.has_run}
            for file in agent.files
        ],
        "last_hook_run": agent.last_hook_run and iso_time(agent.last_hook_run),
        "has_run": agent.has_run,
        "steps": agent.steps,
    }


def run_sentence(agent: AgentStatus) -> str:
    if agent.last_hook_run is None:
        return "never"
    is_current = agent.has_run or not agent.packs_on
    return local_time(agent.last_hook_run) + (
        "" if is_current else ", but the hooks have changed since"
    )


def agent_option(*agents: str) -> str:
    """What to add to a command so that it means these agents."""
    return "" if agents == (DEFAULT_AGENT,) else "".join(f" --agent {name}" for name in agents)


def in_agents(agents: list[str]) -> str:
    return tr(" in {agents}", agents=tr(" and ").join(client(agent).title for agent in agents))
