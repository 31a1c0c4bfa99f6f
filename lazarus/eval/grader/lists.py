"""Grading an answer that must give several figures or names, in its text or its table."""

from decimal import Decimal

from lazarus.eval.grader.verdicts import Grade, correct, incorrect, partial
from lazarus.eval.items import Gold
from lazarus.finance.quantities import find_quantities
from lazarus.values.answer import AnswerTable

_RELATIVE = Decimal("0.002")


def grade_lists(gold: Gold, text: str, table: AnswerTable | None) -> Grade:
    """Signs are left to the final figure, since prose gives them in words."""
    labels = " ".join(row.label for row in table.rows) if table else ""
    if named := [name for name in gold.absent if _names(labels or text, name)]:
        return incorrect("wrong_conclusion", f"It should not list {named[0]}.")
    sizes = [abs(one.amount) for one in (*find_quantities(text), *(table.cells if table else ()))]
    lacking = [str(amount) for amount in gold.amounts if not _is_among(abs(amount), sizes)]
    lacking += (phrase for phrase in gold.phrases if not _names(f"{text} {labels}", phrase))
    if not lacking:
        return correct("It gives every figure and name.")
    verdict = incorrect if len(lacking) == len(gold.amounts) + len(gold.phrases) else partial
    return verdict("missing_content", f"It lacks: {'; '.join(lacking)}")


def _is_among(size: Decimal, sizes: list[Decimal]) -> bool:
    """To 0.2%, or to the one or two decimal places that a small figure is given to."""
    slack = max(size * _RELATIVE, Decimal("0.051" if size > 3 else "0.0051"))
    return any(abs(size - other) <= slack for other in sizes)


def _names(text: str, phrase: str) -> bool:
    return any(form.lower() in text.lower().replace("’", "'") for form in phrase.split("|"))
