import pytest

from sprag.clients.claude import locations
from sprag.config import paths
from sprag.config.plan import compile_plan
from sprag.core.pack_states import states


def korean(choices, folder, agent, offered=()):
    paths.choices_file().parent.mkdir(parents=True, exist_ok=True)
    paths.choices_file().write_text(f"version = 1\n{choices}", encoding="utf-8")
    return states(compile_plan(), str(folder), offered, locations, agent)["korean"]


def test_each_agent_has_its_own_choices(tmp_path):
    choices = 'packs.korean.state = "on"\nagents.codex.packs.korean = "off"'
    found = [korean(choices, tmp_path, agent) for agent in ("claude", "codex", "copilot")]
    assert found == ["on", "off", "undecided"]


def test_an_agents_choice_for_a_project_holds_in_its_subfolders_alone(tmp_path):
    choices = f"""
        agents.codex.packs.korean = "on"
        agents.codex.projects.'{tmp_path / "app" / "docs"}'.korean = "on"
        agents.codex.projects.'{tmp_path / "app"}'.korean = "off"
    """
    folders = ("app", "app/src", "app/docs", "apple")
    found = [korean(choices, tmp_path / folder, "codex") for folder in folders]
    assert found == ["off", "off", "on", "on"]


@pytest.mark.parametrize(
    ("choices", "state"),
    [
        ("", "on"),
        ('packs.korean.state = "off"', "off"),
        ('packs.korean.state = "off"\nagents.copilot.packs.korean = "on"', "on"),
        ('packs.korean.state = "on"\nagents.copilot.packs.korean = "off"', "off"),
    ],
)
def test_a_plain_off_declines_an_offer_unless_the_agent_has_a_choice(tmp_path, choices, state):
    assert korean(choices, tmp_path, "copilot", offered=["korean"]) == state
