"""How things stand in this folder: which packs are on, who decided, and whether their hooks run."""

import os
import shutil
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from ..audit.loading.ignored_files import reasons_ignored
from ..clients.claude import locations, managed, own_entries
from ..clients.claude.adapter import CLAUDE
from ..clients.claude.settings_files import SettingsInForce, runnable_handlers
from ..clients.protocol import Client
from ..clients.registry import client
from ..config import paths
from ..config.choice_model import Choices
from ..config.choices import choices_text, read_choices, unknown_keys
from ..config.paths import Scope
from ..config.plan import current_plan
from ..config.saved_hooks import store_problems
from ..config.settings.document import read_document
from ..config.worktrees import has_worktrees, in_main_checkout, local_root
from ..core import agent_runs, failures, ledger, missing_packs, pack_states
from ..core.counts import estimated_tokens
from ..core.plan_types import PackPlan, Plan
from ..core.project_config import session_config
from ..core.rules.rule_texts import RuleTexts
from ..errors import SpragError
from ..prose.finding import ERROR
from .hook_runs import last_hook_run, why_not_started

OFF_PATH = "The hooks call `sprag` by name, but it is not on your PATH. Add its folder to PATH."
_DECIDERS = {
    "user": "you",
    "locale": "your locale, at install",
    "import": "your old setup",
    "profile": "you, for this profile",
    "project": "you, for this project",
    "plugin": "the sprag plugin",
    "shared": "this project's shared settings",
    "settings": "the hooks in your settings",
}


@dataclass(frozen=True)
class PackStatus:
    plan: PackPlan
    state: str
    by: str | None  # a key of _DECIDERS
    withheld: bool
    obstacle: str  # why the client will not run the hooks; empty if it will
    is_drift: bool  # whether `sprag apply` removes the obstacle
    texts: RuleTexts
    client: Client

    @property
    def decider(self) -> str:
        return _DECIDERS.get(self.by or "", self.by or "")

    @property
    def tokens(self) -> int:
        return estimated_tokens("".join(self.texts.parts()))

    @property
    def is_registered(self) -> bool:
        return self.state == pack_states.ON and not self.obstacle


@dataclass(frozen=True)
class Status:
    plan: Plan
    packs: dict[str, PackStatus]
    problems: list[str]  # sentences with a remedy, which concern no single pack
    last_hook_run: float | None

    @property
    def packs_on(self) -> list[PackStatus]:
        return [pack for pack in self.packs.values() if pack.state == pack_states.ON]


def find_status(*, asks_client: bool | None = False, opens_transcript: bool = True) -> Status:
    """Asking the client for its version is slow. With None, it is asked until a hook has run."""
    project, plan = Path.cwd(), current_plan()
    choices = Choices() if plan["choices_error"] else read_choices()
    registered = SettingsInForce(str(project))
    offered = registered.offered()
    states = pack_states.states(plan, str(project), offered, locations)
    in_force = pack_states.packs_in_force(plan, states)
    local = pack_states.project_states(plan, str(project), locations)
    in_profile = pack_states.profile_states(plan, locations)
    last_run = last_hook_run()
    asks = last_run is None if asks_client is None else asks_client
    looks = in_force and opens_transcript
    unstarted = why_not_started(registered, project, asks_client=asks) if looks else ""
    blocked = _blocked(registered)
    config = session_config(str(project))
    packs = {}
    for pack in plan["packs"]:
        name, by = pack["name"], None
        if name in local:
            by = "project"
        elif name in in_profile:
            by = "profile"
        elif pack["state"] != pack_states.UNDECIDED:
            by = choices.pack(name).by
        elif name in offered:
            by = _offered_by(name, registered, project)
        is_on = states[name] == pack_states.ON
        missing = _missing(registered, pack) if is_on and not blocked else ""
        is_for_profile = in_profile.get(name) == pack_states.ON
        elsewhere = (
            missing and not is_for_profile and _set_up_above(registered, pack, choices, project)
        )
        obstacle = (blocked or elsewhere or missing or unstarted) if is_on else ""
        is_drift = bool(missing and not elsewhere and not _is_off_path(registered))
        withheld = is_on and pack not in in_force
        texts = RuleTexts(pack, CLAUDE, config)
        packs[name] = PackStatus(
            pack, states[name], by, withheld, obstacle, is_drift, texts, CLAUDE
        )
    error = plan["choices_error"]
    about_choices = [error] if error else [*_unknown(choices, plan), *_moved(registered, choices)]
    problems = [*about_choices, *_lacking(offered - states.keys(), choices)]
    return Status(plan, packs, [*problems, *_problems(plan, bool(in_force))], last_run)


def _offered_by(name: str, registered: SettingsInForce, project: Path) -> str:
    if registered.has_plugin and name == own_entries.PLUGIN_PACK:
        return "plugin"
    path = paths.settings_file(Scope.PROJECT, project)
    if path == paths.settings_file(Scope.USER, project):  # in the home folder
        return "settings"
    shared = runnable_handlers(registered.files[str(path)])
    is_shared = any(name in own_entries.offered_packs(handler) for _, handler in shared)
    return "shared" if is_shared else "settings"


def _is_off_path(registered: SettingsInForce) -> bool:
    programs = {own_entries.handler_words(handler)[0] for _, handler in registered.handlers}
    return "sprag" in programs and not shutil.which("sprag")


def _missing(registered: SettingsInForce, pack: PackPlan) -> str:
    needed = list(CLAUDE.registrations(pack["event_kinds"]))
    events = registered.missing(needed)
    if events and _is_off_path(registered):
        return OFF_PATH
    which = "" if events == needed else f" for {', '.join(events)}"
    return f"sprag's hooks are missing{which}. Run `sprag apply`." if events else ""


