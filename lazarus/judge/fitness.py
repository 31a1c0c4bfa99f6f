"""Whether a final figure is the one asked for, where the analyst has no figure of its own."""

import re
from collections.abc import Iterator, Sequence

from lazarus.finance.formulas import Formula
from lazarus.finance.quantities import currency_of
from lazarus.judge.case import Case
from lazarus.judge.diagnosis import place_of
from lazarus.judge.faults import Fault
from lazarus.judge.lines import keys_of
from lazarus.judge.matching import factor_between, period_agrees, same_period
from lazarus.judge.passages import weigh, weighted_share
from lazarus.judge.question import Need
from lazarus.judge.sources import Source, cite, from_fact
from lazarus.judge.traces import Trace
from lazarus.judge.wording import Terms, cue, stems, terms
from lazarus.values.facts import Fact

_ENOUGH = 0.6
#: What a question asks to be done, and what the working must then hold.
_OPERATIONS = (
    ("a difference", r"\b(?:change|increase|decrease|grow\w*|difference|decline)\b", r"-|\^"),
    ("a division", r"\b(?:percent\w*|ratio|proportion|portion|average|cagr)\b|%", r"/|avg"),
)


def misfits(final: Trace, case: Case) -> Iterator[Fault]:
    source, question = final.source, case.question
    if source is None:
        return
    said = f"{final.figure.text} ({place_of(source, case)})"
    if not factor_between(final.figure.quantity, source, unscaled=True):
        yield Fault("arithmetic", f"{said} is wrong in its last digit.", expected=source.value)
    if unmet := _unmet(source, case):
        words = " ".join(need.wording for need in unmet)
        yield Fault("wrong_line", f"Nothing ties {said} to “{words}”.", search_for=words)
    elif rival := _rival(source, case):
        message = f"Another row fits the question better than {said}: {place_of(rival, case)}."
        yield Fault("wrong_line", message, citations=cite([rival], case.corpus))
    if not _covers_periods(source, case):
        yield Fault("period", f"{said} is not for the period that was asked about.")
    if not all(_is_asked_company(leaf, case) for leaf in source.leaves):
        yield Fault("entity", f"{said} is not from the filings of the company asked about.")
    for name, wording, operator in _OPERATIONS:
        asked = re.search(wording, question.core, re.IGNORECASE)
        if asked and not _does(source, operator, terms(asked[0]) or asked[0]):
            yield Fault("arithmetic", f"The question calls for {name}, and {said} is not one.")
    if (
        cue("per_cent").search(question.core)
        and currency_of(source.unit)
        and not cue("per_cent").search(source.label)
    ):
        yield Fault("wrong_line", f"The question asks for a percentage, and {said} is an amount.")


def _does(source: Source, operator: str, word: Terms | str) -> bool:
    if source.origin == "worked":
        return bool(re.search(operator, source.working))
    if "-" in operator:
        return source.is_change or bool(cue("up", "down", "change").search(source.setting))
    return source.unit in ("percent", "ratio") or bool(set(word) & source.wider_terms)


def _words_around(source: Source, case: Case) -> Terms:
    found = frozenset().union(*(leaf.wider_terms for leaf in source.leaves))
    if source.fact or source.origin == "worked":
        found |= terms(" ".join(leaf.fact.table.section for leaf in source.leaves if leaf.fact))
    return found


def _unmet(source: Source, case: Case) -> list[Need]:
    """The words of the question that the figure's place leaves unexplained, if they are many."""
    around = _words_around(source, case)
    keys = frozenset().union(*(keys_of(leaf, case) for leaf in source.leaves))
    unmet = [n for n in case.question.needs if not (n.is_met(around) or _is_made_of(n, keys, case))]
    page = terms(
        " ".join({case.corpus.page(leaf.sha256, leaf.page).text for leaf in source.leaves})
    )
    strict = stems("basis", "narrowing") - stems("parts")
    vital = [
        n
        for n in unmet
        if not n.is_met(page) and (n.key or n.wording[:1].isupper() or terms(n.wording) & strict)
    ]
    weights = weigh(case.question.needs, case)
    # A word elsewhere on the page counts for half: it may be the heading that the figure is under.
    met = (weighted_share(weights, around) + weighted_share(weights, page)) / 2
    is_met = met >= _ENOUGH and weighted_share(weights, around) >= 0.3
    return vital or ([] if is_met or not unmet else unmet)


def _is_made_of(need: Need, keys: frozenset[str], case: Case) -> bool:
    if not need.key:
        return False
    measure = case.catalogue.measure(need.key)
    parts = {concept.key for concept in case.catalogue.expand(measure)}
    return need.key in keys or (isinstance(measure, Formula) and parts <= keys)


def _rival(source: Source, case: Case) -> Source | None:
    """A cell of the same table whose own words meet all that this one's do, and more."""
    if not (fact := source.fact):
        return None
    needs = case.question.needs

    def met(one: Source) -> set[Need]:
        return {need for need in needs if need.is_met(one.terms)}

    own = met(from_fact(fact))
    beside = (c for c in fact.table.cells if c.row == fact.cell.row or c.column == fact.cell.column)
    for other in (from_fact(Fact(fact.sha256, fact.table, cell)) for cell in beside):
        is_like = other.unit == source.unit and abs(other.amount) != abs(source.amount)
        if is_like and other.periods == source.periods and met(other) > own:
            return other
    return None


def _covers_periods(source: Source, case: Case) -> bool:
    asked = case.periods(next(iter(case.companies), None))
    if not asked:
        return True
    if source.origin != "worked":
        is_level = len(asked) > 1 and not source.is_change and len(case.question.forms) == 1
        return period_agrees(asked, source, case) and not (
            is_level and source.periods and not case.question.compares
        )
    if not source.periods:
        return all(period_agrees(asked, leaf, case) or leaf.periods for leaf in source.leaves)
    years = [period.fiscal_year for period in asked]
    within = all(
        min(years) - _reach(asked, case) <= p.fiscal_year <= max(years) for p in source.periods
    )
    return within and all(
        any(same_period(a, p, loosely=True) for p in source.periods) for a in asked
    )


def _reach(asked: Sequence[object], case: Case) -> int:
    """How many years before the first one named a working may draw on."""
    spans = re.search(r"\b(?:\d+|two|three|four|five)[\s-]years?\b", case.text, re.IGNORECASE)
    return 5 if spans else 1


def _is_asked_company(leaf: Source, case: Case) -> bool:
    filings = (filing for company in case.companies for filing in company.filings)
    return not case.companies or any(filing.sha256 == leaf.sha256 for filing in filings)
