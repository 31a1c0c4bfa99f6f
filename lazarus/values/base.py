"""The base of values that are also sent and stored as JSON."""

from decimal import Decimal
from typing import Annotated

from pydantic import BaseModel, ConfigDict, PlainSerializer


def _json_number(amount: Decimal) -> int | float:
    return int(amount) if amount == amount.to_integral_value() else float(amount)


#: Exact in Python, and a plain number in JSON, where pydantic would otherwise write a string.
Amount = Annotated[Decimal, PlainSerializer(_json_number, when_used="json")]


class Frozen(BaseModel):
    model_config = ConfigDict(frozen=True)
