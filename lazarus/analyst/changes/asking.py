"""Whether a question asks what changed between filings, and which filings and what subject."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from lazarus.analyst.changes.sections import Within, usual_section
from lazarus.analyst.named_filings import (
    NamedFiling,
    filings_at,
    find_named_filings,
    newest_first,
    without,
)
from lazarus.finance.periods import find_periods
from lazarus.question.request import Request
from lazarus.values.filing import Filing
from lazarus.values.search import CompanyMention

#: The words that ask for a comparison of texts. None of them is its subject.
_TERMS = re.compile(
    r"\b(?:(?P<removed>remov\w+|delet\w+|dropp?(?:ed)?|no longer|t[ao]+ke?n? out|disappear\w*"
    r"|omit\w*)"
    r"|(?P<added>new(?:ly)?|add(?:s|ed|itions?)?|insert\w+|introduc\w+|"
    r"(?:(?:was|were|is|did)n['’]?t|not)(?= in| {3}))"
    r"|(?P<changed>chang\w+|differ\w*|diff|revis\w+|updat\w+|evolv\w+|shift\w*|compar\w+|same|still"
    r"|reiterat\w+|reaffirm\w*|maintain\w*|ke(?:ep|pt)|mov(?:e|ed)|narrow\w*)"
    r"|(?P<moved>rais\w+|lower(?:ed)?|cut|trim\w*|boost\w*|(?:in|de)creased?|reduced?|upp?ed)"
    r"|(?P<wording>language|word(?:ing|ed|s)|disclos\w+|section|text|descri\w+|discuss\w+"
    r"|commentary"
    r"|sa(?:ys?|id)|cit(?:es?|ed)|mention\w*|flag\w*|stat(?:es|ed)|estimates?|warn\w*|nam(?:es?"
    r"|ed)|list(?:s|ed)))\b",
    re.IGNORECASE,
)
_FIRST = re.compile(
    r"\b(?:first|start\w*|beg[aiu]n|earliest)(?: time| to)?(?: \S+){0,3}? "
    r"(?:mention|disclos|nam|flag|talk|appear|refer|cit|discuss|list|warn|describ|us(?:e|ing)\b"
    r"|bring(?:ing)? up|show(?:ing)? up|call(?:ing)? out)\w*(?: (?:about|to|of)\b)?",
    re.IGNORECASE,
)
_WHEN = re.compile(
    r"\b(?:when|(?:which|what)(?: \S+){0,4}? (?:filing|quarter|year|report|10-?[kq]))\b", re.I
)
_BETWEEN = re.compile(
    r"\b(?:between|since|from|versus|vs|year[ -]over[ -]year|this year|last year)\b", re.I
)


@dataclass(frozen=True)
class ChangeAsk:
    company: CompanyMention
    kind: Literal["first_mention", "guidance", "text"]
    #: The question with spaces for the filings, the section and the words that ask for a change.
    subject: str
    sources: tuple[NamedFiling, ...]
    section: Within | None = None
    wanted: Literal["added", "removed", "changed"] = "changed"
    #: Whether it says that words are meant. If not, the statements' figures may be.
    of_wording: bool = False


def read_ask(request: Request) -> ChangeAsk | None:
    """None unless the question compares filings of one company."""
    companies = [company for company in request.scope.companies if company.filings]
    if not companies or request.asks_why or companies[0] is not request.scope.companies[0]:
        return None
    company, text = companies[0], request.focus
    sources = tuple(find_named_filings(text, company.filings))
    text = without(text, (source.span for source in sources))
    section = usual_section(text)
    text = without(text, [section[0]] if section else [])
    within = section and section[1]
    if (first := _FIRST.search(text)) and _WHEN.search(request.focus):
        subject = without(text, [first.span()])
        return ChangeAsk(company, "first_mention", subject, sources, within)
    terms = list(_TERMS.finditer(without(text, company.spans)))
    said = {term.lastgroup for term in terms}
    subject = without(text, (term.span() for term in terms))
    if len(companies) > 1 and len(sources) < 2:
        return None
    if request.guidance and (said & {"changed", "moved"} or len(sources) > 1):
        return ChangeAsk(company, "guidance", subject, sources, within, of_wording=True)
    of_wording = bool(section) or "wording" in said
    if not _compares(said, sources, request.focus, of_wording=of_wording):
        return None
    wanted = next((way for way in ("removed", "added") if way in said), "changed")
    return ChangeAsk(company, "text", subject, sources, within, wanted, of_wording)


def _compares(
    said: set[str | None], sources: Sequence[NamedFiling], text: str, *, of_wording: bool
) -> bool:
    changes = bool(said & {"removed", "added", "changed"})
    if len(sources) > 1:
        return changes or "moved" in said or (of_wording and bool(_BETWEEN.search(text)))
    # "What new stores did it disclose?" compares nothing.
    is_bare = re.search(
        r"\bwhat(?:['’]s| is| has| was)? (?:new|changed|different)\b(?= (?:in|since|about|from)"
        r"|\W*$)",
        text,
        re.I,
    )
    is_section = usual_section(text) is not None
    is_of_words = re.search(r"\b(?:language|wording)\b", text, re.I)
    is_placed = (sources and _BETWEEN.search(text) and of_wording) or (sources and is_bare)
    return changes and bool(is_section or is_of_words or is_placed)


def filings_to_compare(ask: ChangeAsk) -> tuple[Filing, Filing] | None:
    """The earlier and the later. Where only one is named, the other is its like before it."""
    filings = newest_first(ask.company.filings)
    dated = [source.filings for source in ask.sources if source.is_dated and not source.is_prior]
    if len(ask.sources) < 2:
        dated += [tuple(filings_at(mention, filings)) for mention in find_periods(ask.subject)]
        for mention in (m for m in find_periods(ask.subject) if m.through):
            dated = [
                tuple(filings_at(mention, filings)[end]) for end in (slice(1), slice(-1, None))
            ]
    if not all(dated):
        return None
    named = list(dict.fromkeys(some[0] for some in dated))
    undated = [source.filings for source in ask.sources if not source.is_dated or source.is_prior]
    if len(named) > 1:
        return newest_first(named)[-1], newest_first(named)[0]
    if named and undated:
        new, pool = named[0], undated[0]
    else:
        new = named[0] if named else _latest(ask, filings)
        pool = undated[-1] if undated else tuple(filings)
    return _with_partner(new, pool, filings, is_pool_named=bool(undated))


def _latest(ask: ChangeAsk, filings: Sequence[Filing]) -> Filing:
    """A section is compared from year to year where the store allows it."""
    named = newest_first(s.filings[0] for s in ask.sources if s.filings and not s.is_prior)
    prior = [f for s in ask.sources if s.is_prior for f in s.filings[:1]]
    annual = [f for f in filings if f.is_periodic and not f.fiscal_quarter]
    alike = [f for f in filings if prior and f.form == prior[0].form]
    usual = annual if ask.section and len(annual) > 1 else [f for f in filings if f.is_periodic]
    return (named or alike or usual or filings)[0]


def _with_partner(
    filing: Filing, pool: Sequence[Filing], filings: list[Filing], *, is_pool_named: bool
) -> tuple[Filing, Filing] | None:
    at = filings.index(filing)
    earlier = [other for other in filings[at + 1 :] if other in pool]
    alike = [] if is_pool_named else [other for other in earlier if other.form == filing.form]
    if partner := next(iter(alike or [f for f in earlier if f.is_periodic] or earlier), None):
        return partner, filing
    later = [other for other in filings[:at] if other in pool and is_pool_named]
    return (filing, later[-1]) if later else None
