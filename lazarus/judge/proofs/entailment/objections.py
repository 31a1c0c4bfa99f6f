"""Why a passage cannot prove a clause, though a model might think that it does."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from lazarus.finance.dates import MONTH
from lazarus.finance.periods import find_periods
from lazarus.judge.claims.clauses import Clause
from lazarus.judge.claims.grammar import WORD, is_adverb, plain, subject_of, words_of
from lazarus.judge.claims.vocabulary import without_any_period
from lazarus.judge.claims.voice import WE
from lazarus.judge.proofs.entailment.particulars import (
    absent_names,
    missing_particular,
    names_in,
    with_plain_start,
)
from lazarus.judge.proofs.entailment.terms import DOWN, REPORTING, UP, terms_of
from lazarus.judge.proofs.entailment.windows import SentenceIndex, Window
from lazarus.text.stems import stems

_BLANK_CELL = re.compile(r"  \$? ?[—–](?:  |$)")
_GLOSS = re.compile(r" \([^()]*\)")
_OFFSET = re.compile(r"\boffset\b")
_FOLLOWER = re.compile(r"\bfollowed by\b|\bto a lesser (?:extent|degree)\b")
_MAY = r"(?:may|might|could|can|would|if|unless|whether)$|risk|potential|possib"
#: The passage's words for what has not happened, the words that keep that sense, and the fault.
_PROSPECTS = (
    (re.compile(r"\b(?:may|might|could)\b"), re.compile(_MAY), "says only that it may be so"),
    (
        re.compile(r"\b(?:until|unless|if|whether)\b"),
        re.compile(rf"{_MAY}|until|will"),
        "has that only as a condition",
    ),
    (
        re.compile(r"\b(?:(?:agree\w+|plans?|expect\w*|intends?|proposed) to|anticipates?)\b"),
        re.compile(rf"{_MAY}|will|agree|plan|expect|inten[dt]|propos|anticipat|aim|announc"),
        "says only that it is planned",
    ),
)
_NEXT_EVENT = re.compile(rf"(?:[,;]|,? and)(?= (?:[io]n|during) (?i:{MONTH}|\d{{4}}))")
_POINTS_BACK = re.compile(r"Th(?:e|is|at) (?:segment|unit|division|business|region|brand|product)")
_BETWEEN_ITEMS = re.compile(r"[,;] (?!\d)| and | as well as | along with ")
_BETWEEN_PHRASES = re.compile(rf"{_BETWEEN_ITEMS.pattern}|\. | due to | by | but ")
_VAGUE = REPORTING | terms_of("drove driven caused total overall main reason change explain")
_SHARE_OF_EFFECT, _SHARE_OF_QUESTION = 0.7, 0.6
_MOST_TEXT_CELLS = 2
#: In characters.
_NEAR = 30


@dataclass(frozen=True)
class ClauseAndWindow:
    """A clause beside one window."""

    clause: Clause
    #: What is left to prove of the clause. Its company is "it", and each capital marks a name.
    text: str
    window: Window
    index: SentenceIndex
    #: Matches the company's names.
    company: re.Pattern[str]

    @property
    def objection(self) -> str:
        """What is wrong with the window, as the end of a sentence about it; "" if nothing is."""
        return next(filter(None, (check(self) for check in _CHECKS)), "")

    @cached_property
    def closest(self) -> str:
        """The sentence of the window that has most of the clause."""
        wanted = terms_of(self.text)
        texts = (sentence.text for sentence in self.window.sentences)
        return max(texts, key=lambda text: len(wanted & terms_of(text)))

    @property
    def names_in_subject(self) -> list[str]:
        """Whom or what that sentence is about, if that is not the company."""
        subject = self.company.sub("it", subject_of(_GLOSS.sub("", plain(self.closest))))
        names = names_in(with_plain_start(subject, self.index.common))
        is_opening = len(names) == 1 and subject.startswith(names[0])
        return [] if is_opening and self.index.proper.isdisjoint(stems(names[0])) else names


def _lacks_a_particular(pair: ClauseAndWindow) -> str | None:
    missing = missing_particular(pair.text, pair.window.premise)
    return missing and f'does not have "{missing}"'


def _dates_another_event(pair: ClauseAndWindow) -> str | None:
    """ "Payable on May 9, to holders of record on April 2" has a word before each of its days."""
    printed = _days(pair.window.premise)
    for day, word in _days(pair.text):
        if (day, word) not in printed and any(w == word and d != day for d, w in printed):
            return f'gives another date for "{word}"'
    return None


def _borrows_a_date(pair: ClauseAndWindow) -> str | None:
    """ "On May 9 we bought Bolt, and on June 2 we bought Cog" does not date Bolt in June."""
    events = _NEXT_EVENT.split(pair.closest)
    if len(events) == 1:
        return None
    dates = _dates_in(pair.text)
    dated = [text for text in events if not missing_particular(dates, text)]
    named = [text for text in events if not absent_names(pair.text, text)]
    is_apart = named and dated and set(named).isdisjoint(dated)
    return "gives that date for another event" if is_apart else None


def _dates_in(text: str) -> str:
    return " ".join(("in", *(text[slice(*period.span)] for period in find_periods(text))))


def _days(text: str) -> list[tuple[tuple[int, int | None, int | None], str]]:
    """Each day, with the last word before it that is no function word."""
    dated = (period for period in find_periods(text) if period.day)
    return [
        ((one.year, one.month, one.day), word)
        for one in dated
        for word in stems(text[max(0, one.span[0] - _NEAR) : one.span[0]])[-1:]
    ]


def _lacks_an_item(pair: ClauseAndWindow) -> str | None:
    """A model passes a list that has one item too many."""
    present = terms_of(pair.window.premise)
    for item in _BETWEEN_ITEMS.split(without_any_period(pair.clause.factor or pair.text)):
        named, words = _telling(item), item.strip(" .").removeprefix("so ")
        is_remark = " " not in words and is_adverb(words)  # "Separately, ..."
        if named and named.isdisjoint(present) and not is_remark:
            return f'does not have "{words}"'
    return None


def _lacks_a_term(pair: ClauseAndWindow) -> str | None:
    """ "Fair value" is no paraphrase of "amortized cost" in a filing that uses both."""
    present = terms_of(pair.window.surroundings)
    for words in pairwise(WORD.findall(pair.text)):
        is_new = all(_telling(word) and present.isdisjoint(terms_of(word)) for word in words)
        if is_new and words[0].islower() and pair.index.has_phrase(*words):
            return f'does not have "{" ".join(words)}"'
    return None


def _only_foresees(pair: ClauseAndWindow) -> str | None:
    """Where the clause states as done what the passage says may happen, or is planned."""
    wanted, said = _telling(without_any_period(pair.text)), words_of(pair.text)
    for marker, allowed, objection in _PROSPECTS:
        if (found := marker.search(pair.closest)) and not any(map(allowed.match, said)):
            before, after = map(
                terms_of, (pair.closest[: found.start()], pair.closest[found.end() :])
            )
            if len(wanted & after - before) >= max(1, len(wanted) / 3):
                return objection
    return None


def _goes_the_other_way(pair: ClauseAndWindow) -> str | None:
    """Such as "higher prices", where the passage has lower prices and higher volume."""
    printed = _movements(pair.window.premise)
    for direction, things in _movements(pair.text):
        fits = [(len(things & others), way == direction) for way, others in printed]
        shared, agrees = max(fits, default=(0, True))
        if shared and not agrees:
            return "gives the opposite direction"
    return None


def _is_anothers_deed(pair: ClauseAndWindow) -> str | None:
    """Where the clause has the company do what the passage has someone else do."""
    is_own = pair.company.fullmatch(subject_of(pair.clause.text))
    is_named = pair.company.search(pair.closest) or WE.search(pair.closest)
    others = absent_names(" ".join(["of", *pair.names_in_subject]), pair.text)
    return "says that of someone else" if is_own and others and not is_named else None


def _is_about_a_part(pair: ClauseAndWindow) -> str | None:
    """What rose in one region, or why, proves nothing of the whole."""
    clause = pair.clause
    if not (clause.role or _movements(pair.text)):
        return None
    said = f"{clause.context} {clause.sentence}"
    part = absent_names(" ".join(["of", *pair.names_in_subject]), said)
    return f'is about "{" ".join(part)}"' if part else None


def _loses_the_referent(pair: ClauseAndWindow) -> str | None:
    """ "The segment" is the one that the sentence before named."""
    subject = subject_of(pair.clause.text)
    if not _POINTS_BACK.fullmatch(subject) or pair.company.fullmatch(subject):
        return None
    referent = pair.company.sub("it", subject_of(pair.clause.context))
    absent = absent_names(with_plain_start(referent, ()), pair.window.surroundings)
    absent = [name for name in absent if pair.index.proper.issuperset(stems(name))]
    return f'is not about "{" ".join(absent)}"' if absent else None


def _is_about_another_line(pair: ClauseAndWindow) -> str | None:
    """What a clause explains, or says rose or fell, must be what the paragraph is about."""
    line = pair.clause.effect or (subject_of(pair.clause.text) if _movements(pair.text) else "")
    # A word that the filing never uses is the writer's own, and names none of its lines.
    named = _telling(without_any_period(pair.company.sub(" ", line))) & pair.index.places.keys()
    share = _SHARE_OF_QUESTION if line.endswith("?") else _SHARE_OF_EFFECT
    is_about_it = len(named & terms_of(pair.window.surroundings)) >= share * len(named)
    return None if is_about_it else "is about something else"


def _gives_another_role(pair: ClauseAndWindow) -> str | None:
    """Where the clause's cause is an offset or a lesser cause, or its offset is a cause."""
    clause, passage = pair.clause, pair.window.premise
    offset = _OFFSET.search(passage) if clause.role else None
    follower = _FOLLOWER.search(passage) if clause.role == "main cause" else None
    cut = min((found.start() for found in (offset, follower) if found), default=None)
    if cut is None:
        return None
    own, other = (passage[cut:], passage[:cut])[:: 1 if clause.role == "offset" else -1]
    named = terms_of(clause.factor)
    here, there = named & terms_of(own), named & terms_of(other)
    is_elsewhere = there - here and (
        absent_names(with_plain_start(clause.factor, pair.index.common), own)
        or len(there - here) >= len(here - there)
    )
    return f"does not give that as the {clause.role}" if is_elsewhere else None


