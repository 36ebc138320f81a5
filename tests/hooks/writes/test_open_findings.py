"""What `stats` counts as reported and as fixed."""

import itertools
import json
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from checking import PASSIVE, PLAIN
from packs import SURE
from running import hook_command, payload, spawn
from systems import make_link, run_bash

from sprag.config import paths

OTHER = "이 값은 밤에 처리되어집니다.\n"
SAME_MATCH = "오류가 창에 보여집니다.\n"
_calls = itertools.count()


@pytest.fixture(autouse=True)
def korean(sprag):
    sprag("korean", "on")


def tool_call(tool, given, response=None):
    fields = {"tool_name": tool, "tool_input": given, "tool_response": response}
    return {**fields, "tool_use_id": f"call-{next(_calls)}"}


class Model:
    def __init__(self, hook):
        self._hook = hook

    def use(self, *call):
        return self._hook("PostToolUse.Write", **tool_call(*call))

    def write(self, text, name="a.md"):
        path = Path(name).absolute()
        earlier = path.read_text("utf-8") if path.exists() else None
        path.write_text(text, "utf-8")
        given = {"file_path": str(path), "content": text}
        return self.use("Write", given, {"originalFile": earlier})

    def edit(self, old, new):
        earlier = Path("a.md").read_text("utf-8")
        Path("a.md").write_text(earlier.replace(old, new, 1), "utf-8")
        given = {"file_path": "a.md", "old_string": old, "new_string": new}
        return self.use("Edit", given, {"originalFile": earlier})

    def bash(self, command):
        run_bash(command)
        return self.use("Bash", {"command": command})

    def heredoc(self, text):
        return self.bash(f"cat > a.md <<'END'\n{text}END")


@pytest.fixture
def model(hook):
    return Model(hook)


@pytest.fixture
def counted(sprag):
    def count(rule="double-passive"):
        return tuple(sprag("korean", "stats", "--json").json["rules"].get(rule, {}).values())

    return count


@pytest.mark.parametrize("way", [Model.write, Model.heredoc])
@pytest.mark.parametrize("text", [PLAIN, "Only English.\n", ""])
def test_a_finding_is_fixed_once_whatever_replaces_it(model, counted, way, text):
    model.write(PASSIVE)
    assert counted() == (1, 0)
    way(model, text), way(model, text)
    assert counted() == (1, 1)


def test_each_edit_fixes_only_its_own_part(model, counted):
    model.write(f"{PASSIVE}\n{OTHER}\n{SAME_MATCH}\n{PLAIN}")
    model.edit("저장했습니다", "읽었습니다")
    assert counted() == (3, 0)
    model.edit("보여집니다", "보입니다")
    assert counted() == (3, 1)
    model.bash("sed -i.old 's/처리되어집니다/처리됩니다/' a.md")
    assert counted() == (3, 2)


def test_a_fix_counts_after_writes_that_kept_the_finding(model, counted):
    model.write(PASSIVE), model.write(f"{PASSIVE}\n{PLAIN}"), model.write(PLAIN)
    assert counted() == (1, 1)


@pytest.mark.parametrize("name", ["a.md", "'./a.md'", '"$PWD/a.md"', "a'.'md", "link.md"])
def test_an_english_heredoc_fixes_a_file_however_it_is_named(model, counted, monkeypatch, name):
    monkeypatch.setenv("PWD", str(Path.cwd()))
    model.write(PASSIVE)
    make_link(Path("link.md"), "a.md")
    model.bash(f"cat > {name} <<'END'\nOnly English.\nEND")
    assert counted() == (1, 1)


def test_an_english_heredoc_fixes_a_file_in_another_folder(model, counted):
    Path("docs").mkdir()
    model.write(PASSIVE, "docs/a.md")
    model.bash("(cd docs && cat > a.md <<'END'\nOnly English.\nEND\n)")
    assert counted() == (1, 1)


@pytest.mark.parametrize(("name", "is_parsed"), [("a.md", True), ("b.md", False)])
def test_open_findings_load_the_parser_only_for_their_own_file(model, name, is_parsed):
    model.write(PASSIVE)
    call = tool_call("Bash", {"command": f"cat > {name} <<'END'\nOnly English.\nEND"})
    python, *words = hook_command("PostToolUse")
    ran = spawn([python, "-X", "importtime", *words], payload("PostToolUse.Bash", **call))
    assert ("shell.written_files" in ran.err) is is_parsed


def test_a_failure_in_counting_costs_no_pack_its_answer(sprag, hook, model, monkeypatch):
    sprag("bern", "on")
    hook("UserPromptSubmit", prompt=SURE)
    monkeypatch.setattr("sprag.hooks.writes.open_findings.follow", lambda *_: 1 / 0)
    told = model.write(f"{PASSIVE}\nDas isch nöd guet, u i ha gäng no nüt gseh.\n").out
    assert "[double-passive]" in told and "[zurich-form]" in told


