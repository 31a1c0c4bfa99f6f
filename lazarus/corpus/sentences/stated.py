"""A figure as one sentence states it."""

from dataclasses import dataclass
from decimal import Decimal
from typing import Literal

from lazarus.finance.periods import PeriodMention
from lazarus.finance.quantities import Quantity
from lazarus.values.aspects import Basis, Measure

Direction = Literal["up", "down"]
Bound = Literal["above", "below"]


@dataclass(frozen=True, slots=True)
class Undated:
    """What a sentence says of a figure's time where it gives no year. All unset if nothing."""

    #: 0 for an instant.
    months: int | None = None
    quarter: int | None = None
    #: 1 for "a year earlier", and -1 for "next year".
    years_back: int = 0
    quarters_back: int = 0
    #: The figure has a time of its own that could not be read, so no other may stand in for it.
    unclear: bool = False
    #: From the start of the year, however many months that is.
    to_date: bool = False
    #: The periods that a lone figure is given for: "$5 at December 31, 2024 and 2023".
    among: tuple[PeriodMention, ...] = ()


@dataclass(frozen=True, slots=True)
class StatedFigure:
    """None and "" mean that the sentence does not say."""

    #: As printed.
    quantity: Quantity
    #: With the sign that the words give it: "decreased 1.8%" is -1.8.
    amount: Decimal
    #: The quantity's; or "count" for a counted noun, or per share where the line says so.
    unit: str | None
    #: The words that name it, such as "Gaming revenue" or "stores".
    line: str
    #: The span of its own clause.
    clause: tuple[int, int]
    #: `months` is 0 for an instant.
    period: PeriodMention | None = None
    undated: Undated = Undated()
    #: The period from which a change is measured.
    compared_with: PeriodMention | None = None
    measure: Measure | None = None
    #: What a "low" or "high" is an end of: a range of levels, of growth rates and so on.
    range_of: Measure | None = None
    #: What a share is a share of: "net sales" in "12% of net sales".
    whole: str = ""
    #: Also set on the level that a move ends at, as in "rose to $5 million".
    direction: Direction | None = None
    #: "above" for "more than" or "to exceed", and "below" for "up to".
    bound: Bound | None = None
    basis: tuple[Basis, ...] = ()
    #: The figure that another is compared with: "compared with $4 million", "from $4 million".
    comparative: bool = False
    #: A cause or a part of another figure: "due to a $5 million charge", "including $2 million".
    component: bool = False

    @property
    def span(self) -> tuple[int, int]:
        return self.quantity.span
