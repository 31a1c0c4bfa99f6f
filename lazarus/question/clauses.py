"""A question's clauses, and the part that each plays. Their shape decides, and not their words."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Literal

from lazarus.finance.formulas import Formula
from lazarus.question.tokens import ARITHMETIC, BREAKDOWNS, Token, has, has_content
from lazarus.text.function_words import (
    AUXILIARIES,
    CONJUNCTIONS,
    DETERMINERS,
    PREPOSITIONS,
    PRONOUNS,
    QUESTION_WORDS,
    SPEAKERS,
)

#: An `ask` is a question. A `formula` is the asker's own arithmetic. A `rider` says what to use or
#: leave out. A `fragment` has no verb, and may narrow the ask. A `remark` is about something else.
Part = Literal["ask", "formula", "rider", "fragment", "remark"]
_BREAKS = frozenset({"stop", "colon", "dash", "comma", "open", "close"})
_STEPS = ARITHMETIC | {"subtract", "divide", "share"}
_RIDERS = frozenset({"excluding", "including", "using"})
_INDEFINITE = frozenset({"a", "an", "my", "our", "your", "some"})
_LONGEST_FRAGMENT = 4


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
        if [token.key for token in first[1:]] == ["me"] and has(self.tokens, "company", "period"):
            return True  # "give me", "show me"
        return bool(first) and (first[0].keys[0] in QUESTION_WORDS or is_yes_or_no(self.tokens))


def split_clauses(tokens: Sequence[Token]) -> list[Clause]:
    """In order. The first whose part is "ask" is the main question."""
    clauses = _joined(_cut(list(_with_minus_signs(_with_wheres(tokens)))))
    if not clauses:
        return []
    main = max(clauses, key=_askingness)
    return [replace(c, part="ask" if c is main else _part(c, main)) for c in clauses]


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
            if operands and (in_formula or measures) and not (is_headed or _has_verb(after[:2])):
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
    if token.role == "definer" or key in CONJUNCTIONS - {"then"}:
        return not (key == "so" and next_key in ("much", "many", "far"))
    if key in ("since", "as", "and") and (next_key in ("i", "we") or next_key in QUESTION_WORDS):
        return True
    if key in ("i", "we") and run[0].key in PREPOSITIONS and not has(run, "company", "period"):
        return True
    if key == "and" and following and following[0].role in ("figure", "count"):
        return True
    # "... for a board deck" gives the asker's purpose, and "for a year" does not.
    is_purpose = key in ("for", "in", "into") and next_key in _INDEFINITE
    return is_purpose and not has(following[1:], "years", "filler", "latest") and has_content(run)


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
    if first is None or first.key in ("per", "net of") or not has_content(last.tokens):
        return False
    is_adding = first.key in ("add", "adding") and clause.before == "comma"
    is_step = (first.role in _STEPS or is_adding) and has_content(clause.tokens)
    return is_step and last.before != "open"


def _is_listed(last: Clause, rest: Sequence[Clause]) -> bool:
    """Whether the first of `rest` goes on with a list: "a, b and c", or "a, b, c"."""
    if (
        rest[0].before != "comma"
        or _has_verb(rest[0].tokens[:2])
        or has(rest[0].tokens[:1], *_RIDERS)
    ):
        return False
    ends = last.tokens[-1]
    if has(rest[0].tokens[:1], "and", "versus") and not has(rest[0].tokens, "define"):
        return not _has_verb(rest[0].tokens)
    if ends.role in ("company", "period") and has(rest[0].tokens[:1], ends.role):
        return True
    item = ends.is_content or ends.role in ("growth", "margin", "ratio")
    if not (item and rest[0].tokens[0].is_content) or is_formula(rest[0].tokens):
        return False
    if has([ends], "measure") and has(rest[0].tokens[:1], "measure"):
        return not is_formula(last.tokens)
    for clause in rest:
        if clause.before != "comma" or _has_verb(clause.tokens[:2]):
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


def _has_verb(tokens: Sequence[Token]) -> bool:
    """Whether it has a subject or an auxiliary, as a sentence has and a noun phrase has not."""
    subjects = SPEAKERS | QUESTION_WORDS | {"it", "they", "them", "he", "she", "there"}
    return any(
        t.keys and t.keys[0] in AUXILIARIES | subjects and t.role != "company" for t in tokens
    )


def _askingness(clause: Clause) -> float:
    """How like a question for the filings it is."""
    tokens, first = clause.tokens, clause.tokens[0]
    named = has(tokens, "measure", "assessment")
    pronoun_only = not named and any(token.key in PRONOUNS - {"its", "their"} for token in tokens)
    pronoun_only = pronoun_only and not (clause.after == "?" and clause.before == "stop")
    speaks = any(token.key in SPEAKERS - {"me", "you"} for token in tokens)
    states = not clause.is_question and any(token.key in AUXILIARIES for token in tokens[1:])
    opens_aside = first.key in CONJUNCTIONS | PREPOSITIONS or first.role in _RIDERS | {"definer"}
    return (
        (1 if is_yes_or_no(tokens) or pronoun_only else 4) * clause.is_question
        + 2.5 * (has(tokens, "figure", "which", "prose") and not clause.is_question)
        + 1.2 * (clause.after == "?")
        + 1.5 * named
        + 3 * (has_content(tokens) or named or has(tokens, "prose", "which"))
        + 1.0 * has(tokens, "company")
        + 1.3 * has(tokens, "period", "latest")
        - 1.2 * speaks
        - 1.0 * states
        - 1.6 * (first.role == "word" and first.key.endswith("ing"))
        - 2.0 * (opens_aside and not clause.is_question)
        - 1.5 * (clause.before == "open")
        - 3.5 * (_defines(tokens) and not clause.is_question)
        - 1.6 * (is_formula(tokens) and not (clause.is_question or has(tokens, "company")))
    )


def _defines(tokens: Sequence[Token]) -> bool:
    return has(tokens[:1], "define", "definer") or (is_formula(tokens) and _has_verb(tokens))


def _part(clause: Clause, main: Clause) -> Part:
    tokens = clause.tokens
    is_placed = tokens[0].start > main.tokens[0].start or has(tokens, "measure", "define")
    if is_placed and not clause.is_question and _gives_formula(clause):
        return "formula"
    if _is_rider(clause, main):
        return "rider"
    if clause.is_question:
        if not has_content(tokens) and not is_yes_or_no(tokens):
            return "fragment"  # "what is the growth?", "and how much?"
        is_further = has(tokens, "measure", "period") and not is_yes_or_no(tokens)
        return "ask" if is_further and tokens[0].start > main.tokens[0].start else "remark"
    is_heading = clause.after in ("colon", "dash") and tokens[0].start < main.tokens[0].start
    if (
        is_heading
        and has(main.tokens, "company")
        and not has(tokens, "period", "company", "versus")
    ):
        is_name = all(token.is_name for token in tokens if token.is_content)
        return "fragment" if is_name or has(tokens, "by_segment") else "remark"
    return "remark" if _is_remark(tokens) or _stands_apart(clause, main) else "fragment"


def _gives_formula(clause: Clause) -> bool:
    tokens = clause.tokens
    if is_formula(tokens):
        is_purpose = any(a.key in PRONOUNS and b.key == "for" for a, b in pairwise(tokens))
        return not is_purpose and (has(tokens, "measure", "define") or not _has_verb(tokens))
    # Set off from the question, even "over" divides: "book-to-bill (orders over sales)".
    if clause.before in ("open", "colon", "dash") and not _has_verb(tokens):
        over = next((at for at, t in enumerate(tokens) if t.key in ("over", "less")), 0)
        if has_content(tokens[:over]) and has_content(tokens[over + 1 : over + 3]):
            return True
    # "I treat it as capex" says what the figure is for, and "take debt to mean loans" defines it.
    of_pronoun = any(a.role == "definer" and b.key in PRONOUNS for a, b in pairwise(tokens))
    is_gloss = any(token.key in QUESTION_WORDS for token in tokens[1:3])
    return (
        has(tokens, "define", "definer") and has(tokens, "measure") and not (of_pronoun or is_gloss)
    )


def _is_rider(clause: Clause, main: Clause) -> bool:
    tokens = clause.tokens
    skipped = DETERMINERS | {"and", "but"}
    opening = [t for t in tokens if t.key not in skipped and t.role != "filler"][:2]
    if has(opening[:1], *_RIDERS):
        return True
    is_led = bool(opening) and opening[0].keys[:1] in (("on",), ("with",))
    on_basis = has(opening, "average", "closing")
    lists_lines = (
        any(isinstance(token.value, Formula) for token in main.tokens)
        and has(tokens, "measure")
        and not has(tokens, "word", "qualifier")
        and not any(isinstance(token.value, Formula) for token in tokens)
    )
    return (on_basis and is_led) or (lists_lines and (on_basis or clause.before == "open"))


def _stands_apart(clause: Clause, main: Clause) -> bool:
    """Whether words with no auxiliary still make a sentence, or a purpose, of their own."""
    tokens = clause.tokens
    plain = sum(token.role == "word" and not token.is_name for token in tokens)
    is_before = tokens[0].start < main.tokens[0].start
    if tokens[0].key == "for" and not has(tokens, "company", "period", *BREAKDOWNS):
        is_named = tokens[-1].is_name and not plain
        return (
            not is_named
            and (plain > 0 or is_before)
            and tokens[1:2] != ()
            and tokens[1].key == "the"
        )
    if is_before and main.tokens[0].key in CONJUNCTIONS:
        return plain > 0  # "Q3 got the attention, but what ..."
    if clause.before not in ("stop", "?") or clause.after not in ("stop", "?"):
        return False
    narrows = has(tokens, "company", "period", "qualifier") or tokens[-1].is_name
    return plain > narrows


def _is_remark(tokens: Sequence[Token]) -> bool:
    first = tokens[0]
    purpose = any(a.key in PREPOSITIONS and b.key in _INDEFINITE for a, b in pairwise(tokens[:2]))
    return (
        _has_verb(tokens)
        or (purpose and first.key != "as")
        or first.key in CONJUNCTIONS
        or (first.role == "word" and first.key.endswith("ing") and len(tokens) > 1)
        or sum(token.role == "word" for token in tokens) > _LONGEST_FRAGMENT
    )
