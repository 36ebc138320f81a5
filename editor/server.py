"""Connects the protocol's messages to the checks."""

import logging
from collections.abc import Callable, Sequence
from dataclasses import replace
from operator import attrgetter
from pathlib import Path
from typing import Any

from lsprotocol import types
from pygls.lsp.server import LanguageServer
from pygls.protocol import default_converter

from .. import __version__
from ..core.project_config import FILE_NAME
from .buffer_report import FIX_ALL, QUICK_FIX, SOURCE, Json
from .buffers import Buffer, file_path
from .check import Fix
from .checker import Checker
from .command_parts import CommandParts
from .positions import MARK, Counting, Positions
from .publishing import Publisher

_log = logging.getLogger(__name__)

_WATCHED = (f"**/{FILE_NAME}", "**/.claude/settings*.json")
# Against the protocol, these keep a stray CR inside its line. An edit would land on the wrong one.
_KEEP_STRAY_CR = ("neovim", "helix")


class Server(LanguageServer):
    def __init__(self, pack_names: Sequence[str], parts: CommandParts) -> None:
        # pygls would apply partial changes to the wrong line after a form feed or U+2028.
        sync = types.TextDocumentSyncKind.Full
        super().__init__(SOURCE, __version__, sync, converter_factory=_converter)
        self.is_shut_down = False
        self._explain = parts.explain
        self._explanations: dict[tuple[str, str, int], str] = {}
        self._counting = Counting()
        self._checker = Checker(pack_names, parts)
        self._publisher = Publisher(self._checker, self._send_diagnostics, self._tell)
        actions = types.CodeActionOptions(code_action_kinds=[QUICK_FIX, FIX_ALL])
        self._on(types.INITIALIZE, self._initialize)
        self._on(types.INITIALIZED, self._ask_to_watch)
        self._on(types.TEXT_DOCUMENT_DID_OPEN, self._open)
        self._on(types.TEXT_DOCUMENT_DID_CHANGE, self._change)
        self._on(types.TEXT_DOCUMENT_DID_CLOSE, self._close)
        self._on(types.TEXT_DOCUMENT_DID_SAVE, self._look)
        self._on(types.WORKSPACE_DID_CHANGE_WATCHED_FILES, self._look)
        self._on(types.TEXT_DOCUMENT_CODE_ACTION, self._code_actions, actions)
        self._on(types.TEXT_DOCUMENT_HOVER, self._hover)
        self._on(types.SHUTDOWN, self._shut_down)

    def report_server_error(self, error: Exception, source: object) -> None:
        """pygls would open a message box for each."""
        _log.error("A message was not handled: %s", error)

    def _on(self, method: str, handler: Callable[[Any], object], options: object = None) -> None:
        # pygls sets attributes on a handler, which a bound method does not allow.
        self.feature(method, options)(lambda params: handler(params))

    def _supports(self, capability: str) -> Any:
        try:
            return attrgetter(capability)(self.client_capabilities)
        except AttributeError:  # The editor has left out a whole group.
            return None

    def _initialize(self, params: types.InitializeParams) -> None:
        editor = params.client_info.name.lower() if params.client_info else ""
        encoding = types.PositionEncodingKind(self.workspace.position_encoding).value
        self._counting = Counting(encoding, breaks_at_stray_cr=editor not in _KEEP_STRAY_CR)

    def _ask_to_watch(self, params: types.InitializedParams) -> None:
        if self._supports("workspace.did_change_watched_files.dynamic_registration"):
            options = {"watchers": [{"globPattern": pattern} for pattern in _WATCHED]}
            wish = types.Registration(SOURCE, types.WORKSPACE_DID_CHANGE_WATCHED_FILES, options)
            self.client_register_capability(types.RegistrationParams([wish]))

    def _open(self, params: types.DidOpenTextDocumentParams) -> None:
        item = params.text_document
        language = getattr(item.language_id, "value", item.language_id)
        folder, shows_mark = self._folder_around(item.uri), item.text.startswith(MARK)
        self._publisher.open(
            Buffer(item.uri, item.version, language, item.text, self._counting, folder, shows_mark)
        )

    def _change(self, params: types.DidChangeTextDocumentParams) -> None:
        buffer = self._publisher.buffers[params.text_document.uri]
        for change in params.content_changes:
            text = change.text
            # Not asked for, but taken as the whole text it would give edits in the wrong places.
            if isinstance(change, types.TextDocumentContentChangePartial):
                start, end = _span(Positions(buffer.sent, buffer.counting), change.range)
                text = buffer.sent[:start] + text + buffer.sent[end:]
            buffer = replace(buffer, sent=text)
        self._publisher.change(replace(buffer, version=params.text_document.version))

    def _close(self, params: types.DidCloseTextDocumentParams) -> None:
        self._publisher.close(params.text_document.uri)

    def _look(self, params: object) -> None:
        self._checker.note_save()
        self._publisher.look()

    def _shut_down(self, params: None) -> None:
        self.is_shut_down = True
        self._publisher.stop()

    def _code_actions(self, params: types.CodeActionParams) -> list[Json]:
        """Made from the text as it is now. The diagnostics in the request may be older."""
        if not (report := self._publisher.current(params.text_document.uri)):
            return []
        buffer, only, actions = report.buffer, params.context.only, []
        if _is_asked_for(QUICK_FIX, only):
            # An editor may name the diagnostics of the cursor's whole line.
            listed = params.context.diagnostics
            named = {(d.code, d.range.start.line, d.range.start.character) for d in listed}
            start, end = _span(buffer.positions, params.range)
            for fix, diagnostics in report.quick_fixes(start, end, named):
                details = {"diagnostics": diagnostics, "isPreferred": fix.is_safe}
                actions.append(self._action(buffer, fix, QUICK_FIX) | details)
        # An editor may ask at every move of the cursor, and fixing all lints several times.
        is_idle = not only and params.context.trigger_kind == types.CodeActionTriggerKind.Automatic
        if _is_asked_for(FIX_ALL, only) and not is_idle and report.fix_all:
            actions.append(self._action(buffer, report.fix_all, FIX_ALL))
        return actions

    def _action(self, buffer: Buffer, fix: Fix, kind: str) -> Json:
        """With the version, the editor refuses the edit if the text has changed since."""
        edits = [
            {"range": buffer.positions.range(edit.start, edit.end), "newText": edit.text}
            for edit in fix.edits
        ]
        edit: Json = {"changes": {buffer.uri: edits}}
        if self._supports("workspace.workspace_edit.document_changes"):
            document = {"uri": buffer.uri, "version": buffer.version}
            edit = {"documentChanges": [{"textDocument": document, "edits": edits}]}
        return {"title": fix.title, "kind": kind, "edit": edit}

    def _hover(self, params: types.HoverParams) -> Json | None:
        if not (report := self._publisher.current(params.text_document.uri)):
            return None
        positions = report.buffer.positions
        at = positions.offset(params.position.line, params.position.character)
        # The character after a finding is not part of it.
        found = [(f, check) for f, check in report.at(at, at) if at < f.end or f.start == f.end]
        rules = dict.fromkeys((finding.rule, check.source) for finding, check in found)
        if not rules:
            return None
        formats = self._supports("text_document.hover.content_format") or ["markdown"]
        contents = {
            "kind": "markdown" if "markdown" in formats else "plaintext",
            "value": "\n\n---\n\n".join(self._explanation(*rule) for rule in rules),
        }
        return {"contents": contents, "range": positions.range(found[0][0].start, found[0][0].end)}

    def _explanation(self, rule: str, source: str) -> str:
        key = (rule, source, self._checker.packs.revision)
        if key not in self._explanations:
            self._explanations[key] = self._explain(rule, source)
        return self._explanations[key]

    def _folder_around(self, uri: str) -> str:
        """The innermost of the editor's folders that holds the file, or else the first."""
        uris = [
            *(folder.uri for folder in self.workspace.folders.values()),
            self.workspace.root_uri,
        ]
        folders = [folder for each in uris if each and (folder := file_path(each.rstrip("/")))]
        around = [folder for folder in folders if Path(file_path(uri)).is_relative_to(folder)]
        return max(around, key=len) if around else (folders or [_start_folder()])[0]

    def _send_diagnostics(self, params: Json) -> None:
        self.protocol.notify(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS, params)

    def _tell(self, message: str) -> None:
        said = types.ShowMessageParams(types.MessageType.Warning, f"sprag: {message}")
        self.window_show_message(said)


def _converter() -> Any:
    """Lets the messages that are JSON already pass as they are."""
    converter = default_converter()  # type: ignore[no-untyped-call]
    ready = (types.PublishDiagnosticsParams, types.CodeActionResult, types.HoverResult)
    converter.register_unstructure_hook_func(lambda kind: kind in ready, lambda json: json)
    return converter


def _span(positions: Positions, place: types.Range) -> tuple[int, int]:
    start, end = sorted(positions.offset(at.line, at.character) for at in (place.start, place.end))
    return start, end


def _is_asked_for(kind: str, only: Sequence[str] | None) -> bool:
    """A kind takes in those below it, as `source` does `source.fixAll`."""
    return not only or any(f"{kind}.".startswith(each + ".") or not each for each in only)


def _start_folder() -> str:
    try:
        return str(Path.cwd())
    except OSError:
        return str(Path.home())
