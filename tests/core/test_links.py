import pytest
from systems import needs_symlinks

from sprag.core import links


@pytest.fixture
def repository(tmp_path):
    (tmp_path / "repo" / ".git").mkdir(parents=True)
    (tmp_path / "repo" / "docs").mkdir()
    return tmp_path / "repo"


@needs_symlinks
@pytest.mark.parametrize("target", ["../../.netrc", "../../repo-two/a.md", "../.git/config"])
def test_a_link_out_of_the_project_or_into_git_is_refused_with_both_paths(repository, target):
    link = repository / "docs" / "a.md"
    link.symlink_to(target)
    with pytest.raises(links.OutsideLinkError) as refusal:
        links.check_inside(link, repository)
    assert str(link) in refusal.value.cause and str(link.resolve()) in refusal.value.cause
    with links.following_links():
        links.check_inside(link, repository)


@needs_symlinks
def test_a_linked_folder_leads_out_too_even_to_another_repository(
    repository, tmp_path, monkeypatch
):
    (tmp_path / "other" / ".git").mkdir(parents=True)
    (repository / "more").symlink_to(tmp_path / "other")
    monkeypatch.chdir(repository)
    assert links.way_out("more/a.md", links.project_of("more/a.md")) == f"{tmp_path}/other/a.md"


@needs_symlinks
def test_a_link_may_go_anywhere_in_the_repository(repository):
    (repository / "docs" / "a.md").symlink_to("../README.md")
    assert not links.way_out(repository / "docs" / "a.md", repository / "docs")


@needs_symlinks
def test_the_project_itself_may_be_reached_through_a_link(repository, tmp_path):
    (tmp_path / "alias").symlink_to(repository)
    assert not links.way_out(tmp_path / "alias" / "a.md", tmp_path / "alias")


@needs_symlinks
def test_a_home_folder_under_git_does_not_make_its_files_the_projects(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    (tmp_path / ".git").mkdir()
    (project := tmp_path / "unpacked").mkdir()
    (project / "a.md").symlink_to("../.netrc")
    monkeypatch.chdir(tmp_path)
    assert links.way_out(project / "a.md", links.project_of(project / "a.md"))


def test_a_file_named_from_another_folder_is_not_outside(repository, tmp_path, monkeypatch):
    monkeypatch.chdir(repository)
    assert not links.way_out(tmp_path / "a.md", links.project_of(tmp_path / "a.md"))


@needs_symlinks
def test_a_link_must_not_lead_from_one_clone_to_the_next(repository, tmp_path):
    (repository / ".gitignore").symlink_to("../other/.env")
    assert links.way_out(repository / ".gitignore", tmp_path) == f"{tmp_path}/other/.env"
