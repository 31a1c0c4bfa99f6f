"""One sentence, read into its figures."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from lazarus.corpus.sentences.dating import UNCLEAR, Dating, date_figures
from lazarus.corpus.sentences.in_words import listed_nils, spelt_counts
from lazarus.corpus.sentences.lines import TIME, aside_spans, split_pair
from lazarus.corpus.sentences.naming import Naming, Setting, name_figure
from lazarus.corpus.sentences.qualifying import AHEAD, BEHIND, with_basis
from lazarus.corpus.sentences.stated import Bound, StatedFigure, Undated
from lazarus.corpus.sentences.times import TimePhrase, dates_a_line, find_times
from lazarus.corpus.sentences.vocabulary import any_of, basis_of, pattern
from lazarus.corpus.tables.aspects.names import is_line
from lazarus.finance.periods import PeriodMention
from lazarus.finance.quantities import Quantity, currency_of, find_quantities
from lazarus.text.spelt_numbers import count_of
from lazarus.values.aspects import Measure

_PADDING = pattern(rf"(?:[\s~]|,? ?{TIME}+,?|{any_of('hedge')})+$")
_BOUND = pattern(rf"(?:(?P<above>{any_of('above')})|{any_of('below')})$")
_BRACKETS = re.compile(r" ?\([^()]*\)")
_SHARES = pattern(r" (?:common |diluted |ordinary )?shares$")
_TIMES = re.compile(f"{TIME}+")
_SPACES = re.compile(r"\s+")
_EXPECTS, _SUPPOSES = pattern(any_of("expects")), pattern(any_of("supposes"))
_COMPARES = pattern(rf"(?:{any_of('compares')}|from) ")
_PASSIVE = pattern(r"(?:is|are|will)\b")
_SUBJECT_OPENS = pattern(r";|\bof which\b")
_HAS_A_VERB = pattern(
    any_of("equals", "books", "acts", "up", "down", "explains", "filer") + r"|\b(?:which|that)\b"
)
_WILL = pattern(r"\bwill\b")
_NEGATIVE = pattern(any_of("negative"))
_POINTS = pattern(r"point|bps?\b|ppt?s?\b")
_POINTS_AFTER = pattern(r"[ -](?:percentage )?(?:points?|pts?)\b")
#: "Pillar 1" and "Windows 11" count nothing.
_NUMBERED = re.compile(
    r"\b(?!(?:About|Over|Some|The|These|Our|Of|With|All|\w+ed|\w+ly) |Approx)[A-Z][a-z]+ $"
)
_COUNTED = pattern(rf"\bnumber of\b|{any_of('counted')}(?: worldwide| globally)?$")
_MEASURED = pattern(rf" {any_of('measures')}")
_REMAINS = pattern(r"\b(?:remain(?:ed|s|ing)|still available)\b.*")
_PART_OF = pattern(
    r"(?P<remains> (?:was |were )?(?:remain\w+|available)(?: available)?)? (?:of|under|on) "
    r"(?:the|our|its|an?)(?: \w+){0,2} "
)
_AFTER_A_MARK = pattern(rf",\d| (?:of (?:\w+ )?[$€£(\d]|{any_of('equals', 'up', 'down')})")
_RATIO = pattern(r"\bratio$")
_PLURAL = pattern(r"[^isu]s$")
_SEVERAL = pattern(
    r"\b(?P<count>two|three|four) (?:\w+ )?(?P<party>customer|client|distributor|supplier|vendor)s"
)
_PLACES = ("", "second ", "third ", "fourth ")
_PER_SHARE = pattern(r"\beps\b|\bper[ -](?:\w+ ){0,2}share\b")


def read_figures(
    sentence: str, *, expected: bool = False, spelt: bool = False
) -> tuple[StatedFigure, ...]:
    """Each figure of a sentence, in order, with all that the sentence says of it.

    `expected` says that the sentence is guidance, as a bullet under "Outlook" is. With `spelt`,
    a count in words is a figure too.
    """
    counts = list(spelt_counts(sentence)) if spelt else []
    quantities = [q for q in find_quantities(sentence) if not _is_within(q, counts)]
    marks = {
        q.span: q for q in quantities if _is_footnote_mark(q, sentence) or _is_term(q, sentence)
    }
    letters = list(sentence)
    for start, end in marks:
        letters[start:end] = " " * (end - start)
    # The digits of "Office 365" stay in the text, as part of a line's name.
    marks |= {q.span: q for q in quantities if _is_in_a_name(q, sentence)}
    stated = [quantity for quantity in quantities if quantity.span not in marks]
    nils = {nil.span: nil for nil in listed_nils(sentence, stated)}
    stated = sorted([*stated, *counts, *nils.values()], key=lambda quantity: quantity.span)
    figures = _read_past_brackets("".join(letters), stated, expected) if stated else []
    figures = [figure for figure in figures if figure.span not in nils]
    figures += (StatedFigure(mark, mark.amount, None, "", span) for span, mark in marks.items())
    return tuple(sorted(figures, key=lambda figure: figure.span))


def _is_within(quantity: Quantity, others: Iterable[Quantity]) -> bool:
    return any(other.span[0] < quantity.span[0] < other.span[1] for other in others)


def _is_footnote_mark(quantity: Quantity, sentence: str) -> bool:
    """A superscript is read in line with its text: "Adjusted EPS 2 of $5.70". So is "(2) the"."""
    start, end = quantity.span
    is_digit = quantity.unit is None and len(sentence[start:end].strip("()")) == 1
    numbers_an_item = sentence[start] == "(" and sentence[end + 1 : end + 2].isalpha()
    return is_digit and (numbers_an_item or bool(_AFTER_A_MARK.match(sentence, end)))


def _is_in_a_name(quantity: Quantity, sentence: str) -> bool:
    start, end = quantity.span
    is_bare = quantity.unit is None and sentence[start:end].isdigit()
    return is_bare and bool(_NUMBERED.search(sentence, max(0, start - 20), start))


def _is_term(quantity: Quantity, sentence: str) -> bool:
    """The 12 of "over the next 12 months" belongs to a time."""
    start = quantity.span[0]
    return quantity.unit is None and sentence[max(0, start - 5) : start] == "next "


def _read_past_brackets(
    sentence: str, quantities: Sequence[Quantity], expected: bool
) -> list[StatedFigure]:
    """Brackets after a figure speak of that figure, so the others are read without them."""
    figures = _read(sentence, quantities, expected)
    outer: list[Quantity] = []
    letters = list(sentence)
    for quantity, following in pairwise([*quantities, None]):
        if quantity and not _is_within(quantity, outer[-1:]):
            start, end = quantity.span
            aside = _BRACKETS.match(sentence, end)
            if aside and following and following.span[0] < aside.end():
                letters[end : aside.end()], end = " " * len(aside[0]), aside.end()
            outer.append(replace(quantity, span=(start, end)))
    if len(outer) == len(quantities):
        return figures
    hosts = {host.span[0]: host for host in _read("".join(letters), outer, expected)}
    host = first = figures[0]
    for at, figure in enumerate(figures):
        if figure.span[0] in hosts:
            host, first = hosts[figure.span[0]], figure
            figures[at] = replace(host, quantity=figure.quantity)
        else:
            figures[at] = _beside(figure, host, sentence[first.span[1] : host.span[1]], first.line)
    return figures


def _beside(figure: StatedFigure, host: StatedFigure, aside: str, line: str) -> StatedFigure:
    """A figure in brackets has its host's time, and its line if it has none but `line`."""
    if not (figure.comparative or find_times(aside)):
        figure = replace(figure, period=host.period, undated=host.undated)
    if figure.line not in ("", line):
        return figure
    if host.measure == "change" and not figure.measure and figure.unit == "percent":
        amount = abs(figure.amount).copy_sign(host.amount)
        figure = replace(figure, amount=amount, measure="growth", direction=host.direction)
    return replace(figure, line=host.line)


