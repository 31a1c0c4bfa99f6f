"""The figures that a request calls for: one, or one for each company, period, line or segment."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

from lazarus.analyst.choosing.periods import between, leading_to, months_of, year_before
from lazarus.analyst.choosing.totals import components
from lazarus.analyst.names import short_name
from lazarus.analyst.solving import figures
from lazarus.analyst.solving.figures import Figure, NoFigureError, in_order
from lazarus.analyst.solving.rates import as_rate
from lazarus.analyst.solving.solver import Solver
from lazarus.analyst.tables.printed.axes import Axis
from lazarus.analyst.tables.printed.breakdowns import Breakdowns
from lazarus.finance.concepts import Concept
from lazarus.finance.periods import Period
from lazarus.finance.quantities import currency_of
from lazarus.question.lines import read_phrase
from lazarus.question.request import Request
from lazarus.question.subject import OVER_TIME, Across, Group, Line, Node, Wording, each_line
from lazarus.values.search import CompanyMention

#: How many years back "historically" looks: as far as one income statement does.
_HISTORY = 3


@dataclass(frozen=True)
class Findings:
    figures: tuple[Figure, ...]
    #: Why each cell of a table that has no figure has none.
    gaps: tuple[NoFigureError, ...] = ()
    #: Where they are not all that was asked for. Each figure has its own doubts besides.
    doubts: tuple[str, ...] = ()


def find_figures(solver: Solver) -> Findings:
    """Raises `NoFigureError` where there is none at all."""
    request, subject = solver.request, solver.request.subject
    assert subject
    if _ranks_members(request):
        return _in_unit(Findings(tuple(_by_member(subject, solver))), request)
    if rate := as_rate(subject, solver):
        return _in_unit(Findings((rate,)), request)
    found: list[Figure] = []
    gaps: list[NoFigureError] = []
    # The latest period is read first, so that the others keep to the row that it chose.
    for node, companies, periods in reversed(list(_cases(subject, solver))):
        try:
            found[:0] = solver.solve(node, companies, periods)
        except NoFigureError as error:
            gaps.insert(0, error)
    if not found:
        raise gaps[-1]
    cells = [figure.reading.fact for figure in found if figure.reading]
    if request.shape in ("pick", "ranking") and len(cells) > len(set(cells)) == 1:
        raise NoFigureError("not_understood", "The things to compare were read as one figure.")
    if len(found) == 1 and request.shape in ("pick", "ranking") and not gaps:
        found = _rivals_of(found[0], request)
    elif len(found) == 1 and isinstance(subject, Line) and isinstance(subject.measure, Concept):
        ledger = solver.books(request.scope.companies[0]).rows.ledger
        found = [
            found[0] if subject.narrowing else ledger.with_restatement(found[0], subject.measure)
        ]
    return _in_unit(Findings(tuple(solver.comparable(found)), tuple(gaps)), request)


_Case = tuple[Node, Sequence[CompanyMention], Sequence[Period]]


def _cases(subject: Node, solver: Solver) -> Iterator[_Case]:
    """Each cell apart, so that one which is missing costs only itself."""
    companies = solver.request.scope.companies
    is_plain_list = isinstance(subject, Group) and not solver.may_be_one_row(subject)
    for node in subject.parts if is_plain_list else [subject]:
        if is_plain_list:
            node = replace(
                node,
                periods=node.periods or subject.periods,
                companies=node.companies or subject.companies,
            )
        if _joins_companies(node, solver.request):
            yield node, (), ()
            continue
        for company in node.companies or companies:
            for periods in _periods(node, company, solver):
                yield node, [company], periods


def _joins_companies(node: Node, request: Request) -> bool:
    """Whether it makes one figure out of several companies' figures."""
    if len(node.companies or request.scope.companies) < 2:
        return False
    inner = (part for each in (node, *request.definitions.values()) for part in each.walk())
    if any(part.companies for part in inner if part is not node):
        return True
    joining = {"difference", "excess", "shortfall", "ratio", "total", "average"}
    is_joined = isinstance(node, Across) and node.operation in joining and not node.years
    return is_joined and request.shape == "figure" and not _spans_time(node, request)


def _spans_time(node: Node, request: Request) -> bool:
    return any(period.through for period in node.periods or request.scope.periods)


def _periods(node: Node, company: CompanyMention, solver: Solver) -> list[Sequence[Period]]:
    """The periods of each cell. An empty list leaves them to the node."""
    request, timing = solver.request, solver.request.timing
    if any(
        p.periods
        for each in (node, *request.definitions.values())
        for p in each.walk()
        if p is not node
    ):
        return [()]
    named = solver.books(company).periods(node.periods or request.scope.periods)
    last = max(named, key=in_order)
    operation = node.operation if isinstance(node, Across) else None
    by_quarter = timing.grain == "quarter" or (months_of(last) == 3 and timing.grain != "year")
    if operation in ("average", "total") and timing.count and by_quarter and len(named) == 1:
        return [leading_to(last, timing.count, by_quarter=True)]
    if operation not in (None, "margin", "share") and not (timing.each and operation in OVER_TIME):
        is_one_row = operation == "total" and not (timing.spans or timing.count or request.sums)
        return [[period] for period in named] if is_one_row else [()]
    if len(named) == 1 and (count := _count(request, last, by_quarter)):
        last = replace(last, months=3) if by_quarter else last
        return [[period] for period in leading_to(last, count, by_quarter=by_quarter)]
    if len(named) == 1 and timing.against == "year" and not operation:
        return [[last], [year_before(last)]]
    if timing.spans and (timing.each or request.shape != "yes_no"):
        named = between(named, by_quarter=timing.grain == "quarter")
        if timing.each and timing.grain == "quarter" and months_of(last) == 12:
            named = leading_to(replace(last, months=3), 4 * len(named), by_quarter=True)
        # A rise in every year from 2020 to 2022 is two rises.
        named = named[1:] if operation in OVER_TIME and request.shape == "yes_no" else named
    return [[period] for period in named]


