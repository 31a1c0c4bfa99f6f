"""A question's clauses, without those that are about the asker or the answer."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import dropwhile, pairwise

from lazarus.analyst.plan import BREAKDOWNS
from lazarus.analyst.question.tokens import Token

Clause = list[Token]

ARITHMETIC = frozenset({"plus", "minus", "times", "over"})
_OPERATORS = ARITHMETIC | {"subtract", "divide", "share"}
_ENDS = frozenset({"stop", "colon", "dash"})
_AFTER_PERSONA = _ENDS | {"company", "period", "comma", "figure", "count"}
_REQUESTS = tuple((word,) for word in ("what", "would", "could", "need", "want", "please"))
_NARROWERS = BREAKDOWNS | {"qualifier"}
_ASKING = frozenset({"is", "was", "were", "are", "did", "does", "do", "has", "have", "had"})
_QUESTION_WORDS = frozenset({"what", "how", "which", "who", "whose"})
#: After one of these, an unknown word narrows the figure even in a sentence of instructions.
_NARROWING = frozenset({"for", "only", "just", "excluding", "without"})
_RAISES = (("up",), ("raise",), ("hike",), ("boost",))
_PARTICIPLES = {"added": "plus", "deducted": "minus"}
_OWN = (("a",), ("an",), ("my",), ("our",))
_PAPERS = frozenset(
    {"schedule", "model", "memo", "screen", "table", "analysis", "bridge", "review", "check"}
)


def split_clauses(tokens: Sequence[Token], text: str) -> list[Clause]:
    clauses: list[Clause] = [[]]
    for token in _without_persona(_with_minus_signs(tokens, text)):
        if token.role in _ENDS:
            clauses.append([])
        else:
            clauses[-1].append(token)
    kept = (_without_padding(_without_purpose(_without_caveat(c)), text) for c in clauses)
    plain = (_without_both_ends(_without_day_count(clause)) for clause in kept)
    read = (_with_verbs(_with_comparatives(_with_participles(clause))) for clause in plain)
    return [_with_mood(clause) for clause in read if clause]


def has(clause: Sequence[Token], *roles: str) -> bool:
    return any(token.role in roles for token in clause)


def _with_minus_signs(tokens: Sequence[Token], text: str) -> Iterator[Token]:
    """A dash subtracts in a formula, or between two measures. Elsewhere it ends a clause."""
    for at, token in enumerate(tokens):
        if token.role == "dash":
            before, after = _run(tokens[:at][::-1]), _run(tokens[at + 1 :])
            left = any(t.is_content or t.role == "close" for t in before[:4])
            right = any(t.is_content or t.role == "open" for t in after[:5])
            in_formula = has([*before, *after], "define", "definer", "plus", "times") or any(
                t.keys == ("/",) for t in (*before, *after)
            )
            measures = has(before[:2], "measure") and has(after[:2], "measure")
            chatty = has(after[:1], "link", "figure", "which") or text[token.start] == "—"
            if left and right and (in_formula or measures) and not chatty:
                token = replace(token, role="minus")
        yield token


def _run(tokens: Sequence[Token]) -> list[Token]:
    """As far as the end of the sentence."""
    end = next((at for at, token in enumerate(tokens) if token.role == "stop"), len(tokens))
    return list(tokens[:end])


def _without_persona(tokens: Iterator[Token]) -> Iterator[Token]:
    """What the asker says of their own work is dropped, unless it names a part of the company."""
    skipping, skipped = False, list[Token]()
    for token in tokens:
        if token.role == "persona":
            skipping = True
        elif token.role in _AFTER_PERSONA or token.keys in _REQUESTS:
            yield from skipped if has(skipped, *_NARROWERS) else ()
            skipping, skipped = False, []
        if skipping:
            skipped.append(token)
        else:
            yield token


def _without_caveat(clause: Clause) -> Clause:
    """Drop "if that is not a useful measure, say so", but keep "if there is none, say 0"."""
    opens = next((at for at, token in enumerate(clause) if token.keys[:1] == ("if",)), None)
    rest = [] if opens is None else clause[opens:]
    denies = any(
        "not" in token.keys or "no" in token.keys or "none" in token.keys for token in rest
    )
    tells = any(token.keys in (("state",), ("say",), ("explain",), ("answer",)) for token in rest)
    if not (denies and (tells or has(rest, "caveat"))):
        return clause
    zero = [t for t in rest if t.keys in (("0",), ("zero",))]
    return [*clause[:opens], *(replace(token, role="zero_if_absent") for token in zero)]


def _without_purpose(clause: Clause) -> Clause:
    """In "for a working capital schedule", the measure only names the asker's own paper."""
    for at in range(len(clause) - 3):
        opener, article, measure, paper = clause[at : at + 4]
        is_own = opener.keys == ("for",) and article.keys in _OWN
        if is_own and measure.role == "measure" and not _PAPERS.isdisjoint(paper.keys):
            return [*clause[:at], *clause[at + 4 :]]
    return clause


