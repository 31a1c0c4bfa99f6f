"""The rows of a panel: whole labels, the headings above them, and names for bare totals."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import NamedTuple

from lazarus.corpus.tables.columns import Column
from lazarus.corpus.tables.dates import is_only_time
from lazarus.corpus.tables.panels import Line
from lazarus.corpus.tables.vocabulary import words

_ROWS = words("rows")
_MARKS = re.compile(r"(?:\s*(?:\( ?(?:\d\d?|[a-h]) ?\)|[*†‡]+),?)+(?=:?$)")
#: Indents this close, in points, are the same.
_SAME = 2.5


class Label(NamedTuple):
    text: str
    parents: tuple[str, ...]


@dataclass(slots=True)
class _Item:
    """A row, with the lines of its label joined."""

    text: str
    indent: float
    space: float
    reach: float
    #: The line that holds its figures. None for a row heading.
    line: int | None


@dataclass(slots=True)
class _Parent:
    text: str
    indent: float
    #: The indent of the first row under it.
    inner: float | None = None


def read_labels(
    body: Sequence[Line], columns: Sequence[Column], measured: bool
) -> dict[int, Label]:
    """The label of each line that has figures, by its index."""
    items = _unwrap(body, columns[0].left) if measured else _items(body)
    for item in items:
        item.text = _MARKS.sub("", item.text).rstrip(": ")
    if any(not item.text for item in items):
        _name_totals(items, max(columns, key=lambda column: len(column.values)))
    return _nest(items)


def _items(body: Sequence[Line]) -> list[_Item]:
    return [
        _Item(line.label, line.indent, line.space, line.reach, index if line.values else None)
        for index, line in enumerate(body)
        if line.values or (line.label and not line.texts)
    ]


def _unwrap(body: Sequence[Line], edge: float) -> list[_Item]:
    items: list[_Item] = []
    raw = _items(body)
    for item, following in zip(raw, [*raw[1:], None], strict=True):
        last = items[-1] if items else None
        if last and _goes_on(last, item, following, edge):
            joint = "" if last.text.endswith("-") and last.text[-2:-1].isalpha() else " "
            last.text = f"{last.text}{joint}{item.text}".strip()
            last.reach = item.reach if item.text else last.reach
            last.line = item.line if last.line is None else last.line
        else:
            items.append(item)
    return items


def _goes_on(last: _Item, item: _Item, following: _Item | None, edge: float) -> bool:
    """Whether a line is more of the row before it."""
    if item.space > 0.6 or (last.line is not None and item.line is not None):
        return False
    if not item.text:
        return last.line is None and (item.space < -0.15 or not last.text.endswith(":"))
    if last.text.endswith(":") and last.line is None:
        return False
    if last.line is not None:  # its figures came first, or stand midway between its lines
        if item.space < -0.3 or not last.text:
            return item.space < -0.15
        starts_next = following and following.text[:1].islower() and following.line is not None
        return (item.text[0].islower() and not starts_next and item.text[1:2].islower()) or (
            _is_unfinished(last.text)
        )
    if _is_unfinished(last.text) or re.match(
        r"\(?[a-z]{2}|[$\d][\d,.]+ (?:and|shares|in|at)", item.text
    ):
        return True
    first_word = 4.5 * (len(item.text.partition(" ")[0]) + 8)
    full = last.reach + first_word > edge - 15 and len(last.text) > 30
    return full and item.space < 0.15 and item.indent > last.indent - _SAME


def _is_unfinished(text: str) -> bool:
    return (
        text.endswith((",", ";", "-", "–", "—", "&", "/"))
        or text.count("(") > text.count(")")
        or bool(_ROWS["unfinished"].search(text[-14:]))
    )


def _name_totals(items: Sequence[_Item], column: Column) -> None:
    """Name a row with no label after the heading of the rows that add up to it."""
    sums: list[tuple[Decimal, list[str]]] = []
    headings: list[str] = []
    for item in items:
        if item.line is None:
            headings.append(item.text)
            continue
        if item.line not in column.values:
            continue
        number = column.values[item.line].figure.number
        start = _start_of_sum([amount for amount, _ in sums], number) if number else None
        if start is not None:
            headings = sums[start][1]
            name = headings.pop() if headings else ""
            if not item.text and (name or start == 0):
                plain = name.lower() if name.isupper() or name[1:].islower() else name
                item.text = f"Total {plain}".strip()
            del sums[start:]
        sums.append((number, headings))
        headings = []


def _start_of_sum(amounts: Sequence[Decimal], total: Decimal) -> int | None:
    running = Decimal(0)
    for index in range(len(amounts) - 1, -1, -1):
        running += amounts[index]
        if running == total and index < len(amounts) - 1:
            return index
    return None


def _nest(items: Sequence[_Item]) -> dict[int, Label]:
    labels: dict[int, Label] = {}
    stack: list[_Parent] = []
    deepest = max((item.indent for item in items if item.line is not None), default=0.0)
    margin = min((item.indent for item in items if item.line is not None), default=0.0)
    for item in items:
        if item.line is None:
            centred = item.indent > min(deepest + 15, margin + 60)
            _open(stack, _Parent(item.text, -1.0 if centred else item.indent))
            continue
        is_total = not item.text or bool(_ROWS["total"].match(item.text))
        if item.indent < margin + 60 or item.text.partition(" ")[0] != "Total":
            _close(stack, item, is_total)
        labels[item.line] = Label(item.text, tuple(parent.text for parent in stack))
        for parent in stack:
            parent.inner = item.indent if parent.inner is None else parent.inner
        if is_total and stack and _is_total_of(item, stack[-1]):
            stack.pop()
    return labels


def _open(stack: list[_Parent], parent: _Parent) -> None:
    dated = is_only_time(parent.text)
    if dated and any(is_only_time(other.text) for other in stack):
        while not is_only_time(stack.pop().text):
            pass
    # Headings that follow one another nest, even at one indent.
    while stack and stack[-1].inner is not None and stack[-1].indent > parent.indent - _SAME:
        if is_only_time(stack[-1].text) and not dated:
            break
        sibling = stack.pop()
        if (
            abs(sibling.indent - parent.indent) < _SAME
            and sibling.text.isupper() <= parent.text.isupper()
        ):
            if not (stack and stack[-1].text.isupper() and not parent.text.isupper()):
                continue
            break
    stack.append(parent)


def _close(stack: list[_Parent], item: _Item, is_total: bool) -> None:
    """Drop the headings that a row is not under."""
    while stack and stack[-1].inner is not None and item.text:
        parent = stack[-1]
        flat = parent.inner is not None and parent.inner < parent.indent + _SAME
        if is_only_time(parent.text) or (is_total and item.indent > parent.indent - _SAME):
            return
        if item.indent > parent.indent + _SAME:
            return
        if flat and item.indent > parent.indent - _SAME and item.space < 0.8:
            return
        stack.pop()


def _is_total_of(item: _Item, parent: _Parent) -> bool:
    if is_only_time(parent.text):
        return False
    own, named = (set(re.findall(r"[a-z]{3,}", text.lower())) for text in (item.text, parent.text))
    outdented = parent.inner is not None and item.indent < parent.indent + _SAME < parent.inner
    return (
        outdented
        or own <= {"total", "subtotal"}
        or len(named & own) * 2 > len(named)
        or (bool(named & own) and own - {"total"} <= named and len(named) < 3)
    )
