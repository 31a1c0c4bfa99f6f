"""Tables whose figures are typed, and whose aspects are still being filled in."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cached_property, lru_cache
from itertools import groupby
from operator import attrgetter

from lazarus.corpus.tables.layout.drafts import Draft
from lazarus.corpus.tables.layout.grid import Tagged
from lazarus.finance.periods import Period
from lazarus.values.aspects import Basis, Measure, Origin, Sense, with_origins
from lazarus.values.facts import Box, Cell, Statement, Table

_NOT_MONEY = ("percent", "ratio", "days", "count")


@dataclass(slots=True, eq=False)
class OpenCell:
    """A `Cell` that can still be changed, with its page and what it was read from."""

    page: int
    row: int
    column: int
    label: str
    parents: tuple[str, ...]
    heading: str
    amount: Decimal
    unit: str
    scale: int
    printed: str
    period: Period | None
    box: Box | None
    #: Where each aspect was read, by its name.
    origins: dict[str, Origin | None]
    tagged: Tagged | None = None
    measure: Measure = "level"
    basis: tuple[Basis, ...] = ()
    members: tuple[str, ...] | None = ()
    due: int | None = None
    subject: str = ""
    sense: Sense | None = None

    @property
    def is_money(self) -> bool:
        return self.unit not in _NOT_MONEY and not self.unit.endswith("_per_share")

    @property
    def concept(self) -> str:
        """Its XBRL concept without prefix or members, or ""."""
        return self.tagged.concept.partition(" ")[0].partition(":")[2] if self.tagged else ""

    def closed(self) -> Cell:
        tag = self.tagged.concept if self.tagged else None
        return Cell(
            self.row, self.column, self.label, self.parents, self.heading, self.amount, self.unit,
            self.scale, self.printed, self.period, self.box, tag,
            self.measure, self.basis, self.members, self.due, self.subject, self.sense,
            _packed(tuple(self.origins.items())),
        )  # fmt: skip


@lru_cache(maxsize=1 << 10)
def _packed(origins: tuple[tuple[str, Origin | None], ...]) -> str:
    unqualified = with_origins(sign="figure", measure="default", basis="default", members="default")
    return with_origins(unqualified, **dict(origins))


@dataclass(eq=False)
class OpenTable:
    draft: Draft
    cells: list[OpenCell]
    scale_note: str
    #: Which statement it is, whoever's. None for the figures that a statement prints in labels.
    kind: Statement | None
    doubt: str = field(default="", init=False)

    @property
    def statement(self) -> Statement | None:
        """Its kind, if it is one of the registrant's own statements."""
        return None if self.draft.entity else self.kind

    @cached_property
    def rows(self) -> list[list[OpenCell]]:
        return _grouped(self.cells, attrgetter("row"))

    @cached_property
    def columns(self) -> list[list[OpenCell]]:
        return sorted(_grouped(self.cells, attrgetter("column")), key=lambda c: c[0].column)

    @cached_property
    def under(self) -> dict[tuple[str, ...], list[str]]:
        """The labels under each run of row headings."""
        labels = defaultdict(list)
        for row in self.rows:
            labels[row[0].parents].append(row[0].label)
        return labels

    @cached_property
    def captions(self) -> tuple[str, ...]:
        """Its corner, its lead and its title: the words around it, nearest first."""
        draft = self.draft
        return tuple(dict.fromkeys(filter(None, (" ".join(draft.corner), draft.lead, draft.title))))

    def closed(self, sections: Mapping[int, str]) -> Iterator[Table]:
        """A `Table` for each page that it lies on."""
        draft = self.draft
        for page, cells in groupby(self.cells, attrgetter("page")):
            yield Table(
                page, draft.title, tuple(cell.closed() for cell in cells), self.statement,
                sections.get(page, ""), draft.lead, self.scale_note, draft.entity,
                self.kind if draft.entity else None, self.doubt,
            )  # fmt: skip


def _grouped(cells: Sequence[OpenCell], key: Callable[[OpenCell], int]) -> list[list[OpenCell]]:
    groups: dict[int, list[OpenCell]] = defaultdict(list)
    for cell in cells:
        groups[key(cell)].append(cell)
    return list(groups.values())
