"""Names and code are neither reported nor fixed, and the prose beside them is."""

# korean-lint: off
import pytest
from checking import PASSIVE

pytestmark = pytest.mark.parametrize("by_folder", [False, True])

WIKI_LINK = "자세한 내용은 [[화면에 보여지는 항목]] 문서를 봅니다.\n"
HIGHLIGHT = "예제입니다.\n\n{% highlight python %}\nlabel = 보여진값\n{% endhighlight %}\n"


@pytest.fixture
def lint(sprag, project, by_folder):
    def run(name, text, *options):
        (project / name).write_bytes(text.encode())
        return sprag("korean", "lint", "." if by_folder else name, *options)

    return run


@pytest.mark.parametrize(
    ("name", "text"),
    [
        *((name, WIKI_LINK) for name in ("a.md", "a.txt", "a.org", "a.wiki")),
        ("a.py", f"# {WIKI_LINK}"),
        ("a.org", "자세한 내용은 [[화면에 보여지는 항목][여기]]에 있습니다.\n"),
        ("a.md", "설명은 docs/보여지는-항목.md 파일에 있습니다.\n"),
        *((name, HIGHLIGHT) for name in ("a.md", "a.html", "a.liquid")),
    ],
)
def test_a_name_or_code_is_left_alone(lint, project, name, text):
    assert lint(name, text, "--json").json["findings"] == []
    assert lint(name, text, "--fix", "--unsafe-fixes").code == 0
    assert (project / name).read_bytes() == text.encode()


@pytest.mark.parametrize(
    ("name", "form"),
    [
        ("a.md", '=== "리눅스"\n\n    {}\n'),
        ("a.txt", "[[안내|{}]]\n"),
        ("a.org", "[[안내][{}]]\n"),
        ("a.txt", "[[ 닫지 않은 괄호 뒤에서 {}\n"),
        ("a.lua", "--[[ {} ]]\n"),
        ("a.lua", "text = [[{}]]\n"),
        ("a.cmake", "#[[ {} ]]\n"),
        ("a.cmake", "#[==[\n{}\n]==]\n"),
        ("a.sh", "#[[ -f a ]] && echo {}\n"),
        ("a.liquid", "{{% if ready %}}<p>{}</p>{{% endif %}}\n"),
        ("a.liquid", "{{% comment %}}{}{{% endcomment %}}\n"),
        ("quoted.properties", 'message="{}"\n'),
        ("strings.xml", '<resources><string name="a">"{}"</string></resources>\n'),
    ],
)
def test_prose_inside_markup_is_checked(lint, name, form):
    found = lint(name, form.format(PASSIVE.strip()), "--json").json["findings"]
    assert [finding["rule"] for finding in found] == ["double-passive"]


@pytest.mark.parametrize("options", [(), ("--fix",)])
@pytest.mark.parametrize("name", ["a.rtf", "a.txt", "LICENSE"])
def test_rtf_is_named_whatever_the_file_is_called(lint, name, options):
    ran = lint(name, r"{\rtf1\ansi\ansicpg949 \'b0\'e1\par}", *options)
    assert f"{name} is in a format that sprag cannot read: RTF" in ran.out + ran.err
    assert "No findings" not in ran.out
