"""Which clause is the question, and the part that each other plays. Shape decides, not words."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from lazarus.finance.formulas import Formula
from lazarus.question.clauses import (
    INDEFINITE,
    RIDERS,
    Clause,
    Part,
    cut_clauses,
    has_verb,
    is_formula,
    is_yes_or_no,
)
from lazarus.question.shape import asks_why
from lazarus.question.tokens import BREAKDOWNS, Token, has, has_content
from lazarus.text.function_words import (
    AUXILIARIES,
    CONJUNCTIONS,
    DETERMINERS,
    PREPOSITIONS,
    PRONOUNS,
    QUESTION_WORDS,
    SPEAKERS,
)

_TAKING_OUT = ("add back", "strip out", "back out", "take out", "exclude", "leave out")
_SINCE = ("after", "post", "since", "following", "given")
_LONGEST_FRAGMENT = 4


def split_clauses(tokens: Sequence[Token]) -> list[Clause]:
    """In order. The first whose part is "ask" is the main question."""
    clauses = cut_clauses(tokens)
    if not clauses:
        return []
    main = max(clauses, key=_askingness)
    clauses = [clause if clause is main else _as_exclusion(clause) for clause in clauses]
    return [replace(c, part="ask" if c is main else _part(c, main)) for c in clauses]


def _as_exclusion(clause: Clause) -> Clause:
    """ "If I add back the fine" and "if we strip out Asia" each say what to leave out."""
    opener, *rest = clause.tokens
    verbs = (at for at, token in enumerate(rest[:3]) if token.key in _TAKING_OUT)
    at = next(verbs, None) if opener.key == "if" else None
    if at is None:
        return clause
    return replace(clause, tokens=(replace(rest[at], role="excluding"), *rest[at + 1 :]))


def _askingness(clause: Clause) -> float:
    """How like a question for the filings it is."""
    tokens, first = clause.tokens, clause.tokens[0]
    named = has(tokens, "measure", "assessment")
    pronoun_only = not named and any(token.key in PRONOUNS - {"its", "their"} for token in tokens)
    pronoun_only = pronoun_only and not (clause.after in ("?", "") and clause.before == "stop")
    speaks = any(token.key in SPEAKERS - {"me", "you"} for token in tokens)
    states = not clause.is_question and any(token.key in AUXILIARIES for token in tokens[1:])
    wants_cause = clause.after == "?" and asks_why(" ".join(token.text for token in tokens))
    is_terse = clause.before == "?" and not (clause.is_question or states)
    opens_aside = first.key in CONJUNCTIONS | PREPOSITIONS or first.role in RIDERS | {"definer"}
    return (
        (1 if is_yes_or_no(tokens) or pronoun_only else 4) * clause.is_question
        + 2.5 * (has(tokens, "figure", "which", "prose") and not clause.is_question)
        + 1.2 * (clause.after == "?" or (clause.is_question and named and first.role == "word"))
        + 1.5 * named
        + 3 * (has_content(tokens) or named or has(tokens, "prose", "which") or wants_cause)
        + 1.0 * has(tokens, "company")
        + 1.3 * has(tokens, "period", "latest")
        + 1.5
        * (named and has(tokens, "company") and has(tokens, "period") and (speaks or is_terse))
        - 1.2 * speaks
        - 1.0 * states
        - 1.6 * (first.role == "word" and first.key.endswith("ing"))
        - 2.0 * (opens_aside and not clause.is_question)
        - 1.5 * (clause.before == "open")
        - 3.5 * (_defines(tokens) and not clause.is_question)
        - 1.6 * (is_formula(tokens) and not (clause.is_question or has(tokens, "company")))
    )


def _defines(tokens: Sequence[Token]) -> bool:
    is_placed = has(tokens, "company") and has(tokens, "period") and not has(tokens, "define")
    is_told = is_formula(tokens) and has_verb(tokens) and not is_placed
    return has(tokens[:1], "define", "definer") or is_told


def _part(clause: Clause, main: Clause) -> Part:
    tokens = clause.tokens
    is_placed = tokens[0].start > main.tokens[0].start or has(tokens, "measure", "define")
    if is_placed and not clause.is_question and _gives_formula(clause):
        return "formula"
    if tokens[0].key.startswith("with all") and tokens[0].start < main.tokens[0].start:
        return "remark"  # "With all that cash, how much ...?" gives a reason, and includes nothing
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
        is_name = is_name and not _is_purpose(tokens)
        return "fragment" if is_name or has(tokens, "by_segment") else "remark"
    return "remark" if _is_remark(tokens) or _stands_apart(clause, main) else "fragment"


def _gives_formula(clause: Clause) -> bool:
    tokens = clause.tokens
    if is_formula(tokens):
        is_purpose = any(a.key in PRONOUNS and b.key == "for" for a, b in pairwise(tokens))
        is_purpose = is_purpose or (tokens[0].key == "for" and tokens[1].key in INDEFINITE)
        if clause.before in ("stop", "?") and not has(tokens, "define", "definer", "using"):
            # A sentence of its own may only seem one: "I value it on P/TBV."
            terms = sum(token.role in ("measure", "number", "period") for token in tokens)
            return not is_purpose and terms > 1 and not has(tokens[:1], "minus")
        return not is_purpose and (has(tokens, "measure", "define") or not has_verb(tokens))
    # Set off from the question, even "over" divides: "book-to-bill (orders over sales)".
    if clause.before in ("open", "colon", "dash") and not has_verb(tokens):
        over = next((at for at, t in enumerate(tokens) if t.key in ("over", "less")), 0)
        if has_content(tokens[:over]) and has_content(tokens[over + 1 : over + 3]):
            return True
    # "I treat it as capex" says what the figure is for, and "take debt to mean loans" defines it.
    of_pronoun = any(a.role == "definer" and b.key in PRONOUNS for a, b in pairwise(tokens))
    is_gloss = any(token.key in QUESTION_WORDS for token in tokens[1:3]) or any(
        a.key == "as" and b.key in INDEFINITE for a, b in pairwise(tokens)
    )
    return (
        has(tokens, "define", "definer") and has(tokens, "measure") and not (of_pronoun or is_gloss)
    )


def _is_rider(clause: Clause, main: Clause) -> bool:
    tokens = clause.tokens
    skipped = DETERMINERS | {"and", "but"}
    opening = [t for t in tokens if t.key not in skipped and t.role != "filler"][:2]
    if has(opening[:1], *RIDERS):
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
    if is_before and tokens[0].key in _SINCE and all(t.is_name for t in tokens[1:] if t.is_content):
        return True  # "After Bolt, how much goodwill ...?" names an event, and no part
    if tokens[0].key == "for" and not has(tokens, "company", "period", *BREAKDOWNS):
        # "For the SOTP, ..." If the name is a part's after all, a caution says so.
        is_short = len(tokens[-1].keys[0]) < 3 and main.tokens[0].key not in SPEAKERS  # "the UK"
        is_purpose = is_before and tokens[-1].text.isupper() and not is_short
        is_named = tokens[-1].is_name and not (plain or is_purpose)
        return (
            not is_named
            and (plain > 0 or is_before)
            and tokens[1:2] != ()
            and tokens[1].key == "the"
        )
    if is_before and main.tokens[0].key in CONJUNCTIONS:
        return plain > 0 or main.tokens[0].key == "so"  # "Q3 got the attention, but what ..."
    if clause.before not in ("stop", "?") or clause.after not in ("stop", "?"):
        return False
    if (
        is_before
        and all(has(main.tokens, role) for role in ("measure", "period"))
        and (plain or has(tokens, "measure"))
    ):
        return True  # the question is whole without it
    narrows = has(tokens, "company", "period", "qualifier") or tokens[-1].is_name
    return plain > narrows


def _is_purpose(tokens: Sequence[Token]) -> bool:
    """ "In my DCF", "for a deck", "to get to a multiple"."""
    first = tokens[0].key
    following = tokens[1 : 5 if first == "to" else 2]
    return first in PREPOSITIONS - {"as"} and any(t.key in INDEFINITE for t in following)


def _is_remark(tokens: Sequence[Token]) -> bool:
    first = tokens[0]
    return (
        has_verb(tokens)
        or _is_purpose(tokens)
        or first.key in CONJUNCTIONS | {"even"}
        or first.role == "definer"
        or (first.role == "word" and first.key.endswith("ing") and len(tokens) > 1)
        or sum(token.role == "word" for token in tokens) > _LONGEST_FRAGMENT
    )
