"""Where an asker's own definitions begin and end."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from lazarus.analyst.question.clauses import ARITHMETIC, Clause, has
from lazarus.analyst.question.tokens import Token

_ASKS = frozenset({"what", "how", "calculate", "compute", "give"})
_COPULAS = (("is",), ("are",), ("being",), ("be",))
#: Words that open a definition only if a copula and a formula follow.
_CONDITIONS = tuple(
    (word,) for word in ("if", "with", "assuming", "assume", "given", "let", "say", "suppose")
)
#: The same, before "as".
_TAKINGS = tuple(
    (word,) for word in ("take", "taking", "count", "counting", "measure", "calculate", "compute")
)
_ARTICLES = (("the",), ("a",), ("my",), ("our",))


def defining_at(clause: Clause) -> int | None:
    """Where a name ends and its formula begins."""
    for at, token in enumerate(clause):
        copula = token.keys in (("as",), ("is",), ("are",), ("be",))
        introduced = has(clause[:at], "definer") and any(t.is_content for t in clause[:at])
        stated = (
            token.keys != ("as",)
            and has(clause[:at], "ratio", "margin")
            and _ASKS.isdisjoint(t.keys[0] for t in clause[:at] if t.keys)
        )
        named = stated or has(clause[:at], "measure")
        formula = token.keys != ("be",) and named and has(clause[at:], *ARITHMETIC)
        plain = not has(clause[:at], "whether", "share", "multiple", *ARITHMETIC)
        following = next((t for t in clause[at + 1 :] if t.role != "filler"), token)
        formula = formula and plain and following.role not in ("period", "company", "latest")
        if token.role == "define" or (copula and (introduced or formula)):
            return at
    return None


def definitions_joined(clauses: Sequence[Clause]) -> list[Clause]:
    """Rejoin "it is defined as" to its formula, and a formula to its further steps."""
    joined: list[Clause] = []
    for clause in clauses:
        opener = next((t for t in clause if t.role not in ("filler", "and")), None)
        if joined and joined[-1][-1].role in ("define", "using"):
            joined[-1] = [*joined[-1], *clause]
        elif (
            joined
            and opener
            and opener.role in (*ARITHMETIC, "subtract")
            and opener.keys != ("per",)
        ):
            joined[-1] = [*joined[-1], Token("comma", (",",), opener.start, opener.start), *clause]
        else:
            joined.append(clause)
    return [
        part
        for clause in joined
        for part in _one_definition_each(_with_copulas(_with_calling(clause)))
    ]


def _one_definition_each(clause: Clause) -> list[Clause]:
    """Split "x = a / b, where a = c + d and b = e" before each further name."""
    marks = [at for at, token in enumerate(clause) if token.role in ("define", "definer")]
    for mark in marks:
        earlier = any(t.is_content for t in clause[:mark])
        if clause[mark].role == "definer" and earlier:
            return [clause[:mark], *_one_definition_each(clause[mark:])]
        if clause[mark].role == "define" and (asks := _question_after(clause, mark)):
            return [*_one_definition_each(clause[:asks]), clause[asks + 1 :]]
        if clause[mark].role == "define" and has(clause[:mark], "define"):
            breaks = [at for at in range(mark) if clause[at].role in ("comma", "and")]
            if breaks and has(clause[: breaks[-1]], "define"):
                return [clause[: breaks[-1]], *_one_definition_each(clause[breaks[-1] + 1 :])]
    return [clause]


def _question_after(clause: Clause, mark: int) -> int | None:
    """The comma in "with a = b + c, what was ...?"."""
    pairs = enumerate(pairwise(clause[mark:]), mark)
    return next((at for at, (a, b) in pairs if a.role == "comma" and b.keys[0] in _ASKS), None)


def _with_calling(clause: Clause) -> Clause:
    """ "Call net debt total debt less cash" has no word between the name and the formula."""
    if (
        clause[0].keys in (("i",), ("we",), ("let",))
        and clause[1:2]
        and clause[1].keys == ("call",)
    ):
        clause = clause[1:]
    if clause[0].keys != ("call",):
        return clause
    for at in range(2, len(clause)):
        if has(clause[:at], *ARITHMETIC):
            break
        if has(clause[at - 1 : at], "measure", "margin", "ratio") and has(
            clause[at : at + 1], "measure", "total"
        ):
            return [*clause[1:at], replace(clause[0], role="define"), *clause[at:]]
    last = max((at for at, token in enumerate(clause) if token.role in ARITHMETIC), default=0)
    for at in range(last + 2, len(clause)) if last else ():  # "call a over b the cover"
        if clause[at].keys in _ARTICLES and clause[at - 1].is_content:
            return [*clause[at + 1 :], replace(clause[0], role="define"), *clause[1:at]]
    return clause


def _with_copulas(clause: Clause) -> Clause:
    """In "where a is b and c is d", and in "with a being b plus c", each copula defines."""
    marked = list(clause)
    for at, token in enumerate(clause):
        if token.keys not in (*_COPULAS, ("as",)) or not any(t.is_content for t in clause[at:]):
            continue
        start = at
        while start and _is_in_name(clause[start - 1]):
            start -= 1
        if not any(t.is_content for t in clause[start:at]):
            continue
        if start and _opens_definition(clause[start - 1], token, clause[at + 1 :]):
            marked[start - 1] = replace(clause[start - 1], role="definer")
        is_next = has(marked[:start], "define") and has(marked[start - 1 : start], "comma", "and")
        is_first = not start and _states_formula(clause, at)
        if has(marked[:start], "definer") or (token.keys in _COPULAS and (is_next or is_first)):
            marked[at] = replace(token, role="define")
    return _without_owner(marked)


def _opens_definition(opener: Token, copula: Token, formula: Clause) -> bool:
    openers = (*_TAKINGS, ("with",)) if copula.keys == ("as",) else _CONDITIONS
    is_aside = opener.role == "comma" and copula.keys == ("being",)
    return (opener.keys in openers or is_aside) and has(formula, *ARITHMETIC, "excluding")


def _states_formula(clause: Clause, copula: int) -> bool:
    """Whether it is "returns are dividends plus buybacks", and no question."""
    following = next((t for t in clause[copula + 1 :] if t.role != "filler"), clause[copula])
    return (
        clause[copula].keys in (("is",), ("are",))
        and _ASKS.isdisjoint(key for token in clause for key in token.keys)
        and following.role not in ("period", "company", "latest", *ARITHMETIC)
        and has(clause[copula:], *ARITHMETIC)
    )


def _without_owner(clause: Clause) -> Clause:
    """In "our committee defines ...", whose definition it is changes nothing."""
    at = next((at for at, token in enumerate(clause[:4]) if token.role == "definer"), 0)
    is_owner = at and clause[0].keys in (("our",), ("my",)) and all(t.is_word for t in clause[1:at])
    return clause[at:] if is_owner else clause


def _is_in_name(token: Token) -> bool:
    plain = token.role in ("filler", "hint", "total", "cover", "ratio", "margin", "spend")
    marks = (*_CONDITIONS, *_TAKINGS, *_COPULAS, ("as",))
    return (plain or token.is_content) and token.keys not in marks
