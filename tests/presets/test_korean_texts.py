import re

import pytest
from linting import findings

from sprag.config.packs.catalog import find_pack

PAIRS = re.findall(r"`([^`]+)` 대신 `([^`]+)`", find_pack("korean").rulebook)


def test_the_rules_cost_at_most_900_tokens(sprag):
    sprag("korean", "on")
    assert sprag("korean", "status", "--json").json["tokens"] <= 900


@pytest.mark.parametrize(("bad", "good"), PAIRS)
def test_the_lint_prefers_what_the_rulebook_prefers(bad, good):
    assert findings(bad) and not findings(good)
