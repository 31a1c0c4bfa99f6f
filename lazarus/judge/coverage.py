"""The published check, for when tables are not used as facts: is the number in the evidence?"""

from collections.abc import Iterator, Sequence
from decimal import Decimal

from lazarus.finance.quantities import find_quantities
from lazarus.judge.case import Case
from lazarus.judge.figures import Figure
from lazarus.judge.matching import factor_between, has_same_digits
from lazarus.judge.printed import noted_scale
from lazarus.judge.sources import Source
from lazarus.judge.traces import Trace


def evidence_figures(case: Case) -> Iterator[Source]:
    """Every number of the passages found; one in a table, under its page's scale too."""
    for hit in case.evidence():
        page = case.corpus.page(hit.sha256, hit.page).text
        scale = noted_scale(page, len(page))
        for line in hit.text.splitlines():
            for quantity in find_quantities(line):
                is_noted = scale > 1 and quantity.scale == 1 and quantity.unit != "percent"
                readings = [quantity.scaled(scale)] if is_noted else []
                if not is_noted or quantity.precision < 1 or "  " not in line:
                    readings.append(quantity)
                for one in readings:
                    yield Source(
                        one.amount, one.unit, "text", line, scale=one.scale, either_sign=True,
                        sha256=hit.sha256, page=hit.page, printed=line,
                    )  # fmt: skip


def in_evidence(figure: Figure, sources: Sequence[Source], *, by_value: bool) -> Trace | None:
    """Neither its line nor its period is asked."""
    claimed = figure.quantity
    for source in sources:
        if by_value and (factor := factor_between(claimed, source, unscaled=claimed.unit is None)):
            return Trace(figure, source, factor)
        if not by_value and has_same_digits(claimed, source):
            return Trace(figure, source, Decimal(source.scale) / claimed.scale)
    return None
