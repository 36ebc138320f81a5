"""What the tests of `sprag review` share."""

import errno

from settings_samples import save

from sprag.config import files


def hooks(*commands, event="PreToolUse", matcher="Bash", **extra):
    handlers = [{"type": "command", "command": command, **extra} for command in commands]
    return {"hooks": {event: [{"matcher": matcher, "hooks": handlers}]}}


def denying(*rules):
    return {"permissions": {"deny": list(rules)}}


def put(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    save(path, content)
    return path


def script(path, body="exit 2"):
    put(path, f"#!/bin/sh\n{body}\n").chmod(0o755)
    return path


def install_plugin(home, version="1", files=None, name="guards@market"):
    """Puts a plugin where the client would, and returns its folder. It does not switch it on."""
    root = home / ".claude/plugins/cache/market/guards" / version
    root.mkdir(parents=True, exist_ok=True)
    for file, content in (files or {}).items():
        put(root / file, content)
    record = {"version": 2, "plugins": {name: [{"scope": "user", "installPath": str(root)}]}}
    put(home / ".claude/plugins/installed_plugins.json", record)
    return root


def changes(sprag, *options):
    ran = sprag("review", "--json", *options)
    assert (ran.code, ran.err) == (0, "")
    return ran.json["changes"]


def kinds(sprag, *options):
    return sorted(change["kind"] for change in changes(sprag, *options))


def refuse_writes(monkeypatch, folder):
    """As a read-only folder does. A mode would not stop root."""
    staged = files.staged

    def refusing(target, *rest):
        if target.is_relative_to(folder):
            raise OSError(errno.EROFS, "Read-only file system")
        return staged(target, *rest)

    monkeypatch.setattr(files, "staged", refusing)
