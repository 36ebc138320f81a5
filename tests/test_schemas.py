"""The published JSON Schemas say what the readers do."""

import json
import re
import tomllib

import pytest
import tomlkit
from jsonschema import Draft7Validator
from running import ROOT

from sprag.config import choices, paths
from sprag.core import house_style, project_config
from sprag.errors import SpragError

PROJECT, CHOICES = (
    json.loads((ROOT / "schemas" / f"{name}.schema.json").read_text("utf-8"))
    for name in ("sprag-toml", "choices")
)
FULL_PROJECT = {
    "version": 1,
    "ignore": ["docs/legacy/"],
    "allow": ["입력·출력"],
    "levels": {"separator": "off"},
    "korean": {
        "register": "haeyo",
        "register_by_path": {"docs/api/": "any"},
        "terms": {"깃헙": "깃허브"},
    },
}
FULL_CHOICES = {
    "version": 1,
    "portable": True,
    "packs": {"korean": vars(choices.PackChoice())},
    "profiles": {"~/.claude-work": {"bern": "off"}},
    "projects": {"/work": {"project": {"bern": "on"}, "local": {"korean": "off"}}},
    "agents": {
        "codex": {
            "portable": True,
            "packs": {"bern": "on"},
            "projects": {"/work": {"bern": "off"}},
        },
        "copilot": {},
    },
    "statusline": vars(choices.ChipChoice()),
}
# Every word that either reader knows, and values of every other kind.
VALUES = [
    *project_config.LEVELS,
    *(*house_style.REGISTERS, house_style.ANY_REGISTER),
    *(*choices.LINT_MODES, *choices.LINT_SCOPES, *choices.CHIP_STYLES, "on", "undecided"),
    *("", " ", "word", "풀 리퀘스트", "K-디지털 2", "Zürich", "a  b", "-a", "a.b", "a_b", "a\nb"),
    *("가·나", "가 — 나", "a b c d e", "a b c d e f", "가" * 40, "가" * 41, "a" * 4097),
    *(1, 2, 0.5, 600, 601, True, [], ["a"], [""], [1], {}, {"a": "off"}),
]


def project_reader_accepts(document, project):
    path = project / ".sprag.toml"
    path.write_text(tomlkit.dumps(document), "utf-8")
    return not project_config.ProjectConfig(str(path)).problems


def choices_reader_accepts(document, _project):
    try:
        choices.parse_choices(text := tomlkit.dumps(document))
    except SpragError:
        return False
    return not choices.unknown_keys(text)


FORMATS = {
    "project": (PROJECT, FULL_PROJECT, project_reader_accepts),
    "choices": (CHOICES, FULL_CHOICES, choices_reader_accepts),
}


def with_one_change(table):
    """Every document that has another value in one place, or one more key."""
    for key, value in table.items():
        inner = with_one_change(value) if isinstance(value, dict) else ()
        yield from ({**table, key: other} for other in (*VALUES, *inner))
    yield from ({**table, "extra": other} for other in VALUES)


@pytest.mark.parametrize("name", FORMATS)
def test_the_schema_and_the_reader_agree_on_every_value_in_every_place(name, project):
    schema, full, reader_accepts = FORMATS[name]
    Draft7Validator.check_schema(schema)
    is_valid = Draft7Validator(schema).is_valid
    assert is_valid(full)
    documents = list(with_one_change(full))
    assert [d for d in documents if is_valid(d) != reader_accepts(d, project)] == []
    assert 0 < sum(map(is_valid, documents)) < len(documents)


PATHS = ["!a", "./a", "a/../b", ".a/", "a\\b", "a\\", "a\\ b", "\\[a\\]"]


@pytest.mark.parametrize("key", [v for v in VALUES if isinstance(v, str)] + PATHS, ids=repr)
@pytest.mark.parametrize(("table", "value"), [("terms", "용어"), ("register_by_path", "haeyo")])
def test_they_agree_on_terms_and_paths_as_keys(project, table, value, key):
    document = {"korean": {table: {key: value}}}
    assert Draft7Validator(PROJECT).is_valid(document) == project_reader_accepts(document, project)


def test_the_schemas_have_the_readers_keys_and_defaults():
    assert set(PROJECT["properties"]) == {*project_config.KEYS, "korean"} == set(FULL_PROJECT)
    assert tuple(PROJECT["definitions"]["houseStyle"]["properties"]) == house_style.STYLE_KEYS
    assert set(CHOICES["properties"]) == set(FULL_CHOICES)
    for part, choice in [
        (CHOICES["definitions"]["pack"], choices.PackChoice()),
        (CHOICES["properties"]["statusline"], choices.ChipChoice()),
    ]:
        assert {key: one["default"] for key, one in part["properties"].items()} == vars(choice)


@pytest.mark.parametrize(
    ("schema", "name"), [(PROJECT, "project.sprag.toml"), (CHOICES, "choices.toml")]
)
def test_what_the_first_release_stored_is_valid(schema, name):
    [path] = (ROOT / "tests/data/frozen/v1").rglob(name)
    Draft7Validator(schema).validate(tomllib.loads(path.read_text("utf-8")))


@pytest.mark.parametrize(
    ("schema", "page"),
    [
        (PROJECT, "reference/lint.md"),
        (PROJECT, "guide/teams.md"),
        (PROJECT, "../README.ko.md"),
        (CHOICES, "reference/configuration.md"),
    ],
)
def test_the_manuals_examples_are_valid(schema, page):
    examples = re.findall(r"```toml\n(.*?)```", (ROOT / "docs" / page).read_text("utf-8"), re.S)
    assert examples
    for example in examples:
        Draft7Validator(schema).validate(tomllib.loads(example))


def test_what_the_commands_record_is_valid(sprag):
    for command in [
        "korean on --portable",
        "korean lint strict on",
        "korean reply off",
        "bern on --scope project",
        "bern off --scope local",
        "cohesion on --scope profile",
    ]:
        assert sprag(*command.split()).code == 0
    recorded = tomllib.loads(paths.choices_file().read_text("utf-8"))
    assert recorded.keys() >= {"packs", "projects", "profiles", "portable"}
    Draft7Validator(CHOICES).validate(recorded)
