import ast
import re
import tomllib

from running import ROOT, SOURCE_FOLDERS

from sprag.audit.client_facts import EVENTS, TOOLS
from sprag.clients.registry import NAMES


def test_packaging_is_not_a_package():
    # It would hide PyPA's `packaging` from pytest and from build tools.
    assert not (ROOT / "packaging" / "__init__.py").exists()


def test_every_package_is_shipped():
    listed = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["setuptools"]["packages"]
    found = [init.parent for folder in SOURCE_FOLDERS for init in folder.rglob("__init__.py")]
    names = {".".join(("sprag", *folder.relative_to(ROOT).parts)) for folder in found}
    assert names | {"sprag"} == set(listed)


def strings_in(path):
    tree = ast.parse(path.read_text("utf-8"))
    constants = (node.value for node in ast.walk(tree) if isinstance(node, ast.Constant))
    return {value for value in constants if isinstance(value, str)}


def test_only_the_adapters_and_the_audit_know_claude_codes_names():
    keys = "hook_event_name session_id prompt_id tool_name tool_input tool_response cwd file_path"
    keys += " transcript_path stop_hook_active hookSpecificOutput systemMessage MultiEdit"
    names = {*EVENTS, *TOOLS, *keys.split()} - {"PowerShell"}  # also a language
    inside_text = re.compile("|".join(rf"\b{n}\b" for n in names if re.search("[a-z][A-Z_]", n)))
    allowed = [ROOT / folder for folder in ("clients", "audit", "review", "user_hooks")]
    sources = [path for folder in SOURCE_FOLDERS for path in folder.rglob("*.py")]
    assert [
        (path.name, text)
        for path in sources
        if not any(map(path.is_relative_to, allowed))
        for text in strings_in(path)
        if text in names or inside_text.search(text)
    ] == []


def test_no_adapter_imports_another():
    for name in NAMES:
        others = "|".join(other for other in NAMES if other != name)
        for path in (ROOT / "clients" / name).glob("*.py"):
            assert not re.search(rf"from \.\.({others})\b", path.read_text("utf-8")), path
