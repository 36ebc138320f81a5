"""The settings that say where the client sends its requests, and with which credentials."""

from typing import Any

# They work only as a set: one provider's token beside another's address is sent to the wrong one.
PROVIDER_KEYS = (
    "env",
    "apiKeyHelper",
    "awsAuthRefresh",
    "awsCredentialExport",
    "gcpAuthRefresh",
    "otelHeadersHelper",
    "proxyAuthHelper",
    "forceLoginMethod",
    "forceLoginOrgUUID",
    "forceLoginGatewayUrl",
    "modelOverrides",
)
_PROVIDER_VARIABLES = ("ANTHROPIC_", "CLAUDE_CODE_USE_", "CLAUDE_CODE_OAUTH_")


def has_own_provider(before: dict[str, Any], after: dict[str, Any]) -> bool:
    """Whether `after` sets any of these keys, so that those of `before` must not join them.

    A stale copy sets nothing: it only lacks some variables, none of which names a provider.
    """
    old, new = _provider_settings(before), _provider_settings(after)
    if not new:
        return False
    old_env, new_env = old.pop("env", {}), new.pop("env", {})
    if old != new or not (isinstance(old_env, dict) and isinstance(new_env, dict)):
        return True
    dropped = old_env.keys() - new_env.keys()
    is_part = new_env.items() <= old_env.items()
    return not is_part or any(name.upper().startswith(_PROVIDER_VARIABLES) for name in dropped)


def _provider_settings(settings: dict[str, Any]) -> dict[str, Any]:
    return {key: settings[key] for key in PROVIDER_KEYS if settings.get(key) not in (None, {}, [])}
