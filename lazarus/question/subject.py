"""What a question asks for: lines, and the operations and arithmetic over them."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Literal

from lazarus.finance.catalogue import Measure
from lazarus.finance.periods import PeriodMention
from lazarus.text.words import Key
from lazarus.values.search import CompanyMention

#: "excess" is how much the first is above the second, and "shortfall" how much below.
Operation = Literal[
    "change", "growth", "cagr", "average", "total", "difference", "excess", "shortfall", "ratio",
    "margin", "share",
]  # fmt: skip
OVER_TIME = frozenset({"change", "growth", "cagr"})
#: Where a word stands, which shows how likely it is to narrow the line:
#: a `name` ("Europe", "adjusted"), in the `head` noun phrase, `attached` to that by a preposition,
#: the `verb`, in an `aside` of its own, or a `hint` such as "total" that narrows nothing.
Standing = Literal["name", "head", "attached", "verb", "aside", "hint"]


@dataclass(frozen=True, slots=True)
class Wording:
    """A word of a line, or a phrase of it that the catalogue knows."""

    text: str
    keys: Key
    standing: Standing
    span: tuple[int, int] = (0, 0)
    measure: Measure | None = None
    #: Whether it says on what basis a figure is given, as "adjusted" does.
    is_basis: bool = False


@dataclass(frozen=True, kw_only=True)
class Node:
    """Where it names no period or company, it takes those of the node above."""

    periods: tuple[PeriodMention, ...] = ()
    companies: tuple[CompanyMention, ...] = ()
    parts: tuple["Node", ...] = ()
    #: All of its words as one line, where a filing might print a row of that name.
    whole: "Line | None" = None

    def walk(self) -> Iterator["Node"]:
        yield self
        for part in self.parts:
            yield from part.walk()

    def lines(self) -> list["Line"]:
        return [node for node in self.walk() if isinstance(node, Line)]


@dataclass(frozen=True, kw_only=True)
class Line(Node):
    """Free text that names a figure. Ranking decides which."""

    words: tuple[Wording, ...] = ()
    #: The catalogue's entry for its head noun, if it has one.
    measure: Measure | None = None
    #: The balance at the start of the period, and not at its end.
    opening: bool = False
    #: Something spent or paid, which is given as a positive amount.
    spending: bool = False
    #: Its current and its long-term part together.
    both_terms: bool = False
    #: The year in which it falls due.
    due: int | None = None
    excluded: tuple["Line", ...] = ()
    included: tuple["Line", ...] = ()
    #: A neighbour whose measure or qualifier it may share, as in "iPhone and Mac sales".
    beside: "Line | None" = None

    @staticmethod
    def of(measure: Measure, qualifiers: tuple[Wording, ...] = ()) -> "Line":
        named = Wording(measure.name, tuple(measure.name.lower().split()), "head", measure=measure)
        return Line(words=(*qualifiers, named), measure=measure)

    @property
    def qualifiers(self) -> tuple[Wording, ...]:
        """The words that may narrow its measure."""
        return tuple(
            word
            for word in self.words
            if word.standing != "hint" and not (word.measure and word.measure is self.measure)
        )

    @property
    def narrowing(self) -> tuple[Wording, ...]:
        """Those of its qualifiers that stand where a segment's or a product's name would."""
        return tuple(w for w in self.qualifiers if w.standing in ("name", "head", "attached"))

    @property
    def text(self) -> str:
        said = [word for word in self.words if word.standing in ("name", "head", "attached")]
        # An alias may stand for several words, which then share its place and its text.
        return " ".join(
            text for _, text in dict.fromkeys((w.span, w.text) for w in said or self.words)
        )

    @property
    def identity(self) -> Key:
        """What a definition of it is filed under."""
        keys = tuple(key for word in self.narrowing for key in word.keys)
        return (*keys, self.measure.key) if self.measure else keys

    def with_riders(self, lines: tuple["Line", ...], *, excluded: bool) -> "Line":
        if excluded:
            return replace(self, excluded=(*self.excluded, *lines))
        return replace(self, included=(*self.included, *lines))

    def says(self, *keys: str) -> bool:
        return any(key in keys for word in self.words for key in word.keys)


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

    @property
    def shares_a_noun(self) -> bool:
        """Whether a word follows the last line that may be all of theirs: "a and b write-down"."""
        last = self.lines()[-1:]
        return any(line.measure and line.words[-1].standing == "attached" for line in last)


@dataclass(frozen=True, kw_only=True)
class Across(Node):
    """An operation over the lines, periods or companies of its one part."""

    operation: Operation
    #: As in "three-year average".
    years: int | None = None


def each_line(node: Node, change: Callable[[Line], Line]) -> Node:
    if isinstance(node, Line):
        return change(node)
    parts = tuple(each_line(part, change) for part in node.parts)
    return replace(node, parts=parts, whole=node.whole and change(node.whole))
