"""The choice between the grammar's answer, the second reading's best facts, and no answer."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from lazarus.analyst.choosing.rows import row_name
from lazarus.analyst.rereading.overlap import near_figure
from lazarus.analyst.rereading.second_reading import SecondReading
from lazarus.analyst.solving.cases import Findings, in_unit
from lazarus.analyst.solving.doubts import doubts_of
from lazarus.analyst.solving.figures import Figure, NoFigureError
from lazarus.analyst.solving.solver import Solver
from lazarus.finance.formulas import Formula
from lazarus.question.request import Request
from lazarus.question.subject import Arithmetic, Group
from lazarus.retrieval.facts.index import NEUTRAL, stems_in
from lazarus.retrieval.facts.ranker import RankedFact, agree, score_of, scored
from lazarus.retrieval.facts.signals import Features

#: The first reading's answer is withheld below `UNLIKELY`. Another fact is given from `LIKELY`.
UNLIKELY, LIKELY = 0.15, 0.3
_MOST_OPTIONS, _WIDEST_GAP, _CLOSE = 6, 7, 0.1
_QUOTED = 220
_BRACKETED = re.compile(r" ?\(.*\)")

Outcome = Findings | NoFigureError


@dataclass(frozen=True)
class Option:
    features: Features
    #: None for the first reading's answer, where the second has no fact with its value.
    ranked: RankedFact | None = None
    is_first: bool = False
    chance: float = 0


def reconsidered(first: Outcome, solver: Solver) -> Outcome:
    """The same; or another figure, in doubt; or an error, if none is likely enough."""
    second = SecondReading(solver.request, solver.books(solver.request.scope.companies[0]).rows)
    found = scored(second.candidates(), "question")
    listed = _with_chances(options(first, second, found)) if found else []
    if listed and _may_replace(listed[0]):
        figures = (in_unit(_figure(second, listed[0], listed), solver.request),)
        return Findings(figures, doubts=tuple(doubts_of(solver, figures, is_partial=False)))
    is_printed = isinstance(first, Findings) and all(each.reading for each in first.figures)
    if is_printed and any(option.is_first and option.chance < UNLIKELY for option in listed):
        nearest = [option.ranked for option in listed if option.ranked]
        return second.rows.refusal(second.line, second.period, nearest)
    return first


def is_open(first: Outcome, request: Request) -> bool:
    """Whether one printed figure could be the answer, and the first reading is in doubt."""
    timing, is_list = request.timing, isinstance(request.subject, Group) and request.subject.whole
    is_one = request.shape in ("figure", "open") and len(request.scope.companies) == 1
    if not is_one or request.each_part or request.part_cues or timing.each or timing.count:
        return False
    if isinstance(first, NoFigureError):
        # The figure was found, and is in another currency or has no meaning for the company.
        return first.reason != "premise_unsupported"
    is_settled = not first.doubts and all(figure.is_clear for figure in first.figures)
    is_series = len({figure.period for figure in first.figures}) > 1 and request.scope.periods[1:]
    return not (is_settled or is_series or (first.figures[1:] and not is_list))


def options(first: Outcome, second: SecondReading, found: Sequence[RankedFact]) -> list[Option]:
    """The best print of each of the best values, and the first reading's answer among them."""
    prints: dict[object, list[RankedFact]] = {}
    for each in (each for each in found if each.score > found[0].score - _WIDEST_GAP):
        prints.setdefault((each.fact.cell.unit, abs(each.fact.cell.amount)), []).append(each)
    best = list(prints.values())[:_MOST_OPTIONS]
    relevance, passages = second.rows.ranker.relevance, [_passage(same[0]) for same in best]
    logits = (relevance and relevance(_query(second.request), passages)) or [0] * len(best)
    asked, answered = _of_question(second), _of_first(first)
    listed = []
    for same, logit in zip(best, logits, strict=True):
        is_first = isinstance(first, Findings) and _gives(first.figures, same[0])
        own = {
            "bias": 1,
            "second_score": math.log(sum(math.exp(each.score) for each in same)) / 2,
            "second_gap": (found[0].score - same[0].score) / 2,
            "relevance": logit / 5,
            "relevance_gap": (max(logits) - logit) / 5,
        }
        side = {f"agreed_{name}": value for name, value in answered.items()}
        rival = {f"against_{first.reason if isinstance(first, NoFigureError) else 'answer'}": 1}
        rival |= {f"lacks_{term.standing}": 1 for term in same[0].match.missing}
        listed.append(Option(own | asked | (side if is_first else rival), same[0], is_first))
    if isinstance(first, Findings) and not any(option.is_first for option in listed):
        alone = {f"alone_{name}": value for name, value in answered.items()}
        listed.append(Option(alone, is_first=True))
    return listed


