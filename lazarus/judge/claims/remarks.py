"""Tells headings, opinions and method from statements, which are all that a filing can prove.

A remark is not checked, so each rule here is narrow: what might state a fact is a statement.
"""

import re
from collections.abc import Sequence
from typing import Literal

from lazarus.judge.claims.grammar import any_of, find_verb, listed, plain, words_of
from lazarus.text.stems import stems

Remark = Literal["heading", "opinion", "method"]

_TITLE = re.compile(r"\s*(?:#+\s.*|(\*\*|__)[^*_]+\1[.:]?|.*:[*_]*)\s*")
_ADDRESS = re.compile(r"(?:subject|re|to|from|date|cc|author|prepared (?:by|for)):", re.IGNORECASE)
_ANNOUNCEMENT = re.compile(
    r"\b(?:as follows|the following|below|in \w+ ways)\b[^:]*:$|\bit shows:$"
)
_METHOD = re.compile(
    r"sources?:|see (?:page|note|item|the)\b|(?:this|the) (?:memo|note|analysis|table|comparison)"
    r" (?:below )?(?:summari[sz]es|covers|reviews|compares|looks at|sets out|uses|is based on)\b"
    r"|(?:to (?:calculate|compute|find|get)\b.*, )?(?:(?:first|next|then|finally),? )?"
    r"(?:(?:we|I) (?:need to |can |then )?)?(?:calculate|compute|divide|subtract|multiply)\b"
    r"|\[?\([^()]*[-−+][^()]*\) ?/"
    r"|(?:now,? )?let(?:'s| us)\b|here (?:is|are)\b"
    r"|(?:find|add|sum|convert|round|plug|apply) (?:the|these|this|it|up|all)\b"
    # Where a figure is printed, and in what unit, is shown by that figure's own proof.
    r"|(?:please note that )?(?:this|these|the)"
    r"(?: (?:figure|information|amount|number|value|data)s?)?"
    r" (?:is|are|was|can be|comes?) (?:\w+ly )?"
    r"(?:(?:listed|presented|shown|found|stated|taken) (?:in|under|on|from)|from)\b"
    r"|[^,]*\b(?:is|are) (?:calculated|computed) (?:as|by)\b|[^=]*=[^=]*[-−–+/×÷*]",
    re.IGNORECASE,
)
_ADVICE = re.compile(
    r"(?:we|I)(?:'d| would| recommend| prefer| like| rate| suggest| advise)\b"
    r"|(?:investors|readers|you|one) (?:should|may want)\b"
    r"|.*\bshould be (?:treated|read|watched|monitored|viewed)\b",
    re.IGNORECASE,
)
_STANCE = re.compile(rf"\b{any_of(listed('opinions', 'stances'))}\b(?! to | that | in | for )")
_OWN_VIEW = re.compile(r"\b(?:[Ii]n (?:my|our) (?:view|opinion)|(?:I|[Ww]e) (?:think|would))\b")
_VIEW_HEADING = re.compile(r"(?i)\b(?:view|opinion|take|takeaways?|recommendation|thesis)\W*$")
_APPRAISALS = listed("opinions", "appraisals")
_LINKS = ("is", "are", "was", "were", "has", "had", "remains", "remain", "remained")
#: An appraisal of more than this many words says something besides.
_LONGEST_APPRAISAL = 6
_LONGEST_TITLE = 12


def is_heading(line: str, *, stands_alone: bool) -> bool:
    """Whether a line, with its Markdown, only names what follows it.

    `stands_alone` says that it has a line to itself, with more after it.
    """
    text = plain(line)
    if _ADDRESS.match(text) or _ANNOUNCEMENT.search(text):
        return True
    if find_verb(text.lower() if text.istitle() else text) is not None:
        return False
    is_bare = stands_alone and text == line.strip() and not text.endswith((".", "!", "?"))
    return bool(_TITLE.fullmatch(line)) or (is_bare and len(text.split()) <= _LONGEST_TITLE)


def is_view(sentence: str, headings: Sequence[str]) -> bool:
    """Whether the writer marks a sentence as their own view, in it or in the heading above it."""
    return bool(_OWN_VIEW.search(sentence) or any(map(_VIEW_HEADING.search, headings)))


def remark_in(clause: str) -> Remark | None:
    """The kind of remark that a clause with no figures is; None for a statement."""
    if _METHOD.match(clause):
        return "method"
    if _ADVICE.match(clause) or _STANCE.search(clause) or clause.endswith("?"):
        return "opinion"
    return "opinion" if _is_appraisal(clause) else None


def _is_appraisal(clause: str) -> bool:
    """Such as "Liquidity remains ample", and not "Strong demand lifted sales"."""
    verb = find_verb(clause)
    if verb is None or len(stems(clause)) > _LONGEST_APPRAISAL:
        return False
    first, *rest = words_of(clause[verb:])
    # In "is eroding under cheap imports" the adjective is not what is said of the subject.
    is_action = any(word.endswith("ing") for word in rest[:-2])
    return first in _LINKS and not is_action and not _APPRAISALS.isdisjoint(rest[-2:])
