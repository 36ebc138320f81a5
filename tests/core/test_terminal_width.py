import unicodedata

import pytest

from sprag.core.terminal_width import width


@pytest.mark.parametrize("form", ["NFC", "NFD"])
@pytest.mark.parametrize(("text", "cells"), [("한글 폴더", 9), ("Bärn", 4), ("✍️ a", 4), ("", 0)])
def test_width(text, cells, form):
    assert width(unicodedata.normalize(form, text)) == cells
