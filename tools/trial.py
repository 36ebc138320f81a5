"""Runs a blind trial: do answers read better under one rulebook than under another, or none?

The steps are prepare, write, shuffle, judge and score. docs/internals/trial.md explains them.
"""

import argparse
import subprocess
import sys
from pathlib import Path

from trial_record import Trial, load_trial, new_trial, read_file
from trial_scores import report
from trial_sheets import prepare_judges, prepare_writers, without_header

from sprag.errors import SpragError


def prepare(arguments: argparse.Namespace) -> None:
    trial, context = new_trial(arguments.folder, arguments.requests)
    for arm in arguments.arms:
        name, _, path = arm.partition("=")
        rules = without_header(read_file(Path(path))) if path else ""
        if name in trial.arms or rules in trial.arms.values():
            remedy = "Give each arm its own name and rules, as in: new=rulebook.md none"
            raise SpragError(f"The arm {arm} has the name or the rules of another.", remedy)
        if not path and Path(name).is_file():
            raise SpragError(f"The arm {arm} would get no rules.", f"Write it as NAME={arm}.")
        trial.arms[name] = rules
    if len(trial.arms) < 2:
        raise SpragError("A trial needs two arms or more.", "For one with no rules, add: none")
    prepare_writers(trial, context, arguments.writers)
    trial.save()
    _list_waiting(trial, [writer.sheet for writer in trial.writers])


def write(arguments: argparse.Namespace) -> None:
    trial = load_trial(arguments.folder)
    _ask(trial, [writer.sheet for writer in trial.writers], arguments.command)


def shuffle(arguments: argparse.Namespace) -> None:
    trial = load_trial(arguments.folder)
    prepare_judges(trial, arguments.judges, arguments.seed)
    trial.save()
    _list_waiting(trial, [judge.sheet for judge in trial.judges])


def judge(arguments: argparse.Namespace) -> None:
    trial = load_trial(arguments.folder)
    if not trial.judges:
        raise SpragError(f"{trial.folder} has no judges' sheets.", "Run `shuffle` first.")
    _ask(trial, [judge.sheet for judge in trial.judges], arguments.command)


def score(arguments: argparse.Namespace) -> None:
    print(*report(load_trial(arguments.folder)), sep="\n")


def _waiting(trial: Trial, sheets: list[str]) -> list[str]:
    """Sorted, as the order in which the sheets were made would give their arms away."""
    return sorted(sheet for sheet in sheets if not trial.reply(sheet).exists())


def _list_waiting(trial: Trial, sheets: list[str]) -> None:
    waiting = _waiting(trial, sheets)
    print(f"{len(waiting)} of {len(sheets)} sheets need a reply.")
    for sheet in waiting:
        print(trial.sheet(sheet))


def _ask(trial: Trial, sheets: list[str], command: str) -> None:
    """One process a sheet, so that no writer or judge has seen another's."""
    for sheet in _waiting(trial, sheets):
        with trial.sheet(sheet).open("rb") as text:
            ran = subprocess.run(command, shell=True, stdin=text, stdout=subprocess.PIPE)
        if ran.returncode or not ran.stdout.strip():
            cause = f"exit code {ran.returncode}" if ran.returncode else "no output"
            raise SpragError(
                f"The command gave {cause} for {trial.sheet(sheet)}.",
                "It must read the sheet from standard input and print the reply. "
                "Run this step again to go on; the earlier replies are kept.",
            )
        trial.reply(sheet).write_bytes(ran.stdout)
        print(trial.reply(sheet), flush=True)


def _count(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError("must be a whole number, 1 or more")
    return int(text)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=__doc__)
    subparsers = parser.add_subparsers(required=True)
    steps = {}
    for run, summary in {
        prepare: "make a sheet for each writer",
        write: "have a command answer each writer's sheet",
        shuffle: "make a sheet for each judge, with the answers unlabelled and in random order",
        judge: "have a command answer each judge's sheet",
        score: "count the requests that each arm won",
    }.items():
        steps[run] = subparsers.add_parser(run.__name__, help=summary, description=summary)
        steps[run].add_argument("folder", type=Path, help="where the trial is kept")
        steps[run].set_defaults(run=run)
    steps[prepare].add_argument("requests", type=Path, help="a TOML file, as in tools/trials/")
    steps[prepare].add_argument(
        "arms", nargs="+", metavar="arm", help="NAME=FILE, or a name alone for no rules"
    )
    steps[prepare].add_argument("--writers", type=_count, default=2, help="for each arm (2)")
    steps[shuffle].add_argument("--judges", type=_count, default=2, help="for each request (2)")
    steps[shuffle].add_argument("--seed", type=int, default=0)
    for run in (write, judge):
        steps[run].add_argument("command", help="a shell command: a sheet in, the reply out")
    return parser


def main(argv: list[str]) -> int:
    arguments = _parser().parse_args(argv)
    try:
        arguments.run(arguments)
    except (SpragError, OSError) as error:
        print(error, file=sys.stderr)
        return 2
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
