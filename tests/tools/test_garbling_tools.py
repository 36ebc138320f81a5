from evaluate_garbling import report
from syllable_table import build


def test_the_table_gives_a_rare_syllable_its_neighbours():
    lines = build([{"무게": 1.0}], ["무늬가"]).splitlines()
    assert "게무" in lines
    assert "늬\t무\t가" in lines


def test_most_garbled_syllables_are_found_and_clean_text_is_not():
    found, _, untouched = report(["설정 파일을 먼저 읽고 나서 서버를 시작합니다."], 100)
    assert float(found.split()[1].rstrip("%")) >= 60
    assert untouched.startswith("Untouched: 0 findings")
