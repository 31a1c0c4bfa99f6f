"""Which of a sentence's times belongs to which of its figures."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from lazarus.corpus.sentences.naming import Naming
from lazarus.corpus.sentences.stated import Undated
from lazarus.corpus.sentences.times import TimePhrase, When, dates_a_line
from lazarus.corpus.sentences.vocabulary import any_of, pattern
from lazarus.finance.periods import PeriodMention

Span = tuple[int, int]
UNCLEAR = Undated(unclear=True)
#: A time beyond one of these belongs to another clause.
_BREAK = pattern(rf";|\b(?:which|when|where)\b|, and\b|\band will\b|{any_of('explains', 'joins')}")
_BRACKETED = pattern(r" \([^()]*\)")
_PREPOSITION = pattern(r"(?:in|for|during|as of|at|on) ")
_FIGURE_NEXT = pattern(r"(?::| [-–—])? \(?[$€£]|: \(?\d")
#: "The first half's $4 million".
_OWNS_A_FIGURE = pattern(r"['’]s [$€£]")
#: Between two figures of one statement: "$20 million of benefits and $18 million of pay".
_JOINED = pattern(
    rf"(?:(?!{any_of('expects', 'equals', 'filer')})[^,;])* and (?:"
    rf"(?!{any_of('expects', 'equals', 'filer')})[^,;])*"
)
#: "Compared with costs for 2023 of $4" dates the next figure.
_COMPARES_A_LINE = pattern(r", compared (?:to|with) (?:[a-z]+ ){2,}$")
_OPENS = pattern(r"(?:in|during|for) [^$%]{0,50}\d{4},")
_PARTICIPLE = pattern(r"(?<!\bwas)(?<!\bwere) (?:grant|issu|acquir|purchas|record|recogniz)ed $")
_AND_OF = pattern(r" and (?:an? )?(?:[\w-]+ ){1,4}of ")
_NEAR = 40


class Dating(NamedTuple):
    own: When
    base: When | None


class _Group(NamedTuple):
    """Figures that are listed together, or are the ends of one range."""

    naming: Naming
    span: Span
    size: int
    is_range: bool


def date_figures(
    sentence: str, spans: Sequence[Span], namings: Sequence[Naming], phrases: Sequence[TimePhrase]
) -> Iterator[Dating]:
    """The time of each figure, and the time that it is compared with."""
    groups = _groups(spans, namings, phrases)
    starts = [phrase.span[0] for phrase in phrases]
    edges = [0, *(bisect_left(starts, group.span[0]) for group in groups), len(phrases)]
    between = [list(phrases[a:b]) for a, b in pairwise(edges)]
    trailing = [_trailing(sentence, g, between[i + 1]) for i, g in enumerate(groups)]
    owns = [_times(found, "own") for found in trailing]
    bases = [_times(found, "base") for found in trailing]
    _share_backwards(sentence, groups, trailing, owns, bases, has_one_time=len(phrases) == 1)
    current: tuple[When, ...] = ()
    opening = current
    for i, group in enumerate(groups):
        leading = [phrase for phrase in between[i] if not (i and phrase in trailing[i - 1])]
        own = _better(owns[i], _better(_times(leading[::-1], "own"), _times(leading, "own")))
        opening = opening if i else _times(leading[::-1], "own")
        if group.naming.link == "new" and not leading:
            current = opening or current
        if group.naming.comparative:
            current = current or _times(leading, "own")
            own = owns[i] or (_times(leading, "base") if i else ()) or bases[i]
            own = own or (_times(leading, "own") if i else ())
            own = own or ((current or (Undated(),)) if group.naming.former else (UNCLEAR,))
        elif not own and _goes_on_comparing(sentence, groups, i):
            own = (UNCLEAR,)
        else:
            own = own or current or ((UNCLEAR,) if _times(trailing[i], "aside") else ())
            current = own if not (group.naming.component and current) else current
        base = bases[i] or _times(leading, "base")
        for at in range(group.size):
            main = _pick(current, at, group)
            time = _pick(own, at, group)
            time = _relative_to(time, main) if group.naming.comparative or own != current else time
            if group.naming.comparative and _is_same_span(time, main):
                # Against "the quarter ended December 31, 2023", "2023" is the fiscal year before.
                time = _relative_to(Undated(years_back=1), time)
            yield Dating(time, _relative_to(_pick(base, at, group), time) if base else None)


def _is_same_span(time: When, main: When) -> bool:
    if not (isinstance(time, PeriodMention) and isinstance(main, PeriodMention)):
        return False
    is_bare = time.span[1] - time.span[0] == len(str(time.year))
    return is_bare and bool(main.month and main.months) and replace(time, span=main.span) == main


def _share_backwards(
    sentence: str,
    groups: Sequence[_Group],
    trailing: Sequence[Sequence[TimePhrase]],
    owns: list[tuple[When, ...]],
    bases: list[tuple[When, ...]],
    *,
    has_one_time: bool,
) -> None:
    """Gives a group that has no time of its own that of the next, where they share one."""
    for i in reversed(range(len(groups) - 1)):
        # In "rose $5 million, or 4%, in 2024" the year is that of both.
        this, following = groups[i].naming, groups[i + 1].naming
        if following.link == "same" and this.comparative == following.comparative:
            owns[i], bases[i] = owns[i] or owns[i + 1], bases[i] or bases[i + 1]
        elif following.component and _closes_aside(sentence, groups[i + 1], trailing[i + 1]):
            owns[i] = owns[i] or owns[i + 1]
        elif has_one_time and not (this.comparative or following.comparative):
            if _JOINED.fullmatch(sentence, groups[i].span[1], groups[i + 1].span[0]):
                owns[i] = owns[i] or owns[i + 1]
        elif this.comparative and following.link == "same":  # "from 4% to 5%, compared with 2023"
            bases[i] = bases[i] or bases[i + 1]


def _closes_aside(sentence: str, part: _Group, times: Sequence[TimePhrase]) -> bool:
    """In "$9 million, including $1 million of fees, in 2024" the year is that of the whole."""
    is_included = sentence.rfind(", including ", 0, part.span[0]) > part.span[0] - _NEAR
    return is_included and any(sentence.endswith(", ", 0, time.span[0]) for time in times[:1])


def _goes_on_comparing(sentence: str, groups: Sequence[_Group], at: int) -> bool:
    """In "compared with costs of $4 and a margin of 45%", the margin is not this period's."""
    is_last = not any(group.naming.comparative for group in groups[at + 1 : at + 2])
    if not (at and is_last and groups[at - 1].naming.comparative):
        return False
    return bool(_AND_OF.fullmatch(sentence, groups[at - 1].span[1], groups[at].span[0]))


