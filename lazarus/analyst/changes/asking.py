"""Whether a question asks what changed between filings, and which filings and what subject."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from lazarus.analyst.changes.sections import Within, section_in
from lazarus.analyst.named_filings import (
    NamedFiling,
    filings_at,
    find_named_filings,
    newest_first,
    releases_by_month,
    without,
)
from lazarus.finance.periods import find_periods
from lazarus.question.request import Request
from lazarus.text.sentences import sentence_spans
from lazarus.values.filing import Filing
from lazarus.values.search import CompanyMention

Edits = Literal["added", "removed", "changed"]

#: The words that ask for a comparison of texts. None of them is its subject.
_TERMS = re.compile(
    r"\b(?:(?P<removed>remov\w+|delet\w+|dropp?(?:ed)?|no longer|stop(?:ped)?|t[ao]+ke?n? out"
    r"|disappear\w*"
    r"|omit\w*)"
    r"|(?P<added>new(?:ly)?|add(?:s|ed|itions?)?|insert\w+|introduc\w+|"
    r"(?:was|were|is|did|does|had)n['’]?t|not(?= in| {3}|\W*$))"
    r"|(?P<changed>chang\w+|differ\w*|diff|revis\w+|re(?:word|phras|wr)\w+|updat\w+|evolv\w+|shift\w*|compar\w+|same|still"
    r"|reiterat\w+|reaffirm\w*|maintain\w*|ke(?:ep|pt)|mov(?:e|ed)|narrow\w*)"
    r"|(?P<moved>rais\w+|lower(?:ed)?|cut|trim\w*|boost\w*|(?:in|de)creased?|reduced?|upp?ed)"
    r"|(?P<wording>language|word(?:ing|ed|s)|disclos\w+|section|sentence|paragraph|text|descri\w+|discuss\w+"
    r"|commentary"
    r"|sa(?:ys?|id)|cit(?:es?|ed)|mention\w*|flag\w*|stat(?:es|ed)|estimates?|warn\w*|nam(?:es?"
    r"|ed)|list(?:s|ed)))\b",
    re.IGNORECASE,
)
_FIRST = re.compile(
    r"\b(?:first|start\w*|beg[aiu]n|earliest)(?: time| to)?(?: \S+){0,3}? "
    r"(?:mention|disclos|nam|flag|talk|appear|refer|cit|discuss|list|warn|describ|us(?:e|ing)\b"
    r"|br(?:ing(?:ing)?|ought) up|show(?:ing)? up|call(?:ing)? out)\w*(?: (?:about|to|of)\b)?",
    re.IGNORECASE,
)
_WHEN = re.compile(
    r"\b(?:when|(?:which|what)(?: \S+){0,4}? (?:filing|quarter|year|report|10-?[kq]))\b", re.I
)
_BETWEEN = re.compile(
    r"\b(?:between|since|from|versus|vs|year[ -]over[ -]year|this year|last year)\b", re.I
)
_OF_TEXT = re.compile(r"\b(?:language|wording|disclosures?|(?:stop\w*|no longer) mention)", re.I)
_WHATS_NEW = re.compile(r"\bwhat(?:['’]s| is| has| was)? (?:new|changed|different)\b", re.I)
_EXPECTED = re.compile(r"\b(?:expected|planned|projected|budget)\b", re.IGNORECASE)


@dataclass(frozen=True)
class ChangeAsk:
    company: CompanyMention
    kind: Literal["first_mention", "guidance", "text"]
    #: The question with spaces for the filings, the section and the words that ask for a change.
    subject: str
    sources: tuple[NamedFiling, ...]
    section: Within | None = None
    wanted: Edits = "changed"
    #: Whether it says that words are meant. If not, the statements' figures may be.
    of_wording: bool = False


def read_ask(request: Request) -> ChangeAsk | None:
    """None unless the question compares filings of one company."""
    companies = [company for company in request.scope.companies if company.filings]
    if not companies or request.asks_why or companies[0] is not request.scope.companies[0]:
        return None
    company, text = companies[0], _comparison(request, companies[0].filings)
    remarks = _remarks(text)
    # "My 2021 EPS does not tie. What changed in the 10-K?" has its subject in the remark.
    lines = [token.start for token in request.tokens if token.role == "measure"]
    text = without(text, (s for s in remarks if not any(s[0] <= at < s[1] for at in lines)))
    sources = tuple(find_named_filings(text, company.filings))
    is_guidance = _is_guidance(request, text) or bool(_EXPECTED.search(text))
    if is_guidance and len(sources) < 2 and (both := releases_by_month(text, company.filings)):
        text, sources = without(text, (source.span for source in sources)), tuple(both)
    text = without(text, (source.span for source in sources))
    section = section_in(text)
    text = without(text, [section[0]] if section else [])
    within = section and section[1]
    if (first := _FIRST.search(text)) and _WHEN.search(request.focus):
        subject = without(text, [first.span()])
        return ChangeAsk(company, "first_mention", subject, sources, within)
    terms = list(_TERMS.finditer(without(text, company.spans)))
    said = {t.lastgroup for t in terms if not any(a <= t.start() < b for a, b in remarks)}
    subject = without(text, (term.span() for term in terms))
    if len(companies) > 1 and len(sources) < 2:
        return None
    if is_guidance and (said & {"changed", "moved"} or len(sources) > 1):
        return ChangeAsk(company, "guidance", subject, sources, within, of_wording=True)
    is_figure = request.shape == "figure" and not (sources or "wording" in said)
    if is_figure or not _compares(said, sources, request.focus):
        return None
    of_wording = bool(section or said & {"wording", "added", "removed"})
    ways: tuple[Edits, ...] = ("removed", "added", "changed")
    wanted = next((way for way in ways if way in said), ways[-1])
    return ChangeAsk(company, "text", subject, sources, within, wanted, of_wording)


def _comparison(request: Request, filings: Sequence[Filing]) -> str:
    """The question, with any sentence that it took for a remark though it names a filing."""
    text, focus = request.text, request.focus
    if len(find_named_filings(focus, filings)) > 1 or len(find_named_filings(text, filings)) < 2:
        return focus
    return without(text, _naming_none(text))


def _remarks(text: str) -> list[tuple[int, int]]:
    """In "My model no longer maps. What changed in the 10-K?" the first sentence asks nothing."""
    others = _naming_none(text)
    last = max(
        (span for span in sentence_spans(text, capitals=False) if span not in others),
        default=(0, 0),
    )
    return [span for span in others if span < last]


def _naming_none(text: str) -> list[tuple[int, int]]:
    """Its sentences that name no filing, if any does."""
    spans = sentence_spans(text, capitals=False)
    others = [span for span in spans if not find_named_filings(text[slice(*span)], ())]
    return others if len(others) < len(spans) else []


def _is_guidance(request: Request, text: str) -> bool:
    cues = (token for token in request.tokens if token.role == "guidance")
    return any(text[token.start : token.end].strip() for token in cues)


def _compares(said: set[str | None], sources: Sequence[NamedFiling], text: str) -> bool:
    """ "What new stores did it disclose?" has such words, and compares nothing."""
    changes = bool(said & {"removed", "added", "changed"})
    is_placed = bool(_BETWEEN.search(text))
    if len(sources) > 1:
        return True
    is_of_text = section_in(text) or _OF_TEXT.search(text) or (sources and _WHATS_NEW.search(text))
    return changes and bool(is_of_text or (sources and is_placed and "wording" in said))


def filings_to_compare(ask: ChangeAsk) -> tuple[Filing, Filing] | None:
    """The earlier and the later. Where only one is named, the other is its like before it."""
    filings = newest_first(ask.company.filings)
    sources = list(ask.sources)
    for mention in find_periods(ask.subject) if len(sources) < 2 and ask.kind == "text" else ():
        found = tuple(filings_at(mention, filings))
        ends = (found[:1], found[-1:]) if mention.through else (found,)
        sources += (NamedFiling(mention.span, end) for end in ends)
    if not all(source.filings for source in sources):
        return None
    bases = [source for source in sources if source.is_base or source.is_prior]
    others = [source for source in sources if source not in bases]
    if len(others) > 1:
        # Of "from Q1 to the Q2 2023 10-Q", the one that names a single filing anchors the other.
        first, second = sorted(others[:2], key=lambda source: len(source.filings))
        return _paired(first.filings[0], second.filings, filings)
    new = others[0].filings[0] if others else _latest(ask, bases, filings)
    alike = [filing for filing in filings if filing.form == new.form]
    pools = [bases[0].filings] if bases else [alike, [f for f in filings if f.is_periodic], filings]
    pairs = (_paired(new, pool, filings) for pool in pools)
    # In "the first release versus the second" the base is the later one.
    is_named = bool(bases and others and len(bases[0].filings) == 1)
    return next((pair for pair in pairs if pair and (is_named or pair[1] is new)), None)


def _latest(ask: ChangeAsk, bases: Sequence[NamedFiling], filings: Sequence[Filing]) -> Filing:
    """A section is compared from year to year where the store allows it."""
    periodic = [filing for filing in filings if filing.is_periodic]
    annual = [filing for filing in periodic if not filing.fiscal_quarter]
    if bases:
        alike = [filing for filing in filings if filing.form == bases[0].filings[0].form]
        return (alike if bases[0].is_prior else periodic or filings)[0]
    return (annual if ask.section and len(annual) > 1 else periodic or filings)[0]


def _paired(
    filing: Filing, pool: Sequence[Filing], filings: list[Filing]
) -> tuple[Filing, Filing] | None:
    """The filing with the nearest one of the pool before it, or else after it."""
    at = filings.index(filing)
    if earlier := [other for other in filings[at + 1 :] if other in pool]:
        return earlier[0], filing
    later = [other for other in filings[:at] if other in pool]
    return (filing, later[-1]) if later else None
