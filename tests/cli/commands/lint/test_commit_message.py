import pytest
from old_repository import NEW_ERROR, write
from repositories import add_worktree, git
from systems import needs_symlinks

SCISSORS = "# ------------------------ >8 ------------------------\n"


@pytest.fixture
def check(lint, old, project):
    def run(message, *words):
        write(project / ".git/COMMIT_EDITMSG", message)
        ran = lint("--commit-message", "--json", *words, ".git/COMMIT_EDITMSG")
        return [(finding["line"], finding["column"]) for finding in ran.json["findings"]]

    return run


@pytest.mark.parametrize(
    "message",
    [
        "",
        "fix: 로그인 오류 수정\n",
        "설정 파일 읽기 오류 수정.\n\n- 캐시 제거\n- 로그 정리\n- 문서 보완\n",
        f"수정\n\n# {NEW_ERROR}#{NEW_ERROR}",
        f"수정\n\n{SCISSORS}+{NEW_ERROR}",
        f"수정\r\n\r\n{SCISSORS[:-1]}\r\n+{NEW_ERROR}",
        f"수정\n\nSee-also: {NEW_ERROR} {NEW_ERROR}Signed-off-by: 겷유 <a@b>\n\n# 주석\n",
        "수정\n\nCo-authored-by: 겷유 <a@b>\n\n둘째 커밋입니다.\n",
        f"수정\n\nSee-also: {NEW_ERROR}Refs: 12\n",
        f"수정\n\nSee-also: {NEW_ERROR}Signed-off-by: a\n(cherry picked from commit 12)\n",
        f"Merge remote-tracking branches 'a' and 'b'\n\n{NEW_ERROR}",
        f"Merge pull request #1 from a/b\n\n{NEW_ERROR}",
        f"Merge branch 'a'\n\n* a:\n  {NEW_ERROR}",
        f'Revert "{NEW_ERROR}\nThis reverts commit 1234.\n',
        f"fixup! {NEW_ERROR}",
        f"squash! {NEW_ERROR}",
    ],
)
def test_what_is_normal_or_not_the_authors_passes_even_under_strict(check, message):
    assert check(message, "--strict") == []


@pytest.mark.parametrize(
    ("message", "place"),
    [
        (NEW_ERROR, (1, 7)),
        (f"\n# 주석\nfix: {NEW_ERROR}", (3, 12)),
        (f"#12 {NEW_ERROR}", (1, 11)),
        (f"수정\n\n# 주석\n{NEW_ERROR}\nSigned-off-by: a\n", (4, 7)),
        (f"수정\n\nNote: {NEW_ERROR}\n끝입니다.\n", (3, 13)),
        (f"수정\n\n값을 고쳤습니다.\nAPI: {NEW_ERROR}", (4, 12)),
        (f"Merge commit 메시지 수정\n\n{NEW_ERROR}", (3, 7)),
        (f'Revert "수정"\n\n{NEW_ERROR}', (3, 7)),
    ],
)
def test_the_authors_text_is_checked_in_place(check, message, place):
    assert check(message) == [place]


@pytest.mark.parametrize("setting", [";", "auto"])
def test_gits_comment_mark_is_followed(check, project, setting):
    git(project, "config", "core.commentChar", setting)
    assert check(f"수정\n\n# {NEW_ERROR}\n; {NEW_ERROR}") == [(3, 9)]


def test_the_diff_may_be_in_any_encoding(lint, project):
    (project / "message").write_bytes(f"{NEW_ERROR}{SCISSORS}".encode() + b"+\xff\0")
    ran = lint("--commit-message", "message")
    assert ran.code == 1 and f"1 | {NEW_ERROR}  |           ^^^^^^^^^^\n" in ran.out
    assert ran.out.endswith("git commit --edit --file message\n")


def test_a_worktree_has_its_own_terms_and_no_speech_level(lint, old, project, home, monkeypatch):
    monkeypatch.chdir(tree := add_worktree(project, home / "tree"))
    write(tree / ".sprag.toml", '[korean]\nregister = "haeyo"\nterms = {"깃헙" = "깃허브"}')
    path = write(project / ".git/worktrees/tree/COMMIT_EDITMSG", "수정\n\n깃헙에 파일을 올린다.\n")
    found = lint("--commit-message", "--json", path).json["findings"]
    assert [finding["rule"] for finding in found] == ["term"]


@needs_symlinks
def test_a_link_out_of_the_project_is_refused(lint, project, home):
    (project / "message").symlink_to(write(home / "private", NEW_ERROR))
    assert "leads through a link" in lint("--commit-message", "message").err
