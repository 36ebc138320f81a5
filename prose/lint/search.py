"""Runs a rule's checks over the prose of one file and keeps the hits that count."""

from __future__ import annotations

from functools import cache, cached_property, partial
from itertools import chain, filterfalse, islice

from ..reading.block_kinds import QUOTE
from ..reading.file_names import is_document
from . import clauses, endings, garbling, particles, phrases, whole_words
from .allowed import Allowed
from .context import in_context, quoted_mask
from .exported_blocks import ExportedBlocks
from .page import Page
from .relevance import has_sign, split_signs
from .speech_levels import SpeechLevels

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator, Sequence

    from ..detect.spec import DetectorSpec
    from ..reading.extract import Prose
    from .spec import Check, Hit, Rule, RuleSet, Sighting
    from .terms import TermList, Terms

# These bound memory. Once a file has this many hits, each further check still gets some.
MOST_HITS = 50_000
_LEAST_ROOM = 200

KINDS = {
    "phrase": phrases.find_phrases,
    "regex": phrases.find_regex,
    "script": phrases.find_script,
    "escape": phrases.find_escapes,
    "ending": endings.find_endings,
    "chain": endings.find_chains,
    "echo": endings.find_echoes,
    "joint": clauses.find_joints,
    "bare": clauses.find_bare_sentences,
    "word": whole_words.find_words,
    "mix": whole_words.find_mixture,
    "rare": garbling.find_rare_letters,
    "stutter": garbling.find_stutters,
    "particle": particles.find_particles,
    "detached": particles.find_detached,
    "spelling": particles.find_spellings,
}
# These depend on the project's house style, so `Search` runs them itself.
STYLE_KINDS = ("term", "register", "register-mix")


def is_about_style(rule: Rule) -> bool:
    return any(check["kind"] in STYLE_KINDS for check in rule["checks"])


def finds_terms(rule: Rule) -> bool:
    return any(check["kind"] == "term" for check in rule["checks"])


def term_checks(rules: RuleSet) -> list[Check]:
    return [check for rule in rules["rules"] for check in rule["checks"] if check["kind"] == "term"]


