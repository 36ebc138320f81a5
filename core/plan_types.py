"""The shape of the plan. Hooks import this for type checking only."""

from __future__ import annotations

from typing import TYPE_CHECKING, TypedDict

if TYPE_CHECKING:
    from ..prose.detect.spec import DetectorSpec
    from ..prose.lint.spec import RuleSet
    from .reply_types import ReplyRules


class LintPlan(TypedDict):
    mode: str  # block, warn or off
    scope: str  # all or prose
    strict: bool
    rules: RuleSet


class PersonalPlan(TypedDict):
    """Where a user's own rulebook and overlays come from."""

    rulebook_variable: str
    overlay_variable: str
    memory_file: str
    rulebook: str  # paths from the choices
    overlay: str


class PackPlan(TypedDict):
    name: str
    title: str
    source: str
    state: str  # on, off or undecided, outside any project
    withheld_by: list[str]
    framing: str
    rulebook: str
    checklist: str
    opt_out: str
    encodings: list[str]  # that files in its language come in, besides Unicode
    personal: PersonalPlan
    detector: DetectorSpec | None
    lint: LintPlan | None
    reply: ReplyRules | None  # None also while the reply check is off
    event_kinds: list[str]  # those that need a handler; see clients/events.py


class BrokenPack(TypedDict):
    state: str
    error: str


class Plan(TypedDict):
    stamps: dict[str, str]
    packs: list[PackPlan]
    broken_packs: dict[str, BrokenPack]
    projects: dict[str, dict[str, str]]  # folder, pack, state
    chip_style: str
    line_timeout: float
    choices_error: str
