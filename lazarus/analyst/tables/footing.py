"""Which rows of a table are sums of the rows above them, going by the figures alone."""

from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from itertools import product
from typing import NamedTuple

from lazarus.values.facts import Cell

#: Past this many terms, some choice of signs would fit by chance.
_MOST_FREELY_SIGNED = 7
#: A total this many times its last digit may be off by rounding.
_ROUNDED_FROM = 200


class Addend(NamedTuple):
    row: int
    #: 1 where the row is added, and -1 where it is subtracted.
    sign: int


Amounts = Sequence[Decimal]


def find_sums(
    rows: Sequence[Amounts | None], last_digit: Decimal, *, signed: bool = True
) -> dict[int, tuple[Addend, ...]]:
    """The terms of each row that is a sum in every column. A row of None takes no part.

    A total stands for its terms from then on. `last_digit` is the worth of the last printed
    digit, since totals are rounded apart from their terms. Without `signed`, none is subtracted.
    """
    plain = _find(rows, last_digit, set(range(len(rows))))
    if not signed:
        return plain
    # Where assets equal liabilities and equity, any line is the rest with some signs turned.
    return _find(rows, last_digit, {term.row for terms in plain.values() for term in terms[1:]})


def _find(
    rows: Sequence[Amounts | None], last_digit: Decimal, only_added: set[int]
) -> dict[int, tuple[Addend, ...]]:
    sums: dict[int, tuple[Addend, ...]] = {}
    open_rows: list[tuple[int, Amounts]] = []
    for number, amounts in enumerate(rows):
        if amounts is None:
            continue
        above = [row for _, row in open_rows]
        if any(amounts) and (signs := _signs(above, amounts, last_digit, number in only_added)):
            used = open_rows[-len(signs) :]
            sums[number] = tuple(
                Addend(at, sign) for (at, _), sign in zip(used, signs, strict=True)
            )
            del open_rows[-len(signs) :]
        open_rows.append((number, amounts))
    return sums


def adds_up(terms: Amounts, total: Decimal, last_digit: Decimal) -> bool:
    """Whether the terms come to the total, but for rounding."""
    rounded = abs(total) >= _ROUNDED_FROM * last_digit
    slack = last_digit * min(3, (len(terms) + 1) // 2) if rounded else 0
    return abs(sum(terms, Decimal(0)) - total) <= slack


def last_digit_of(cells: Iterable[Cell]) -> Decimal:
    """What the finest digit that the cells print is worth: 100,000 for "1,234.5" in millions."""
    places = ((c.scale, sum(map(str.isdigit, c.printed.partition(".")[2]))) for c in cells)
    return min((Decimal(scale).scaleb(-count) for scale, count in places), default=Decimal(1))


def _signs(
    above: Sequence[Amounts], total: Amounts, last_digit: Decimal, only_added: bool
) -> Sequence[int]:
    """The signs of the last few rows above that make the total; an exact fit comes first."""
    for digit in (Decimal(0), last_digit):
        for signs in _patterns(len(above), only_added, free=len(total) > 1 and not digit):
            terms = above[-len(signs) :]
            columns = zip(total, *terms, strict=True)
            if all(
                adds_up([a * sign for a, sign in zip(rest, signs, strict=True)], whole, digit)
                for whole, *rest in columns
            ):
                return signs
    return ()


def _patterns(most: int, only_added: bool, *, free: bool) -> Iterator[Sequence[int]]:
    """Likeliest first: all added, then the first less the rest, then any mixture."""
    sizes = range(2, most + 1)
    yield from ([1] * size for size in sizes)
    if only_added:
        return
    yield from ([1, *[-1] * (size - 1)] for size in sizes)
    for size in sizes[: _MOST_FREELY_SIGNED - 1] if free else ():
        yield from product((1, -1), repeat=size)