def _without_both_ends(clause: Clause) -> Clause:
    """ "The average of opening and closing inventory" is just its average."""
    for at in range(len(clause) - 2):
        roles = [token.role for token in clause[at : at + 3]]
        if roles == ["opening", "and", "closing"] and has(clause[:at], "average"):
            return _without_both_ends([*clause[:at], *clause[at + 3 :]])
    return clause


def _without_padding(clause: Clause, text: str) -> Clause:
    """In a sentence about the answer itself, only a name or a narrowing word can matter."""
    if not has(clause, "meta") or has(clause, "measure", "company", "period", *_OPERATORS):
        return clause
    kept = []
    for before, token in pairwise([clause[0], *clause]):
        narrows = before is not token and (
            text[token.start].isupper() or before.keys[0] in _NARROWING
        )
        if not (token.is_word or token.role == "prose") or token.role == "qualifier" or narrows:
            kept.append(token)
    return kept


def _with_comparatives(clause: Clause) -> Clause:
    """In "spent less on research than", "less" compares. So does "over" in "is it over 2?"."""
    comparing = any(t.keys == ("than",) or t.role in ("which", "year_on_year") for t in clause)
    asking = bool(clause) and clause[0].keys[:1] in [(word,) for word in _ASKING]
    moving, changed = has(clause, "down", "figure"), list(clause)
    for at, token in enumerate(clause):
        number_next = has(clause[at + 1 : at + 2], "number")
        if token.keys == ("less",) and comparing and not has(clause, "higher", "lower"):
            changed[at] = replace(token, role="lower")
        elif token.keys in (("over",), ("under",)) and asking and number_next:
            changed[at] = replace(token, role="higher" if token.role == "over" else "lower")
        elif token.keys in _RAISES and (asking or (token.keys == ("up",) and moving)):
            changed[at] = replace(token, role="up")
    return changed


def _without_day_count(clause: Clause) -> Clause:
    """Outside a formula, "on a 365-day year" only confirms the standard convention."""
    at = next((at for at, token in enumerate(clause) if token.keys[:1] == ("365",)), None)
    if at is None or has(clause, *_OPERATORS):
        return clause
    return clause[:at] + list(dropwhile(lambda token: token.keys == ("day",), clause[at + 1 :]))


def _with_participles(clause: Clause) -> Clause:
    """ "With restructuring added back" is "plus restructuring". Otherwise they are only words."""
    changed = list(clause)
    for at, token in enumerate(clause):
        if operator := _PARTICIPLES.get(token.role):
            openers = [n for n in range(at) if clause[n].keys in (("with",), ("after",))]
            changed[at] = replace(token, role="filler" if openers else "word")
            for opener in openers[-1:]:
                changed[opener] = replace(clause[opener], role=operator)
    return changed


def _with_verbs(clause: Clause) -> Clause:
    """Operators that, after "did", are only what a company did: add, contribute, hold against."""
    did = next((at for at, token in enumerate(clause) if token.keys == ("did",)), len(clause))
    holds = any(token.keys in (("hold",), ("carry",), ("record",)) for token in clause[did:])
    in_percent = has(clause, "percent") or has(clause[:did], "share")
    roles: dict[tuple[str, ...], str] = {("add",): "change"}
    roles |= {("against",): "filler"} if holds else {}
    roles |= {("contribute", "to"): "filler", ("contribute",): "filler"} if not in_percent else {}
    return clause[:did] + [replace(t, role=roles.get(t.keys, t.role)) for t in clause[did:]]


def _with_mood(clause: Clause) -> Clause:
    """Mark a clause that expects a yes or a no."""
    openers = [t for before, t in pairwise([None, *clause]) if not before or before.role == "comma"]
    asks = any(t and len(t.keys) == 1 and t.keys[0] in _ASKING for t in openers)
    words = {token.keys[0] for token in clause if token.keys}
    if (asks and not words & _QUESTION_WORDS) or "whether" in words:
        kept = [token for token in clause if token.keys != ("whether",)]
        return [Token("whether", (), clause[0].start, clause[0].start), *kept]
    return clause
