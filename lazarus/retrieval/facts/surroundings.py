"""The text that leads up to a table, which may be all that says whose figures it has."""

import re

from lazarus.retrieval.facts.index import Stems, stems_of
from lazarus.store.view import CorpusView
from lazarus.text.words import phrase_key
from lazarus.values.facts import Fact

#: How many characters back to look, and what a word that is found there is worth.
_REACHES = ((500, 1.0), (1500, 0.7), (4000, 0.3))


def text_above(fact: Fact, corpus: CorpusView) -> list[tuple[Stems, float]]:
    """The stems within each reach of the figure, nearest first, with their worth."""
    number, cell = fact.table.page, fact.cell
    page = corpus.page(fact.sha256, number).text
    label, digits = cell.label[:20], cell.printed.strip("$()% ")
    found = re.search(rf"{re.escape(label)}.{{0,300}}?{re.escape(digits)}", page, re.DOTALL)
    at = found.end() if found else page.find(digits)
    if at < 0:
        return []
    text = (corpus.page(fact.sha256, number - 1).text if number > 1 else "") + page[:at]
    return [(stems_of(phrase_key(text[-reach:])), worth) for reach, worth in _REACHES]
