"""Measures the detector and the lint rules on labelled text."""

import argparse
import sys

import evaluate_detector
import evaluate_lint
import evaluate_style

from sprag.errors import SpragError

COMMANDS = {
    "detector": (
        "recall, precision, errors and metamorphic relations of the Bernese detector (the default)",
        evaluate_detector.add_arguments,
        evaluate_detector.run,
    ),
    "korean": (
        "how often the Korean lint flags people and models, in all and by rule",
        evaluate_lint.add_korean_arguments,
        evaluate_lint.run_korean,
    ),
    "style": (
        "what the rules for a project's speech level and terms find in Korean text",
        evaluate_style.add_arguments,
        evaluate_style.run,
    ),
    "bernese": (
        "how often the Bernese lint flags Bernese, Zurich German and other languages",
        evaluate_lint.add_bernese_arguments,
        evaluate_lint.run_bernese,
    ),
}


def main(argv: list[str]) -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    subparsers = parser.add_subparsers(required=True)
    for name, (summary, add_arguments, run) in COMMANDS.items():
        subparser = subparsers.add_parser(name, help=summary, description=summary)
        add_arguments(subparser)
        subparser.set_defaults(run=run)
    names_command = argv and argv[0] in (*COMMANDS, "-h", "--help")
    arguments = parser.parse_args(argv if names_command else ["detector", *argv])
    try:
        return int(arguments.run(arguments))
    except SpragError as error:
        print(error, file=sys.stderr)
        return 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
