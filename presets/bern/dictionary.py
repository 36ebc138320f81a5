"""Looks words up on berndeutsch.ch, which volunteers run and which has no API."""

import unicodedata
from dataclasses import replace
from functools import partial

from ...errors import SpragError
from .answers import Answer, AnswerCache, Status
from .forms import entry_forms, fold
from .query import bare_word, search_term
from .search_page import SearchPage, read_search_page
from .site import BusyError, Manners, Site, base_address

MANNERS = Manners(spacing=0.7, timeout=15, backoff=(1, 3), retry_on=BusyError, patience=30)
MAX_PAGES = 15


class Dictionary:
    def __init__(self, contact: str = "") -> None:
        base = base_address("SPRAG_DICTIONARY_URL", "https://www.berndeutsch.ch")
        self._site = Site(base, MANNERS, contact)
        self._cache = AnswerCache(self._site.cache / "words")

    def look_up(self, word: str, *, refresh: bool = False) -> Answer:
        asked = " ".join(unicodedata.normalize("NFC", word).split())
        return replace(self._answer(bare_word(asked), refresh), word=asked)

    def _answer(self, word: str, refresh: bool) -> Answer:
        if not refresh and (known := self._cache.get(word)):
            return known
        answer = Answer(word)
        try:
            answer.status = self._walk(answer)
        except SpragError as error:
            answer.reason = f"{error.cause} {error.remedy}"
        self._cache.put(answer)
        return answer

    def _walk(self, answer: Answer) -> Status:
        """Adds hits to `answer`. They are alphabetical, so the word itself may be on any page."""
        if not fold(answer.word) or not answer.word.replace("\xad", "").isprintable():
            raise SpragError("That is not a word.", "Check the quoting and the encoding.")
        term = search_term(answer.word)
        wanted = {fold(answer.word), fold(term)}
        last_page, is_understood = 1, True
        while answer.pages < min(last_page, MAX_PAGES):
            page = self._page(term, answer.pages + 1)
            answer.pages += 1
            for entry in page.entries:
                forms = entry_forms(entry.headword, entry.spellings, entry.grammar)
                (answer.exact if wanted & forms else answer.related).append(entry)
            if answer.exact:
                return Status.FOUND
            last_page = max(last_page, page.last_page)
            is_understood &= page.is_understood
            if not page.entries:
                is_understood &= last_page == 1
                break
        if not is_understood:
            raise SpragError(
                "The site sent a page that sprag does not recognise.",
                "It may be down or have changed. Search it in a browser.",
            )
        if last_page > MAX_PAGES:
            raise SpragError(
                f"The results fill {last_page} pages, and sprag reads only {MAX_PAGES}.",
                "Try a longer form of the word.",
            )
        return Status.ABSENT

    def _page(self, word: str, number: int) -> SearchPage:
        query = {"q": word, "page": str(number)} if number > 1 else {"q": word}
        return self._site.fetch("/search", query, partial(read_search_page, word=word))
