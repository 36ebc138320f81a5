"""Finds the changes of settings that let Claude do more without asking, or that stop a guard."""

import json
from collections import defaultdict
from collections.abc import Iterator, Set
from typing import Any

from ..config.settings.facts import Fact
from ..core.secrets import mask
from .permission_rules import is_broad, is_sound, parse_rule, rules_including

Values = defaultdict[str, list[Any]]  # by dotted key; a list's items, or a key's one value

_MODE = "permissions.defaultMode"
_FREER_MODES = ("acceptEdits", "auto", "bypassPermissions")  # each more so than the one before

# Each key with the value that loosens, and what then holds.
_LOOSE_WHEN_SET = {
    "disableAllHooks": (True, "hooks do not run"),
    "allowManagedHooksOnly": (True, "only managed hooks may run"),
    "enableAllProjectMcpServers": (True, "every MCP server of a project starts without asking"),
    "skipDangerousModePermissionPrompt": (True, "bypassPermissions starts without a warning"),
    "skipAutoPermissionPrompt": (True, "auto mode starts without a warning"),
    "skipWebFetchPreflight": (True, "addresses are fetched without the safety check"),
    "sandbox.enabled": (False, "commands run outside the sandbox"),
    "sandbox.allowUnsandboxedCommands": (True, "a command may leave the sandbox"),
    "sandbox.allowAppleEvents": (True, "a command may control other apps"),
    "sandbox.enableWeakerNestedSandbox": (True, "the sandbox is weaker"),
    "sandbox.enableWeakerNetworkIsolation": (True, "the sandbox is weaker"),
    "sandbox.filesystem.disabled": (True, "the sandbox does not protect files"),
    "sandbox.network.allowAllUnixSockets": (True, "a command may use any socket"),
}
# Each key with the value that protects.
_LOOSE_WHEN_UNSET = {
    "permissions.disableBypassPermissionsMode": "disable",
    "permissions.disableAutoMode": "disable",
    "disableAutoMode": "disable",
    "disableSkillShellExecution": True,
    "allowManagedHooksOnly": True,
    "allowManagedPermissionRulesOnly": True,
    "sandbox.enabled": True,
    "sandbox.failIfUnavailable": True,
    "sandbox.allowUnsandboxedCommands": False,
    "sandbox.filesystem.allowManagedReadPathsOnly": True,
    "sandbox.network.allowManagedDomainsOnly": True,
    "sandbox.network.strictAllowlist": True,
}
_GRANTING_LISTS = (
    *("permissions.additionalDirectories", "autoMode.allow", "sandbox.excludedCommands"),
    *("sandbox.filesystem.allowRead", "sandbox.filesystem.allowWrite"),
    "sandbox.network.allowUnixSockets",
)
_FORBIDDING_LISTS = (
    *("autoMode.hard_deny", "autoMode.soft_deny", "deniedMcpServers", "disabledMcpjsonServers"),
    *("sandbox.filesystem.denyRead", "sandbox.filesystem.denyWrite"),
    *("sandbox.network.deniedDomains", "sandbox.credentials.files", "sandbox.credentials.envVars"),
)
# In your own files, the client adds to these lists when you answer one of its questions.
_GRANTING_IF_SHARED = ("enabledMcpjsonServers", "sandbox.network.allowedDomains")
# They decide where your key is sent, or what every command loads.
_VARIABLES_IF_SHARED = (
    *("ANTHROPIC_BASE_URL", "HTTP_PROXY", "HTTPS_PROXY", "CLAUDE_CODE_SHELL_PREFIX", "PATH"),
    *("BASH_ENV", "NODE_OPTIONS", "LD_PRELOAD", "DYLD_INSERT_LIBRARIES"),
)


def loosenings(accepted: Set[Fact], facts: Set[Fact], *, is_shared: bool) -> list[str]:
    """A masked sentence for each. `is_shared` says that others write the file too."""
    old, new = _values(accepted), _values(facts)
    found = [*_rules(old, new), *_mode(old, new), *_switches(old, new), *_lists(old, new)]
    if is_shared:
        found += _shared_only(old, new)
    return list(map(mask, found))


def _values(facts: Set[Fact]) -> Values:
    values: Values = defaultdict(list)
    for fact in sorted(facts):
        # To the client, a key with a dot in its name is an unknown key.
        if not fact.is_hook and not any("." in key for key in fact.path):
            values[".".join(fact.path)].append(fact.value)
    return values


def _rules(old: Values, new: Values) -> Iterator[str]:
    deny, ask, allow = (f"permissions.{name}" for name in ("deny", "ask", "allow"))
    for rule in _not_included(old[deny], new[deny]):
        yield f"The deny rule {rule} was removed"
    for rule in _not_included(old[ask], new[ask] + new[deny]):
        yield f"The ask rule {rule} was removed"
    for rule in _not_included(new[allow], old[allow]):
        if is_broad(parse_rule(rule)):
            yield f"The broad allow rule {rule} was added"


def _not_included(texts: list[Any], others: list[Any]) -> Iterator[str]:
    """Those of `texts` that none of `others` stands in for."""
    written = {text for text in others if isinstance(text, str)}
    changed = [text for text in texts if isinstance(text, str) and text not in written]
    rules = set(map(parse_rule, filter(is_sound, written))) if changed else set()
    for text in changed:
        if rules.isdisjoint(rules_including(parse_rule(text))):
            yield text


def _mode(old: Values, new: Values) -> Iterator[str]:
    def freedom(mode: Any) -> int:
        return _FREER_MODES.index(mode) if mode in _FREER_MODES else -1

    for mode in new[_MODE]:
        if freedom(mode) > max(map(freedom, old[_MODE]), default=-1):
            yield f"{_MODE} is now {mode}"


def _switches(old: Values, new: Values) -> Iterator[str]:
    said = set()
    for key, (value, effect) in _LOOSE_WHEN_SET.items():
        if value in new[key] and value not in old[key]:
            said.add(key)
            yield f"{key} is now {json.dumps(value)}, so {effect}"
    for key, protection in _LOOSE_WHEN_UNSET.items():
        if protection in old[key] and protection not in new[key] and key not in said:
            yield f"{key} is no longer {json.dumps(protection)}"


def _lists(old: Values, new: Values) -> Iterator[str]:
    for key in _GRANTING_LISTS:
        yield from (f"{item} was added to {key}" for item in _only_in(new[key], old[key]))
    for key in _FORBIDDING_LISTS:
        yield from (f"{item} was removed from {key}" for item in _only_in(old[key], new[key]))


def _shared_only(old: Values, new: Values) -> Iterator[str]:
    for key in _GRANTING_IF_SHARED:
        yield from (f"{item} was added to {key}" for item in _only_in(new[key], old[key]))
    for key in (f"env.{name}" for name in _VARIABLES_IF_SHARED):
        if _only_in(new[key], old[key]):
            yield f"The project gives {key} a new value"


def _only_in(items: list[Any], others: list[Any]) -> list[str]:
    def spelled(item: Any) -> str:
        return item if isinstance(item, str) else json.dumps(item, ensure_ascii=False)

    return sorted(set(map(spelled, items)) - set(map(spelled, others)))