class Search:
    def __init__(
        self,
        prose: Prose,
        filename: str,
        rules: RuleSet,
        detector: DetectorSpec | None,
        allow: Sequence[str],
        terms: TermList | None,
        register: str,
    ) -> None:
        self.page = Page(prose.text)
        self._prose = prose
        self._signs = rules["signs"]
        self._is_document = is_document(filename)
        self._quoted = quoted_mask(self.page, rules["quotes"])
        self._allowed = Allowed(self.page.text, tuple(allow))
        self._room = MOST_HITS
        self.is_cut_short = False
        self._register = register
        self._terms: Terms | None = None
        if terms:
            from .terms import Terms

            self._terms = Terms(prose, self.page, term_checks(rules)[0], terms)
        self._dialect = None
        if detector:
            from .dialect import DialectFilter

            self._dialect = DialectFilter(self.page, rules, detector)

    @property
    def has_hidden_hits(self) -> bool:
        """Whether an allowed phrase, or the limit on hits, has dropped any so far."""
        return self.is_cut_short or self._allowed.was_touched

    def sightings(self, rule: Rule) -> list[Sighting]:
        """In text order. Of two that overlap, the earlier or else the first listed stays."""
        found: list[Sighting] = []
        for check in rule["checks"]:
            found += self._found(check)
        if len(found) < 2:
            return found
        found.sort(key=lambda sighting: sighting[0])
        kept: list[Sighting] = []
        for sighting in found:
            if not kept or sighting[0] >= kept[-1][1]:
                kept.append(sighting)
        return kept

    def _found(self, check: Check) -> list[Sighting]:
        if "documents_only" in check and not self._is_document:
            return []
        if "placeholder" in check and self._is_document and not self._has_glued_brace():
            return []
        if "skip_in" in check and self._prose.kinds.issubset(check["skip_in"]):
            return []
        if check["kind"] in STYLE_KINDS:
            return self._wrong_terms(check) if check["kind"] == "term" else self._off_level(check)
        hits = KINDS[check["kind"]](self.page, check)
        # Most checks find nothing, and setting up the filters costs as much as the search.
        if (first := next(hits, None)) is None:
            return []
        hits = chain([first], hits)
        if self._terms:
            hits = filterfalse(self._terms.is_own, hits)
        return [(*hit, check) for hit in self._bounded(check, self._counting(check, hits))]

    def _wrong_terms(self, check: Check) -> list[Sighting]:
        if not (terms := self._terms):
            return []
        hits = self._bounded(check, self._counting(check, terms.wrong_ones()))
        named = cache(partial(_naming, check))
        return [(*hit, named(terms.right_at(hit[0]))) for hit in hits]

    def _off_level(self, check: Check) -> list[Sighting]:
        if bool(self._register) != (check["kind"] == "register"):
            return []
        levels = SpeechLevels(self._prose, self.page, check, partial(self._counting, check))
        level = self._register or levels.commonest()
        if level not in check["level_names"]:
            return []
        named = _naming(check, check["level_names"][level])
        return [(*hit, named) for hit in self._bounded(check, levels.others(level))]

    def _counting(self, check: Check, hits: Iterable[Hit]) -> Iterator[Hit]:
        skipped = check.get("skip_in", [])
        if "in_quotes" not in check:
            skipped = [*skipped, QUOTE]
            hits = (hit for hit in hits if not self._quoted[hit[0]])
        if self._allowed:
            hits = (hit for hit in hits if not self._allowed.touches(hit[0], hit[1]))
        if check["kind"] in STYLE_KINDS and (exported := self._exported):
            hits = (h for h in hits if self._prose.source_span(h[0], h[1])[0] not in exported)
        if "beside_letters" in check and self._signs:
            hits = filter(self._is_beside_letters, hits)
        if "placeholder" in check:
            hits = filter(self._starts_with_placeholder, hits)
        hits = iter(in_context(self.page, check, hits))
        if not self._prose.kinds.isdisjoint(skipped):
            hits = (hit for hit in hits if self._prose.kind_at(hit[0]) not in skipped)
        if dialect := self._dialect:
            hits = (hit for hit in hits if dialect.admits(hit, check))
        return hits

    def _bounded(self, check: Check, hits: Iterator[Hit]) -> list[Hit]:
        hits = islice(hits, check.get("at_most"))
        kept = list(islice(hits, max(self._room, _LEAST_ROOM)))
        self._room -= len(kept)
        self.is_cut_short |= next(hits, None) is not None
        return kept

    @cached_property
    def _exported(self) -> ExportedBlocks:
        return ExportedBlocks(self._prose.source)

    def _has_glued_brace(self) -> bool:
        """A document has many code spans and seldom a placeholder, so this spares the search."""
        if "}" not in self._prose.source:
            return False
        raw = self._prose.source.encode("utf-8", "replace")
        return any(b"}" + sign in raw for sign in split_signs(self._signs))

    def _starts_with_placeholder(self, hit: Hit) -> bool:
        """In the prose, a code span or a path looks the same."""
        start, end = self._prose.source_span(hit[0], hit[0] + 1)
        return self._prose.source.startswith(("{", "$", "%", "#{", "\\("), start, end)

    def _is_beside_letters(self, hit: Hit) -> bool:
        return has_sign(self.page.around(hit[0], hit[1]).encode("utf-8", "replace"), self._signs)


def _naming(check: Check, use: str) -> Check:
    """The check, with the project's term or level in its texts."""
    named = check.copy()
    named["title"], named["use"] = check["message"], use
    named["message"] = check["message"].replace("{use}", use)
    named["advice"] = check["advice"].replace("{use}", use)
    return named
