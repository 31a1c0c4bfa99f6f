"""Facts and quotations found in the plain text of their pages."""

import re
from collections.abc import Iterable

from lazarus.errors import NotFoundError
from lazarus.store.view import CorpusView
from lazarus.values.answer import Citation
from lazarus.values.facts import Fact

_LONGEST_QUOTE = 400
_OMISSION = re.compile(r"\.\.\.|…|\[[^\]]*\]")


def cite(facts: Iterable[Fact], corpus: CorpusView) -> tuple[Citation, ...]:
    """The row or the sentence that prints each fact, with the box of its own cell."""
    return tuple(dict.fromkeys(_citation(fact, corpus) for fact in facts))


def where(fact: Fact, corpus: CorpusView) -> str:
    return f"page {fact.table.page} of {corpus.filing(fact.sha256).title}"


def in_sentence(fact: Fact) -> bool:
    return len(fact.table.cells) == 1 and fact.cell.printed in fact.table.lead


def line_of(fact: Fact, corpus: CorpusView) -> str | None:
    """The line of its page that prints a cell: of those with its digits, the most like its row."""
    digits = re.search(r"\d[\d,.]*\d|\d", fact.cell.printed)
    figure = rf"(?<![\d,.]){re.escape(digits[0])}(?![,.]?\d)" if digits else r"[-–—]|(?i:nil)"
    lines = corpus.page(fact.sha256, fact.table.page).text.splitlines()
    wanted = set(_row(fact).split())
    fitting = filter(re.compile(figure).search, lines)
    return min(fitting, key=lambda line: len(wanted ^ set(line.split())), default=None)


def is_on_page(citation: Citation, corpus: CorpusView) -> bool:
    """Whether the cited page has the quote, but for spacing, punctuation and marked omissions."""
    try:
        text = corpus.page(citation.sha256, citation.page).text
    except NotFoundError:
        return False
    if citation.quote.strip() and citation.quote in text:
        return True
    page = squeezed(text)
    pieces = [piece for piece in map(squeezed, _OMISSION.split(citation.quote)) if piece]
    return bool(pieces) and all(piece in page for piece in pieces)


def squeezed(text: str) -> str:
    """Letters, digits and decimal points alone."""
    return re.sub(r"[\W_]+", "", re.sub(r"(?<=\d)\.(?=\d)", "d", text.lower()))


def _row(fact: Fact) -> str:
    printed = (cell.printed for cell in fact.table.cells if cell.row == fact.cell.row)
    return " ".join((fact.cell.label, *printed))


def _citation(fact: Fact, corpus: CorpusView) -> Citation:
    quote = fact.table.lead if in_sentence(fact) else line_of(fact, corpus) or _row(fact)
    return Citation(
        sha256=fact.sha256,
        document=corpus.filing(fact.sha256).title,
        page=fact.table.page,
        quote=quote[:_LONGEST_QUOTE],
        box=fact.cell.box,
    )
