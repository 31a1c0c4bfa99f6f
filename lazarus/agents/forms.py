"""Forms of arithmetic, such as (a-b)/b, and the kinds of question that they are learned for."""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from decimal import Decimal
from itertools import permutations

from lazarus.errors import InputError
from lazarus.finance.calculator import evaluate
from lazarus.finance.formulas import Formula
from lazarus.question.request import Request
from lazarus.question.subject import Across, Arithmetic, Line

_LETTER = re.compile(r"\b[a-z]\b")
_QUOTIENTS = frozenset({"ratio", "margin", "share", "/", "%"})


def kind_of_question(request: Request) -> str:
    """What it asks to have done, whatever its company, line and wording."""
    match request.subject:
        case _ if request.timing.trailing_days:
            return "trailing"
        case Across(operation=name) | Arithmetic(operator=name) if name in _QUOTIENTS:
            return "quotient"
        case Across(operation=name):
            return name
        case Line(excluded=(_, *_)) | Arithmetic(operator="-"):
            return "less"
        case Line(measure=Formula(unit=unit), included=()):
            return "amount-formula" if unit == "usd" else "ratio-formula"
        case Line(included=(), both_terms=False):
            return "line"
    return "total"


def letters_of(form: str) -> list[str]:
    return sorted(set(_LETTER.findall(form)))


def fillings(form: str, amounts: Mapping[str, Decimal]) -> Iterator[tuple[str, Decimal]]:
    """Each way to put distinct ids for its letters, with what that comes to."""
    letters = letters_of(form)
    template = _LETTER.sub(r"{\g<0>}", form)
    for ids in permutations(amounts, len(letters)):
        expression = template.format(**dict(zip(letters, ids, strict=True)))
        with suppress(InputError):  # a dash is zero
            yield expression, evaluate(expression, amounts)


def untried(form: str, amounts: Mapping[str, Decimal], tried: Iterable[str]) -> list[str]:
    """The expressions that use each of these facts, one for each result that has not failed."""
    results = dict(fillings(form, amounts)) if len(letters_of(form)) == len(amounts) else {}
    seen = {results.get(expression) for expression in tried}
    first: dict[Decimal, str] = {}
    for expression, result in results.items():
        if result not in seen:
            first.setdefault(result, expression)
    return list(first.values())
