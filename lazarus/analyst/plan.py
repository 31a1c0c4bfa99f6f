"""What a question asks for, before any figure is looked up."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from decimal import Decimal
from typing import Literal

from lazarus.finance.catalogue import Measure
from lazarus.finance.formulas import Assessment
from lazarus.finance.periods import PeriodMention
from lazarus.text.words import Key
from lazarus.values.search import CompanyMention

#: "excess" is how much the first is above the second, and "shortfall" how much below.
Operation = Literal[
    "change", "growth", "cagr", "average", "total", "difference", "excess", "shortfall", "ratio",
    "margin", "share",
]  # fmt: skip
OVER_TIME = frozenset({"change", "growth", "cagr"})
#: The roles of words that compare, and of those that name a way to break a company down.
COMPARING = frozenset({"higher", "lower", "better", "worse", "faster", "slower"})
BREAKDOWNS = frozenset({"by_segment", "by_region", "by_product"})


@dataclass(frozen=True, kw_only=True)
class Node:
    """Where it names no period or company, it takes those of the node above."""

    periods: tuple[PeriodMention, ...] = ()
    companies: tuple[CompanyMention, ...] = ()
    parts: tuple["Node", ...] = ()

    def walk(self) -> Iterator["Node"]:
        yield self
        for part in self.parts:
            yield from part.walk()

    def lines(self) -> list["Line"]:
        return [node for node in self.walk() if isinstance(node, Line)]


@dataclass(frozen=True, kw_only=True)
class Line(Node):
    """A concept, a formula, or a row to be found by its label."""

    text: str = ""
    measure: Measure | None = None
    #: The words that named the measure.
    named: Key = ()
    #: Its other words. Each must be found in the filing beside the figure.
    words: Key = ()
    #: Those of `words` that may be mere chatter, so can be left out with a doubt.
    loose: Key = ()
    #: Words that only help to choose between rows.
    hints: Key = ()
    #: The roles of the words around it, such as "opening" and "spend".
    roles: frozenset[str] = frozenset()
    excluded: tuple["Line", ...] = ()
    included: tuple["Line", ...] = ()
    #: A neighbour whose measure or qualifier it may share, as in "iPhone and Mac sales".
    beside: "Line | None" = None

    @property
    def identity(self) -> Key:
        """What a definition of it is filed under."""
        return (*self.words, self.measure.key) if self.measure else self.words


@dataclass(frozen=True, kw_only=True)
class Number(Node):
    amount: Decimal
    #: "" for a bare number.
    unit: str = ""


@dataclass(frozen=True, kw_only=True)
class Arithmetic(Node):
    """Two parts and one of + - * /, or % for the first as a percentage of the second."""

    operator: str


@dataclass(frozen=True, kw_only=True)
class Group(Node):
    """Things listed side by side. Inside arithmetic they stand for their sum."""


@dataclass(frozen=True, kw_only=True)
class Across(Node):
    """An operation over the lines, periods or companies of its one part."""

    operation: Operation
    #: As in "three-year average".
    years: int | None = None


@dataclass(frozen=True, kw_only=True)
class Defined(Node):
    """A name, and the asker's own formula for it: its two parts."""


def each_line(node: Node, change: Callable[[Line], Line]) -> Node:
    if isinstance(node, Line):
        return change(node)
    if isinstance(node, Defined):
        return node
    return replace(node, parts=tuple(each_line(part, change) for part in node.parts))


@dataclass(frozen=True)
class Style:
    """The form that the answer's figure is to take."""

    unit: str | None = None
    scale: int | None = None
    decimals: int | None = None
    #: Whether the asker wrote "2019", and not "FY2019".
    bare_years: bool = False


@dataclass(frozen=True)
class Plan:
    #: None where only an assessment is asked for.
    subject: Node | None
    #: The periods and companies of any line that names none.
    periods: tuple[PeriodMention, ...]
    companies: tuple[CompanyMention, ...]
    #: The role of every word in the question, which shows the kind of answer that is wanted.
    roles: frozenset[str]
    definitions: Mapping[Key, Node] = field(default_factory=dict)
    #: Lines that a standard formula is to be worked out with.
    using: tuple[Line, ...] = ()
    #: "average" or "closing", where the asker chose the balances for a standard formula.
    basis: str = ""
    assessment: Assessment | None = None
    #: The year of the filing to read from, and the forms to prefer.
    source: PeriodMention | None = None
    forms: tuple[str, ...] = ()
    #: How far a figure may move and still count as steady, in percentage points.
    tolerance: Decimal | None = None
    style: Style = Style()
    unexplained: tuple[str, ...] = ()
