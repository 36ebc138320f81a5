import json
import sys
import unicodedata

import pytest
from linting import shipped
from running import spawn

from sprag.prose.lint.relevance import may_apply

OTHER_LANGUAGES = [
    "",
    "The build is green — ship it 🎉",
    "Wir sind fertig, die Hände sind sauber und die Wände weiß.",
    "def main(argv):\n    return re.sub(r'\\u00e9', 'e', argv[0])",
    "これは日本語です。这是中文。",
]


@pytest.mark.parametrize("pack", ["korean", "bern"])
@pytest.mark.parametrize("text", OTHER_LANGUAGES)
def test_other_languages_are_cleared(pack, text):
    assert not may_apply(text, shipped(pack).compiled)


@pytest.mark.parametrize(("pack", "word"), [("korean", "가"), ("korean", "힣"), ("bern", "«Nöd»")])
def test_the_language_is_seen_however_it_is_spelt(pack, word):
    spellings = [word, unicodedata.normalize("NFD", word), json.dumps(word.strip("«»"))]
    assert all(may_apply(f"x = {spelt}", shipped(pack).compiled) for spelt in spellings)


def test_korean_is_seen_in_character_references():
    assert all(may_apply(text, shipped("korean").compiled) for text in ("&#48372;", "&#xBCF4;"))


def test_the_test_does_not_import_re():
    code = (
        "import sys; known = set(sys.modules); import sprag.prose.lint.relevance;"
        "print(sorted({'re', 'typing'} & set(sys.modules) - known))"
    )
    assert spawn([sys.executable, "-P", "-c", code]).out.strip() == "[]"
