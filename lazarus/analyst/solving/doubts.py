"""Where the figures that were found are not all that the question asked for."""

import re
from collections.abc import Iterator, Sequence

from lazarus.analyst.choosing.periods import months_of
from lazarus.analyst.names import listed, short_name
from lazarus.analyst.solving.definitions import DEFINED
from lazarus.analyst.solving.figures import Figure
from lazarus.analyst.solving.solver import Solver
from lazarus.finance.concepts import Concept
from lazarus.finance.dates import MONTH
from lazarus.finance.quantities import currency_of
from lazarus.question.request import Request
from lazarus.question.subject import OVER_TIME, Across, Line
from lazarus.retrieval.facts.index import stems_in, stems_of
from lazarus.values.facts import Fact

#: For a yes-or-no question whose answer says neither.
NO_CONCLUSION = "the conclusion is left to the reader"
_MOST_NAMES = 3
_OF_A_PART = ("market", "business", "brand", "related")
_FLOWS = {"generate", "generated", "earn", "incur", "incurred", "bring", "brought"}
_LIGHT_FLOWS = {"make", "made", "take", "took", "book", "booked"}
_FALLS_DUE = re.compile(r"(?i)matur|\bdue\b|\byears?\b(?! end)|payable|current")
_TIME = re.compile(
    rf"months?|weeks?|half|earlier|ago|prior|previous|next|first|second|third|fourth|{MONTH}",
    re.IGNORECASE,
)


def doubts_of(solver: Solver, found: Sequence[Figure], *, is_partial: bool) -> Iterator[str]:
    request = solver.request
    parts = [part for figure in found for part in figure.walk()]
    yield from _unused(request, parts)
    yield from _left_over(request, parts)
    yield from _dropped(request, found[0])
    yield from _other_kind(request, found[0])
    yield from _shape(request, found)
    yield from _other_length(request, found)
    yield from _unread_time(request, parts)
    yield from _guessed_tickers(request)
    yield from _parts_in_remarks(solver, found[0])
    if is_partial:
        yield "some of the figures that were asked for are missing"
    cells = [cell for figure in found if figure.reading for cell in _summands(figure)]
    is_repeated = len(set(cells)) < len(cells)
    if is_repeated or any(_counts_twice(part) for part in parts if len(part.parts) == 2):
        yield "one printed figure stands for two of the question's terms"
    for company in request.scope.companies:
        if filing := solver.books(company).renamed_year:
            yield (
                f"the year that ended in {filing.period_end:%B %Y} is taken to be the one meant, "
                f"though the company calls it fiscal {filing.fiscal_year}"
            )


def _unused(request: Request, parts: Sequence[Figure]) -> Iterator[str]:
    """What the asker said to use, or defined, and the working never touches."""
    labels = {part.label for part in parts} | {p.reading.phrase for p in parts if p.reading}
    lines = [
        *request.using,
        *(request.subject.lines() if request.assessment and request.subject else ()),
    ]
    for line in lines:
        if line.measure.name not in labels if line.measure else line.narrowing:
            yield f"{line.text} is not taken into account"
    cells = (part.reading.fact.cell for part in parts if part.reading)
    printed = {word for c in cells for word in re.findall(r"\w+", f"{c.label} {c.heading}".lower())}
    unread = (words for words in request.unread if words.lower() not in printed)
    yield from (f"'{words}' in the question was not understood" for words in unread)
    if sum(part.convention == DEFINED for part in parts) < len(request.definitions):
        yield "a definition in the question is not taken into account"


def _left_over(request: Request, parts: Sequence[Figure]) -> Iterator[str]:
    """Each word after the question that may bear on the figure is to be found in the working."""
    facts = [part.reading.fact for part in parts if part.reading]
    rows = (
        (f.table.title, f.cell.heading, f.cell.subject, *f.cell.parents, f.cell.label)
        for f in facts
    )
    steps = (part.label for part in parts)
    shown = stems_in(" ".join((*steps, *(text for row in rows for text in row))))
    names = {part.label for part in parts} | {p.reading.phrase for p in parts if p.reading}
    unused = [
        f"'{token.text}'"
        for token in request.leftovers
        if not (token.role == "measure" and token.value.name in names)
        if not stems_of(token.keys) <= shown
    ]
    if unused:
        yield f"the question also says {listed(unused[:_MOST_NAMES])}, which is not taken in"


def _dropped(request: Request, figure: Figure) -> Iterator[str]:
    """A word that most often narrows nothing may do so beside a line of the whole company."""
    line = request.subject
    if not isinstance(line, Line) or not line.measure or line.narrowing:
        return
    label = stems_in(figure.reading.fact.cell.label if figure.reading else figure.label)
    is_gross = isinstance(line.measure, Concept) and line.measure.statement == "cash_flow"
    for word in (word for word in line.words if word.standing == "hint"):
        is_net = (
            word.keys == ("net",) and is_gross and getattr(line.measure, "sign", "") == "spending"
        )
        if (is_net or word.keys[0] in _OF_A_PART) and not stems_of(word.keys) <= label:
            yield f"'{word.text}' in the question is not taken into account"


def _other_kind(request: Request, figure: Figure) -> Iterator[str]:
    """A word that a row need not print may still say what kind of figure is wanted."""
    line = request.subject
    if not isinstance(line, Line):
        return
    verbs = {word.keys[0] for word in line.words if not word.measure}
    is_flow = verbs & _FLOWS or (verbs & _LIGHT_FLOWS and not request.timing.instant)
    is_plain = line.measure and not line.narrowing
    is_on = figure.reading and figure.reading.fact.table.statement
    is_balance = figure.instant and currency_of(figure.unit) and (is_plain or is_on)
    if is_balance and (is_flow or line.spending):
        yield "the question speaks of a flow, and this is a balance"
    if line.says("pay", "paid") and line.says("cash") and is_on == "income":
        yield "the question speaks of cash paid, and this is the expense"


