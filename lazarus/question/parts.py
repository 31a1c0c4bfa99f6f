"""Whether a question asks for a line's parts, and not for the line."""

import re
from collections.abc import Sequence

from lazarus.question.tokens import BREAKDOWNS, Token, has, has_content, values

_OVER_EACH = frozenset({"by", "each", "per", "across", "every"})
_DIVIDES = re.compile(
    r"split|mix|composition|component|piece|break|broken|make ?up|itemi[sz]e|detail"
)
#: In "what makes up inventory" no part is named, as one is in "what do anvils make up".
_MADE_OF = re.compile(
    r"\bwhat(?:['’]s|,? (?:is|was))? (?P<verb>in(?:side)?|ma[dk]es? up|goes into|comprises)\b"
    r"|\b(?P<last>made up of|consists?(?:ed)? of|comprised? of)(?=\W*$|\W+(?:at|in|as of|for) )",
    re.IGNORECASE,
)


def part_cues(tokens: Sequence[Token], text: str) -> list[Token]:
    """The tokens that ask for parts without naming their kind: "split", "what makes up"."""
    cues = [
        t
        for t in tokens
        if t.role == "breakdown" or (t.role != "link" and _DIVIDES.fullmatch(t.key))
        if "/" not in t.text  # "price/mix" is one factor
    ]
    cues += [token for token in tokens if token.text.lower() == "streams"]
    cues += _listing(tokens)
    is_open = not has(tokens, "percent", "share", "figure") and len(values(tokens, "measure")) < 2
    if is_open and (found := _MADE_OF.search(text)):
        start, end = found.span(found.lastgroup or 0)
        cues += [token for token in tokens if start <= token.start < end]
    return cues


def _listing(tokens: Sequence[Token]) -> list[Token]:
    """The "versus" of "sales: wholesale versus retail", which names the parts."""
    for at, token in enumerate(tokens[1:-1], 1):
        sides = tokens[at - 1], tokens[at + 1]
        are_names = all(side.role in ("word", "term", "filler") for side in sides) and any(
            s.role == "word" for s in sides
        )
        is_after = token.key in ("vs", "versus") and has_content(tokens[: at - 1])
        if is_after and are_names and not has(tokens[at - 1 :], "measure", "company"):
            return [token]
    return []


def wants_each_part(tokens: Sequence[Token]) -> bool:
    """As "by segment", "all three regions" and "a breakdown" do."""
    for at, token in enumerate(tokens):
        before = {"each" if "each" in t.keys else t.key for t in tokens[max(0, at - 3) : at]}
        is_all = "all" in before and tokens[at - 1].role == "filler"
        is_kind = token.role in BREAKDOWNS or token.keys[-1:] == ("segment",)
        if is_kind and (is_all or before & _OVER_EACH):
            return True
    return has(tokens, "breakdown")
