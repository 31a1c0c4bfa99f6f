"""All that the checks look at."""

from dataclasses import dataclass
from functools import cached_property

from lazarus.analyst.solution import Solution
from lazarus.judge.case import Case
from lazarus.judge.sources import Source
from lazarus.judge.traces import Trace
from lazarus.judge.written import Written
from lazarus.values.answer import Proposal


@dataclass(frozen=True, eq=False)
class Exam:
    case: Case
    proposal: Proposal
    written: Written
    #: The analyst's answer to the question, where it has one that passes its own checks.
    solution: Solution | None
    traces: tuple[Trace, ...]
    #: The figure that the answer comes down to, where the question asks for one.
    final: Trace | None
    #: Whether the answer is the analyst's own, word for word.
    is_own: bool = False
    #: Whether it is the filing's own sentences, as `builtin` answers a prose question.
    is_quoted: bool = False

    @cached_property
    def sources(self) -> list[Source]:
        """Of the figures that are borne out, the final one first."""
        traces = (self.final, *self.traces) if self.final else self.traces
        return [trace.source for trace in traces if trace.source and not trace.fault]
