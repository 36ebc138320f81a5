"""The user's languages, as far as the system tells them. No process is started."""

import os
import re
import sys
from collections.abc import Iterable
from pathlib import Path

_VARIABLES = ("LC_ALL", "LC_MESSAGES", "LANG", "LANGUAGE")


def matching_locale(wanted: Iterable[str]) -> str | None:
    """The first of the user's locales that is one of `wanted`, such as `ko` or `de_CH`."""
    targets = [_subtags(name) for name in wanted]
    for name in user_locales():
        language, *rest = _subtags(name)
        if any(target[0] == language and set(target[1:]) <= set(rest) for target in targets):
            return name
    return None


def user_locales() -> list[str]:
    names = [name for variable in _VARIABLES for name in os.environ.get(variable, "").split(":")]
    if sys.platform == "darwin":
        names.append(_apple_locale())
    elif sys.platform == "win32":
        names.append(_windows_ui_language())
    return [name.strip() for name in names if name.strip()]


def _subtags(name: str) -> list[str]:
    return re.split("[-_]", re.split("[.@]", name.lower())[0])


def _apple_locale() -> str:
    import plistlib

    try:
        raw = (Path.home() / "Library/Preferences/.GlobalPreferences.plist").read_bytes()
        return str(plistlib.loads(raw).get("AppleLocale", ""))
    except Exception:  # plistlib lets its parsers' many errors through; a default is not worth one
        return ""


def _windows_ui_language() -> str:
    import ctypes
    import locale

    kernel = vars(ctypes)["windll"].kernel32
    return locale.windows_locale.get(kernel.GetUserDefaultUILanguage(), "")
