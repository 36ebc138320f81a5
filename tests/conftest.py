"""Every test runs in a temporary home, with none of the developer's environment."""

import os

import pytest
from hypothesis import HealthCheck, settings
from systems import set_home

pytest_plugins = ["running", "real_client", "both_shells", "holding", "utf8_paths"]

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=100,
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow],
)
settings.load_profile("seeded")

OF_AGENTS = ("CLAUDE", "ANTHROPIC_", "CODEX_", "COPILOT_")
INHERITED = (*OF_AGENTS, "XDG_", "SPRAG_", "BERNDEUTSCH_", "CTS_", "LC_", "LANG", "GITHUB_")
OF_PYTHON = ("PYTHONIOENCODING", "PYTHONUTF8")
ALSO_INHERITED = (*OF_PYTHON, "CI", "NO_COLOR", "COLUMNS", "DBUS_SESSION_BUS_ADDRESS")


@pytest.fixture(scope="session")
def _mute_client(tmp_path_factory):
    """`status` and `doctor` ask `claude` for its version, and must never reach the developer's."""
    program = tmp_path_factory.mktemp("bin") / ("claude.cmd" if os.name == "nt" else "claude")
    program.write_text("@exit /b\n" if os.name == "nt" else "#!/bin/sh\n")
    program.chmod(0o755)
    return program


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch, _mute_client):
    """The home folder. The working directory is `project` inside it."""
    for name in list(os.environ):
        if name.startswith(INHERITED) or name in ALSO_INHERITED:
            monkeypatch.delenv(name)
    folder = tmp_path_factory.mktemp("home")
    (folder / "project").mkdir()
    set_home(monkeypatch, folder)
    monkeypatch.setenv("SPRAG_MANAGED_DIR", str(folder / "managed"))
    monkeypatch.setenv("SPRAG_REGISTRY_ROOT", r"Software\sprag-tests")
    monkeypatch.setenv("PATH", str(_mute_client.parent), prepend=os.pathsep)
    if os.name == "nt":  # The counterpart of LANG.
        monkeypatch.setattr("sprag.config.locales._windows_ui_language", lambda: "")
    monkeypatch.chdir(folder / "project")
    return folder


@pytest.fixture
def project(home):
    return home / "project"


@pytest.fixture
def settings_path(home):
    """The user's settings file. Its folder exists; the file does not."""
    (home / ".claude").mkdir(exist_ok=True)
    return home / ".claude" / "settings.json"
