"""Tables, and the typed figures in them."""

from dataclasses import dataclass
from decimal import Decimal
from typing import Literal

from lazarus.finance.periods import Period
from lazarus.values.aspects import Aspects, Basis, Measure, Sense

Statement = Literal["income", "balance", "cash_flow", "comprehensive_income", "equity"]
#: Left, top, right, bottom, as fractions of the page from its top left corner.
Box = tuple[float, float, float, float]


@dataclass(frozen=True, slots=True)
class Cell:
    """One printed figure."""

    row: int
    column: int
    label: str
    #: Row headings above the label, outermost first, such as ("Net sales", "Americas").
    parents: tuple[str, ...]
    #: The column heading, with its tiers joined.
    heading: str
    #: In base units, with the printed sign: "(1,577)" in millions is -1577000000. A loss is
    #: negative though it is printed without brackets, as in "Net loss 4,700".
    amount: Decimal
    #: "usd", "usd_per_share", "percent", "ratio", "days", "count", or a currency code.
    unit: str
    scale: int
    printed: str
    period: Period | None = None
    box: Box | None = None
    #: The XBRL concept, such as "us-gaap:Revenues", where the filing tags the figure.
    tag: str | None = None
    #: See `Aspects`. Each is None where it is unknown.
    measure: Measure | None = None
    basis: tuple[Basis, ...] | None = None
    members: tuple[str, ...] | None = None
    due: int | None = None
    #: What is measured, where the row does not say: a line named by the column or the caption.
    subject: str = ""
    #: What a positive amount is. In "Other (income) expense" it is an outflow.
    sense: Sense | None = None
    #: Where each aspect was read; see `Aspects.origin`.
    read_from: str = ""


@dataclass(frozen=True, slots=True)
class Table:
    """The part of a table that lies on one page. A continuation repeats its title and kind."""

    page: int
    title: str
    cells: tuple[Cell, ...]
    #: Set only on the registrant's own consolidated statements, never on look-alikes.
    statement: Statement | None = None
    section: str = ""
    #: The sentence or heading that introduces the table.
    lead: str = ""
    #: The words that give the scale, such as "(in millions, except per share)"; "" if none do.
    scale_note: str = ""
    #: What the figures cover when it is not the consolidated registrant as reported:
    #: "pro forma", "parent only", "guarantor", or the name of a subsidiary or an investee.
    entity: str = ""
    #: Which statement of that entity it is, such as a co-registrant's balance sheet.
    entity_statement: Statement | None = None
    #: Why its figures cannot be trusted, such as a balance sheet that does not balance; else "".
    doubt: str = ""


@dataclass(frozen=True, slots=True)
class Fact:
    """A figure with its place. A figure in a sentence is a table of one cell, led by it."""

    sha256: str
    table: Table
    cell: Cell

    @property
    def aspects(self) -> Aspects:
        cell = self.cell
        return Aspects(
            entity=self.table.entity,
            line=" > ".join(filter(None, (cell.subject, *cell.parents, cell.label))),
            members=cell.members,
            period=cell.period,
            due=cell.due,
            unit=cell.unit,
            measure=cell.measure,
            basis=cell.basis,
            read_from=cell.read_from,
        )
