"""Figures in sentences, where the wording leaves no doubt of what they are and when.

Each becomes a table of one cell. Its label keeps every word of the sentence but the figures, the
periods and the verb, so that no qualifier is lost.
"""

import re
from collections.abc import Iterator, Sequence

from lazarus.corpus.tables.periods.calendar import FiscalCalendar
from lazarus.corpus.tables.periods.headings import DATE, read_wording
from lazarus.corpus.tables.units.printed_figure import Figure, read_figure
from lazarus.corpus.tables.vocabulary import alternatives, words
from lazarus.finance.periods import Period
from lazarus.finance.scales import SCALE_WORD
from lazarus.text.sentences import split_sentences
from lazarus.values.facts import Cell, Table
from lazarus.values.filing import Page

_SOURCES, _WORDS = alternatives("sentences"), words("sentences")
_AND = r"(?:, and | and |, )"
_ABOUT = r"(?:(?:approximately|about|a total of) )?"
_MONEY = rf"(?:US)?[$€£] ?\(?\d[\d,.]*\)? {SCALE_WORD}"
_COUNT = r"(?<![\d$€£.,])\d{1,3}(?:,\d{3})*(?![\d%]|[.,]\d)"
_WHEN = rf"(?:the )?(?:{_SOURCES['time']}[ -])*{DATE}"
_PERIODS = re.compile(
    rf",? ?\b(?P<word>for|in|during|as of|at) (?P<list>{_WHEN}(?:{_AND}{_WHEN})*),?", re.IGNORECASE
)
_AMOUNTS = rf"{_ABOUT}(?P<figures>{_MONEY}(?:{_AND}{_MONEY})*)"
_FILER = _SOURCES["filer"]
_FORMS = tuple(
    re.compile(form, re.IGNORECASE)
    for form in (
        rf"{_FILER} {_SOURCES['books']} (?P<label>[^$]+?) "
        rf"(?:of|totaling) {_AMOUNTS}(?P<rest>[^$]*)",
        rf"{_FILER} {_SOURCES['books']} {_AMOUNTS},? (?:of|in) (?P<label>[^$]+)(?P<rest>)",
        rf"(?P<label>[^$]+?),? {_SOURCES['equals']} {_AMOUNTS}(?P<rest>[^$]*)",
        rf"{_FILER} {_SOURCES['counts']} {_ABOUT}(?P<figures>{_COUNT}) "
        rf"(?P<label>(?:[a-z-]+ ){{0,4}}{_SOURCES['counted']}[^,;\d]*)(?P<rest>)(?:[,;].*)?",
    )
)
_HINT = re.compile(r"illion,? (?:and|in|for|during|as|at|of|resp)|illion\.|,\d{3} [a-z]")
_SHARE_COUNT = re.compile(r"(?<![\d$,.])(?<!\$ )\d{1,3}(?:,\d{3}){2,}(?!,?\d)")
_CLASS = re.compile(r"\bclass [a-c]\b", re.IGNORECASE)
_LONGEST_LABEL = 20
_COVER_PAGES = 3


def sentence_facts(pages: Sequence[Page], calendar: FiscalCalendar) -> Iterator[Table]:
    yield from _cover_shares(pages[:_COVER_PAGES], calendar)
    for page in pages:
        for line in page.text.split("\n"):
            if "  " not in line[8:] and ("illion" in line or "mploy" in line or "stores" in line):
                for sentence in filter(_HINT.search, split_sentences(line)):
                    for label, figure, period in _read(sentence, calendar):
                        yield _table(page, sentence, label, figure, period)


def _read(sentence: str, calendar: FiscalCalendar) -> Iterator[tuple[str, Figure, Period]]:
    if not sentence[0].isupper() or not sentence.endswith(".") or _WORDS["hedged"].search(sentence):
        return
    phrases = list(_PERIODS.finditer(sentence))
    if len(phrases) != 1:
        return
    start, stop = phrases[0].span()
    bare = re.sub(r",? respectively,?", "", sentence[:start] + sentence[stop:]).strip(" ,.")
    found = next(filter(None, (form.fullmatch(bare) for form in _FORMS)), None)
    if not found:
        return
    label = _WORDS["article"].sub("", f"{found['label']}{found['rest']}").strip(" ,")
    printed = re.findall(_MONEY, found["figures"]) or [found["figures"]]
    figures = [figure for figure in map(read_figure, printed) if figure]
    periods = list(_periods(phrases[0], calendar))
    ordered = len(figures) == 1 or "respectively" in sentence
    if ordered and len(printed) == len(figures) == len(periods) and _is_label(label):
        for figure, period in zip(figures, periods, strict=True):
            yield label[0].upper() + label[1:], figure, period


def _is_label(text: str) -> bool:
    return bool(text) and text.count(" ") < _LONGEST_LABEL and not _WORDS["refers"].search(text)


def _periods(phrase: re.Match[str], calendar: FiscalCalendar) -> Iterator[Period]:
    """Each of "the years ended June 30, 2021 and 2020", filled out from the one before."""
    at_instant = phrase["word"].lower() in ("as of", "at")
    last = None
    for text in re.findall(_WHEN, phrase["list"], re.IGNORECASE):
        wording = last = read_wording(text).filled(last) if last else read_wording(text)
        if at_instant:
            wording = wording._replace(months=0)
        elif (
            not wording.months and not wording.month and text[-4:].isdigit() and " and " not in text
        ):
            wording = wording._replace(months=12)
        period = calendar.period(wording)
        unfinished = period and period.months == 12 and not calendar.has_ended(period)
        if period and period.months is not None and not unfinished:
            yield period


def _cover_shares(pages: Sequence[Page], calendar: FiscalCalendar) -> Iterator[Table]:
    """The count of shares outstanding that a cover gives, if there is one class of them."""
    found = [
        (page, sentence, figure)
        for page in pages
        for line in page.text.split("\n")
        for sentence in split_sentences(line)
        if "outstanding" in sentence.lower() and "market value" not in sentence.lower()
        for figure in map(read_figure, _SHARE_COUNT.findall(sentence))
    ]
    if len(found) == 1 and calendar.periodic and not _CLASS.search(found[0][1]):
        page, sentence, figure = found[0]
        period = calendar.period(read_wording(sentence)._replace(months=0, quarter=None))
        if figure:
            yield _table(page, sentence, "Shares outstanding", figure, calendar.after_close(period))


def _table(page: Page, sentence: str, label: str, figure: Figure, period: Period | None) -> Table:
    scale = figure.scale or 1
    unit = figure.currency or "count"
    cell = Cell(0, 0, label, (), "", figure.number * scale, unit, scale, figure.printed, period)
    note = figure.printed.rpartition(" ")[2] if figure.scale else ""
    return Table(page.number, "", (cell,), section=page.section, lead=sentence, scale_note=note)
