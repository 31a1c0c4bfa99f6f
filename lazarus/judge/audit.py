"""The analyst's own answers, checked by other means than its plan.

Running the same plan again would prove nothing. So each operand is read again from its page, held
against the question as the judge reads it, and held against the figures around it.
"""

import re
from collections.abc import Callable, Iterator

from lazarus.analyst.solution import Reading, Solution
from lazarus.finance.quantities import currency_of
from lazarus.judge.calculation import arithmetic_faults
from lazarus.judge.case import Case
from lazarus.judge.faults import Fault
from lazarus.judge.footing import disagreements, footing_faults
from lazarus.judge.matching import same_period
from lazarus.judge.proofs.rereading import misreadings
from lazarus.judge.sources import from_reading
from lazarus.judge.wording import cue, stems, terms

_ASKS_PERCENT = re.compile(
    r"\b(?:in|as an?|what) (?:units of )?percent|\bpercentage change"
    r"|\bin (?:basis|percentage) points|\bwhat (?:share|portion|proportion|fraction) of",
    re.IGNORECASE,
)
_HEDGED = re.compile(r"\bhedged (?:items?|assets|liabilit)|fair value hedges", re.IGNORECASE)
_ASKS_HEDGES = re.compile(r"hedg|derivative|swap|notional|forward", re.IGNORECASE)
_ASKS_FLOW = re.compile(
    r"\b(?:did|has|have)\b[^.?]*\b(?:generated?|spen[dt]|burn(?:ed|t)?|raised?|repa(?:y|id)"
    r"|bring in|pa(?:y|id)|b(?:uy|ought)|issued?|borrow(?:ed)?|collect(?:ed)?|receive)\b",
    re.IGNORECASE,
)


def operands_are_printed(solution: Solution, case: Case) -> Iterator[Fault]:
    for reading in solution.readings:
        yield from misreadings(reading.fact, case.corpus)
        if abs(reading.amount) != abs(reading.fact.cell.amount):
            yield Fault("scale", f"{reading.phrase} is not used as it is printed.")


def arithmetic_holds(solution: Solution, case: Case) -> Iterator[Fault]:
    given = {*solution.constants, *(quantity.amount for quantity in case.question.given)}
    return arithmetic_faults(solution.proposal, given)


def companies_are_those_asked(solution: Solution, case: Case) -> Iterator[Fault]:
    used = {reading.fact.sha256 for reading in solution.readings}
    owned = [{filing.sha256 for filing in company.filings} for company in case.companies]
    if owned and not used <= set().union(*owned):
        yield Fault("entity", "It uses a figure of a company that was not asked about.")
    for company, own in zip(case.companies, owned, strict=True):
        if not used & own:
            yield Fault("entity", f"It uses no figure of {company.name}.")


def periods_are_those_asked(solution: Solution, case: Case) -> Iterator[Fault]:
    for reading in solution.readings:
        printed, meant = reading.fact.cell.period, reading.period
        if (
            printed
            and meant
            and not same_period(meant, printed)
            and not same_period(printed, meant)
        ):
            yield Fault("period", f"{reading.phrase} for {meant} was read from {printed}.")
    printed_periods = [p for r in solution.readings if (p := r.fact.cell.period or r.period)]
    if len(printed_periods) < len(solution.readings):
        return
    company = next(iter(case.companies), None)
    asked = [p for c in case.companies or (company,) for p in case.periods(c)]
    years = {period.fiscal_year for period in printed_periods}
    labels = " ".join(
        from_reading(reading).label + reading.fact.table.title for reading in solution.readings
    )
    named = {
        p.fiscal_year for p in asked if str(p.fiscal_year) not in labels or p.fiscal_year in years
    }
    if named and years and (max(named) != max(years) or min(named) < min(years) - 1):
        message = f"It was asked about FY{max(named)}, and its figures run to FY{max(years)}."
        yield Fault("period", message)
    for period in asked[-1:] if len(asked) == 1 else ():
        is_part = period.quarter != 4 or period.months in (3, 6, 9)
        # A first quarter may be the half year less the second.
        by_difference = period.quarter == 1 and {p.months for p in printed_periods} == {3, 6}
        if is_part and not (
            by_difference or any(p.quarter == period.quarter for p in printed_periods)
        ):
            yield Fault("period", f"It was asked about {period}, and has no figure for that.")


