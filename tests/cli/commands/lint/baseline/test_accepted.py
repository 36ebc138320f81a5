"""`--write-baseline` and `--baseline`."""

import json
import os
import unicodedata

import pytest
from checking import BERNESE, ZURICH
from old_repository import CLEAN, NEW_ERROR, NINE_ERRORS, append, commit, habits, places, write
from repositories import git
from systems import needs_symlinks

from sprag.cli.commands.lint.baseline.baseline_file import Entry, read_entries, write_entries

FILE = "accepted.json"


@pytest.fixture
def accept(lint):
    def run(*words):
        ran = lint("--write-baseline", FILE, *words or ".")
        assert ran.code == 0, ran.err
        return ran

    return run


@pytest.fixture
def new(lint):
    return lambda *words: places(lint("--baseline", FILE, "--json", *words or "."))


@pytest.fixture
def file(project):
    return project / FILE


def entries(file):
    return json.loads(file.read_bytes())["findings"]


def test_accepted_findings_are_hidden_and_counted(lint, accept, old):
    assert f"Checked 1 file. Accepted 9 findings in {FILE}." in accept().out
    ran = lint("--baseline", FILE, ".")
    assert ran.code == 0
    assert ran.out == f"No findings in 1 file.\nNot shown: 9 findings accepted in {FILE}.\n"


def test_version_1_is_written_and_read(accept, new, old, file):
    write(old, "# 제목\n\n첫 문장입니다. 그 결과가 **화면**에 보여집니다. 끝입니다.\n")
    accept()
    assert file.read_text("utf-8") == (
        '{\n  "version": 1,\n  "kind": "sprag lint baseline",\n  "findings": [\n'
        '    {"path": "old.md", "pack": "korean", "rule": "double-passive", '
        '"match": "보여집니다", "before": "그 결과가 화면에", "after": ""}\n  ]\n}\n'
    )
    assert new() == []
    assert file.stat().st_mode == old.stat().st_mode


@pytest.mark.parametrize(
    "change",
    [
        lambda text: CLEAN + "\n" + text,
        lambda text: "\n\n".join(reversed(text.split("\n\n"))),
        lambda text: text.replace(" ", "\n"),
        lambda text: text.replace("\n\n", f" {CLEAN}\n"),
        lambda text: "- " + text.strip().replace("\n\n", "\n- "),
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: unicodedata.normalize("NFD", text),
    ],
    ids=["shifted", "reordered", "wrapped", "continued", "listed", "windows", "decomposed"],
)
def test_moving_text_changes_neither_the_result_nor_the_file(accept, new, old, file, change):
    accept()
    first = file.read_bytes()
    write(old, change(NINE_ERRORS))
    assert new() == []
    file.unlink()
    accept()
    assert file.read_bytes() == first


def test_a_rewrapped_comment_stays_accepted(accept, new, project):
    write(project / "a.py", "# 결과가 화면에 보여지는 값\nx = 1\n")
    accept()
    write(project / "a.py", "def f():\n    # 결과가 화면에\n    # 보여지는\n    # 값\n    x = 1\n")
    assert new() == []


def test_an_edited_sentence_stays_accepted(accept, new, old):
    accept()
    write(old, NINE_ERRORS.replace("그림이", "이제 그림이 크게"))
    assert new() == []


def test_the_same_fault_in_a_new_sentence_is_the_one_reported(accept, new, old):
    accept()
    write(old, NEW_ERROR + "\n" + NINE_ERRORS)
    assert new() == [("old.md", 1)]
    write(old, NEW_ERROR + "\n" + NINE_ERRORS.replace("그림이 보여집니다", "그림이 보입니다"))
    assert new() == [("old.md", 1)]


def test_a_mended_finding_hides_no_new_one_that_shares_a_word(accept, new, old, project):
    write(project / ".sprag.toml", '[korean]\nregister = "hamnida"')
    write(old, "여기서 값을 확인할 수 있다.\n")
    accept()
    write(old, "여기서 값을 확인할 수 있습니다.\n\n파일도 지울 수 있다.\n")
    assert new() == [("old.md", 3)]
    write(old, "여기서 이름을 확인할 수 있다.\n")
    assert new() == []


def test_a_copy_of_an_accepted_sentence_is_new(accept, new, old, project):
    accept()
    write(old, "상태가 보여집니다.\n\n" + NINE_ERRORS)
    assert new() == [("old.md", 19)]
    assert new("--since", "HEAD", ".") == [("old.md", 1)]
    write(project / "copy.md", NINE_ERRORS)
    assert len(new("copy.md")) == 9


