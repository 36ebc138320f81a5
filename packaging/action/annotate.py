"""The GitHub Action's lint step: finds the event's base commit, and annotates new lines first."""

import json
import os
import subprocess
import sys
from pathlib import Path
from typing import NoReturn

from sprag.cli.output.ci_formats import MOST_ANNOTATIONS

DEEPER = (1, 50, 1000, 1_000_000_000)  # commits to add to a shallow checkout, try by try
FETCH = ("fetch", "--quiet", "--no-tags", "--no-recurse-submodules", "origin")


def main() -> int:
    packs = given("packs").replace(",", " ").split()
    # With ./ in front, no name is taken for an option or a setting.
    paths = [os.path.join(".", p.strip()) for p in given("paths").splitlines() if p.strip()]
    if not packs or not paths or any(pack.startswith("-") for pack in packs):
        fail("The inputs `packs` and `paths` need a name each, such as korean and docs.")
    old_lines = one_of("old-lines", "warn", "ignore", "fail")
    options = [f"--{n}" for n in ("strict", "errors-only") if one_of(n, "true", "false") == "true"]
    options += [f"--baseline={given('baseline')}"] if given("baseline") else []
    if since := given("since") or event_base():
        since = fetched(since)
    say(f"Checking the lines changed since {since}." if since else "Checking every line.")

    code, own = lint(packs, [*options, *[f"--since={since}"] * bool(since), *paths])
    say(*own)
    if since and old_lines != "ignore":
        old_code, every = lint(packs, [*options, "--errors-only", *paths], is_quiet=True)
        annotate_old(every, own, "error" if old_lines == "fail" else "warning")
        code = max(code, old_code) if old_lines == "fail" else code
    return code


def annotate_old(every: list[str], own: list[str], level: str) -> None:
    """As warnings, they take none of the room that new errors and new advice have."""
    # A habit may be an error in the whole file and advice among the new lines.
    known = {line.partition(" ")[2] for line in own}
    old = [rest for line in every if (rest := line.partition(" ")[2]) not in known]
    say(*(f"::{level} {rest}" for rest in old[:MOST_ANNOTATIONS]))
    if old:
        say(f"Errors on older lines: {len(old):,}. To list them, run the lint without --since.")


def lint(packs: list[str], words: list[str], *, is_quiet: bool = False) -> tuple[int, list[str]]:
    """The worst exit code, and the annotations."""
    code, annotations = 0, []
    for pack in packs:
        command = [sys.executable, "-I", "-m", "sprag", pack, "lint", "--format=github", *words]
        done = subprocess.run(command, capture_output=True, encoding="utf-8")
        if done.returncode and not done.stdout:
            fail(done.stderr.strip().removeprefix("error: "))
        if not is_quiet:
            sys.stderr.write(done.stderr)
        code = max(code, done.returncode)
        annotations += done.stdout.split("\n")[:-1]
    return code, annotations


def event_base() -> str:
    """A commit or a branch; "" if the event has no lines of its own."""
    event = json.loads(Path(os.environ["GITHUB_EVENT_PATH"]).read_bytes())
    if request := event.get("pull_request"):
        # The usual checkout is a merge into the base branch, which may be newer than the event.
        header = (git("cat-file", "commit", "HEAD") or "").partition("\n\n")[0]
        parents = [line.split()[1] for line in header.split("\n") if line.startswith("parent ")]
        return parents[0] if parents[1:] == [request["head"]["sha"]] else request["base"]["sha"]
    if group := event.get("merge_group"):
        return str(group["base_sha"])
    if os.environ.get("GITHUB_EVENT_NAME") != "push":
        return ""
    if event["ref"] != (default := f"refs/heads/{event['repository']['default_branch']}"):
        return default
    return str(event["before"]) if event["before"].strip("0") else ""


def fetched(ref: str) -> str:
    """The commit's id, once the checkout has enough history to tell where HEAD left it."""
    if ref.startswith(("-", "+")) or ":" in ref:
        fail(f"The input `since` must name a branch, a tag or a commit, not {ref}.")
    if not (head := commit_of("HEAD")):
        fail("There is no git checkout here. Put actions/checkout before this action.")
    commit = commit_of(ref)
    is_shallow = git("rev-parse", "--is-shallow-repository") == "true"
    depth = int(git("rev-list", "--count", head) or 1)
    tries = [[head, f"--depth={depth + more}"] for more in DEEPER] if is_shallow else [[]]
    while not (commit and git("merge-base", commit, head)):
        wanted = commit or ref.removeprefix("origin/")
        if not tries or git(*FETCH, wanted, *tries.pop(0)) is None:
            fail(
                f"Cannot fetch the history that {ref} shares with this checkout. "
                "Check that name, or give actions/checkout `fetch-depth: 0`."
            )
        commit = commit or commit_of("FETCH_HEAD")
    return commit


def commit_of(ref: str) -> str:
    return git("rev-parse", "--verify", "--quiet", f"{ref}^{{commit}}") or ""


def git(*words: str) -> str | None:
    """None if it fails."""
    done = subprocess.run(["git", *words], input=b"", capture_output=True)
    return None if done.returncode else done.stdout.decode("utf-8", "replace").strip()


def given(name: str) -> str:
    return os.environ.get(f"INPUT_{name.upper().replace('-', '_')}", "").strip()


def one_of(name: str, *values: str) -> str:
    if (value := given(name).lower()) not in values:
        fail(f"The input `{name}` must be {' or '.join(values)}.")
    return value


def say(*lines: str) -> None:
    sys.stdout.buffer.write("".join(f"{line}\n" for line in lines).encode("utf-8", "replace"))
    sys.stdout.flush()


def fail(message: str) -> NoReturn:
    escaped = message.translate(str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"}))
    say(f"::error title=sprag::{escaped}")
    sys.exit(1)


if __name__ == "__main__":
    sys.exit(main())