def _read(sentence: str, quantities: Sequence[Quantity], expected: bool) -> list[StatedFigure]:
    phrases = find_times(sentence)
    masked = _masked(sentence, phrases)
    phrases = _outside_asides(phrases, sentence, quantities)
    supposed = _SUPPOSES.search(sentence)
    expects_from = -1 if expected else _expects_from(sentence, phrases)
    read = list(_namings(masked, quantities, expects_from))
    spans = [quantity.span for quantity in quantities]
    namings = _named_by_wholes(_shared_by_lists([naming for naming, _ in read]), spans, sentence)
    datings = date_figures(sentence, spans, namings, phrases)
    figures: list[StatedFigure] = []
    for quantity, naming, (_, bound), dating in zip(
        quantities, namings, read, datings, strict=True
    ):
        figure = replace(_figure(quantity, naming, dating, sentence), bound=bound)
        earlier = figures[-1] if figures and naming.link != "new" else None
        if earlier and figure.unit is None and earlier.unit == "count":
            figure = replace(figure, unit="count")
        figure = with_basis(figure, earlier, sentence, expects_from, former=naming.former)
        if supposed and (supposed.start() < quantity.span[0] or naming.kind != "level"):
            figure = replace(figure, measure=None, undated=Undated() if figure.period else UNCLEAR)
        figures.append(figure)
        if naming.link == "range":
            figures[-2:] = _as_range(*figures[-2:])
        elif naming.link == "list" and _is_twin(*figures[-2:]):
            figures[-2:] = _told_apart(figures[-2], figure, sentence)
    figures = _by_rank(figures)
    for at in reversed(range(1, len(figures))):
        # The noun of "33.7 billion and 33.3 billion cases" counts both.
        is_listed = namings[at].link in ("list", "range") and figures[at].unit == "count"
        if is_listed and figures[at - 1].unit is None:
            figures[at - 1] = replace(figures[at - 1], unit="count")
    return figures


