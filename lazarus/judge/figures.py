"""What a text says of each of its figures: which line, which period, whose, and which way."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from lazarus.finance.catalogue import Catalogue, Measure
from lazarus.finance.quantities import Quantity, find_quantities
from lazarus.judge.dating import Periods, date_figures
from lazarus.judge.sentences import Sentence
from lazarus.judge.wording import Terms, cue, direction_of, stems, terms, without_sources

_MOVES = ("up", "down", "better", "worse", "change")
#: Where what is said of one figure ends, and what is said of the next begins.
_BREAK = re.compile(
    r"[,;:(=)]|\s[-–—/*+]\s|\b(?:and(?!\s+(?:cash\s+equiv|equip|develop|amort|admin))|while|but"
    r"|whereas|compared|versus|vs|which|with|or|when|because|due|driven|out\s+of)\b",
    re.IGNORECASE,
)
_LEVEL = re.compile(r"\b(?:to|from|at|reaching|reached)\s+(?:(?:about|approximately)\s+)?$", re.I)
_HEDGES = re.compile(
    r"(?:\b(?:about|approximately|around|roughly|nearly|just|well|an?)\s+)+$", re.I
)
_NOT_A_CLAIM = re.compile(
    r"\s+(?:(?:fiscal|consecutive|full)\s+)?(?:years?|months?|weeks?|quarters?|decimals?|d\.p\.)",
    re.IGNORECASE,
)
_LONGEST_LABEL = 220
_LONGEST_NAMING = 600


@dataclass(frozen=True, eq=False)
class Figure:
    """A figure with what is claimed of it. Its quantity's span is within its sentence."""

    quantity: Quantity
    sentence: Sentence
    #: The words before it and after it that are about it.
    label: str
    tail: str
    #: What names it: its own words or, where it has none, those of the figure or heading before.
    naming: str
    measures: tuple[Measure, ...]
    periods: Periods
    #: True for the size of a change, False for a level.
    is_change: bool = False
    #: -1 where words make it negative, as "a loss of" and "fell by" do; 1 for "rose by".
    polarity: int = 0
    #: 1 after "more than", -1 after "less than".
    bound: int = 0
    denied: bool = False

    @property
    def span(self) -> tuple[int, int]:
        start, end = self.quantity.span
        return self.sentence.start + start, self.sentence.start + end

    @property
    def text(self) -> str:
        return self.sentence.text[slice(*self.quantity.span)]

    @cached_property
    def terms(self) -> Terms:
        return terms(self.naming)

    @cached_property
    def wider_terms(self) -> Terms:
        """Those of its whole sentence, and of what leads up to that."""
        return terms(without_sources(self.sentence.setting))

    @property
    def digits(self) -> int:
        """How many significant digits it has, and so how unlikely a match by chance is."""
        return len(self.quantity.amount.normalize().as_tuple().digits)

    @property
    def leniently(self) -> Quantity:
        """A step of working that is cut short, not rounded, in its fourth digit is still right."""
        quantity = self.quantity
        is_long = abs(quantity.amount) >= quantity.precision * 1000
        return replace(quantity, precision=quantity.precision * 2) if is_long else quantity

    @property
    def keys(self) -> frozenset[str]:
        return frozenset(measure.key for measure in self.measures)

    @property
    def may_be_earlier(self) -> bool:
        """Whether words such as "up from" or "a year ago" put it before the period in hand."""
        return bool(cue("earlier").search(f"{without_sources(self.label)[-40:]} {self.tail}"))

    def unnamed(self) -> "Figure":
        """As an operand, for which the words and periods before it stand for the result."""
        return Figure(self.quantity, self.sentence, "", "", "", (), ())


def read_figures(sentence: Sentence, catalogue: Catalogue) -> list[Figure]:
    """The figures of one sentence, in order."""
    text = sentence.text
    quantities = [q for q in find_quantities(text) if not _is_duration(q, text)]
    if not quantities:
        return []
    dates = date_figures(sentence, [quantity.span for quantity in quantities])
    figures: list[Figure] = []
    for quantity, periods, (label, tail) in zip(
        quantities, dates, _labels(text, quantities), strict=True
    ):
        words = without_sources(f"{label} ; {tail}")
        measures = tuple(mention.measure for mention in catalogue.mentioned(words))
        figure = Figure(quantity, sentence, label, tail, words, measures, periods)
        previous = figures[-1] if figures else None
        figures.append(_with_stance(_inheriting(figure, previous, catalogue), previous))
    return _respectively(figures) if "respectively" in text else figures


