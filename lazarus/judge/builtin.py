"""The builtin reasoner's answers, proved from their working and their quotations.

Their words come from templates, so only their figures are claims. Nothing is solved again.
"""

from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal

from lazarus.finance.periods import find_periods
from lazarus.finance.quantities import Quantity, find_quantities
from lazarus.judge.case import Case
from lazarus.judge.faults import Fault, excerpt
from lazarus.judge.proofs.calculations import is_conventional
from lazarus.judge.proofs.pages import is_on_page
from lazarus.judge.proofs.proof import Proof, facts_of
from lazarus.judge.verdict import Outcome, Ruling
from lazarus.judge.workings import Workings
from lazarus.values.answer import Citation, Proposal


def prove_builtin(
    proposal: Proposal, workings: Workings, case: Case
) -> tuple[list[Ruling], list[Outcome]]:
    """A ruling on each quotation and each other figure, and whether the quotations are apt."""
    quotes = list(_quotations(proposal, workings, case))
    rest = proposal.text
    for quote in quotes:
        rest = rest[: quote.span[0]] + "\n" * len(quote.text) + rest[quote.span[1] :]
    excused = _excused(proposal, workings, case)
    figures = [_figure(one, proposal, workings, excused) for one in find_quantities(rest)]
    final = next((one for one in figures if one.proof and one.proof is workings.result), None)
    figures = [replace(one, final=True) if one is final else one for one in figures]
    cited = [citation for quote in quotes for citation in quote.passages]
    faults = [
        *_unproved(proposal, workings, cited),
        *(_misplaced(proposal.text, cited, workings, case) if cited and not proposal.table else ()),
    ]
    return [*quotes, *figures], [Outcome("answers_the_question", "completeness", tuple(faults))]


def _quotations(proposal: Proposal, workings: Workings, case: Case) -> Iterator[Ruling]:
    for citation in dict.fromkeys(proposal.citations):
        start = proposal.text.find(citation.quote)
        is_marked = proposal.text[max(start - 1, 0) : start] in ('"', "“")
        if start < 0 or not citation.quote or (workings.proofs and not is_marked):
            continue
        place = f"page {citation.page} of {citation.document}"
        missing = Fault("bad_citation", f"{excerpt(citation.quote)} is not on {place}.")
        yield Ruling(
            citation.quote,
            (start, start + len(citation.quote)),
            fault=None if is_on_page(citation, case.corpus) else missing,
            passages=(citation,),
            is_figure=False,
        )


def _excused(proposal: Proposal, workings: Workings, case: Case) -> set[Decimal]:
    """Numbers that claim nothing: the question's, a rule of thumb's, and those inside labels."""
    words = [*proposal.doubts, *(one.label for one in proposal.alternatives)]
    for fact in facts_of(workings.proofs):
        cell = fact.cell
        words += cell.label, cell.heading, cell.subject, *cell.parents, fact.table.title
    words += (citation.document for citation in proposal.citations)
    numbers = {abs(one.amount) for one in find_quantities("\n".join(dict.fromkeys(words)))}
    rules = (rule for one in case.catalogue.assessments.values() for rule in one.rules)
    return numbers | set(case.given) | {abs(rule.threshold) for rule in rules}


def _figure(
    quantity: Quantity, proposal: Proposal, workings: Workings, excused: set[Decimal]
) -> Ruling:
    text = proposal.text[slice(*quantity.span)]
    if proof := next((one for one in workings.proofs if _shows(one, quantity)), None):
        return Ruling(text, quantity.span, proof)
    for other in proposal.alternatives:
        if Proof(other.value.amount, other.value.unit, ()).has_size(quantity):
            return Ruling(text, quantity.span, passages=(other.citation,))
    # A table's text counts its rows and companies, and a formula has its constants.
    is_count = quantity.precision == 1 and (proposal.table or not proposal.value)
    is_bare = not quantity.unit and (is_count or is_conventional(quantity.amount))
    if is_bare or abs(quantity.amount) in excused or not workings.is_sound:
        return Ruling(text, quantity.span)
    fault = Fault("unsupported", f"{text} is not in its working.")
    return Ruling(text, quantity.span, fault=fault)


def _shows(proof: Proof, quantity: Quantity) -> bool:
    """A step of a calculation has no unit of its own, so its number is enough."""
    bare = replace(quantity, unit=None)
    return proof.has_size(quantity, unscaled=True) or bool(proof.working and proof.has_size(bare))


def _unproved(proposal: Proposal, workings: Workings, cited: list[Citation]) -> Iterator[Fault]:
    if not (workings.outcomes or cited or proposal.table):
        yield Fault("unsupported", "It has neither a calculation nor a quotation.")
    elif proposal.value and not proposal.calculation:
        sizes = {abs(one.amount) for quoted in cited for one in find_quantities(quoted.quote)}
        sizes |= {abs(proof.amount) for proof in workings.proofs}
        if abs(proposal.value.amount) not in sizes:
            yield Fault("unsupported", "Its value is in neither its working nor its quotations.")


def _misplaced(text: str, cited: list[Citation], workings: Workings, case: Case) -> Iterator[Fault]:
    owned = {filing.sha256 for company in case.companies for filing in company.filings}
    if owned and any(citation.sha256 not in owned for citation in cited):
        yield Fault("entity", "It quotes a company that was not asked about.")
    asked = {mention.year for mention in case.scope.periods}
    asked |= {p.fiscal_year for company in case.companies for p in case.periods(company)}
    # Where figures are proved, their own periods have been compared with the question's.
    titles = (f.title for c in case.companies for f in c.filings if f.fiscal_year in asked)
    is_compared = any(title in text for title in titles)  # it quotes what an earlier filing said
    if (
        asked
        and not (workings.proofs or is_compared)
        and not any(_is_timely(citation, asked, case) for citation in cited)
    ):
        yield Fault("period", "The quotation may be about another period.")


def _is_timely(citation: Citation, years: set[int], case: Case) -> bool:
    """It names a year that was asked about, or it is from that year's filing."""
    if citation.sha256 not in case.corpus:
        return False
    filing = case.corpus.filing(citation.sha256)
    own = {filing.fiscal_year, filing.period_end and filing.period_end.year} - {None}
    named = {period.year for period in find_periods(citation.quote)}
    return not own or bool(years & (own | named))