def test_a_kept_finding_counts_once_wherever_it_moves(model, counted):
    for text in (PASSIVE, PASSIVE, f"{PLAIN}\n{PASSIVE}", SAME_MATCH):
        assert "double-passive" in model.heredoc(text).out
    assert counted() == (1, 0)


@pytest.mark.parametrize("way", [Model.write, Model.heredoc])
def test_a_further_finding_and_one_that_comes_back_are_new(model, counted, way):
    way(model, PASSIVE), way(model, f"{PASSIVE}\n{SAME_MATCH}")
    assert counted() == (2, 0)
    way(model, OTHER)
    assert counted() == (3, 2)
    way(model, PASSIVE)
    assert counted() == (4, 3)


def test_older_text_and_other_files_are_no_fix(model, counted):
    Path("a.md").write_text(f"{OTHER}\n{PLAIN}", "utf-8")
    model.edit(PLAIN, PASSIVE)
    model.edit(OTHER, PLAIN), model.write(PLAIN, "b.md")
    assert counted() == (1, 0)


@pytest.mark.parametrize(
    ("line", "config"),
    [
        ("<!-- korean-lint: off -->", ""),
        ("<!-- korean-lint: ignore-next-line -->", ""),
        ("", 'allow = ["보여집니다"]'),
        ("", 'ignore = ["a.md"]'),
        ("", 'levels = { double-passive = "off" }'),
    ],
)
def test_a_silenced_finding_is_not_fixed(model, counted, line, config):
    model.write(PASSIVE)
    Path(".sprag.toml").write_text(config, "utf-8")
    assert "[double-passive]" not in model.heredoc(f"{line}\n{PASSIVE}").out
    assert counted() == (1, 0)


def test_a_fix_counts_beside_a_silenced_twin(model, counted):
    model.write(f"{PASSIVE}\n<!-- korean-lint: ignore-next-line -->\n{SAME_MATCH}")
    model.edit(PASSIVE, PLAIN)
    assert counted() == (1, 1)


def test_a_term_that_the_team_drops_is_not_fixed(model, counted):
    Path(".sprag.toml").write_text('[korean.terms]\n"깃헙" = "깃허브"', "utf-8")
    model.write("깃헙을 씁니다.\n"), model.write("깃헙에 올립니다.\n", "b.md")
    model.write("깃허브에 올립니다.\n", "b.md")
    Path(".sprag.toml").unlink()
    model.heredoc("깃헙을 씁니다.\n")
    assert counted("term") == (2, 1)


def test_deleting_another_cell_of_a_notebook_is_no_fix(model, counted):
    def notebook(*texts):
        cells = [{"cell_type": "markdown", "source": [text]} for text in texts]
        return json.dumps({"cells": cells, "nbformat": 4}, ensure_ascii=False)

    model.write(notebook(PASSIVE, PLAIN), "a.ipynb")
    for left, expected in (([PASSIVE], (1, 0)), ([], (1, 1))):
        Path("a.ipynb").write_text(notebook(*left), "utf-8")
        model.use("NotebookEdit", {"notebook_path": "a.ipynb", "edit_mode": "delete"})
        assert counted() == expected


def test_only_the_findings_that_the_model_is_shown_count(model, counted):
    Path(".sprag.toml").write_text(
        "[korean.terms]\n" + "".join(f'"깃헙{n}호" = "저장소{n}호"\n' for n in range(20)), "utf-8"
    )
    told = model.write("".join(f"깃헙{n}호를 씁니다.\n\n" for n in range(20))).out
    assert counted("term") == (told.count("[term]"), 0) == (12, 0)


def test_simultaneous_hooks_and_several_handlers_count_once(counted, project):
    def run(sent, options):
        assert spawn(hook_command("PostToolUse", *options), sent).code == 0

    for text, expected in ((PASSIVE, (2, 0)), (PLAIN, (2, 2))):
        writes = [
            {"file_path": str(project / n), "content": text} for n in ("a.md", "a.md", "b.md")
        ]
        events = [payload("PostToolUse.Write", **tool_call("Write", given)) for given in writes]
        runs = list(itertools.product(events, [(), ("--with", "korean")]))
        with ThreadPoolExecutor(len(runs)) as pool:
            list(pool.map(lambda arguments: run(*arguments), runs))
        assert counted() == expected


@pytest.mark.parametrize("damage", ["{", '{"open": {"a": 1}}', '{"open": {"a": [1, [["x"]]]}}'])
def test_a_damaged_note_costs_only_the_fix(model, counted, damage):
    model.write(PASSIVE)
    (note,) = paths.state_folder().rglob("open.*")
    note.write_text(damage)
    model.write(PLAIN)
    assert counted() == (1, 0)
    assert not (paths.state_folder() / "hooks.log").exists()


def test_neither_text_nor_names_are_stored(model):
    model.write(PASSIVE, "salaries.md")
    state = paths.state_folder()
    files = [path for name in ("ledger", "counts") for path in (state / name).rglob("*.*")]
    stored = "".join(path.name + path.read_text("utf-8") for path in files)
    assert "double-passive" in stored
    assert stored.isascii() and "\\u" not in stored and "salaries" not in stored
