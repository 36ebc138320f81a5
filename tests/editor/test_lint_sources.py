"""The server follows .sprag.toml, the choices and the overlays."""

import pytest
from editing import BAD, codes, hover, started, wait_for_codes
from packs import write_pack
from systems import windows_only

from sprag.config import paths

OFF = '[levels]\ndouble-passive = "off"\n'
FOUND = ["double-passive"]


def test_changes_arrive_though_the_editor_watches_nothing(editor, project):
    (project / "docs").mkdir()
    uri = (project / "docs/문서.md").as_uri()
    outer, inner = project / ".sprag.toml", project / "docs/.sprag.toml"
    assert codes(editor.open(uri, BAD)) == FOUND
    for change, expected in [
        (lambda: outer.write_text(OFF), []),
        (lambda: inner.write_text("version = 1"), FOUND),
        (lambda: inner.write_text('ignore = ["문서.md"]', "utf-8"), []),
        (lambda: (inner.unlink(), outer.unlink()), FOUND),
    ]:
        change()
        wait_for_codes(editor, uri, expected)
    assert editor.params_of("client/registerCapability") == []


def test_an_editor_that_watches_files_is_asked_to(project, uri):
    watching = {"workspace": {"didChangeWatchedFiles": {"dynamicRegistration": True}}}
    with started(project, capabilities=watching) as editor:
        editor.open(uri, BAD)
        (asked,) = editor.params_of("client/registerCapability")[0]["registrations"]
        assert {"globPattern": "**/.sprag.toml"} in asked["registerOptions"]["watchers"]
        (project / ".sprag.toml").write_text(OFF)
        event = {"uri": (project / ".sprag.toml").as_uri(), "type": 1}
        editor.notify("workspace/didChangeWatchedFiles", {"changes": [event]})
        hover(editor, "untitled:other", 0, 0)
        assert editor.shown[uri]["diagnostics"] == []


@pytest.mark.parametrize(
    ("toml", "said"),
    [("[levels", "not valid TOML"), ('levels = {dubble-passive = "off"}', "Did you mean")],
)
def test_a_faulty_file_is_shown_once_and_the_lint_goes_on(editor, project, uri, toml, said):
    (config := project / ".sprag.toml").write_text(toml)
    assert codes(editor.open(uri, BAD)) == codes(editor.change(uri, f"{BAD} ")) == FOUND
    assert codes(editor.open((project / "other.md").as_uri(), BAD)) == FOUND
    (message,) = editor.params_of("window/showMessage")
    (shown,) = editor.shown[config.as_uri()]["diagnostics"]
    assert said in message["message"] and said in shown["message"] and shown["severity"] == 1
    assert editor.open(config.as_uri(), f"{toml}\n# {BAD}", "toml")[0] == shown
    config.write_text(OFF)
    wait_for_codes(editor, config.as_uri(), [])
    assert editor.shown[uri]["diagnostics"] == []


def test_the_sound_keys_of_a_faulty_file_hold(editor, project, uri):
    (config := project / ".sprag.toml").write_text(f"colour = 1\n{OFF}")
    assert editor.open(uri, BAD) == []
    wait_for_codes(editor, config.as_uri(), [None])
    editor.notify("textDocument/didClose", {"textDocument": {"uri": uri}})
    wait_for_codes(editor, config.as_uri(), [])


def test_the_choices_are_followed_and_a_fault_in_them_is_shown(editor, uri, sprag):
    assert editor.open(uri, "그러나, 답이 없었다.")[0]["severity"] == 3
    sprag("korean", "lint", "strict", "on")
    editor.wait(lambda: editor.shown[uri]["diagnostics"][0]["severity"] == 1)
    paths.choices_file().write_text("[packs")
    wait_for_codes(editor, paths.choices_file().as_uri(), [None])
    assert editor.shown[uri]["diagnostics"][0]["severity"] == 1


@windows_only
def test_a_fault_is_shown_in_the_open_file_however_the_editor_spells_its_drive(editor, uri):
    paths.config_folder().mkdir(parents=True)
    paths.choices_file().write_text("[packs")
    editor.open(uri, BAD)
    drive, rest = paths.choices_file().as_uri().removeprefix("file:///").split(":")
    editor.open(as_vs_code := f"file:///{drive.lower()}%3A{rest}", "[packs", "toml")
    wait_for_codes(editor, as_vs_code, [None])
    assert "not valid TOML" in editor.shown[as_vs_code]["diagnostics"][0]["message"]


def test_a_new_overlay_is_followed(editor, uri, home):
    text = "Chasch mer säge, werum dä Test gäng no nöd louft?"
    assert codes(editor.open(uri, text)) == ["zurich-form"]
    (memory := home / ".claude/projects/one/memory").mkdir(parents=True)
    (memory / "berndeutsch-schrybwys.md").write_text("Schryb `nöd`.", "utf-8")
    wait_for_codes(editor, uri, [])


def test_a_broken_pack_is_named_and_the_others_work(editor, uri):
    write_pack("plain", toml="title = 3")
    assert codes(editor.open(uri, BAD)) == FOUND
    editor.wait(lambda: editor.params_of("window/showMessage"))
    assert "`title` must be a string" in editor.params_of("window/showMessage")[0]["message"]
