"""What follows the question and is no part of its reading, though it may say which figure to give.

"I want the basic one" and "I want it for a deck" have one shape. So no such clause is trusted to be
a remark: each of its words that could bear on a figure must turn up in the answer's working.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise, takewhile
from typing import get_args

from lazarus.finance.label_words import LABEL_WORDS
from lazarus.question.clauses import INDEFINITE, Clause, is_formula
from lazarus.question.runs import EVERYDAY
from lazarus.question.subject import Line
from lazarus.question.tokens import NAMING, Token, has, values
from lazarus.text.function_words import AUXILIARIES, CONJUNCTIONS, DETERMINERS, PRONOUNS, SPEAKERS
from lazarus.text.stems import stem
from lazarus.values.facts import Statement

#: These change a figure whoever is said to do them.
_ADJUSTING = frozenset(
    {"qualifier", "plus", "minus", "added", "deducted", "subtract", "excluding", "including"}
)
#: These do only where the clause tells what to do.
_SHAPING = frozenset({
    "measure", "term", "number", "period", "years", "quarters", "months", "trailing", "to_date",
    "share", "margin", "growth", "change", "cagr", "average", "opening", "times",
})  # fmt: skip
#: They narrow or widen whatever stands beside them.
_FOCUSING = frozenset({"only", "just", "too", "also", "instead", "well", "but"})
_SPANS = ("month", "week", "earlier", "ago")


def leftovers(clauses: Sequence[Clause], lines: Sequence[Line]) -> Iterator[Token]:
    """`lines` are those of the reading, with the asker's formulas and riders."""
    at = next(at for at, clause in enumerate(clauses) if clause.part == "ask")
    ask = clauses[at].tokens
    read = [w for line in lines for w in line.words if w.standing not in ("aside", "hint")]
    keys = {key for word in read for key in word.keys} | {key for t in ask for key in t.keys}
    for clause in (clause for clause in clauses[at + 1 :] if not clause.is_question):
        tokens = _before_purpose(clause.tokens)
        is_read = any(word.span[0] == token.start for word in read for token in tokens)
        # "Go by the information shown in the balance sheet" says where to look, and not what for.
        is_pointer = has(clause.tokens, *get_args(Statement))
        for token in (t for t in _bearing(tokens) if not (is_pointer and _is_label(t))):
            if token.role in NAMING:
                is_used = set(token.keys) <= keys or any(
                    word.measure is token.value for word in read if word.measure
                )
            elif token.role == "period":
                years = {period.year for period in values(ask, "period")}
                is_used = not years or token.value.year in years or is_formula(clause.tokens)
            else:
                is_used = is_read or has(ask, token.role) or _is_applied(token, clause)
            yield from () if is_used else (token,)


def _before_purpose(tokens: Sequence[Token]) -> Sequence[Token]:
    """Without "for a model", "to size the gap", "because ..." or "I treat it as capex"."""
    opening = next((t for t in tokens if t.key not in SPEAKERS | AUXILIARIES), tokens[0])
    if opening.role == "word" and opening.key.endswith("ing"):
        return ()
    for at, (token, following) in enumerate(pairwise(tokens)):
        is_aim = token.key == "to" and following.key not in SPEAKERS
        is_aim = is_aim and not has(tokens[at - 1 : at], "measure")  # "debt to equity"
        is_use = token.role == "definer" and following.key in PRONOUNS
        is_cause = token.key in CONJUNCTIONS - {"but", "if", "then"} | {"for", "since", "whether"}
        is_place = token.key in ("in", "into") and following.key in INDEFINITE
        if is_aim or is_use or is_cause or is_place:
            return tokens[:at]
    return tokens


def _bearing(tokens: Sequence[Token]) -> Iterator[Token]:
    keys = [token.key for token in tokens]
    is_focused = not _FOCUSING.isdisjoint(keys)
    is_told = not SPEAKERS.isdisjoint(keys) or AUXILIARIES.isdisjoint(keys)
    # "Liquidity check" and "margins look thin" end in a word that no figure is named by.
    last = next((token for token in reversed(tokens) if token.is_content), None)
    is_talk = last and last.role == "word" and not (_is_label(last) or last.is_name)
    is_talk = is_talk and (SPEAKERS | PRONOUNS | DETERMINERS).isdisjoint(keys)
    # What is denied is most often what the reading leaves out anyway: "the plan, not the trust".
    for token in takewhile(lambda token: token.key not in ("not", "no"), tokens):
        is_shaping = token.role in _SHAPING or _is_label(token)
        is_adjusting = token.role in _ADJUSTING and token.key not in EVERYDAY
        if is_adjusting or (is_shaping and (is_focused or (is_told and not is_talk))):
            yield token


def _is_label(token: Token) -> bool:
    return token.role == "word" and (stem(token.key) in LABEL_WORDS or token.key in _SPANS)


def _is_applied(token: Token, clause: Clause) -> bool:
    """A fragment may name the operation, and a rider the balances to use."""
    is_operation = token.role in ("growth", "change", "cagr", "average", "trailing", "to_date")
    is_bare = not any(each.is_content for each in clause.tokens)
    if token.role == "number":
        return token.key.startswith("365")  # our formulas count so many days
    is_timed = token.role in ("years", "quarters", "months") or (is_operation and is_bare)
    return (clause.part == "fragment" and is_timed) or (
        clause.part == "rider" and token.role == "average"
    )