def _unread_time(request: Request, parts: Sequence[Figure]) -> Iterator[str]:
    """A word of time that is in no period and no row shows a period that was not understood."""
    cells = [part.reading.fact.cell for part in parts if part.reading]
    printed = " ".join(text for c in cells for text in (c.label, *c.parents, c.subject)).lower()
    timing, last = request.timing, parts[-1]
    is_one = not (last.since or any(cell.due for cell in cells))
    is_window = timing.trailing_days or timing.to_date or timing.count
    if is_one and (timing.vague or timing.since) and not is_window:
        yield f"'{timing.vague or 'since'}' before the date was not understood"
    periods = request.scope.periods
    if any(p.opens for p in periods) and not all(p.instant for p in parts if p.reading):
        yield "the question names the start of a period, and this is no balance"
    is_month = len(periods) == 1 and periods[0].month and not (periods[0].day or periods[0].months)
    is_flow = any(c.period and c.period.months and currency_of(c.unit) for c in cells)
    if (
        is_month
        and is_flow
        and not (timing.grain or timing.instant or timing.trailing_days or timing.to_date)
    ):
        yield "the question names a month, and this is for the period that ends in it"
    for line in request.subject.lines() if request.subject else ():
        for word in (word for word in line.words if word.standing != "aside"):
            if not word.measure and _TIME.fullmatch(word.text) and word.keys[0] not in printed:
                yield f"'{word.text}' may be part of a period, which was not understood"


def _parts_in_remarks(solver: Solver, figure: Figure) -> Iterator[str]:
    """In "I cover Europe. What were its sales?", the whole company's may not be wanted."""
    request = solver.request
    lines = request.subject.lines() if request.subject else []
    if figure.instant or not figure.period or any(line.narrowing for line in lines):
        return
    rows, revenue = (
        solver.books(request.scope.companies[0]).rows,
        solver.catalogue.measure("Revenues"),
    )
    for name in request.remark_names[:_MOST_NAMES]:
        if rows.is_part(name, revenue, figure.period):
            yield f"the question mentions {name.text}, and this is for the whole company"


def _guessed_tickers(request: Request) -> Iterator[str]:
    for company in request.scope.companies:
        if company.guessed:
            written = request.text[slice(*company.spans[0])]
            name = short_name(company.name)
            yield f"{written} is taken to be {name}, though its filings give no such ticker"


def _shape(request: Request, found: Sequence[Figure]) -> Iterator[str]:
    subject, timing = request.subject, request.timing
    lines = subject.lines() if subject else []
    is_whole = not any(line.narrowing for line in lines) and not found[0].member
    if request.each_part or (request.breakdown and is_whole):
        yield "the question speaks of segments, regions or products, and this is for them all"
    label = found[0].reading.fact.cell.label.lower() if found[0].reading else None
    cues = (cue for cue in request.part_cues if cue.role != "word" or cue.key not in (label or ""))
    if len(found) == 1 and label is not None and any(cues):
        yield "the question asks what it is made of, and this is one figure"
    if len(found) == 1 and not found[0].parts and (timing.each or timing.count or timing.against):
        cell = found[0].reading and found[0].reading.fact.cell
        if not (cell and (cell.measure in ("change", "growth") or cell.due)):
            yield "the question speaks of several periods, and this is for one"
    if request.sums and timing.count and found[1:] and isinstance(subject, Line):
        yield "the question may want these added up"
    if request.shape == "open" and request.is_undated and not any(n.spending for n in lines):
        yield "the question may ask what this is, and not how much"
    cells = [part.reading.fact.cell for part in found[0].walk() if part.reading]
    is_scheduled = any(c.due or _FALLS_DUE.search(f"{c.label} {c.heading}") for c in cells)
    if not is_scheduled and any(n.says("maturity", "due", "maturing") for n in lines):
        yield "the question speaks of what falls due, and this is no schedule"
    nodes = subject.walk() if subject else ()
    over_time = any(isinstance(node, Across) and node.operation in OVER_TIME for node in nodes)
    if over_time and request.is_undated and not found[0].company:
        yield "the question names no periods, so the last two are compared"
    if (
        request.comparison.order
        and request.shape == "figure"
        and len(found) == 1
        and not found[0].parts
        and found[0].confidence == 1
    ):
        yield "the question compares figures, and this is one"


def _counts_twice(step: Figure) -> bool:
    """One cell on both sides of a step shows that two of the asker's terms were read as one."""
    left, right = (_summands(part) for part in step.parts)
    first, second = step.parts
    is_reprinted = " / " in step.template and (first.amount, first.period) == (
        second.amount,
        second.period,
    )
    return (
        bool(left & right)
        if " + " in step.template
        else bool(left and (left == right or is_reprinted))
    )


def _summands(figure: Figure) -> set[tuple[int, object]]:
    if figure.reading:
        fact: Fact = figure.reading.fact
        return {(fact.table.page, fact.cell)}
    return set().union(*map(_summands, figure.parts)) if " + " in figure.template else set()


def _other_length(request: Request, found: Sequence[Figure]) -> Iterator[str]:
    timing, period = request.timing, found[0].period
    if found[1:] or not period or found[0].instant:
        return
    is_summed = timing.count or timing.trailing_days or request.sums
    if months_of(period) == 12 and timing.grain == "quarter" and not is_summed:
        yield "the question speaks of a quarter, and this is for a year"
    is_last_year = timing.grain == "year" and timing.latest and not request.scope.periods
    if months_of(period) < 12 and is_last_year:
        yield "the question speaks of a year, and this is for part of one"
