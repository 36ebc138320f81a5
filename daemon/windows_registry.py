"""Reads and writes values under the user's own `Software` key in the Windows registry."""

import importlib
import os
from contextlib import suppress
from itertools import count
from typing import Any

ROOT_VARIABLE = "SPRAG_REGISTRY_ROOT"  # Tests name a key that Windows does not act on.


def full_name(key: str) -> str:
    return f"HKEY_CURRENT_USER\\{_below_root(key)}"


def values(key: str) -> dict[str, Any]:
    """Empty if there is no such key."""
    winreg, found = _winreg(), {}
    with suppress(OSError), winreg.OpenKey(winreg.HKEY_CURRENT_USER, _below_root(key)) as opened:
        for index in count():  # OSError ends the list.
            name, value, _ = winreg.EnumValue(opened, index)
            found[name] = value
    return found


def set_value(key: str, name: str, text: str) -> None:
    winreg = _winreg()
    with winreg.CreateKeyEx(winreg.HKEY_CURRENT_USER, _below_root(key)) as opened:
        winreg.SetValueEx(opened, name, 0, winreg.REG_SZ, text)


def delete_value(key: str, name: str) -> None:
    winreg = _winreg()
    if name in values(key):
        place = (winreg.HKEY_CURRENT_USER, _below_root(key))
        with winreg.OpenKey(*place, 0, winreg.KEY_SET_VALUE) as opened:
            winreg.DeleteValue(opened, name)


def delete_key(key: str) -> None:
    winreg = _winreg()
    with suppress(FileNotFoundError):
        winreg.DeleteKey(winreg.HKEY_CURRENT_USER, _below_root(key))


def _below_root(key: str) -> str:
    return f"{os.environ.get(ROOT_VARIABLE) or 'Software'}\\{key}"


def _winreg() -> Any:
    """By name, as the module and its types exist only on Windows."""
    return importlib.import_module("winreg")
