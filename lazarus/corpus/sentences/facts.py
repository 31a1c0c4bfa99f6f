"""The figures of a filing's running text, as facts like those of its tables."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby

from lazarus.corpus.sentences.outlook import FORMER, outlook_tables
from lazarus.corpus.sentences.reader import read_figures
from lazarus.corpus.sentences.resolving import calendar_of, period_of, place
from lazarus.corpus.sentences.running_text import FilingSentence, sentences_of
from lazarus.corpus.sentences.stated import StatedFigure
from lazarus.corpus.sentences.unwritten_scale import with_unwritten_scale
from lazarus.corpus.tables.cover_shares import COVER_PAGES, LABEL
from lazarus.corpus.tables.periods.calendar import FiscalCalendar
from lazarus.finance.periods import Period
from lazarus.finance.scales import SCALE_NAMES
from lazarus.store.view import CorpusView
from lazarus.values.facts import Cell, Fact, Table

#: A quick test for a sentence that may hold an amount, a rate or a count.
_MAY_HOLD_A_FIGURE = re.compile(
    r"[$€£¥%]|\d,\d{3}|illion|percent|(?<![\d,-])(?<!Note )(?<!Item )\b\d{1,3}"
    r"(?:\.\d+)?[ -][a-z]{3}"
)
_ESTIMATED = re.compile(
    r"\b(?:estimat|expected|planned|project(?:ed|s)|forecast|anticipat|budget)", re.I
)
_PAST = re.compile(r"\b(?:was|were|had|grew|rose|fell|(?:increas|decreas|report|total|reach)ed)\b")


def facts_in_sentences(corpus: CorpusView, sha256: str) -> tuple[Fact, ...]:
    """Each figure in running text whose unit is known, as a table of one cell led by its sentence.

    The cell's `column` is the figure's place among those that `read_figures` finds there.
    The rows of an outlook table are among them, since a table's cell cannot hold a range.
    """

    def build() -> tuple[Fact, ...]:
        scales = Counter(cell.scale for table in corpus.statements(sha256) for cell in table.cells)
        usual = max(scales, key=scales.__getitem__, default=1)
        return tuple(
            with_unwritten_scale(list(_facts(corpus, sha256)), corpus.pages(sha256), usual)
        )

    return corpus.derive(sha256, "sentence facts", build)


def without_sentence_tables(tables: Iterable[Table]) -> tuple[Table, ...]:
    """Stored tables, less those that an earlier release made from sentences at ingest."""
    return tuple(table for table in tables if not _is_from_a_sentence(table))


def _is_from_a_sentence(table: Table) -> bool:
    if table.title or len(table.cells) != 1:
        return False
    cell = table.cells[0]
    return (
        not cell.heading and cell.printed in table.lead and LABEL.lower() not in cell.label.lower()
    )


def _facts(corpus: CorpusView, sha256: str) -> Iterator[Fact]:
    calendar = calendar_of(corpus.filing(sha256))
    sentences = sentences_of(corpus, sha256)
    for _, paragraph in groupby(sentences, lambda sentence: sentence.paragraph):
        carried: Period | None = None
        for sentence in paragraph:
            dated = list(_dated(sentence, carried, calendar))
            for column, (figure, period) in enumerate(dated):
                if figure.unit and not _is_cover_count(figure, sentence):
                    yield Fact(sha256, *_placed(sentence, column, figure, period))
            if main := {period for f, period in dated if not (f.comparative or f.component)}:
                carried = main.pop() if len(main) == 1 else None
    for table in outlook_tables(corpus.pages(sha256), calendar):
        yield Fact(sha256, table, table.cells[0])


def _dated(
    sentence: FilingSentence, carried: Period | None, calendar: FiscalCalendar
) -> Iterator[tuple[StatedFigure, Period | None]]:
    """`carried` is the period of the paragraph so far."""
    if sentence.section.startswith("Exhibit 10") or not _MAY_HOLD_A_FIGURE.search(sentence.text):
        return
    expected = sentence.outlook and not _PAST.search(sentence.text)
    figures = read_figures(sentence.text, expected=expected)
    if not expected and _ESTIMATED.search(sentence.text):
        figures = _with_estimates(figures, sentence.text, calendar)
    moved = any(figure.direction for figure in figures)
    # A sentence with a date of its own does not go on in the period of the one before.
    carried = None if any(f.period and not f.comparative for f in figures) else carried
    for figure in figures:
        if "guidance" in figure.basis:
            period = period_of(figure, calendar, sentence.period or carried)
            is_past = period and calendar.current and calendar.has_ended(period)
            yield figure, None if is_past else period
        else:
            context = _context(sentence, carried, calendar.current, moved=moved)
            yield figure, period_of(figure, calendar, context)


def _with_estimates(
    figures: tuple[StatedFigure, ...], sentence: str, calendar: FiscalCalendar
) -> tuple[StatedFigure, ...]:
    """An estimate or a budget is guidance where it is for a period still to end."""

    def is_ahead(figure: StatedFigure) -> bool:
        period = figure.period and place(figure.period, calendar)
        return bool(period and period.months and not calendar.has_ended(period))

    if not any(map(is_ahead, figures)):
        return figures
    pairs = zip(figures, read_figures(sentence, expected=True), strict=True)
    return tuple(expected if is_ahead(plain) else plain for plain, expected in pairs)


def _is_cover_count(figure: StatedFigure, sentence: FilingSentence) -> bool:
    """The cover's share counts are among the stored tables already."""
    counted = figure.unit == "count" and "outstanding" in sentence.text.lower()
    return counted and sentence.page <= COVER_PAGES and not sentence.section


def _context(
    sentence: FilingSentence, carried: Period | None, now: Period | None, *, moved: bool
) -> Period | None:
    """The period that a figure has if its sentence gives none."""
    if not (_PAST.search(sentence.text) or sentence.bullet or moved):
        return None
    if carried and (carried.months or not moved):
        return carried
    if sentence.period or not (now and moved):
        return sentence.period
    # An annual or first-quarter discussion has only one period to compare with the year before.
    discussed = "Discussion" in sentence.section and now.quarter in (1, 4)
    return replace(now, months=3 * now.quarter) if discussed else None


def _placed(
    sentence: FilingSentence, column: int, figure: StatedFigure, period: Period | None
) -> tuple[Table, Cell]:
    quantity, text = figure.quantity, sentence.text
    label = figure.line or text[slice(*figure.clause)].strip()
    if figure.range_of in ("change", "growth"):
        label = f"{label} {figure.range_of}"
    if figure.whole:
        label = f"{figure.line} as a percentage of {figure.whole}".strip()
    former = figure.comparative and "guidance" in figure.basis
    cell = Cell(
        row=0,
        column=column,
        label=label[:1].upper() + label[1:],
        parents=(*sentence.headings, FORMER) if former else sentence.headings,
        heading=text[slice(*figure.period.span)] if figure.period else "",
        amount=figure.amount,
        unit=figure.unit or "",
        scale=quantity.scale,
        printed=text[slice(*quantity.span)],
        period=period,
        measure=figure.measure if figure.line else None,
        basis=figure.basis,
        members=None if figure.component else sentence.members,
    )
    table = Table(
        sentence.page,
        sentence.headings[-1] if sentence.headings else "",
        (cell,),
        section=sentence.section,
        lead=text,
        scale_note=SCALE_NAMES.get(quantity.scale, ""),
    )
    return table, cell
