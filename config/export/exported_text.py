"""A pack's rules as a text that stands alone, in any tool."""

from ...core.project_config import ProjectConfig
from ...core.rules.project_rules import house_style_section, without_rules_off
from ..packs.pack import Pack


def rules_text(pack: Pack, config: ProjectConfig, *, compact: bool) -> str:
    if compact and pack.compact:
        is_credited = pack.licence and pack.licence in pack.compact
        parts = [fitted(pack.compact, pack, config), "" if is_credited else _credit(pack)]
    else:
        rules = pack.checklist if compact and pack.checklist else pack.rulebook
        parts = [_condition(pack), fitted(rules, pack, config), _credit(pack)]
    return "\n\n".join(part for part in parts if part)


def fitted(text: str, pack: Pack, config: ProjectConfig) -> str:
    """One of the pack's texts, as the project wants it."""
    style = house_style_section(pack.name, pack.lint.compiled, config) if pack.lint else ""
    return "\n\n".join(filter(None, [without_rules_off(text, pack.passages, config), style]))


def _condition(pack: Pack) -> str:
    if pack.detector is None:
        return ""
    return (
        f"When the user writes {pack.title}, answer in it and follow these rules. "
        "If the user writes any other language, ignore them."
    )


def _credit(pack: Pack) -> str:
    licence = f"Licence: {pack.licence}" if pack.licence else ""
    return " ".join(f"{part.rstrip('.')}." for part in (pack.credit, licence) if part)
