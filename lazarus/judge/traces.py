"""What became of one figure of an answer."""

from dataclasses import dataclass
from decimal import Decimal

from lazarus.judge.faults import Fault
from lazarus.judge.figures import Figure
from lazarus.judge.sources import Source
from lazarus.values.answer import ClaimStatus


@dataclass(frozen=True, eq=False)
class Trace:
    figure: Figure
    #: What bears it out. None for a number that the question or a convention gives.
    source: Source | None = None
    #: What turns the figure as written into the source's unit.
    factor: Decimal = Decimal(1)
    fault: Fault | None = None

    @property
    def status(self) -> ClaimStatus:
        if self.fault:
            return "contradicted" if self.fault.contradicts else "unsupported"
        if self.source is None:
            return "given"
        return "derived" if self.source.origin == "worked" else "printed"

    @property
    def stated(self) -> Decimal:
        """As the answer rounds it, in the source's unit."""
        return self.figure.quantity.amount * self.factor
