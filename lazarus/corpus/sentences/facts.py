"""The figures of a filing's running text, as facts like those of its tables."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby
from statistics import mode

from lazarus.corpus.sentences.headings import named_period
from lazarus.corpus.sentences.in_words import SPELT_COUNT
from lazarus.corpus.sentences.lines import as_line
from lazarus.corpus.sentences.outlook import FORMER, outlook_tables
from lazarus.corpus.sentences.reader import read_figures
from lazarus.corpus.sentences.resolving import calendar_of, period_of, place
from lazarus.corpus.sentences.running_text import FilingSentence, sentences_of
from lazarus.corpus.sentences.stated import StatedFigure, Undated
from lazarus.corpus.sentences.ties import tied_to_tables
from lazarus.corpus.sentences.times import find_times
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
#: Any verb in the past, where none is in the present: a participle is told apart by its "is".
_DONE = re.compile(
    r"^(?!.*\b(?:is|are|has|have|will|shall|may|would)\b).*\b(?:[a-z]{3,}ed|paid|sold|led)\b"
)
_OPENS_WITH_A_DATE = re.compile(r"(?:On|In|During|For|At|As of) (?:[^,]{0,40},? )?(?:19|20)\d\d\b")
_DOLLARS = ("cad", "aud", "nzd", "sgd", "hkd", "twd")
_US_DOLLARS = re.compile(r"\bU\.?S\.?(?: ?\$|D\b| dollars)")
#: "No customer was over 10% of sales" gives no customer's share. "No more than" gives a limit.
_NONE = re.compile(
    r"\b(?:[Nn]o (?!more|less|greater)|[Nn]one of |(?:do|does|did|ha[sd]|have) not (?!exceed))"
    r"[^,;.]*$"
)
_WORD = re.compile(r"[a-z]{2}", re.IGNORECASE)
_EACH = re.compile(r"\b(?:each of|both)\b|\bthree and (?:six|nine)\b")
_SAME_PERIODS = re.compile(r"\b(?:same|those|these|both|respective) (?:periods|years|dates)\b")
_REFERS = re.compile(
    r"(?P<word>These|Such|This) (?P<noun>cost|expense|charge|fee|amount|loan|note)"
)


def facts_in_sentences(corpus: CorpusView, sha256: str) -> tuple[Fact, ...]:
    """Each figure in running text whose unit is known, as a table of one cell led by its sentence.

    The cell's `column` is the figure's place among those of its sentence.
    The rows of an outlook table are among them, since a table's cell cannot hold a range.
    """

    def build() -> tuple[Fact, ...]:
        cells = [cell for table in corpus.statements(sha256) for cell in table.cells]
        usual, unit = mode([c.scale for c in cells] or [1]), mode([c.unit for c in cells] or [""])
        found = [_in_own_dollars(fact, unit) for fact in _facts(corpus, sha256)]
        facts = with_unwritten_scale(found, corpus.pages(sha256), usual)
        return tuple(tied_to_tables(facts, corpus.tables(sha256)))

    return corpus.derive(sha256, "sentence facts", build)


def _in_own_dollars(fact: Fact, currency: str) -> Fact:
    """A bare "$" is the dollar that the statements are in."""
    cell, lead = fact.cell, fact.table.lead
    if not (cell.unit.startswith("usd") and currency in _DOLLARS) or _US_DOLLARS.search(lead):
        return fact
    cell = replace(cell, unit=cell.unit.replace("usd", currency))
    return Fact(fact.sha256, replace(fact.table, cells=(cell,)), cell)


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
    for _, paragraph in groupby(sentences, lambda one: (one.paragraph, one.headings)):
        carried: Period | None = None
        before = ""
        for sentence in paragraph:
            dated = list(_dated(sentence, before, carried, calendar))
            before = sentence.text
            for column, (figure, period) in enumerate(dated):
                is_void = _is_denied(figure, sentence.text) or _is_cover_count(figure, sentence)
                if figure.unit and not is_void:
                    yield Fact(sha256, *_placed(sentence, column, figure, period))
            if main := {period for f, period in dated if not (f.comparative or f.component)}:
                carried = main.pop() if len(main) == 1 else None
            elif _OPENS_WITH_A_DATE.match(sentence.text):
                carried = named_period(sentence.text, calendar)
    for table in outlook_tables(corpus.pages(sha256), calendar):
        yield Fact(sha256, table, table.cells[0])


def _dated(
    sentence: FilingSentence, before: str, carried: Period | None, calendar: FiscalCalendar
) -> Iterator[tuple[StatedFigure, Period | None]]:
    """`before` is the sentence before, and `carried` the period of the paragraph so far."""
    text = sentence.text
    has_figure = _MAY_HOLD_A_FIGURE.search(text) or SPELT_COUNT.search(text)
    if sentence.section.startswith("Exhibit 10") or not (has_figure and _WORD.search(text)):
        return
    expected = sentence.outlook and not _PAST.search(text)
    figures = _with_antecedents(text, before, expected=expected)
    if not expected and _ESTIMATED.search(text):
        figures = _with_estimates(figures, text, calendar)
    moved = any(figure.direction for figure in figures)
    # A sentence with a date of its own does not go on in the period of the one before.
    carried = None if any(f.period and not f.comparative for f in figures) else carried
    for figure in figures:
        if "guidance" in figure.basis:
            period = period_of(figure, calendar, sentence.period or carried)
            is_past = period and calendar.current and calendar.has_ended(period)
            yield figure, None if is_past else period
        elif each := _each_of(figure, text, calendar):
            yield from ((one, period_of(one, calendar)) for one in each)
        else:
            context = _context(sentence, carried, calendar.current, moved=moved)
            yield figure, period_of(figure, calendar, context)


def _with_antecedents(sentence: str, before: str, *, expected: bool) -> tuple[StatedFigure, ...]:
    """Its figures, with what "such costs" and "the same periods" stand for in the one before."""
    listed = _SAME_PERIODS.search(sentence) and not find_times(sentence)
    times = [phrase for phrase in find_times(before) if phrase.times[1:]] if listed else []
    whole = f"{sentence[:-1]} {before[slice(*times[0].span)]}" if times else sentence
    figures = read_figures(whole, expected=expected, spelt=True)
    refers = _REFERS.match(sentence)
    named = refers and re.search(rf"\b((?:[\w-]+ (?:and )?){{1,3}}?){refers['noun']}", before)
    if not (refers and named):
        return figures
    name = as_line(named[1])
    return tuple(
        replace(f, line=f"{name} {f.line[len(refers['word']) :].strip()}".strip())
        if f.line.startswith(refers[0])
        else f
        for f in figures
    )


def _each_of(figure: StatedFigure, sentence: str, calendar: FiscalCalendar) -> list[StatedFigure]:
    """One balance or rate that is given for several dates holds at each. A flow may be a sum."""
    each = [replace(figure, period=one, undated=Undated()) for one in figure.undated.among]
    periods = [period_of(one, calendar) for one in each]
    are_days = all(period and not period.months for period in periods)
    holds = are_days or figure.unit == "percent" or _EACH.search(sentence)
    return each if holds and "respectively" not in sentence and not figure.direction else []


def _with_estimates(
    figures: tuple[StatedFigure, ...], sentence: str, calendar: FiscalCalendar
) -> tuple[StatedFigure, ...]:
    """An estimate or a budget is guidance where it is for a period still to end."""

    def is_ahead(figure: StatedFigure) -> bool:
        period = figure.period and place(figure.period, calendar)
        return bool(period and period.months and not calendar.has_ended(period))

    if not any(map(is_ahead, figures)):
        return figures
    pairs = zip(figures, read_figures(sentence, expected=True, spelt=True), strict=True)
    return tuple(expected if is_ahead(plain) else plain for plain, expected in pairs)


def _is_denied(figure: StatedFigure, sentence: str) -> bool:
    before = sentence[: figure.span[0]]
    return bool((figure.bound or before.endswith(" than ")) and _NONE.search(before))


def _is_cover_count(figure: StatedFigure, sentence: FilingSentence) -> bool:
    """The cover's share counts are among the stored tables already."""
    counted = figure.unit == "count" and "outstanding" in sentence.text.lower()
    return counted and sentence.page <= COVER_PAGES and not sentence.section


def _context(
    sentence: FilingSentence, carried: Period | None, now: Period | None, *, moved: bool
) -> Period | None:
    """The period that a figure has if its sentence gives none."""
    if not (_PAST.search(sentence.text) or sentence.bullet or moved):
        return carried if _DONE.match(sentence.text) else None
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
