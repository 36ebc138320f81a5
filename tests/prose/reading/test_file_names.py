import pytest

from sprag.prose.reading.file_names import is_document, is_skipped, is_skipped_folder, unread_format


@pytest.mark.parametrize(
    "path",
    [
        "node_modules/a/README.md",
        "app\\.venv\\a.py",
        "lib/site-packages/a.py",
        "Vendor/a.go",
        ".git/COMMIT_EDITMSG",
        "a.egg-info/PKG-INFO",
        "package-lock.json",
        "pnpm-lock.yaml",
        "Cargo.lock",
        "dist/app.min.js",
        "LOGO.PNG",
        "logo.svg",
    ],
)
def test_dependencies_and_generated_files_are_skipped(path):
    assert is_skipped(path)


@pytest.mark.parametrize(
    "path",
    [
        "dist/a.js",
        "build/a.html",
        "README",
        "vendor",
        "vendor.md",
        "docs/pods/a.md",
        ".github/a.md",
    ],
)
def test_a_project_s_own_files_are_not(path):
    assert not is_skipped(path)


def test_folders_are_judged_by_name():
    assert is_skipped_folder("__pycache__")
    assert not is_skipped_folder("dist")


@pytest.mark.parametrize(
    "path", ["a.MD", "docs/a.rst", "a.txt", "a.html", "README", "README.ko", "-"]
)
def test_documents(path):
    assert is_document(path)


@pytest.mark.parametrize("path", ["a.py", "ko.json", "Makefile", "notes.py", "CMakeLists.txt"])
def test_other_files_are_no_documents(path):
    assert not is_document(path)


@pytest.mark.parametrize(
    ("path", "title"),
    [
        ("a.rtf", "RTF"),
        ("문서\\보고서.v2.DOCX", "Word"),
        ("a.hwpx", "HWP"),
        ("docs/a.pdf", "PDF"),
        ("a.odt", "OpenDocument"),
        ("a.pdf.md", ""),
        ("a.pdf/notes", ""),
        ("docs/.pages", ""),
        ("a.png", ""),
        ("-", ""),
    ],
)
def test_a_document_format_that_cannot_be_read_is_named(path, title):
    assert unread_format(path) == title
