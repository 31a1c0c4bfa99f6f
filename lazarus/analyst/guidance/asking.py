"""What a question wants to know of guidance, apart from the line and the period."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from lazarus.analyst.analyst import Analyst
from lazarus.analyst.named_filings import (
    NamedFiling,
    filings_at,
    find_named_filings,
    newest_first,
    without,
)
from lazarus.finance.dates import MONTH
from lazarus.finance.label_words import LABEL_WORDS
from lazarus.finance.periods import Period, PeriodMention, find_periods
from lazarus.question.request import Request
from lazarus.question.scope import resolve_period
from lazarus.question.subject import OVER_TIME, Across, Line
from lazarus.question.units import kind_asked
from lazarus.retrieval.routing.query import subjects_of
from lazarus.retrieval.routing.targets import LOOKS_AHEAD
from lazarus.retrieval.routing.topics import Topic
from lazarus.store.view import CorpusView
from lazarus.text.stems import stem
from lazarus.values.search import CompanyMention

Point = Literal["low", "mid", "high"]

#: The trade's words for guidance and its parts. None of them names a line.
_TERMS = re.compile(
    r"\b(?:(?P<mid>mid[\s-]?point|middle)"
    r"|(?P<low>(?:low(?:er)?|bottom)[\s-]end|bottom(?= of)|floor)"
    r"|(?P<high>(?:high(?:er)?|top|upper)[\s-]end|top(?= of)|ceiling)"
    r"|(?P<outcome>beat|miss(?:ed)?|exceed(?:ed)?|me+t|hit|topp?(?:ed)?|within|in line|inside"
    r"|(?<!would )(?<!will )(?:came?|come|land(?:ed)?)(?: in)?"
    r"|above|below|short|actual(?:s|ly)?|ahead|stack(?:ed)? up)"
    r"|(?P<first>original(?:ly)?|initial(?:ly)?)|(?P<former>prior|previous(?:ly)?|old)(?![\s-]"
    r"(?:year|quarter))"
    r"|(?P<ahead>range|budget(?:ed|ing)?|plan(?:s|ning|ned)?(?= (?:to|for|on)\b|\W*$)|planned"
    r"|sees?|assum(?:es?|ing)"
    r"|(?:will|would)(?: land| come(?: in)?)?|could|thinks?|believes?|goal|forward|intends?"
    r"|project(?:s|ed|ions?)|targets?|aim(?:s|ing)?|expect\w*"
    r"|estimat\w+|next "
    r"(?:fiscal )?(?:year|quarter|(?:12|twelve) months)|year[\s-]ahead)"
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
_PRESENT = frozenset({"is", "are", "does", "do", "whats", "should", "can"})
_UNREAD = re.compile(
    rf"\b(?:(?!May)(?=[A-Z])(?i:{MONTH})(?!\.? \d\d?\b)|[Cc]ompare|start of the year|last two)\b"
)
_NEXT_YEAR = re.compile(r"\bnext[\s-](?:fiscal )?year\b", re.IGNORECASE)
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
    #: Whether any word of it looks ahead. If none does, only its period and its tense do.
    is_cued: bool
    #: The kind of unit, where it says which it wants.
    unit: str
    wants_move: bool
    wants_range: bool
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
    is_cued = is_explicit or bool(said & {"ahead", "mid"})
    if not (is_cued or (request.scope.periods and (sources or _is_no_result(request)))):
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
    mentions = [replace(mention, opens=False) for mention in mentions if not mention.through]
    outcome = "outcome" in said and bool(_PAST.search(text)) and (is_explicit or "mid" in said)
    outcome = outcome or (is_explicit and " actually " in request.text)
    placed = [*(one.span for one in sources), *(one.span for one in mentions)]
    own = newest_first(sources[0].filings if sources else company.filings)[:1]
    is_next = _NEXT_YEAR.search(text) and own and not (sources[1:] or own[0].fiscal_quarter)
    next_year = Period(own[0].fiscal_year + 1) if is_next and own[0].fiscal_year else None
    period = resolve_period(mentions[0], company.filings) if mentions else next_year
    if (
        mentions
        and plain.timing.grain == "quarter"
        and not (mentions[0].months or mentions[0].month)
    ):
        period = None  # "the 2023 holiday quarter" is not the year
    points: tuple[Point, ...] = ("mid", "low", "high")
    return GuidanceAsk(
        question=request.focus,
        company=company,
        line=next((line for line in lines if line.measure), lines[0] if lines else None),
        topics=tuple(subjects_of(_subject(text_of_line, company), analyst.catalogue)),
        period=period,
        grain=request.timing.grain,
        sources=tuple(sources),
        is_explicit=is_explicit,
        is_cued=is_cued,
        unit=kind_asked(text),
        wants_move=not outcome
        and any(isinstance(node, Across) and node.operation in OVER_TIME for node in nodes),
        wants_range=any(term[0].lower().startswith("range") for term in terms),
        point=next((point for point in points if point in said), None),
        outcome=outcome,
        gap=outcome and bool(_HOW_FAR.search(text)),
        supposes=_supposed(text) if request.shape == "yes_no" else "",
        unread=_UNREAD.findall(without(text, placed)),
        version="first" if "first" in said else "former" if "former" in said else "latest",
    )


def _is_no_result(request: Request) -> bool:
    """Whether its tense or its verb is none that asks for a result: "what did it signal for"."""
    tokens = request.tokens
    if any(
        token.key in _PRESENT or token.text.lower().endswith(("what's", "what’s"))
        for token in tokens
    ):
        return True
    lines = request.subject.lines() if request.subject else []
    verbs = [word.text for line in lines for word in line.words if word.standing == "verb"]
    is_for = any(re.search(r"\bfor $", request.text[: m.span[0]]) for m in request.scope.periods)
    return any(v.endswith("ing") or (is_for and stem(v) not in LABEL_WORDS) for v in verbs)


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
