"""A question as a run of tokens: companies, periods, numbers, measures and words with roles."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cached_property
from itertools import pairwise
from typing import Any

from rapidfuzz import process
from rapidfuzz.distance import OSA

from lazarus.finance.catalogue import Catalogue, Measure
from lazarus.finance.quantities import Quantity, find_quantities
from lazarus.text.words import Key, PhraseIndex, Word, phrase_key, spellings, split_words
from lazarus.values.search import Scope

_MARKS = {".": "stop", "?": "stop", "!": "stop", ";": "stop", ":": "colon", ",": "comma"}
_MARKS |= {"-": "dash", "(": "open", ")": "close"}
_SPELT = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_YEARS = re.compile(
    rf"\b(?P<count>\d\d?|{'|'.join(_SPELT[1:])})[\s-]*(?:fiscal\s+)?(?:years?|yrs?|y)\b", re.I
)
_PLACES = re.compile(
    rf"\b(?P<count>\d|{'|'.join(_SPELT)})[\s-]*(?:decimals?(?:\s+(?:place|point|digit)s?)?"
    r"|d\.?p|places?)\b",
    re.I,
)
#: Elsewhere "one" and "two" are only words.
_SPELT_OPERAND = re.compile(
    r"\bone(?= (?:minus|less|plus)\b)|(?<=divided by )(?:two|three|four|five)\b(?![\s-]+years?)",
    re.I,
)
#: A column of a maturity table.
_BAND = re.compile(r"(?:less than (?:1|one)|more than (?:5|five)) years?|1 year or less", re.I)
#: Words whose order and presence do not change which measure a phrase names.
_GLUE = frozenset({"of", "from", "by", "in", "the", "for", "on", "its", "total", "and"})
_OPENERS = frozenset({"stop", "colon", "dash", "open", "comma"})
_SHORTEST_CORRECTED = 5
_LABEL_ROLES = frozenset({"neutral", "benign", "not_as_reported", "naming", "capitalized"})
#: Roles whose words are part of a line's name.
WORD_ROLES = frozenset({"word", "qualifier", "term", "measurable"})


@dataclass(frozen=True, slots=True)
class Token:
    role: str
    keys: Key
    start: int
    end: int
    #: The company, period, quantity, count, measure or assessment, for those roles.
    value: Any = None

    @property
    def is_word(self) -> bool:
        return self.role in WORD_ROLES

    @property
    def is_content(self) -> bool:
        return self.role in WORD_ROLES or self.role in ("measure", "number")


class Lexicon:
    """A catalogue's phrases, indexed for reading questions."""

    def __init__(self, catalogue: Catalogue) -> None:
        self.catalogue = catalogue

    def read(
        self,
        text: str,
        scope: Scope,
        *,
        is_printed: Callable[[str], bool],
        labels: PhraseIndex[bool] | None = None,
    ) -> list[Token]:
        """`is_printed` tells a rare word from a typo; `labels` are rows to be kept in one piece."""
        fixed = sorted(_fixed_tokens(text, scope, self.catalogue), key=lambda token: token.start)
        tokens: list[Token] = []
        at = 0
        for token in (*fixed, Token("stop", (), len(text), len(text))):
            words = [
                Word(w.key, w.start + at, w.end + at) for w in split_words(text[at : token.start])
            ]
            words = [self._corrected(word, is_printed) for word in self._expanded(words)]
            tokens += [*self._phrases(words, labels), token]
            at = token.end
        return self._with_names(tokens, text)

    def measure_of(self, keys: Sequence[str]) -> Measure | None:
        """The measure that these words name in any order, as "EPS, diluted" does."""
        return self._bags.get(frozenset(keys) - _GLUE)

    def _with_names(self, tokens: list[Token], text: str) -> list[Token]:
        """An everyday word with a capital in mid-sentence is a name: "the Business segment"."""
        if _is_in_title_case(tokens, text):
            return tokens
        return tokens[:1] + [
            replace(token, role="word")
            if token.role == "filler"
            and before.role not in _OPENERS
            and text[token.start : token.end].istitle()
            and self._capitalized.isdisjoint(token.keys)
            else token
            for before, token in pairwise(tokens)
        ]

    def _expanded(self, words: Sequence[Word]) -> list[Word]:
        """With each alias replaced by the words that it stands for."""
        keys, expanded, at = [word.key for word in words], [], 0
        while at < len(words):
            end, meaning = self._aliases.longest(keys, at) or (at + 1, (keys[at],))
            expanded += [Word(key, words[at].start, words[end - 1].end) for key in meaning]
            at = end
        return expanded

    def _corrected(self, word: Word, is_printed: Callable[[str], bool]) -> Word:
        key = word.key
        if len(key) < _SHORTEST_CORRECTED or key in self._known or not key.isalpha():
            return word
        reach = 1 if len(key) < 9 else 2
        near = process.extractOne(key, self._spelt, scorer=OSA.distance, score_cutoff=reach)
        if near is None or near[0][0] != key[0] or is_printed(key):
            return word
        return word._replace(key=near[0])

    def _phrases(self, words: Sequence[Word], labels: PhraseIndex[bool] | None) -> Iterator[Token]:
        keys, at = [word.key for word in words], 0
        while at < len(words):
            end, role, value = at + 1, _MARKS.get(keys[at], "word"), None
            if role == "word" and not keys[at][0].isalnum():
                role = "filler"
            if found := self._roles.longest(keys, at):
                end, (role, value) = found
            if keys[at:end] == ["and", "other"] and self.catalogue.index.longest(keys, at + 1):
                end, role = at + 1, "and"  # "goodwill and other intangible assets" are two lines
            if (named := self._measure_at(keys, at)) and named[0] >= end:
                end, role, value = named[0], "measure", named[1]
            # A note's row "current and non-current debt" is seldom the whole of it.
            label = labels.longest(keys, at) if labels and role != "both_terms" else None
            if label and label[0] > end:
                end, role, value = label[0], "term", None
            spelt = tuple(key for key in keys[at:end] if key != "," or role == "comma")
            yield Token(role, spelt, words[at].start, words[end - 1].end, value)
            at = end

    def _measure_at(self, keys: Sequence[str], at: int) -> tuple[int, Measure] | None:
        """The last word of "liabilities to equity ratio" is not part of an "equity ratio"."""
        named = self.catalogue.index.longest(keys, at)
        if named and at > 1 and keys[at - 1] in ("to", "/") and keys[named[0] - 1] == "ratio":
            shorter = self.catalogue.index.longest(keys[: named[0] - 1], at)
            return shorter if shorter and shorter[0] == named[0] - 1 else named
        return named

    @cached_property
    def _roles(self) -> PhraseIndex[tuple[str, Any]]:
        index: PhraseIndex[tuple[str, Any]] = PhraseIndex()
        for role, templates in self.catalogue.phrases.items():
            for template in () if role in _LABEL_ROLES else templates:
                for phrase in filter(None, spellings(template)):
                    index.add(phrase_key(phrase), (role, None))
        for assessment in self.catalogue.assessments.values():
            for phrase in assessment.phrases():
                index.add(phrase_key(phrase), ("assessment", assessment))
        return index

    @cached_property
    def _capitalized(self) -> frozenset[str]:
        lists = (*self.catalogue.phrases["capitalized"], *self.catalogue.phrases["neutral"])
        return frozenset(key for words in lists for key in phrase_key(words))

    @cached_property
    def _aliases(self) -> PhraseIndex[Key]:
        index: PhraseIndex[Key] = PhraseIndex()
        for phrase, meaning in self.catalogue.aliases.items():
            index.add(phrase_key(phrase), phrase_key(meaning))
        return index

    @cached_property
    def _bags(self) -> dict[frozenset[str], Measure | None]:
        bags: dict[frozenset[str], Measure | None] = {}
        for key, measure in self.catalogue.index.items():
            bag = frozenset(key) - _GLUE
            # "Debt to equity" is not "equity to debt", and a bag that names two things names none.
            clear = bags.get(bag, measure) is measure and "to" not in bag
            bags[bag] = measure if clear else None
        return bags

    @cached_property
    def _known(self) -> frozenset[str]:
        synonyms = (word for group in self.catalogue.synonyms for word in group)
        return self._roles.vocabulary() | self.catalogue.index.vocabulary() | set(synonyms)

    @cached_property
    def _spelt(self) -> list[str]:
        """What a typo may be corrected to, the field's own words first."""
        own = self.catalogue.index.vocabulary()
        return sorted((w for w in self._known if len(w) > 3), key=lambda w: (w not in own, w))


