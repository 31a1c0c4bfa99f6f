"""What a figure is, apart from its value. Facts, requests and claims all use this one type."""

from dataclasses import dataclass, field
from typing import Literal, get_args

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
    "previously_reported",
    "before_split",
    "guidance",
    "undiscounted",
    "average",
    "translated",
]
#: What a positive amount is: income, a gain or cash received; or an expense, a loss or cash paid.
Sense = Literal["inflow", "outflow"]

Aspect = Literal["period", "unit", "scale", "sign", "measure", "basis", "members"]
#: Where an aspect was read. "heading" is the column's, "caption" the title, lead or corner, "note"
#: another place in the filing, and "default" means that nothing qualifies the figure.
Origin = Literal[
    "tag", "figure", "row", "heading", "caption", "statement", "note", "arithmetic", "default"
]
_ASPECTS: tuple[Aspect, ...] = get_args(Aspect)
_ORIGINS: dict[str, Origin] = {origin[0]: origin for origin in get_args(Origin)}


def with_origins(packed: str = "", **origins: Origin | None) -> str:
    """A `read_from` string with these aspects' origins set: a letter each, "-" for unknown."""
    letters = list(packed.ljust(len(_ASPECTS), "-"))
    for aspect, origin in origins.items():
        letters[_ASPECTS.index(aspect)] = origin[0] if origin else "-"
    return "".join(letters)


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
    #: As `with_origins` packs it. Two readings of one figure are equal whatever their origins.
    read_from: str = field(default="", compare=False)

    def origin(self, aspect: Aspect) -> Origin | None:
        """Where the aspect was read, or None if that is not recorded."""
        index = _ASPECTS.index(aspect)
        return _ORIGINS.get(self.read_from[index : index + 1])
