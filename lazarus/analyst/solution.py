"""What the analyst hands to the judge: its answer, and all that the answer rests on."""

from dataclasses import dataclass
from decimal import Decimal
from typing import Literal

from lazarus.finance.periods import Period
from lazarus.values.answer import Proposal, Value
from lazarus.values.facts import Fact

Direction = Literal["up", "down", "flat"]


@dataclass(frozen=True, slots=True)
class Reading:
    """A fact, and what it was meant to be."""

    fact: Fact
    #: The line as the question or the formula words it.
    phrase: str
    #: Its key in the catalogue; None for a row that was found by its label.
    concept: str | None
    #: "" in an excerpt that names no company.
    company: str
    #: None where the question names no period and the figure has none.
    period: Period | None
    #: As the calculation uses it, so spending is positive.
    amount: Decimal
    #: Its letter in the calculation's expression.
    name: str = ""


@dataclass(frozen=True, slots=True)
class Step:
    """A labelled figure that was worked out, not read."""

    label: str
    value: Value
    #: Over the readings' names, for the calculator.
    expression: str = ""


@dataclass(frozen=True, slots=True)
class Conclusion:
    """What the answer concludes in words. A field is None where the question does not ask it."""

    yes: bool | None = None
    #: How the measure moved between the periods compared.
    direction: Direction | None = None
    #: The company, segment, line or period that was picked.
    winner: str | None = None
    losers: tuple[str, ...] = ()
    #: True where `yes` rests on a rule of thumb, about which analysts may fairly differ.
    by_convention: bool = False


@dataclass(frozen=True, slots=True)
class Solution:
    proposal: Proposal
    readings: tuple[Reading, ...]
    #: Each thing that was asked for, with its result. The first is the proposal's value.
    parts: tuple[Step, ...]
    #: Every intermediate value, innermost first.
    steps: tuple[Step, ...] = ()
    #: The first part under other accepted conventions; none where the asker gave the formula.
    alternatives: tuple[Step, ...] = ()
    #: Figures that the text mentions but does not calculate with, such as a later restatement.
    mentions: tuple[Reading, ...] = ()
    #: Numbers that come from the formula or its convention, such as 365.
    constants: tuple[Decimal, ...] = ()
    conclusion: Conclusion | None = None
    #: The unit, scale (1000000 for "in millions") and decimal places asked for, if any were.
    unit: str | None = None
    scale: int | None = None
    decimals: int | None = None
    #: Words of the question that the plan does not account for. They are among its doubts too.
    unexplained: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Refusal:
    """Why there is no answer: `proposal.abstention` is set, and its text gives the reason."""

    proposal: Proposal
    #: True where the figure is in no table but a quoted sentence might still give it.
    try_prose: bool = False
