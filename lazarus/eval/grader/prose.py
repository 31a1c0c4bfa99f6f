"""Grading against a gold answer in free text: its yes or no, its figures, and its key words."""

import re

from lazarus.eval.grader import words
from lazarus.eval.grader.mentions import agree, own_figures, rests_on_others
from lazarus.eval.grader.stance import said_direction, said_yes, yes_or_no
from lazarus.eval.grader.verdicts import Grade, correct, failure, incorrect, partial, ungraded
from lazarus.finance.quantities import Quantity

#: Shares of the gold answer's own words. Between the two, the grader cannot tell.
_ENOUGH = 0.5
_TOO_FEW = 0.25
#: A gold answer with no more words of its own than this is a name or a figure in a sentence.
_SHORT = 4
_OPTIONS = re.compile(r"(?:\w+, )+\w+,? (?:and|or) \w+|(?<=[,:] )\w+ or \w+|^\w+ or \w+")


def grade_prose(gold: str, text: str, question: str) -> Grade:
    grade = _grade(gold, text, words.sentences(question)[0] if "?" in question else question)
    if not grade.correct and words.has("refusal", text):
        return failure("abstained", "It declines to answer.")
    return grade


def _grade(gold: str, text: str, question: str) -> Grade:
    if (yes := yes_or_no(gold)) is not None:
        return _grade_conclusion(yes, said_yes(text, question), gold, text, question)
    if words.has("rise", question) and words.has("fall", question) and words.direction(gold):
        said = said_direction(text, question)
        return _grade_conclusion(words.direction(gold), said, gold, text, question)
    if words.has("choice", question):
        return _grade_choice(gold, text, question)
    figures = own_figures(gold, question)
    if figures and (words.has("quantity", question) or len(_own_terms(gold, question)) <= _SHORT):
        return _grade_figures(figures, text, question)
    if words.direction(gold) == "flat":
        flat = words.has("flat", _answering(text, question))
        return correct("It finds no change.") if flat else ungraded("It does not say flat.")
    return _grade_words(gold, text, question)


def _grade_conclusion(expected: object, said: object, gold: str, text: str, question: str) -> Grade:
    """A right yes or no may be luck, so it must not stand on figures other than the gold ones."""
    if said is None:
        if words.share(words.terms(question), text) < _ENOUGH:
            return incorrect("missing_content", "It is about something else.")
        return ungraded("It draws no conclusion that the grader can read.")
    if said != expected:
        return incorrect("wrong_conclusion", "Its conclusion is not the gold one.")
    if (names := _names(gold, question)) and not words.share(names, text):
        return partial("missing_content", "The conclusion is right, but names no one in the gold.")
    if rests_on_others(own_figures(gold, question), own_figures(text, question)):
        return partial("wrong_figure", "The conclusion is right, but on other figures.")
    return correct("Its conclusion is the gold one.")


def _grade_choice(gold: str, text: str, question: str) -> Grade:
    """Rivals get named too, so the gold choice must be in a sentence that answers."""
    answering = _answering(text, question)
    if expected := _first_option(gold, question):
        said = _first_option(answering, question)
        return _grade_conclusion(expected, said, gold, text, question)
    lead = re.split(r"[,(]", words.sentences(gold)[0])[0]
    choice = _names(lead, question) or _own_terms(lead, question) or words.terms(lead)
    if not words.share(choice, text):
        return incorrect("wrong_conclusion", "It does not name the gold choice.")
    if len(choice) > _SHORT:
        return _grade_words(gold, answering, question)
    named = max(words.share(choice, s) for s in (answering, words.sentences(text)[0]))
    if 0 < named < 1:
        return ungraded("It names part of the gold choice.")
    return _grade_conclusion(True, bool(named), gold, text, question)


def _grade_figures(figures: list[Quantity], text: str, question: str) -> Grade:
    given = own_figures(text, question)
    found = [any(agree(figure, said) for said in given) for figure in figures]
    if all(found):
        return correct("It gives the gold figures.")
    if any(found):
        return partial("wrong_figure", "It gives only some of the gold figures.")
    if words.has("quantity", question) or rests_on_others(figures, given):
        return incorrect("wrong_figure" if given else "no_figure", "It gives no gold figure.")
    return ungraded("It gives no gold figure, but the question may not call for one.")


def _grade_words(gold: str, text: str, question: str) -> Grade:
    own = _own_terms(gold, question) or words.terms(gold)
    if not own:
        found = gold.casefold() in text.casefold()
        return correct("It holds the gold answer.") if found else ungraded("The gold has no words.")
    share = words.share(own, text)
    reason = f"It has {share:.0%} of the gold answer's key words."
    if share >= _ENOUGH:
        return correct(reason)
    # Of a one-line gold answer, a single word may be all that matters.
    if not share or (share <= _TOO_FEW and len(own) > 2 * _SHORT):
        return incorrect("missing_content", reason)
    return ungraded(reason)


def _answering(text: str, question: str) -> str:
    claims = [s for s in words.sentences(text) if not words.has("preamble", s)] or [text]
    asked = words.terms(question)
    return max(claims, key=lambda s: (words.share(asked, s) >= _ENOUGH, words.has("conclusion", s)))


def _first_option(text: str, question: str) -> frozenset[str] | None:
    """Which of the options that a question lists is the first in the text."""
    listed = _OPTIONS.search(re.sub(r"\(.*?\)", "", question))
    options = words.terms(listed[0]) if listed else frozenset()
    named = (words.terms(word) & options for word in text.split())
    return next(filter(None, named), None)


def _own_terms(gold: str, question: str) -> frozenset[str]:
    return words.terms(gold) - words.terms(question)


def _names(gold: str, question: str) -> frozenset[str]:
    """Runs of capitalised words that the question does not give."""
    runs = re.findall(r"\b[A-Z][a-z]+(?: (?:[A-Z]\.|&))?(?: [A-Z][a-z]+)+", gold)
    return _own_terms(" ".join(runs), question)
