import unicodedata

import pytest
from reading import texts


@pytest.mark.parametrize("name", ["a.md", "a.txt", "a.rst", "a.html"])
@pytest.mark.parametrize(
    "path",
    [
        "docs/보여지는-항목.md",
        "보여지는_항목.v2.PDF",
        "문서/안내/보여지는.hwp",
        "보여지는/index.html",
        "./보여지는",
        "~/문서/보여지는",
        "/home/사용자/보여지는",
        "docs/보여지는-항목",
        "notes/보여지는/",
        "conf/보여지는.plist",
        "Übersicht-für-gäng.txt",
        "src/menü",
        "docs/가이드(보여지는-항목).md",
        "보여지는항목(최종).hwp",
        "[보여지는]_보고서.pdf",
        "app/(보여지는)/[id]/page.tsx",
        "content/ko/보여지는-항목",
        "wiki/ko/보여지는",
        "wiki/보여지는-항목",
        "보여지는.lua",
        "보여지는.tf",
        "보여지는.env",
        "보여집니다.parquet",
        "menü.lua",
        unicodedata.normalize("NFD", "docs/보여지는.md"),
    ],
)
def test_a_path_is_not_prose(path, name):
    assert texts(f"앞 {path} 뒤 ({path}), {path}.", name) == ["앞 _ 뒤 (_), _."]


@pytest.mark.parametrize("path", [r"C:\문서\보여지는", r"\\서버\보여지는", r"문서\보여지는.txt"])
def test_nor_is_a_windows_path(path):
    assert texts(f"앞 {path} 뒤", "a.txt") == ["앞 _ 뒤"]


def test_what_is_attached_to_a_path_stays():
    text = "경로:안내.md에서의 docs/안내/api에서의 docs/api에서의 개요.rst를"
    assert texts(text, "a.md") == ["경로:_에서의 _에서의 docs/api에서의 _를"]


@pytest.mark.parametrize(
    "prose",
    [
        "입력/출력",
        "docs/에서의 소리는 /ㄱ/이다",
        "읽기/쓰기가 보여집니다.",
        "생성/수정/삭제되어집니다",
        "입력 /출력, 입력/ 출력",
        "on/off로, CI/CD에서의, input/출력",
        "und/oder, gäng/öppe, ein-/ausschalten, z.B.für",
        "보여집니다.API는 보여집니다.C언어는 보여집니다.Go는",
        "보여집니다.Node.js는",
        "보여집니다...md는",
        "Node.js에서의 1/2만큼 3.7에서",
        "React/Vue.js에서의",
        "보여집니다.Next 보여집니다.npm을 schön.aber rot/blau/grün rect/line/타원",
        "보여집니다(a.md 참고) 보여집니다(a.md). README.md에 보여집니다",
        "a.md(보여집니다) docs/api(보여집니다). 입력/출력(보여집니다).Next",
        "client/server-side에서의 버전1.5x로",
    ],
)
def test_slashes_and_full_stops_in_prose_hide_nothing(prose):
    assert texts(prose, "a.md") == [prose]
