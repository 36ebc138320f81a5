"""Lints one text under a pack's plan and a project's .sprag.toml, for hooks and commands alike."""

from __future__ import annotations

from ..prose.lint.relevance import may_apply
from ..prose.reading.file_names import is_document

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from ..prose.finding import Finding
    from ..prose.lint.census import Census
    from .plan_types import PackPlan
    from .project_config import ProjectConfig

MAX_BYTES = 10 * 1024 * 1024
BASELINE_KIND = "sprag lint baseline"
_FIX_PASSES = 5  # One fix can uncover another, or overlap it.
_loaded: set[str] = set()  # files of compiled patterns


def is_in_scope(name: str, pack: PackPlan) -> bool:
    """Whether the user's choice of `all` or `prose` takes in a file of this name."""
    return pack["lint"] is not None and (pack["lint"]["scope"] == "all" or is_document(name))


def may_hold_language(text: str, pack: PackPlan) -> bool:
    """The cheap test. A hook makes it before it reads .sprag.toml or imports a library."""
    return pack["lint"] is not None and may_apply(text, pack["lint"]["rules"])


def is_baseline(raw: bytes) -> bool:
    """Also a damaged or a newer one. It quotes every fault that it accepts, so it is not linted."""
    if not raw.removeprefix(b"\xef\xbb\xbf").lstrip().startswith((b"{", b"<<<<<<< ")):
        return False
    return any(f'"kind":{gap}"{BASELINE_KIND}"'.encode() in raw for gap in (" ", ""))


def with_overlays(pack: PackPlan, memory_folders: Callable[[], list[str]]) -> PackPlan:
    """A dialect's pack, with no rule against the forms that the user's overlays ask for."""
    if not pack["detector"] or not (chosen := pack["lint"]):
        return pack
    from .rules.user_rulebooks import overlay_text

    if not (overlay := overlay_text(pack, memory_folders)):
        return pack
    from ..prose.lint.own_forms import without_own_forms

    return {**pack, "lint": {**chosen, "rules": without_own_forms(chosen["rules"], overlay)}}


def lint_text(
    text: str,
    name: str,
    pack: PackPlan,
    config: ProjectConfig,
    *,
    judges_fixes: bool = True,
    register: str | None = None,
    census: Census | None = None,
) -> list[Finding]:
    """`name` decides the format that `text` is read in.

    It decides the speech level too. So give `register` unless `name` is the file's real path.
    """
    from ..prose.lint.engine import lint

    if (chosen := pack["lint"]) is None:
        return []
    _load_patterns(chosen["patterns"])
    return lint(
        text,
        name,
        chosen["rules"],
        detector=pack["detector"],
        strict=chosen["strict"],
        levels=config.levels,
        allow=config.allow,
        terms=config.terms(pack["name"]),
        register=config.register(pack["name"], name) if register is None else register,
        judges_fixes=judges_fixes,
        census=census,
    )


def fix_text(
    text: str,
    findings: list[Finding],
    lint: Callable[[str], list[Finding]],
    *,
    unsafe: bool = False,
) -> str:
    """The text with the safe fixes made, or the `unsafe` ones too. `lint` reads each new text."""
    from ..prose.lint.fixing import apply_fixes

    for _ in range(_FIX_PASSES):
        chosen = [finding for finding in findings if finding.is_fixable(unsafe=unsafe)]
        if (fixed := apply_fixes(text, chosen)) == text:
            break
        text, findings = fixed, lint(fixed)
    return text


def _load_patterns(file: str) -> None:
    from ..prose.reading.stored_patterns import use_store
    from .plan_file import read_patterns

    if file not in _loaded:
        _loaded.add(file)
        use_store(read_patterns(file))
