"""Counts habits: which are frequent enough to report, and when they add up to machine voice."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from .page import Page
    from .spec import Rule, RuleSet, Sighting

# However heavy, fewer habits than this are never machine voice.
FEWEST_HABITS = 3


def length_scale(page: Page, rules: RuleSet) -> float:
    """How many times the thresholds grow for a text this long."""
    if rules["signs"]:
        letters = sum(map(page.raw.count, rules["signs"].encode("latin-1").split(b"|")))
    else:
        letters = len(page.text)
    return max(1.0, letters / rules["voice_length"])


def frequent(page: Page, rule: Rule, sightings: list[Sighting], scale: float) -> list[Sighting]:
    """Without the sightings that the rule tolerates. `sightings` is in text order."""
    if rule["at_least"] <= 1 and not rule["spare"]:
        return sightings
    if rule["per"] == "text":
        return sightings[rule["spare"] :] if len(sightings) >= rule["at_least"] * scale else []
    return [
        sighting
        for group in _by_block(page, sightings)
        if len(group) >= rule["at_least"]
        for sighting in group[rule["spare"] :]
    ]


def machine_voice(found: list[tuple[Rule, list[Sighting]]], scale: float) -> dict[str, int]:
    """The habits that together mark machine voice, with their counts. Empty if they do not."""
    score = 0.0
    counts = {}
    for rule, sightings in found:
        weights = [check["weight"] for _, _, _, check in sightings if "weight" in check]
        if weights:
            score += min(rule["cap"], sum(weights) / scale)
            counts[rule["id"]] = len(weights)
    return counts if round(score, 6) >= 1 and sum(counts.values()) >= FEWEST_HABITS else {}


def _by_block(page: Page, sightings: list[Sighting]) -> Iterator[list[Sighting]]:
    group: list[Sighting] = []
    for sighting in sightings:
        if group and page.text.find("\n", group[-1][0], sighting[0]) >= 0:
            yield group
            group = []
        group.append(sighting)
    yield group
