"""What a screen by disclosure looks for, read from the question's tokens."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import takewhile

from lazarus.analyst.screens.assertion import asserts
from lazarus.analyst.screens.phrases import Span, Wanted, read_wanted
from lazarus.analyst.screens.vocabulary import (
    DENIALS,
    DISCLOSING,
    DISCLOSURES,
    FRAMING,
    MENTIONING,
    ROLES,
    Disclosure,
    stem_of,
)
from lazarus.finance.dates import MONTH, month_number
from lazarus.question.tokens import Token
from lazarus.values.filing import Page

Run = Sequence[Token]
_AUDIT = re.compile(r"\baudit(?:ed|ors?|s)?\b|\baccounting firm", re.IGNORECASE)
_AUDITOR = re.compile(r"independent (?:registered|auditor|public)|\bauditors?\b|\baudited by", re.I)
_SIGNS_A_REPORT = re.compile(r"auditor since|our opinion|our audits?\b", re.IGNORECASE)
_NO_LONGER = re.compile(
    r"former|dismiss|resign|predecessor|previous|partner\b|\b(?:he|she)\b", re.I
)
_INCORPORATED = re.compile(r"\b(?:incorporat|domicil)\w*", re.IGNORECASE)
_JURISDICTION = re.compile(
    r"or\s+other\s+jurisdiction|(?:jurisdiction|state) of\s+incorporation", re.I
)
_ASKS_YEAR_END = re.compile(
    rf"\byear.{{0,20}}\bend.*?\b(?P<month>{MONTH})\b|calendar (?:fiscal )?year", re.I
)
_YEAR_ENDED = re.compile(rf"\bfor the (?:fiscal )?year ended\W+(?P<month>{MONTH})", re.IGNORECASE)
#: The cover is among the first pages, after any wrapper.
_COVER_PAGES = 15


@dataclass(frozen=True)
class Topic:
    #: What a match has: "a going concern warning", "a mention of tariffs".
    name: str
    #: Phrases for the full-text index, of which a matching page has one.
    search: tuple[str, ...]
    #: Where a sentence of a page bears it out, or None.
    find: Callable[[str, Page], Span | None]
    #: Whether only an annual report or a proxy statement would say.
    annual: bool = False
    #: Whether the matches are the companies whose filings do not say it.
    negated: bool = False
    doubts: tuple[str, ...] = ()


def asks_for_mentions(test: Run) -> bool:
    return any(stem_of(token) in MENTIONING for token in _opening(test))


def standard_topic(test: Run, question: str) -> Topic | None:
    """Something that filings state in a set way, unless a mere mention is asked for."""
    text = " ".join(token.text for token in test)
    if any(token.key.startswith("mention") for token in test):
        return None
    if found := _ASKS_YEAR_END.search(text):
        return _year_end(found["month"] or "December", is_other=_is_denied(test) or "non" in text)
    known = next((one for one in DISCLOSURES if one.asked.search(text)), None)
    topic = Topic(known.name, known.search, partial(_states, known)) if known else None
    for cue, build in ((_AUDIT, _auditor), (_INCORPORATED, _jurisdiction)):
        names = [
            t for t in test if not cue.search(t.text) and stem_of(t) not in DISCLOSING | FRAMING
        ]
        wanted = cue.search(text) and read_wanted(names, question)
        if wanted and not topic and all(len(phrases) == 1 for phrases in wanted.choices):
            topic = build(wanted)
    return topic and replace(topic, negated=_is_denied(_opening(test)))


def read_topic(test: Run, question: str) -> Topic | None:
    """The asker's own words; None where they name nothing to look for."""
    opening = _opening(test)
    kept = [
        t for t in test if not (t in opening and (stem_of(t) in DISCLOSING or t.key in DENIALS))
    ]
    roles = [token for at, token in enumerate(kept) if _is_role(kept, at)]
    wanted = read_wanted([token for token in kept if token not in roles], question)
    if wanted is None:
        return None
    patterns = [ROLES[stem_of(token)] for token in roles]
    is_mention = asks_for_mentions(test) or bool(roles)

    def find(sentence: str, page: Page) -> Span | None:
        span = wanted.find(sentence)
        has_role = span and all(p.search(sentence) or p.search(page.section) for p in patterns)
        return span if span and has_role and (is_mention or asserts(sentence, span)) else None

    name = f"a mention of {wanted}" + "".join(f" as a {t.keys[0]}" for t in roles[:1])
    doubts: tuple[str, ...] = ()
    if not is_mention:
        name = f'a statement about "{wanted}"'
        doubts = (
            "a match is a sentence that has these words, and neither denies nor supposes them",
        )
    elif any(phrases[1:] for phrases in wanted.choices):
        doubts = ("a match is a sentence with all of these words, in any sense",)
    return Topic(name, wanted.search, find, negated=_is_denied(opening), doubts=doubts)


def _opening(test: Run) -> list[Token]:
    """The tokens before the first that is surely the topic's. Its verb is among them."""

    def leads(token: Token) -> bool:
        is_known = stem_of(token) in DISCLOSING | FRAMING or token.key in DENIALS
        return is_known or not (token.is_content or token.role == "company")

    return list(takewhile(leads, test))


def _is_denied(tokens: Run) -> bool:
    return any(token.key in DENIALS or token.key == "other than" for token in tokens)


def _is_role(tokens: Run, at: int) -> bool:
    """The "risk" of "tariffs as a risk" or "in the risk factors", but not of "risk parity"."""
    leads = any(t.is_content and stem_of(t) not in FRAMING for t in tokens[at + 1 : at + 2])
    has_topic = any((t.is_content or t.role == "company") and t is not tokens[at] for t in tokens)
    return stem_of(tokens[at]) in ROLES and has_topic and not leads


def _states(disclosure: Disclosure, sentence: str, _page: Page) -> Span | None:
    found = disclosure.says.search(sentence)
    is_so = found and not disclosure.unless.search(sentence) and asserts(sentence, found.span())
    return found.span() if found and is_so else None


def _auditor(wanted: Wanted) -> Topic:
    def find(sentence: str, page: Page) -> Span | None:
        """The firm's signature under a report, or a sentence that calls it the auditor."""
        is_signature = len(sentence) < 60 and _SIGNS_A_REPORT.search(page.text)
        is_named = _AUDITOR.search(sentence) and not _NO_LONGER.search(sentence)
        return wanted.find(sentence) if is_signature or is_named else None

    return Topic(f"{wanted} as auditor", wanted.search, find, annual=True)


def _jurisdiction(wanted: Wanted) -> Topic:
    def find(sentence: str, page: Page) -> Span | None:
        """The place stands beside its caption on the cover, and the address further off."""
        caption = _JURISDICTION.search(page.text) if page.number <= _COVER_PAGES else None
        near = caption and page.text[max(0, caption.start() - 100) : caption.end() + 25]
        is_near = near and wanted.find(near) and not re.search(r"\b\d{5}\b(?!\d)", sentence)
        return wanted.find(sentence) if is_near else None

    return Topic(f"{wanted} as place of incorporation", wanted.search, find)


def _year_end(month: str, *, is_other: bool) -> Topic:
    def find(sentence: str, page: Page) -> Span | None:
        found = (
            _YEAR_ENDED.match(sentence.strip("☒☐xX[] ")) if page.number <= _COVER_PAGES else None
        )
        is_asked = found and (month_number(found["month"]) == month_number(month)) != is_other
        return (0, len(sentence)) if is_asked else None

    name = f"a year end {'outside' if is_other else 'in'} {month.capitalize()}"
    return Topic(name, ("fiscal year ended", "for the year ended"), find, annual=True)
