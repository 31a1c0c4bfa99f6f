"""What the analyst hands on: its answer, or the reason that it has none."""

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


@dataclass(frozen=True, slots=True)
class Step:
    """A labelled figure that was worked out, not read."""

    label: str
    value: Value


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
    #: Its value under other accepted conventions; none where the asker gave the formula.
    alternatives: tuple[Step, ...] = ()
    conclusion: Conclusion | None = None


@dataclass(frozen=True, slots=True)
class Refusal:
    """Why there is no answer: `proposal.abstention` is set, and its text gives the reason."""

    proposal: Proposal
    #: True where words might answer the question, though no figure does.
    try_prose: bool = False
