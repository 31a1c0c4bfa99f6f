"""Grading an answer whose gold is a figure. Scale and sign must be right."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from decimal import Decimal

from lazarus.eval.grader import words
from lazarus.eval.grader.gold import asked_scale
from lazarus.eval.grader.verdicts import Grade, correct, failure, incorrect, ungraded
from lazarus.eval.items import GoldFigure
from lazarus.finance.quantities import Quantity, currency_of, find_quantities
from lazarus.values.answer import Value

_FACTORS = tuple(Decimal(10) ** power for power in (2, 3, 6, 9, -2, -3, -6, -9))
_LINK = re.compile(
    r"(?:[=≈:]|\b(?:is|was|are|were|be|of|by|totall?ed|generated))"
    r"\s*(?:approximately|about|roughly|around|therefore)?[\s*]*$",
    re.IGNORECASE,
)
_OPERATOR_BEFORE = re.compile(r"(?:[/*×÷+]|\s[-−x])\s*\(?$")
_OPERATOR_AFTER = re.compile(r"\)?\s*(?:[/×÷+]|\*(?!\*)|[-−x]\s[$(\d])")


def grade_value(golds: Sequence[GoldFigure], value: Value) -> Grade:
    """Grade the figure that the service gave apart from its text."""
    return _compare(golds, [Quantity((0, 0), value.amount, value.unit, 1, Decimal(0))])


def grade_final_figure(golds: Sequence[GoldFigure], text: str, question: str) -> Grade:
    """Grade the one figure that a text concludes with, and never one from its working."""
    if final := _final_figure(text, question, golds):
        return _compare(golds, list(_readings(*final, question)))
    if words.has("refusal", text):
        return failure("abstained", "It declines to answer.")
    return incorrect("no_figure", "It gives no figure of the kind asked for.")


def states(text: str, gold: GoldFigure) -> bool:
    """Whether the text has this figure anywhere, with its scale and sign."""
    return any(_compare([gold], [said]).correct for said in find_quantities(text))


def in_unit(said: Quantity, unit: str | None) -> Quantity | None:
    """The same quantity in a gold figure's unit; None if it is another kind of thing."""
    if "percent" in (said.unit, unit) and said.unit != unit:
        if {said.unit, unit} - {"percent", "ratio", None} or said.scale > 1:
            return None
        factor = Decimal(100) if unit == "percent" else Decimal("0.01")
        return replace(said, amount=said.amount * factor, precision=said.precision * factor)
    kinds = {currency_of(each) or each for each in (said.unit, unit)}
    return said if None in kinds or len(kinds) == 1 or kinds == {"days", "ratio"} else None


def _readings(said: Quantity, sentence: str, question: str) -> Iterator[Quantity]:
    """What a written figure may mean, given the words before it and the question."""
    before = " ".join(sentence[: said.span[0]].split()[-4:])
    lowers = words.has("fall", before) or words.has("deficit", before)
    if said.amount > 0 and lowers and not re.search(r"\b(?:to|from)\b\D*$", before):
        # "A loss of 5" is minus 5, unless the question asks for the size of the loss.
        sized = words.has("fall", question) or words.has("deficit", question)
        signed = [replace(said, amount=-said.amount), *([said] if sized else [])]
    else:
        signed = [said]
    for figure in signed:
        yield figure
        if figure.scale == 1 and figure.unit != "percent":
            yield figure.scaled(asked_scale(question))


def _compare(golds: Sequence[GoldFigure], said: Sequence[Quantity]) -> Grade:
    pairs = [(g, same) for g in golds for figure in said if (same := in_unit(figure, g.unit))]

    def agrees(factor: Decimal) -> list[GoldFigure]:
        return [g for g, same in pairs if abs(same.amount * factor - g.amount) <= g.tolerance]

    if agrees(Decimal(1)) or any(_rounds(gold, same) for gold, same in pairs):
        return correct("The figure is the gold one.")
    if agrees(Decimal(-1)):
        return incorrect("sign", "The figure has the opposite sign.")
    for factor in _FACTORS:
        for gold in (gold for gold in agrees(factor) if gold.amount):
            if not gold.scale_known and factor < Decimal("0.01"):
                return ungraded("The digits agree, but the gold answer does not give its scale.")
            return incorrect("scale", f"The figure is {1 / factor:,f} times the gold one.")
    return incorrect("wrong_figure", "The figure is not the gold one.")


def _rounds(gold: GoldFigure, said: Quantity) -> bool:
    """Whether it is the gold figure rounded, to three digits or more."""
    return abs(said.amount) >= said.precision * 100 and said.agrees_with(gold.amount)


def _final_figure(
    text: str, question: str, golds: Sequence[GoldFigure]
) -> tuple[Quantity, str] | None:
    """The last marked conclusion, or else the sentence that most nearly restates the question."""
    asked = words.terms(question)
    stated = [
        (figure, sentence)
        for sentence in words.sentences(text)
        if (figure := _stated_figure(sentence, golds))
    ]
    concluding = [pair for pair in stated if words.has("conclusion", pair[1])]
    if concluding:
        return concluding[-1]
    worked = [pair for pair in stated if re.search(r"[=≈]", pair[1])]
    if worked and worked[0] is not stated[0]:
        stated = stated[stated.index(worked[-1]) :]
    return max(stated, key=lambda pair: words.share(asked, pair[1]), default=None)


def _stated_figure(sentence: str, golds: Sequence[GoldFigure]) -> Quantity | None:
    """The figure that a sentence arrives at: no operand, and of a kind that could be the answer."""
    start = max(sentence.rfind("="), sentence.rfind("≈"), 0)
    figures = [
        figure
        for figure in find_quantities(sentence)
        if figure.span[0] >= start
        and any(in_unit(figure, gold.unit) for gold in golds)
        and not _OPERATOR_BEFORE.search(sentence[: figure.span[0]].replace("**", ""))
        and not _OPERATOR_AFTER.match(sentence, figure.span[1])
    ]
    linked = [figure for figure in figures if _LINK.search(sentence, 0, figure.span[0])]
    alone = len(sentence.split()) < 4
    return next(iter(linked or [f for f in figures if f.unit or f.scale > 1 or alone]), None)
