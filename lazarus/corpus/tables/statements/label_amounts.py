"""Figures that a statement prints inside its labels: "less allowances of $95 and $103"."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from lazarus.corpus.tables.periods.headings import DATE, read_wording
from lazarus.corpus.tables.units.kinds import Kind
from lazarus.corpus.tables.units.printed_figure import PrintedFigure, read_figure
from lazarus.finance.periods import Period

_AMOUNT = (
    r"(?:\$ ?\(?(?:\d[\d,]*\d|\d|(?=\.\d))(?:\.\d+)?\)?|\$[-—–]|\$ ?nil\b"
    r"|(?<![\w.,$])\d(?:[\d,]*\d)?(?:\.\d+)?(?![\w%]))"
    r"(?: (?:m|b)illion| thousand)?|\b(?:no(?= shares)|none)\b"
)
_EACH = re.compile(_AMOUNT, re.IGNORECASE)
_RUN = re.compile(rf"(?:{_AMOUNT})(?:(?: shares)?(?:, and | and |, )(?:{_AMOUNT}))*", re.IGNORECASE)
_DATES = re.compile(rf"{DATE}(?:(?:, and | and |, ){DATE})*", re.IGNORECASE)
_REFERENCE = re.compile(r",? ?\(?(?:see )?notes? \d[\d, and]*\)?", re.IGNORECASE)
_STATUS = r"(?:authorized|(?:un)?issued|outstanding)"
_STATUSES = rf"{_STATUS}(?:(?:, | and | or |, and ){_STATUS})*"
_AFTER = re.compile(
    rf"(?: (?:common )?shares?)? ?(?P<status>{_STATUSES})|(?P<par> (?:par|stated) value)"
    r"|(?P<each>(?: per (?:\w+ )?|/)share)|(?P<fair> at fair value)",
    re.IGNORECASE,
)
_BEFORE = re.compile(
    rf"(?:(?P<status>{_STATUSES})(?: shares)?|(?P<par>(?:par|stated) value)|(?P<each>per share))"
    r"(?: of)?[\s:(,—–#-]*$",
    re.IGNORECASE,
)
_SUBJECT = re.compile(
    r"(?:net of|less|includ(?:ing|e[sd])|\(|; )\s*(?P<what>[a-z][a-z ()/-]*?)(?: of| [-—–])? $",
    re.IGNORECASE,
)
_HEAD = re.compile(
    r"(?:less:? )?(.*?)(?:,? (?:net of|less|includ)|[;:(]|, (?:at|[$\d])| [-—–] | ?[$\d]|$)",
    re.IGNORECASE,
)
# These see a label whose dates are masked with "#".
_LEADING_DATE = re.compile(r"(?:^|[(;:—–-] ?)(?P<dates>#+)(?:[:,]| [-—–]) $")
_FOLLOWING_DATE = re.compile(r"[^;#]*(?<!\()(?P<dates>#+)")
_COUPON = re.compile(
    r"(\d\d?(?:\.\d+)? ?%) (?:[a-z-]+ ){0,4}(?:notes?|debentures?|bonds?)\b", re.IGNORECASE
)
_EVERY_PERIOD = re.compile(r"\b(?:all|each|both) (?:periods?|years?)", re.IGNORECASE)


class Aside(NamedTuple):
    #: What the row is, such as "Common stock", and what the figure is: "Shares issued".
    head: str
    name: str
    kind: Kind
    figure: PrintedFigure
    column: int


class _AmountRun(NamedTuple):
    name: str
    kind: Kind
    figures: list[PrintedFigure]
    #: The dates that the label gives them, as text.
    dates: list[str]


def read_coupon(label: str) -> PrintedFigure | None:
    """The rate that a label such as "3.20% Notes due 2026" starts with."""
    found = _COUPON.match(label)
    return read_figure(found[1]) if found else None


def read_asides(label: str, periods: Mapping[int, Period]) -> Iterator[Aside]:
    """Each figure in a label that can be named and matched to a column, given their periods."""
    label = _REFERENCE.sub("", label)
    head = _HEAD.match(label)[1].strip(" ,")  # type: ignore[index]
    runs = list(_runs(label, head))
    for run in runs:
        others = [other for other in runs if other.name == run.name and other is not run]
        taken = {column for other in others for column in _dated(other.dates, periods)}
        shared = run.kind != "money" or bool(taken or _EVERY_PERIOD.search(label))
        columns = (
            _dated(run.dates, periods) if run.dates else [c for c in periods if c not in taken]
        )
        figures = run.figures * len(columns) if len(run.figures) == 1 and shared else run.figures
        if len(figures) == len(columns) and (taken or not others):
            for figure, column in zip(figures, columns, strict=True):
                yield Aside(head, run.name, run.kind, figure, column)


def _runs(label: str, head: str) -> Iterator[_AmountRun]:
    """Each list of figures, such as "$95 and $103"."""
    masked = _DATES.sub(lambda found: "#" * len(found[0]), label)
    named: tuple[str, Kind] | None = None
    for found in _RUN.finditer(masked):
        before, after = masked[: found.start()], masked[found.end() :]
        led = _LEADING_DATE.search(before)
        dated = led or _FOLLOWING_DATE.match(masked, found.end())
        dates = re.findall(DATE, label[slice(*dated.span("dates"))], re.IGNORECASE) if dated else []
        # In "$167 (2023, $166)" the second figure is named by the first.
        named = _name(before, after, head, found[0]) or (named if led else None)
        if named and (figures := _figures(found[0])):
            yield _AmountRun(*named, figures, dates)


def _figures(run: str) -> list[PrintedFigure]:
    """In "1,448 and 1,489 million shares", the scale is that of both."""
    texts = [re.sub(r"(?i)^no(?:ne)?$|nil", "0", text) for text in _EACH.findall(run)]
    figures = [figure for figure in map(read_figure, texts) if figure]
    if len(figures) < len(texts):
        return []
    return [figure._replace(scale=figure.scale or figures[-1].scale) for figure in figures]


def _name(before: str, after: str, head: str, run: str) -> tuple[str, Kind] | None:
    found = _AFTER.match(after)
    lead = _BEFORE.search(before)
    if "$" not in run:
        if "treasury" in head.lower() and "share" in f"{before}{run}{after}".lower():
            return "Shares held", "shares"
        status = (found and found["status"]) or (lead and lead["status"])
        return (f"Shares {status.lower()}", "shares") if status else None
    if (found and found["par"]) or (lead and lead["par"]):
        return "Par value", "per_share"
    if (found and found["each"]) or (lead and lead["each"]):
        return f"{head} per share", "per_share"
    if found and found["fair"]:
        return "At fair value", "money"
    subject = _SUBJECT.search(before)
    return (subject["what"].capitalize(), "money") if subject else None


def _dated(dates: Sequence[str], periods: Mapping[int, Period]) -> list[int]:
    """The column that each date names, where just one does."""
    columns: list[int] = []
    for wording in map(read_wording, dates):
        fitting = [
            column
            for column, period in periods.items()
            if wording.year
            == (period.end.year if period.end and wording.month else period.fiscal_year)
            and (not (wording.month and period.end) or wording.month == period.end.month)
        ]
        columns += fitting if len(fitting) == 1 else ()
    return columns
