"""One line of one company, divided into its segments, regions or products."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal

from lazarus.analyst.choosing.statements import Statements
from lazarus.analyst.solving.figures import Figure, NoFigureError, total
from lazarus.analyst.tables.cells import read_fact
from lazarus.analyst.tables.footing import last_digit_of
from lazarus.analyst.tables.printed.axes import COMPONENTS, PLAIN, Axis, kind_of
from lazarus.analyst.tables.printed.families import Family, Part, find_families
from lazarus.finance.catalogue import Catalogue
from lazarus.finance.concepts import Concept
from lazarus.finance.periods import Period
from lazarus.question.scope import filings_for
from lazarus.question.subject import Line
from lazarus.retrieval.facts.ranker import FactRanker
from lazarus.store.view import CorpusView
from lazarus.text.stems import stems
from lazarus.values.filing import Filing

#: Loading all of a filing's tables is slow, and a note reaches back only two years.
_MOST_SEARCHED = 3
#: Below this, the words alone do not show that a total is the line asked for.
_SURE = 0.5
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
    def figure(part: Part) -> Figure:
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
            return max(axis.fit(family, every), PLAIN * (alike > 0)) + 4 * alike

        # A family of lines, such as a bank's two kinds of income, is no division of the company.
        parts = [f for f in every if axis.kind == COMPONENTS or not self._is_of_lines(f)]
        tying = [family for family in parts if _comes_to(family, whole)]
        doubts: tuple[str, ...] = ()
        best = max(tying, key=fit, default=None)
        if best is None or fit(best) < PLAIN:
            fitting = [family for family in parts if family.total and fit(family) >= PLAIN]
            named = (f for f in fitting if self._speaks_of(f, line) and _is_near(f, whole, line))
            best, doubts = self._named(line, filing, sorted(named, key=fit))
        if best is None:
            return None
        kind = axis.kind or kind_of(best, every)
        if axis.words and not axis.kind and kind in ("segment", "region") and not axis.names(best):
            doubts += (f"the parts may be {kind}s, and not what was asked for",)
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
        by_total = {id(family.total.cell): family for family in families if family.total}
        ranked = (
            self.ranker.rank(
                line, [filing], self.corpus, keep=lambda fact: id(fact.cell) in by_total
            )
            if by_total
            else []
        )
        best = next((one for one in ranked[:3] if not one.missing), None)
        if best is None:
            return None, ()
        doubt = f'the total "{best.fact.cell.label}" may not be {line.text}'
        return by_total[id(best.fact.cell)], (doubt,) * (best.confidence < _SURE)

    def _speaks_of(self, family: Family, line: Line) -> bool:
        """Whether the words around it have the line's measure, under any of its names."""
        total = family.total.cell if family.total else family.parts[0].fact.cell
        near = f"{family.context} | {total.label} | {family.parts[0].fact.cell.label}"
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
        return total(parts) if parts else None

    def _is_of_lines(self, family: Family) -> bool:
        named = (self.catalogue.named(part.name) for part in family.parts if part.is_member)
        lines = [one for one in named if isinstance(one, Concept) and one.statement]
        return 3 * len(lines) >= len(family.names)


def _is_revenue(line: Line) -> bool:
    return line.measure is not None and line.measure.key == "Revenues"


def _is_near(family: Family, whole: Figure | None, line: Line) -> bool:
    """Segments' profits leave out corporate costs, but their revenues leave out little."""
    if whole is None or not whole.amount:
        return True
    share = abs(family.sum / whole.amount)
    if _is_revenue(line):
        return Decimal("0.9") <= share <= Decimal("1.2")
    return share >= Decimal("0.6")


def _comes_to(family: Family, whole: Figure | None) -> bool:
    if whole is None or not whole.amount:
        return False
    cells = [part.fact.cell for part in family.parts]
    printed = family.total.cell.amount if family.total else family.sum
    digit = last_digit_of(cells)
    # A printed total is the same figure, at most rounded. A sum of rounded parts may be one off.
    return abs(abs(printed) - abs(whole.amount)) <= (digit / 2 if family.total else digit)
