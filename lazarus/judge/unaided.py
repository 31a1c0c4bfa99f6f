"""A yes, a no or a pick, checked by the answer's own figures where the analyst has no view."""

import re
from collections.abc import Iterator
from itertools import permutations

from lazarus.judge.arithmetic import is_before
from lazarus.judge.conclusions import asked_move, yes_or_no
from lazarus.judge.exam import Exam
from lazarus.judge.faults import Fault
from lazarus.judge.grounding import own_words
from lazarus.judge.lines import keys_of
from lazarus.judge.matching import period_agrees
from lazarus.judge.passages import weighted_share
from lazarus.judge.sources import Source, cite, from_fact
from lazarus.judge.traces import Trace
from lazarus.judge.wording import Terms, cue, terms
from lazarus.values.facts import Cell, Fact

_ABOUT = 0.5
_RANKS = ("highest", "lowest", "higher", "lower")
_TOTAL = re.compile(r"(?i)\b(?:total|consolidated|reconcil\w+|eliminations?|worldwide|firm)\b")


def is_shown_by_figures(exam: Exam) -> bool:
    """Whether the question is one that figures settle: which way, or which is the most."""
    form = exam.case.question.form
    return _ranks(exam) or (form == "yes_no" and bool(asked_move(exam)))


def figures_show_it(exam: Exam) -> Iterator[Fault]:
    return _pick_is_shown(exam) if _ranks(exam) else _move_is_shown(exam)


def _ranks(exam: Exam) -> bool:
    question = exam.case.question
    is_outlier = question.form == "yes_no" and re.search(
        r"than (?:the |any |all )?other", question.core
    )
    return question.form == "pick" or bool(is_outlier and yes_or_no(exam))


def _move_is_shown(exam: Exam) -> Iterator[Fault]:
    said, moves = yes_or_no(exam), set(_moves(exam))
    if said is None:
        yield Fault("incomplete", "It does not say yes or no.")
    elif not any((move == asked_move(exam)) == said for move in moves):
        yield Fault("unsupported", "Its figures do not show the move that it concludes.")


def _moves(exam: Exam) -> Iterator[int]:
    """Which way the answer's figures on the subject go: between periods, or as printed."""
    case = exam.case
    asked = case.periods(next(iter(case.companies), None))
    traces = [trace for trace in exam.traces if _is_on_subject(trace, exam)]
    sources = [trace.source for trace in traces if trace.source]
    is_pace = bool(cue("pacing").search(case.question.core))
    for source in sources:
        if (
            source.is_change
            and not (is_pace or source.either_sign)
            and period_agrees(asked, source, case)
        ):
            yield 1 if source.amount > 0 else -1
    for first, second in permutations(traces, 2):
        one, other = first.source, second.source
        if (
            one
            and other
            and one.unit == other.unit
            and first.figure.is_change == second.figure.is_change == is_pace
        ):
            is_alike = (
                one.terms & other.terms
                or keys_of(one, case) & keys_of(other, case)
                or one.origin == "worked"
            )
            if is_alike and _comes_before(first, second) and period_agrees(asked, other, case):
                yield (other.amount > one.amount) - (other.amount < one.amount)


def _comes_before(first: Trace, second: Trace) -> bool:
    if (
        first.source
        and second.source
        and (order := is_before(first.source, second.source)) is not None
    ):
        return order
    years = [max((p.year for p in t.figure.periods), default=0) for t in (first, second)]
    return 0 < years[0] < years[1]


def _is_on_subject(trace: Trace, exam: Exam) -> bool:
    if trace.source is None or trace.fault:
        return False
    found = trace.source.wider_terms | trace.figure.terms
    needs = [n for n in exam.case.question.needs if not cue(*_RANKS).fullmatch(n.wording)]
    return weighted_share(dict.fromkeys(needs, 1.0), found) >= _ABOUT


def _pick_is_shown(exam: Exam) -> Iterator[Fault]:
    """The figure of the one picked must be the extreme of the cells that stand beside it."""
    wanted = cue("highest", "lowest", "higher", "lower").search(exam.case.question.core)
    sign = 1 if wanted and cue("highest", "higher").fullmatch(wanted[0]) else -1
    ranking = cue("highest", "lowest", "higher", "lower")
    sentence = next((s for s in exam.written.key_sentences if ranking.search(s.text)), None)
    names = own_words(sentence, exam) if sentence else frozenset()
    named = [t for t in exam.traces if t.source and not t.fault and t.figure.sentence is sentence]
    named += (
        t
        for t in exam.traces
        if t.source
        and not t.fault
        and t.figure.terms
        and t.figure.terms - exam.case.question.terms <= names
        and t.figure.terms & names
    )
    for trace in named[:1]:
        if trace.source and (rivals := _rivals(trace, names, exam)):
            best = max(rivals, key=lambda rival: rival.amount * sign)
            if best.amount * sign > trace.source.amount * sign:
                message = f"{trace.figure.text} is outdone by another figure of its kind."
                yield Fault("wrong_line", message, citations=cite([best], exam.case.corpus))
            return
    yield Fault("unsupported", "It gives no figures from which its pick could be confirmed.")


def _rivals(trace: Trace, names: Terms, exam: Exam) -> list[Source]:
    """Cells that differ from the picked one only in the part of their label that names it."""
    source = trace.source
    fact = source.fact if source else None
    if not (source and fact and _is_on_subject(trace, exam)):
        return []
    own = _descriptor(fact.cell)
    naming = max(range(len(own)), key=lambda part: len(terms(own[part]) & names))
    if not terms(own[naming]) & names:
        return []
    tables = (t for t in exam.case.corpus.tables(fact.sha256) if t.page == fact.table.page)
    return [
        from_fact(Fact(fact.sha256, table, cell))
        for table in tables
        if table is fact.table or (naming == 2 and table.title == fact.table.title)
        for cell in table.cells
        if (cell.unit, cell.period) == (fact.cell.unit, fact.cell.period)
        and (other := _descriptor(cell))[naming] != own[naming]
        and all(other[part] == own[part] for part in range(len(own)) if part != naming)
        and not _TOTAL.search(other[naming])
    ]


def _descriptor(cell: Cell) -> tuple[str, str, str]:
    return " ".join(cell.parents), cell.label, cell.heading
