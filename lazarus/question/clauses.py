"""A question's tokens, cut into clauses at punctuation and conjunctions."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from lazarus.question.tokens import ARITHMETIC, Token, has, has_content
from lazarus.text.function_words import (
    AUXILIARIES,
    CONJUNCTIONS,
    PREPOSITIONS,
    QUESTION_WORDS,
    SPEAKERS,
)

#: An `ask` is a question. A `formula` is the asker's own arithmetic. A `rider` says what to use or
#: leave out. A `fragment` has no verb, and may narrow the ask. A `remark` is about something else.
Part = Literal["ask", "formula", "rider", "fragment", "remark"]
_BREAKS = frozenset({"stop", "colon", "dash", "comma", "open", "close"})
_DATED_COMPANY = ["company", "open", "period", "close"]
_STEPS = ARITHMETIC | {"subtract", "divide", "share"}
_PLACED = ("company", "period", "measure")
RIDERS = frozenset({"excluding", "including", "using"})
INDEFINITE = frozenset({"a", "an", "my", "our", "your", "some"})


@dataclass(frozen=True)
class Clause:
    tokens: tuple[Token, ...]
    #: The punctuation before it and after it; "" where a word parts it from its neighbour.
    before: str = ""
    after: str = ""
    part: Part = "remark"

    @property
    def is_question(self) -> bool:
        """Whether it opens as one does, perhaps after "and" or "by"."""
        first = _opening(self.tokens)
        if has(first[:1], "definer"):
            return False  # "where debt is ..."
        if has(first[:1], "which") and self.before == "comma" and self.after != "?":
            return not first[1:] or has(first[1:], "by_segment", "by_region", "filler", "function")
        if [token.key for token in first[1:]] == ["me"] and has(self.tokens, *_PLACED):
            return True  # "give me", "show me"
        return bool(first) and (first[0].keys[0] in QUESTION_WORDS or is_yes_or_no(self.tokens))


def cut_clauses(tokens: Sequence[Token]) -> list[Clause]:
    return _joined(_cut(list(_with_minus_signs(_with_wheres(_with_dates_inline(tokens))))))


def is_yes_or_no(tokens: Sequence[Token]) -> bool:
    """ "Did it rise?" is, and "Can you find it?" is not."""
    first, second, *_ = [*(token.keys[0] for token in _opening(tokens)), "", ""]
    opens = first in AUXILIARIES - {"doing", "being", "having", "done"} and second not in SPEAKERS
    return opens or any(token.key == "whether" for token in tokens)


def is_formula(tokens: Sequence[Token]) -> bool:
    """Whether it does arithmetic on two lines. "Per" and "over" are too common to show that."""
    for at, token in enumerate(tokens):
        before, after = tokens[:at], tokens[at + 1 :]
        if token.role in ("added", "deducted", "subtract", "divide"):
            return sum(t.is_content for t in tokens) > 1
        if token.role in ARITHMETIC | {"share"} and has_content(before) and has_content(after):
            common = token.key in ("per", "over", "less", "x", "relative to", "times")
            if not common or (has(before, "measure", "number") and has(after, "measure", "number")):
                return True
    return False


def _opening(tokens: Sequence[Token]) -> list[Token]:
    lead = PREPOSITIONS | CONJUNCTIONS | {"and"}
    worded = [token for token in tokens if token.keys]
    at = next((at for at, t in enumerate(worded) if t.key not in lead), len(worded))
    return [
        replace(t, keys=t.keys[1:]) if len(t.keys) > 1 and t.keys[0] in lead else t
        for t in worded[at : at + 2]
    ]


def _with_dates_inline(tokens: Sequence[Token]) -> list[Token]:
    """The brackets of "Acme (FY2024)" make no clause."""
    roles = [token.role for token in tokens]
    starts = (at for at in range(len(roles)) if roles[at : at + 4] == _DATED_COMPANY)
    brackets = {at + offset for at in starts for offset in (1, 3)}
    return [token for at, token in enumerate(tokens) if at not in brackets]


def _with_wheres(tokens: Sequence[Token]) -> list[Token]:
    """ "Where did" asks, and "where debt is" defines."""
    following = [*(token.key for token in tokens[1:]), ""]
    return [
        replace(token, role="function") if token.key == "where" and after in AUXILIARIES else token
        for token, after in zip(tokens, following, strict=True)
    ]


def _with_minus_signs(tokens: Sequence[Token]) -> Iterator[Token]:
    """A dash subtracts in a formula, or between two measures. Elsewhere it ends a clause."""
    for at, token in enumerate(tokens):
        if token.role == "dash" and token.text != "—":
            before, after = (
                _sentence(tokens[max(0, at - 30) : at][::-1]),
                _sentence(tokens[at + 1 :]),
            )
            operands = has_content(before[:8]) and has_content(after[:4])
            in_formula = has([*before, *after], "define", "plus", "times") or any(
                t.key == "/" for t in (*before, *after)
            )
            measures = has(before[:1], "measure", "close") and has(after[:1], "measure", "open")
            is_headed = has(after, "company") and not has(before, "company")
            # In "debt at June 30 - loans plus bonds" the question is whole before the dash.
            is_headed = is_headed or (has(before[:1], "period") and not has(after, "period"))
            if operands and (in_formula or measures) and not (is_headed or has_verb(after[:2])):
                token = replace(token, role="minus")
        yield token


def _sentence(tokens: Sequence[Token]) -> Sequence[Token]:
    return tokens[: next((at for at, t in enumerate(tokens[:30]) if t.role == "stop"), 30)]


def _cut(tokens: Sequence[Token]) -> list[Clause]:
    """At punctuation, and before each word that starts a clause."""
    clauses: list[Clause] = []
    run: list[Token] = []
    before, grouping = "stop", _grouping_brackets(tokens)
    for at, token in enumerate(tokens):
        is_break = token.role in _BREAKS and at not in grouping
        if is_break or (run and _starts_clause(tokens, at, run)):
            mark = ("?" if token.text == "?" else token.role) if is_break else ""
            clauses += [Clause(tuple(run), before, mark)] if run else []
            before = mark if run or mark != "comma" or before == "close" else before
            run = []
        if not is_break:
            run.append(token)
    return clauses


def _grouping_brackets(tokens: Sequence[Token]) -> set[int]:
    """The places of the brackets that are part of a formula, and of all that stands in them."""
    kept: set[int] = set()
    opened: list[int] = []
    for at, token in enumerate(tokens):
        if token.role == "open":
            opened.append(at)
        elif token.role == "close" and opened:
            start = opened.pop()
            beside = [*tokens[max(0, start - 1) : start], *tokens[at + 1 : at + 2]]
            inside = tokens[start + 1 : at]
            if has(beside, *ARITHMETIC) and has(inside, "measure", "number", *ARITHMETIC):
                kept |= {start, at}
    return kept


def _starts_clause(tokens: Sequence[Token], at: int, run: Sequence[Token]) -> bool:
    token, following = tokens[at], tokens[at + 1 : at + 3]
    key, next_key = token.key, following[0].key if following else ""
    if key == "where" and run[-1].keys[:1] in (("that",), ("is",)):
        return False
    if key == "even" and next_key in ("with", "as", "after"):
        return True
    if token.role == "definer":  # it may be the verb of "our committee defines"
        return key == "where" or has(run, *_PLACED) or has_verb(run[:-1])
    if key in CONJUNCTIONS - {"then"}:
        return not (key == "so" and next_key in ("much", "many", "far"))
    if key in ("since", "as", "and") and (next_key in ("i", "we") or next_key in QUESTION_WORDS):
        return True
    if key in ("i", "we") and run[0].key in PREPOSITIONS and not has(run, "company", "period"):
        return True
    if key == "and" and following and following[0].role in ("figure", "count"):
        return True
    if key == "to" and _is_aim(tokens[at + 1 : at + 5], run):
        return True
    # "... for a board deck" gives the asker's purpose, and "for a year" does not.
    is_purpose = key in ("for", "in", "into") and next_key in INDEFINITE
    return is_purpose and not has(following[1:], "years", "filler", "latest") and has_content(run)


def _is_aim(following: Sequence[Token], run: Sequence[Token]) -> bool:
    """In "I need its 2023 EBITDA to get to a multiple", the aim is the asker's, and no line's."""
    is_verb = has(following[:1], "word", "filler") and not following[0].is_name
    owners = {token.key for token in following[1:]} & INDEFINITE
    is_whole = has(run, "measure") and has(run, "company") and not has(run, "spend", "paid")
    is_asked = run[0].key in SPEAKERS and run[-1].role == "period"
    return is_verb and is_whole and bool(owners if is_asked else owners & SPEAKERS)


def _joined(clauses: Sequence[Clause]) -> list[Clause]:
    """Rejoin a list, the steps of a formula, and "it is defined as" to what follows it."""
    joined: list[Clause] = []
    for at, clause in enumerate(clauses):
        last = joined[-1] if joined else None
        if last and last.tokens[-1].role in ("define", "using"):
            joined[-1] = replace(last, tokens=last.tokens + clause.tokens, after=clause.after)
        elif last and (_is_step(clause, last) or _is_listed(last, clauses[at : at + 12])):
            comma = Token("comma", (",",), clause.tokens[0].start, clause.tokens[0].start)
            tokens = (*last.tokens, comma, *clause.tokens)
            joined[-1] = replace(last, tokens=tokens, after=clause.after)
        elif (broken := _resumed(clause, joined)) is not None:
            tokens = joined[broken].tokens + clause.tokens
            joined[broken] = replace(joined[broken], tokens=tokens, after=clause.after)
        else:
            joined.append(clause)
    return joined


def _is_step(clause: Clause, last: Clause) -> bool:
    first = next((t for t in clause.tokens if t.key not in ("and", "then", "all")), None)
    if first is None or first.key in ("per", "net of", "how much") or not has_content(last.tokens):
        return False
    if clause.before in ("stop", "?") and has(clause.tokens, "company"):
        return False  # "Back out Acme's first quarter" asks for it to be worked out
    is_adding = first.key in ("add", "adding") and clause.before == "comma"
    is_step = (first.role in _STEPS or is_adding) and has_content(clause.tokens)
    return is_step and (last.before != "open" or clause.before == "comma")


def _is_listed(last: Clause, rest: Sequence[Clause]) -> bool:
    """Whether the first of `rest` goes on with a list: "a, b and c", or "a, b, c"."""
    if (
        rest[0].before != "comma"
        or has_verb(rest[0].tokens[:2])
        or has(rest[0].tokens[:1], *RIDERS)
    ):
        return False
    ends = last.tokens[-1]
    if has(rest[0].tokens[:1], "and", "versus") and not has(rest[0].tokens, "define"):
        return not has_verb(rest[0].tokens)
    if ends.role in ("company", "period") and has(rest[0].tokens[:1], ends.role):
        return True
    item = ends.is_content or ends.role in ("growth", "margin", "ratio")
    if not (item and rest[0].tokens[0].is_content):
        return False
    if has([ends], "measure") and has(rest[0].tokens[:1], "measure"):
        # One term of a formula may be a list: "debt less cash, deposits and bonds".
        formulas = is_formula(last.tokens) + is_formula(rest[0].tokens)
        is_term = has(rest[0].tokens[1:2], "and") and not has(last.tokens, "company", "period")
        return not formulas or (formulas == 1 and is_term)
    if is_formula(rest[0].tokens):
        return False
    for clause in rest:
        if clause.before != "comma" or has_verb(clause.tokens[:2]):
            return False
        if has(clause.tokens[:5], "and", "versus"):
            return True
    return False


def _resumed(clause: Clause, earlier: Sequence[Clause]) -> int | None:
    """The place of the clause that it takes up again, after asides in brackets."""
    outside = [at for at, other in enumerate(earlier) if other.before != "open"]
    if clause.before != "close" or clause.is_question or not outside:
        return None
    is_broken = outside[-1] < len(earlier) - 1 and earlier[outside[-1]].after == "open"
    return outside[-1] if is_broken else None


def has_verb(tokens: Sequence[Token]) -> bool:
    """Whether it has a subject or an auxiliary, as a sentence has and a noun phrase has not."""
    subjects = SPEAKERS | QUESTION_WORDS | {"it", "they", "them", "he", "she", "there"}
    return any(
        t.keys and t.keys[0] in AUXILIARIES | subjects and t.role != "company" for t in tokens
    )
