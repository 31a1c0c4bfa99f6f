"""What a question wants concluded from its figures: a pick, or a yes or a no."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Literal

from lazarus.question.tokens import Token, has, values

Order = Literal["higher", "lower", "better", "worse", ""]
Supposition = Literal[
    "up", "down", "improve", "worsen", "change", "positive", "negative", "cover", "steady", ""
]
_ORDERS: dict[str, Order] = {
    "higher": "higher", "lower": "lower", "faster": "higher", "slower": "lower",
    "better": "better", "worse": "worse",
}  # fmt: skip
_SUPPOSED: dict[str, Supposition] = {
    "steady": "steady", "fluctuate": "steady", "up": "up", "down": "down", "improve": "improve",
    "worsen": "worsen", "positive": "positive", "negative": "negative", "cover": "cover",
    "covered": "cover",
}  # fmt: skip


@dataclass(frozen=True)
class Comparison:
    #: Which end of a ranking it asks about.
    order: Order = ""
    #: What it takes to be so, as "fall" does in "did it fall?"; "" if it offers both ways.
    supposes: Supposition = ""
    #: Whether it offers a choice: "higher or lower", "Acme or Bolt".
    either: bool = False
    #: Whether the change in a rate is wanted as a percentage of that rate, and not in points.
    relative: bool = False
    #: How far a figure may move and still count as steady, in percentage points.
    tolerance: Decimal | None = None


def read_comparison(tokens: Sequence[Token], others: Sequence[Token]) -> Comparison:
    supposed = {_SUPPOSED[token.role] for token in tokens if token.role in _SUPPOSED}
    if "steady" in supposed:
        supposed = {"steady"}
    elif not supposed and has(tokens, "growth", "change"):
        supposed = {"up" if has(tokens, "growth") else "change"}
    orders = [order for role, order in _ORDERS.items() if has(tokens, role)]
    limits = values([*tokens, *others], "number") if "steady" in supposed else []
    return Comparison(
        order=next(iter(orders), ""),
        supposes=supposed.pop() if len(supposed) == 1 else "",
        either=any(token.key == "or" for token in tokens) or {"higher", "lower"} <= set(orders),
        relative=any(
            t.role == "growth" and t.keys[0] in ("%", "percent", "percentage", "relative")
            for t in tokens
        ),
        tolerance=abs(limits[0].amount) if limits else None,
    )
