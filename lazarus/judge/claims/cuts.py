"""Where a sentence comes apart: at its conjunctions, relative pronouns, participles and causes."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from lazarus.finance.periods import find_periods
from lazarus.finance.quantities import find_quantities
from lazarus.judge.claims.grammar import (
    AUXILIARIES,
    COMMA,
    DETERMINERS,
    PREPOSITIONS,
    PRONOUNS,
    any_of,
    find_verb,
    is_negated,
    listed,
    words_of,
)
from lazarus.judge.claims.vocabulary import MOVES

Link = Literal["and", "despite", "series", "which", "participle", "cause", "follower", "offset"]

#: In characters. A longer one is no prose, and cutting takes time by the square of the length.
LONGEST_SENTENCE = 1500

_DEGREE = any_of(listed("causes", "degrees"))
#: "due to" is also written "due primarily to".
_MARKER = any_of(listed("causes", "markers")).replace(r"\ ", rf" (?:{_DEGREE} )?")
_BLAMES = r"(?:(?:attribut|ascrib|blam)e[sd]|puts? down)"
_LOOSE = any_of(listed("causes", "loose_markers"))
_PARTICIPLE_START = r" (?:\w+ly |also |thus |thereby |not )?"
_LINKS: dict[Link, str] = {
    "offset": r",? (?:(?:and|but|which) (?:was |were )?)?"
    rf"(?:{_DEGREE} |more than )?offset (?:in part )?by\b",
    "follower": r",? (?:followed by|and,? to a lesser extent,?)(?= )",
    "cause": rf",? (?:{_DEGREE} )?{_MARKER}\b|,? {_DEGREE} {_LOOSE}\b|, reflecting"
    rf"|, which (?:[\w'-]+ ){{1,4}}{_BLAMES}(?: {_DEGREE})? (?:to|on)\b"
    r"|(?:,|(?<=[\d%)])|(?<=illion)) as(?= \w+ )(?! of| well| an? )"
    r"|(?:,|(?<=[\d%)])|(?<=illion)) on(?= [a-z\d])",
    "despite": r",? (?:despite|in spite of|amid|amidst|alongside)\b|, (?:along )?with\b"
    r"|, (?:after|before)(?= \w+ing\b)",
    "which": r", (?:which|who)\b",
    "and": r";(?: however,| and| but)?|, so\b(?! that)|, an? \w+ in which\b"
    r"|,? (?:and|but|yet|while|whereas|although|(?:even )?though)\b",
    "series": r",(?= [a-z]+ (?:an?|the|its|\$))",
    "participle": rf",(?={_PARTICIPLE_START}"
    r"(?!including|excluding|during|according|following)[a-z]{2,}ing\b)",
}
_LINK = re.compile("|".join(f"(?P<{name}_>{pattern})" for name, pattern in _LINKS.items()))
_OPENING = re.compile(
    r"\W*(?:(?P<despite_>despite|in spite of)|(?P<and_>although|while|even though)"
    rf"|(?P<cause_>{_MARKER}))\b",
    re.IGNORECASE,
)
_COMPARATIVE = re.compile(r" (?:high|low|few|more|less|strong|weak)")
_MEASURED = re.compile(r" (?:an?|the|last|prior|previous)\b|(?: [a-z]+){1,3} of (?:about )?[$€£]")
_CONDITION = re.compile(r"\b(?:if|unless|whether|provided that)\b", re.IGNORECASE)
_ASIDE = re.compile(r"\([^()]*\)|\"[^\"]*\"|“[^“”]*”")
_PARTICIPLE = re.compile(rf"{_PARTICIPLE_START}(?!\w+thing)[a-z]{{2,}}ing\b")
_PHRASE_END = re.compile(rf"{COMMA.pattern}|;|\b(?:that|which|who|where|when|because|while)\b")
#: A subject of more words than this is more likely the rest of a list.
_LONGEST_SUBJECT = 8
#: In characters: a phrase such as "In December 2023,".
_LONGEST_OPENING = 50


class Segment(NamedTuple):
    #: How it hangs on the rest; None for the main clause.
    link: Link | None
    #: Where its linking words start, where its own words start, and where they end.
    start: int
    body: int
    end: int


def cut_sentence(sentence: str) -> list[Segment]:
    """The pieces in order. Brackets, quotations and conditions are never cut."""
    if len(sentence) > LONGEST_SENTENCE:
        return [Segment(None, 0, 0, len(sentence))]
    text = _ASIDE.sub(lambda aside: "X" * len(aside[0]), sentence)
    pieces = list(_opening(text))
    start = pieces[0].end + 1 if pieces else 0
    current = Segment(None, start, start, len(text))
    for found in _LINK.finditer(text, start):
        link = _link_of(found)
        if _is_cut(link, found, current):
            pieces.append(current._replace(end=found.start()))
            current = Segment(link, found.start(), found.end(), len(text))
    return [*pieces, current]


def starts_with_participle(text: str) -> bool:
    return bool(_PARTICIPLE.match(f" {text.strip()}"))


def _opening(text: str) -> Iterator[Segment]:
    """A phrase such as "Despite the fire," which ends at the last comma before the main verb."""
    if not (opening := _OPENING.match(text)):
        return
    for comma in COMMA.finditer(text, opening.end()):
        rest = text[comma.end() :]
        if _starts_subject(rest, PRONOUNS | DETERMINERS) or _is_clause(rest):
            yield Segment(_link_of(opening), 0, opening.end(), comma.start())
            return


def _link_of(found: re.Match[str]) -> Link:
    return next(link for link in _LINKS if f"{link}_" == found.lastgroup)


def _is_cut(link: Link, found: re.Match[str], current: Segment) -> bool:
    left, right = found.string[current.body : found.start()], found.string[found.end() :]
    if found[0].startswith(";"):
        return _is_clause(right) or find_verb(right) == 1
    # ", and its sale qualified" follows a clause, even one whose verb is not known.
    is_compound = (
        found[0] in (", and", ", after")
        and "," not in left
        and len(left.split()) > _LONGEST_SUBJECT / 2
    )
    is_compound = is_compound or (link == "and" and words_of(right)[:1] in (["had"], ["has"]))
    is_opening = current.link is None and find_verb(left) is None and not is_compound
    if _CONDITION.search(left) or is_opening:
        return False
    if link == "series":
        return find_verb(right) == 1
    if link == "follower":
        return current.link in ("cause", "offset") or not find_quantities(right)
    if link == "offset":
        return not is_negated(left[-20:])
    if link == "despite":
        # In "costs rose due to wages, along with rent", rent is one more cause.
        is_listed = found[0].endswith("along with") and current.link in ("cause", "offset")
        return not is_listed and not left.endswith("and")
    if link == "and":
        return _joins_clauses(found[0], right, in_list=current.link in ("cause", "offset"))
    if link == "participle":
        # "Sales, marketing and support" is a list, and "operating income" a noun.
        is_noun = right.split()[0] in ("operating", "marketing", "financing", "investing")
        return not is_noun and not re.match(r" \w+(?:,| and\b| or\b)", right)
    if link == "cause":
        return _gives_a_cause(found[0], left, right)
    return link != "which" or find_verb(right) == 1


def _gives_a_cause(marker: str, left: str, right: str) -> bool:
    if marker.lstrip(",") == " on":
        # "Rose 9% on new models" gives a cause, and "earned 2% on assets" none.
        is_moved = MOVES.search(left) and not find_periods(right[: _LONGEST_OPENING // 2])
        return bool(_COMPARATIVE.match(right) or (is_moved and not _MEASURED.match(right)))
    if marker.lstrip(",") == " as":
        return _is_clause(right)
    # "Income attributable to Acme" gives none.
    return marker != " attributable to" or words_of(left)[-1] in AUXILIARIES


def _joins_clauses(conjunction: str, right: str, *, in_list: bool) -> bool:
    is_and = conjunction.endswith("and")
    if find_verb(right) == 1:
        # Among causes, "and increased spending" is one more of them.
        return not (in_list and is_and) or words_of(right)[0] in AUXILIARIES
    if not is_and:
        return starts_with_participle(right) or _is_clause(right)
    has_comma = conjunction.startswith(",") and not in_list
    has_subject = _starts_subject(_after_opening(right), PRONOUNS | DETERMINERS)
    return _is_clause(right) and (has_comma or has_subject)


def _is_clause(text: str) -> bool:
    """Whether it opens with a subject and a verb."""
    text = _after_opening(text)
    end = _PHRASE_END.search(text, 0, _LONGEST_OPENING * 4)
    verb = find_verb(text[: end.start() if end else _LONGEST_OPENING * 4])
    return verb is not None and 0 < len(text[:verb].split()) <= _LONGEST_SUBJECT


def _after_opening(text: str) -> str:
    comma = _starts_subject(text, PREPOSITIONS) and COMMA.search(text, 0, _LONGEST_OPENING)
    return text[comma.end() :] if comma else text


def _starts_subject(text: str, words: frozenset[str]) -> bool:
    return next(iter(words_of(text[:40])), "") in words
