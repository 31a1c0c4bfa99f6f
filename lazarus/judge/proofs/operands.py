"""An operand found again among the facts of the page that it cites."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from decimal import Decimal

from lazarus.corpus.sentences import facts_in_sentences
from lazarus.errors import NotFoundError
from lazarus.finance.periods import find_periods
from lazarus.finance.quantities import currency_of, find_quantities
from lazarus.judge.faults import Fault
from lazarus.judge.proofs.pages import cite, where
from lazarus.judge.proofs.periods import same_period
from lazarus.question.scope import resolve_period
from lazarus.store.view import CorpusView
from lazarus.text.sentences import split_sentences
from lazarus.values.answer import FindingType, Operand, Value
from lazarus.values.facts import Cell, Fact, Table

_PRINTED: dict[FindingType, str] = {
    "scale": "at another scale",
    "period": "for another period",
    "wrong_line": "in another unit",
}
Place = tuple[int, Decimal]


def find_operand(
    operand: Operand, corpus: CorpusView, *, facts: bool = True, unit_aware: bool = True
) -> Fact | Fault:
    """The fact that has the operand's digits, scale, unit and period, or why there is none.

    Without `facts` only the page's text is searched, and without `unit_aware` only for digits.
    """
    nearest: tuple[FindingType, Fact] | None = None
    if operand.sha256 in corpus:
        for found in _with_its_digits(operand, corpus, facts=facts):
            for fact in sorted(found, key=lambda fact: _unlike(operand, fact.cell)):
                kind = _difference(operand, fact, corpus) if unit_aware else None
                if kind is None:
                    return _trusted(fact, corpus)
                nearest = nearest or (kind, fact)
    name = f"{operand.printed or operand.amount} ({operand.label}, {operand.period})"
    if nearest is None:
        message = f"The operand {name} is not on page {operand.page}, which it cites."
        return Fault("bad_citation", message, search_for=operand.label)
    kind, fact = nearest
    return Fault(
        kind,
        f"The operand {name} is printed on {where(fact, corpus)} {_PRINTED[kind]}.",
        contradicts=kind != "wrong_line" and fact.cell.period is not None,
        expected=Value(amount=fact.cell.amount, unit=fact.cell.unit) if kind == "scale" else None,
        citations=cite([fact], corpus),
        search_for=operand.label,
    )


def _with_its_digits(operand: Operand, corpus: CorpusView, *, facts: bool) -> Iterator[list[Fact]]:
    """From each source in turn, the cheapest to load first."""
    sha256, place = operand.sha256, (operand.page, abs(operand.amount) / operand.scale)
    is_tabled = False
    for name, load in (("statements", corpus.statements), ("tables", corpus.tables)) * facts:
        found = _by_place(sha256, name, corpus, load(sha256)).get(place, [])
        is_tabled = is_tabled or bool(found)
        yield found
    sentences = facts_in_sentences(corpus, sha256) if facts else ()
    yield _by_place(sha256, "sentences", corpus, (fact.table for fact in sentences)).get(place, [])
    told = _in_page_text(operand, corpus)
    # A row of a table is no sentence, so it cannot excuse a cell of the wrong scale or year.
    yield [fact for fact in told if not (is_tabled and "  " in fact.table.lead)]


def _by_place(
    sha256: str, name: str, corpus: CorpusView, tables: Iterable[Table]
) -> dict[Place, list[Fact]]:
    def build() -> dict[Place, list[Fact]]:
        found = defaultdict(list)
        for table in tables:
            for cell in table.cells:
                found[table.page, abs(cell.amount) / cell.scale].append(Fact(sha256, table, cell))
        return dict(found)

    return corpus.derive(sha256, ("by_place", name), build)


def _in_page_text(operand: Operand, corpus: CorpusView) -> Iterator[Fact]:
    """Figures that no reader has typed: all that is known of them is their own sentence."""
    try:
        page = corpus.page(operand.sha256, operand.page)
    except NotFoundError:
        return
    for sentence in split_sentences(page.text):
        for quantity in find_quantities(sentence):
            if abs(quantity.number) == abs(operand.amount) / operand.scale:
                printed = sentence[slice(*quantity.span)]
                is_row = "  " in sentence and quantity.scale == 1
                scale = operand.scale if is_row else quantity.scale
                unit = quantity.unit or operand.unit
                amount = quantity.number * scale
                cell = Cell(0, 0, operand.label, (), "", amount, unit, scale, printed)
                yield Fact(operand.sha256, Table(page.number, "", (cell,), lead=sentence), cell)


def _unlike(operand: Operand, cell: Cell) -> tuple[bool, ...]:
    return cell.label != operand.label, cell.heading != operand.column, cell.box != operand.box


def _difference(operand: Operand, fact: Fact, corpus: CorpusView) -> FindingType | None:
    cell, filing = fact.cell, corpus.filing(fact.sha256)
    # An excerpt may have lost the note that gave its scale, which the operand then supplies.
    has_scale = cell.scale > 1 or fact.table.scale_note or filing.company
    if cell.scale != operand.scale and has_scale:
        return "scale"
    currencies = {currency_of(operand.unit), currency_of(cell.unit)}
    if None not in currencies and len(currencies) > 1:
        return "wrong_line"
    if cell.period and operand.period != str(cell.period):
        stated = [resolve_period(one, (filing,)) for one in find_periods(operand.period)]
        words = f"{cell.label} {cell.heading}"
        if stated and not any(
            same_period(period, cell.period)
            or period.fiscal_year == cell.due
            or (str(period.fiscal_year) in words and str(cell.period.fiscal_year) not in words)
            for period in stated
        ):
            return "period"
    return None


def _trusted(fact: Fact, corpus: CorpusView) -> Fact | Fault:
    if not fact.table.doubt:
        return fact
    message = f"The figure on {where(fact, corpus)} is in doubt: {fact.table.doubt.rstrip('.')}."
    return Fault("arithmetic", message, citations=cite([fact], corpus))