def basis_is_that_asked(solution: Solution, case: Case) -> Iterator[Fault]:
    """As reported and consolidated, unless the question says otherwise."""
    asked = case.question.terms
    for reading in solution.readings:
        table, cell = reading.fact.table, reading.fact.cell
        if table.entity and not terms(table.entity) & (asked | case.company_terms):
            yield Fault("entity", f"{cell.label} is from a table of “{table.entity}”.")
        if _HEDGED.search(f"{table.title} {table.lead}") and not _ASKS_HEDGES.search(case.text):
            yield Fault("wrong_line", f"“{cell.label}” is from a table of hedged items.")
        if (
            cue("adjusted").search(f"{cell.label} {cell.heading}")
            and not asked & stems("basis", "excluding")
            and case.companies
            and case.companies[0].name
        ):
            yield Fault("wrong_line", f"“{cell.label}” is not the figure as reported.")


def unit_is_that_asked(solution: Solution, case: Case) -> Iterator[Fault]:
    value, question = solution.proposal.value, case.question
    if value is None or question.form != "figure" or len(solution.parts) > 1:
        return
    if _ASKS_PERCENT.search(question.core) and currency_of(value.unit):
        yield Fault("wrong_line", "A percentage was asked for, and it gives an amount.")
    statements = [reading.fact.table.statement for reading in solution.readings]
    if statements == ["balance"] and _ASKS_FLOW.search(question.core):
        yield Fault("wrong_line", "It was asked what came in or went out, and it gives a balance.")
    if (
        question.scale
        and value.unit in ("percent", "days")
        and not cue("per_cent").search(case.text)
        and "%" not in case.text
    ):
        yield Fault("wrong_line", "An amount was asked for, and it gives a rate.")


def form_is_that_asked(solution: Solution, case: Case) -> Iterator[Fault]:
    """A figure is no answer to "which", "whether" or "why"."""
    form, conclusion = case.question.form, solution.conclusion
    if form in ("pick", "name") and not (conclusion and conclusion.winner):
        yield Fault("incomplete", "It was asked which, and it picks nothing.")
    if form == "yes_no" and not conclusion and not solution.unit and not solution.scale:
        yield Fault("incomplete", "It was asked whether, and it concludes nothing.")
    if form in ("reason", "date") and not (conclusion and conclusion.winner):
        yield Fault("incomplete", f"It was asked for a {form}, and it gives a figure.")


def words_are_explained(solution: Solution, case: Case) -> Iterator[Fault]:
    """A qualifier or a name in the question must be found where the figures were."""
    found = frozenset().union(
        *(
            from_reading(r).wider_terms - terms(r.phrase) | _place_terms(r, case)
            for r in solution.readings
        )
    )
    found |= terms(
        " ".join(
            step.label for step in solution.parts if step.expression and len(solution.readings) > 1
        )
    ) - stems("basis", "narrowing")
    strict = stems("basis", "narrowing") - stems("parts")
    dropped = [*solution.unexplained]
    for need in case.question.needs:
        is_defined = len(re.findall(re.escape(need.wording), case.text)) > 1 or "=" in case.text
        if (
            not need.key
            and terms(need.wording) & strict
            and not need.is_met(found)
            and not is_defined
        ):
            dropped.append(need.wording)
    if dropped and not solution.proposal.doubts:
        words = " ".join(dict.fromkeys(dropped))
        yield Fault("incomplete", f"Nothing in it accounts for “{words}”.", search_for=words)


def _place_terms(reading: Reading, case: Case) -> frozenset[str]:
    fact = reading.fact
    page = case.corpus.page(fact.sha256, fact.table.page).text if not fact.table.statement else ""
    return terms(f"{fact.cell.label} {fact.cell.heading} {' '.join(fact.cell.parents)} {page}")


def totals_foot(solution: Solution, case: Case) -> Iterator[Fault]:
    for reading in solution.readings:
        yield from footing_faults(reading.fact, case.corpus)


def filings_agree(solution: Solution, case: Case) -> Iterator[Fault]:
    for reading in solution.readings:
        for company in case.companies:
            if company.name and any(f.sha256 == reading.fact.sha256 for f in company.filings):
                yield from disagreements(reading.fact, company.filings, case.corpus)


AUDITS: dict[str, Callable[[Solution, Case], Iterator[Fault]]] = {
    "operands": operands_are_printed,
    "arithmetic": arithmetic_holds,
    "company": companies_are_those_asked,
    "period": periods_are_those_asked,
    "basis": basis_is_that_asked,
    "unit": unit_is_that_asked,
    "form": form_is_that_asked,
    "every_word": words_are_explained,
    "footing": totals_foot,
    "other_filings": filings_agree,
}
