"""What a screen by disclosure looks for, read from the question's tokens."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import takewhile

from lazarus.analyst.screens.assertion import asserts
from lazarus.analyst.screens.phrases import SoughtWords, Span, known_name, read_wanted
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
from lazarus.question.tokens import Token
from lazarus.values.filing import Page

Run = Sequence[Token]
_OTHER_THAN = ("other than", "outside", "besides", "except")
_AUDIT = re.compile(r"\baudit(?:ed|ors?|s)?\b|\baccounting firm", re.IGNORECASE)
_BIG_FOUR = re.compile(r"big (?:four|4)", re.IGNORECASE)
_AUDITOR = re.compile(r"independent (?:registered|auditor|public)|\bauditors?\b|\baudited by", re.I)
_SIGNS_A_REPORT = re.compile(r"auditor since|our opinion|our audits?\b", re.IGNORECASE)
_NO_LONGER = re.compile(
    r"former|dismiss|resign|predecessor|previous|partner\b|\b(?:he|she)\b", re.I
)
_INCORPORATED = re.compile(r"\b(?:incorporat|domicil)\w*", re.IGNORECASE)
_JURISDICTION = re.compile(
    r"or\s+other\s+jurisdiction|(?:jurisdiction|state) of\s+incorporation", re.I
)
_SEATED = re.compile(r"\b(?:headquarter\w*|based|hq)(?= in\b)", re.IGNORECASE)
_OFFICES = re.compile(r"headquarter|(?:principal|executive|corporate) offices?\b", re.IGNORECASE)
_LISTED = re.compile(r"\b(?:listed|trade[sd]?|trading)(?= on\b)", re.IGNORECASE)
_ITS_STOCK = re.compile(r"\b(?:common|ordinary) (?:stock|shares)\b", re.IGNORECASE)
_REPORTS = ("auditor since", "we have audited")
_CAPTIONS = ("other jurisdiction of", "state of incorporation")
#: The cover is among the first pages, after any wrapper.
_COVER_PAGES = 15
#: In characters.
_NEAR = 90


@dataclass(frozen=True)
class ScreenTopic:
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
    #: Phrases of which a company's filings must have one, or its silence shows nothing.
    shown_by: tuple[str, ...] = ()
    #: Whether a number in the question is part of its name, as in "10% customers".
    takes_numbers: bool = False
    #: A looser search, for where this one finds nothing.
    looser: "ScreenTopic | None" = None


def asks_for_mentions(test: Run) -> bool:
    """ "Say they bought it" asks whether they did, and not who has the words."""
    opening = _opening(test)
    is_claim = any(token.key in ("they", "it") for token in opening[1:])
    return any(stem_of(token) in MENTIONING for token in opening) and not is_claim


def standard_topic(test: Run, question: str) -> ScreenTopic | None:
    """Something that filings state in a set way, unless a mere mention is asked for."""
    text = " ".join(token.text for token in test)
    if any(token.key.startswith("mention") for token in test):
        return None
    known = next((one for one in DISCLOSURES if one.asked.search(text)), None)
    names_one = any(token.role == "company" or token.is_name for token in test)
    if known and (known.is_set or not (names_one and _role_at(test) is not None)):
        doubts = () if known.is_set else ("filings word this in many ways, so some may be missed",)
        topic = ScreenTopic(known.name, known.search, partial(_states, known), doubts=doubts)
        return replace(topic, negated=_is_denied(_opening(test)), takes_numbers=not known.is_set)
    # In the order of the cues, the first whose other words are just a name.
    builders = {
        _AUDIT: _auditor,
        _INCORPORATED: _jurisdiction,
        _SEATED: _headquarters,
        _LISTED: _exchange,
    }
    for cue, build in builders.items():
        if found := cue.search(text):
            names = [t for t in test if t.text != found[0] and _may_name(t, cue)]
            big = _BIG_FOUR.search(text)
            wanted = known_name(big[0]) if big else read_wanted(names, question)
            if wanted and all(len(phrases) == 1 for phrases in wanted.choices):
                return replace(
                    build(wanted),
                    negated=_is_denied(test) or bool(big and "non" in text),
                    takes_numbers=True,
                )
    return None


def _may_name(token: Token, cue: re.Pattern[str]) -> bool:
    is_other = token.key in DENIALS or token.key in _OTHER_THAN or token.role == "form"
    return not (is_other or cue.search(token.text) or stem_of(token) in DISCLOSING | FRAMING)


def read_topic(test: Run, question: str) -> ScreenTopic | None:
    """The asker's own words; None where they name nothing to look for."""
    at = _role_at(test)
    # What follows "as a customer" says how large a one, which no search for words can test.
    test, rest = (test, ()) if at is None else (test[: at + 1], test[at + 1 :])
    opening = _opening(test)
    kept = [
        t for t in test if not (t in opening and (stem_of(t) in DISCLOSING or t.key in DENIALS))
    ]
    roles = [token for at, token in enumerate(kept) if _is_role(kept, at)]
    named = [token for token in kept if token not in roles]
    wanted, apart = read_wanted(named, question), read_wanted(named, question, apart=True)
    if wanted is None or apart is None:
        return None
    is_mention, negated = asks_for_mentions(test) or bool(roles), _is_denied(opening)
    topic = replace(_in_words(wanted, roles, is_mention=is_mention), negated=negated)
    looser = replace(_in_words(apart, roles, is_mention=is_mention), negated=negated)
    chosen = topic if apart == wanted else replace(topic, looser=looser) if is_mention else looser
    unapplied = [token.text for token in rest if token.is_content and stem_of(token) not in FRAMING]
    doubts = (f'"{" ".join(unapplied)}" is not taken into account',) * bool(unapplied)
    return replace(chosen, doubts=(*chosen.doubts, *doubts), takes_numbers=at is not None)


