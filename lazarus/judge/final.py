"""The figure that an answer comes down to, held against the analyst's."""

from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal

from lazarus.analyst.solution import Solution
from lazarus.finance.quantities import currency_of
from lazarus.judge.case import Case
from lazarus.judge.diagnosis import contradiction, is_slip_of_scale
from lazarus.judge.faults import Fault
from lazarus.judge.figures import Figure
from lazarus.judge.lines import is_exact, keys_of
from lazarus.judge.lookup import Lookup
from lazarus.judge.matching import factor_between, factors, in_time, names_a_loss, same_period
from lazarus.judge.sources import Source, cite, from_step
from lazarus.judge.traces import Trace
from lazarus.judge.wording import cue, stems
from lazarus.judge.working import is_in_formula
from lazarus.judge.written import Written
from lazarus.values.answer import FindingType


def asks_for_figure(case: Case, solution: Solution | None) -> bool:
    if solution is None:
        return case.question.form == "figure"
    conclusion = solution.conclusion
    if conclusion and (conclusion.yes is not None or conclusion.winner):
        return False
    return bool(solution.parts) and not (conclusion and case.question.form == "yes_no")


def results(solution: Solution) -> list[Source]:
    """What the final figure may be: any part of the answer, under any accepted convention."""
    return [from_step(step, solution) for step in (*solution.parts, *solution.alternatives)]


def find_final(
    written: Written, traces: Sequence[Trace], expected: Sequence[Source]
) -> Trace | None:
    """By where it stands and what it is called. Being right only settles a tie."""

    def rank(trace: Trace) -> tuple[float, bool, int]:
        figure = trace.figure
        agrees = any(factor_between(figure.quantity, one, unscaled=True) for one in expected)
        leads = figure.sentence is written.sentences[0] and not written.sums
        return _salience(figure, written, expected), agrees, figure.span[0] * (-1 if leads else 1)

    return max((t for t in traces if t.status != "given"), key=rank, default=None)


def hold_against(trace: Trace, written: Written, solution: Solution) -> Trace:
    """The final figure's trace, once it has been compared with the analyst's result."""
    figure, case, expected = trace.figure, written.case, results(solution)
    if figure.denied or figure.bound:
        message = f"It does not say what the figure is, only how it stands to {figure.text}."
        return replace(trace, fault=trace.fault or Fault("incomplete", message))
    lookup = Lookup(figure, written)
    misses: list[tuple[FindingType, Source]] = []
    for source in expected:
        if factor := _factor(figure, source, written):
            if kind := _misstated(lookup, source):
                misses.append((kind, source))
            elif trace.fault and trace.fault.type == "arithmetic":
                return trace  # the right figure does not make its sum right
            else:
                return Trace(figure, source, factor, _too_coarse(figure, source, factor, solution))
    if misses:
        return Trace(figure, fault=_misstatement(lookup, *misses[0]))
    fitting = [s for s in expected if factors(figure.quantity, s, unscaled=True)]
    if fitting and (_is_about(figure, case) or is_slip_of_scale(figure, fitting[0])):
        return Trace(figure, fault=contradiction(lookup, fitting[0]))
    message = f"It does not give the {solution.parts[0].label}, which is what was asked."
    fault = Fault("incomplete", message, expected=expected[0].value, search_for=expected[0].label)
    return replace(trace, fault=trace.fault or fault)


def _salience(figure: Figure, written: Written, expected: Sequence[Source]) -> float:
    case, sentence = written.case, figure.sentence
    needs = case.question.needs
    naming = figure.terms | (figure.wider_terms if not figure.terms else frozenset())
    score = 2 * sum(need.is_met(naming) for need in needs) / max(len(needs), 1)
    score += 1.5 * bool(
        figure.keys & {mention.measure.key for mention in case.question.mentions[:1]}
    )
    score += 5 * bool(cue("answering").search(f"{figure.label[-40:]}"))
    score += 1.5 * (sentence in written.key_sentences)
    score -= 6 * (written.is_operand(figure) or is_in_formula(figure))
    score -= (
        2
        * figure.may_be_earlier
        * (not figure.is_change and bool(figure.label.strip()) and len(figure.label) < 30)
    )
    asked = [period.fiscal_year for period in case.periods(None)]
    claimed = [mention.through or mention.year for mention in figure.periods]
    score -= 1.5 * bool(asked and claimed and max(asked) > max(claimed))
    if expected:
        score += 4 * any(
            factors(figure.quantity, one, unscaled=True)
            and (figure.quantity.scale == 1 or one.unit == "count" or currency_of(one.unit))
            for one in expected[:1]
        )
    return score


