"""The PostToolUse hook: lints what a tool call wrote, and hands the findings to the model."""

from __future__ import annotations

import os

from ...clients.claude import tools
from ...core import failures
from ..dialect_gate import holds_for_files

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...core.plan_types import LintPlan, PackPlan
    from ...prose.finding import Finding
    from ..call import Call


def check(call: Call) -> None:
    lints = [
        (pack, pack["lint"])
        for pack in call.packs
        if pack["lint"] and pack["lint"]["mode"] != "off" and holds_for_files(call, pack)
    ]
    found: dict[str, list[Finding]] = {}
    for path, way in tools.paths(call).items() if lints else ():
        for name, findings in _check_file(call, path, way, lints).items():
            found.setdefault(name, []).extend(findings)
    for pack, lint in lints:
        if found.get(pack["name"]) and call.speaks_for(pack):
            from .delivery import deliver

            deliver(call, pack, found[pack["name"]], may_block=lint["mode"] == "block")


def _check_file(
    call: Call, path: str, way: int, lints: list[tuple[PackPlan, LintPlan]]
) -> dict[str, list[Finding]]:
    """Each pack's findings. The steps go from cheap to dear."""
    from ...prose.lint.relevance import may_apply
    from ...prose.reading.file_names import is_document, is_skipped

    name = _in_project(path, call.project)
    lints = [(pack, lint) for pack, lint in lints if lint["scope"] == "all" or is_document(name)]
    if not lints or is_skipped(name):
        return {}
    if tools.is_too_large(call, path):
        failures.log(call.state, call.event, f"Skipped {path}: it is over the limit of 10 MB.")
        return {}
    written = tools.read(call, path, way)
    if not (lints := [(p, lint) for p, lint in lints if may_apply(written.text, lint["rules"])]):
        return {}
    from ..linting import project_config
    from .new_findings import new_findings

    config = project_config(call, os.path.dirname(path))
    if config.ignores(path):
        return {}
    return {pack["name"]: new_findings(written, name, pack, lint, config) for pack, lint in lints}


def _in_project(path: str, project: str) -> str:
    """Relative if inside, so that a project that lives under `vendor/` is still checked."""
    for resolve in (os.path.abspath, os.path.realpath):
        prefix = os.path.join(resolve(project), "")
        if (resolved := resolve(path)).startswith(prefix):
            return resolved[len(prefix) :]
    return path
