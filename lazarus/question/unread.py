"""Parts of a question that may change its figure, and that its reading makes no use of."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from lazarus.question.clauses import Clause, is_formula
from lazarus.question.subject import Arithmetic, Node, Wording
from lazarus.question.tokens import Token, has, has_content, may_be_name
from lazarus.text.function_words import SPEAKERS

#: Either may move the figure or its date: "before reserves", "a year before that".
_SHIFTING = ("before", "after")
_ADJUSTING = ("plus", "minus", "subtract", "deducted", "added", "excluding", "including")


def unread_parts(clauses: Sequence[Clause], subject: Node | None) -> Iterator[str]:
    ask = next(clause for clause in clauses if clause.part == "ask")
    for clause in clauses:
        tokens = clause.tokens
        is_condition = clause.part == "remark" and tokens[0].key in ("if", "assuming")
        is_loose = clause.part == "fragment" and has(tokens, *_ADJUSTING) and has(tokens, "measure")
        if is_loose or (is_condition and has(tokens, *_ADJUSTING, "measure", "number")):
            yield " ".join(token.text for token in tokens)
        if any(a.role == "define" and b.role == "period" for a, b in pairwise(tokens)):
            # "Sorry, I mean 2023" corrects the question, unless it opens a formula.
            yield from () if is_formula(tokens) else (" ".join(token.text for token in tokens),)
    yield from _unused_words(ask.tokens, subject)
    if subject and not any(line.narrowing for line in subject.lines()):
        remarks = [
            c for c in clauses if c.part == "remark" and c.tokens[0].start < ask.tokens[0].start
        ]
        if (pronoun := _loose_pronoun(ask.tokens)) and any(map(_is_about_a_part, remarks)):
            yield pronoun.text


def remark_names(clauses: Sequence[Clause]) -> tuple[Wording, ...]:
    """The names in remarks, any of which may be the segment that the asker has in mind."""
    tokens = (token for clause in clauses if clause.part == "remark" for token in clause.tokens)
    return tuple(Wording(t.text, t.keys, "aside") for t in tokens if may_be_name(t))


def _unused_words(ask: Sequence[Token], subject: Node | None) -> Iterator[str]:
    nodes = list(subject.walk()) if subject else []
    has_share = any(
        (isinstance(node, Arithmetic) and node.operator == "%")
        or getattr(node, "operation", "") == "share"
        for node in nodes
    )
    has_arithmetic = any(isinstance(node, Arithmetic) for node in nodes)
    is_adjusted = any(line.excluded for line in subject.lines()) if subject else False
    for token, following in pairwise(ask):
        is_supposed = token.key in ("would", "should") and following.key not in SPEAKERS
        is_unapplied = token.role in ("plus", "minus", "times") and not has_arithmetic
        is_unapplied = is_unapplied and token is not ask[0] and not is_formula(ask)
        if token.key == "not" or (is_unapplied and token.key not in ("net of", "x", "less")):
            yield token.text
        if token.key in _SHIFTING and token.role == "function" and following.role != "period":
            yield token.text
        if (token.role == "share" and not has_share) or (
            is_supposed and not is_adjusted and following.role != "function"
        ):
            yield token.text


def _loose_pronoun(ask: Sequence[Token]) -> Token | None:
    """One that comes before the company's name, and so may stand for something else."""
    first = next((t for t in ask if t.role == "company" or t.key in ("it", "its")), None)
    is_loose = first and has(ask, "company") and first.role != "company"
    return first if is_loose else next((t for t in ask[3:] if t.key == "there"), None)


def _is_about_a_part(remark: Clause) -> bool:
    return has_content(remark.tokens) and not has(remark.tokens[:1], "company")
