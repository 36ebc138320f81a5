"""Where the hooks look for files, worked out without platformdirs, which is slow to import.

Where platformdirs chooses other folders, the registered command names them.
"""

import os
import sys

CONFIG_VARIABLE = "SPRAG_CONFIG_DIR"
STATE_VARIABLE = "SPRAG_STATE_DIR"


def usual_config() -> str:
    return _usual(".config")


def usual_state() -> str:
    return _usual(".local", "state")


def config() -> str:
    return _chosen(CONFIG_VARIABLE, "XDG_CONFIG_HOME") or usual_config()


def state() -> str:
    return _chosen(STATE_VARIABLE, "XDG_STATE_HOME") or usual_state()


def _chosen(own_variable: str, xdg_variable: str) -> str:
    if own := os.environ.get(own_variable):
        return os.path.abspath(own)
    base = os.environ.get(xdg_variable, "").strip()
    return os.path.join(base, "sprag") if os.path.isabs(base) and os.name != "nt" else ""


def _usual(*below_home: str) -> str:
    home = os.path.expanduser("~")
    if sys.platform == "win32":
        base = os.environ.get("LOCALAPPDATA") or os.path.join(home, "AppData", "Local")
    elif sys.platform == "darwin":
        base = os.path.join(home, "Library", "Application Support")
    else:
        base = os.path.join(home, *below_home)
    return os.path.join(base, "sprag")