def _outside_asides(
    phrases: Sequence[TimePhrase], sentence: str, quantities: Sequence[Quantity]
) -> list[TimePhrase]:
    """The time in "EPS, which excludes last year's charge, rose" dates no figure."""
    asides = [
        (start, end)
        for start, end in aside_spans(sentence)
        if sentence[start] == "," and not any(start < q.span[0] < end for q in quantities)
    ]
    return [p for p in phrases if not any(start < p.span[0] < end for start, end in asides)]


def _named_by_wholes(
    namings: list[Naming], spans: Sequence[tuple[int, int]], sentence: str
) -> list[Naming]:
    """In "$1 billion remaining under our $5 billion authorization", the last noun names both."""
    for at, (part, whole) in enumerate(pairwise(namings[:])):
        between = _PART_OF.fullmatch(sentence, spans[at][1], spans[at + 1][0])
        if between and whole.ahead and part.link != "list" and part.unit == whole.unit != "percent":
            remains = between["remains"] or _REMAINS.search(sentence, spans[at + 1][1])
            noun = _REMAINS.sub("", whole.line).strip()
            line = f"remaining {noun}" if remains else f"{part.line} part of {noun}".strip()
            namings[at] = replace(part, line=line, kind="level", component=not remains)
            namings[at + 1] = replace(whole, line=noun)
    return namings


def _expects_from(sentence: str, phrases: Sequence[TimePhrase]) -> int:
    """Where the sentence begins to look ahead. With no period, "will" gives a contract's terms."""
    times = (time for phrase in phrases if phrase.role == "own" for time in phrase.times)
    dated = any(not (isinstance(time, PeriodMention) and time.month) for time in times)
    cue = _EXPECTS.search(sentence) or (dated and _WILL.search(sentence))
    if not cue:
        return len(sentence)
    # In "$5 million is expected to be paid in 2025" the figure is the subject, and comes first.
    opens = max((m.end() for m in _SUBJECT_OPENS.finditer(sentence, 0, cue.start())), default=0)
    is_subject = _PASSIVE.match(cue[0]) and not _HAS_A_VERB.search(sentence, opens, cue.start())
    return opens - 1 if is_subject else cue.start()


