"""Measures the Bernese detector on labelled prompts, and checks its metamorphic relations."""

import argparse
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path

from detector_corpus import Sentence, read_sentences
from intervals import wilson

from sprag.config.packs.detector_spec import load_detector_spec
from sprag.errors import SpragError
from sprag.prose.detect.verdict import SURE, Detector, Verdict

ROOT = Path(__file__).resolve().parent.parent
OWN_SET = ROOT / "tests" / "data" / "bernese" / "prompts.tsv"
MORE_DIALECT = "Chasch mer säge, werum das gäng no nid geit?"
TOTALS = {"be": "all Bernese", "gsw": "all other Swiss German", "other": "everything else"}

# None of these may change a verdict.
INVARIANTS: dict[str, Callable[[str], str]] = {
    "an emoji changes nothing": lambda text: f"{text} 🙂",
    "quotes change nothing": lambda text: f"«{text}»",
    "NFD changes nothing": lambda text: unicodedata.normalize("NFD", text),
    "blank lines change nothing": lambda text: f"\n {text}\r\n",
}

Judged = list[tuple[Sentence, Verdict]]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files",
        nargs="*",
        type=Path,
        default=[OWN_SET],
        help="TSV files, or folders with a dev.tsv (default: the project's own set)",
    )
    parser.add_argument("--pack", type=Path, default=ROOT / "presets" / "bern", metavar="FOLDER")
    parser.add_argument("--errors", action="store_true", help="list every error, not the first 10")


def run(arguments: argparse.Namespace) -> int:
    """Fails if a relation is broken."""
    spec = load_detector_spec(arguments.pack)
    if spec is None:
        raise SpragError(f"{arguments.pack} has no detect.toml.", "Give a pack's folder.")
    detector = Detector(spec)
    prompts = [prompt for path in arguments.files for prompt in read_prompts(path)]
    judged = [(prompt, detector.judge_prompt(prompt.text)) for prompt in prompts]
    _print_rates(judged)
    limit = None if arguments.errors else 10
    errors = [(p, verdict) for p, verdict in judged if verdict.fires != (p.label == "be")]
    print(
        f"\nErrors: {len(errors)}" + (" (--errors lists all)" if errors[:limit] != errors else "")
    )
    for prompt, verdict in errors[:limit]:
        print(f"  {prompt.label:5} {verdict.name:13} {verdict.score:5.1f}  {prompt.text!r}")
    broken = list(broken_relations(detector, judged))
    print(f"\nBroken metamorphic relations: {len(broken)}")
    for relation, text in broken[:limit]:
        print(f"  {relation}: {text!r}")
    return 1 if broken else 0


def read_prompts(path: Path) -> list[Sentence]:
    r"""In a prompt, \n stands for a line break."""
    sentences = read_sentences(path / "dev.tsv" if path.is_dir() else path)
    return [s._replace(text=s.text.replace("\\n", "\n")) for s in sentences]


def broken_relations(detector: Detector, judged: Judged) -> Iterator[tuple[str, str]]:
    for prompt, verdict in judged:
        for relation, change in INVARIANTS.items():
            changed = change(prompt.text)
            if changed != prompt.text and detector.judge_prompt(changed).name != verdict.name:
                yield relation, prompt.text
        if verdict.fires and not detector.judge_prompt(f"{prompt.text} {MORE_DIALECT}").fires:
            yield "more dialect never silences", prompt.text


def _print_rates(judged: Judged) -> None:
    groups: dict[str, list[Verdict]] = defaultdict(list)
    for prompt, verdict in judged:
        groups[prompt.group].append(verdict)
    for label, title in TOTALS.items():
        groups[title] = [verdict for prompt, verdict in judged if prompt.label == label]
    print(f"{'':24}{'fired':>15}{'share':>9}  {'95% interval':16}{'sure':>6}")
    for title, verdicts in groups.items():
        if verdicts:
            sure = sum(verdict.name == SURE for verdict in verdicts)
            print(f"{_rate(title, [verdict.fires for verdict in verdicts])}{sure:6}")
    print()
    print(_rate("Recall", [v.fires for prompt, v in judged if prompt.label == "be"]).rstrip())
    print(_rate("Precision", [prompt.label == "be" for prompt, v in judged if v.fires]).rstrip())


def _rate(title: str, outcomes: list[bool]) -> str:
    hits, total = sum(outcomes), len(outcomes)
    low, high = wilson(hits, total)
    share = f"{hits / total:.2%}" if total else "-"
    return f"{title:24}{f'{hits} of {total}':>15}{share:>9}  {f'{low:.2%}-{high:.2%}':16}"