def _groups(
    spans: Sequence[Span], namings: Sequence[Naming], phrases: Sequence[TimePhrase]
) -> list[_Group]:
    starts = [phrase.span[0] for phrase in phrases]
    groups: list[_Group] = []
    for span, naming in zip(spans, namings, strict=True):
        last = groups[-1] if groups else None
        dated = last and bisect_left(starts, last.span[1]) < bisect_left(starts, span[0])
        if last and naming.link in ("list", "range") and not dated:
            whole = last.span[0], span[1]
            groups[-1] = _Group(last.naming, whole, last.size + 1, naming.link == "range")
        else:
            groups.append(_Group(naming, span, 1, is_range=False))
    return groups


def _trailing(sentence: str, group: _Group, phrases: Sequence[TimePhrase]) -> list[TimePhrase]:
    """The times after a group that are still in its clause."""
    found: list[TimePhrase] = []
    at = group.span[1]
    for phrase in phrases:
        gap = _BRACKETED.sub("", sentence[at : phrase.span[0]])
        opens_clause = gap.rstrip().endswith(" and") or (
            gap.strip() and phrase.role == "own" and found
        )
        if _BREAK.search(gap) or opens_clause or _COMPARES_A_LINE.search(gap):
            break
        # In "compared with last year's $4 million" the time is that of the next figure.
        # So is that of "2019 ($244 million), 2020 ($216 million)".
        is_label = phrase.role == "base" or gap.strip() in (",", ";", "),", "and", ") and", "", "(")
        is_bare = phrase.role == "base" or not _PREPOSITION.match(sentence, phrase.span[0])
        if is_label and is_bare and _FIGURE_NEXT.match(sentence, phrase.span[1]):
            break
        if _OWNS_A_FIGURE.match(sentence, phrase.span[1]):
            break
        # "In 2024 we booked $5 million for options granted in 2021" is dated by its opening.
        is_earlier = _OPENS.match(sentence) and isinstance(phrase.times[0], PeriodMention)
        if dates_a_line(sentence, phrase) or (is_earlier and _PARTICIPLE.search(gap)):
            break
        found.append(phrase)
        at = phrase.span[1]
    return found


def _times(phrases: Sequence[TimePhrase], role: str) -> tuple[When, ...]:
    return next((phrase.times for phrase in phrases if phrase.role == role), ())


def _better(after: tuple[When, ...], before: tuple[When, ...]) -> tuple[When, ...]:
    """The time after a figure, unless that is "the year" or a run of years, and one precedes it."""
    is_vague = after in ((), (Undated(12, 4),), (UNCLEAR,))
    return before if is_vague and before else after


def _pick(times: tuple[When, ...], at: int, group: _Group) -> When:
    if len(times) <= 1:
        return times[0] if times else Undated()
    if group.size == 1 and all(isinstance(time, PeriodMention) for time in times):
        return replace(UNCLEAR, among=tuple(t for t in times if isinstance(t, PeriodMention)))
    return times[at] if len(times) == group.size and not group.is_range else UNCLEAR


def _relative_to(time: When, main: When) -> When:
    """Fill out "a year earlier", or a bare "2022", from the time that it is compared with."""
    if isinstance(time, PeriodMention):
        if time.months is None and time.quarter is None and not time.month:
            like = main if isinstance(main, PeriodMention) else replace(time, quarter=main.quarter)
            return replace(like, span=time.span, year=time.year, months=main.months)
        return replace(time, months=main.months) if time.months is None and time.day else time
    if time.unclear or not (time.years_back or time.quarters_back):
        return time
    if isinstance(main, Undated):
        months = main.months if time.months is None else time.months
        return main if main.unclear else replace(time, months=months, quarter=main.quarter)
    if time.years_back:
        return replace(main, year=main.year - time.years_back)
    if main.quarter is None:
        return UNCLEAR
    year, index = divmod(4 * main.year + main.quarter - 2, 4)
    return replace(main, year=year, quarter=index + 1)