def _masked(sentence: str, phrases: Sequence[TimePhrase]) -> str:
    """The sentence at its own length, with each time blotted out."""
    letters = list(sentence.replace(TIME, " "))
    for phrase in phrases:
        start, end = phrase.span
        if dates_a_line(sentence, phrase) and (compares := _COMPARES.match(sentence, start)):
            start = compares.end()
        letters[start:end] = TIME * (end - start)
    return "".join(letters)


def _namings(
    masked: str, quantities: Sequence[Quantity], expects_from: int
) -> Iterator[tuple[Naming, Bound | None]]:
    previous, floor = None, 0
    limits = [*(quantity.span[0] for quantity in quantities[1:]), len(masked)]
    for quantity, limit in zip(quantities, limits, strict=True):
        start, end = quantity.span
        before = _TIMES.sub(TIME, _SPACES.sub(" ", masked[max(floor, start - BEHIND) : start]))
        before, bound = _without_bound(_unpadded(before))
        if previous and (before.strip() == "(" or (masked[start] == "(" and not before)):
            # Brackets around a figure alone give the same thing in another way.
            before = "(" if before else "(or"
        if noun := _SHARES.search(masked, start, end):
            end = noun.start()
        unit, after = quantity.unit, masked[end : min(limit, end + AHEAD)]
        if points := _POINTS_AFTER.match(after):
            unit, after, end = "percent", after[points.end() :], end + points.end()
        after = _unpadded(after) if limit < len(masked) and TIME not in after else after
        setting = Setting(
            re.sub(f" ?{TIME}(?= )", "", before),
            after,
            unit,
            expects_from < start,
            limit < len(masked),
            TIME in masked[floor:start],
        )
        naming = name_figure(setting, previous)
        floor = end + naming.ahead
        # What follows "(9% in constant currency)" goes on from the figure before the brackets.
        previous = previous if previous and before in ("(", "(or") else naming
        yield naming, bound


def _shared_by_lists(namings: list[Naming]) -> list[Naming]:
    """In "$5 million and $4 million of loans", the words after the last name both."""
    is_shared = False
    for at in reversed(range(len(namings) - 1)):
        this, following = namings[at : at + 2]
        is_named = following.ahead or (is_shared and following.link == "list")
        is_shared = bool(following.link in ("list", "range") and is_named and not this.ahead)
        if is_shared:
            way = this.direction or following.direction
            namings[at] = replace(following, link=this.link, direction=way, ahead=0)
        elif following.opener == "or" and following.kind == "change" and not this.kind:
            namings[at] = replace(following, link=this.link, unit=this.unit, ahead=0)
    return namings


def _is_twin(first: StatedFigure, second: StatedFigure) -> bool:
    """Whether nothing read tells two listed figures apart."""
    said = [(figure.line, figure.period, figure.undated) for figure in (first, second)]
    return said[0] == said[1]


def _told_apart(first: StatedFigure, second: StatedFigure, sentence: str) -> list[StatedFigure]:
    """Two lines that are named together, and given "respectively". Otherwise neither is known."""
    names = split_pair(first.line) if first.measure else None
    if not (names and sentence.startswith(", respectively", second.span[1])):
        return [replace(twin, measure=None) for twin in (first, second)]
    shared = tuple(basis for basis in first.basis if basis not in basis_of(first.line))
    return [
        replace(twin, line=name, basis=(*basis_of(name), *shared))
        for twin, name in zip((first, second), names, strict=True)
    ]


