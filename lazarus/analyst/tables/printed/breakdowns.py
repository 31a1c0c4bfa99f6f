"""One line of one company, divided into its segments, regions or products."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal

from lazarus.analyst.choosing.statements import Statements, covers
from lazarus.analyst.solving.figures import Figure, NoFigureError, total
from lazarus.analyst.tables.cells import read_fact
from lazarus.analyst.tables.footing import last_digit_of
from lazarus.analyst.tables.printed.axes import (
    COMPONENTS,
    PLAIN,
    Axis,
    are_called_segments,
    kind_of,
)
from lazarus.analyst.tables.printed.families import Family, FamilyPart, find_families
from lazarus.finance.catalogue import Catalogue
from lazarus.finance.concepts import Concept
from lazarus.finance.periods import Period
from lazarus.question.scope import filings_for
from lazarus.question.subject import Line
from lazarus.retrieval.facts.ranker import FactRanker, RankedFact
from lazarus.retrieval.routing.query import subjects_of
from lazarus.store.view import CorpusView
from lazarus.text.stems import stemmed, stems
from lazarus.values.facts import Fact
from lazarus.values.filing import Filing

#: Loading all of a filing's tables is slow, and a note reaches back only two years.
_MOST_SEARCHED = 3
#: Below this, the words alone do not show that a total is the line asked for.
_SURE = 0.5
_SAME_PARTS = 0.6
_SALES = frozenset(stems("sales revenue"))
#: The share of revenue that may lie outside the table, in corporate items and eliminations.
_UNRECONCILED = Decimal("0.03")


@dataclass(frozen=True)
class Breakdown:
    family: Family
    #: "segment", "region", "product" or "".
    kind: str
    #: The line on the company's statements, if it is there.
    whole: Figure | None
    doubts: tuple[str, ...] = ()

    @property
    def members(self) -> dict[str, Figure]:
        """Each part by its printed name, without those that only reconcile, such as "Corporate"."""
        return {part.name: self.figure(part) for part in self.family.parts if part.is_member}

    @property
    def total(self) -> Figure:
        printed = self.family.total
        return read_fact(printed) if printed else total([*map(self.figure, self.family.parts)])

    @property
    def ties(self) -> bool:
        """Whether the parts come to the figure on the statements."""
        return _comes_to(self.family, self.whole)

    @staticmethod
    def figure(part: FamilyPart) -> Figure:
        return read_fact(part.fact, part.name)


@dataclass(frozen=True)
class Breakdowns:
    filings: Sequence[Filing]
    corpus: CorpusView
    catalogue: Catalogue
    ranker: FactRanker

    def find(
        self, line: Line, period: Period, axis: Axis, like: Breakdown | None = None
    ) -> Breakdown:
        """With `like`, one with the same members, from the same filing if that has the period.

        Raises `NoFigureError` where no table divides the line in that way.
        """
        sources = filings_for(period, self.filings)
        own = like and like.family.parts[0].fact.sha256
        sources.sort(key=lambda filing: filing.sha256 != own)
        for filing in sources[:_MOST_SEARCHED]:
            if found := self._in_filing(filing, line, period, axis, like):
                return found
        by = f" by {axis}" if str(axis) else ""
        message = f"No table gives {line.text}{by} for {period}."
        raise NoFigureError("not_disclosed" if sources else "period_missing", message)

    def _in_filing(
        self, filing: Filing, line: Line, period: Period, axis: Axis, like: Breakdown | None
    ) -> Breakdown | None:
        every = find_families(filing.sha256, period, self.corpus)
        whole = self._whole(filing, line, period)

        def fit(family: Family) -> float:
            alike = family.likeness(like.family) if like else 0
            if like and alike < 0.5:
                return 0
            is_called = axis.kind == "segment" and self._are_called_segments(family)
            return max(axis.fit(family, every) + PLAIN * is_called, PLAIN * (alike > 0)) + 4 * alike

        # A family of lines, such as a bank's two kinds of income, is no division of the company.
        takes_lines = axis.kind == COMPONENTS or axis.is_any
        parts = [
            family
            for family in every
            if (takes_lines and _is_summed(family)) or not self.is_of_lines(family)
        ]
        tying = [family for family in parts if _comes_to(family, whole)]
        doubts: tuple[str, ...] = ()
        best = max(tying, key=fit, default=None)
        if best is None or fit(best) < PLAIN:
            near = (f for f in parts if self._speaks_of(f, line) and _is_near(f, whole, line))
            fitting = (family for family in near if fit(family) >= PLAIN)
            best, doubts = self._named(line, filing, sorted(fitting, key=fit))
            if best and not (like or axis.kind != "segment" or self._are_segments(best, every)):
                doubts += ("the parts may not be its segments",)
        if best is None:
            return None
        kind = axis.kind or kind_of(best, every)
        doubts += tuple(axis.doubts(best, kind))
        if (
            whole
            and whole.amount
            and _is_revenue(line)
            and abs(best.sum / whole.amount - 1) > _UNRECONCILED
        ):
            doubts += ("the parts do not come to the company's revenue",)
        return Breakdown(best, kind, whole, doubts)

    def _named(
        self, line: Line, filing: Filing, families: Sequence[Family]
    ) -> tuple[Family | None, tuple[str, ...]]:
        """The family whose total the line's words name. Of two with one total, the later."""
        totalled = {family.sum for family in families if family.total}
        by_total = {id(f.chief.cell): f for f in families if f.total or f.sum not in totalled}
        if not by_total:
            return None, ()
        ranked = self.ranker.rank(
            line, [filing], self.corpus, keep=lambda f: id(f.cell) in by_total
        )
        fitting = [one for one in ranked[:3] if self._lacks_nothing(one)]
        # "Subscribers" are those that it has, and not those that it added.
        best = next((one for one in fitting if _is_a_stock(one.fact)), next(iter(fitting), None))
        if best is None:
            return None, ()
        family = by_total[id(best.fact.cell)]
        is_sure = best.confidence >= _SURE and not best.missing
        doubts = (f'"{best.fact.cell.label}" may not be {line.text}',) * (not is_sure)
        return family, doubts + ("no total shows that these are all the parts",) * (
            not family.total
        )

    def _lacks_nothing(self, ranked: RankedFact) -> bool:
        """A word is not lacking if a synonym of it is there: "subs" and "memberships"."""
        words = stemmed(ranked.fact.aspects.line or "")
        return all(t.match(words) for t in subjects_of(" ".join(ranked.missing), self.catalogue))

    def _are_segments(self, family: Family, others: Sequence[Family]) -> bool:
        """The filing calls them so, or gives another line for the same parts."""
        alike = (other for other in others if other.likeness(family) >= _SAME_PARTS)
        first = family.parts[0].fact.cell.amount
        return self._are_called_segments(family) or any(
            o.parts[0].fact.cell.amount != first for o in alike
        )

    def _are_called_segments(self, family: Family) -> bool:
        sha256 = family.chief.sha256
        return self.corpus.derive(
            sha256,
            ("called segments", tuple(part.name for part in family.parts)),
            lambda: are_called_segments(family, self._on_segments(sha256)),
        )

    def _on_segments(self, sha256: str) -> str:
        lines = (line for page in self.corpus.pages(sha256) for line in page.text.splitlines())
        return self.corpus.derive(
            sha256, "on segments", lambda: "\n".join(line for line in lines if "egment" in line)
        )

    def _speaks_of(self, family: Family, line: Line) -> bool:
        """Whether the words around it have the line's measure, under any of its names."""
        near = f"{family.context} | {family.chief.cell.label} | {family.parts[0].fact.cell.label}"
        named = (mention.measure for mention in self.catalogue.mentioned(near))
        return (
            line.measure is None
            or line.measure in named
            or set(stems(line.text)) <= set(stems(near))
        )

    def _whole(self, filing: Filing, line: Line, period: Period) -> Figure | None:
        concept = line.measure
        if not isinstance(concept, Concept) or line.narrowing:
            return None
        statements = Statements.of(filing.sha256, self.corpus)
        facts = statements.find(concept, period)
        parts = [read_fact(fact, concept.name, statements.amount(concept, fact)) for fact in facts]
        return (
            total(parts) if parts else self._top_line(filing, period) if _is_revenue(line) else None
        )

    def _top_line(self, filing: Filing, period: Period) -> Figure | None:
        """Revenue under words of the company's own, such as "Sales and service fees"."""
        tables = (t for t in self.corpus.statements(filing.sha256) if t.statement == "income")
        facts = (Fact(filing.sha256, t, c) for t in tables for c in t.cells if covers(c, period))
        first = next(facts, None)
        is_revenue = first and not first.cell.parents and _SALES & set(stems(first.cell.label))
        return read_fact(first) if first and is_revenue else None

    def is_of_lines(self, family: Family) -> bool:
        named = (self.catalogue.named(part.name) for part in family.parts if part.is_member)
        lines = [one for one in named if isinstance(one, Concept) and one.statement]
        return 3 * len(lines) >= len(family.names)