def _is_about(figure: Figure, case: Case) -> bool:
    """Whether it is offered as what was asked, and not as some other figure."""
    own = figure.terms - case.company_terms - stems("working", "neutral")
    asked = {mention.measure.key for mention in case.question.mentions}
    return not own or bool(figure.keys & asked or own & case.question.terms)


def _factor(figure: Figure, source: Source, written: Written) -> Decimal | None:
    """The final figure must state its scale, unless it is a bare reply in the scale asked for."""
    quantity, case = figure.quantity, written.case
    if not case.settings.unit_aware:
        return factor_between(quantity.scaled(1), source, unscaled=True)
    is_alone = len(written.text.split()) <= 2
    if case.question.scale and quantity.scale == 1 and (quantity.unit is None or is_alone):
        source = replace(source, scale=case.question.scale)
        return factor_between(quantity, source, unscaled=True)
    return factor_between(quantity, source, unscaled=False)


def _misstated(lookup: Lookup, source: Source) -> FindingType | None:
    """How a figure of the right size may still be said wrongly."""
    figure, case, owner = lookup.figure, lookup.written.case, lookup.owner
    if not _has_sign_of(figure, source):
        return "sign"
    if not _is_dated_as(lookup, source):
        return "period"
    is_asked = owner is None or any(owner.name == company.name for company in case.companies)
    if not (is_asked and lookup.is_owners(source)):
        return "entity"
    return "wrong_line" if _is_misnamed(figure, source, case) else None


def _is_misnamed(figure: Figure, source: Source, case: Case) -> bool:
    known = case.question.terms | source.terms
    if any(
        figure.terms & stems(role) and not known & stems(role) for role in ("basis", "narrowing")
    ):
        return True
    related = case.keys_in(case.text) | keys_of(source, case)
    unexplained = figure.terms - case.company_terms - stems("neutral") - known
    return is_exact(figure, case) and not figure.keys & related and bool(unexplained)


def _has_sign_of(figure: Figure, source: Source) -> bool:
    written, amount = figure.quantity.amount, source.amount
    if written < 0:  # a figure may be copied with the brackets that the page prints
        is_copied = source.fact and source.fact.cell.amount < 0 and "(" in figure.text
        return amount < 0 or bool(is_copied)
    if not (written and amount):
        return True
    if figure.polarity < 0:
        return amount < 0 or source.either_sign or names_a_loss(source)
    if amount < 0 and not figure.polarity:
        return figure.quantity.bracketed or bool(cue("down").search(figure.sentence.text))
    return amount > 0


def _is_dated_as(lookup: Lookup, source: Source) -> bool:
    """A result is for the last of its periods, or for the whole run of them."""
    if not (lookup.periods and source.periods):
        return True
    asked = lookup.written.case.periods(lookup.company)
    first, last = min(lookup.periods, key=in_time), max(lookup.periods, key=in_time)
    known = (*source.periods, *asked)
    if not all(any(same_period(c, p) or same_period(p, c) for p in known) for c in (first, last)):
        return False
    latest = max(map(in_time, source.periods))
    return latest in map(in_time, lookup.periods) or (
        source.origin == "worked" and in_time(last) > latest
    )


def _misstatement(lookup: Lookup, kind: FindingType, source: Source) -> Fault:
    if kind == "sign":
        return contradiction(lookup, source, kind)
    what = {"period": "period", "entity": "company"}.get(kind, "line")
    message = f"{lookup.figure.text} is the figure asked for, but it is given to another {what}."
    citations = cite([source], lookup.written.case.corpus)
    return Fault(kind, message, contradicts=True, expected=source.value, citations=citations)


def _too_coarse(
    figure: Figure, source: Source, factor: Decimal, solution: Solution
) -> Fault | None:
    """ "$2 billion" is true of $1,577 million, and is no answer."""
    step, error = (
        figure.quantity.precision * factor,
        abs(abs(source.amount) - abs(figure.quantity.amount * factor)),
    )
    asked = None
    if solution.decimals is not None or solution.scale:
        asked = Decimal(solution.scale or 1).scaleb(-(solution.decimals or 0))
    if asked is not None and error * 2 <= asked and (solution.decimals is not None or step < asked):
        return None
    shown = (abs(figure.quantity.amount) / figure.quantity.precision).adjusted() + 1
    needed = 2 if asked is None or step <= asked else 4
    if shown >= needed or error * 1000 <= abs(source.amount) / 2:
        return None
    message = f"{figure.text} is rounded too far to be the answer."
    return Fault("incomplete", message, expected=source.value)