def _set_up_above(registered: SettingsInForce, pack: PackPlan, choices: Choices, here: Path) -> str:
    name, root = pack["name"], local_root(here)
    files = [choices.on_by_file.get(os.path.realpath(path), ()) for path in registered.files]
    files.append(choices.on_below_root.get(root, set()) if has_worktrees(root) else ())
    if pack["state"] != pack_states.ON and not any(name in names for names in files):
        twin = in_main_checkout(here)
        above = {*here.parents, twin, *twin.parents} - {here}
        for (project, _), states in choices.projects.items():
            if project in above and states.get(name) == pack_states.ON:
                return (
                    f"The pack's hooks are in the settings of {project}. Claude Code does not read "
                    "those when you start it here. Start it there, or run "
                    f"`sprag {name} on --scope local`."
                )
    return ""


def _blocked(registered: SettingsInForce) -> str:
    """What keeps the client from running our hooks even where they are written down."""
    policy, plugin = registered.policy, own_entries.PLUGIN
    is_managed = policy.enables(plugin) or any(map(runnable_handlers, registered.policy_layers))
    if is_managed and managed.DISABLE_ALL not in policy.switches:
        return ""
    if policy.obstacle(plugin) or (policy.obstacle() and policy.plugins.get(plugin) is False):
        return "Managed settings do not allow your own hooks. Ask your administrator."
    if policy.obstacle() and not registered.has_plugin:
        return (
            f"Managed settings allow hooks only from plugins (`{managed.PLUGIN_ONLY}`). "
            f"Install sprag's plugin with `claude plugin install {plugin}`."
        )
    if registered.is_disabled:
        return "`disableAllHooks` is set, so no hook runs. `sprag audit` shows where."
    for path, settings in registered.files.items():
        if runnable_handlers(settings) and (reason := _why_ignored(Path(path))):
            return f"{reason} `sprag audit` shows why."
    return ""


def _why_ignored(path: Path) -> str:
    try:
        levels = {reason.level for reason in reasons_ignored(read_document(path))}
    except SpragError:
        levels = {ERROR}
    if not levels or ERROR in levels:
        return f"Claude Code ignores all of {path}." if levels else ""
    return f"Claude Code may ignore all of {path}: it has a value that sprag does not know."


def _unknown(choices: Choices, plan: Plan) -> Iterator[str]:
    for key in unknown_keys(choices_text()):
        yield f"{paths.choices_file()}: `{key}` is not a known key, and has no effect."
    known = {*(pack["name"] for pack in plan["packs"]), *plan["broken_packs"]}
    for states in choices.every_state():
        for name, state in states.items():
            if state == pack_states.ON and name not in known:
                yield f"{paths.choices_file()}: there is no pack `{name}`. Correct or remove it."


def _lacking(names: set[str], choices: Choices) -> Iterator[str]:
    if wanted := [name for name in names if choices.pack(name).state != pack_states.OFF]:
        yield missing_packs.sentence(wanted, str(paths.config_folder()))


def _moved(registered: SettingsInForce, choices: Choices) -> Iterator[str]:
    """A local choice is kept under the project's path, so it does not follow the folder."""
    for path, settings in registered.files.items():
        handlers = [handler for _, handler in runnable_handlers(settings)]
        is_set_up = any("args" in h and not own_entries.offered_packs(h) for h in handlers)
        if path.endswith(".local.json") and is_set_up and not _is_chosen(Path(path), choices):
            yield (
                f"{path} holds sprag's hooks, but no pack is chosen for it. If the project was "
                "moved or copied, run `sprag PACK on --scope local` again. "
                "To remove the hooks, run `sprag PACK off --scope local`."
            )


def _is_chosen(local_file: Path, choices: Choices) -> bool:
    """A worktree's copy of the main checkout's file does no harm."""
    folder = in_main_checkout(local_file.parent.parent)
    files = (local_file, paths.settings_file(Scope.LOCAL, folder))
    return folder in choices.on_below_root or any(
        os.path.realpath(file) in choices.on_by_file for file in files
    )


def _problems(plan: Plan, is_at_work: bool) -> list[str]:
    problems = [broken["error"] for broken in plan["broken_packs"].values()]
    problems += [*store_problems(), *failed_hooks(pack_states.DEFAULT_AGENT)]
    return [*problems, *(unwritable_state() if is_at_work else ())]


def failed_hooks(agent: str) -> Iterator[str]:
    state = paths.state_folder()
    where = "" if agent == pack_states.DEFAULT_AGENT else f" in {client(agent).title}"
    for event, reason in failures.failing(agent_runs.folder(str(state), agent)).items():
        yield (
            f"The {event} hook failed last time{where}: {reason.rstrip('.')}. "
            f"See {state / failures.LOG}, and run `sprag doctor`."
        )


def unwritable_state() -> Iterator[str]:
    if folder := unwritable(paths.state_folder() / ledger.FOLDER):
        yield (
            f"The state folder is not writable ({folder}), so sprag cannot remember which rules "
            "the model already has. A prompt in dialect then gets only the short checklist. "
            "Make the folder writable."
        )


def unwritable(folder: Path) -> Path | None:
    """What is in the way of writing into `folder`."""
    nearest = next(path for path in (folder, *folder.parents) if os.path.lexists(path))
    is_writable = nearest.is_dir() and os.access(nearest, os.W_OK | os.X_OK)
    return None if is_writable else nearest
