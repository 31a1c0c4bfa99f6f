"""Stock splits, found from the share counts that a later filing prints again on a new basis."""

import re
from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction
from itertools import pairwise

from lazarus.analyst.choosing.periods import reports
from lazarus.analyst.choosing.statements import Statements
from lazarus.analyst.solving.figures import Figure, NoFigureError, combine, constant
from lazarus.finance.catalogue import built_in_catalogue
from lazarus.question.companies.everyday import printed_text
from lazarus.store.view import CorpusView
from lazarus.values.filing import Filing

_SPLIT = re.compile(
    r"(?:for|to)[- ](?:one|1|\w{1,7})[- ](?:forward |reverse )?(?:stock |share )split"
)
#: Restated share counts differ by less than this without a split, and rounding by less than 3%.
_LEAST_SPLIT, _ROUNDING = Decimal("1.2"), Decimal("0.03")


def split_ratio(
    earlier: Filing, later: Filing, filings: Sequence[Filing], corpus: CorpusView
) -> Fraction | None:
    """How many of the later filing's shares one of the earlier's became; None if none can tell."""
    dated = reports(filings)
    if earlier not in dated or later not in dated:
        return Fraction(1)
    first, last = dated.index(earlier), dated.index(later)
    if first > last:
        inverse = split_ratio(later, earlier, filings, corpus)
        return inverse and 1 / inverse
    chain = [earlier, *(f for f in dated[first + 1 : last] if not f.fiscal_quarter), later]
    ratio = Fraction(1)
    for one, other in pairwise(chain) if earlier != later else ():
        if (step := _step(one, other, corpus)) is None:
            return None
        ratio *= step
    return ratio


def on_one_basis(
    found: Sequence[Figure], filings: Sequence[Filing], corpus: CorpusView
) -> list[Figure]:
    """Per-share figures and share counts from several filings, in the newest one's shares."""
    sources = [_source(figure, corpus) for figure in found]
    dated = [filing for filing in reports(filings) if filing in sources]
    if len(dated) < 2 or not all(map(_turns_on_shares, found)):
        return list(found)
    adjusted = []
    for figure, source in zip(found, sources, strict=True):
        ratio = split_ratio(source, dated[-1], filings, corpus) if source else Fraction(1)
        if ratio is None:
            raise NoFigureError(
                "period_missing",
                f"The shares seem to have split after {source and source.title}, and no filing "
                "here prints one year both ways. Add the 10-Ks between them.",
            )
        adjusted.append(figure if ratio == 1 else split_adjusted(figure, ratio))
    return adjusted


def split_adjusted(figure: Figure, ratio: Fraction) -> Figure:
    factor = 1 / ratio if figure.unit.endswith("_per_share") else ratio
    result = figure
    for operator, number in (("*", factor.numerator), ("/", factor.denominator)):
        result = combine(operator, result, constant(number)) if number != 1 else result
    note = f"{figure.period} reflects a {ratio.numerator}-for-{ratio.denominator} split."
    return replace(result, label=f"split-adjusted {figure.label}", period=figure.period).noted(note)


def _source(figure: Figure, corpus: CorpusView) -> Filing | None:
    return next((corpus.filing(p.reading.fact.sha256) for p in figure.walk() if p.reading), None)


def _turns_on_shares(figure: Figure) -> bool:
    return figure.unit.endswith("_per_share") or (
        figure.unit == "count" and "share" in figure.label
    )


def _step(one: Filing, other: Filing, corpus: CorpusView) -> Fraction | None:
    before, after = _share_counts(one, corpus), _share_counts(other, corpus)
    for period in sorted(before.keys() & after.keys(), reverse=True):
        return _as_split(after[period] / before[period])
    if not (before and after):
        return Fraction(1)
    moved = after[min(after)] / before[max(before)]
    has_jumped = not 1 / _LEAST_SPLIT**2 < moved < _LEAST_SPLIT**2
    is_told = _SPLIT.search(printed_text(corpus, other.sha256))
    return None if has_jumped and (is_told or moved > Decimal("1.8")) else Fraction(1)


def _as_split(moved: Decimal) -> Fraction | None:
    if 1 / _LEAST_SPLIT < moved < _LEAST_SPLIT:
        return Fraction(1)
    larger = max(moved, 1 / moved)
    ratio = Fraction(larger).limit_denominator(2 if larger < 4 else 1)
    if abs(Decimal(ratio.numerator) / ratio.denominator / larger - 1) > _ROUNDING:
        return None
    return ratio if moved > 1 else 1 / ratio


def _share_counts(filing: Filing, corpus: CorpusView) -> dict[tuple[int, int, int], Decimal]:
    """For each column of the income statement: net income over diluted EPS."""
    statements, concepts = Statements.of(filing.sha256, corpus), built_in_catalogue().concepts
    periods = {c.period for r in statements.rows if r.table.statement == "income" for c in r.cells}
    counts = {}
    for period in filter(None, periods):
        shares, income, each = (
            statements.find(concepts[key], period)
            for key in (
                "WeightedAverageNumberOfDilutedSharesOutstanding",
                "NetIncomeLoss",
                "EarningsPerShareDiluted",
            )
        )
        key = period.fiscal_year, period.quarter, period.months or 0
        if shares and shares[0].cell.amount > 0:
            counts[key] = shares[0].cell.amount
        elif (
            income and each and abs(each[0].cell.amount) > Decimal("0.2") and income[0].cell.amount
        ):
            counts[key] = abs(income[0].cell.amount / each[0].cell.amount)
    return counts
