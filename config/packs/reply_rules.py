"""Reads a pack's reply.toml: what is checked in the model's reply."""

import os
import unicodedata
from pathlib import Path
from typing import cast

from ...core.plan_types import Excuse, FollowUps, LanguageRules, OtherLanguage, Refusals, ReplyRules
from ..toml_file import Table, read_table

VERSION = 1
_WITH_SEND_BACK = ("note", "card_message", "sample")


def load_reply_rules(folder: Path) -> ReplyRules | None:
    """None if the pack has no reply check."""
    path = folder / "reply.toml"
    if not os.path.lexists(path):
        return None
    table = read_table(path, VERSION, "language", "lint", "follow_ups")
    if not table.values.keys() & {"language", "lint"}:
        raise table.error("language", "is missing", "Add a [language] or a [lint] table.")
    lint = table.table("lint")
    lint.allow_only("message", "send_back", "excuses", *_WITH_SEND_BACK)
    for key in _WITH_SEND_BACK:
        if key in lint.values and "send_back" not in lint.values:
            raise lint.error(key, "needs `send_back`", "List the rules that send a reply back.")
    return ReplyRules(
        language=_language(table.table("language")) if "language" in table.values else None,
        lint_message=_text(lint, "message") if "lint" in table.values else "",
        send_back=lint.strings("send_back") if "send_back" in lint.values else None,
        note=lint.get("note", str, "").strip(),
        card_message=lint.get("card_message", str, "").strip(),
        sample=lint.get("sample", str, ""),
        excuses=[_excuse(excuse) for excuse in lint.tables("excuses")],
        follow_ups=_follow_ups(table.table("follow_ups")) if "follow_ups" in table.values else None,
    )


def _excuse(table: Table) -> Excuse:
    table.allow_only(*Excuse.__annotations__)
    if not (rules := table.strings("rules")):
        raise table.error(
            "rules", "is missing", "List the lint rules that this exception applies to."
        )
    letters = _letters(table) if "letters" in table.values else []
    words, cues = _phrases(table, "words"), _phrases(table, "cues")
    return Excuse(rules=rules, words=words, letters=letters, cues=cues)


def _follow_ups(table: Table) -> FollowUps:
    table.allow_only(*FollowUps.__annotations__)
    return FollowUps(
        words=_words(table, "words"),
        sentence_words=_words(table, "sentence_words"),
        log_marks=_phrases(table, "log_marks"),
    )


def _words(table: Table, key: str) -> str:
    return "|".join(unicodedata.normalize("NFC", table.get(key, str, "")).lower().split())


def _language(table: Table) -> LanguageRules:
    table.allow_only(*LanguageRules.__annotations__)
    others = [_other_language(other) for other in table.tables("others")]
    if not others:
        raise table.error("others", "is missing", "Add a [[language.others]] table.")
    return LanguageRules(
        letters=_letters(table),
        prompt_min_letters=_count(table, "prompt_min_letters"),
        prompt_min_percent=table.between("prompt_min_percent", 0, 100),
        reply_min_percent=table.between("reply_min_percent", 0, 100),
        message=_text(table, "message"),
        others=others,
        refusals=_refusals(table.table("refusals")),
        endings=_phrases(table, "endings"),
    )


def _other_language(table: Table) -> OtherLanguage:
    table.allow_only(*OtherLanguage.__annotations__)
    return OtherLanguage(
        name=_text(table, "name"),
        letters=_letters(table),
        min_letters=_count(table, "min_letters"),
        requests=_phrases(table, "requests"),
    )


def _refusals(table: Table) -> Refusals:
    table.allow_only(*Refusals.__annotations__)
    return cast(Refusals, {key: _phrases(table, key) for key in Refusals.__annotations__})


def _letters(table: Table) -> list[str]:
    ranges = table.strings("letters")
    ranges = [f"{entry}-{entry}" if len(entry) == 1 else entry for entry in ranges]
    if not ranges or not all(len(r) == 3 and r[1] == "-" and r[0] <= r[2] for r in ranges):
        raise table.error("letters", 'must be a list of letters, or of ranges such as "a-z"')
    return [r[0] + r[2] for r in ranges]


def _phrases(table: Table, key: str) -> list[str]:
    phrases = table.strings(key)
    if not all(phrase.strip() for phrase in phrases):
        raise table.error(key, "contains an empty string, which would match everything")
    return [unicodedata.normalize("NFC", phrase).lower() for phrase in phrases]


def _text(table: Table, key: str) -> str:
    if not (text := table.get(key, str).strip()):
        raise table.error(key, "must not be empty")
    return text


def _count(table: Table, key: str) -> int:
    if (count := table.get(key, int)) < 1:
        raise table.error(key, "must be at least 1")
    return count
