"""Whether a clause repeats a sentence of a filing, so closely that no model is needed."""

import re

from lazarus.judge.claims.grammar import HEDGES, NEGATIONS, WORD

_TOKEN = re.compile(rf"{WORD.pattern}|[,;:(%$€£]")
#: Words that may come or go without changing what is said.
_IDLE = frozenset({"a", "an", "the", "our", "also", "currently", "has", "have", "had", ","})
#: What a clause may follow, and still be asserted by the sentence.
_OPENERS = frozenset({",", ";", ":", "and", "but", "while"})
_QUALIFIERS = NEGATIONS | HEDGES | {"except", "until", "assuming", "alleges", "alleged", "allege"}
_SHORTEST = 3


def is_quotation(clause: str, sentence: str) -> bool:
    """Whether the clause's words are a run of the sentence's, which nothing around them undoes.

    The run must start a clause, since "cost of sales rose" does not say that sales rose.
    """
    wanted = [token for token in _tokens(clause) if token not in _IDLE]
    tokens = _tokens(sentence)
    places = [at for at, token in enumerate(tokens) if token not in _IDLE]
    kept = [tokens[at] for at in places]
    if len(wanted) < min(_SHORTEST, len(kept)) or not wanted:
        return False
    for at in range(len(kept) - len(wanted) + 1):
        end = at + len(wanted)
        if kept[at:end] == wanted:
            gap = tokens[places[at - 1] : places[at]] if at else [","]
            if not _OPENERS.isdisjoint(gap) and _QUALIFIERS.isdisjoint(kept[:at] + kept[end:]):
                return True
    return False


def _tokens(text: str) -> list[str]:
    return [token.lower() for token in _TOKEN.findall(text.replace("’", "'"))]