def _is_duration(quantity: Quantity, text: str) -> bool:
    bare = quantity.unit is None and quantity.scale == 1 and quantity.precision == 1
    return bare and quantity.amount <= 53 and bool(_NOT_A_CLAIM.match(text, quantity.span[1]))


def _labels(text: str, quantities: Sequence[Quantity]) -> Iterator[tuple[str, str]]:
    at = 0
    for index, quantity in enumerate(quantities):
        start, end = quantity.span
        last = index + 1 == len(quantities)
        gap = text[end : len(text) if last else quantities[index + 1].span[0]]
        parting = _BREAK.search(gap)
        tail = gap[: parting.start()] if parting else gap
        if not (parting or last):  # "$5 million in 2021 to $6 million": the last word leads on
            tail = re.sub(r"\b(?:to|from|by|of)\s+(?:\w+\s+)?$", "", tail)
        yield text[max(at, start - _LONGEST_LABEL) : start], tail[:_LONGEST_LABEL]
        at = end + (len(tail) if parting else 0)


def _inheriting(figure: Figure, previous: Figure | None, catalogue: Catalogue) -> Figure:
    if figure.measures:
        return figure
    unnamed = not figure.terms - stems("working")
    if previous:
        if not unnamed:
            return figure
        return replace(
            figure,
            naming=f"{figure.naming} ; {previous.naming}"[-_LONGEST_NAMING:],
            measures=previous.measures,
        )
    for heading in map(without_sources, figure.sentence.headings):
        measures = tuple(mention.measure for mention in catalogue.mentioned(heading))
        if unnamed and (measures or terms(heading) - stems("working")):
            return replace(figure, naming=f"{figure.naming} ; {heading}", measures=measures)
    return figure


def _with_stance(figure: Figure, previous: Figure | None) -> Figure:
    label = _HEDGES.sub("", figure.label)
    near = re.split(r"[;]|\b(?:while|but|whereas)\b", re.sub(r"\([^()]*\)", "", label))[-1]
    moves = [m[0] for m in cue(*_MOVES).finditer(near) if not near.startswith(" than", m.end())]
    after = cue(*_MOVES).match(re.sub(r"^\s*(?:year.over.year\s+|yoy\s+)?", "", figure.tail))
    bound = _bound(label)
    if after and not _LEVEL.search(label):
        moves = [after[0]]
    elif _LEVEL.search(label) or (bound and cue("up", "down").search(label[-14:])):
        moves = []
    polarity = next(filter(None, map(direction_of, reversed(moves))), 0)
    if not moves and previous and re.fullmatch(r"[\s,(]*(?:or|and|i\.e\.,?)?\s*", label):
        return replace(figure, is_change=previous.is_change, polarity=previous.polarity)
    if not moves and cue("negative").search(f"{near[-60:]} {' '.join(figure.tail.split()[:3])}"):
        polarity = -1
    denied = cue("negation").search(" ".join(re.split(r"[,;:]|\bbut\b", near)[-1].split()[-4:]))
    return replace(
        figure,
        is_change=bool(moves),
        polarity=polarity,
        bound=bound,
        denied=bool((denied and not bound) or cue("denial").search(figure.sentence.text)),
    )


def _bound(label: str) -> int:
    for role, side in (("above", 1), ("below", -1)):
        if any(not label[found.end() :].strip() for found in cue(role).finditer(label[-200:])):
            return side
    return 0


def _respectively(figures: list[Figure]) -> list[Figure]:
    """In "sales and costs were 5 and 3 respectively", each figure has one of the lines."""
    measures = figures[0].measures
    if len(measures) != len(figures) or any(figure.measures != measures for figure in figures):
        return figures
    return [replace(f, measures=(m,)) for f, m in zip(figures, measures, strict=True)]
