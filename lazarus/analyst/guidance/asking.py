"""What a question wants to know of guidance, apart from the line and the period."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from lazarus.analyst.analyst import Analyst
from lazarus.analyst.named_filings import NamedFiling, filings_at, find_named_filings, without
from lazarus.finance.dates import MONTH
from lazarus.finance.periods import Period, PeriodMention, find_periods
from lazarus.question.request import Request
from lazarus.question.scope import resolve_period
from lazarus.question.subject import OVER_TIME, Across, Line
from lazarus.question.units import kind_asked
from lazarus.retrieval.routing.query import subjects_of
from lazarus.retrieval.routing.targets import LOOKS_AHEAD
from lazarus.retrieval.routing.topics import Topic
from lazarus.store.view import CorpusView
from lazarus.values.search import CompanyMention

Point = Literal["low", "mid", "high"]

#: The trade's words for guidance and its parts. None of them names a line.
_TERMS = re.compile(
    r"\b(?:(?P<mid>mid[\s-]?point|middle)|(?P<low>(?:low(?:er)?|bottom)[\s-]end|floor)"
    r"|(?P<high>(?:high(?:er)?|top|upper)[\s-]end|ceiling)"
    r"|(?P<outcome>beat|miss(?:ed)?|exceed(?:ed)?|me+t|hit|topp?(?:ed)?|within|in line|inside"
    r"|(?:came?|come|land(?:ed)?)(?: in)?|above|below|short|actual(?:s|ly)?|ahead|stack(?:ed)? up)"
    r"|(?P<first>original(?:ly)?|initial(?:ly)?)|(?P<former>prior|previous(?:ly)?|old)(?![\s-]"
    r"(?:year|quarter))"
    r"|(?P<ahead>range|budget(?:ed|ing)?|plan(?:s|ning|ned)?(?= (?:to|for|on)\b|\W*$)|planned"
    r"|sees?|assum(?:es?|ing)"
    r"|will|would|intends?|project(?:s|ed|ions?)|targets?|aim(?:s|ing)?|expectations?|expected"
    r"|estimat\w+|next "
    r"(?:fiscal )?(?:year|quarter))"
    r"|(?P<told>g[ai]ven?|sa(?:y|id)|provided?|issued?|latest|current|the one))\b(?: of\b)?",
    re.IGNORECASE,
)
_SUPPOSED = re.compile(
    r"\b(?:(?P<above>beat|exceed|top(?![\s-]end)|above|ahead)|(?P<below>miss|below|short)"
    r"|(?P<within>within|in line|inside)|(?P<met>me+t|hit))\b",
    re.IGNORECASE,
)
#: Of a period that has been reported, only these ask for what was once expected.
_FORESAW = re.compile(
    r"\b(?:did|said)\b[^?]*\b(?:would|(?:plan|intend)(?:n?ed)? to"
    r"|(?:it|they) (?:had )?(?:expected|projected))\b"
    r"|['’]s (?:expected (?:fy ?)?\d+|planned|projected|budgeted)\b",
    re.I,
)
#: The present tense, of a period that has not been reported, looks ahead whatever the verb.
_PRESENT = re.compile(
    r"\b(?:does|do)\b|\b(?:is|are) (?:\S+ ){1,4}\w{3,}ing (?:at|for|to|on)\b", re.I
)
_UNREAD = re.compile(
    rf"\b(?:(?!May)(?=[A-Z])(?i:{MONTH})(?!\.? \d\d?\b)|[Cc]ompare|start of the year|last two)\b"
)
_HOW_FAR = re.compile(r"\bhow (?:far|much)\b|\bby what\b", re.IGNORECASE)
_PAST = re.compile(r"\b(?:did|was|were|has|have|beat|missed|actual|versus|vs)", re.IGNORECASE)


@dataclass(frozen=True)
class GuidanceAsk:
    question: str
    company: CompanyMention
    #: None where it wants all of the guidance.
    line: Line | None
    #: What it is about, as search words it.
    topics: tuple[Topic, ...]
    #: None where it wants the latest, of whatever period, or of this `grain`.
    period: Period | None
    grain: str
    sources: tuple[NamedFiling, ...]
    #: Whether it says in so many words that guidance is meant.
    is_explicit: bool
    #: The kind of unit, where it says which it wants.
    unit: str
    wants_move: bool
    point: Point | None
    #: Whether it asks how the result compared, and whether by how much.
    outcome: bool
    gap: bool
    #: Where a yes-or-no question supposes that the result lay: "above", "below", "within" or "met".
    supposes: str
    version: Literal["latest", "first", "former"]
    #: Words that may name an earlier announcement, or more than one.
    unread: Sequence[str] = ()


def read_ask(request: Request, corpus: CorpusView, analyst: Analyst) -> GuidanceAsk | None:
    """None unless the question is about what one company expects."""
    companies = request.scope.companies
    if request.asks_why or len(companies) != 1 or not companies[0].filings:
        return None
    company, text = companies[0], request.focus
    sources = find_named_filings(text, company.filings)
    text = without(text, (source.span for source in sources))
    terms = list(_TERMS.finditer(without(text, company.spans)))
    said = {term.lastgroup for term in terms}
    is_explicit = request.guidance or bool(_FORESAW.search(text))
    if not (is_explicit or said & {"ahead", "mid"} or _PRESENT.search(text)):
        return None
    text_of_line = without(text, (term.span() for term in terms))
    plain = analyst.read(text_of_line, corpus)
    nodes = list(plain.subject.walk()) if plain.subject else []
    lines = [node for node in nodes if isinstance(node, Line) and node.words]
    # "Going into 2022, what did it expect?" has its period in a remark.
    periods = plain.scope.periods or (request.scope.periods if _PAST.search(text) else ())
    # A bare month dates an announcement: "the plan that it announced in June 2025".
    mentions = [m for m in periods if (m.day or m.months or not m.month) and not _in(m, sources)]
    sources = sources or _announced(request, company)
    mentions = [mention for mention in mentions if not mention.through]
    outcome = "outcome" in said and bool(_PAST.search(text)) and (is_explicit or "mid" in said)
    outcome = outcome or (is_explicit and " actually " in request.text)
    placed = [*(one.span for one in sources), *(one.span for one in mentions)]
    points: tuple[Point, ...] = ("mid", "low", "high")
    return GuidanceAsk(
        question=request.focus,
        company=company,
        line=next((line for line in lines if line.measure), lines[0] if lines else None),
        topics=tuple(subjects_of(_subject(text_of_line, company), analyst.catalogue)),
        period=resolve_period(mentions[0], company.filings) if mentions else None,
        grain=request.timing.grain,
        sources=tuple(sources),
        is_explicit=is_explicit,
        unit=kind_asked(text),
        wants_move=not outcome
        and any(isinstance(node, Across) and node.operation in OVER_TIME for node in nodes),
        point=next((point for point in points if point in said), None),
        outcome=outcome,
        gap=outcome and bool(_HOW_FAR.search(text)),
        supposes=_supposed(text) if request.shape == "yes_no" else "",
        unread=_UNREAD.findall(without(text, placed)),
        version="first" if "first" in said else "former" if "former" in said else "latest",
    )


def _in(mention: PeriodMention, sources: Sequence[NamedFiling]) -> bool:
    return any(start <= mention.span[0] < end for start, end in (one.span for one in sources))


def _announced(request: Request, company: CompanyMention) -> list[NamedFiling]:
    """The filings that came out in the month of "what did it guide to in January 2023?"."""
    months = (m for m in find_periods(request.text) if m.month and not (m.day or m.months))
    named = (NamedFiling(m.span, tuple(filings_at(m, company.filings))) for m in months)
    return [one for one in named if one.filings and _PAST.search(request.focus)][:1]


def _subject(text: str, company: CompanyMention) -> str:
    return without(text, (*company.spans, *(cue.span() for cue in LOOKS_AHEAD.finditer(text))))


def _supposed(text: str) -> str:
    """ "Beat or miss?" offers both, and so supposes neither."""
    found = {said.lastgroup or "" for said in _SUPPOSED.finditer(text)}
    return found.pop() if len(found) == 1 else ""
