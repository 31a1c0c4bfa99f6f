"""Sentences that `builtin` quotes from a filing. They are true; whether they answer is in doubt."""

import re
from collections.abc import Iterator

from lazarus.finance.periods import find_periods
from lazarus.judge.exam import Exam
from lazarus.judge.faults import Fault
from lazarus.judge.figures import Figure
from lazarus.judge.passages import weigh, weighted_share
from lazarus.judge.sources import Source
from lazarus.judge.traces import Trace
from lazarus.judge.wording import Terms, stems, terms
from lazarus.judge.written import Written
from lazarus.values.answer import Citation, Proposal

_SOURCE_NOTE = re.compile(r"\((?:[^\n]{0,110}?, )?page \d+\)")
_ENOUGH = 0.7
#: In characters: how far above a quotation its heading is looked for.
_HEADING_REACH = 600


def is_quotation(proposal: Proposal) -> bool:
    """Whether its text is its citations' quotes, with nothing beside them but their pages."""
    rest = proposal.text
    for citation in proposal.citations:
        rest = rest.replace(citation.quote, "", 1)
    is_bare = not _SOURCE_NOTE.sub("", rest).strip()
    return proposal.reasoner == "builtin" and bool(proposal.citations) and is_bare


def trace_quoted(written: Written, proposal: Proposal) -> tuple[tuple[Trace, ...], Trace | None]:
    """Each figure is printed where its quote is, which the check on citations sees to."""
    traces = []
    for figure in written.figures:
        start = written.plain.written_span(figure.span)[0]
        for citation in proposal.citations:
            if 0 <= start - proposal.text.find(citation.quote) < len(citation.quote):
                traces.append(Trace(figure, _source(figure, citation, written)))
                break
    value = proposal.value
    meant = (t for t in traces if value and abs(t.figure.quantity.amount) == abs(value.amount))
    return tuple(traces), next(meant, None)


def quotes_answer(exam: Exam) -> Iterator[Fault]:
    case, citations = exam.case, exam.proposal.citations
    if case.question.form in ("yes_no", "pick"):
        yield Fault("incomplete", "A quotation leaves the conclusion to the reader.")
    owned = {filing.sha256 for company in case.companies for filing in company.filings}
    if owned and any(citation.sha256 not in owned for citation in citations):
        yield Fault("entity", "It quotes a company that was not asked about.")
    if any(citation.sha256 not in case.corpus for citation in citations):
        return
    if not _is_timely(citations[0], exam):
        yield Fault("period", "The quotation may be about another period.")
    found = exam.written.terms | _headings(citations[0], exam)
    weights = weigh(case.question.topics, case)
    unmet = [need.wording for need in weights if not need.is_met(found)]
    vital = [w for w in unmet if terms(w) & (stems("basis", "narrowing") - stems("parts"))]
    if vital or weighted_share(weights, found) < _ENOUGH:
        words = " ".join(unmet)
        yield Fault("incomplete", f"The quotation does not speak of “{words}”.", search_for=words)


def _source(figure: Figure, citation: Citation, written: Written) -> Source:
    quantity, case = figure.quantity, written.case
    return Source(
        amount=quantity.amount,
        unit=quantity.unit,
        origin="text",
        label=figure.naming,
        setting=figure.sentence.setting,
        scale=quantity.scale,
        periods=case.periods(next(iter(case.companies), None), figure.periods),
        is_change=figure.is_change,
        sha256=citation.sha256,
        page=citation.page,
        printed=citation.quote,
    )


def _is_timely(citation: Citation, exam: Exam) -> bool:
    """It names a year that was asked about, or it is from that year's filing and names no other."""
    case = exam.case
    asked = {mention.year for mention in case.scope.periods}
    asked |= {period.fiscal_year for period in case.periods(next(iter(case.companies), None))}
    named = {period.year for period in find_periods(citation.quote)}
    if not asked or asked & named:
        return True
    filing = case.corpus.filing(citation.sha256)
    own = {filing.fiscal_year, filing.period_end and filing.period_end.year}
    is_of_record = "figure" not in case.question.forms and "reason" not in case.question.forms
    return (not any(own) or bool(own & asked)) and (not named or is_of_record)


def _headings(citation: Citation, exam: Exam) -> Terms:
    """The words of the section, and of the short lines just above the quotation."""
    pages = (p for p in exam.case.corpus.pages(citation.sha256) if p.number == citation.page)
    if not (page := next(pages, None)):
        return frozenset()
    at = page.text.find(citation.quote[:30])
    lines = page.text[: max(at, 0)].splitlines()
    short = [line for line in lines if len(line) < 70 and "  " not in line][-6:]
    return terms(
        " ".join((page.section, *short, page.text[max(0, at - _HEADING_REACH) : max(at, 0)]))
    )
