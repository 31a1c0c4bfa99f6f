"""What a figure is, apart from its value. Facts, requests and claims all use this one type."""

from dataclasses import dataclass
from typing import Literal

from lazarus.finance.periods import Period

#: `change` is a difference, `growth` a rate of change, and `share` a part of a whole in percent.
#: `low` and `high` are the ends of a range.
Measure = Literal["level", "change", "growth", "share", "low", "high"]
#: Each way in which a figure departs from "as reported".
Basis = Literal[
    "adjusted",
    "constant_currency",
    "pre_tax",
    "after_tax",
    "pro_forma",
    "restated",
    "before_split",
    "guidance",
    "undiscounted",
    "average",
    "translated",
]


@dataclass(frozen=True, slots=True)
class Aspects:
    """None means unknown, and unknown agrees with nothing: it neither verifies nor contradicts."""

    #: "" for the consolidated registrant; else a co-registrant, parent, guarantor or investee.
    entity: str | None = None
    #: The row with the headings above it, or the clause.
    line: str | None = None
    #: () for the whole; else the segment, product, region, class or property.
    members: tuple[str, ...] | None = None
    period: Period | None = None
    #: The fiscal year in which an amount falls due. That is no reporting period.
    due: int | None = None
    unit: str | None = None
    measure: Measure | None = None
    #: () for as reported.
    basis: tuple[Basis, ...] | None = None
