"""The habits in the model's replies, with and without the rules, as text and as JSON."""

from collections.abc import Mapping
from datetime import date, timedelta

from ...effect import significance
from ...effect.habit_rates import HabitRates, Side
from ...effect.sample import PER_LETTERS, Sample
from ...effect.significance import Verdict
from .bars import NO_VALUE, bar, sparkline
from .render import count
from .result import Block, Fields, Grid, Say

NO_TRIAL = (
    "This is not a controlled trial. Your tasks, your prompts and the model change too, "
    "so the rules may not be the cause of a difference."
)
_ALL = "all issues"
_VERDICTS = {
    Verdict.LOWER: "lower",
    Verdict.HIGHER: "higher",
    Verdict.UNCLEAR: "unclear",
    Verdict.TOO_RARE: "too rare",
}
_MEANINGS = {
    Verdict.LOWER: "Lower: less frequent with the rules, and probably not by chance.",
    Verdict.HIGHER: "Higher: more frequent with the rules, and probably not by chance.",
    Verdict.UNCLEAR: "Unclear: the difference could be chance.",
    Verdict.TOO_RARE: f"Too rare: found fewer than {significance.FEWEST_HITS} times.",
}
_MOST_WEEKS = 12
_FEWEST_SPARK_WEEKS = 2
_FEWEST_WEEK_LETTERS = 1000  # With fewer, one habit more or less would change a bar.
_BAR_CELLS = 12
_BESIDE_NAMES = len("  Without  1,000.0  too rare")


def rates_data(rates: HabitRates, rule: str | None) -> dict[str, object]:
    """With a `rule`, it is the only habit that is listed."""
    sides, habits = rates.sides, [rule] if rule else rates.habits()

    def amounts(sample: Sample) -> dict[str, object]:
        return {"replies": sample.replies, "letters": sample.letters}

    def measures(sample: Sample, habit: str | None) -> dict[str, object]:
        rate = sample.rate(habit)
        return {"hits": sample.hits(habit), "rate": rate and round(rate, 2)}

    def compared(habit: str | None) -> dict[str, object]:
        both = {name.value: measures(side.whole, habit) for name, side in sides.items()}
        return {**both, "verdict": rates.verdict(habit)}

    def week(sample: Sample) -> dict[str, object]:
        each = {habit: measures(sample, habit) for habit in habits}
        return {**amounts(sample), "all_habits": measures(sample, None), "habits": each}

    return {
        "per_letters": PER_LETTERS,
        "enough_text": rates.verdict(None) is not Verdict.TOO_LITTLE_TEXT,
        **{name: {"sessions": len(s.sessions), **amounts(s.whole)} for name, s in sides.items()},
        "all_habits": compared(None),
        "habits": {habit: compared(habit) for habit in habits},
        "weeks": [
            {"monday": monday.isoformat()}
            | {name: week(side.weeks.get(monday, Sample())) for name, side in sides.items()}
            for monday in rates.weeks()
        ],
        "files": len(rates.reader.transcripts),
        "replies_under_other_rules": rates.under_other_rules,
        "damaged_lines": rates.reader.damaged_lines,
        "unread": rates.reader.unread,
        "caveat": NO_TRIAL,
    }


def rates_blocks(
    rates: HabitRates, rule: str | None, titles: Mapping[str, str], columns: int
) -> list[Block]:
    """For at least one reply. With a `rule`, both tables are about that habit alone."""
    amounts = [
        (name, f"{len(s.sessions):,}", f"{s.whole.replies:,}", f"{s.whole.letters:,}")
        for name, s in rates.sides.items()
    ]
    blocks: list[Block] = [Grid(("Rules", "Sessions", "Replies", "Letters"), amounts), Say()]
    is_enough = rates.verdict(None) is not Verdict.TOO_LITTLE_TEXT
    if not is_enough:
        blocks += [Say(_too_little(rates), "warning"), Say()]
    blocks.append(Say(f"Each number is how often a style issue occurs in {PER_LETTERS:,} letters."))
    habits: list[str | None] = [rule] if rule else [None, *rates.habits()]
    blocks += _habit_table(rates, habits, columns, is_enough)
    # The table has no room for another column.
    if legend := [(habit, titles[habit]) for habit in habits if habit and habit in titles]:
        blocks += [Say(), Fields(legend)]
    return [*blocks, Say(), *_week_table(rates, rule, columns), Say(), Say(NO_TRIAL)]


