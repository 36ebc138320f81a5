"""Tells for each reply in a conversation whether the model had a pack's rules when it wrote it."""

from collections.abc import Iterable, Iterator
from enum import StrEnum

from ..clients.claude.conversation import Compaction, HookText, InstructionFile, Item, Reply
from ..config.migrate.legacy import Original, classify_handler
from ..config.packs.pack import Pack
from ..prose.lint.relevance import may_apply

_SHORTEST_SIGN = 40  # characters; a shorter line could be anyone's
_BERNESE_ORIGINALS_TAG = "<berndeutsch-schrybwys>"


class Exposure(StrEnum):
    WITHOUT = "without"
    WITH = "with"
    OTHER = "other"  # the rules of a tool that sprag replaces, which fit neither side


class RuleSigns:
    """How a pack's rules look in the model's context."""

    def __init__(self, pack: Pack) -> None:
        self._pack = pack
        self._tag = f"<{pack.name}-rules>"
        # An export has no tag, and the client takes out the comments that mark it.
        texts = (pack.rulebook, pack.checklist, pack.compact)
        lines = [pack.credit, *(max(text.splitlines(), key=len).strip() for text in texts if text)]
        self._of_export = [line for line in lines if len(line) >= _SHORTEST_SIGN]

    def replies(self, items: Iterable[Item]) -> Iterator[tuple[Reply, Exposure]]:
        """Only hooks and instruction files give rules. A prompt or a tool merely quotes them."""
        from_hook, is_in_file = Exposure.WITHOUT, False
        for item in items:
            if isinstance(item, Reply):
                yield item, Exposure.WITH if is_in_file else from_hook
            elif isinstance(item, Compaction):  # The client reads the files again.
                from_hook = Exposure.WITHOUT
            elif isinstance(item, InstructionFile):
                is_in_file = is_in_file or any(line in item.text for line in self._of_export)
            elif _begins_a_line(self._tag, item.text):
                from_hook = Exposure.WITH
            elif from_hook is Exposure.WITHOUT and self._is_from_original(item):
                from_hook = Exposure.OTHER

    def _is_from_original(self, given: HookText) -> bool:
        if self._pack.name == "bern":
            return _begins_a_line(_BERNESE_ORIGINALS_TAG, given.text)
        if self._pack.name != "korean" or not self._pack.lint:
            return False
        # The npm tool's guidance has no tag, and comes from a hook that says other things too.
        legacy = classify_handler({"command": given.command})
        is_npm = legacy is not None and legacy.original is Original.NPM
        return is_npm and may_apply(given.text, self._pack.lint.compiled)


def _begins_a_line(tag: str, text: str) -> bool:
    return f"\n{tag}" in f"\n{text}"
