import json

import pytest
from reading import blocks, origin, texts


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.json", '{"열쇠 말": "첫 값", "b": [1, "둘째 값", "id"]}'),
        ("a.jsonl", '{"a": "첫 값"}\n{"a"\n: "둘째 값"}'),
        ("a.yaml", "열쇠 말: 첫 값\nb:\n  - '둘째 값'\n"),
        ("a.yml", '- "열쇠": &a "첫\n    값"\n  b: {열쇠: [둘째 값]}\n'),
        ("a.yaml", "a: >-\n  첫\n  값\nb: 둘째\n  값\n"),
        ("a.yaml", "---\na:\n  첫\n  값\nb:\n- |\n  둘째 값\n"),
        ("a.toml", "[표]\n\"열쇠 말\" = \"첫 값\"\nb = '''\n둘째\n값'''"),
        ("a.properties", "열쇠 = \\uccab \\uac12\nb:둘째 \\\n    값\n"),
        ("a.ini", '[구역 이름]\n열쇠 = "첫 값"\nb: 둘째\n  값\n'),
        ("a.cfg", "a = 첫 값\nb =\n  둘째\n  값\n"),
        (".env.example", "A=첫 값\nexport B='둘째 값'\n"),
        ("a.po", 'msgid "A b"\nmsgstr "첫 값"\n\nmsgid "c"\nmsgstr[0] ""\n"둘"\n"째 값"\n'),
        ("strings.xml", '<r><string name="a">첫 값</string><s><![CDATA[둘째 값]]></s></r>'),
    ],
)
def test_values_are_read_and_keys_are_not(name, text):
    assert blocks(text, name) == [("string", "첫 값"), ("string", "둘째 값")]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.jsonc", "// 설명\n// 글\n{}"),
        ("a.json", '{"_comment": "설명 글"}'),
        ("a.yaml", "# 설명\n# 글\na:\n"),
        ("a.yaml", "a: [] # 설명 글\n"),
        ("a.properties", "! 설명\n! 글\n"),
        ("a.ini", "; 설명\n; 글\n[a]\n"),
    ],
)
def test_comments_are_read(name, text):
    assert blocks(text, name) == [("comment", "설명 글")]


def test_a_yaml_value_may_start_with_a_bracket_or_hold_a_hash():
    assert texts("a: [초안] C#의 글 # 주석\n", "a.yaml") == ["[초안] C#의 글", "주석"]


@pytest.mark.parametrize("separator", [",", ";", "\t"])
def test_csv_fields_are_cells(separator):
    text = f'1{separator}첫 값\n2{separator}"둘째, ""값""\n이어짐"\n'
    assert blocks(text, "a.csv") == [("cell", "첫 값"), ("cell", '둘째, "값" 이어짐')]


CELLS = [
    {
        "cell_type": "markdown",
        "source": ["# 제목\n", "않으면\r\n", "안 됩니다\n", "```\n", "코드\n"],
    },
    {
        "outputs": [{"text": ["출력 글\n"], "source": "출력 글"}],
        "source": '이름 = "문자열 값"  # 주석',
        "cell_type": "code",
    },
]


@pytest.mark.parametrize("ensure_ascii", [False, True])
@pytest.mark.parametrize("indent", [1, None])
def test_a_notebook_gives_its_cells_without_outputs(ensure_ascii, indent):
    text = json.dumps({"cells": CELLS}, ensure_ascii=ensure_ascii, indent=indent)
    assert blocks(text, "a.ipynb") == [
        ("heading", "제목"),
        ("paragraph", "않으면 안 됩니다"),
        ("string", "문자열 값"),
        ("comment", "주석"),
    ]
    assert (
        origin(text, "a.ipynb", "됩니다") == json.dumps("됩니다", ensure_ascii=ensure_ascii)[1:-1]
    )


def test_code_cells_are_in_the_language_of_the_kernel():
    cells = [{"cell_type": "code", "source": ["f() // 주석"]}]
    text = json.dumps({"cells": cells, "metadata": {"language_info": {"name": "scala"}}})
    assert blocks(text, "a.ipynb") == [("comment", "주석")]


def test_a_notebook_without_cells_is_read_as_json():
    assert texts('{"worksheets": [{"input": "옛 형식"}]}', "a.ipynb") == ["옛 형식"]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.properties", 'a="첫 값"\n'),
        ("a.properties", "a = '첫 \\\n  값'  \n"),
        ("a.properties", "a=“첫 값”"),
        ("a.ini", 'a = "첫\n  값"\n'),
        ("a.conf", 'message "첫 값";\n'),
        (".env", 'A="첫 값" \n'),
        ("strings.xml", '<string name="a">"첫 값"</string>'),
        ("strings.xml", '<item>\n  "첫 <xliff:g id="a">값</xliff:g>"\n</item>'),
        ("strings.xml", '<string><![CDATA["첫 값"]]></string>'),
    ],
)
def test_quotation_marks_around_a_whole_value_are_its_delimiters(name, text):
    [(kind, words)] = blocks(text, name)
    assert (kind, words.replace("_", "")) == ("string", "첫 값")


@pytest.mark.parametrize("value", ['"가"와 "나"', '그는 "가"', '"가"라고 했다'])
def test_a_quotation_inside_a_value_keeps_its_marks(value):
    assert texts(f"a={value}\n", "a.properties") == [value]
    assert texts(f"<string>{value}</string>", "strings.xml") == [value]
