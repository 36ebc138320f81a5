"""The part of `sprag install` that offers to take over from the two original tools."""

from collections.abc import Collection
from pathlib import Path

from ...config.apply import Outcome
from ...config.choices import Edits, read_choices
from ...config.migrate import takeover
from ...config.migrate.legacy import OldChoices, read_old_choices
from ...config.paths import Scope, settings_file
from ...core.pack_states import OFF, ON, UNDECIDED
from ...errors import SpragError
from ..output.render import short_path
from ..output.result import Block, Say
from ..questions import ask
from ..translation import tr


class Move:
    """Finds what the originals have left, and asks the user what to do about it."""

    def __init__(self, scope: Scope, *, asks: bool, unasked: bool, is_for_claude: bool) -> None:
        self.entries = takeover.find_old_entries(Path.cwd()) if is_for_claude else []
        self.old: OldChoices | None = None
        self.problem = ""
        self.replaces = self.imports = False
        self.states: dict[str, str] = {}  # for packs that are undecided
        self.options: Edits = {}
        choices = read_choices()
        is_open = is_for_claude and choices.pack("korean").state == UNDECIDED
        try:
            self.old = read_old_choices() if is_open else None
        except SpragError as error:
            self.problem = f"{error.cause} {error.remedy}"
        # One project's hooks are no substitute for an entry that serves every project.
        too_wide = None if scope is Scope.USER else settings_file(Scope.USER, Path.cwd())
        self.covered = [  # those that this install can replace
            entry
            for entry in self.entries
            if entry.legacy.pack
            and choices.pack(entry.legacy.pack).state != OFF
            and entry.path != too_wide
        ]
        if self.covered:
            heading = Say(tr("These come from an older tool, and sprag can do the same job:"))
            found = [heading, *map(_listed, self.covered)]
            self.replaces = unasked or (asks and ask(tr("Replace them?"), *found, default=True))
        if self.replaces:
            self.states = {entry.legacy.pack: ON for entry in self.covered if entry.legacy.pack}
        if self.old:
            said = "The older sprag from npm saved your Korean settings in {path}."
            place = Say(tr(said, path=short_path(self.old.path)))
            self.imports = unasked or (asks and ask(tr("Import them?"), place, default=True))
        if self.old and self.imports:
            self.options = takeover.imported_options(self.old)
            if self.old.enabled is not None:
                self.states["korean"] = ON if self.old.enabled else OFF

    def speaks_against(self, name: str) -> bool:
        """A locale must not overrule an earlier "off", nor double rules that an original sends."""
        if name == "korean":
            return self.old is not None and self.old.enabled is False
        return any(entry.legacy.pack == name for entry in self.entries)

    def finish(self, packs_on: Collection[str], outcome: Outcome) -> None:
        """Called once our hooks are in place, so that no session is left without rules."""
        if not self.replaces:
            return
        covered = [entry for entry in self.covered if entry.legacy.pack in packs_on]
        for path in dict.fromkeys(entry.path for entry in covered):
            try:
                outcome.changes.append(takeover.remove_old_entries(path, packs_on))
                self.entries = [e for e in self.entries if e not in covered or e.path != path]
            except SpragError as error:
                outcome.failures.append(error)

    def notes(self) -> list[Block]:
        blocks: list[Block] = [Say(self.problem, "warning")] if self.problem else []
        if self.entries:
            blocks.append(Say(tr("These come from an older tool. sprag has not changed them:")))
            blocks += map(_listed, self.entries)
        has_choices = self.old is not None and not self.imports
        if self.old and has_choices:
            said = "sprag has not imported your old Korean settings from {path}."
            blocks.append(Say(tr(said, path=short_path(self.old.path))))
        if has_choices or (self.covered and not self.replaces):
            said = "To move from the older tool to sprag, run `sprag install --move-over`."
            blocks.append(Say(tr(said)))
        return blocks


def _listed(entry: takeover.OldEntry) -> Say:
    return Say(f"{entry.legacy.original}: {entry.label} ({short_path(entry.path)})", indent=2)
