"""The shipped texts, and packs of the tests' own."""

from sprag.config import paths
from sprag.config.packs.catalog import find_pack

SURE = "Chasch mer säge, werum dä Test gäng no nid louft?"
ENGLISH = "Please rename the function and update its callers."


def rulebook(name):
    return find_pack(name).rulebook


def checklist(name):
    return find_pack(name).checklist


def given(context, name):
    """What a hook's context holds of a shipped pack: full, checklist or nothing."""
    if rulebook(name) in context:
        return "full"
    return "checklist" if checklist(name) in context else "nothing"


def missing_lines(text, context):
    return [line for line in text.splitlines() if line.strip() and line not in context]


def write_pack(name, rules="# Rules\n\nWrite plainly.\n", toml='title = "Plain"\n'):
    folder = paths.user_packs_folder() / name
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "pack.toml").write_text(toml, "utf-8")
    (folder / "rulebook.md").write_text(rules, "utf-8")
    return folder


def long_rules(sections, lines=10):
    return "".join(
        f"## Section {s}\n\n"
        + "".join(f"Rule {s}.{n}: {'wörter ' * 12}end\n" for n in range(lines))
        for s in range(sections)
    )
