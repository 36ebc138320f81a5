"""Spares a check the words that it has already passed in an earlier text."""

MOST_KNOWN = 20_000  # words whose verdict is kept for the next text


class PassedWords(set[str]):
    """The files of one project share most of their words."""

    def others(self, words: set[str]) -> set[str]:
        """Those of `words` that still have to be judged."""
        if len(self) > MOST_KNOWN:
            self.clear()
        return words - self if self else words