def test_a_renamed_file_keeps_its_entries(lint, accept, new, old, project):
    accept()
    old.unlink()
    write(project / "a.md", NINE_ERRORS + NEW_ERROR)
    write(project / "b.md", "상태가 보여집니다.\n")
    assert new() == [("a.md", 19), ("b.md", 1)]
    assert lint("--baseline", FILE, "--json", ".").json["baseline"]["unused"] == 0


def test_new_habits_do_not_bring_back_accepted_ones(lint, accept, old):
    write(old, habits(3))
    assert lint(".").code == 0
    accept()
    append(old, habits(1, 3))
    assert lint(".").code == 1
    ran = lint("--baseline", FILE, "--json", ".")
    assert (ran.code, places(ran)) == (0, [("old.md", 7)])


def test_a_habit_that_was_too_rare_to_report_stays_old(lint, accept, new, old):
    write(old, "파일을 읽으면 → 값이 바뀝니다.\n\n")
    assert "Accepted 0 findings" in accept().out
    assert "no longer has" not in lint("--baseline", FILE, ".").out
    append(old, "문을 열면 → 불이 켜집니다.\n\n창을 닫으면 → 방이 조용합니다.\n")
    assert ("old.md", 1) in places(lint("--json", "."))
    assert new() == [("old.md", 3), ("old.md", 5)]


def test_mending_a_finding_uncovers_no_old_one_past_a_limit(lint, accept, new, old):
    lines = [f"{name} 를 엽니다.\n\n" for name in ("API", "CPU", "GPU", "SDK", "IDE", "CLI")]
    write(old, "".join(lines))
    assert 0 < len(places(lint("--json", "."))) < len(lines)
    accept()
    write(old, "".join(lines[1:]))
    assert new() == []


def test_old_findings_use_up_no_limit(lint, accept, new, old):
    lines = [f"{name} 를 엽니다.\n\n" for name in ("API", "CPU", "GPU", "SDK", "IDE")]
    write(old, "".join(lines))
    accept()
    write(old, "".join(reversed(lines)) + "URL 을 닫습니다.\n")
    report = lint("--baseline", FILE, "--json", ".")
    assert places(report) == [("old.md", 11)]
    assert (report.json["hidden"]["baseline"], report.json["baseline"]["unused"]) == (3, 0)


def test_entries_that_are_no_longer_needed_are_counted(lint, accept, old, project, file):
    write(project / "gone.md", NEW_ERROR)
    write(project / "ignored.md", NEW_ERROR)
    accept()
    (project / "gone.md").unlink()
    write(project / ".sprag.toml", 'ignore = ["ignored.md"]')
    write(old, NINE_ERRORS.replace("보여집니다", "보입니다", 2))
    ran = lint("--baseline", FILE, ".")
    assert (
        ran.code == 0
        and "The baseline still lists 4 findings that the text no longer has" in ran.out
    )
    assert "lists 2 findings" in lint("--baseline", FILE, "old.md").out
    assert "0 added, 4 removed" in accept().out
    assert len(entries(file)) == 7


def test_other_paths_and_packs_keep_their_entries(sprag, lint, accept, new, old, project, file):
    write(project / "docs/a.md", NEW_ERROR)
    write(project / "docs/b.md", f"{BERNESE}\n{ZURICH}")
    accept()
    assert sprag("bern", "lint", "--write-baseline", FILE, ".").code == 0
    others = len(entries(file)) - 1
    write(project / "docs/a.md", CLEAN)
    counts = accept("--json", "docs").json["baseline"]
    assert (counts["accepted"], counts["removed"], counts["kept"]) == (0, 1, others)
    assert new() == places(sprag("bern", "lint", "--baseline", FILE, "--json", ".")) == []
    assert sprag("bern", "lint", ".").code == 1


def test_a_file_that_cannot_be_read_keeps_its_entries(lint, accept, old, project, file):
    name = unicodedata.normalize("NFD", "문서.md")
    broken = old.rename(write(project / "한글" / name, ""))
    write(project / "fine.md", CLEAN)
    accept()
    broken.write_bytes(b"\0\xff")
    assert lint("--write-baseline", FILE, ".").code == 1
    assert [entry["path"] for entry in entries(file)] == ["한글/문서.md"] * 9


def test_the_file_is_the_same_from_any_folder(lint, old, project, monkeypatch):
    write(project / "docs" / os.fsdecode(b"\xff.md"), NEW_ERROR)
    lint("--write-baseline", "ci/one.json", ".")
    monkeypatch.chdir(project / "docs")
    lint("--write-baseline", "../ci/two.json", ".", old)
    assert (project / "ci/one.json").read_bytes() == (project / "ci/two.json").read_bytes()
    assert entries(project / "ci/one.json")[-1]["path"] == "../old.md"
    assert lint("--baseline", "../ci/one.json", "..").code == 0


