"""A screen by figures: each company's standard lines, tested and ranked."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal

from lazarus import deadline
from lazarus.analyst.analyst import Analyst
from lazarus.analyst.choosing.periods import year_before
from lazarus.analyst.names import short_name
from lazarus.analyst.screens.conditions import Condition, FigureScreen, Limit
from lazarus.analyst.screens.figures_of import CompanyFigures
from lazarus.analyst.screens.lines import StandardLines
from lazarus.analyst.screens.results import Results, ScreenMatch
from lazarus.analyst.screens.wording import describe, headings
from lazarus.analyst.solving import figures
from lazarus.analyst.solving.figures import Figure, NoFigureError, combine
from lazarus.analyst.writing.working import table_cell
from lazarus.finance.periods import Period
from lazarus.finance.quantities import currency_of
from lazarus.question.companies.directory import Company
from lazarus.question.request import Request
from lazarus.store.view import CorpusView

#: A line or a statement that the index lacks.
_UNREAD = re.compile(r"no .* (?:was found|on the statements)")
#: The reasons that point to a fault in reading, since the company surely has the figure.
_MISSED = re.compile(
    r"no (?:.* in its filings|(?:revenue|net income|total assets|.*equity|cash and.*"
    r"|operating cash flow"
    r"|capital expenditure) on the)"
)
#: If no more companies than this lack a line in the index, their filings are searched for it.
_MOST_OPENED = 5


@dataclass(frozen=True)
class _Assessed:
    company: Company
    period: Period
    #: For each condition: what is shown for it, the tested figure last.
    shown: tuple[tuple[Figure, ...], ...]
    passes: bool


def screen_figures(
    screen: FigureScreen,
    companies: Sequence[Company],
    request: Request,
    corpus: CorpusView,
    analyst: Analyst,
) -> Results:
    lines = StandardLines(corpus)

    def attempt(company: Company, *, thorough: bool = False) -> _Assessed | NoFigureError:
        deadline.check()
        try:
            return _assess(screen, CompanyFigures(company, lines, analyst, thorough), request)
        except NoFigureError as error:
            return error

    found = {company: attempt(company) for company in companies}
    unread = [company for company, one in found.items() if _is_unread(one)]
    for company in unread if len(unread) <= _MOST_OPENED and not _asks_for_none(screen) else ():
        if isinstance(again := attempt(company, thorough=True), _Assessed):
            found[company] = again
    assessed = [one for one in found.values() if isinstance(one, _Assessed)]
    errors = {company: one for company, one in found.items() if isinstance(one, NoFigureError)}
    has_none = [
        c for c, e in errors.items() if e.reason == "not_disclosed" and _asks_for_none(screen)
    ]
    lacking = [ScreenMatch(company, cells=(None,)) for company in has_none]
    skipped = {
        c: str(error).rpartition(": ")[2] for c, error in errors.items() if c not in has_none
    }
    lines.save()
    at, ranking = next(((n, c) for n, c in enumerate(screen.conditions) if c.order), (0, None))
    if ranking:
        skipped |= _in_other_currencies(assessed, at)
    passing = [one for one in assessed if one.passes and one.company not in skipped]
    first = screen.conditions[at]
    order = first.order or (first.limits[0].side if first.limits else 1)
    passing.sort(key=lambda one: -order * one.shown[at][-1].amount)
    matches = [
        ScreenMatch(
            one.company, str(one.period), tuple(table_cell(f, corpus) for s in one.shown for f in s)
        )
        for one in passing[: screen.most]
    ]
    return Results(
        describe(screen),
        (*matches, *lacking),
        assessed=len(companies) - len(skipped),
        skipped=skipped,
        columns=tuple(heading for one in screen.conditions for heading in headings(one)),
        is_ranking=bool(ranking),
        doubts=(
            *(f'"{word}" is not taken into account' for word in screen.unapplied),
            *["a statement with no such line is taken to have none"] * bool(lacking),
            *_doubts(passing[: screen.most], skipped, len(companies)),
        ),
    )


def _is_unread(found: _Assessed | NoFigureError) -> bool:
    return isinstance(found, NoFigureError) and bool(_UNREAD.search(str(found)))


def _doubts(
    shown: Sequence[_Assessed], skipped: Mapping[Company, str], count: int
) -> Iterator[str]:
    """A company that has the figure, and whose figure was not read, may be a match too."""
    if 2 * sum(bool(_UNREAD.search(reason)) for reason in skipped.values()) >= count:
        yield "half of the companies or more print no such line"
    for company, reason in skipped.items():
        if _MISSED.match(reason) and any(filing.is_periodic for filing in company.filings):
            yield "a company that could not be assessed may be a match"
            break
    for one in shown:
        if not all(figure.is_clear for some in one.shown for figure in some):
            yield f"the figure for {short_name(one.company.name)} is not certain"


def _assess(screen: FigureScreen, figures_of: CompanyFigures, request: Request) -> _Assessed:
    """Raises `NoFigureError`, with the reason, where the company cannot be assessed."""
    conditions = screen.conditions
    measures = [m for c in conditions for m in (c.measure, c.per, c.less) if m]
    period = figures_of.period(
        request,
        measures,
        any_length=all(map(_is_scale_free, conditions)),
        is_latest=screen.is_latest,
    )
    shown = tuple(tuple(_figures(one, figures_of, period)) for one in conditions)
    results = [_holds(one, found) for one, found in zip(conditions, shown, strict=True)]
    passes = any(results) if screen.any_of else all(results)
    return _Assessed(figures_of.company, period, shown, passes)


def _asks_for_none(screen: FigureScreen) -> bool:
    """As "no debt" does, which a company meets by printing no such line."""
    first = screen.conditions[0]
    is_bare = first.negated and not (first.moved or any(limit.amount for limit in first.limits))
    return is_bare and not screen.conditions[1:] and first.measure.key != "NetIncomeLoss"


def _is_scale_free(condition: Condition) -> bool:
    """Whether a quarter can stand in for a year: not where amounts are compared with a limit."""
    is_rate = condition.measure.unit == "percent" or condition.per or condition.moved
    return not condition.order and bool(is_rate or not any(one.amount for one in condition.limits))


def _figures(condition: Condition, figures_of: CompanyFigures, period: Period) -> Iterator[Figure]:
    def level(when: Period) -> Figure:
        figure = figures_of.figure(condition.measure, when)
        if condition.per:
            return figures.as_percent(combine("/", figure, figures_of.figure(condition.per, when)))
        return figure

    now = level(period)
    if condition.less:
        other = figures_of.figure(condition.less, period)
        if condition.moved:  # "inventory grew faster than sales"
            then = year_before(period)
            now = figures.growth(level(then), now)
            other = figures.growth(figures_of.figure(condition.less, then), other)
        yield from (now, other, combine("-", now, other))
    elif condition.turned:
        yield from (level(year_before(period)), now)
    elif condition.moved:
        before = level(year_before(period))
        in_money = any(currency_of(limit.unit) for limit in condition.limits)
        is_difference = in_money or now.unit in ("percent", "ratio", "days") or not before.amount
        yield from (before, now)
        yield combine("-", now, before) if is_difference else figures.growth(before, now)
    else:
        yield now


def _holds(condition: Condition, shown: Sequence[Figure]) -> bool:
    figure = shown[-1]
    if condition.turned and shown[0].amount * figure.amount >= 0:
        return False
    if condition.negated and not condition.limits:
        return not figure.amount
    return all(_within(limit, figure, condition) for limit in condition.limits) != condition.negated


def _within(limit: Limit, figure: Figure, condition: Condition) -> bool:
    own = currency_of(figure.unit)
    if limit.amount and own and own != (currency_of(limit.unit) or "usd"):
        raise NoFigureError("premise_unsupported", f"reports in {own.upper()}")
    amount = limit.amount
    if figure.unit == "percent" and limit.unit != "percent" and (condition.per or abs(amount) < 1):
        amount *= 100
    elif figure.unit == "ratio" and limit.unit == "percent":
        amount /= 100
    margin: Decimal = (figure.amount - amount) * limit.side
    return margin >= 0 if limit.inclusive else margin > 0


def _in_other_currencies(assessed: Sequence[_Assessed], at: int) -> dict[Company, str]:
    """Amounts are never converted, so only those in the commonest currency are ranked."""
    currencies = {one.company: currency_of(one.shown[at][-1].unit) for one in assessed}
    used = [*filter(None, currencies.values())]
    usual = max(sorted(set(used)), key=used.count, default=None)
    return {c: f"reports in {own.upper()}" for c, own in currencies.items() if own and own != usual}
