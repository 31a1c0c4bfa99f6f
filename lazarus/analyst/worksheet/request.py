"""What a question asks to have done, to which lines, and at which times."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from lazarus.analyst.worksheet.series import Series, When
from lazarus.analyst.worksheet.terms import MONTH, MONTHS, QUARTER, cues, pattern, placed_terms
from lazarus.corpus.tables.dates import read_wording
from lazarus.finance.catalogue import Catalogue
from lazarus.finance.periods import find_periods
from lazarus.finance.quantities import SCALE_NAMES, Quantity, find_quantities
from lazarus.finance.words import spellings

_ROLES = ("growth", "change", "average", "share", "ratio", "total")
_COUNTS = {"two": 2, "three": 3, "four": 4, "five": 5, "six": 6}
_SPAN = pattern(
    rf"(?<!than )(?<!to )(?<!-)({'|'.join(_COUNTS)}|[2-9])[- ](?:fiscal )?years?(?! or)"
)
_OVER_TIME = pattern(r"(?:past|last|next|the|over|across|all|both) (?:\w+ )?$")
_SCALE = pattern(rf"in (?:us)?\$? ?({'|'.join(SCALE_NAMES.values())})s?")
_BOUND = re.compile(
    pattern(r"(?:({more})|{less})(?: than)? ?").pattern.removesuffix(r"(?!\w)"), re.I
)
_PART_OF_YEAR = re.compile(
    rf"{QUARTER}|\b(?:first|second|third)(?= (?:and|to) .*quarter)|{MONTH}", re.I
)
_ORDINALS = {"fi": 1, "se": 2, "th": 3, "fo": 4}


@dataclass(frozen=True)
class Request:
    #: With the catalogue's aliases spelt out.
    question: str
    #: The question, less any cue that is part of a line's name, as in "Average selling price".
    text: str
    #: A name among the vocabulary's cues, or "lookup".
    operation: str
    #: In order, each with its place in the question.
    terms: tuple[tuple[str, tuple[int, int]], ...]
    #: As named. A range is its two ends.
    times: tuple[When, ...]
    #: The "three" of "over the last three years".
    span: int | None
    #: Whether the figure must be above it, and the figure.
    bound: tuple[bool, Quantity] | None
    scale: int | None
    catalogue: Catalogue

    def follows(self, convention: str, option: str) -> bool:
        return self.catalogue.choice(convention) == option

    def says(self, source: str) -> bool:
        return pattern(source).search(self.text) is not None

    def every_time(self) -> list[When]:
        """The times, with the years inside a range or a span filled in."""
        years = sorted({when.year for when in self.times if when.year and not when.quarter})
        if len(years) == 2 and self.says(r"between|\d{4} ?(?:[-–]|to|through) ?(?:\w+ ?)?\d\d+"):
            return [When(year) for year in range(years[0], years[1] + 1)]
        if len(years) == 1 and self.span:
            return [When(year) for year in range(years[0] - self.span + 1, years[0] + 1)]
        return sorted(self.times, key=lambda when: when.order)


def read_request(question: str, series: Sequence[Series], catalogue: Catalogue) -> Request:
    question = " ".join(question.split())
    for phrase, meaning in catalogue.aliases.items():
        question = meaning.join(_phrases((phrase,)).split(question))
    placed = placed_terms(question)
    text = _blanked(question, _named_lines(placed, series))
    found = [
        (m.start(), n, name)
        for n, (name, cue) in enumerate(cues().items())
        if (m := cue.search(text))
    ]
    taught = {
        role: m for role in _ROLES if (m := _phrases(catalogue.phrases.get(role, ())).search(text))
    }
    operation = min(found)[2] if found else next((r for r in taught if r != "total"), "lookup")
    bound = next(_bounds(text), None) if operation in ("count", "which_time", "compare") else None
    span = next((m for m in _SPAN.finditer(text) if _is_span(m)), None)
    spent = [m.span() for name, cue in cues().items() for m in cue.finditer(text)]
    spent += [m.span() for m in (span, _SCALE.search(text)) if m] + (
        [bound[1].span] if bound else []
    )
    if operation in ("count", "which_time", "which_row", "compare", "change"):
        spent += [
            m.span()
            for m in pattern("(?:{more}|{less})(?! than \\d)|negative|positive").finditer(text)
        ]
    spent += [m.span() for role, m in taught.items() if role == operation]
    scale = _SCALE.search(text)
    return Request(
        question=question,
        text=text,
        catalogue=catalogue,
        operation=operation,
        terms=tuple(t for t in placed if not any(a <= t[1][0] < b for a, b in spent)),
        times=tuple(dict.fromkeys(_times(question))),
        span=int(_COUNTS.get(span[1].lower(), span[1])) if span else None,
        bound=bound,
        scale=next(
            (n for n, name in SCALE_NAMES.items() if scale and name == scale[1].lower()), None
        ),
    )


@lru_cache(maxsize=256)
def _phrases(templates: tuple[str, ...]) -> re.Pattern[str]:
    phrases = (phrase for template in templates for phrase in spellings(template) if phrase)
    source = "|".join(map(re.escape, sorted(phrases, key=len, reverse=True))) or "(?!)"
    return re.compile(rf"(?<!\w)(?:{source})(?!\w)", re.IGNORECASE)


def _is_span(match: re.Match[str]) -> bool:
    before, after = match.string[: match.start()], match.string[match.end() :]
    return after.startswith((" period", " ended", " average")) or bool(
        re.search(r"\b(?:past|last|the|across|all) $", before)
    )


def _named_lines(
    placed: Sequence[tuple[str, tuple[int, int]]], series: Sequence[Series]
) -> Iterator[tuple[int, int]]:
    """Where the question gives a row's or a column's name word for word."""
    terms = tuple(term for term, _ in placed)
    names = {name for s in series if not s.in_sentence for name in (s.label, s.parents)}
    names |= {s.heading for s in series if not s.derived}
    for name in (name for name in names if len(name) > 1):
        for at in range(len(terms) - len(name) + 1):
            if terms[at : at + len(name)] == name:
                yield placed[at][1][0], placed[at + len(name) - 1][1][1]


def _blanked(text: str, spans: Iterable[tuple[int, int]]) -> str:
    for start, end in spans:
        text = text[:start] + "_" * (end - start) + text[end:]
    return text


def _bounds(text: str) -> Iterator[tuple[bool, Quantity]]:
    figures = {figure.span[0]: figure for figure in find_quantities(text)}
    for match in _BOUND.finditer(text):
        if figure := figures.get(match.end()):
            yield bool(match[1]), figure


def _times(question: str) -> list[When]:
    """Each time named. A quarter or a month with no year of its own takes the one given."""
    text = re.sub(r"(?<=\d{4}),(?=\d{4})", " ", re.sub(r"\bF(?=\d\d\b)", "FY", question))
    periods = find_periods(text)
    times = [
        When(year, period.month, period.quarter)
        for period in periods
        for year in (period.year, period.through)
        if year
    ]
    rest = _blanked(text, (period.span for period in periods))
    parts = [
        _part(m[0]) for m in _PART_OF_YEAR.finditer(rest) if not re.match(r" \d", rest[m.end() :])
    ]
    years = {when.year for when in times}
    if parts and len(years) <= 1:
        year = next(iter(years), None)
        is_month = any(part.month for part in parts)
        # "In the fourth quarter of 2018 ... in December" names one time, by narrowing.
        keeps = [t for t in times if (t.month if is_month else t.quarter) and "ended" not in text]
        return [*(part._replace(year=year) for part in parts), *keeps]
    if (
        len(times) == 1
        and times[0].year
        and pattern(r"year (?:prior|before|earlier)|(?:prior|previous) year(?!\W+\w+ pos)").search(
            text
        )
    ):
        return [When(times[0].year - 1), *times]
    return times


def _part(text: str) -> When:
    text = text.lower()
    if re.fullmatch(MONTH, text):
        return When(month=MONTHS.index(text[:3]) + 1)
    return When(quarter=read_wording(text).quarter or _ORDINALS[text[:2]])
