"""The kind of answer that a question wants."""

import re
from collections.abc import Sequence
from itertools import takewhile
from typing import Literal

from lazarus.finance.label_words import LABEL_WORDS
from lazarus.question.clauses import is_yes_or_no
from lazarus.question.tokens import Token, has, has_content
from lazarus.text.function_words import QUESTION_WORDS
from lazarus.text.stems import stem

#: A `pick` is "which is higher", and a `ranking` is all of them in order. `open` may want a figure
#: or words: only what the filing prints under that name can tell.
Shape = Literal["figure", "yes_no", "pick", "ranking", "words", "open"]

_WHY = re.compile(
    r"\bwhy\b|\bhow come\b|\b(?:drove|driv(?:e|es|ers?|en|ing)|caus(?:e|es|ed|ing)|reasons?|behind"
    r"|explain\w*|explanation|factors|blame\w*|attribute[sd]?|led to|put (?:\w+ ){1,4}down to)\b"
    r"|\bso how (?:did|could)\b"
    r"|\bwhat (?:\w+ ){0,3}(?:contributed to|accounts? for|hurt|helped|impacted|affected)\b"
    r"|\bwhat (?:\w+ )?(?:trigger(?:s|ed)|prompt(?:s|ed)|sparked|motivated|forced|gave rise)\b",
    re.IGNORECASE,
)
#: It may name a line, and asks what the line is, not how much.
_ASKS_IN_WORDS = re.compile(
    r"\bwhat (?:does|do|did) (?:(?!\bas an?\b|%|percent)[^.?]){0,200}\b(?:include|exclude|consist"
    r"|comprise|represent|refer|relate|mean|rely|reflect|say)\b"
    r"(?![^.?]{0,200}(?:\bas an?\b|%|percent))"
    r"|\bwhat (?:is|are|was|were) (?:included|excluded)\b|^\W*what (?:could|might)\b"
    r"|\bhow (?:is|are|was|were) [^.?]{0,200} (?:calculated|computed|derived|determined|defined"
    r"|measured|recogni[sz]ed|valued|estimated|accounted)\b"
    r"|\bwhat\b[^.?]{0,200}\b(?:due|related|attributable) to\W*$",
    re.IGNORECASE,
)
#: Verbs whose object is an amount.
_TAKE_AMOUNTS = ("net", "raise", "owe", "collect", "sell", "expense", "charge", "comp")
_AMOUNTS = (
    "income",
    "gain",
    "loss",
    "charge",
    "expense",
    "cost",
    "fee",
    "rate",
    "price",
    "proceed",
    "yield",
)
_COMPARING = ("higher", "lower", "better", "worse", "faster", "slower")
_FIGURES = (
    "measure", "figure", "count", "percent", "currency", "millions", "billions", "thousands",
    "growth", "cagr", "share", "margin", "ratio", "change", "average", "difference", "points",
    "basis_points", "multiple", "total", "days", "due_year",
)  # fmt: skip


def asks_why(text: str) -> bool:
    """Whether it asks for a cause. "Risk factors" are none."""
    return bool(_WHY.search(re.sub(r"(?i)\brisk factors?", "", text)))


def asks_in_words(text: str) -> bool:
    """Whether it asks for a cause, or for what a line means or holds."""
    return asks_why(text) or bool(_ASKS_IN_WORDS.search(text))


def _may_name_a_row(ask: Sequence[Token]) -> bool:
    """ "Its backlog in 2023" may. "Its competitors in 2023" does not, as tables lack that word."""
    last = next((token for token in reversed(ask) if token.is_content), None)
    return not last or last.is_name or last.role != "word" or stem(last.key) in LABEL_WORDS


def _is_of_an_amount(ask: Sequence[Token]) -> bool:
    """It speaks of a balance or a payment, or opens with a row's noun: "what gain did it book"."""
    asked = [*takewhile(lambda token: token.is_content, ask[1:])] if ask[0].key == "what" else []
    is_noun = bool(asked) and asked[-1].key in _AMOUNTS
    return is_noun or has(ask, "closing", "balance", "spend", "paid", "year_on_year")


