"""The analyst's own answers, checked by other means than its plan."""

from collections.abc import Callable, Iterator

from lazarus.analyst.solution import Solution
from lazarus.judge.case import Case
from lazarus.judge.faults import Fault

AUDITS: dict[str, Callable[[Solution, Case], Iterator[Fault]]] = {}