def _role_at(test: Run) -> int | None:
    """The place of "customer" in "name Acme as a major customer"."""
    roles = (at for at, token in enumerate(test) if stem_of(token) in ROLES)
    return next((at for at in roles if "as" in (t.key for t in test[max(at - 3, 0) : at])), None)


def _in_words(wanted: SoughtWords, roles: Run, *, is_mention: bool) -> ScreenTopic:
    patterns = [ROLES[stem_of(token)] for token in roles]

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
    return ScreenTopic(name, wanted.search, find, doubts=doubts)


def _opening(test: Run) -> list[Token]:
    """The tokens before the first that is surely the topic's. Its verb is among them."""

    def leads(token: Token) -> bool:
        is_known = stem_of(token) in DISCLOSING | FRAMING or token.key in DENIALS
        return is_known or not (token.is_content or token.role == "company")

    return list(takewhile(leads, test))


def _is_denied(tokens: Run) -> bool:
    return any(token.key in DENIALS or token.key in _OTHER_THAN for token in tokens)


def _is_role(tokens: Run, at: int) -> bool:
    """The "risk" of "tariffs as a risk" or "in the risk factors", but not of "risk parity"."""
    leads = any(t.is_content and stem_of(t) not in FRAMING for t in tokens[at + 1 : at + 2])
    has_topic = any((t.is_content or t.role == "company") and t is not tokens[at] for t in tokens)
    return stem_of(tokens[at]) in ROLES and has_topic and not leads


def _states(disclosure: Disclosure, sentence: str, _page: Page) -> Span | None:
    found = disclosure.says.search(sentence)
    is_so = found and not disclosure.unless.search(sentence) and asserts(sentence, found.span())
    return found.span() if found and is_so else None


def _auditor(wanted: SoughtWords) -> ScreenTopic:
    def find(sentence: str, page: Page) -> Span | None:
        """The firm's signature under a report, or a sentence that calls it the auditor."""
        is_signature = len(sentence) < 60 and _SIGNS_A_REPORT.search(page.text)
        is_named = _AUDITOR.search(sentence) and not _NO_LONGER.search(sentence)
        return wanted.find(sentence) if is_signature or is_named else None

    return ScreenTopic(f"{wanted} as auditor", wanted.search, find, annual=True, shown_by=_REPORTS)


def _jurisdiction(wanted: SoughtWords) -> ScreenTopic:
    def find(sentence: str, page: Page) -> Span | None:
        """The place stands beside its caption on the cover, and the address further off."""
        caption = _JURISDICTION.search(page.text) if page.number <= _COVER_PAGES else None
        near = caption and page.text[max(0, caption.start() - 100) : caption.end() + 25]
        is_near = near and wanted.find(near) and not re.search(r"\b\d{5}\b(?!\d)", sentence)
        return wanted.find(sentence) if is_near else None

    return ScreenTopic(
        f"{wanted} as place of incorporation", wanted.search, find, shown_by=_CAPTIONS
    )


def _headquarters(wanted: SoughtWords) -> ScreenTopic:
    def find(sentence: str, _page: Page) -> Span | None:
        found, span = _OFFICES.search(sentence), wanted.find(sentence)
        return span if found and span and 0 < span[0] - found.end() < _NEAR else None

    doubts = ("a match is a sentence that has the place after the company's offices",)
    return ScreenTopic(
        f"its headquarters in {wanted}", wanted.search, find, annual=True, doubts=doubts
    )


def _exchange(wanted: SoughtWords) -> ScreenTopic:
    def find(sentence: str, page: Page) -> Span | None:
        """The cover's row for the stock, or a sentence on where the stock is traded."""
        is_row = page.number <= _COVER_PAGES and len(sentence) < 2 * _NEAR
        is_of_stock = _ITS_STOCK.search(sentence) and (is_row or _LISTED.search(sentence))
        span = wanted.find(sentence) if is_of_stock else None
        return span if span and asserts(sentence, span) else None

    doubts = ("a match is a line that has the exchange beside the company's stock",)
    return ScreenTopic(f"stock listed on {wanted}", wanted.search, find, doubts=doubts)
