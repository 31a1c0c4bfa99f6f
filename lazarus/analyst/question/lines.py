"""The line that a run of tokens names: its measure, and the words that narrow it."""

from collections.abc import Sequence
from dataclasses import replace

from lazarus.analyst.plan import BREAKDOWNS, Line
from lazarus.analyst.question.tokens import Lexicon, Token
from lazarus.finance.catalogue import Measure
from lazarus.finance.concepts import Concept
from lazarus.finance.formulas import Formula, names_in

#: Measures that name nothing once another is in sight, as in "cash spent on buybacks".
_WEAK = frozenset({("cash",), ("profit",), ("earning",), ("asset",), ("acquisition",)})
_PREPOSITIONS = frozenset({"from", "in", "of", "for", "on", "at", "by", "to", "with", "outside"})
_ARTICLES = frozenset({"the", "a", "an", "its", "their"})
_HINTS = BREAKDOWNS | {"hint", "spend", "paid", "total", "closing"}
#: Roles that say something of the line itself.
_ROLES = _HINTS | {"opening", "both_terms", "count", "due", "average"}


def read_line(tokens: Sequence[Token], text: str, lexicon: Lexicon) -> Line:
    measure, naming = _measure(tokens, lexicon)
    others = [t for t in tokens if t.is_content and t not in naming]
    others = [t for t in others if not (t.role == "measure" and _repeats(t, measure))]
    content = [token for token in tokens if token in naming or token in others]
    roles = {token.role for token in tokens} & _ROLES
    return Line(
        text=_wording(content, tokens, text),
        measure=measure,
        named=tuple(key for token in naming for key in token.keys),
        words=tuple(
            dict.fromkeys(
                key for token in others for key in token.keys if key.isalnum() or "." in key
            )
        ),
        loose=tuple(
            key for t in others if measure and _is_loose(t, tokens, text) for key in t.keys
        ),
        hints=tuple(key for t in tokens if t.role in _HINTS | {"filler"} for key in t.keys),
        roles=frozenset(roles),
        periods=tuple(token.value for token in tokens if token.role == "period"),
        companies=tuple({t.value.name: t.value for t in tokens if t.role == "company"}.values()),
    )


def narrowed(line: Line, by: Line) -> Line:
    """The line with the words of a clause that only qualifies it."""
    words = tuple(word for word in by.words if word not in (*line.words, *line.named))
    return replace(
        line,
        text=f"{line.text} ({by.text})" if words and not by.loose else line.text,
        words=line.words + words,
        loose=line.loose + tuple(word for word in by.loose if word in words),
        hints=line.hints + by.hints,
        roles=line.roles | by.roles,
    )


def strong_measures(tokens: Sequence[Token]) -> list[Token]:
    """One token for each measure that is named, without those that only lead in to another."""
    measures = [token for token in tokens if token.role == "measure"]
    strong = [token for token in measures if token.keys not in _WEAK] or measures[-1:]
    return list({token.value.key: token for token in reversed(strong)}.values())[::-1]


def _measure(tokens: Sequence[Token], lexicon: Lexicon) -> tuple[Measure | None, list[Token]]:
    """The measure, and the tokens that name it."""
    content = [token for token in tokens if token.is_content]
    strong = strong_measures(tokens)
    verbs = [["paid"]] if any(token.role == "paid" for token in tokens) else []
    verbs += [["spend"]] if any(token.role == "spend" for token in tokens) else []
    # The "operations in" of "cash from operations in 2023" was read as leading to a place.
    verbs += [["operation"]] if any(token.keys == ("operation", "in") for token in tokens) else []
    for naming in (content, strong):
        keys = [key for token in naming for key in token.keys]
        for verb in (*verbs, []):
            if (len(naming) > 1 or verb) and (measure := lexicon.measure_of([*keys, *verb])):
                return measure, list(naming)
    if not strong:
        return None, []
    formulas = [token for token in strong if isinstance(token.value, Formula)]
    # In "lease interest expense" the last noun is the head, and in "interest on debt" the first.
    between = [t for t in tokens if strong[0].end <= t.start < strong[-1].start]
    head = strong[0] if between else strong[-1]
    head = formulas[0] if len(formulas) == 1 and not between else head
    return head.value, [head]


def _repeats(token: Token, measure: Measure | None) -> bool:
    """Whether it adds nothing: the measure again, or a line that the measure's formula uses."""
    if isinstance(measure, Formula) and token.value.key in names_in(measure.expression):
        return True
    is_balance = isinstance(measure, Concept) and measure.statement == "balance"
    narrows = token.keys == ("asset",) or (token.keys == ("acquisition",) and is_balance)
    return token.value is measure or (token.keys in _WEAK and not narrows)


def _is_loose(token: Token, tokens: Sequence[Token], text: str) -> bool:
    """Whether a word stands where a verb would, and not where a qualifier would."""
    if token.role != "word" or (token.start and text[token.start].isupper()):
        return False
    first = last = tokens.index(token)
    while first and tokens[first - 1].is_word:
        first -= 1
    while last + 1 < len(tokens) and tokens[last + 1].is_word:
        last += 1
    before = [t for t in tokens[:first] if t.keys and t.keys[0] not in _ARTICLES][-1:]
    beside = [*before, *tokens[last + 1 : last + 2]]
    return not (
        any(t.role in ("measure", *BREAKDOWNS) for t in beside)
        or any(t.keys[-1] in _PREPOSITIONS or t.role in ("comma", "period") for t in before)
        or not before
    )


def _wording(content: Sequence[Token], tokens: Sequence[Token], text: str) -> str:
    """Its words as they were typed, with the prepositions that join them."""
    pieces: list[tuple[int, int]] = []
    for at, token in enumerate(tokens):
        joins = pieces and token.keys and token.keys[0] in _PREPOSITIONS | {"and", "per"}
        if token in content or (joins and any(t in content for t in tokens[at + 1 : at + 2])):
            if pieces and token.start - pieces[-1][1] <= 1:
                pieces[-1] = pieces[-1][0], token.end
            else:
                pieces.append((token.start, token.end))
    return " ".join(text[start:end] for start, end in pieces)
