import json

import pyromark

from sprag.prose.extensions import extension
from sprag.prose.reading import markdown


def test_a_package_without_that_part_is_imported_whole():
    assert extension("json", "_no_such_part") is json


def test_the_markdown_options_are_the_librarys():
    options = pyromark.Options.ENABLE_FOOTNOTES | pyromark.Options.ENABLE_TASKLISTS
    assert options == markdown._OPTIONS
