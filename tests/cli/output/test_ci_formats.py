import re

import pytest

from sprag.cli.output import ci_formats
from sprag.errors import SpragError
from sprag.prose.finding import Finding


def finding(**fields):
    usual = {"path": "a.md", "line": 1, "column": 3, "rule": "r", "level": "error", "match": ""}
    return Finding(**{**usual, "message": "Wrong", **fields})


def test_annotations_start_with_the_gravest_and_files_take_turns(capsys):
    found = [
        finding(level="advice"),
        *(finding(line=n) for n in range(1, 13)),
        finding(path="z.md"),
    ]
    lines = list(ci_formats.github(found, {"gone.md": SpragError("Gone.")}))
    places = [re.match(r"::(\w+) file=(\w+)", line).groups() for line in lines]
    assert places[:4] == [("error", "gone"), ("error", "a"), ("error", "z"), ("error", "a")]
    assert (len(lines), places[-1]) == (15, ("notice", "a"))
    assert "4 of these 15" in capsys.readouterr().err


def test_ten_of_each_level_need_no_note(capsys):
    assert len(list(ci_formats.github([finding(), finding(level="advice")] * 10, {}))) == 20
    assert capsys.readouterr().err == ""


@pytest.mark.parametrize(
    ("fields", "region"),
    [
        ({"match": "ab", "start": 2, "end": 4}, (1, 3, 1, 5)),
        ({"match": "ab cde", "start": 2, "end": 9}, (1, 3, 2, 4)),
        ({"line": 0, "column": 0}, (1, 1, 1, 2)),
    ],
)
def test_a_sarif_region_has_an_end(fields, region):
    [run] = ci_formats.sarif([finding(**fields)], {}, {}, {"a.md": "> ab\r\ncde"})["runs"]
    [result] = run["results"]
    assert tuple(result["locations"][0]["physicalLocation"]["region"].values()) == region


@pytest.mark.parametrize("message", ["Wrong", "Wrong."])
def test_sarif_has_help_and_whole_sentences(message):
    [run] = ci_formats.sarif([finding(message=message, remedy="Mend.")], {"r": "Rule"}, {})["runs"]
    [rule] = run["tool"]["driver"]["rules"]
    assert run["results"][0]["message"]["text"] == "Wrong. Mend."
    assert rule["fullDescription"]["text"] == "Rule."
    assert re.fullmatch(r"Rule\. Mend\. .*`sprag explain r`\.", rule["help"]["text"])


def test_sarif_keeps_the_gravest_within_githubs_limit(capsys):
    [run] = ci_formats.sarif([finding(level="advice")] * 25_001 + [finding()], {}, {})["runs"]
    [note] = run["invocations"][0]["toolExecutionNotifications"]
    assert (len(run["results"]), run["results"][0]["level"]) == (25_000, "error")
    assert "Left out 2 findings" in note["message"]["text"]
    assert "Left out 2 findings" in capsys.readouterr().err
