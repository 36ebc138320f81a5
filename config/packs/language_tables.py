"""Reads a `translations` table, which pack.toml and lint.toml both have."""

import re

from ..toml_file import Table


def by_language(translations: Table) -> dict[str, Table]:
    for language in translations.values:
        if not re.fullmatch("[a-z]{2,3}", language):
            remedy = "Use two or three small letters, such as `ko`."
            raise translations.error(language, "is not a language code", remedy)
    return {language: translations.table(language) for language in translations.values}
