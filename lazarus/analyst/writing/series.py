"""Several figures as a table: lines over periods, or companies side by side."""

from collections.abc import Callable, Sequence
from datetime import date

from lazarus.analyst.names import listed, short_name
from lazarus.analyst.solving.figures import Figure
from lazarus.analyst.writing.sentences import capitalized
from lazarus.analyst.writing.working import table_cell
from lazarus.finance.dates import MONTHS
from lazarus.store.view import CorpusView
from lazarus.values.answer import AnswerTable, TableRow

#: Years of 52 or 53 weeks end within days of each other, and are as good as the same.
_DAYS_APART = 20


def as_table(found: Sequence[Figure], corpus: CorpusView) -> AnswerTable:
    companies = list(dict.fromkeys(short_name(figure.company) for figure in found))
    is_dated = len({(f.company, str(f.period)) for f in found}) > len(companies)
    one_line = len({figure.name for figure in found}) == 1

    def line(figure: Figure) -> str:
        return capitalized(figure.member or figure.name)

    row: Callable[[Figure], str] = line
    column: Callable[[Figure], str] = _period
    if len(companies) > 1 and is_dated:
        row = lambda f: short_name(f.company) if one_line else f"{short_name(f.company)}: {f.name}"  # noqa: E731
    elif len(companies) > 1:
        row, column = (lambda f: f"{short_name(f.company)} ({f.period})"), line
    cells = {(row(f), column(f)): table_cell(f, corpus, _note(f)) for f in found}
    rows, columns = (tuple(dict.fromkeys(keys)) for keys in zip(*cells, strict=True))
    return AnswerTable(
        title=capitalized(
            f"{listed(companies)}: {found[0].name}" if one_line else listed(companies)
        ).strip(": "),
        columns=columns,
        rows=tuple(
            TableRow(label=r, cells=tuple(cells.get((r, c)) for c in columns)) for r in rows
        ),
    )


def year_ends(found: Sequence[Figure]) -> str:
    """A sentence on where the companies' periods end, if they end apart; else ""."""
    ends: dict[str, date] = {}
    for figure in found:
        periods = (p.reading.fact.cell.period for p in figure.walk() if p.reading)
        if dates := [period.end for period in periods if period and period.end]:
            name = short_name(figure.company)
            ends[name] = max([*dates, ends.get(name, dates[0])])
    if len(ends) < 2 or (max(ends.values()) - min(ends.values())).days <= _DAYS_APART:
        return ""
    told = [
        f"{name} in {MONTHS[end.month - 1].capitalize()} {end.year}" for name, end in ends.items()
    ]
    return f"The periods end apart: {listed(told)}."


def _period(figure: Figure) -> str:
    return str(figure.period or "")


def _note(figure: Figure) -> str:
    """A quarter or a trailing year that was made from other spans is marked."""
    periods = {part.period for part in figure.parts}
    return (
        "derived" if len(periods) > 1 and {p.label for p in figure.parts} == {figure.label} else ""
    )
