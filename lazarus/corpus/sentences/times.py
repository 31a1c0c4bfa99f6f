"""The phrases of a sentence that say when, and the part that each plays."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

from lazarus.corpus.sentences.stated import Undated
from lazarus.corpus.sentences.vocabulary import any_of, pattern
from lazarus.finance.periods import ORDINALS, PeriodMention, find_periods
from lazarus.text.spelt_numbers import SPELT

When = PeriodMention | Undated
#: "own" dates a figure, "base" is what it is compared with, and "aside" dates something else.
Role = Literal["own", "base", "aside"]

_NUMBERS = SPELT | {word: n for n, word in enumerate(ORDINALS, 1)}
_SPAN = r"(?:quarter|period|year|(?:three|six|nine)[- ]months?(?: period)?)s?"
_SAME = r"(?:same|comparable|comparative|corresponding)"
_UNDATED = pattern(
    r"\b(?:(?P<over>year[- ](?:over|on)[- ]year|yoy|y/y|sequentially|quarter[- ]over[- ]quarter"
    r"|qoq)"
    rf"|(?:{_SAME} (?:(?:\w+ )?{_SPAN} (?:(?:of|in) )?(?:the )?)?)?"
    r"(?P<earlier>(?:a|one) year (?:earlier|ago|before)|year[- ](?:ago|earlier|before)"
    rf"|(?:prior|previous|preceding|last)[- ](?:fiscal )?year)(?:['’]s)?(?:[- ]{_SPAN})?"
    r"|(?P<to_date>(?:fiscal )?year[- ]to[- ]date|ytd)"
    r"|(?P<last>(?:prior|previous|preceding|last|linked)[- ]quarter)"
    r"|(?P<window>(?:each of the )?next +(?:\w+[ -]){0,2}?(?:months?|years|quarters))"
    r"|(?P<next>(?:next|coming|upcoming) (?:fiscal )?year)"
    r"|(?:(?P<ordinal>first|second|third|fourth)[- ](?:fiscal )?quarter|q(?P<digit>[1-4]))"
    r"|(?P<half>first[- ]half)|(?:first |(?<=the ))(?P<count>three|six|nine)[- ]months?(?: period)?"
    r"|(?P<end>(?:fiscal )?(?:year|quarter)[- ]end|end of the (?:fiscal )?(?:year|quarter|period))"
    r"|(?P<quarter>(?:(?<=the )|this |current )quarter)"
    r"|(?P<year>(?:full|this|current)[- ](?:fiscal )?year|(?<=the )(?:fiscal )?year(?![- ]to)))\b"
)
_INTRODUCTION = pattern(
    rf"(?:\b(?P<base>{any_of('compares')}|from|over|than|since|above|below)\s)?"
    r"(?:\b(?P<aside>due(?: in| on)?|matur\w+(?: in| on)?|expir\w+(?: in| on)?|through|until|by"
    r"|after"
    r"|before|beyond|(?:beginning|starting|effective|announced|acquired|approved)(?: in| on)?"
    r"|(?P<of_a_day>vest(?:s|ing)?(?: on)?|payable on|dated|originally issued|to(?=\s$)))\s)?"
    r"(?:\b(?:(?P<instant>as of|as at|at)|for|in|during|on|of)\s)?(?:each of |both )?(?:\bthe\s)?"
    rf"(?P<part>(?:remainder|rest|balance|last \w+ months) of (?:the )?)?(?P<end>end of (?:the )?)?"
    rf"(?:(?P<same>{_SAME} {_SPAN} (?:(?:of|in|ended) )?)"
    r"|(?:(?P<shorter>three)(?:[- ]months?|-)?|(?P<a_quarter>(?:\w+ )?quarter)) and (?:the )?"
    r"(?:first )?"
    r"|(?P<ordinal>first|second|third|fourth) quarters of )?(?:fiscal )?$"
)
_LISTED = pattern(r",? and |, ")
_LINE_AND_FIGURE = pattern(r" (?:(?!and\b|\w+ed an?\b)[a-z&-]+ ){1,4}of (?:approximately )?[$€£\d]")
_YEARS_TO_COME = pattern(r"each of the next +(three|four|five) (?:fiscal )?years$")
_AT_END = pattern(r"\bend\b")
#: "the 2025 Notes" and "the 2019 Plan" are names.
_NAMED = re.compile(
    r" (?:[A-Z]\w+ ){0,3}(?:[Nn]otes|[Pp]lan|Program|Facility|Agreement|Act|Form)\b"
)
_REACH = 90


@dataclass(frozen=True, slots=True)
class TimePhrase:
    """One period or a list of them, with the words that introduce it."""

    span: tuple[int, int]
    role: Role
    times: tuple[When, ...]


def find_times(sentence: str) -> list[TimePhrase]:
    """Each phrase that says when, in order. "in 2024, 2023 and 2022" is one, of three times."""
    phrases: list[TimePhrase] = []
    for (start, end), when, role in sorted(_times(sentence), key=lambda found: found[0]):
        floor = phrases[-1].span[1] if phrases else 0
        words = _INTRODUCTION.search(sentence, max(floor, start - _REACH), start)
        if words is None or start < floor:
            continue
        times = _as_introduced(when, words, sentence[start:end])
        is_base = words["base"] and "next" not in sentence[start:end]  # "over the next year"
        is_aside = words["aside"] and (getattr(when, "day", None) or not words["of_a_day"])
        role = "aside" if is_aside else "base" if is_base else role
        listed = phrases and _LISTED.fullmatch(sentence, floor, words.start())
        if listed and role == "own" and phrases[-1].role != "aside" and not words[0].strip("the "):
            last = phrases.pop()
            times = (*last.times, *_like(last, times, sentence[start:end]))
            phrases.append(TimePhrase((last.span[0], end), last.role, times))
        else:
            phrases.append(TimePhrase((words.start(), end), role, times))
    return phrases


def dates_a_line(sentence: str, phrase: TimePhrase) -> bool:
    """As the year does in "compared with 2023 sales of $4 million"."""
    return phrase.role == "base" and bool(_LINE_AND_FIGURE.match(sentence, phrase.span[1]))


def _times(sentence: str) -> Iterator[tuple[tuple[int, int], When, Role]]:
    dated = bytearray(len(sentence))
    for mention in find_periods(sentence):
        start, end = mention.span
        dated[start:end] = b"\x01" * (end - start)
        is_name = _NAMED.match(sentence, end) or sentence.endswith("Act of ", 0, start)
        if not (sentence[start:end].isdigit() and is_name):
            yield mention.span, mention, "own"
    for found in _UNDATED.finditer(sentence):
        joined = sentence.startswith((" and ", " ended"), found.end())
        if not any(dated[found.start() : found.end() + (12 if joined else 0)]):
            yield found.span(), _undated(found), "base" if found["over"] else "own"


def _undated(found: re.Match[str]) -> Undated:
    words = found[0].lower()
    if found["window"]:
        return Undated(unclear=True)
    if found["to_date"]:
        return Undated(to_date=True)
    if found["last"] or (found["over"] and words[0] in "sq"):
        return Undated(3, quarters_back=1)
    if found["earlier"] or found["over"]:
        return Undated(3 if "quarter" in words else None, years_back=1)
    if found["ordinal"] or found["digit"]:
        return Undated(3, int(found["digit"] or _NUMBERS[found["ordinal"].lower()]))
    if found["half"] or found["count"]:
        months = _NUMBERS[found["count"].lower()] if found["count"] else 6
        return Undated(months, months // 3 if months > 3 else None)
    if found["end"]:
        return Undated(0, 4 if "year" in words else None)
    return Undated(3) if found["quarter"] else Undated(12, 4, -1 if found["next"] else 0)


def _as_introduced(when: When, words: re.Match[str], text: str) -> tuple[When, ...]:
    """The time or times that a mention stands for, given the words in front of it."""
    if each := _YEARS_TO_COME.match(text):
        return tuple(Undated(12, 4, -1 - ahead) for ahead in range(_NUMBERS[each[1].lower()]))
    if words["part"] or (isinstance(when, PeriodMention) and when.through):
        return (Undated(unclear=True),)
    if words["ordinal"]:
        return (replace(when, months=3, quarter=_NUMBERS[words["ordinal"].lower()]),)
    if (words["shorter"] or words["a_quarter"]) and when.months in (6, 9, 12):
        return replace(when, months=3), when
    if words["end"] or _AT_END.search(text) or (words["instant"] and when.months is None):
        return (replace(when, months=0),)
    return (when,)


def _like(earlier: TimePhrase, times: tuple[When, ...], text: str) -> tuple[When, ...]:
    """A bare year in a list is the same part of its year as the one before it."""
    first, then = earlier.times[-1], times[0]
    if not (isinstance(first, PeriodMention) and isinstance(then, PeriodMention)):
        return times
    if len({time.months for time in earlier.times}) > 1:
        # "The three and six months ended June 30, 2025 and 2024" has no fixed order.
        return (Undated(unclear=True),) * 3
    if text.isdigit():
        return (replace(first, span=then.span, year=then.year),)
    return (replace(then, months=first.months),) if then.month and then.months is None else times
