"""Whether a clause only reports figures that are already proved, and so needs no passage."""

import re
from collections.abc import Sequence

from lazarus.judge.claims.clauses import Clause
from lazarus.judge.claims.grammar import HEDGES, is_negated, without_figures, words_of
from lazarus.judge.claims.vocabulary import without_any_period
from lazarus.judge.proofs.entailment.particulars import (
    NUMBER_WORDS,
    absent_names,
)
from lazarus.judge.proofs.entailment.terms import REPORTING, terms_of
from lazarus.store.view import CorpusView
from lazarus.values.answer import Citation

#: A line goes by other names than its printed label, so a few words may differ from it.
_MOST_OTHER_WORDS = 3


def only_reports(
    clause: Clause, proved: Sequence[Citation], company: re.Pattern[str], corpus: CorpusView
) -> bool:
    """False where it adds a cause, a denial, a name, or more words than a line's name takes."""
    text = company.sub("it", without_figures(clause.text))
    text = without_any_period(text)
    quoted = " ".join(citation.quote for citation in proved)
    if clause.role or clause.kind == "statement" or (is_negated(text) and not is_negated(quoted)):
        return False
    places = {(citation.sha256, citation.page) for citation in proved}
    pages = " ".join(corpus.page(*place).text for place in sorted(places))
    # Capitals alone, as in "EBITDA" or "USD", name a line or a unit, which is proved already.
    names = [name for name in absent_names(text, pages) if not name.isupper()]
    others = terms_of(text) - terms_of(quoted) - REPORTING
    numbers = NUMBER_WORDS.intersection(words_of(text)).difference(words_of(quoted))
    return (
        not (names or numbers)
        and len(others) <= _MOST_OTHER_WORDS
        and HEDGES.isdisjoint(words_of(text))
    )