def _too_little(rates: HabitRates) -> str:
    sides = rates.sides.items()
    short = [name for name, side in sides if not significance.is_enough(side.sessions.values())]
    return (
        f"There is too little text to compare. More replies are needed {' and '.join(short)} "
        f"the rules. Each group needs {significance.FEWEST_LETTERS:,} letters and "
        f"{significance.FEWEST_SESSIONS} sessions, and no session may have more than half of the "
        "letters."
    )


def _habit_table(
    rates: HabitRates, habits: list[str | None], columns: int, has_verdicts: bool
) -> list[Block]:
    sides = rates.sides.values()
    numbers = [[_number(side.whole.rate(habit)) for side in sides] for habit in habits]
    digits = max(len(number) for pair in numbers for number in pair)
    names = [habit or _ALL for habit in habits]
    # Beside the names there are two rates, the verdict, and the gaps between them all.
    room = (columns - max(map(len, names)) - 2 * digits - 16) // 2
    weeks = _latest_weeks(rates, min(room, _MOST_WEEKS))
    has_column = has_verdicts and columns >= max(map(len, names)) + _BESIDE_NAMES
    verdicts = {habit: rates.verdict(habit) for habit in habits}
    rows = []
    for habit, name, pair in zip(habits, names, numbers, strict=True):
        series = [[_week_rate(side, week, habit) for week in weeks] for side in sides]
        largest = max((rate or 0 for line in series for rate in line), default=0)
        cells = [
            f"{number:>{digits}} {sparkline(line, largest)}".rstrip()
            for number, line in zip(pair, series, strict=True)
        ]
        verdict = _VERDICTS.get(verdicts[habit], "")
        if has_column:
            rows.append([name, *cells, verdict])
        else:
            rows.append([f"{name}\n  {verdict}" if verdict else name, *cells])
    headers = ["Issue", "Without", "With", *["Verdict"] * has_column]
    notes = [meaning for verdict, meaning in _MEANINGS.items() if verdict in verdicts.values()]
    if weeks:
        notes.append(
            f"Each small bar is a week, starting with {weeks[0]}. A week with too little text is "
            f"shown as `{NO_VALUE}`."
        )
    return [Say(), Grid(headers, rows), *(Say(note, "quiet") for note in notes)]


def _latest_weeks(rates: HabitRates, most: int) -> list[date]:
    """With the empty ones between. None if they would show nothing."""
    first, last = rates.weeks()[0], rates.weeks()[-1]
    number = min(most, (last - first).days // 7 + 1)
    weeks = [last - timedelta(weeks=back) for back in reversed(range(number))]
    sides = rates.sides.values()
    has_bar = any(_week_rate(side, week, None) is not None for side in sides for week in weeks)
    return weeks if has_bar and number >= _FEWEST_SPARK_WEEKS else []


def _week_table(rates: HabitRates, rule: str | None, columns: int) -> list[Block]:
    sides, weeks = rates.sides.values(), rates.weeks()[-_MOST_WEEKS:]
    samples = [(side, week) for side in sides for week in weeks if week in side.weeks]
    largest = max(_week_rate(side, week, rule) or 0 for side, week in samples)
    digits = len(_number(largest))
    cells = min(_BAR_CELLS, (columns - len("2000-01-01") - 2 * digits - 6) // 2)

    def cell(side: Side, week: date) -> str:
        if week not in side.weeks:
            return ""
        if (rate := _week_rate(side, week, rule)) is None:
            return f"({_number(side.weeks[week].rate(rule))})"
        return f"{_number(rate):>{digits}} {bar(rate, largest, cells)}".rstrip()

    rows = [[str(week), *(cell(side, week) for side in sides)] for week in weeks]
    notes = []
    if any(_week_rate(side, week, rule) is None for side, week in samples):
        notes.append(
            f"A number in brackets is based on fewer than {_FEWEST_WEEK_LETTERS:,} letters."
        )
    if earlier := len(rates.weeks()) - len(weeks):
        notes.append(f"--json also lists {count(earlier, 'earlier week')}.")
    if not rule and rates.habits():
        notes.append(f"For one rule, add `--rule {rates.habits()[0]}`.")
    return [
        Say(f"By week: {rule or _ALL}", "heading"),
        Grid(("Week of", "Without", "With"), rows),
        *([Say(" ".join(notes), "quiet")] if notes else []),
    ]


def _week_rate(side: Side, week: date, rule: str | None) -> float | None:
    sample = side.weeks.get(week)
    return sample.rate(rule) if sample and sample.letters >= _FEWEST_WEEK_LETTERS else None


def _number(rate: float | None) -> str:
    return "-" if rate is None else f"{rate:,.1f}"
