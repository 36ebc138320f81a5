import json

import pytest
from linting import findings, shipped, write_rules

from sprag.errors import SpragError

RULE = (
    '[rules.mine]\nsummary = "Mine"\nadvice = "Mend it."\n{}\n[[rules.mine.checks]]\nfind = ["a"]\n'
)
KOREAN = shipped("korean").translated("ko")


@pytest.mark.parametrize("rule", shipped("korean").compiled["rules"], ids=lambda rule: rule["id"])
def test_every_korean_rule_has_good_korean_texts(rule):
    texts = KOREAN[rule["id"]]
    assert {check["message"] for check in rule["checks"]} <= set(texts.titles)
    for text in (texts.summary, texts.evidence, *texts.titles.values()):
        assert any("가" <= letter <= "힣" for letter in text)
        assert findings(text.replace("{use}", "합니다체"), strict=True) == []


def test_translations_stay_out_of_what_the_hooks_read(tmp_path):
    plain = write_rules(tmp_path, RULE.format(""))
    both = write_rules(tmp_path, RULE.format('translations.fr.summary = "La mienne"'))
    assert json.dumps(plain.compiled) == json.dumps(both.compiled) and plain.docs == both.docs
    assert both.translated("fr")["mine"].titles == {"Mine": "La mienne"}
    assert plain.translated("fr") == both.translated("ko") == {}


def test_a_message_for_all_checks_of_a_rule_is_translated_there(tmp_path):
    rules = write_rules(tmp_path, RULE.format('message = "All"\ntranslations.fr.message = "Tous"'))
    assert rules.translated("fr")["mine"].titles == {"All": "Tous"}


@pytest.mark.parametrize(
    ("in_rule", "in_check", "cause"),
    [
        ('translations.ko_KR.summary = "가"', "", "translations.ko_KR` is not a language code"),
        ('translations.ko.title = "가"', "", "translations.ko.title` is not a known key"),
        ('translations.ko = "가"', "", "translations.ko` must be a table"),
        ('translations.ko.summary = " "', "", "translations.ko.summary` is empty"),
        ('translations.ko.summary = "{use}"', "", "has {use}, but `summary` does not"),
        ("", 'translations.ko.message = "가"', "message` has no text to translate"),
        ("", 'translations.ko.summary = "가"', "summary` is not a known key"),
    ],
)
def test_a_wrong_translation_is_named(tmp_path, in_rule, in_check, cause):
    with pytest.raises(SpragError, match=cause):
        write_rules(tmp_path, RULE.format(in_rule) + in_check)
