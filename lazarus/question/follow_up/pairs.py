"""A follow-up beside the question before it: the company, line and period that both give."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

from lazarus.question.follow_up.edits import (
    Edit,
    edited,
    is_between,
    listed,
    span_of,
    swap,
    with_article,
    with_link,
)
from lazarus.question.follow_up.turns import Run, Turn
from lazarus.question.request import Request
from lazarus.question.subject import OVER_TIME, Across, Arithmetic, Line
from lazarus.question.tokens import BREAKDOWNS, Token, has
from lazarus.text.function_words import PREPOSITIONS

_THINGS, OWNERS, SUBJECTS = ("that", "this", "those"), ("its", "their"), ("it", "they", "them")
MOVES = ("change", "growth", "up", "down", "improve", "worsen")
COMPARING = ("versus", "higher", "lower", "better", "worse", "faster", "slower")
#: Words that a fragment needs only to join it to the question before.
_JOINING = frozenset({"and", "so", "then", "but", "just", "only", "what", "how", "about", "same"})


@dataclass(frozen=True)
class Pair:
    now: Turn
    before: Turn
    read: Callable[[str], Request]

    @cached_property
    def pronoun(self) -> Token | None:
        found = (t for t in self.now.tokens if t.key in (*_THINGS, *OWNERS, *SUBJECTS))
        return next(found, None)

    @property
    def stands_alone(self) -> bool:
        now = self.now
        is_joined = now.request.tokens[0].key in _JOINING and not now.is_sentence
        is_dated = now.of("period", "latest") or not self.before.of("period")
        is_open = is_joined or (now.request.tokens[0].key == "and" and not is_dated)
        is_screen = now.of("which") and not self.before.of("company") and now.words
        return bool((now.of("company") or is_screen) and now.words) and not (
            is_open or self.pronoun
        )

    @property
    def is_sentence(self) -> bool:
        """False for one that only names what to put into the earlier question."""
        now = self.now
        if now.request.asks_why or now.request.guidance or (now.of("margin") and not now.measure):
            return True
        if not (now.is_sentence or self.pronoun or now.is_actual):
            return bool(now.of("company") and now.of(*COMPARING))
        asks_amount = not (now.words or now.operations or self.pronoun) and now.of("figure")
        is_of_it = self.pronoun and any(
            t.key == "of" and t.end + 1 == self.pronoun.start for t in now.tokens
        )
        is_object = self.pronoun and self.pronoun.key not in OWNERS and not now.of(*BREAKDOWNS)
        is_other = now.measure and (now.is_sentence or is_object or not self.before.is_plain)
        is_guided = self.before.request.guidance and not (now.of("spend", "paid") or now.is_actual)
        is_level = (now.is_sentence or now.is_actual) and not (self.before.is_plain or is_guided)
        return bool(now.operations or is_of_it or is_other or (is_level and not asks_amount))

    @cached_property
    def company(self) -> str:
        return listed(self.now.of("company") or self.before.of("company"))

    @cached_property
    def period(self) -> str:
        """The earlier one. Of a change, that is the period in which it ends."""
        dates = self.before.of("period")
        if dates and (is_over_time(self.before.request) or self.now.request.asks_why):
            last = max(dates, key=lambda token: (token.value.year, token.value.quarter or 4))
            return (
                f"FY{last.value.through}" if last.value.through else with_article(self.before, last)
            )
        return " and ".join(with_article(self.before, date) for date in dates)

    @cached_property
    def edits(self) -> list[Edit]:
        """What turns the earlier line into the one that is now meant."""
        now, before = self.now, self.before
        if not before.words:
            return []
        if varied := self._variant():
            return [varied]
        part, measure = now.part, now.measure
        # Beside a measure that the catalogue knows, other words stand where a part's name would.
        is_known = has(before.measure, "measure")
        narrowing = [token for token in before.measure if is_known and token.role != "measure"]
        is_placed = measure and any(t.key in ("under", "from") for t in now.tokens[:2])
        is_narrower = is_placed or (is_known and (narrowing or before.part))
        if is_narrower and not (part or has(measure, "measure")):
            part, measure = measure, []
        elif not (is_known or before.part or measure or now.tables_of(part)):
            part, measure = ([], part) if now.written(part).isupper() else (part, [])  # "and RPO?"
        old_part = self._replaced_part(part, [] if measure else narrowing)
        first = (before.words[0].start,) * 2
        old_measure = [token for token in before.measure if token not in old_part]
        edits = swap(before, old_measure, now.written(measure), first)
        edits += swap(before, old_part, now.written(part), first)
        edits += swap(
            before,
            before.basis,
            now.written(now.basis),
            ((before.measure or before.words)[0].start,) * 2,
        )
        if now.is_whole:
            kinds = before.of(*BREAKDOWNS) if not before.request.each_part else []
            edits += [(with_link(before, run), "") for run in before.runs([*before.part, *kinds])]
        if now.is_as_reported and not now.basis:
            edits += [(span_of(run), "") for run in before.runs(before.basis)]
        return edits

    def _replaced_part(self, part: Run, narrowing: Run) -> Run:
        """After "same-store sales in Boston", "Miami" replaces the name and nothing else."""
        before = self.before
        tables = self.now.tables_of(part)

        def likeness(run: Run) -> tuple[bool, bool]:
            return run[-1].is_name == part[-1].is_name, bool(tables & before.tables_of(run))

        runs = [*before.runs(before.part), *before.runs(narrowing)] if part else []
        # The "homes sold" of "price of homes sold" say what the line is, and not whose.
        runs = [
            r
            for r in runs
            if r[-1].is_name or not before.request.text[: r[0].start].endswith(" of ")
        ]
        best = max(runs, key=likeness, default=[])
        return best if best and (any(likeness(best)) or best[-1].is_name) else []

    def _variant(self) -> Edit | None:
        """After "diluted EPS", "basic" is "basic EPS"; after "return on assets", "on equity"."""
        now, before = self.now, self.before
        links = PREPOSITIONS - {"about"}
        said = [t for t in now.tokens if t in now.measure or t.role == "hint" or t.key in links]
        if not (said and before.measure) or now.part or now.basis:
            return None
        span = span_of(before.measure)
        old, new = before.request.text[slice(*span)].split(), now.written(said).split()
        is_named = has(said, "measure") and new[0].lower() not in PREPOSITIONS
        if is_named or len(old) > 6 or all(word.lower() in PREPOSITIONS for word in new):
            return None
        at = len(new)
        tried = [" ".join([*old[:n], *new, *old[n + at :]]) for n in range(len(old) - at + 1)]
        was = _measure_of(self.read(" ".join(old)))
        for phrase in (*tried, " ".join([*new, *old])):
            if (
                (found := _measure_of(self.read(phrase)))
                and found != was
                and phrase != " ".join(new)
            ):
                return span, phrase
        return None

    def line(self, edits: Sequence[Edit] = ()) -> str:
        """The earlier line, as a noun phrase."""
        before = self.before
        named = [*before.words, *before.of("hint", "total", "margin", "ratio", "average", "over")]
        named += before.of(*BREAKDOWNS) * (not before.request.each_part)
        named += [t for t in before.tokens if t.key in PREPOSITIONS and is_between(t, before.words)]
        named += [t for t in before.of("filler") if is_between(t, before.words)]
        runs = [run for run in before.runs(named) if any(token in before.words for token in run)]
        pieces = (edited(before.request.text, edits, span_of(run)) for run in runs)
        line = re.sub(rf"(?:\s+(?:{'|'.join(PREPOSITIONS)}))*\s*$", "", " ".join(pieces))
        subject = before.request.subject
        if isinstance(subject, Arithmetic) and subject.operator == "%" and not edits:
            return " as a percentage of ".join((line, *(n.text for n in subject.lines()[1:2])))
        return line

    def owned(self, what: str, company: str = "") -> str:
        company = company or self.company
        return f"{company}'{'s' * (company[-1] != 's')} {what}" if company else what

    def dates_written(self) -> str:
        """The periods that it names, as they can follow "in"."""
        dates, text = self.now.of("period"), self.now.request.text
        if not dates:
            return f"the latest {self.now.request.timing.grain or 'period'}" * bool(self.now.dates)
        start, end = span_of(dates)
        link = re.search(r"(?i)\b(?:(?:each|every) (?:year|quarter) from|(since)) $", text[:start])
        if link and link[1]:
            return f"each year from {text[start:end]} to {self.period}"
        return (
            text[link.start() : end]
            if link
            else with_article(self.now, dates[0]) + text[dates[0].end : end]
        )

    def earlier_figure(self) -> str:
        return self.owned(self.line(), listed(self.before.of("company")))


def is_over_time(request: Request) -> bool:
    nodes = request.subject.walk() if request.subject else ()
    return any(isinstance(node, Across) and node.operation in OVER_TIME for node in nodes)


def _measure_of(request: Request) -> str:
    """The key of the catalogue's entry, if the text names one and nothing more."""
    line = request.subject
    return (
        line.measure.key if isinstance(line, Line) and line.measure and not line.narrowing else ""
    )
