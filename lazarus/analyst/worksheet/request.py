"""What a question asks to have done, to which lines, and at which times."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from lazarus.analyst.worksheet.series import Series
from lazarus.analyst.worksheet.terms import Span, cues, pattern, placed_terms, terms_of
from lazarus.analyst.worksheet.times import When, times_in
from lazarus.finance.catalogue import Catalogue
from lazarus.finance.quantities import SCALE_NAMES, Quantity, find_quantities
from lazarus.text.words import spellings

#: Operations for which the catalogue may hold further phrases, under the same name.
_TAUGHT = ("growth", "change", "average", "share", "ratio")
_AKIN = frozenset({"growth", "change", "cagr"})
_COMPARING = ("count", "which_time", "which_row", "compare")
_COUNTS = {"two": 2, "three": 3, "four": 4, "five": 5, "six": 6}
_COUNT = f"({'|'.join(_COUNTS)}|[2-9])[- ](?:fiscal )?years?"
_SPAN = pattern(rf"(?:past|last|the|across|all) {_COUNT}|{_COUNT}(?= period| ended| average)")
_SCALES = {name: scale for scale, name in SCALE_NAMES.items()}
_SCALE = pattern(rf"in (?:us)?\$? ?({'|'.join(_SCALES)})s?")


@dataclass(frozen=True)
class Request:
    #: With the catalogue's aliases spelt out.
    question: str
    #: The same with the lines' names blanked, so that "Average selling price" is no cue.
    text: str
    #: A name among the vocabulary's cues, or "lookup".
    operation: str
    #: The words that may name lines, in order, each with its place in the question.
    terms: tuple[tuple[str, Span], ...]
    times: tuple[When, ...]
    #: The "three" of "over the last three years".
    span: int | None
    #: Whether a figure must be above the bound, and the bound.
    bound: tuple[bool, Quantity] | None
    scale: int | None
    catalogue: Catalogue

    @property
    def time(self) -> When:
        return self.times[-1] if self.times else When()

    def follows(self, convention: str, option: str) -> bool:
        return self.catalogue.choice(convention) == option

    def says(self, source: str) -> bool:
        return pattern(source).search(self.text) is not None

    def every_time(self) -> list[When]:
        """The times in order, with the years inside a range or a span filled in."""
        years = sorted({when.year for when in self.times if when.year and not when.quarter})
        if len(years) == 2 and self.says(r"between|\w*\d\d ?(?:[-–]|to|through) ?\w*\d\d"):
            return [When(year) for year in range(years[0], years[1] + 1)]
        if len(years) == 1 and self.span:
            return [When(year) for year in range(years[0] - self.span + 1, years[0] + 1)]
        return sorted(self.times, key=lambda when: when.order)


def read_request(question: str, series: Sequence[Series], catalogue: Catalogue) -> Request:
    question = " ".join(question.split())
    printed = {term for each in series for term in (*each.label, *each.heading, *each.parents)}
    for phrase, meaning in catalogue.aliases.items():
        if not (terms_of(phrase) and printed.issuperset(terms_of(phrase))):
            question = meaning.join(_phrases((phrase,)).split(question))
    placed = placed_terms(question)
    text = _blanked(question, _named_lines(placed, series))
    operation, spent = _operation(text, catalogue)
    span, scale = _SPAN.search(text), _SCALE.search(text)
    bound = next(_bounds(text), None) if operation in _COMPARING else None
    spent += [found.span() for found in (span, scale) if found] + ([bound[1].span] if bound else [])
    count = (span[1] or span[2]).lower() if span else None
    return Request(
        question=question,
        text=text,
        operation=operation,
        terms=tuple((term, at) for term, at in placed if not any(a <= at[0] < b for a, b in spent)),
        times=times_in(question),
        span=int(_COUNTS.get(count, count)) if count else None,
        bound=bound,
        scale=_SCALES[scale[1].lower()] if scale else None,
        catalogue=catalogue,
    )


def _operation(text: str, catalogue: Catalogue) -> tuple[str, list[Span]]:
    """What is to be done, and the places of the words that say so."""
    found = [(match.span(), name) for name, cue in cues().items() for match in cue.finditer(text)]
    if not found:
        taught = (
            (_phrases(catalogue.phrases.get(name, ())).search(text), name) for name in _TAUGHT
        )
        found = [(match.span(), name) for match, name in taught if match]
    _, operation = min(found, key=lambda f: (f[1] != "prose", f[0][0]), default=(None, "lookup"))
    # A second operation, as in "the change in the percentage of sales", is left unexplained.
    spent = [span for span, name in found if name == operation or {name, operation} <= _AKIN]
    if operation in (*_COMPARING, "change"):
        comparing = pattern(r"(?:{more}|{less}|{most}|{least})(?! than \d+ y)|negative|positive")
        spent += [match.span() for match in comparing.finditer(text)]
    return operation, spent


@lru_cache(maxsize=256)
def _phrases(templates: tuple[str, ...]) -> re.Pattern[str]:
    phrases = (phrase for template in templates for phrase in spellings(template) if phrase)
    source = "|".join(map(re.escape, sorted(phrases, key=len, reverse=True))) or "(?!)"
    return re.compile(rf"(?<!\w)(?:{source})(?!\w)", re.IGNORECASE)


def _named_lines(placed: Sequence[tuple[str, Span]], series: Sequence[Series]) -> Iterator[Span]:
    """Where the question gives a row's or a column's name word for word."""
    terms = tuple(term for term, _ in placed)
    names = {name for s in series if not s.in_sentence for name in (s.label, s.parents)}
    names |= {s.heading for s in series if not s.derived}
    for name in (name for name in names if len(name) > 1):
        for at in range(len(terms) - len(name) + 1):
            if terms[at : at + len(name)] == name:
                yield placed[at][1][0], placed[at + len(name) - 1][1][1]


def _blanked(text: str, spans: Iterable[Span]) -> str:
    for start, end in spans:
        text = text[:start] + "_" * (end - start) + text[end:]
    return text


def _bounds(text: str) -> Iterator[tuple[bool, Quantity]]:
    figures = find_quantities(text)
    for match in pattern(r"(?:({more})|{less})(?: than)?").finditer(text):
        yield from ((bool(match[1]), f) for f in figures if f.span[0] == match.end() + 1)