def test_two_branches_merge_their_changes(accept, new, old, project):
    accept()
    commit(project)
    git(project, "branch", "other")
    for branch, thing in (("other", "결과가"), ("main", "이름이")):
        git(project, "switch", branch)
        write(old, NINE_ERRORS.replace(f"{thing} 보여집니다", f"{thing} 보입니다"))
        accept()
        commit(project)
    git(project, "merge", "other", "-m", "a")
    assert (new(), len(entries(project / FILE))) == ([], 7)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_baseline_saved_elsewhere_is_read_and_left_alone(lint, accept, new, old, file, encoding):
    accept()
    text = unicodedata.normalize("NFD", file.read_text("utf-8"))
    raw = write(file, text.replace("\n", "\r\n"), encoding).read_bytes()
    assert new() == []
    accept()
    lint("--fix", "--unsafe-fixes", ".", FILE)
    assert file.read_bytes() == raw


def test_decomposed_letters_may_be_written_as_escapes(accept, new, old, file):
    accept()
    write(file, json.dumps(json.loads(unicodedata.normalize("NFD", file.read_text("utf-8")))))
    assert new() == []


def test_an_accent_after_an_escape_does_not_join_it(file):
    entry = Entry("a\t\u0307.md", "korean", "a", "b", "", "")
    write_entries(str(file), [entry])
    assert read_entries(str(file)) == [entry]


def test_an_empty_baseline_is_called_empty(lint, old, file):
    write(file, "\n")
    assert "it is empty" in lint("--baseline", FILE, ".").err


def test_a_dry_run_writes_nothing(accept, old, file):
    assert "Would accept 9 findings" in accept("--dry-run", ".").out
    assert not file.exists()


def test_no_baseline_is_written_if_nothing_could_be_read(lint, file):
    assert lint("--write-baseline", FILE, "dcos").code == 1
    assert not file.exists()


def test_only_new_findings_are_fixed(lint, accept, old):
    accept()
    write(old, NEW_ERROR + "\n" + NINE_ERRORS)
    assert lint("--baseline", FILE, "--fix", ".").code == 0
    assert old.read_text("utf-8") == "새 알림도 보입니다.\n\n" + NINE_ERRORS


def test_fixing_comes_before_accepting(accept, old, file):
    append(old, "# 보여지는 값\n")
    assert "Fixed 9 findings." in accept("--fix", ".").out
    assert [entry["match"] for entry in entries(file)] == ["보여지는"]


HEAD = '{"version": 1, "kind": "sprag lint baseline", "findings": '


@pytest.mark.parametrize("option", ["--baseline", "--write-baseline"])
@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (NEW_ERROR, "is not a baseline"),
        ('{"version": 1, "findings": []}', "is not a baseline"),
        (HEAD.replace("1", "2") + "{}}", "newer sprag"),
        (HEAD + "[\n{},\n]}", "is not valid JSON"),
        (HEAD + "[" * 100_000, "is not valid JSON"),
        (HEAD + "[\n<<<<<<< HEAD\n=======\n>>>>>>> b\n]}", "merge conflict on line 2"),
        ("// ours\n" + HEAD + "[]}", "line 1 is not valid JSON"),
        (f"[{HEAD}[]}}]", "not a JSON object"),
        (HEAD + "null}", "a list of `findings`"),
        (HEAD + "[3]}", "entry 1 is not an object"),
        (HEAD + '[{"path": 3}]}', "entry 1 has no text for `path`"),
    ],
    ids=range(11),
)
def test_any_other_file_is_refused_and_stays(lint, old, file, option, text, cause):
    write(file, text)
    ran = lint(option, FILE, "--fix", ".")
    assert (ran.code, len(ran.err.splitlines())) == (1, 2) and cause in ran.err
    assert (file.read_text("utf-8"), old.read_text("utf-8")) == (text, NINE_ERRORS)


def test_a_missing_or_unwritable_baseline_is_an_error(lint, accept, old, file):
    assert "create it with --write-baseline" in lint("--baseline", FILE, ".").err
    assert "is a folder" in lint("--write-baseline", ".", "old.md").err
    assert "is a folder" in lint("--write-baseline", "ci/", "old.md").err
    accept()
    file.chmod(0o444)
    append(old, NEW_ERROR)
    assert "read-only" in lint("--write-baseline", FILE, ".").err


@needs_symlinks
@pytest.mark.parametrize("option", ["--baseline", "--write-baseline"])
def test_a_link_out_of_the_project_is_refused(lint, old, file, home, option):
    file.symlink_to(home / "elsewhere")
    assert "leads through a link" in lint(option, FILE, "old.md").err
    assert not (home / "elsewhere").exists()
