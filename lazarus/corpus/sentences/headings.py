"""What the headings above a sentence say of it: the segment, the subject and the period."""

import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from lazarus.corpus.sentences.resolving import place
from lazarus.corpus.sentences.times import find_times
from lazarus.corpus.sentences.vocabulary import any_of, pattern
from lazarus.corpus.structure.sections import is_subheading
from lazarus.corpus.tables.periods.calendar import FiscalCalendar
from lazarus.finance.dates import MONTH
from lazarus.finance.periods import Period, PeriodMention
from lazarus.text.function_words import is_function_word
from lazarus.text.sentences import split_sentences
from lazarus.text.words import Key, PhraseIndex, phrase_key, split_words

_GENERAL = pattern(any_of("general", table="headings").replace("-]", "]"))
_COMPANY = pattern(any_of("company", table="headings"))
OUTLOOK = pattern(any_of("outlook", table="headings"))
_SEGMENT_WORDS = pattern(
    r"\s*\(.*\)|:$|\s+(?:business |operating )?(?:segment|division)(?: results)?$"
)
_COMPARISON = pattern(r"\b(?:compared (?:to|with)|versus|vs\.?|comparison)")
_EXPECTS = pattern(rf"{any_of('expects')}|\btargets\b")
_MAY_OPEN = re.compile(r"(?:(?<=[\w)]) |(?<=[a-z]{3}))(?=[A-Z][a-z])")
_OPENS = re.compile(
    r"(?:The|We|Our|As|At|On|In|During|For|There|This|Effective|Pursuant|Under|After) "
    rf"(?:[a-z\d]|Company|(?i:{MONTH})\b)"
)
_NO_HEADING = re.compile(rf"^[a-z]|[$%“\"]|{any_of('equals', 'filer')}|\b[a-z]+ed (?:an?|the)\b")
_LONGEST_RUN_IN = 100
_WORD = re.compile(r"[^\W\d_]{2,}")


def find_segments(headings: Iterable[str], paragraphs: Iterable[str]) -> dict[Key, str]:
    """The headings that name a segment: those that a sentence on segments uses as a name."""
    index: PhraseIndex[str] = PhraseIndex()
    found: dict[Key, str] = {}
    for heading in headings:
        name = _SEGMENT_WORDS.sub("", heading)
        if not _is_general(name) and not any(map(str.isdigit, name)):
            index.add(phrase_key(name), name)
            if heading.lower().endswith(" segment"):
                found[phrase_key(name)] = name
    for paragraph in paragraphs:
        for sentence in split_sentences(paragraph) if "segment" in paragraph else ():
            if "segment" in sentence and not re.search(r"\b(?:[Ss]ee|[Rr]efer|Note)\b", sentence):
                found |= {phrase_key(name): name for name in _names_in(sentence, index)}
    return found


def _names_in(sentence: str, index: PhraseIndex[str]) -> list[str]:
    """Names directly before "segment", or in a list after "segments"."""
    words = split_words(sentence)
    keys = [word.key for word in words]
    listed = sentence.find("segments")
    return [
        sentence[word.start : words[match[0] - 1].end]
        for at, word in enumerate(words)
        if sentence[word.start].isupper()
        and (match := index.longest(keys, at))
        and (0 <= listed < word.start or "segment" in keys[match[0] : match[0] + 2])
    ]


class LeadIn(NamedTuple):
    """What the sentence that introduces a list says of every item."""

    period: Period | None
    expects: bool


def read_lead_in(sentence: str, calendar: FiscalCalendar) -> LeadIn:
    return LeadIn(named_period(sentence, calendar), bool(_EXPECTS.search(sentence)))


def named_period(text: str, calendar: FiscalCalendar) -> Period | None:
    """The one period that the text is about, apart from any that it is compared with."""
    times = [time for phrase in find_times(text) if phrase.role == "own" for time in phrase.times]
    dated = [time for time in times if isinstance(time, PeriodMention)]
    compared = _COMPARISON.search(text) and len({time.months for time in dated}) == 1
    return place(dated[0], calendar) if len(dated) == 1 or (dated and compared) else None


def is_heading(line: str) -> bool:
    """One may begin with its year: "2024 Outlook", "2023 compared with 2022"."""
    return is_subheading(f"FY{line}" if re.match(r"(?:19|20)\d\d ", line) else line)


def split_run_in(sentence: str) -> tuple[str, str]:
    """A heading on the line of its first sentence, and that sentence: "Leases We rent ..."."""
    for start in _MAY_OPEN.finditer(sentence, 0, _LONGEST_RUN_IN):
        heading, rest = sentence[: start.start()], sentence[start.end() :]
        words = [word.lower() for word in _WORD.findall(heading)]
        if not words or is_function_word(words[0]) or _NO_HEADING.search(heading):
            break
        # With no telling first word, it says its heading over again: "Net Loss Net loss was ...".
        first = "net cash " if words[-1] == "activities" else f"{words[0]} "
        opens = _OPENS.match(rest) or rest.lower().startswith((first, f"{words[0]} "))
        if opens and not is_function_word(heading.split()[-1].lower()):
            return heading, rest
    return "", sentence


def _is_general(heading: str) -> bool:
    return not _WORD.search(_GENERAL.sub("", heading))


class Headings:
    """Follows a filing from heading to heading. A page does not show their levels."""

    def __init__(self, segments: Mapping[Key, str], calendar: FiscalCalendar) -> None:
        self._segments, self._calendar = segments, calendar
        self._section = ""
        self._reset()

    def _reset(self) -> None:
        self.period: Period | None = None
        self.outlook = False
        self._segment = self._topic = ""
        self._segment_is_sure = self._prose_since = self._compares = False

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(filter(None, (self._segment, self._topic)))

    @property
    def members(self) -> tuple[str, ...] | None:
        if self._segment:
            return (self._segment,) if self._segment_is_sure else None
        return () if _is_general(self._topic) else None

    def enter(self, section: str) -> None:
        if section != self._section:
            self._section = section
            self._reset()

    def saw_prose(self) -> None:
        self._prose_since = True

    def read(self, heading: str) -> None:
        """Take in the next heading. One that follows another directly lies under it."""
        if heading.startswith("("):
            return
        nested, self._prose_since = not self._prose_since, False
        subject = self._read_period(heading, nested=nested)
        self.outlook = bool(OUTLOOK.search(heading)) or (self.outlook and (nested or not subject))
        if not subject or heading.lower().startswith(("item ", "note ")):
            return
        if segment := self._segments.get(phrase_key(_SEGMENT_WORDS.sub("", heading))):
            self._segment, self._topic, self._segment_is_sure = segment, "", True
            return
        self._topic = heading.rstrip(":")
        self._segment_is_sure &= nested
        if not nested and (heading.isupper() or _COMPANY.search(heading)):
            self._segment = ""

    def _read_period(self, heading: str, *, nested: bool) -> str:
        """Note the period that a heading names, and return its other words."""
        phrases = find_times(heading)
        if any(phrase.role == "own" for phrase in phrases):
            self._compares = bool(_COMPARISON.search(heading))
            self.period = named_period(heading, self._calendar)
        # "2024 compared with 2023" heads the subjects that follow it, up to the next main heading.
        elif not nested and (not self._compares or heading.isupper() or _COMPANY.search(heading)):
            self.period = None
        for phrase in reversed(phrases):
            heading = heading[: phrase.span[0]] + heading[phrase.span[1] :]
        return "" if phrases and self._compares else " ".join(_WORD.findall(heading))