def _is_side_by_side(pair: ClauseAndWindow) -> str | None:
    """Read as one line, two signatures or columns of text lend each other their words."""
    rows = (sentence.text.split("  ") for sentence in pair.window.sentences)
    widest = max(sum(bool(re.search("[A-Za-z]{3}", cell)) for cell in row) for row in rows)
    return "has several columns of text" if widest > _MOST_TEXT_CELLS else None


def _is_a_blank_row(pair: ClauseAndWindow) -> str | None:
    """A row's label is printed whether or not the period had any of it."""
    return "is a row with a blank in it" if _BLANK_CELL.search(pair.window.text) else None


def _borrows_a_name(pair: ClauseAndWindow) -> str | None:
    """The sentence that says the rest has other names, and its neighbour lends the clause's."""
    missing = absent_names(pair.text, f"{pair.window.sentences[0].heading} {pair.closest}")
    said = f"{pair.clause.context} {pair.clause.sentence}"
    has_others = absent_names(pair.company.sub("it", pair.closest), said)
    is_listed = any(re.search(rf"(?:and|or|,) {re.escape(name)}", pair.text) for name in missing)
    return f'does not list "{missing[0]}"' if is_listed and has_others else None


def _telling(text: str) -> frozenset[str]:
    """The terms that name something."""
    return frozenset(term for term in terms_of(text) - _VAGUE if not term[0].isdigit())


def _movements(text: str) -> list[tuple[str, frozenset[str]]]:
    """For each phrase that tells of one direction, that direction and the phrase's other words."""
    phrases = (terms_of(phrase) for phrase in _BETWEEN_PHRASES.split(text))
    return [
        (UP if UP in terms else DOWN, terms - _VAGUE)
        for terms in phrases
        if (UP in terms) != (DOWN in terms)
    ]


_CHECKS: tuple[Callable[[ClauseAndWindow], str | None], ...] = (
    _lacks_a_particular,
    _dates_another_event,
    _borrows_a_date,
    _lacks_an_item,
    _lacks_a_term,
    _only_foresees,
    _goes_the_other_way,
    _is_anothers_deed,
    _is_about_a_part,
    _loses_the_referent,
    _is_about_another_line,
    _gives_another_role,
    _is_side_by_side,
    _is_a_blank_row,
    _borrows_a_name,
)
