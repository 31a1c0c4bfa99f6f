"""A filing's figures as rows that can be looked up by the words around them."""

import math
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

from lazarus.corpus.sentences import facts_in_sentences, without_sentence_tables
from lazarus.finance.dates import MONTH
from lazarus.store.view import CorpusView
from lazarus.text.stems import stem
from lazarus.text.vocabulary import read_toml
from lazarus.text.words import phrase_key
from lazarus.values.facts import Cell, Fact, Table

Stems = frozenset[str]

#: Footnote marks, and the other sign of a line that can go either way. "Other (income) expense" is
#: named by either of its sides.
_ASIDE = re.compile(
    r"\(\s*(?:\d{1,2}|[a-z])\s*\)|\(note[^)]*\)"
    r"|\((?:loss|income(?!\) expense)|expense"
    r"|benefit|used(?: in)?|decrease|increase|deficit|gain)e?s?\)",
    re.IGNORECASE,
)
_DATES = re.compile(
    rf"\b(?:(?:\d\d? )?{MONTH}\.?(?: ?\d\d?)?|(?:19|20)\d\d|\d\d?[- ](?:weeks?|months?)"
    r"|[1-4](?:st|nd|rd|th)|[1-4]q\d*|q[1-4]|fy ?\d+|\d+/\d+/\d+)\b",
    re.IGNORECASE,
)
_CONTENTS = re.compile(r"(?i)(?:note|item) \d")
#: "Adjustments" are not "adjusted", nor is "monthly" a "month", though each pair has one stem.
_UNSTEMMED = frozenset(
    {"adjustment", "additional", "booking", "monthly", "weekly", "annualized", "annualised"}
)
_HEAD = re.compile(r"(?i)(.+?) (?:of|for|from|on|in) ")
_MOST_RUNS = 4
_COUNTRIES = re.compile(r"united (?:(s)tates(?: of america)?|(k)ingdom)", re.IGNORECASE)


def stems_of(keys: Iterable[str]) -> Stems:
    found = (key if key in _UNSTEMMED else stem(key) for key in keys if key[:1].isalnum())
    return frozenset(filter(None, found))


@lru_cache(maxsize=1 << 16)
def stems_in(text: str) -> Stems:
    short = _COUNTRIES.sub(lambda name: f"U{name[1] or name[2]}", _ASIDE.sub(" ", text))
    return stems_of(phrase_key(short))


_WORDS = read_toml(__package__, "labels.toml")
#: Words that do not narrow a row or a column.
NEUTRAL = stems_in(_WORDS["neutral"])
#: Words that a row may add to the asker's without being another row.
BENIGN = stems_in(_WORDS["benign"])
#: Words that make a row a figure of another kind.
TURNING = stems_in(_WORDS["turning"])


def head_of(label: str) -> Stems:
    """The words that say what a row is: "Impairment of goodwill" is an impairment."""
    found = _HEAD.match(label)
    head = stems_in(found[1]) - NEUTRAL if found else frozenset()
    return head if head - BENIGN else frozenset()


def tail_of(label: str) -> str:
    """What follows its head: the "goodwill" of "Impairment of goodwill"."""
    return _HEAD.sub("", label, count=1)


@dataclass(frozen=True, slots=True, eq=False)
class FactRow:
    """The figures of one table or sentence that differ only in their period."""

    sha256: str
    table: Table
    cells: tuple[Cell, ...]
    in_sentence: bool = False

    @property
    def parents(self) -> tuple[str, ...]:
        """Innermost first. "Consolidated" is under no segment, however the page indents it."""
        inward = self.cells[0].parents[::-1]
        ends = (at for at, parent in enumerate(inward) if parent.lower().startswith("consolidated"))
        return inward[: next(ends, len(inward)) + 1]

    @property
    def column(self) -> Stems:
        return frozenset() if self.in_sentence else column_stems(self.cells[0].heading)

    @property
    def size(self) -> float:
        """How many words it takes to name it."""
        cell = self.cells[0]
        above = stems_in(cell.parents[-1]) - NEUTRAL if cell.parents else frozenset()
        own = len(stems_in(cell.label) - NEUTRAL) + len(self.column)
        return own + len(above) / 3 + 2 * self.in_sentence + bool(cell.members)

    @property
    def name(self) -> tuple[object, ...]:
        """Equal for the same row in another filing."""
        cell = self.cells[0]
        label = stems_in(cell.label)
        # "Total" and "Other" say nothing without what stands over them.
        above = (
            cell.subject,
            *cell.parents[-1:],
            self.table.title * (label <= NEUTRAL | {"other"}),
        )
        is_instant = bool(cell.period and cell.period.months == 0)
        aspects = cell.unit, cell.measure, is_instant, self.table.entity, self.in_sentence
        return label, column_stems(" ".join(above)), self.column, *aspects

    def fact(self, cell: Cell) -> Fact:
        return Fact(self.sha256, self.table, cell)


