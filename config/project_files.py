"""The .sprag.toml that applies to each file. Unlike a hook, a command refuses a faulty one."""

import difflib
import os
from collections.abc import Iterable

from ..core.project_config import ProjectConfig, find_config, session_config
from ..errors import SpragError
from .packs.catalog import load_catalog
from .packs.lint_rules import LintRules

_STYLE_KINDS = {"terms": "term", "register": "register", "register_by_path": "register"}


class ProjectFiles:
    """Reads each file once. `known` has the rules of the packs at hand, to spare loading all."""

    def __init__(self, known: dict[str, LintRules] | None = None) -> None:
        self._known = known or {}
        self._configs: dict[str, ProjectConfig] = {}  # by folder, and by the file's own path

    def for_file(self, path: str) -> ProjectConfig:
        return self.for_folder(os.path.dirname(os.path.abspath(path)))

    def for_folder(self, folder: str) -> ProjectConfig:
        if folder not in self._configs:
            if (found := find_config(folder)) not in self._configs:
                self._configs[found] = self.checked(ProjectConfig(found))
            self._configs[folder] = self._configs[found]
        return self._configs[folder]

    def checked(self, config: ProjectConfig) -> ProjectConfig:
        """Raises for any fault, also a misspelt rule or pack, which a hook cannot notice."""
        if config.problems:
            raise SpragError(" ".join(config.problems), "Correct that file.")
        try:
            _check_names(config, self._known)
        except SpragError:
            packs = load_catalog().packs
            _check_names(config, {name: pack.lint for name, pack in packs.items() if pack.lint})
        return config


def config_here() -> tuple[ProjectConfig, list[str]]:
    """That of the current folder, as a session would read it, and a warning for its faults."""
    config = session_config(os.getcwd())
    try:
        ProjectFiles().checked(config)
    except SpragError as error:
        return config, [f"{error.cause} {error.remedy}"]
    return config, []


def _check_names(config: ProjectConfig, packs: dict[str, LintRules]) -> None:
    rules = {rule for lint in packs.values() for rule in lint.docs}
    for rule in sorted(config.levels.keys() - rules):
        raise SpragError(
            f"{config.path}: {rule!r} under `levels` is not a lint rule.",
            _suggestion(rule, rules) or "`sprag explain` lists the rules.",
        )
    for name, style in config.styles.items():
        if name not in packs:
            raise SpragError(
                f"{config.path}: [{name}] is not a pack with lint rules.",
                _suggestion(name, packs) or "`sprag status` lists the packs.",
            )
        kinds = {c.get("kind") for rule in packs[name].compiled["rules"] for c in rule["checks"]}
        for key, kind in _STYLE_KINDS.items():
            if getattr(style, key) and kind not in kinds:
                raise SpragError(
                    f"{config.path}: the pack {name} has no rule that uses `{key}`.", "Remove it."
                )


def _suggestion(word: str, known: Iterable[str]) -> str:
    close = difflib.get_close_matches(word, sorted(known), n=1)
    return f"Did you mean `{close[0]}`?" if close else ""