def _count(request: Request, last: Period, by_quarter: bool) -> int | None:
    """How many periods, ending with the one named, a series or a pick among periods takes in."""
    timing = request.timing
    if timing.count or request.comparison.supposes == "steady":
        return timing.count or _HISTORY
    is_dated = bool(request.scope.periods)
    if (
        by_quarter
        and is_dated
        and months_of(last) == 12
        and (timing.each or request.shape == "pick")
    ):
        return 4
    picks_period = request.shape == "pick" and timing.grain and len(request.scope.companies) == 1
    is_single = request.subject is not None and len(request.subject.lines()) == 1
    if not is_dated and not timing.latest and (timing.each or (picks_period and is_single)):
        return _HISTORY + by_quarter
    return None


def _ranks_members(request: Request) -> bool:
    """Whether it compares the company's segments, regions or products without naming them."""
    is_listed = isinstance(request.subject, Group) or len(request.scope.companies) > 1
    return bool(request.breakdown) and request.shape in ("pick", "ranking") and not is_listed


def _by_member(subject: Node, solver: Solver) -> Iterator[Figure]:
    """A line that a table breaks down is read from that table; else each part is looked up."""
    request, catalogue = solver.request, solver.catalogue
    ledger = solver.books(request.scope.companies[0]).rows.ledger
    assert ledger.anchor
    breakdowns = Breakdowns(ledger.filings, ledger.corpus, catalogue, solver.ranker)
    is_printed = isinstance(subject, Line) and isinstance(subject.measure, Concept)
    line = (
        subject
        if isinstance(subject, Line) and is_printed
        else Line.of(catalogue.measure("Revenues"))
    )
    breakdown = breakdowns.find(line, ledger.anchor, Axis(request.breakdown))
    others = [part.name for part in breakdown.family.parts if not part.is_member]
    doubts = [*breakdown.doubts]
    if others and request.comparison.order in ("lower", "worse"):
        doubts.append(f"'{others[0]}' is not ranked with the others")
    for member, printed in breakdown.members.items():
        if is_printed:
            found = [
                replace(
                    printed,
                    label=f"{member} {line.text}",
                    company=ledger.company,
                    period=ledger.anchor,
                )
            ]
        else:
            words = read_phrase(member, catalogue).words
            names = tuple(replace(word, standing="name", measure=None) for word in words)
            found = solver.solve(each_line(subject, partial(_of_member, names)))
        yield from (replace(f, member=member, doubts=(*f.doubts, *doubts)) for f in found)


def _of_member(words: tuple[Wording, ...], line: Line) -> Line:
    return replace(line, words=(*words, *line.words))


def _rivals_of(figure: Figure, request: Request) -> list[Figure]:
    """For "the largest liability": the rows that make up the total, and never the total itself."""
    if parts := components(figure):
        return parts
    whose = f"{short_name(figure.company)}'s " if figure.company else ""
    raise NoFigureError("not_understood", f"No table lists what {whose}{figure.name} is made of.")


def _in_unit(findings: Findings, request: Request) -> Findings:
    return replace(findings, figures=tuple(in_unit(f, request) for f in findings.figures))


def in_unit(figure: Figure, request: Request) -> Figure:
    """In the unit that was asked for, or `NoFigureError` if it cannot be."""
    style, currency = request.style, currency_of(figure.unit)
    if " " in figure.unit:
        raise NoFigureError("not_understood", "The formula's units do not cancel.")
    if style.currency and currency not in (None, style.currency):
        raise NoFigureError(
            "premise_unsupported",
            f"The filing reports in {str(currency).upper()}, and amounts are not converted to "
            f"{style.currency.upper()}. Ask without the currency.",
        )
    if figure.unit == "ratio" and style.unit == "days":
        return replace(figure, unit="days")
    bare = replace(figure, label="", convention="", ends=None) if figure.parts else figure
    if style.unsigned and figure.amount < 0 and not figure.since:
        converted = figures.magnitude(bare)
    elif figure.unit == "ratio" and style.unit == "percent":
        converted = figures.as_percent(bare)
    elif figure.unit == "percent" and style.unit == "multiple":
        converted = figures.as_ratio(bare)
    elif _is_other_unit(figure, style.unit):
        return figure.doubted("it is not in the unit that was asked for")
    else:
        return figure
    kept = {
        name: getattr(figure, name) for name in ("label", "convention", "period", "since", "member")
    }
    return replace(converted, **kept)


def _is_other_unit(figure: Figure, asked: str) -> bool:
    if not (figure.label or figure.parts):
        return False  # the asker's own threshold
    if asked in ("percent", "points", "basis_points"):
        return figure.unit != "percent"
    if asked == "multiple":
        return bool(currency_of(figure.unit))
    return asked == "currency" and not currency_of(figure.unit)
