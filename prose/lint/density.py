"""Counts habits: which are frequent enough to report, and when they add up to machine voice."""

from __future__ import annotations

from ..finding import ADVICE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..finding import Finding
    from .page import Page
    from .spec import Rule, RuleSet, Sighting

# However heavy they are, fewer habits than this are never machine voice.
FEWEST_HABITS = 3
# A habit that some people share must be extreme to mark a text alone.
SHARE_BEYOND_CAP = 0.25
# A stray habit is harmless, whatever else the text does. It must recur, and weigh this much.
FEWEST_OF_ONE_HABIT = 2
LEAST_OWN_SCORE = 0.3
# This many hits are a cluster even if no two share a block.
FEWEST_SCATTERED = 3
# Hits are the same phrase if they begin alike, as only their endings differ.
_PHRASE_STEM = 4  # characters


class Tally:
    """One rule's sightings in one text, in text order.

    All but the spared ones weigh towards machine voice. They are reported only if there are
    `at_least` of them, a number that grows with the text's length, or if they are `shown_alone`.
    In machine voice, a rule that `recurs` takes the blame, and all that it counted is reported.
    """

    def __init__(self, page: Page, rule: Rule, sightings: list[Sighting], scale: float) -> None:
        self.rule = rule
        counted = _beyond_spare(page, sightings, rule["spare"]) if rule["spare"] else sightings
        self.counted = counted
        self.excused: set[int] = set()  # where the habits start that stay advice in machine voice
        is_frequent = rule["at_least"] == 1 or len(counted) >= rule["at_least"] * scale
        self.reported = counted if is_frequent else [s for s in counted if "shown_alone" in s[3]]
        weights = [check["weight"] for _, _, _, check in counted if "weight" in check]
        self.habits = len(weights)
        score = sum(weights) / scale
        self.recurs = self.habits >= FEWEST_OF_ONE_HABIT and round(score, 6) >= LEAST_OWN_SCORE
        self.score = min(score, rule["cap"] + (score - rule["cap"]) * SHARE_BEYOND_CAP)


def length_scale(page: Page, rules: RuleSet) -> float:
    """How many times the thresholds grow for a text this long."""
    letters = page.count_signs(rules["signs"]) if rules["signs"] else len(page.text)
    return max(1.0, letters / rules["voice_length"])


def machine_voice(tallies: list[Tally]) -> dict[str, int]:
    """The habits that together mark machine voice, with their counts. Empty if they do not."""
    habits = {tally.rule["id"]: tally.habits for tally in tallies if tally.habits}
    is_dense = round(sum(tally.score for tally in tallies), 6) >= 1
    return habits if is_dense and sum(habits.values()) >= FEWEST_HABITS else {}


def excuse_conventions(page: Page, blamed: list[Tally]) -> None:
    """Of the habits that make machine voice, only those that an editor would change are errors.

    If that leaves none, the last of the phrases that do not repeat stands for the whole text.
    """
    has_error = False
    last = None
    for tally in blamed:
        habits = []
        for sighting in tally.counted:
            start, end, _, check = sighting
            if "weight" not in check or "never_error" in check or "on_sight" in check:
                continue
            convention = check.get("advice_near")
            if convention and page.pattern(convention).search(page.sentence(start, end)):
                tally.excused.add(start)
            else:
                habits.append(sighting)
        firsts = _unrepeated(page, habits)
        tally.excused.update(firsts, _unclustered(page, habits))
        has_error |= any(habit[0] not in tally.excused for habit in habits)
        if firsts:
            last = tally, firsts[-1]
    if last and not has_error:
        last[0].excused.remove(last[1])


def _unrepeated(page: Page, habits: list[Sighting]) -> list[int]:
    """Where each phrase first starts."""
    firsts: dict[str, int] = {}
    for start, end, _, check in habits:
        if check.get("error_if") == "repeated":
            firsts.setdefault(page.text[start:end][:_PHRASE_STEM], start)
    return list(firsts.values())


def _unclustered(page: Page, habits: list[Sighting]) -> list[int]:
    starts = [start for start, _, _, check in habits if check.get("error_if") == "clustered"]
    if len(starts) >= FEWEST_SCATTERED:
        return []
    blocks = [page.text.rfind("\n", 0, start) for start in starts]
    return [start for start, block in zip(starts, blocks, strict=True) if blocks.count(block) == 1]


def excuse_few_habits(findings: list[Finding]) -> list[Finding]:
    """For a part of a text's findings. Too few habits to be machine voice are only advice."""
    habits = [finding for finding in findings if finding.is_dense_habit]
    for finding in habits if len(habits) < FEWEST_HABITS else ():
        finding.level = ADVICE
    return findings


def _beyond_spare(page: Page, sightings: list[Sighting], spare: int) -> list[Sighting]:
    """Without the first `spare` of each block."""
    kept = []
    previous = in_block = 0
    for sighting in sightings:
        in_block = 1 if page.text.find("\n", previous, sighting[0]) >= 0 else in_block + 1
        previous = sighting[0]
        if in_block > spare:
            kept.append(sighting)
    return kept
