"""Formulas that make no sense for a kind of company, such as a bank's gross margin."""

from lazarus.analyst.choosing.ledger import Ledger
from lazarus.analyst.names import short_name
from lazarus.analyst.solving.figures import NoFigureError
from lazarus.finance.catalogue import Catalogue
from lazarus.finance.formulas import Formula
from lazarus.finance.periods import Period


def check_industry(formula: Formula, catalogue: Catalogue, ledger: Ledger, period: Period) -> None:
    """Raise `NoFigureError` if the statements are of an industry that lacks one of its lines."""
    lines = {concept.key: concept for concept in catalogue.expand(formula)}
    for industry in catalogue.industries.values():
        lacking = [lines[key] for key in industry.lacks if key in lines]
        if not lacking or all(ledger.on_statements(concept, period) for concept in lacking):
            continue
        if all(ledger.on_statements(catalogue.concepts[key], period) for key in industry.prints):
            raise NoFigureError(
                "premise_unsupported",
                f"{formula.name[:1].upper()}{formula.name[1:]} has no meaning for "
                f"{short_name(ledger.company)}, which reports as {industry.name}: "
                f"{industry.reason}",
            )
