"""The label of each row, and the row headings that it stands under."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from lazarus.corpus.tables.layout.columns import PanelColumn
from lazarus.corpus.tables.layout.totals import UNNAMED, is_total, name_totals, subject
from lazarus.corpus.tables.layout.wrapping import SAME_INDENT, LabelledRow
from lazarus.corpus.tables.periods.headings import is_only_time
from lazarus.corpus.tables.vocabulary import words

_BLANK_ROW = words("rows")["blank"]
_HOLDS_AMOUNT = re.compile(r"\d,\d{3}|\$ ?\.?\d|shares\b.*\d")
#: A heading this many points in from the labels is centred, and a total so far in is set off.
_FAR_IN = 60
#: A segment named "EMEA" is not set in capitals to stand over the headings that follow.
_LONGEST_ACRONYM = 4


class Label(NamedTuple):
    text: str
    parents: tuple[str, ...]


@dataclass(slots=True)
class _Parent:
    text: str
    indent: float
    #: The row further down that is its total by name. It stays open until then.
    total: LabelledRow | None
    #: The indent of the first row under it.
    inner: float | None = None


def read_labels(items: Sequence[LabelledRow], columns: Sequence[PanelColumn]) -> dict[int, Label]:
    """The label of each line that has figures, by its index."""
    if any(item.text.lower() in UNNAMED for item in items):
        name_totals(items, max(columns, key=lambda column: len(column.values)))
    indents = [item.indent for item in items if item.line is not None]
    far_in = min(indents) + _FAR_IN
    centre = min(max(indents) + 15, far_in)
    labels: dict[int, Label] = {}
    stack: list[_Parent] = []
    for index, item in enumerate(items):
        if item.line is None:
            if _heads_rows(item):
                indent = -1.0 if item.indent > centre else item.indent
                _open(stack, _Parent(item.text, indent, _total_of(item, items[index + 1 :])))
            continue
        closes = next((at for at, parent in enumerate(stack) if parent.total is item), None)
        if closes is not None:
            del stack[closes + 1 :]
        elif item.indent < far_in or not is_total(item.text):
            _leave(stack, item)
        labels[item.line] = Label(item.text, tuple(parent.text for parent in stack))
        for parent in stack:
            parent.inner = item.indent if parent.inner is None else parent.inner
        if closes is not None or (stack and is_total(item.text) and _sums(item, stack[-1])):
            stack.pop()
    return labels


def _heads_rows(item: LabelledRow) -> bool:
    """Whether a row without figures is a heading, and not a blank row or a remark on shares."""
    if not item.text or _BLANK_ROW.match(item.text):
        return False
    return item.opens or not _HOLDS_AMOUNT.search(item.text)


def _total_of(heading: LabelledRow, below: Sequence[LabelledRow]) -> LabelledRow | None:
    named = subject(heading.text)
    if not named or is_only_time(heading.text):
        return None
    for item in below:
        if item.line is None and (item.text == heading.text or is_only_time(item.text)):
            break
        if item.line is not None and is_total(item.text) and subject(item.text) == named:
            return item
    return None


def _open(stack: list[_Parent], parent: _Parent) -> None:
    dated = is_only_time(parent.text)
    if dated and any(is_only_time(other.text) for other in stack):
        while not is_only_time(stack.pop().text):
            pass
    while stack and _gives_way(stack[-1], parent) and (dated or not is_only_time(stack[-1].text)):
        stack.pop()
    stack.append(parent)


def _gives_way(earlier: _Parent, parent: _Parent) -> bool:
    """Headings that follow one another nest even at one indent, as does one under capitals."""
    if earlier.total or earlier.inner is None or earlier.indent < parent.indent - SAME_INDENT:
        return False
    level = abs(earlier.indent - parent.indent) < SAME_INDENT
    capitals = earlier.text.isupper() and len(earlier.text) > _LONGEST_ACRONYM
    return not (level and capitals and not parent.text.isupper())


def _leave(stack: list[_Parent], item: LabelledRow) -> None:
    """Drop the headings that a row is not under."""
    while stack and item.text and not _is_under(item, stack[-1]):
        stack.pop()


def _is_under(item: LabelledRow, parent: _Parent) -> bool:
    if parent.total or parent.inner is None or is_only_time(parent.text):
        return True
    if abs(item.indent - parent.indent) >= SAME_INDENT:
        return item.indent > parent.indent
    flat = parent.inner < parent.indent + SAME_INDENT
    return is_total(item.text) or (flat and item.space < 0.8)


def _sums(total: LabelledRow, parent: _Parent) -> bool:
    """Whether a total closes a heading that it does not name in full."""
    if parent.total or is_only_time(parent.text):
        return False
    own, named = subject(total.text), subject(parent.text)
    indented = parent.inner is not None and parent.inner > parent.indent + SAME_INDENT
    outdented = indented and total.indent < parent.indent + SAME_INDENT
    return outdented or not own or len(named & own) * 2 > len(named) or own < named
