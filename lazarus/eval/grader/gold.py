"""Reading a gold answer that a person typed."""

import re
from decimal import Decimal

from lazarus.eval.items import Gold, GoldFigure
from lazarus.finance.quantities import Quantity, find_quantities
from lazarus.finance.scales import SCALE_NAMES

SCALES = {name: scale for scale, name in SCALE_NAMES.items()}

#: Enough for a figure worked from rounded steps, and too little for one from another line.
_RELATIVE = Decimal("0.002")
_ASKED_SCALE = re.compile(rf"\b(?:in|usd|\$)\s?({'|'.join(SCALES)})s?\b", re.IGNORECASE)
_PLACES = {"one": 1, "two": 2, "three": 3, "1": 1, "2": 2, "3": 3}
_ASKED_PLACES = re.compile(rf"\b({'|'.join(_PLACES)}) decimal", re.IGNORECASE)


def read_gold(text: str, question: str) -> Gold:
    """A figure if the text is one and nothing else; a refusal; or else free text."""
    text = text.strip()
    if text.upper() == "ABSTAIN":
        return Gold(text=text, unanswerable=True)
    found = find_quantities(text)
    if len(found) != 1 or re.search(r"\w", text[: found[0].span[0]] + text[found[0].span[1] :]):
        return Gold(text=text)
    return Gold(text=text, figures=_readings(found[0], question))


def asked_scale(question: str) -> int:
    """The scale that a question asks for its answer in; 1 if it names none."""
    named = _ASKED_SCALE.search(question)
    return SCALES[named[1].lower()] if named else 1


def _readings(figure: Quantity, question: str) -> tuple[GoldFigure, ...]:
    precision = figure.precision
    if places := _ASKED_PLACES.search(question):
        precision = min(precision, Decimal(figure.scale).scaleb(-_PLACES[places[1].lower()]))
    scale = asked_scale(question) if figure.scale == 1 and figure.unit != "percent" else 1
    if scale > 1:
        # "$8.70" for "in billions" is padded to cents, and says nothing of the second decimal.
        precision = min(
            Decimal(1), Decimal(1).scaleb(int(figure.amount.normalize().as_tuple().exponent))
        )
    reading = GoldFigure(
        amount=figure.amount * scale,
        unit=figure.unit,
        tolerance=max(precision * Decimal("0.5001"), abs(figure.amount) * _RELATIVE) * scale,
        scale_known=figure.scale > 1 or scale > 1 or figure.unit == "percent",
    )
    if figure.unit is None and re.search(r"%|\bpercent", question, re.IGNORECASE):
        return reading, reading.model_copy(update={"unit": "percent"})
    return (reading,)
