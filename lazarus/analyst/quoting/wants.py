"""What kind of thing a question wants, and whether a sentence gives one."""

import re
from typing import Literal

from lazarus.analyst.quoting.causes import CAUSE
from lazarus.finance.dates import MONTH
from lazarus.finance.periods import find_periods
from lazarus.finance.quantities import find_quantities
from lazarus.question.request import Request
from lazarus.retrieval.routing.query import Query
from lazarus.text.function_words import is_function_word
from lazarus.text.stems import stems

#: A "verdict" is a yes or no. An "account" is anything else that is told in words.
Want = Literal["cause", "name", "date", "figure", "verdict", "account"]

_ASKS: dict[Want, re.Pattern[str]] = {
    "name": re.compile(
        r"\b(?:who|whom|whose|where|which|name of)\b"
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
        r"|\bwhat did\b.*\b(?:pay|cost)\b|\b(?:amount|number) of\b|\bamounts\b|\bprice\b"
        r"|\bwhat (?:\w+ ){0,3}(?:rate|ratio|margin|yield|stake|increase|decrease)"
        r" (?:does|did|is|has)\b",
        re.IGNORECASE,
    ),
}
_ASKS_MORE = re.compile(r"(?:\band|\?) (?:who|when|where|which)\b", re.IGNORECASE)
_ASKS_ACCOUNT = re.compile(
    r"\b(?:how (?:does|do|did|is|are|was|were)|polic(?:y|ies)|method\w*|purpose|nature|components?"
    r"|kinds?|types?|defin\w+|risks?|what (?:does|do|are)|happen\w*)\b",
    re.IGNORECASE,
)
_NAME = re.compile(
    r"(?:(?<=[a-z,;:)] )(?:[A-Z][\w&]+|[a-z]+[A-Z]\w*)|^[A-Z]\w+(?= [A-Z&]|,))\b(?! segment)"
)
_CAPITALS = re.compile(r"\w*[A-Z][\w&]*(?: (?:& )?[A-Z][\w&]*)*")
_WHO = re.compile(r"\bwhom?\b", re.IGNORECASE)
_NO_NAME = re.compile(rf"(?:Company|Note|Item|Part|Form|Board|Consolidated|\w+ly|(?i:{MONTH}))$")


def wants_of(request: Request, query: Query) -> frozenset[Want]:
    # The models' text has no company's name, which might itself be a word such as "Best".
    wants = {want for want, pattern in _ASKS.items() if pattern.search(query.text)}
    if request.asks_why and not re.match(r"wh(?:ich|o)\b", query.text, re.IGNORECASE):
        further = wants & {"name", "date"} if _ASKS_MORE.search(query.text) else set()
        return frozenset(
            {"cause", *further, *(wants & {"figure"} if "how " in query.text.lower() else ())}
        )
    if request.shape == "yes_no":
        wants = wants - {"name"} | {"verdict"}
    elif request.shape == "figure" and not (wants or _ASKS_ACCOUNT.search(query.text)):
        wants.add("figure")
    return frozenset(wants or {"account"})


def new_names(text: str, known: str) -> set[str]:
    """The first word of each name in the text that the asker does not have.

    "Who bought the media business?" is not answered by "the Complex Media business".
    """
    asked, found = set(stems(known)) if _WHO.search(known) else set(), set()
    for run in _CAPITALS.finditer(text):
        names = (
            m[0] for m in _NAME.finditer(text, run.start(), run.end() + 8) if m.start() < run.end()
        )
        names = (name for name in names if not (_NO_NAME.match(name) or is_function_word(name)))
        name = next((name for name in names if name.lower() not in known.lower()), None)
        if name and asked.isdisjoint(stems(run[0])[-1:]):
            found.add(name)
    return found


def gives(want: Want, text: str, known: str) -> bool:
    """`known` is what the asker has already: no name or date in it is an answer."""
    if want == "cause":
        return bool(CAUSE.search(text))
    if want == "name":
        return bool(new_names(text, known))
    if want == "date":
        dates = [text[slice(*period.span)] for period in find_periods(text)]
        return any(date not in known for date in (*dates, *re.findall(r"\b1[89]\d\d\b", text)))
    return bool(find_quantities(text)) if want == "figure" else True
