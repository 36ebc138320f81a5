import json
import tomllib

import pytest
from linting import PRESETS, findings, rules_in, shipped
from running import ROOT

from sprag.prose.decoding import decode
from sprag.prose.reading.file_names import is_skipped

DATA = ROOT / "tests" / "data"
CASES = [json.loads(line) for line in (DATA / "korean-cases.jsonl").read_bytes().splitlines()]
SENTENCES = tomllib.loads((DATA / "korean-sentences.toml").read_text("utf-8"))
RULES = [(pack, rule) for pack in ("korean", "bern") for rule in shipped(pack).docs]
RULEBOOKS = [path for pack in ("korean", "bern") for path in sorted(PRESETS.glob(f"{pack}/*.md"))]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_a_case_breaks_exactly_the_expected_rules(case):
    text = decode(case["text"].encode(case.get("encoding", "utf-8"))).text
    found = set() if is_skipped(case["filename"]) else rules_in(text, case["filename"])
    assert found == set(case["expect"])


@pytest.mark.parametrize("rule", SENTENCES)
def test_other_conjugations_are_found_and_look_alikes_are_not(rule):
    found = {sentence: rules_in(sentence) for sentence in SENTENCES[rule]}
    assert found == dict.fromkeys(SENTENCES[rule], {rule} - {"none"})


@pytest.mark.parametrize(("pack", "rule"), RULES)
def test_a_rule_flags_and_passes_its_own_examples(pack, rule):
    doc = shipped(pack).docs[rule]
    assert doc.flags and doc.passes and doc.evidence
    expected = {text: {rule} for text in doc.flags} | {text: set() for text in doc.passes}
    found = {example: rules_in(example, pack=pack, terms=doc.example_terms) for example in expected}
    assert found == expected


@pytest.mark.parametrize("pack", ["korean", "bern"])
def test_our_own_advice_passes_the_lint(pack):
    rules = shipped(pack).compiled["rules"]
    advice = {check["advice"] for rule in rules for check in rule["checks"]}
    assert [found for text in advice for found in findings(text, pack=pack)] == []


@pytest.mark.parametrize("path", RULEBOOKS, ids=lambda path: f"{path.parent.name}/{path.name}")
def test_our_own_rulebooks_pass_the_lint(path):
    assert findings(path.read_text("utf-8"), pack=path.parent.name, strict=True) == []


@pytest.mark.parametrize(
    "text",
    [
        "결과가 보여집니다.",
        "빌드가 멈췄다 — 디스크가 찼다.",
        "빌드가 멈췄다 | 디스크가 찼다.",
        "도박에 다름 아니다.",
        "변경 内容을 확인했다.",
        "버튼을 \\ub204\\ub974\\uba74 닫힌다.",
    ],
)
def test_what_is_wrong_on_sight_is_an_error_at_once(text):
    assert [finding.level for finding in findings(text)] == ["error"]


@pytest.mark.parametrize(
    "text",
    [
        "그러나, 늦었다.",
        "가입·탈퇴 화면이다.",
        "응답이 없음.",
        "중복을 걷어냈다.",
        "- **포트** — 접속 번호",
        "토큰 만료 시 요청 거부된다.",
    ],
)
def test_one_stray_habit_is_advice(text):
    assert [finding.level for finding in findings(text)] == ["advice"]