def _by_rank(figures: list[StatedFigure]) -> list[StatedFigure]:
    """ "Two customers were 50% and 18% of sales" gives the largest and the second largest."""
    ranked = []
    for figure in figures:
        said = figure.line, figure.whole, figure.period, figure.undated
        shares = [f.amount for f in figures if (f.line, f.whole, f.period, f.undated) == said]
        named = _SEVERAL.search(figure.line) if figure.whole and not figure.measure else None
        if named and count_of(named["count"]) == len(shares):
            place = _PLACES[sorted(shares, reverse=True).index(figure.amount)]
            line = figure.line.replace(named[0], f"{place}largest {named['party']}")
            ranked.append(replace(figure, line=line, measure="share"))
        else:
            ranked.append(figure)
    return ranked


def _unpadded(text: str) -> str:
    padding = _PADDING.search(text, max(0, len(text) - 60))
    return text[: padding.start()] if padding else text


def _without_bound(before: str) -> tuple[str, Bound | None]:
    found = _BOUND.search(before, max(0, len(before) - 20))
    if not found:
        return before, None
    is_verb = found[0].lower().startswith("exceed")
    rest = before if is_verb else _unpadded(before[: found.start()])
    return rest, "above" if found["above"] else "below"


def _figure(quantity: Quantity, naming: Naming, dating: Dating, sentence: str) -> StatedFigure:
    start, end = quantity.span
    amount, unit = quantity.amount, naming.unit
    noun = _SHARES.search(sentence, start, end)
    if naming.kind == "change":
        amount = -abs(amount) if naming.direction == "down" else amount
    elif unit != "percent" and _NEGATIVE.search(naming.line):
        amount = -abs(amount)
    if unit is None and naming.line and _is_a_count(quantity, naming, sentence):
        unit = "count"
    elif unit is None and quantity.precision < 1 and naming.kind and _RATIO.search(naming.line):
        unit = "ratio"
    elif currency_of(unit) == unit and unit and _PER_SHARE.search(naming.line):
        unit = f"{unit}_per_share" if quantity.scale == 1 else unit
    measure: Measure | None = naming.kind
    if measure == "change" and unit == "percent" and quantity.unit:
        measure = "change" if _POINTS.search(sentence, start, end) else "growth"
    return StatedFigure(
        quantity,
        amount,
        unit,
        naming.line,
        clause=(start, max(end, (noun.start() if noun else end) + naming.ahead)),
        period=dating.own if isinstance(dating.own, PeriodMention) else None,
        undated=dating.own if isinstance(dating.own, Undated) else Undated(),
        compared_with=dating.base if isinstance(dating.base, PeriodMention) else None,
        measure=measure,
        whole=naming.whole,
        direction=naming.direction,
        comparative=naming.comparative,
        component=naming.component,
    )


def _is_a_count(quantity: Quantity, naming: Naming, sentence: str) -> bool:
    """Whether a noun follows it, or its line is one that is counted: "headcount was 125,665"."""
    if quantity.precision < 1:
        return bool(_MEASURED.match(sentence, quantity.span[1]))
    # So is a plural that moves, where no figure has a currency: "orders fell 5% to 5,744".
    is_plural = naming.direction and _PLURAL.search(naming.line) and not is_line(naming.line)
    is_counted = _COUNTED.search(naming.line) or (is_plural and "$" not in sentence)
    return bool(naming.ahead or (naming.kind and is_counted))


def _as_range(first: StatedFigure, last: StatedFigure) -> list[StatedFigure]:
    """Both ends take the words of either, and the smaller amount is the low end."""
    kind = last.measure if last.measure != "level" else first.range_of or first.measure
    ends: tuple[Measure, Measure] = (
        ("low", "high") if first.amount <= last.amount else ("high", "low")
    )
    shared = replace(last, range_of=kind or "level", bound=None)
    return [
        replace(shared, quantity=first.quantity, amount=first.amount, measure=ends[0]),
        replace(shared, measure=ends[1]),
    ]
