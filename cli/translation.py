"""Gives messages in the reader's language.

`translations/LANGUAGE.toml` maps English messages to their translations, as gettext does.
Only what is printed as text may pass through here: JSON is the same in every locale.
"""

from __future__ import annotations

import os
import sys
import tomllib
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from ..config.locales import message_language

if TYPE_CHECKING:
    from ..config.packs.pack import Description, Pack

ENGLISH = "en"
_FOLDER = Path(__file__).with_name("translations")


def tr(english: str, /, **values: object) -> str:
    """A message that has no translation stays English. `values` fill its {placeholders}."""
    text = _messages(reader_language()).get(english, english)
    return text.format(**values) if values else text


def described(pack: Pack) -> Description:
    """A pack brings its own translations, also for languages in which sprag has none."""
    found = pack.translations.get(reader_language())
    return found if found and _can_show("".join(vars(found).values())) else pack.description


def reader_language() -> str:
    """That of the locale, such as `ko`, unless the terminal cannot show sprag's text in it."""
    language = message_language()
    return language if _can_show("".join(_messages(language).values())) else ENGLISH


def _can_show(text: str) -> bool:
    if sys.stdout is None:  # A script has closed it, and the installer leaves it so.
        return False
    # The text console of Linux takes UTF-8, but its font has only a few hundred letters.
    is_console = os.environ.get("TERM") == "linux" and sys.stdout.isatty()
    try:
        text.encode("latin-1" if is_console else sys.stdout.encoding)
    except UnicodeEncodeError:
        return False
    return True


@cache
def _messages(language: str) -> dict[str, str]:
    path = _FOLDER / f"{language}.toml"
    return tomllib.loads(path.read_text("utf-8")) if path in _FOLDER.glob("*.toml") else {}
