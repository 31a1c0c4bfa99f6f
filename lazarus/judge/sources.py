"""What can bear a figure out: a cell, a figure in a sentence, or a result worked out from those."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Literal

from lazarus.analyst.solution import Reading, Solution, Step
from lazarus.finance.periods import Period, find_periods
from lazarus.judge.wording import Terms, cue, stems, terms
from lazarus.store.view import CorpusView
from lazarus.values.answer import Citation, Value
from lazarus.values.facts import Box, Fact

Origin = Literal["statement", "table", "text", "worked"]
_LONGEST_QUOTE = 400


@dataclass(frozen=True, eq=False)
class Source:
    #: In base units.
    amount: Decimal
    unit: str | None
    origin: Origin
    #: The words that say what it is, and those around it, such as its table's title.
    label: str
    setting: str = ""
    scale: int = 1
    #: Those that it may be for; none where that is not known.
    periods: tuple[Period, ...] = ()
    #: The catalogue's name for it, where the analyst has given one.
    key: str | None = None
    #: True where it counts as positive though it is printed negative, or the other way.
    either_sign: bool = False
    is_change: bool = False
    #: True where the analyst's working or the answer's own has brought it up already.
    is_at_hand: bool = False
    #: Where it is printed.
    sha256: str = ""
    page: int = 0
    printed: str = ""
    box: Box | None = None
    fact: Fact | None = None
    #: The printed figures that it is worked out from.
    operands: tuple["Source", ...] = ()
    #: The last step of that working.
    working: str = ""

    @property
    def leaves(self) -> tuple["Source", ...]:
        return self.operands if self.origin == "worked" else (self,)

    @property
    def terms(self) -> Terms:
        return terms(self.label)

    @property
    def wider_terms(self) -> Terms:
        return terms(self.label) | terms(self.setting)

    @property
    def value(self) -> Value:
        return Value(amount=self.amount, unit=self.unit or "count")


def from_fact(fact: Fact) -> Source:
    cell, table = fact.cell, fact.table
    label = " ; ".join((*cell.parents, cell.label, cell.heading))
    stated = cell.period or _period_in(f"{cell.label} {' '.join(cell.parents)}")
    return Source(
        amount=cell.amount,
        unit=cell.unit,
        origin="statement" if table.statement else "table",
        label=label,
        setting=" ; ".join((table.title, table.lead, table.entity)),
        scale=cell.scale,
        periods=(stated,) if stated else (),
        either_sign=is_unsigned(cell.label, cell.amount),
        is_change=bool(cue("change", "up", "down").search(label)),
        sha256=fact.sha256,
        page=table.page,
        printed=cell.printed,
        box=cell.box,
        fact=fact,
    )


def from_reading(reading: Reading) -> Source:
    source = from_fact(reading.fact)
    return replace(
        source,
        amount=reading.amount,
        label=f"{source.label} ; {reading.phrase}",
        periods=(reading.period,) if reading.period else source.periods,
        key=reading.concept,
        is_at_hand=True,
        either_sign=source.either_sign or reading.amount != source.amount,
    )


def from_step(step: Step, solution: Solution) -> Source:
    names = set(re.findall(r"\w+", step.expression))
    used = [reading for reading in solution.readings if reading.name in names]
    operands = tuple(map(from_reading, used or solution.readings))
    if len(operands) == 1 and operands[0].amount == step.value.amount:
        return replace(operands[0], label=f"{operands[0].label} ; {step.label}")
    return replace(
        worked(step.value.amount, step.value.unit, operands),
        label=step.label,
        is_at_hand=True,
        working=step.expression,
        is_change=bool(cue("change", "up", "down").search(step.label)),
    )


def from_solution(solution: Solution) -> Iterator[Source]:
    yield from map(from_reading, (*solution.readings, *solution.mentions))
    for step in (*solution.parts, *solution.steps, *solution.alternatives):
        yield from_step(step, solution)


def worked(amount: Decimal, unit: str | None, operands: Iterable[Source]) -> Source:
    leaves = tuple({_place(leaf): leaf for one in operands for leaf in one.leaves}.values())
    periods = tuple(dict.fromkeys(period for leaf in leaves for period in leaf.periods))
    scaled = unit not in ("percent", "ratio", "days")
    return Source(
        amount=amount,
        unit=unit,
        origin="worked",
        label="",
        setting=" ; ".join(leaf.label for leaf in leaves),
        scale=max((leaf.scale for leaf in leaves if scaled), default=1),
        periods=periods if all(leaf.periods for leaf in leaves) else (),
        operands=leaves,
    )


def is_unsigned(label: str, amount: Decimal) -> bool:
    """Costs are printed with either sign, and a row of losses may leave its brackets out."""
    bare = re.sub(r"\([^()]*\)", "", label)
    if cue("earning").search(bare):
        return False
    return bool(terms(bare) & stems("outgoing") or (amount > 0 and cue("negative").search(bare)))


def cite(sources: Iterable[Source], corpus: CorpusView) -> tuple[Citation, ...]:
    """The printed lines that some sources rest on."""
    leaves = {_place(leaf): leaf for source in sources for leaf in source.leaves}
    citations = (_citation(leaf, corpus) for leaf in leaves.values())
    return tuple({(c.sha256, c.page, c.quote): c for c in citations}.values())


def line_of(fact: Fact, corpus: CorpusView) -> str | None:
    """The line of its page that prints a cell: of those with its digits, the most like its row."""
    digits = re.search(r"\d[\d,.]*\d|\d", fact.cell.printed)
    figure = rf"(?<![\d,.]){re.escape(digits[0])}(?![,.]?\d)" if digits else r"[-–—]|(?i:nil)"
    lines = corpus.page(fact.sha256, fact.table.page).text.splitlines()
    row = [cell.printed for cell in fact.table.cells if cell.row == fact.cell.row]
    wanted = set(" ".join((fact.cell.label, *row)).split())
    fitting = filter(re.compile(figure).search, lines)
    return min(fitting, key=lambda line: len(wanted ^ set(line.split())), default=None)


def _citation(source: Source, corpus: CorpusView) -> Citation:
    quote = (source.fact and line_of(source.fact, corpus)) or source.printed
    return Citation(
        sha256=source.sha256,
        document=corpus.filing(source.sha256).title,
        page=source.page,
        quote=quote[:_LONGEST_QUOTE],
        box=source.box,
    )


def _place(source: Source) -> tuple[object, ...]:
    return source.sha256, source.page, source.printed, source.box, source.periods


def _period_in(label: str) -> Period | None:
    """Some tables date their rows. A date with a month needs the fiscal calendar, so is left."""
    match find_periods(label) if re.search(r"\b(?:Q[1-4]|[Yy]ear|[Ff]iscal)\b", label) else ():
        case [only] if only.month is None and not only.through:
            return Period(only.year, None, only.months, only.quarter or 4)
    return None
