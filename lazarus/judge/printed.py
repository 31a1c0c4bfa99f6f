"""Where a figure's digits stand in a filing: in its tables, or in its sentences."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from decimal import Decimal

from lazarus.finance.quantities import SCALE_NAMES, Quantity, currency_of
from lazarus.judge.case import Case
from lazarus.judge.figures import Figure, read_figures
from lazarus.judge.sentences import Sentence, split_sentences
from lazarus.judge.sources import Source, from_fact, is_unsigned
from lazarus.judge.wording import terms
from lazarus.store.view import CorpusView
from lazarus.values.facts import Fact, Table
from lazarus.values.filing import Filing, Page
from lazarus.values.search import CompanyMention

#: What a figure may have to be multiplied by to be a cell's amount: a scale, or a percentage.
_FACTORS = (1, 10**6, 10**3, 10**9, 100, 0.01)
_MOST_CELLS = 300
_MOST_SENTENCES = 12
_CENT = Decimal("0.01")
_COLUMN_GAP = re.compile(r"\S  +[$(]* ?\d")
_NOTED_SCALE = re.compile(
    r"(?:\(|\bin |\$ ?)(?:dollars |amounts |us\$ ?)?(thousand|million|billion)s\b", re.IGNORECASE
)


def in_tables(
    quantity: Quantity, filing: Filing, corpus: CorpusView, *, statements: bool
) -> Iterator[Source]:
    """The cells, of the face statements or of the other tables, that may be this figure."""
    sha256 = filing.sha256

    def index() -> tuple[list[float], list[Fact]]:
        tables = corpus.statements(sha256) if statements else corpus.tables(sha256)
        return _by_size(sha256, (t for t in tables if bool(t.statement) == statements))

    sizes, facts = corpus.derive(sha256, ("judge cells", statements), index)
    size, slack = float(abs(quantity.amount)), float(quantity.precision) * 0.5001
    for factor in _FACTORS if quantity.scale == 1 else (1,):
        low = bisect_left(sizes, (size - slack) * factor)
        high = bisect_right(sizes, (size + slack) * factor)
        yield from map(from_fact, facts[low:high][:_MOST_CELLS])


def in_sentences(figure: Figure, filings: Iterable[Filing], case: Case) -> Iterator[Source]:
    """The figures with the same digits, in the sentences that are most like the figure's own."""
    # The digits come first in the pattern, since only then is the search a quick one.
    patterns = [
        re.compile(rf"{digits}(?<![\d,.]{digits})(?:\.0+|(?<=\.\d)0+)?(?![,.]?\d)")
        for digits in map(re.escape, _digits(figure.quantity))
    ]
    wanted = figure.wider_terms - case.company_terms
    found = [
        (
            len(wanted & terms(sentence.setting)) + len(figure.terms & sentence.terms),
            page,
            sentence,
            filing,
        )
        for filing in filings
        for page in case.corpus.pages(filing.sha256)
        if (present := [pattern for pattern in patterns if pattern.search(page.text)])
        for sentence in sentences_of(page, filing.sha256, case.corpus)
        if any(pattern.search(sentence.text) for pattern in present)
    ]
    for _, page, sentence, filing in sorted(found, key=lambda one: -one[0])[:_MOST_SENTENCES]:
        yield from sources_in(sentence, page, filing, case)


def sentences_of(page: Page, sha256: str, corpus: CorpusView) -> list[Sentence]:
    return corpus.derive(sha256, ("judge sentences", page.number), lambda: split_page(page.text))


def split_page(text: str) -> list[Sentence]:
    """A page's sentences, with those that a line break cuts made whole."""
    return split_sentences(re.sub(r"(?<=[a-z,])\n\n?(?=[a-z])", " ", text))


def sources_in(sentence: Sentence, page: Page, filing: Filing, case: Case) -> Iterator[Source]:
    """Each figure of a filing's sentence, or of a row of a table that was not read as one."""
    company = CompanyMention(filing.company or "", (), (filing,))
    figures = read_figures(sentence, case.catalogue)
    is_row = bool(_COLUMN_GAP.search(sentence.text))
    # A row's text has no periods, so it must not overrule the cells that were read from it.
    typed = _sizes_on(page, filing, case) if is_row else set()
    for figure in figures:
        quantity = figure.quantity
        if abs(quantity.number) in typed:
            continue
        is_amount = quantity.unit is None or currency_of(quantity.unit)
        if is_row and is_amount and quantity.scale == 1 and quantity.precision > _CENT:
            quantity = quantity.scaled(noted_scale(page.text, sentence.start))
        amount = -abs(quantity.amount) if figure.polarity < 0 else quantity.amount
        yield Source(
            amount=amount,
            unit=quantity.unit,
            origin="text",
            label=figures[0].naming if is_row else figure.naming,
            setting=sentence.setting,
            scale=quantity.scale,
            periods=() if is_row else case.periods(company, figure.periods),
            either_sign=is_unsigned(figure.label, amount)
            if is_row
            else not (figure.is_change and figure.polarity),
            is_change=figure.is_change,
            sha256=filing.sha256,
            page=page.number,
            printed=sentence.text,
        )


def _sizes_on(page: Page, filing: Filing, case: Case) -> set[Decimal]:
    tables = case.corpus.tables(filing.sha256) if case.settings.facts else ()
    return {abs(c.amount) / c.scale for t in tables if t.page == page.number for c in t.cells}


def noted_scale(text: str, before: int) -> int:
    """The scale that the last note such as "(in millions)" above some place gives; else 1."""
    notes = _NOTED_SCALE.findall(text, 0, before)
    sizes = (size for size, name in SCALE_NAMES.items() if notes and name == notes[-1].lower())
    return next(sizes, 1)


def _by_size(sha256: str, tables: Iterable[Table]) -> tuple[list[float], list[Fact]]:
    facts = [Fact(sha256, table, cell) for table in tables for cell in table.cells]
    facts.sort(key=lambda fact: abs(fact.cell.amount))
    return [float(abs(fact.cell.amount)) for fact in facts], facts


def _digits(quantity: Quantity) -> list[str]:
    """How a filing may write the figure: under its own scale, or the next one down."""
    numbers = [abs(quantity.number)]
    if quantity.scale > 1:
        numbers += numbers[0] * 1000, numbers[0] / 1000, abs(quantity.amount)
    if quantity.unit == "percent":
        numbers.append(numbers[0] * 100)  # basis points
    return [f"{number.normalize():,f}" for number in numbers]