def _is_summed(family: Family) -> bool:
    """Revenue equals the costs and the profit below it too, and they are no parts of it."""
    return not family.total or family.total.cell.row >= family.parts[-1].fact.cell.row


def _is_a_stock(fact: Fact) -> bool:
    cell = fact.cell
    return cell.unit == "count" and cell.period is not None and cell.period.months == 0


def _is_revenue(line: Line) -> bool:
    return line.measure is not None and line.measure.key == "Revenues"


def _is_near(family: Family, whole: Figure | None, line: Line) -> bool:
    """Segments' profits leave out corporate costs, but their revenues leave out little."""
    if whole is None or not whole.amount:
        return True
    share = family.sum / whole.amount
    if _is_revenue(line):
        return Decimal("0.9") <= share <= Decimal("1.2")
    return abs(share) >= Decimal("0.6")


def _comes_to(family: Family, whole: Figure | None) -> bool:
    if whole is None or not whole.amount:
        return False
    cells = [part.fact.cell for part in family.parts]
    printed = family.total.cell.amount if family.total else family.sum
    digit = last_digit_of(cells)
    # A printed total is the same figure, at most rounded. A sum of rounded parts may be one off.
    return abs(abs(printed) - abs(whole.amount)) <= (digit / 2 if family.total else digit)
