"""What kind of thing a question wants, and whether a sentence gives one."""

import re
from typing import Literal

from lazarus.finance.periods import find_periods
from lazarus.finance.quantities import find_quantities
from lazarus.retrieval.query import Query
from lazarus.retrieval.router import EXPLAINS

#: A "verdict" is a yes or no, a ranking or a calculation: something that quoting cannot settle.
Want = Literal["cause", "name", "date", "figure", "verdict", "account"]

CAUSE = re.compile(
    r"\b(?:due (?:\w+ )?to|driven|attribut\w+ (?:\w+ )?to|because|result(?:ed|ing)? (?:\w+ )?(?:of|from)"
    r"|reflect(?:s|ed|ing)|(?:impacted|affected|caused|helped|hurt|led) (?:\w+ )?by|owing to"
    r"|benefit(?:ed|ted|ing) from|(?:primarily|mainly|largely) (?:related|relates|from|on)"
    r"|in order to|drove|drivers?|contribut(?:ed|ing) to|in (?:response to|connection with))\b",
    re.IGNORECASE,
)
_CLAUSE_START = r"(?:^|[.?:;,(]\s*|\s-\s|\band\s+)"
_ASKS: dict[Want, re.Pattern[str]] = {
    "cause": EXPLAINS,
    "name": re.compile(
        r"\b(?:who|whom|whose|where|which|name of|target|auditor)\b"
        r"|\bwhat (?:company|firm|deal|business|state|country|city|exchange|bank|brand)\b",
        re.IGNORECASE,
    ),
    "date": re.compile(
        rf"{_CLAUSE_START}(?:since |by |until )?when\b|\b(?:what|which) (?:date|year|month)\b|how long",
        re.IGNORECASE,
    ),
    "figure": re.compile(
        r"\bhow (?:much|many|big|large|high)\b|\bwhat (?:share|percent\w*|proportion|fraction)\b"
        r"|\b(?:amount|price|number of)\b",
        re.IGNORECASE,
    ),
    "verdict": re.compile(
        r"(?:^|[.?:,]\s+)(?:is|are|was|were|do|does|did|has|have|had|can|could|will|would|should)\b"
        r"|\b(?:highest|lowest|most|least|best|worst|fastest|slowest|compared?|versus|vs|than)\b",
        re.IGNORECASE,
    ),
}
_ASKS_ACCOUNT = re.compile(
    r"\b(?:how (?:does|do|did|is|are|was|were)|describe|explain|summari[sz]e|say|said|polic(?:y|ies)"
    r"|method\w*|purpose|nature|consists?|compris\w+|includes?|components?|kinds?|types?|mean"
    r"|represent|defin\w+|risks?|what (?:does|do) )\b",
    re.IGNORECASE,
)
_MEASURABLE = re.compile(r"\b(?:rate|percent\w*|ratio|cost|value|count|size|dollars)\b", re.I)
_NAME = re.compile(r"(?<=[a-z,;)] )(?:[A-Z][\w&.]*|[a-z]+[A-Z]\w*)|^[A-Z]\w+ (?:[A-Z&]|\W*\d)")
_NO_NAME = re.compile(
    r"Company|Note|Item|Part|Form|Board|Consolidated|Financial|Statements?|January|February|March"
    r"|April|May|June|July|August|September|October|November|December"
)


def wants_of(query: Query) -> frozenset[Want]:
    asked = query.asked
    for start, end in (span for company in query.scope.companies for span in company.spans):
        asked = asked.replace(query.question[start:end], "it")
    wants = {want for want, pattern in _ASKS.items() if pattern.search(asked)}
    if "cause" in wants:
        wants -= {"figure"} if not re.search(r"\bhow \w+", asked, re.IGNORECASE) else set()
    if not wants and not _ASKS_ACCOUNT.search(asked):
        last = [topic for topic in query.topics if topic.role == "measure"]
        if last or _MEASURABLE.search(asked):
            wants.add("figure")
    return frozenset(wants or {"account"})


def gives(want: Want, text: str, question: str) -> bool:
    if want == "cause":
        return bool(CAUSE.search(text))
    if want == "name":
        names = (match[0] for match in _NAME.finditer(text) if not _NO_NAME.match(match[0]))
        return any(name.lower().rstrip(".") not in question.lower() for name in names)
    if want == "date":
        return any(
            text[slice(*period.span)] not in question for period in find_periods(text)
        ) or bool(re.search(r"\b1[89]\d\d\b", text))
    return bool(find_quantities(text)) if want == "figure" else want == "account"
