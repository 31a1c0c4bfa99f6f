"""Sets of figures in a filing that add up to a total, whichever way their table lies."""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from lazarus import deadline
from lazarus.analyst.choosing.statements import covers
from lazarus.analyst.tables.footing import find_sums, last_digit_of
from lazarus.corpus.tables.vocabulary import words
from lazarus.finance.dates import MONTH
from lazarus.finance.periods import Period
from lazarus.finance.quantities import currency_of
from lazarus.finance.scales import SCALE_WORD
from lazarus.store.view import CorpusView
from lazarus.text.words import label_key
from lazarus.values.facts import Cell, Fact

_NOT_THE_NAME = re.compile(
    rf"\([^()]{{1,2}}\)|\(?\b(?:dollars |\$ )?in {SCALE_WORD}s\b[^()]*\)?"
    r"|\b(?:for the )?(?:(?:three|six|nine|twelve) months|\d+ weeks"
    r"|(?:fiscal )?(?:year|quarter)s?) ended\b"
    rf"|\b{MONTH}\.? \d\d?\b,?|\b(?:fiscal )?(?:19|20)\d\d\b|^total\b|\btotal$|:"
    r"|[®™]",
    re.IGNORECASE,
)
#: A member keeps its identity from one line to the next without these.
_OF_THE_LINE = re.compile(r"\b(?:net |operating )*(?:sale|revenue|income|profit|earning|segment)\b")
_ALL_SEGMENTS = re.compile(
    r"(?:.* (?:of|from|for) )?(?:all )?reportable segment"
    r"|(?:reportable |business )?segment (?:\w+ )?"
    r"(?:sale|revenue|income|profit|earning|ebitda?|asset)"
)
_GROUP_OF_SEGMENTS = re.compile(
    r"(?:for )?(?:sub-?total|reportable|operating|segments?|net|sales|revenues?|\s)*", re.I
)
_REMAINDER = re.compile(
    r"^(?:all )?other$|eliminat|^corporate(?! and (?!other))\b|unallocated"
    r"|inter ?segment|reconcil|^less\b|hedg",
    re.I,
)
REGION = words("members")["region"]
_QUARTER_OF_THE_MAP = re.compile(
    r"\b(?:region|(?:north|south|mid)?-?(?:east|west)(?:ern)?|(?:north|south)(?:ern)?|central)\b",
    re.I,
)
#: A wide table is printed as this many panels at most, one under another.
_MOST_PANELS = 3


class FamilyPart(NamedTuple):
    name: str
    fact: Fact
    #: Whether it stands between the segments' total and the company's.
    reconciles: bool = False

    @property
    def key(self) -> str:
        key = label_key(self.name)
        return " ".join(_OF_THE_LINE.sub(" ", key).split()) or key

    @property
    def is_member(self) -> bool:
        """False for "Corporate", "Other" and eliminations, which only reconcile the rest."""
        return not (self.reconciles or _REMAINDER.search(self.key))


@dataclass(frozen=True)
class Family:
    parts: tuple[FamilyPart, ...]
    #: None where the table prints the parts alone.
    total: Fact | None
    #: The named subtotals that stand among the parts.
    subtotals: tuple[FamilyPart, ...] = ()

    @cached_property
    def names(self) -> frozenset[str]:
        """The keys of its members."""
        return frozenset(part.key for part in self.parts if part.is_member)

    @cached_property
    def context(self) -> str:
        """The words over it, nearest first."""
        fact = self.parts[0].fact
        cell, table = fact.cell, fact.table
        return " ".join((cell.subject, *cell.parents, cell.heading, table.lead, table.title))

    @cached_property
    def geographic(self) -> float:
        """The share of its members that are places."""
        members = [part.name for part in self.parts if part.is_member]
        places = (REGION.search(name) or _QUARTER_OF_THE_MAP.search(name) for name in members)
        return sum(map(bool, places)) / len(members)

    @property
    def sum(self) -> Decimal:
        return sum((part.fact.cell.amount for part in self.parts), Decimal(0))

    @property
    def is_exact(self) -> bool:
        return self.total is not None and self.total.cell.amount == self.sum

    @property
    def chief(self) -> Fact:
        """The figure whose words name the line: the total, or else the first part."""
        return self.total or self.parts[0].fact

    @property
    def is_on_statement(self) -> bool:
        return bool(self.parts[0].fact.table.statement)

    def likeness(self, other: "Family") -> float:
        return len(self.names & other.names) / len(self.names | other.names)


def find_families(sha256: str, period: Period, corpus: CorpusView) -> tuple[Family, ...]:
    """Each has at least two members, and no name twice."""

    def build() -> tuple[Family, ...]:
        strips = (*_strips(sha256, period, corpus), *_across_tables(sha256, period, corpus))
        found = [family for strip in strips for family in _families(strip)]
        whole = (one for family in found for one in _with_segments(family, found))
        sound = (
            f for f in whole if len({p.name for p in f.parts}) == len(f.parts) and len(f.names) > 1
        )
        ordered = sorted(sound, key=lambda family: family.total is not None)
        return tuple({tuple(id(p.fact.cell) for p in f.parts): f for f in ordered}.values())

    return corpus.derive(sha256, ("families", period), build)


def _with_segments(family: Family, others: Sequence[Family]) -> Iterator[Family]:
    """Where one part is all the segments together, they are listed in another table."""
    grouped = next(
        (part for part in family.parts if _ALL_SEGMENTS.fullmatch(label_key(part.name))), None
    )
    if grouped is None:
        yield family
        return
    rest = [part._replace(reconciles=True) for part in family.parts if part is not grouped]
    for other in others:
        if other.total and other.total.cell.amount == grouped.fact.cell.amount:
            yield Family((*other.parts, *rest), family.total)


