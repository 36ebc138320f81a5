"""Seeded sequences of commands over agents, packs and scopes, on files as people save them."""

import json
import random
from pathlib import Path

import pytest
from other_agents import THEIR_GROUP, THEIR_HANDLER, hook_file, save

from sprag.config import paths
from sprag.config.settings.handlers import all_handlers, is_ours

AGENTS = ("claude", "codex", "copilot")
PACKS = ("korean", "bern", "cohesion")
SCOPES = ("user", "project")
FORMS = (
    lambda value: json.dumps(value, separators=(",", ":")).encode(),
    lambda value: json.dumps(value, indent="\t").replace("\n", "\r\n").encode(),
    lambda value: f"{json.dumps(value, indent=2)}\n".encode("utf-8-sig"),
    lambda value: json.dumps(value, indent=4).encode(),
)


def save_their_files(rng):
    for agent in AGENTS:
        entry = THEIR_HANDLER if agent == "copilot" else THEIR_GROUP
        values = ({}, {"hooks": {}}, {"hooks": {"Stop": [entry], "PostToolUse": []}})
        for scope in SCOPES:
            if rng.random() < 0.6:
                save(hook_file(agent, scope), rng.choice(FORMS)(rng.choice(values)))
    save(hook_file("codex").with_name("config.toml"), b'model = "mine"\n')


def any_command(rng):
    """Its words, and the agents whose files it may change."""
    agents, pack = rng.sample(AGENTS, rng.choice((1, 1, 2))), rng.choice(PACKS)
    options = [word for agent in agents for word in ("--agent", agent)]
    options += rng.choice(([], [], ["--scope", "user"], ["--scope", "project"]))
    options += rng.choice(([], [], [], ["--portable"], ["--no-portable"]))
    switches = ([pack, "on"], [pack, "on"], [pack, "off"], ["install", "--with", pack])
    for_all = (["apply"], ["uninstall"], ["korean", "reply", rng.choice(("on", "off"))])
    if rng.random() < 0.25:
        return rng.choice(for_all), AGENTS
    return [*rng.choice(switches), *options], agents


def tree(*, with_own=False):
    own = () if with_own else (paths.config_folder(), paths.state_folder(), paths.cache_folder())
    found = (path for root in (Path.home(), Path.cwd()) for path in root.rglob("*"))
    files = (path for path in found if path.is_file())
    return {path: path.read_bytes() for path in files if not any(map(path.is_relative_to, own))}


def placed(raw, *, ours):
    found = all_handlers(json.loads(raw or "{}"))
    return [(one.path, one.handler) for one in found if is_ours(one.handler) == ours]


@pytest.mark.parametrize("seed", range(2))
def test_any_sequence_keeps_the_promises(sprag, seed):
    rng = random.Random(seed)
    save_their_files(rng)
    original, codex, done = tree(), hook_file("codex"), []
    for _ in range(12):
        words, agents = any_command(rng)
        done.append(" ".join(words))
        before = tree(with_own=True)
        if rng.random() < 0.2:
            assert sprag(*words, "--dry-run").code == 0 and tree(with_own=True) == before, done
        ran, after = sprag(*words), tree()
        assert ran.code == 0, (done, ran.err)
        for path in (hook_file(a, s) for a in AGENTS if a not in agents for s in SCOPES):
            assert after.get(path) == before.get(path), done
        for path in (hook_file("codex", scope) for scope in SCOPES):
            assert placed(after.get(path), ours=False) == placed(original.get(path), ours=False)
            was, now = (placed(files.get(path), ours=True) for files in (before, after))
            assert ("Hooks need review" in " ".join(ran.out.split())) or now in ([], was), done
            if path == codex and was and now and "portable" not in " ".join(done):
                assert now == was, done
        if words == ["apply"]:
            assert not sprag("status", "--json").json["drift"], done
    if rng.random() < 0.5:
        sprag("uninstall")
    else:
        everywhere = [word for agent in AGENTS for word in ("--agent", agent)]
        for pack, scope in ((pack, scope) for pack in PACKS for scope in SCOPES):
            sprag(pack, "off", "--scope", scope, *everywhere)
    assert tree() == original, done
