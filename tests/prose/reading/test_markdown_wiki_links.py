import pytest
from reading import texts


@pytest.mark.parametrize(
    ("line", "prose"),
    [
        ("[[쪽 이름]]을, [[쪽#절]]을", ["_을, _을"]),
        ("![[그림 이름.png]] ![[그림|삼백]]", ["_ _"]),
        ("[[쪽 이름|**보이는** 글]]을", ["보이는 글을"]),
        ("[[[초안] 쪽]] [[쪽 [둘]]] [[쪽|[새] 글]]", ["_ _ [새] 글"]),
        ("| [[[초안] 쪽|글]] | [[1, 2], 말 [3]] |", ["글", "[[1, 2], 말 [3]]"]),
        ("[[쪽]](덧붙임) [[일]](a.md)", ["_(덧붙임) [일]"]),
        ("| [[쪽\\|글]] | [[쪽|말]] |", ["글", "말"]),
    ],
)
def test_a_wiki_link_is_a_name_and_its_label_is_prose(line, prose):
    assert texts(line, "a.md") == prose
