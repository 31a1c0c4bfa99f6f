"""A screen by the currency that companies report in."""

import re
from collections import Counter
from collections.abc import Sequence

from lazarus.analyst.screens.lines import StandardLines
from lazarus.analyst.screens.results import Results, ScreenMatch
from lazarus.analyst.solving.figures import in_order
from lazarus.analyst.tables.cells import read_fact
from lazarus.analyst.writing.working import table_cell
from lazarus.finance.catalogue import Catalogue
from lazarus.finance.quantities import currency_of, find_quantities
from lazarus.question.companies.directory import Company
from lazarus.question.tokens import Token, has
from lazarus.store.view import CorpusView
from lazarus.values.facts import Fact

_REPORTS_IN = re.compile(r"\b(?:report|present|file|denominat)\w*\b.{0,30}\b(?:in|currenc)", re.I)
_OTHER_THAN = re.compile(r"other than|\bnon\b|\bnot\b|n['’]t|foreign|besides|except", re.IGNORECASE)


def asks_for_currency(test: Sequence[Token]) -> bool:
    names_one = has(test, "currency") or any(token.key == "currency" for token in test)
    text = " ".join(token.text for token in test)
    is_about_more = has(test, "measure", "number") or re.search(r"(?i)risk|hedg|loss|gain", text)
    return names_one and bool(_REPORTS_IN.search(text)) and not is_about_more


def screen_currencies(
    test: Sequence[Token], companies: Sequence[Company], corpus: CorpusView, catalogue: Catalogue
) -> Results:
    named = (find_quantities(f"1 {token.text}") for token in test if token.role == "currency")
    currency = next((found[0].unit for found in named if found and found[0].unit), "usd")
    is_other = bool(_OTHER_THAN.search(" ".join(t.text for t in test))) or not has(test, "currency")
    lines, matches, skipped = StandardLines(corpus), [], {}
    for company in companies:
        if (fact := _an_amount(company, lines, catalogue)) is None:
            skipped[company] = "no amounts were found"
        elif (fact.cell.unit != currency) == is_other:
            matches.append(
                ScreenMatch(
                    company,
                    fact.cell.unit.upper(),
                    (table_cell(read_fact(fact), corpus, fact.cell.label),),
                )
            )
    lines.save()
    words = f"statements in {'a currency other than ' * is_other}{currency.upper()}"
    return Results(words, tuple(matches), len(companies) - len(skipped), skipped, ("For example",))


def _an_amount(company: Company, lines: StandardLines, catalogue: Catalogue) -> Fact | None:
    """Its latest total assets or, failing that, its largest figure in its usual currency."""
    assets, corpus = catalogue.concepts["Assets"], lines.corpus
    for filing in company.filings:
        for period in sorted(lines.periods(filing.sha256, assets), key=in_order, reverse=True):
            if (figure := lines.figure(filing.sha256, assets, period)) and figure.reading:
                return figure.reading.fact
    sha256 = company.profile.sha256
    facts = [Fact(sha256, table, cell) for table in corpus.tables(sha256) for cell in table.cells]
    money = [fact for fact in facts if currency_of(fact.cell.unit) == fact.cell.unit]
    usual = Counter(fact.cell.unit for fact in money).most_common(1)
    usual_ones = (fact for fact in money if fact.cell.unit == usual[0][0])
    return max(usual_ones, key=lambda fact: fact.cell.amount, default=None)
