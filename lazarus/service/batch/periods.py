"""The periods in a box or in a row's cells, each worded so that it can be asked about alone."""

import re
from collections.abc import Iterator, Sequence

from lazarus.errors import InputError
from lazarus.finance.periods import PeriodMention, find_periods

#: A date such as 03/04/2023, which is March to some and April to others.
_EITHER_ORDER = re.compile(r"(?<![\d/.-])0?(\d|1[0-2])[-/.](?!0?\1\b)(?:0?\d|1[0-2])[-/.]\d")
_YEAR = re.compile(r"(?:fy\s?)?(\d{4})(?:\.0+)?", re.IGNORECASE)
_QUARTER = re.compile(r"(?:f?q|qtr|quarter)?\s?([1-4])(?:\.0+|q)?", re.IGNORECASE)
_HALF = re.compile(r"h([12])|([12])h", re.IGNORECASE)
_WHOLE_YEAR = re.compile(r"fy|annual|(?:full[\s-])?year", re.IGNORECASE)
_LENGTHS = {"Q": "quarter", "H": "six months", "F": "year"}
_THROUGH = re.compile(r"\s*(?:[-–—]|to|through|thru|until)\s*", re.IGNORECASE)


def periods_in(text: str) -> list[str]:
    """One wording for each period of "2022", "2020-2022" or "Q1, Q2 2024". [] for no text."""
    text = " ".join(text.split())
    if year := _YEAR.fullmatch(text):
        text = f"FY{year[1]}"
    found = find_periods(text)
    if text and (not found or _EITHER_ORDER.search(text) or _has_stray_digits(text, found)):
        raise InputError(
            f"The period {text[:50]!r} is unclear. Write it as FY2024, Q2 2024 or 2024-06-30."
        )
    if len(found) == 1 and not found[0].through:
        return [text]
    return list(dict.fromkeys(_each(text, found)))


def periods_of_row(cells: Sequence[str], years: Sequence[str] = ()) -> list[str]:
    """The periods that a row's year, quarter and date cells give together.

    `years` stands in where the row names no year.
    """
    cells = [cell for cell in cells if cell]
    parts = {part for cell in cells if (part := _part_of_year(cell))}
    named = [periods_in(cell) for cell in cells if not _part_of_year(cell)]
    named = named or [[period for year in years for period in periods_in(year)]]
    # A date or a quarter says more than its year does.
    exact = [periods for periods in named if not all(map(_YEAR.fullmatch, periods))] or named
    spread = {mention.year for periods in named for mention in find_periods(" ".join(periods[:1]))}
    conflict = len(parts) > 1 or any(periods != exact[0] for periods in exact)
    if conflict or max(spread, default=0) - min(spread, default=0) > 1:
        raise InputError(f"{' and '.join(map(repr, cells))} name different periods. Keep one.")
    if parts and not exact[0]:
        raise InputError(f"The period {cells[0]!r} has no year.")
    return [_within(period, *parts) if parts else period for period in exact[0]]


def is_period(text: str) -> bool:
    """Whether a cell holds a period, or a quarter or half, and nothing else."""
    found = find_periods(text)
    is_whole = bool(found) and (found[0].span[0], found[-1].span[1]) == (0, len(text))
    return is_whole or (not text[:1].isdigit() and bool(_part_of_year(text)))


def _part_of_year(text: str) -> str:
    if quarter := _QUARTER.fullmatch(text):
        return f"Q{quarter[1]}"
    if half := _HALF.fullmatch(text):
        return f"H{half[1] or half[2]}"
    return "FY" if _WHOLE_YEAR.fullmatch(text) else ""


def _within(period: str, part: str) -> str:
    [mention] = find_periods(period)
    if mention.month and not mention.months:
        return f"the {_LENGTHS[part[0]]} ended {period}"
    if not (mention.month or mention.quarter):
        return period if part == "FY" else f"{part} {period}"
    if part != f"Q{mention.quarter}":
        raise InputError(f"{period!r} and {part!r} name different periods. Keep one.")
    return period


def _has_stray_digits(text: str, found: Sequence[PeriodMention]) -> bool:
    """As "Q1-Q3 2024" has, of which only the last quarter would be read."""
    edges = [0, *(edge for mention in found for edge in mention.span), len(text)]
    return any(re.search(r"\d", text[a:b]) for a, b in zip(edges[::2], edges[1::2], strict=True))


def _each(text: str, found: Sequence[PeriodMention]) -> Iterator[str]:
    for before, mention in zip([None, *found], found, strict=False):
        if before and _THROUGH.fullmatch(text, before.span[1], mention.span[0]):
            yield from _between(before, mention, text)
        if mention.day:
            is_bare = text[slice(*mention.span)].isdigit()
            day = f"{mention.year}-{mention.month:02}-{mention.day:02}"
            yield day if is_bare else text[slice(*mention.span)]
        elif _is_quarter(mention):
            yield f"Q{mention.quarter} FY{mention.year}"
        elif mention.quarter or mention.month:
            wording = text[slice(*mention.span)]
            yield wording if find_periods(wording) else f"{wording} {mention.year}"
        else:
            years = range(mention.year, (mention.through or mention.year) + 1)
            yield from (f"FY{year}" for year in years)


def _is_quarter(mention: PeriodMention) -> bool:
    return bool(mention.quarter) and mention.months == 3


def _between(first: PeriodMention, last: PeriodMention, text: str) -> Iterator[str]:
    if not (_is_quarter(first) and _is_quarter(last)):
        raise InputError(f"The range {text[:50]!r} is unclear. List its periods, one to a line.")
    start, end = (4 * mention.year + (mention.quarter or 0) for mention in (first, last))
    yield from (f"Q{count % 4 + 1} FY{count // 4}" for count in range(start, end - 1))
