"""Parts of a question that may change its figure, and that its reading makes no use of."""

from collections.abc import Iterator, Sequence

from lazarus.question.clauses import Clause
from lazarus.question.subject import Node
from lazarus.question.tokens import Token, has, has_content

_ADJUSTING = ("plus", "minus", "subtract", "deducted", "added", "excluding", "including")


def unread_parts(clauses: Sequence[Clause], subject: Node | None) -> Iterator[str]:
    ask = next(clause for clause in clauses if clause.part == "ask")
    for clause in clauses:
        tokens = clause.tokens
        is_condition = clause.part == "remark" and tokens[0].key in ("if", "assuming")
        is_loose = clause.part == "fragment" and has(tokens, *_ADJUSTING) and has(tokens, "measure")
        if is_loose or (is_condition and has(tokens, *_ADJUSTING, "measure", "number")):
            yield " ".join(token.text for token in tokens)
    if subject and not any(line.narrowing for line in subject.lines()):
        remarks = [
            c for c in clauses if c.part == "remark" and c.tokens[0].start < ask.tokens[0].start
        ]
        if (pronoun := _loose_pronoun(ask.tokens)) and any(map(_is_about_a_part, remarks)):
            yield pronoun.text


def _loose_pronoun(ask: Sequence[Token]) -> Token | None:
    """One that comes before the company's name, and so may stand for something else."""
    first = next((t for t in ask if t.role == "company" or t.key in ("it", "its", "there")), None)
    is_loose = first and (first.key == "there" or has(ask, "company")) and first.role != "company"
    return first if is_loose else None


def _is_about_a_part(remark: Clause) -> bool:
    return has_content(remark.tokens) and not has(remark.tokens[:1], "company")
