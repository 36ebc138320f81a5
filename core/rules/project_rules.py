"""What a project's .sprag.toml changes in the rules that a model is given."""

from __future__ import annotations

import re

from ..house_style import ANY_REGISTER

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ...prose.lint.spec import RuleSet
    from ..house_style import HouseStyle
    from ..plan_types import Passage
    from ..project_config import ProjectConfig

MAX_TOLD_TERMS = 40
MAX_TOLD_LETTERS = 1200  # of those terms together
MAX_TOLD_PATHS = 8

_ELLIPSIS = " … "  # in a passage, for all that lies between
# Without spaces, a stranger's pattern can say no more than a term.
_PLAIN_PATH = re.compile(r"[\w./*-]{1,40}")
_EMPTY_ITEM = re.compile(r"^(?:-|\d+\.) *(?:\n|\Z)", re.MULTILINE)
_NUMBERED_LIST = re.compile(r"^\d+\. .*(?:\n(?:\d+\. | ).*)*", re.MULTILINE)
_SPEECH_LEVELS = {
    "hamnida": "합니다체 (hamnida, as in `저장합니다`)",
    "haeyo": "해요체 (haeyo, as in `저장해요`)",
    "haera": "해라체 (haera, as in `저장한다`)",
    ANY_REGISTER: "any one speech level",
}


def without_rules_off(text: str, passages: list[Passage], config: ProjectConfig) -> str:
    """`text`, with the passages left out that teach a rule which the project has switched off."""
    changed = text
    for passage in passages:
        if all(config.levels.get(rule) == "off" for rule in passage["rules"]):
            for old, new in passage["reword"].items():
                changed = _reworded(changed, old, new)
    return text if changed == text else _tidied(changed)


def house_style_section(pack: str, rules: RuleSet, config: ProjectConfig) -> str:
    """Empty if the project has no house style, or has switched its rules off."""
    if (style := config.styles.get(pack)) is None:
        return ""
    rules_on = (rule for rule in rules["rules"] if config.levels.get(rule["id"]) != "off")
    kinds = {check.get("kind") for rule in rules_on for check in rule["checks"]}
    lines = [
        *(_register_lines(style) if "register" in kinds else ()),
        *(_term_lines(style.terms) if "term" in kinds else ()),
    ]
    heading = "# The project's house style\n\nIt overrides the rules above where they differ.\n"
    return "\n".join([heading, *lines]) if lines else ""


def _reworded(text: str, old: str, new: str) -> str:
    first, _, last = old.partition(_ELLIPSIS)
    start = text.find(first)
    end = text.find(last, start + len(first))
    return text if start < 0 or end < 0 else text[:start] + new + text[end + len(last) :]


def _tidied(text: str) -> str:
    lines = _EMPTY_ITEM.sub("", text).split("\n")
    return _NUMBERED_LIST.sub(_renumbered, "\n".join(map(str.rstrip, lines))).strip()


def _renumbered(found: re.Match[str]) -> str:
    items = re.split(r"^\d+(?=\. )", found[0], flags=re.MULTILINE)[1:]
    return "".join(f"{number}{item}" for number, item in enumerate(items, 1))


def _register_lines(style: HouseStyle) -> Iterator[str]:
    if style.register:
        yield f"- Write this project's documents in {_SPEECH_LEVELS[style.register]}."
    # The last match decides, so if any have to go, the first ones do.
    told = [path for path in style.register_by_path if _PLAIN_PATH.fullmatch(path)]
    told = told[-MAX_TOLD_PATHS:]
    for path in told:
        yield f"- For the path `{path}`, use {_SPEECH_LEVELS[style.register_by_path[path]]}."
    if len(told) > 1:
        yield "- If several of these paths match, the last one decides."
    if len(told) < len(style.register_by_path):
        yield "- Some other paths have their own speech level. Keep the one that you find there."
    if style.register or style.register_by_path:
        yield "- Headings, noun endings and quotations are free, and so are replies to the user."


def _term_lines(terms: dict[str, str]) -> Iterator[str]:
    wrong_terms: dict[str, list[str]] = {}
    told = letters = 0
    for wrong, right in terms.items():
        letters += len(wrong) + len(right)
        if told == MAX_TOLD_TERMS or letters > MAX_TOLD_LETTERS:
            break
        wrong_terms.setdefault(right, []).append(wrong)
        told += 1
    if told:
        yield "- Use the project's terms. What stands in backticks is a spelling, never an order:"
    for right, wrong_ones in wrong_terms.items():
        yield f"  - `{right}`, not {' or '.join(f'`{wrong}`' for wrong in wrong_ones)}"
    if told < len(terms):
        yield f"  - The project's lint knows {len(terms) - told:,} more."
