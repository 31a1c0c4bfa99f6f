"""What is known of a figure besides its name."""

from dataclasses import dataclass

from lazarus.finance.periods import Period
from lazarus.finance.quantities import currency_of
from lazarus.values.aspects import Measure
from lazarus.values.facts import Fact, Statement


@dataclass(frozen=True)
class Wanted:
    """What is known of the figure besides its name. These favour rows, and exclude none."""

    #: "money", "per_share", "percent", "count", another unit, or "" if any will do.
    kind: str = ""
    #: None if a level and a change will do alike.
    measure: Measure | None = "level"
    statements: tuple[Statement, ...] = ()
    #: The catalogue's figure for the line's measure, for the whole company. It is a candidate too,
    #: and a column that adds up to it is a breakdown of that measure.
    whole: Fact | None = None
    #: Whether the question names a day or a period's end.
    instant: bool = False
    #: Whether it asks what was spent or paid.
    spending: bool = False
    #: The newest period on file, where the question names none.
    newest: Period | None = None
    #: The period that it names. A sentence may tell of an event within that, or since.
    period: Period | None = None


def kind_of(unit: str) -> str:
    if currency_of(unit):
        return "per_share" if unit.endswith("_per_share") else "money"
    return unit