def is_alike(one: Option, other: Option) -> bool:
    if one.is_first or other.is_first or not (one.ranked and other.ranked):
        return one.is_first and other.is_first
    return agree(one.ranked.fact.cell, other.ranked.fact.cell)


def _with_chances(listed: Sequence[Option]) -> list[Option]:
    """The likeliest first. "None of these" has a score of zero."""
    odds = [math.exp(min(score_of(option.features, "arbiter"), 50)) for option in listed]
    shares = [(share / (1 + sum(odds)), option) for share, option in zip(odds, listed, strict=True)]
    return [
        replace(option, chance=sum(share for share, other in shares if is_alike(option, other)))
        for _, option in sorted(shares, key=lambda pair: -pair[0])
    ]


def _may_replace(option: Option) -> bool:
    """No answer, however well it ranks: another part's or unit's figure, or one of other words."""
    if option.is_first or option.chance < LIKELY or not option.ranked:
        return False
    features = option.ranked.match.features
    is_other = "unasked_unit" in features or "lacks_name" in option.features
    return bool(features.get("share_beside")) and not is_other


def _figure(second: SecondReading, option: Option, listed: Sequence[Option] = ()) -> Figure:
    """Under the filing's own name for it, since the question's words were never parsed."""
    assert option.ranked
    fact = option.ranked.fact
    figure = second.rows.printed(fact, replace(second.line, measure=None), second.period)
    name = _BRACKETED.sub("", fact.cell.label).strip(" :")
    figure = replace(
        figure,
        label=f"'{name if stems_in(name) - NEUTRAL else row_name(fact)}'",
        period=fact.cell.period,
        confidence=option.chance,
        rivals=_rivals(second, option, listed),
    )
    if option.ranked.row.in_sentence and len(fact.table.lead) <= 2 * _QUOTED:
        figure = figure.noted(f'The filing says: "{fact.table.lead}"')
    place = f"'{row_name(fact)}' on page {fact.table.page}"
    return figure.doubted(f"{place} is only the nearest to the question's words")


def _rivals(second: SecondReading, chosen: Option, listed: Sequence[Option]) -> tuple[Figure, ...]:
    close = (o for o in listed if o.ranked and o.chance >= _CLOSE and not is_alike(o, chosen))
    return tuple(_figure(second, option) for option in close)


def _gives(figures: Sequence[Figure], ranked: RankedFact) -> bool:
    figure, cell = figures[0], ranked.fact.cell
    if figure.reading:
        return len(figures) == 1 and agree(figure.reading.fact.cell, cell)
    is_near = abs(abs(cell.amount) - abs(figure.amount)) <= abs(figure.amount) / 200
    return len(figures) == 1 and cell.unit == figure.unit and is_near


def _of_first(first: Outcome) -> Features:
    if isinstance(first, NoFigureError):
        return {}
    parts = [part for figure in first.figures for part in figure.walk()]
    return {
        "answer": 1,
        "confidence": min(part.confidence for part in parts),
        "doubts": math.log(len(first.doubts) + sum(len(part.doubts) for part in parts)),
        "worked": not first.figures[0].reading,
        "listed": len(first.figures) > 1,
    }


def _of_question(second: SecondReading) -> Features:
    """What makes it likelier, or less so, that any one printed figure is the answer."""
    request = second.request
    nodes = list(request.subject.walk()) if request.subject else []
    lines = request.subject.lines() if request.subject else []
    words = sum(word.standing not in ("aside", "hint") for word in second.line.words)
    return {
        "arithmetic": any(isinstance(n, Arithmetic) and n.operator != "%" for n in nodes),
        "defined": bool(request.definitions or request.using),
        "formula": any(isinstance(line.measure, Formula) for line in lines),
        "list": any(isinstance(node, Group) for node in nodes),
        "several_periods": len(request.scope.periods) > 1,
        "no_report": not second.rows.ledger.has_report(second.period),
        "words": math.log1p(words) - 1.2,
    }


def _query(request: Request) -> str:
    """A company's name would only favour the sentences that happen to have it."""
    text = request.focus
    for start, end in sorted(request.scope.companies[0].spans, reverse=True):
        if name := text[start:end].strip():
            owner = "'s" * name.endswith(("'s", "s'"))
            text = f"{text[:start]}the company{owner}{text[end:]}"
    return " ".join(text.split())


def _passage(ranked: RankedFact) -> str:
    cell, table = ranked.fact.cell, ranked.fact.table
    if ranked.row.in_sentence:
        return f"{cell.label[:100]}: {cell.printed}. {near_figure(ranked, _QUOTED, _QUOTED)}"
    line = ", ".join(filter(None, (cell.subject, *cell.parents[-2:], cell.label)))
    text = f"{(table.title or table.lead)[:100]}. {line} {cell.heading[:80]} was {cell.printed}."
    return " ".join(text.split())
