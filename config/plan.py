"""Compiles packs and choices into the plan, the one file that the hooks read.

A hook that finds the plan stale runs this module, which also prints the plan: the state folder
may be unwritable.
"""

from __future__ import annotations

import json
import sys
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, cast

from ..clients.events import CARD, event_kinds
from ..core import plan_file
from ..core.held_files import HOOK_SECONDS
from ..core.ledger import fingerprint
from ..core.output_streams import prepare_output
from ..core.plan_types import LintPlan, PackPlan, PersonalPlan, Plan
from ..core.stamps import stamp
from ..errors import SpragError
from . import hook_commands, paths
from .choice_model import Choices, PackChoice
from .choices import read_choices
from .files import write_atomically
from .packs.names import pack_folders
from .paths import Scope

if TYPE_CHECKING:
    from .packs.catalog import Catalog
    from .packs.pack import Pack

ENCODING_RULE = (
    "In tool parameters, non-ASCII text is always written as literal UTF-8, "
    "never as `\\uXXXX` escapes. This has no exceptions."
)


def current_plan() -> Plan:
    """The stored plan if it is fresh, or else a new one. Nothing is written."""
    stored = _stored()
    return stored if stored and plan_file.is_fresh(stored) else compile_plan()


def refresh_plan() -> Plan:
    plan = compile_plan()
    # Without a stored plan the hooks are slower, but still right.
    with suppress(OSError, SpragError):
        path = Path(plan_file.path(str(paths.state_folder())))
        write_atomically(path, _encode(plan), seconds=HOOK_SECONDS)
        _store_patterns(plan)
    return plan


def compile_plan() -> Plan:
    # Imported here, as most commands find a fresh plan and need none of the packs' readers.
    from .packs.catalog import load_catalog

    # Stamped before reading, so that an edit made meanwhile makes this plan stale.
    stamps = {str(source): stamp(str(source)) for source in _sources(pack_folders().values())}
    catalog = load_catalog()
    try:
        plan = _compile(read_choices(), catalog)
    except SpragError as error:
        # A slip in the choices file should not switch the rules off.
        plan = _stored() or _compile(Choices(), catalog)
        plan["choices_error"] = f"{error.cause} {error.remedy}"
    plan["stamps"] = stamps
    return plan


def pack_plan(pack: Pack, choice: PackChoice) -> PackPlan:
    lint: LintPlan | None = None
    if pack.lint:
        lint = LintPlan(
            mode=choice.lint,
            scope=choice.scope,
            strict=choice.strict,
            rules=pack.lint.compiled,
            patterns=plan_file.patterns_path(str(paths.state_folder())),
        )
    framing = pack.framing.replace("{sprag}", hook_commands.sprag_command())
    framing = framing.replace("{name}", pack.name)
    sentences = (framing, pack.scope_sentences[choice.scope], ENCODING_RULE)
    personal = pack.personal | {"rulebook": choice.rulebook, "overlay": choice.overlay}
    return {
        "name": pack.name,
        "title": pack.title,
        "source": pack.source,
        "state": choice.state,
        "withheld_by": pack.withheld_by,
        "framing": "\n".join(filter(None, sentences)),
        "rulebook": pack.rulebook,
        "checklist": pack.checklist,
        "passages": pack.passages,
        "opt_out": pack.opt_out,
        "encodings": list(pack.encodings),
        "personal": cast(PersonalPlan, personal),
        "detector": pack.detector,
        "lint": lint,
        "reply": pack.reply if choice.reply else None,
        "follow_ups": pack.reply["follow_ups"] if pack.reply else None,
        "event_kinds": event_kinds(
            checks_files=bool(lint) and choice.lint != "off", checks_replies=bool(pack.reply)
        ),
        "optional_kinds": [CARD] if lint and pack.reply and pack.reply["card_message"] else [],
    }


def _stored() -> Plan | None:
    """A plan made by another release, or from another configuration folder, is of no use."""
    plan = plan_file.read(str(paths.state_folder()))
    if plan and plan["stamps"].get(__file__) == stamp(__file__):
        return plan if str(paths.choices_file()) in plan["stamps"] else None
    return None


def _compile(choices: Choices, catalog: Catalog) -> Plan:
    projects: dict[Scope, dict[str, dict[str, str]]] = {Scope.PROJECT: {}, Scope.LOCAL: {}}
    for (folder, scope), states in choices.projects.items():
        if states:
            projects[scope][str(folder)] = states
    return {
        "stamps": {},
        "packs": [pack_plan(pack, choices.pack(name)) for name, pack in catalog.packs.items()],
        "broken_packs": {
            name: {"state": choices.pack(name).state, "error": f"{error.cause} {error.remedy}"}
            for name, error in catalog.errors.items()
        },
        "profiles": {str(folder): states for folder, states in choices.profiles.items() if states},
        "projects": projects[Scope.PROJECT],
        "local_projects": projects[Scope.LOCAL],
        "agents": {
            agent: {
                "packs": chosen.packs,
                "projects": {str(folder): states for folder, states in chosen.projects.items()},
            }
            for agent, chosen in choices.agents.items()
        },
        "chip_style": choices.chip.style,
        "line_timeout": choices.chip.timeout,
        "choices_error": "",
    }


def _sources(folders: Iterable[Path]) -> list[Path]:
    """Every path whose change can change the plan. An upgrade rewrites this file."""
    sources = [Path(__file__), paths.choices_file(), paths.user_packs_folder()]
    for folder in folders:
        with suppress(OSError):
            sources.append(folder)
            sources += (f for f in folder.iterdir() if f.suffix in (".toml", ".md", ".bin"))
    return sources


def _store_patterns(plan: Plan) -> None:
    from .packs.lint_patterns import pattern_store

    store = pattern_store(pack["lint"]["rules"] for pack in plan["packs"] if pack["lint"])
    path = Path(plan_file.patterns_path(str(paths.state_folder())))
    write_atomically(path, plan_file.sealed(store), seconds=HOOK_SECONDS)


def _encode(plan: Plan) -> bytes:
    """The file that core/plan_file.py describes."""
    start: Plan = json.loads(_as_json(plan))  # a copy
    later = b', "later": ['
    for number, (_, table, key) in enumerate(plan_file.long_lists(start)):
        later += b",\n" if number else b"\n"
        raw = _as_json(table[key])
        table[key] = [len(later), len(raw), fingerprint(raw)]
        later += raw
    return plan_file.sealed(_as_json(start)) + later + b"]}"


def _as_json(value: object) -> bytes:
    text = json.dumps(value, ensure_ascii=False, separators=(",", ":"))
    return text.encode("utf-8", "surrogatepass")


if __name__ == "__main__":
    prepare_output()
    sys.stdout.buffer.write(_as_json(refresh_plan()))
