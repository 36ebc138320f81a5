"""The user's languages, as far as the system tells them. No process is started."""

import os
import re
import sys
from collections.abc import Iterable
from pathlib import Path

_LOCALE_VARIABLES = ("LC_ALL", "LC_MESSAGES", "LANG")
_VARIABLES = (*_LOCALE_VARIABLES, "LANGUAGE")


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
    return [name.strip() for name in (*names, _system_locale()) if name.strip()]


def message_language() -> str:
    """The language in which the user wants messages, such as `ko`. The order is gettext's."""
    chosen = next(filter(None, map(os.environ.get, _LOCALE_VARIABLES)), "")
    if chosen in ("C", "POSIX"):
        return "en"
    preferred = os.environ.get("LANGUAGE", "").split(":")[0]
    language = _subtags(preferred or chosen or _system_locale())[0]
    return "en" if language in ("", "c") else language


def _system_locale() -> str:
    if sys.platform == "darwin":
        return _apple_locale()
    return _windows_ui_language() if sys.platform == "win32" else ""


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
