"""The geometry of the charts. The templates draw it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from lazarus.eval.comparison import ComparisonRow
from lazarus.eval.metrics import Path

_OUTCOMES = ("right", "wrong", "ungraded")
_FLOW_HEIGHT = 190
_NODE_GAP = 26
_ROW_HEIGHT = 24


@dataclass(frozen=True)
class Bar:
    outcome: str
    count: int
    top: float
    height: float


@dataclass(frozen=True)
class Band:
    path: Path
    start: float
    end: float
    height: float


@dataclass(frozen=True)
class OutcomeFlow:
    first: list[Bar]
    final: list[Bar]
    bands: list[Band]
    height: float


@dataclass(frozen=True)
class Forest:
    #: Each a heading or a row, with its distance from the top.
    lines: list[tuple[int, str | ComparisonRow]]
    #: In percentage points, from the left edge to the right.
    ticks: list[int]
    height: int


def flow(paths: Sequence[Path]) -> OutcomeFlow:
    """Bands from each outcome of the first attempt to each outcome of the answer."""
    unit = _FLOW_HEIGHT / max(1, sum(path.count for path in paths))
    first, starts = _stack(paths, "first", "final", unit)
    final, ends = _stack(paths, "final", "first", unit)
    bands = [Band(path, starts[path], ends[path], path.count * unit) for path in paths]
    return OutcomeFlow(
        first, final, bands, _FLOW_HEIGHT + _NODE_GAP * (max(len(first), len(final)) - 1)
    )


def forest(rows: Sequence[ComparisonRow]) -> Forest:
    """A line for each variant, on an axis that holds every interval and zero."""
    lines: list[str | ComparisonRow] = []
    for group, members in groupby(rows[1:], lambda row: row.group):
        lines += [group, *members]
    ends = [
        100 * (end or 0)
        for r in rows
        if r.difference
        for end in (r.difference.low, r.difference.high)
    ]
    low, high = min([-1, *ends]), max([1, *ends])
    step = next(step for step in (1, 2, 5, 10, 20, 25, 50) if (high - low) / step <= 8)
    ticks = range(math.floor(low / step) * step, math.ceil(high / step) * step + 1, step)
    placed = [(number * _ROW_HEIGHT, line) for number, line in enumerate(lines)]
    return Forest(placed, list(ticks), len(lines) * _ROW_HEIGHT)


def _stack(
    paths: Sequence[Path], side: str, other: str, unit: float
) -> tuple[list[Bar], dict[Path, float]]:
    nodes, tops, top = [], {}, 0.0
    for outcome in _OUTCOMES:
        members = [path for path in paths if getattr(path, side) == outcome]
        if count := sum(path.count for path in members):
            nodes.append(Bar(outcome, count, top, count * unit))
            for path in sorted(
                members, key=lambda p: (_OUTCOMES.index(getattr(p, other)), p.retried)
            ):
                tops[path] = top
                top += path.count * unit
            top += _NODE_GAP
    return nodes, tops
