"""What kind of thing a question wants, and whether a sentence gives one."""

import re
from typing import Literal

from lazarus.analyst.quoting.causes import CAUSE
from lazarus.finance.periods import find_periods
from lazarus.finance.quantities import find_quantities
from lazarus.retrieval.routing.query import Query
from lazarus.retrieval.routing.router import ASKS_IN_WORDS, EXPLAINS

#: A "verdict" is a yes or no, or a ranking: something that quoting cannot settle.
#: An "account" is anything else that is told in words.
Want = Literal["cause", "name", "date", "figure", "verdict", "account"]

_ASKS: dict[Want, re.Pattern[str]] = {
    "cause": EXPLAINS,
    "name": re.compile(
        r"\b(?:who|whom|whose|where|which|name of|target)\b"
        r"|\bwhat (?:\w+ )?(?:company|firm|deal|business|state|country|city|bank|brand|provider)\b",
        re.IGNORECASE,
    ),
    "date": re.compile(
        r"(?:^|[.?:;,(-]\s*|\band\s+)(?:since |by |until )?when\b"
        r"|\b(?:what|which) (?:date|year|month)\b|\bhow long\b",
        re.IGNORECASE,
    ),
    "figure": re.compile(
        r"\bhow (?:much|many|big|large|high)\b|\bwhat (?:share|percent\w*|proportion|fraction)\b"
        r"|\bwhat did\b.*\b(?:pay|cost)\b|\b(?:amount|number) of\b|\bprice\b",
        re.IGNORECASE,
    ),
    "verdict": re.compile(
        r"(?:^|[.?:,]\s+)(?:is|are|was|were|do|does|did|has|have|had|can|could|will|would)\b"
        r"|\b(?:highest|lowest|most|least|best|worst|fastest|slowest|compared?|versus|vs|than)\b",
        re.IGNORECASE,
    ),
}
_ASKS_ACCOUNT = re.compile(
    r"\b(?:how (?:does|do|did|is|are|was|were)|describe|summari[sz]e|say|said"
    r"|polic(?:y|ies)|method\w*"
    r"|purpose|nature|consists?|compris\w+|includes?|components?|kinds?|types?|mean|represent|defin\w+"
    r"|risks?|guid\w+|outlook|what (?:does|do|are)|happen\w*)\b",
    re.IGNORECASE,
)
_MEASURABLE = re.compile(r"\b(?:rate|percent\w*|ratio|cost|value|count|size|dollars)\b", re.I)
_NAME = re.compile(r"(?<=[a-z,;:)] )(?:[A-Z][\w&]*|[a-z]+[A-Z]\w*)|^[A-Z]\w+(?= [A-Z&]|,)")
_ASKS_PARTY = re.compile(r"\bwho (?:bought|acquired|purchased)\b|\b(?:to|from) whom\b", re.I)
#: The other side of a deal, as against the name of what changed hands.
_PARTY = re.compile(
    r"\b(?:to|by|from|with) (?:an affiliate of |the )?([A-Z]\S+)|([A-Z]\S+) (?:acquired|purchased)"
)
_NO_NAME = re.compile(
    r"(?:Company|Note|Item|Part|Form|Board|Consolidated|Financial|Statements?|The|In|On|As|During"
    r"|Additionally|However|January|February|March|April|May|June|July|August|September|October"
    r"|November|December)$"
)


def wants_of(query: Query) -> frozenset[Want]:
    # The models' text has no company's name, which might itself be a word such as "Best".
    asked = re.sub(r"^the company\W+", "", query.text)
    wants = {want for want, pattern in _ASKS.items() if pattern.search(asked)}
    if "cause" in wants and re.match(r"wh(?:ich|o)\b", asked, re.IGNORECASE):
        wants.remove("cause")
    if "cause" in wants:
        wants -= {"verdict"} if re.search(r"\bhow \w+", asked, re.I) else {"verdict", "figure"}
    measures = any(topic.role == "measure" for topic in query.topics) or _MEASURABLE.search(asked)
    if measures and not (wants or _ASKS_ACCOUNT.search(asked) or ASKS_IN_WORDS.search(asked)):
        wants.add("figure")
    return frozenset(wants or {"account"})


def gives(want: Want, text: str, known: str) -> bool:
    """`known` is what the asker has already: no name or date in it is an answer."""
    if want == "cause":
        return bool(CAUSE.search(text))
    if want == "name":
        if _ASKS_PARTY.search(known):
            text = " ".join(f"to {found[found.lastindex or 0]}" for found in _PARTY.finditer(text))
        names = (match[0] for match in _NAME.finditer(text) if not _NO_NAME.match(match[0]))
        return any(name.lower() not in known.lower() for name in names)
    if want == "date":
        dates = [text[slice(*period.span)] for period in find_periods(text)]
        return any(date not in known for date in (*dates, *re.findall(r"\b1[89]\d\d\b", text)))
    return bool(find_quantities(text)) if want == "figure" else want == "account"
