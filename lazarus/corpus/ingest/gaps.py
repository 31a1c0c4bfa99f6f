"""The periodic reports that are missing among one company's filings."""

from collections.abc import Iterator, Sequence
from itertools import product

from lazarus.values.filing import Filing

_ANNUAL = ("10-K", "10-KT", "20-F", "40-F", "annual report")


def find_gaps(filings: Sequence[Filing]) -> list[str]:
    """Such as "FY2019" and "Q2 FY2021", oldest first. An amendment does not fill a gap.

    Years are missed from the first report to the last, and quarters only between two that are held.
    """
    held = set(_periods(filings))
    if not held:
        return []
    interim = sorted(period for period in held if period[1] < 4)
    first, last = min(held), max(held)

    def is_expected(period: tuple[int, int]) -> bool:
        if period[1] == 4:
            return period < last
        return bool(interim) and interim[0] < period < interim[-1]

    expected = filter(is_expected, product(range(first[0], last[0] + 1), range(1, 5)))
    return [
        f"FY{year}" if quarter == 4 else f"Q{quarter} FY{year}"
        for year, quarter in expected
        if (year, quarter) not in held
    ]


def _periods(filings: Sequence[Filing]) -> Iterator[tuple[int, int]]:
    for filing in filings:
        if filing.fiscal_year and filing.form in _ANNUAL:
            yield filing.fiscal_year, 4
        elif filing.fiscal_year and filing.fiscal_quarter and filing.form == "10-Q":
            yield filing.fiscal_year, filing.fiscal_quarter
