import re

import pytest

from sprag.config.packs.catalog import find_pack

# A form or a term for each rule, in the order of the rulebook.
RULES = [
    *("nid", "chöi", "mir sy", "niemer", "natürlech", "Grüessech", "guet", "luege", "`.*dr"),
    *("simple past", "z Bärn", "d Lüt", "ga ässe|cho hälfe", "göh", "mym", "zwo", "ylade", "ii"),
    *("sibe", "nöi", "Jahr", "föh (morn )?aa", "verstah", "fescht", "Test", "ggange", "Gäud"),
    *("hole", "ng", "n that links|[Ll]inking n", "system"),
    *("aues", "äuä", "mängisch", "syg", "hei mitgmacht", "bruucht"),
]


@pytest.mark.parametrize(
    ("text", "limit"), [("rulebook", 6600), ("checklist", 1120), ("compact", 2270)]
)
def test_each_text_has_every_rule_and_fits(text, limit):
    rules = getattr(find_pack("bern"), text)
    assert [rule for rule in RULES if not re.search(rf"(?<!\w)({rule})\b", rules)] == []
    assert len(rules) <= limit


def test_the_compact_block_stands_alone():
    compact = find_pack("bern").compact
    assert compact.startswith("When the user writes Bernese")
    assert "Marti" in compact
    assert "CC BY-SA 4.0" in compact