def _fixed_tokens(text: str, scope: Scope, catalogue: Catalogue) -> list[Token]:
    """Tokens that are found in the text itself. Of two that overlap, the first is kept."""
    found: list[tuple[str, tuple[int, int], Any]] = [
        *(("company", span, company) for company in scope.companies for span in company.spans),
        *(("period", _with_possessive(period.span, text), period) for period in scope.periods),
        *(("decimals", m.span(), _count(m["count"])) for m in _PLACES.finditer(text)),
    ]
    others: list[tuple[str, tuple[int, int], Any]] = [
        *(("years", m.span(), _count(m["count"])) for m in _YEARS.finditer(text)),
        *(("number", _digits_span(q, text), q) for q in find_quantities(text)),
        *(
            ("number", m.span(), find_quantities(str(_count(m[0])))[0])
            for m in _SPELT_OPERAND.finditer(text)
        ),
    ]
    # The digits of "debt due within 1 year" are part of its name.
    names = [mention.span for mention in catalogue.mentioned(text)] if others else []
    names += (found.span() for found in _BAND.finditer(text))
    found += [o for o in others if not any(_overlap(o[1], span) for span in names)]
    tokens: list[Token] = []
    for role, (start, end), value in found:
        if not any(_overlap((start, end), (token.start, token.end)) for token in tokens):
            tokens.append(Token(role, phrase_key(text[start:end]), start, end, value))
    return tokens


def _with_possessive(span: tuple[int, int], text: str) -> tuple[int, int]:
    return span[0], span[1] + 2 * text.startswith(("'s", "’s"), span[1])


def _is_in_title_case(tokens: Sequence[Token], text: str) -> bool:
    capitals = [text[token.start].isupper() for token in tokens[1:] if token.role == "filler"]
    return sum(capitals) > max(2, len(capitals) / 2)


def _digits_span(quantity: Quantity, text: str) -> tuple[int, int]:
    """In a question, brackets and dashes are the grammar's, and do not mark a negative figure."""
    start, end = quantity.span
    written = text[start:end].removesuffix(" times")  # "365 times payables" multiplies
    return start + len(written) - len(written.lstrip("(-− ")), start + len(written.rstrip(") "))


def amount_of(token: Token) -> Decimal:
    quantity: Quantity = token.value
    return abs(quantity.amount)


def _count(written: str) -> int:
    return int(written) if written.isdigit() else _SPELT.index(written.lower())


def _overlap(one: tuple[int, int], other: tuple[int, int]) -> bool:
    return one[0] < other[1] and other[0] < one[1]