def _strips(sha256: str, period: Period, corpus: CorpusView) -> Iterator[list[FamilyPart]]:
    """Parts may be rows, columns, or headings that each have the same row under them."""
    earlier: list[Mapping[Hashable, list[FamilyPart]]] = []
    for table in corpus.tables(sha256):
        deadline.check()
        facts = [Fact(sha256, table, c) for c in table.cells if _is_level(c) and covers(c, period)]
        if table.entity or not facts:
            continue
        yield from _grouped(facts, lambda c: (c.column, c.unit), lambda c: c.label).values()
        yield from _grouped(facts, lambda c: (c.column, c.parents), lambda c: c.label).values()
        under = _grouped(facts, lambda c: (c.column, c.label), lambda c: "".join(c.parents[-1:]))
        across = _grouped(facts, lambda c: (c.label, c.parents), lambda c: c.heading)
        yield from (*under.values(), *across.values())
        for key, strip in across.items():
            for panel in reversed(earlier):
                if key not in panel or table.page - panel[key][0].fact.table.page > 1:
                    break
                strip = [*panel[key], *strip]
                yield strip
        earlier = [*earlier, across][1 - _MOST_PANELS :]


def _across_tables(sha256: str, period: Period, corpus: CorpusView) -> Iterator[list[FamilyPart]]:
    """Each part may have a table of its own, under its name and with the same rows as the next."""
    tables = [t for t in corpus.tables(sha256) if t.title and not (t.statement or t.entity)]
    for _, alike in groupby(tables, lambda table: frozenset(cell.label for cell in table.cells)):
        strips: dict[Hashable, dict[str, FamilyPart]] = defaultdict(dict)
        for table in alike:
            for cell in table.cells:
                if _is_level(cell) and covers(cell, period):
                    part = FamilyPart(table.title, Fact(sha256, table, cell))
                    strips[cell.label, cell.parents].setdefault(table.title, part)
        yield from (list(strip.values()) for strip in strips.values())


def _is_level(cell: Cell) -> bool:
    is_amount = cell.unit == "count" or currency_of(cell.unit) == cell.unit
    return is_amount and cell.measure in (None, "level") and not cell.due


def _grouped(
    facts: Sequence[Fact], key: Callable[[Cell], Hashable], name: Callable[[Cell], str]
) -> dict[Hashable, list[FamilyPart]]:
    groups = defaultdict(list)
    for fact in facts:
        groups[key(fact.cell)].append(FamilyPart(name(fact.cell), fact))
    return groups


def _families(strip: Sequence[FamilyPart]) -> Iterator[Family]:
    if len(strip) < 2:
        return
    digit = last_digit_of(part.fact.cell for part in strip)
    amounts = [part.fact.cell.amount for part in strip]
    sums = _sums(amounts, digit)
    for total in sums:
        yield Family(tuple(_parts(total, sums, strip, None)), strip[total].fact)
        subtotals: list[FamilyPart] = []
        finest = tuple(_parts(total, sums, strip, subtotals))
        yield Family(finest, strip[total].fact, tuple(subtotals))
    # Subtotals may add up to a total that also follows from the rows just above it.
    totals = [strip[at] for at in sorted(sums)]
    for total, terms in find_sums(
        [[p.fact.cell.amount] for p in totals], digit, signed=False
    ).items():
        named = (FamilyPart(_name(totals[term.row].name), totals[term.row].fact) for term in terms)
        yield Family(tuple(named), totals[total].fact)
    if not sums:
        yield Family(tuple(FamilyPart(_name(part.name), part.fact) for part in strip), None)


def _sums(amounts: Sequence[Decimal], digit: Decimal) -> dict[int, list[int]]:
    """The places of each total's terms. A total may stand after its terms, or ahead of them."""
    last = len(amounts) - 1
    behind = find_sums([[amount] for amount in amounts], digit, signed=False)
    used = {term.row for terms in behind.values() for term in terms}
    free = [None if at in behind else [amounts[at]] for at in range(last, -1, -1)]
    ahead = {
        last - total: sorted(last - term.row for term in terms)
        for total, terms in find_sums(free, Decimal(0), signed=False).items()
        if last - total not in used
    }
    inner = {row for terms in ahead.values() for row in terms}
    outer = [None if at in inner else [amount] for at, amount in enumerate(amounts)]
    found = find_sums(outer, digit, signed=False) if ahead else behind
    return ahead | {total: [term.row for term in terms] for total, terms in found.items()}


def _parts(
    total: int,
    sums: Mapping[int, Sequence[int]],
    strip: Sequence[FamilyPart],
    opened: list[FamilyPart] | None,
) -> Iterator[FamilyPart]:
    """A subtotal with a name is a part itself, unless `opened` is there to collect it."""
    for row in sums[total]:
        name, fact = _name(strip[row].name), strip[row].fact
        part = FamilyPart(name or "".join(fact.cell.parents[-1:]) or strip[row].name, fact)
        is_nameless = _GROUP_OF_SEGMENTS.fullmatch(_name(part.name))
        if row in sums and (opened is not None or is_nameless):
            if opened is not None and not is_nameless:
                opened.append(part)
            yield from _parts(row, sums, strip, opened)
        else:
            yield part


def _name(printed: str) -> str:
    name = printed
    for _ in range(2):  # taking a date away may bring "Total" to the edge
        name = " ".join(_NOT_THE_NAME.sub(" ", name).split()).strip(" ,-—")
    return name
