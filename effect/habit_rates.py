"""Counts a pack's habits in the model's replies, with and without the rules."""

from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import date, timedelta

from ..clients.claude.conversation import ROW_SIGNS, conversation
from ..clients.claude.transcript_reader import Transcript, TranscriptReader
from ..config.packs.pack import Pack
from ..core.lint import may_hold_language
from ..core.plan_types import PackPlan
from ..prose.detect.verdict import Detector
from ..prose.lint.density import Tally
from ..prose.lint.relevance import split_signs
from ..prose.lint.search import Search
from ..prose.lint.spec import RuleSet
from ..prose.reading.extract import Prose, extract
from .exposure import Exposure, RuleSigns
from .sample import Sample
from .significance import Verdict, compare

_REPLY_NAME = "reply.md"  # A reply is read as Markdown.


@dataclass
class Side:
    """The replies with the rules, or those without."""

    whole: Sample = field(default_factory=Sample)
    sessions: defaultdict[int, Sample] = field(default_factory=lambda: defaultdict(Sample))
    weeks: dict[date, Sample] = field(default_factory=dict)  # by their Monday


@dataclass
class HabitRates:
    reader: TranscriptReader
    without: Side = field(default_factory=Side)
    with_rules: Side = field(default_factory=Side)
    under_other_rules: int = 0  # replies

    @property
    def sides(self) -> dict[Exposure, Side]:
        return {Exposure.WITHOUT: self.without, Exposure.WITH: self.with_rules}

    def habits(self) -> list[str]:
        """The rules that found something, the commonest first."""
        found = self.without.whole.habits + self.with_rules.whole.habits
        return sorted(found, key=lambda rule: (-found[rule], rule))

    def weeks(self) -> list[date]:
        """Those with a reply, in order."""
        return sorted({*self.without.weeks, *self.with_rules.weeks})

    def verdict(self, rule: str | None) -> Verdict:
        return compare(self.without.sessions.values(), self.with_rules.sessions.values(), rule)


def measure_habits(
    folder: str, since: float, pack: Pack, plan: PackPlan, report: Callable[[int, int], None]
) -> HabitRates:
    """Reads the transcripts below `folder`. `report` is told the progress in megabytes."""
    rates = HabitRates(TranscriptReader(ROW_SIGNS, report))
    if plan["lint"] is None:
        return rates
    rates.reader.find(folder, since, with_subagents=False)
    counter = _HabitCounter(rates, pack, plan, plan["lint"]["rules"], since)
    for number, transcript in enumerate(reversed(rates.reader.transcripts)):
        counter.read(transcript, number)
    return rates


class _HabitCounter:
    def __init__(
        self, rates: HabitRates, pack: Pack, plan: PackPlan, rules: RuleSet, since: float
    ) -> None:
        self._rates = rates
        self._plan = plan
        self._since = since
        self._signs = RuleSigns(pack)
        self._rules = rules
        self._detector = Detector(plan["detector"]) if plan["detector"] else None
        self._sessions: dict[int, int] = {}  # of each reply that was counted

    def read(self, transcript: Transcript, session: int) -> None:
        items = conversation(self._rates.reader.rows(transcript))
        for reply, exposure in self._signs.replies(items):
            if not may_hold_language(reply.text, self._plan):
                continue
            if reply.identity in self._sessions:
                # A fork shares its past with the original, so it is no independent session.
                session = self._sessions[reply.identity]
                continue
            self._sessions[reply.identity] = session
            time = reply.time or transcript.changed
            if time < self._since:
                continue
            prose = extract(reply.text, _REPLY_NAME)
            if not (letters := self._letters_in(prose.text)):
                continue
            if exposure is Exposure.OTHER:
                self._rates.under_other_rules += 1
                continue
            sample = Sample(1, letters, self._habits_in(prose))
            side = self._rates.sides[exposure]
            week = side.weeks.setdefault(_monday(time), Sample())
            for sums in (side.whole, side.sessions[session], week):
                sums.add(sample)

    def _habits_in(self, prose: Prose) -> Counter[str]:
        """Also those too rare for the lint to report. Counting needs no findings, which are slow.

        Replies come from every project, so none of their .sprag.toml files applies.
        """
        detector = self._plan["detector"]
        search = Search(prose, _REPLY_NAME, self._rules, detector, (), None, "")
        habits: Counter[str] = Counter()
        for rule in self._rules["rules"]:
            if sightings := search.sightings(rule):
                habits[rule["id"]] = len(Tally(search.page, rule, sightings, 1).counted)
        return +habits

    def _letters_in(self, prose: str) -> int:
        """Those of the pack's language."""
        if self._detector and not self._detector.is_in_family(prose):
            return 0
        letters = "".join(filter(str.isalpha, prose))
        if not (signs := self._rules["signs"]):
            return len(letters)
        return sum(map(letters.encode("utf-8", "replace").count, split_signs(signs)))


def _monday(time: float) -> date:
    day = date.fromtimestamp(time)
    return day - timedelta(days=day.weekday())
