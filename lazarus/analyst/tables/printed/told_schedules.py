"""A schedule that a filing gives in a sentence, and not in a table."""

import re
from collections.abc import Sequence

from lazarus.analyst.quotations import Quotation, set_out
from lazarus.corpus.sentences import sentences_of
from lazarus.finance.periods import Period
from lazarus.finance.quantities import currency_of, find_quantities
from lazarus.question.scope import filings_for
from lazarus.store.view import CorpusView
from lazarus.text.stems import stems
from lazarus.values.answer import Proposal
from lazarus.values.search import CompanyMention

_YEAR = re.compile(r"\b20\d\d\b")
_LEAST_YEARS = 3


def quote_schedule(
    words: Sequence[str], company: CompanyMention, period: Period, corpus: CorpusView
) -> Proposal | None:
    """The sentence with amounts for several years to come that has most of the words."""
    asked, found = set(stems(" ".join(words))), {}
    for filing in filings_for(period, company.filings)[:1]:
        for sentence in sentences_of(corpus, filing.sha256):
            shared = (
                len(asked & set(stems(sentence.text))) if _is_schedule(sentence.text, period) else 0
            )
            if 2 * shared >= len(asked) > 0:
                found[Quotation(filing.sha256, sentence.page, sentence.text)] = shared
    if not found:
        return None
    text, citations = set_out([max(found, key=found.__getitem__)], corpus)
    doubts = ("the schedule is quoted, and its amounts were not read as a table",)
    return Proposal(text=text, reasoner="builtin", citations=citations, doubts=doubts)


def _is_schedule(text: str, period: Period) -> bool:
    if len({year for year in _YEAR.findall(text) if int(year) > period.fiscal_year}) < _LEAST_YEARS:
        return False
    return sum(bool(currency_of(one.unit)) for one in find_quantities(text)) >= _LEAST_YEARS