def _asks_which_one(ask: Sequence[Token]) -> bool:
    """ "Which was its revenue?" asks what it was, and "the year which ended" asks nothing."""
    at = next(at for at, token in enumerate(ask) if token.role == "which")
    following = ask[at + 1 : at + 2]
    is_amount = any(
        t.key in ("was", "is", "were", "amount") or t.role == "share" for t in following
    )
    return at < 3 and not (ask[at].key == "which" and is_amount)


def _asks_where(ask: Sequence[Token]) -> bool:
    """ "Where did its margin land in 2023?" asks for no place."""
    opens = any(token.key == "where" for token in ask[:2])
    return opens and not has(ask, "measure", "margin", "ratio", "growth", "period")


def _asks_for_a_thing(ask: Sequence[Token]) -> bool:
    """ "What did Acme acquire?" and "what was the suit about?" want no figure."""
    if not ask or ask[0].key != "what" or has(ask, *_FIGURES, "spend", "paid"):
        return False
    is_object = [t.role for t in ask[1:4]] == ["link", "company", "word"] and ask[1].key[0] == "d"
    takes_amount = any(token.key in _TAKE_AMOUNTS for token in ask[3:4]) or has_content(ask[4:])
    return (is_object and not takes_amount and "'" not in ask[2].text) or any(
        token.key == "about" for token in ask
    )


def _asks_for_a_use(ask: Sequence[Token]) -> bool:
    """ "What did it spend its capex on?" has the amount already, and wants what was bought."""
    worded = [t for t in ask if t.key != "in" and (t.role != "period" or t.value.day)]
    is_stranded = len(worded) > 2 and (worded[0].key, worded[-1].key) == ("what", "on")
    return is_stranded and has(worded[1:2], "link", "function")


def _asks_for_runway(ask: Sequence[Token]) -> bool:
    """A filing tells its cash runway as a date, and not as an amount."""
    return any(token.role == "term" and token.keys[-1:] == ("runway",) for token in ask)


def read_shape(ask: Sequence[Token], around: Sequence[Token]) -> Shape:
    """`around` is the tokens of the fragments beside the question, such as "Acme or Bolt"."""
    text = " ".join(token.text for token in ask)
    wants_amount = has(ask, "figure", "count") or (ask[0].key == "what" and has(ask[1:2], "share"))
    if asks_in_words(text) and not (wants_amount and not re.search(r"(?i)\bwhy\b", text)):
        return "words"
    asks_how = [token.key for token in ask[:2]] in (["how", "does"], ["how", "do"])
    if (
        has(ask, "prose")
        or (
            asks_how
            and not has(ask, "versus", "year_on_year", "quarter_on_quarter", "rank", *_COMPARING)
        )
    ) and not wants_amount:
        return "words"
    worded = (_asks_where, _asks_for_a_thing, _asks_for_a_use, _asks_for_runway)
    if ask[0].key == "name" or any(asks(ask) for asks in worded):
        return "words"
    if has([*ask, *around], "rank"):
        return "ranking"
    compares = has([*ask, *around], *_COMPARING)
    if has(ask, "which") and not wants_amount:
        if compares or has([*ask, *around], "versus"):
            return "pick"
        if _asks_which_one(ask):
            return "words"
    if is_yes_or_no(ask) and not has(around, "figure"):
        is_choice = compares and any(token.key == "or" for token in ask)
        return "pick" if is_choice else "yes_no"
    if (
        compares
        and not wants_amount
        and any(t.key.endswith(("est", "peak", "imum")) for t in ask if t.role in _COMPARING)
    ):
        return "pick"
    is_past = any(t.key in ("was", "were", "where") for t in ask) or not any(
        t.key in QUESTION_WORDS for t in ask
    )
    is_dated = has([*ask, *around], "period") and (
        (is_past and _may_name_a_row(ask)) or _is_of_an_amount(ask)
    )
    return "figure" if has([*ask, *around], *_FIGURES, "assessment") or is_dated else "open"
