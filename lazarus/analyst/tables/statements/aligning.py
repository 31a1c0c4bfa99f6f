"""Following each line of a statement from one filing to the next, whatever it is called."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from rapidfuzz import fuzz

from lazarus.analyst.tables.statements.printings import PrintedRow, Printing
from lazarus.text.stems import stems

#: Figures and dates inside a label change every year: "net of allowances of $95 and $103".
_CHANGING = re.compile(r"\(notes?\b[^)]*\)|[$€£]?\d[\d,.]*", re.IGNORECASE)
#: Words that flip with the sign of the figure.
_EITHER_SIGN = frozenset(
    stems("net total gain loss income expense benefit provided used increase decrease less")
)
#: Words that tell two lines apart, however alike the rest is.
_OPPOSITES = [
    (frozenset(stems(one)), frozenset(stems(other)))
    for one, other in (
        ("basic", "diluted"),
        ("common", "preferred"),
        ("beginning", "end"),
        ("short", "long"),
        ("current", "noncurrent"),
        ("continuing", "discontinued"),
        ("operating", "finance"),
        ("assets receivable", "liabilities payable"),
        ("proceeds issuance sales", "repayments payments purchases"),
    )
]
#: How alike two labels must be, from 0 to 1, when no figure shows that they are one line.
_ALIKE = 0.8
#: And when the catalogue or the XBRL tag says that they are.
_RELATED = 0.3


@dataclass(eq=False)
class JoinedLine:
    """One row of the joined statement."""

    #: Newest first.
    rows: dict[Printing, PrintedRow] = field(default_factory=dict)
    #: -1 for a printing that shows the line with the other sign than the newest does.
    signs: dict[Printing, int] = field(default_factory=dict)

    @property
    def newest(self) -> PrintedRow:
        return next(iter(self.rows.values()))

    def add(self, printing: Printing, row: PrintedRow) -> None:
        self.signs[printing] = -1 if _agreement(self, row)[0] < 0 else self._usual_sign(row)
        self.rows[printing] = row

    def _usual_sign(self, row: PrintedRow) -> int:
        """With no figure in common, a row is signed like the last one of the same label."""
        if _agreement(self, row)[0] > 0:
            return 1
        alike = (p for p, other in reversed(self.rows.items()) if other.row.label == row.row.label)
        return next((self.signs[printing] for printing in alike), 1)


def align(printings: Sequence[Printing]) -> list[JoinedLine]:
    """The lines of all the printings, which come newest first, in the order of the newest."""
    lines: list[JoinedLine] = []
    for printing in printings:
        matched = _match(lines, printing)
        at = 0
        for row in printing.rows:
            line = matched.get(row) or JoinedLine()
            if row not in matched:
                lines.insert(_within_section(lines, at, row), line)
            line.add(printing, row)
            at = lines.index(line) + 1
    return lines


def _within_section(lines: Sequence[JoinedLine], at: int, row: PrintedRow) -> int:
    """After the row that it follows in its own filing, unless that one has moved away."""
    own = [place for place, line in enumerate(lines) if line.newest.section == row.section]
    closed = own and row.section and lines[own[-1]].newest.concept == row.section
    return min(max(at, own[0]), own[-1]) if closed else at


def _match(lines: Sequence[JoinedLine], printing: Printing) -> dict[PrintedRow, JoinedLine]:
    """Surest pairs first, each row and line in one pair at most."""
    pairs = [
        (score - abs(place / len(printing.rows) - at / len(lines)) / 100, row, line)
        for place, row in enumerate(printing.rows)
        for at, line in enumerate(lines)
        if line.newest.unit == row.unit and (score := _score(line, row))
    ]
    matched: dict[PrintedRow, JoinedLine] = {}
    for _, row, line in sorted(pairs, key=lambda pair: -pair[0]):
        if row not in matched and line not in matched.values():
            matched[row] = line
    return matched | _in_same_place(lines, printing, matched)


def _in_same_place(
    lines: Sequence[JoinedLine], printing: Printing, matched: Mapping[PrintedRow, JoinedLine]
) -> dict[PrintedRow, JoinedLine]:
    """Of the rest, a label that only gained or lost words, beside the same neighbour as before."""
    found: dict[PrintedRow, JoinedLine] = {}
    for at, row in enumerate(printing.rows):
        taken = {*matched.values(), *found.values()}
        around = [
            (step, {**matched, **found}.get(_row_at(printing, at + step))) for step in (-1, 1)
        ]
        for line in () if row in matched else (line for line in lines if line not in taken):
            last, theirs = next(reversed(line.rows.items()))
            place = last.rows.index(theirs)
            beside = any(
                near and last in near.rows and near.rows[last] is _row_at(last, place + step)
                for step, near in around
            )
            is_like = _contains(theirs, row, last) or _contains(row, theirs, printing)
            if beside and is_like and (theirs.unit, theirs.section) == (row.unit, row.section):
                found[row] = line
                break
    return found


def _row_at(printing: Printing, at: int) -> PrintedRow:
    return printing.rows[at % len(printing.rows)]


def _contains(longer: PrintedRow, shorter: PrintedRow, printing: Printing) -> bool:
    """A heading over the longer one alone is the start of its label, which wrapped."""
    alone = sum(row.row.parents == longer.row.parents for row in printing.rows) == 1
    words = {*_words(longer), *stems(_heading(longer) if alone else "")}
    return (
        bool(_words(shorter))
        and words.issuperset(_words(shorter))
        and not _opposed(longer, shorter)
    )


def _score(line: JoinedLine, row: PrintedRow) -> float:
    """0 where they are different lines. Equal figures count most, and then like words."""
    others = list(line.rows.values())
    agreeing, differing, digits = _agreement(line, row)
    beside = [other for other in others if other.section == row.section]
    alike = max((_likeness(other, row) for other in beside or others), default=0)
    # A lone small figure, such as 5, is equal to another by chance too often.
    proved = agreeing and (alike >= _RELATED or (digits >= 3 and agreeing > 0 and not differing))
    if not beside:
        return 1 + alike if proved and not differing and alike >= _ALIKE else 0
    named = any(_same_concept(other, row) for other in beside)
    if not (proved or alike >= (_RELATED if named else _ALIKE)):
        return 0
    under = max(fuzz.ratio(_heading(other), _heading(row)) for other in beside) / 100
    share = abs(agreeing) / (abs(agreeing) + differing) if proved else 0
    return 1.5 * share + alike + (alike == 1) + named / 2 + under / 4


def _agreement(line: JoinedLine, row: PrintedRow) -> tuple[int, int, int]:
    """Of the periods that both print: how many agree, how many do not, and the digits agreeing.

    The first is negative where they agree but for the sign.
    """
    agreeing = differing = digits = 0
    for period, fact in row.facts.items():
        nearest = (p for p in reversed(line.rows) if period in p.periods)
        if (printing := next(nearest, None)) is None:
            continue
        theirs, ours = line.rows[printing].amount(period) * line.signs[printing], fact.cell.amount
        if abs(theirs) != abs(ours):
            differing += 1
        elif ours:
            agreeing += 1 if theirs == ours else -1
            digits += sum(map(str.isdigit, fact.cell.printed))
    return agreeing, differing, digits


def _same_concept(one: PrintedRow, other: PrintedRow) -> bool:
    tag = one.row.cells[0].tag
    return bool(one.concept and one.concept == other.concept) or bool(
        tag and tag == other.row.cells[0].tag
    )


def _likeness(one: PrintedRow, other: PrintedRow) -> float:
    """1 for the same words. Asides, figures and words of sign count for little."""
    if one.row.label == other.row.label:
        return 1
    first, second = _words(one), _words(other)
    if _opposed(one, other):
        return 0
    if "".join(first) == "".join(second):
        return 1
    telling = [[w for w in words if w not in _EITHER_SIGN] or words for words in (first, second)]
    whole = fuzz.token_sort_ratio(*map(" ".join, telling))
    # One label often grows out of the other: "Treasury stock" to "Treasury stock, at cost".
    shared = len(list(_common_start(*telling)))
    grown = 80 if shared >= 2 and shared == min(map(len, telling)) else 0
    return min(max(whole, grown), 99) / 100


def _opposed(one: PrintedRow, other: PrintedRow) -> bool:
    """Asides count here: "Proceeds from (repayments of) debt" is on neither side."""
    labels = [_stems_of(row.row.cells[0].label) for row in (one, other)]
    return any(
        {(left.isdisjoint(words), right.isdisjoint(words)) for words in labels}
        == {(True, False), (False, True)}
        for left, right in _OPPOSITES
    )


def _common_start(first: Sequence[str], second: Sequence[str]) -> Iterator[str]:
    for one, other in zip(first, second, strict=False):
        if one != other:
            return
        yield one


def _words(row: PrintedRow) -> list[str]:
    return _stems_of(row.row.label)


@lru_cache(maxsize=1 << 12)
def _stems_of(label: str) -> list[str]:
    return stems(_CHANGING.sub(" ", label))


def _heading(row: PrintedRow) -> str:
    return row.row.parents[-1] if row.row.parents else ""
