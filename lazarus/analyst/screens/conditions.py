"""The conditions of a screen by figures, read from the question's tokens."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import groupby
from typing import Literal

from lazarus.analyst.screens.vocabulary import ACTS, DENIALS, DISCLOSING, FRAMING, RAISING, stem_of
from lazarus.finance.catalogue import Catalogue, Measure
from lazarus.finance.concepts import Concept
from lazarus.finance.quantities import find_quantities
from lazarus.question.tokens import NAMING, Token, has
from lazarus.retrieval.routing.vocabulary import vocabulary
from lazarus.text.spelt_numbers import SPELT

Run = Sequence[Token]
_JOINTS = ("and", "but", "with", "while", "yet", "or", ",", "even", "despite", "whereas")
_LOSS = re.compile(r"\b(?:loss(?:es)?|deficit|burn\w*|outflow|benefit)\b(?!.*ratio)", re.IGNORECASE)
_UPWARD, _DOWNWARD = ("higher", "faster", "better"), ("lower", "slower", "worse")
_INCLUSIVE = ("at least", "at most", "or", "+")
_BEFORE_A_VERB = ("that", "did", "do", "does", "our", "these", "any", "all", "and", *DENIALS)
#: Plain words that a test is read from.
_UNDERSTOOD = (
    "double",
    "digit",
    "north",
    "south",
    "excess",
    "exceeding",
    "bottom",
    "yet",
    "even",
    "despite",
    "whereas",
    *DENIALS,
)
#: The roles that a test is read from, or that say nothing. A word of any other is not applied.
_READ = frozenset(
    """function filler link and comma stop colon dash open close which measure number period latest
    form hint total spend paid higher lower better worse faster slower up down growth improve worsen
    change share ratio percent margin versus over minus positive negative rank year_on_year closing
    income balance cash_flow figure count currency points basis_points word term qualifier company
    prose definer""".split()  # noqa: SIM905
)
#: Words that are a limit in themselves: its amount, and how an answer says it.
_MULTIPLES = {"twice": ("2x", "double"), "doubled": ("100%", "a doubling")}
#: An act that is measured by one of these is its negative side: net cash is negative net debt.
_OPPOSED = ("net_debt", "NetCashProvidedByUsedInOperatingActivities", "IncomeTaxExpenseBenefit")
_TURNS = re.compile(r"sw[iu]ng|turn(?:ed)?|flip(?:ped)?")
_MOVES = {"up": 1, "growth": 1, "improve": 1, "down": -1, "worsen": -1}
_SUPERLATIVE = re.compile(r"\w+est|most|least|top|bottom|worst|rank\w*|sort\w*")


@dataclass(frozen=True)
class Limit:
    amount: Decimal
    #: "" where the question gives a bare number.
    unit: str
    #: 1 for above, -1 for below.
    side: int
    inclusive: bool = False
    #: As the question writes it, without its sign; "" for zero.
    written: str = ""


@dataclass(frozen=True)
class Condition:
    measure: Measure
    #: A measure to divide it by, or one to compare it with, which is then subtracted.
    per: Measure | None = None
    less: Measure | None = None
    #: Whether the test is of its movement over a year, and not of its level.
    moved: bool = False
    #: Whether it must have had the other sign a year before.
    turned: bool = False
    limits: tuple[Limit, ...] = ()
    #: 1 to rank from the highest, -1 from the lowest.
    order: Literal[-1, 0, 1] = 0
    negated: bool = False


@dataclass(frozen=True)
class FigureScreen:
    conditions: tuple[Condition, ...]
    #: Whether one condition is enough.
    any_of: bool = False
    #: How many of a ranking are wanted; None for all.
    most: int | None = None
    #: Words that narrow a measure to something that is no standard line.
    unapplied: tuple[str, ...] = ()
    #: Whether each company is taken on its latest period, be that a year or a quarter.
    is_latest: bool = False


def read_screen(test: Run, catalogue: Catalogue, *, plural: bool) -> FigureScreen | None:
    """None where the test names no figure."""
    count, test = _count(_with_acts(list(_with_multiples(test)), catalogue))
    test = _with_own_measures(_with_implied_measure(test, catalogue))
    clauses = list(_clauses(test))
    if not clauses:
        return None
    read = [_condition(clause) for clause in clauses]
    tested = [one for one in read if one.limits or one.order]
    on_statements = all(c.statement for one in read for c in catalogue.expand(one.measure))
    if not tested and (not on_statements or any(_modifiers(test))):
        return None  # "have unionized employees" asks what filings say
    # In "revenue and net income both fell" one test serves two measures.
    shared = tested[0] if len(tested) == 1 and not tested[0].order else None
    conditions = tuple(one if one in tested else _completed(one, shared, tested) for one in read)
    is_ranking = any(one.order for one in conditions) and not has(test, "rank")
    return FigureScreen(
        conditions,
        any_of=any(clause[0].key == "or" for clause in clauses[1:]),
        most=count or ((5 if plural else 1) if is_ranking else None),
        # With no test that is understood, any other word may have been the test.
        unapplied=tuple(
            dict.fromkeys(
                (*_unapplied(test), *_loose(clauses, read))
                if tested
                else (t.text for t in test if t.role == "word" or t.role not in _READ)
            )
        ),
        is_latest=_asks_for_latest_period(test),
    )


def _completed(one: Condition, shared: Condition | None, tested: Sequence[Condition]) -> Condition:
    if shared:
        return replace(one, limits=shared.limits, moved=shared.moved)
    # With no test at all, as in "who pays a dividend", it asks who has any.
    return one if tested else replace(one, limits=(Limit(Decimal(0), "", 1),))


def _count(test: Run) -> tuple[int | None, Run]:
    """The 3 of "top 3" or "the 3 largest", and the tokens without it."""
    for at, token in enumerate(test):
        is_bare = token.role == "number" and not token.value.unit and token.value.scale == 1
        count = int(token.value.amount) if is_bare else SPELT.get(token.key)
        beside = (*test[max(at - 1, 0) : at], *test[at + 1 : at + 2])
        if count and any(map(_is_superlative, beside)):
            return count, [other for other in test if other is not token]
    return None, test


def _with_multiples(test: Run) -> Iterator[Token]:
    for token in test:
        if token.key not in _MULTIPLES:
            yield token
            continue
        amount, words = _MULTIPLES[token.key]
        yield from [replace(token, role="up")] * amount.endswith("%")
        yield replace(token, role="number", text=words, value=find_quantities(amount)[0])


def _with_acts(test: Run, catalogue: Catalogue) -> Run:
    """With "buy back stock" or "pay a dividend" as the line that measures it."""
    text = " ".join(token.text for token in test)
    for key, act in ACTS.items():
        found = act.search(text)
        if found and (key in _OPPOSED or not any(getattr(t.value, "key", "") == key for t in test)):
            said = [
                t
                for t in test
                if t.text.lower() in found[0].lower() and t.role in (*NAMING, "hint", "assessment")
            ]
            if sum(token.role == "measure" for token in said) < 2 and said:
                text = "loss" * (key in _OPPOSED)
                named = replace(said[-1], role="measure", text=text, value=catalogue.measure(key))
                return [named if t is said[-1] else t for t in test if t not in said[:-1]]
    return test


def _with_implied_measure(test: Run, catalogue: Catalogue) -> Run:
    """ "Unprofitable" is said of net income, and "grew fastest" or "largest" of revenue."""
    tokens = [replace(t, role="up") if stem_of(t) in RAISING else t for t in test]
    for at, token in enumerate(test):
        near = has(test[max(at - 2, 0) : at + 3], "measure")
        is_bare_loss = (
            token.key == "loss" and token.role == "word" and not has(test[at - 1 : at], *NAMING)
        )
        if is_bare_loss or (token.key == "earned" and any(t.key == "than" for t in test[:at])):
            tokens[at] = replace(token, role="measure", value=catalogue.measure("NetIncomeLoss"))
        elif token.key == "profitable" or (token.role in ("negative", "positive") and not near):
            is_ranked = any(map(_is_superlative, test[max(at - 1, 0) : at]))
            measure = catalogue.measure("net_margin" if is_ranked else "NetIncomeLoss")
            text = "loss" if token.role == "negative" else "profit"
            tokens[at] = replace(token, role="measure", text=text, value=measure)
    is_sized = any(t.key in ("largest", "biggest", "smallest") or t.role in _MOVES for t in test)
    if not has(tokens, "measure") and is_sized and not has(tokens, "word"):
        tokens.append(Token("measure", (), 0, 0, "", catalogue.measure("Revenues")))
    return tokens


def _with_own_measures(test: Run) -> Run:
    """With "adjusted EBITDA", or the "backlog" of "backlog over $1 billion", as a measure.

    It is no line of the catalogue, so each company's filings are searched for it.
    """
    is_tested = has(test, "number") or any(map(_is_superlative, test))
    runs = [list(run) for names, run in groupby(test, lambda t: t.role in NAMING) if names]
    runs = [[t for t in run if not _is_verb(t, test) and stem_of(t) not in FRAMING] for run in runs]
    own = [run for run in runs if has(run, "qualifier") and has(run, "measure")]
    if not has(test, "measure"):
        own = [*filter(None, runs)][-1:]
    tokens = list(test)
    for run in own if is_tested else ():
        name = " ".join(token.text for token in run)
        concept = Concept(
            key=name, name=name, unit=run[-1].value.unit if has(run[-1:], "measure") else "usd"
        )
        tokens[tokens.index(run[0])] = Token(
            "measure", (), run[0].start, run[-1].end, name, concept
        )
        tokens = [token for token in tokens if token not in run]
    return tokens


def _asks_for_latest_period(test: Run) -> bool:
    return any(
        token.role == "latest" and any(t.key in ("period", "filing") for t in test[at + 1 : at + 3])
        for at, token in enumerate(test)
    )


def _clauses(tokens: Run) -> Iterator[list[Token]]:
    clause: list[Token] = []
    for at, token in enumerate(tokens):
        rest = tokens[at + 1 :]
        is_joint = token.key in _JOINTS and not (has(rest[:1], "number") or _is_or_more(tokens, at))
        if is_joint and has(clause, "measure") and has(rest, "measure"):
            yield clause
            clause = []
        clause.append(token)
    if has(clause, "measure"):
        yield clause


def _is_or_more(tokens: Run, at: int) -> bool:
    after = tokens[at + 1 : at + 2]
    return tokens[at].key == "or" and has(tokens[at - 1 : at], "number") and bool(_side(after))


def _condition(clause: Run) -> Condition:
    if not any(_TURNS.fullmatch(token.key) for token in clause) or has(clause, "number"):
        return _level_or_move(clause)
    # Of "from a profit to a loss", what follows "to" is the test.
    at = max((at for at, token in enumerate(clause) if token.key in ("to", "into")), default=0)
    ends = [t for t in clause[at:] if not _TURNS.fullmatch(t.key)]
    now = _level_or_move(ends if has(ends, "measure") else clause)
    return replace(now, turned=True, moved=False, limits=now.limits or (_beyond_zero(1),))


def _level_or_move(clause: Run) -> Condition:
    measures = _measures(clause)
    measure: Measure = measures[0].value
    move = next((_MOVES[token.role] for token in clause if token.role in _MOVES), 0)
    is_judged = measure.better == "lower" and has(clause, "better", "worse", "improve", "worsen")
    said = " ".join(t.text for t in clause if t is measures[0] or t.role in ("word", "spend"))
    is_loss = bool(_LOSS.search(said)) and getattr(measure, "sign", "") != "spending"
    # A larger loss, or a larger fall, is a lower figure.
    way = (move or 1) * (-1 if is_judged else 1) * (-1 if is_loss else 1)
    is_growth = "growth(" in getattr(measure, "expression", "")
    limits, side = tuple(_limits(clause, way)), _side(clause)
    ranked = next(filter(_is_superlative, clause), None)
    is_low = ranked is not None and (ranked.role in _DOWNWARD or ranked.key == "bottom")
    condition = Condition(
        measure,
        per=measures[1].value if measures[1:] else None,
        moved=bool(move or has(clause, "faster", "slower")) and not is_growth,
        limits=limits,
        order=0 if ranked is None else 1 if (way > 0) != is_low else -1,
        negated=any(token.key in DENIALS for token in clause),
    )
    if limits:
        return condition
    if condition.per and side and not (ranked or has(clause, "share", "ratio")):
        return replace(condition, per=None, less=condition.per, limits=(_beyond_zero(side),))
    sign = -1 if has(clause, "negative") else 1 if has(clause, "positive") else 0
    if sign or is_loss or (move and not ranked):
        return replace(condition, limits=(_beyond_zero(sign or way),))
    if side and not ranked:  # "higher revenue" than a year before
        return replace(condition, moved=not is_growth, limits=(_beyond_zero(side * way),))
    return condition


def _measures(clause: Run) -> list[Token]:
    """The numerator first, though "a tenth of revenue on R&D" names it last."""
    measures = list({t.value.key: t for t in clause if t.role == "measure"}.values())
    before = [t for t in clause[: clause.index(measures[0])] if t.key not in ("their", "its")]
    is_base = before and (
        before[-1].role == "share" or (before[-1].key == "of" and has(before[-2:], "number"))
    )
    return measures[::-1] if is_base else measures


def _beyond_zero(side: int) -> Limit:
    return Limit(Decimal(0), "", side)


def _limits(clause: Run, way: int) -> Iterator[Limit]:
    numbers = [token for token in clause if token.role == "number"]
    keys = [token.key for token in clause]
    if "between" in keys and len(numbers) > 1:
        low, high = (token.value for token in numbers[:2])
        scale = high.scale if low.scale == 1 and low.amount * high.scale < high.amount else 1
        yield Limit(
            low.amount * scale * way, low.unit or high.unit or "", way, True, numbers[0].text
        )
        yield Limit(high.amount * way, high.unit or "", -way, True, numbers[1].text)
    elif "digit" in keys and "double" in keys:
        yield Limit(Decimal(10 * way), "percent", way, True, "double digits")
    else:
        for token in numbers:
            at, number = clause.index(token), token.value
            before, after = clause[max(0, at - 3) : at], clause[at + 1 : at + 3]
            side = _side(before[::-1]) or _side(after) or _side(clause) or 1
            inclusive = any(t.key in _INCLUSIVE for t in (*before, *after[:1]))
            yield Limit(number.amount * way, number.unit or "", side * way, inclusive, token.text)
            if side < 0 and way < 0:  # a fall of less than a tenth is still a fall
                yield _beyond_zero(-1)


def _side(tokens: Run) -> int:
    """1 for the first word that says "above", and -1 for one that says "below"."""
    for token in (token for token in tokens if not _is_superlative(token)):
        if token.role in _UPWARD or token.key in ("over", "north", "excess", "exceeding", "+"):
            return 1
        if token.role in _DOWNWARD or token.key in ("under", "less", "south"):
            return -1
    return 0


def _is_superlative(token: Token) -> bool:
    is_ordering = token.role in (*_UPWARD, *_DOWNWARD, "rank") or token.key == "bottom"
    return is_ordering and bool(_SUPERLATIVE.fullmatch(token.key))


def _is_verb(token: Token, tokens: Run) -> bool:
    """The word straight after "companies", or after "that" or "did", is one."""
    before = tokens[: tokens.index(token)][-1:]
    opens = all(t.role == "which" or t.key in _BEFORE_A_VERB for t in before)
    return token.role == "word" and (opens or token.key.endswith(("ed", "ing")))


def _modifiers(tokens: Run) -> Iterator[str]:
    """Words that stand against a measure, as "cloud" does in "cloud revenue"."""
    for at, token in enumerate(tokens):
        leads = has(tokens[at + 1 : at + 2], "measure") and at > 0
        follows = has(tokens[at - 2 : at - 1], "measure") and tokens[at - 1].key in ("from", "in")
        is_noun = token.role == "word" and not _is_verb(token, tokens) and token.key != "digit"
        if token.role == "qualifier" or (is_noun and (leads or follows)):
            yield token.text


def _loose(clauses: Sequence[Run], conditions: Sequence[Condition]) -> Iterator[str]:
    """A comparison with something that was not read, and a line that was given no part."""
    for clause, one in zip(clauses, conditions, strict=True):
        has_mark = one.less or has(clause, "number", "year_on_year", "period", "latest")
        yield from (token.text for token in clause if token.key == "than" and not has_mark)
        is_ratio = has(clause, "number", "share", "ratio", "percent", "over") or one.order
        spare = _measures(clause)[1 + bool(one.less or is_ratio) :]
        yield from (token.text for token in spare)


def _unapplied(tokens: Run) -> Iterator[str]:
    """Those, and each further word or span of time that may be a part of the test."""
    yield from _modifiers(tokens)
    general = vocabulary().filler | {*_UNDERSTOOD}
    for at, token in enumerate(tokens):
        is_general = (
            token.key in general
            or _TURNS.fullmatch(token.key)
            or _LOSS.fullmatch(token.key)
            or stem_of(token) in FRAMING | DISCLOSING
        )
        if (
            token.role not in _READ
            or (token.role == "word" and not is_general)
            or (token.key == "net" and has(tokens[at + 1 : at + 2], "measure"))
        ):
            yield token.text