@lru_cache(maxsize=1 << 14)
def column_stems(heading: str) -> Stems:
    """What a column heading says besides its period."""
    return stems_in(_DATES.sub(" ", heading)) - NEUTRAL


class FactIndex:
    """One filing's rows, by the stems of their labels and surroundings."""

    def __init__(self, rows: Sequence[FactRow]) -> None:
        self.rows = rows
        #: The rows that have a stem in their own words, and those that have it only nearby.
        self.labelled: dict[str, list[int]] = defaultdict(list)
        self.nearby: dict[str, list[int]] = defaultdict(list)
        for number, row in enumerate(rows):
            cell, table = row.cells[0], row.table
            texts = (cell.label, cell.subject, *cell.parents)
            own = row.column.union(*map(stems_in, texts))
            for word in own:
                self.labelled[word].append(number)
            for word in (stems_in(table.title) | stems_in(table.lead)) - own:
                self.nearby[word].append(number)

    @staticmethod
    def of(sha256: str, corpus: CorpusView) -> "FactIndex":
        return corpus.derive(sha256, "fact index", lambda: FactIndex(list(_rows(sha256, corpus))))

    def named(self, name: tuple[object, ...]) -> list[FactRow]:
        """The rows of that `FactRow.name`."""
        return self._by_name.get(name, [])

    @cached_property
    def _by_name(self) -> dict[tuple[object, ...], list[FactRow]]:
        found = defaultdict(list)
        for row in self.rows:
            found[row.name].append(row)
        return found

    def with_initials(self, letters: str) -> list[Stems]:
        """The runs of words in labels that have these initials. Small words may have none."""
        gap = r",?[ -](?:(?:of|in|to|and|&|for|on|per)[ -])?"
        pattern = r"\b" + gap.join(rf"{re.escape(letter)}[a-z]*" for letter in letters)
        runs = dict.fromkeys(map(stems_in, re.findall(pattern, self._labels)))
        return [run for run in runs if len(run - NEUTRAL) > 1][:_MOST_RUNS]

    @cached_property
    def _labels(self) -> str:
        cells = (row.cells[0] for row in self.rows)
        return "\n".join(
            {text: None for c in cells for text in (c.label, c.heading, *c.parents)}
        ).lower()

    @cached_property
    def label_words(self) -> frozenset[str]:
        return frozenset(re.findall(r"[a-z]+", self._labels))

    def rarity(self, word: str) -> float:
        """From 0 for a word of every label to 1 for a word of none."""
        rows = len(self.rows) + 20
        return math.log(rows / (1 + len(self.labelled.get(word, ())))) / math.log(rows)


def table_rows(sha256: str, table: Table) -> Iterator[FactRow]:
    alike: dict[object, list[Cell]] = defaultdict(list)
    for cell in table.cells:
        key = cell.row, cell.label, column_stems(cell.heading), cell.unit, cell.measure, cell.due
        alike[key].append(cell)
    return (FactRow(sha256, table, tuple(cells)) for cells in alike.values())


def _lists_pages(table: Table) -> bool:
    numbered = sum(bool(_CONTENTS.match(cell.label)) for cell in table.cells)
    return 2 * numbered > len(table.cells)


def _rows(sha256: str, corpus: CorpusView) -> Iterator[FactRow]:
    for table in without_sentence_tables(corpus.tables(sha256)):
        if not _lists_pages(table):
            yield from table_rows(sha256, table)
    alike: dict[object, list[Fact]] = defaultdict(list)
    for fact in facts_in_sentences(corpus, sha256):
        cell = fact.cell
        alike[fact.table.page, fact.table.lead, cell.label, cell.unit, cell.measure].append(fact)
    for facts in alike.values():
        # Two figures for one period are of two things, which the sentence's reader took for one.
        is_series = len({fact.cell.period for fact in facts}) == len(facts)
        for group in [facts] if is_series else [[fact] for fact in facts]:
            yield FactRow(sha256, group[0].table, tuple(f.cell for f in group), in_sentence=True)
