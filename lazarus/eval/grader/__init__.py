"""Is an answer right? The grader knows the gold answer and never sees a filing.

It is the opposite of the judge, and uses none of the judge's code or verdicts.
"""

from lazarus.eval.grader.figures import grade_final_figure, grade_value
from lazarus.eval.grader.lists import grade_lists
from lazarus.eval.grader.phrases import grade_phrases
from lazarus.eval.grader.prose import grade_prose
from lazarus.eval.grader.verdicts import Grade, correct, failure, incorrect
from lazarus.eval.items import Item
from lazarus.values.answer import Answer, AnswerTable, Attempt, Value

__all__ = ["Grade", "grade", "grade_text"]


def grade(item: Item, answer: Answer | Attempt) -> Grade:
    """Grade what the service returned, or one of its attempts."""
    attempts = answer.attempts if isinstance(answer, Answer) else (answer,)
    # A draft's value and status are the judge's reading of it, so only its text counts.
    if any(a.reasoner == "draft" and a.answer == answer.answer for a in attempts):
        return grade_text(item, answer.answer)
    if answer.status != "abstained":
        table = answer.table if isinstance(answer, Answer) else None
        return grade_text(item, answer.answer, answer.value, table)
    if item.gold.unanswerable:
        return correct("It abstains, as it should.")
    return failure("abstained", "It abstains.")


def grade_text(
    item: Item, text: str, value: Value | None = None, table: AnswerTable | None = None
) -> Grade:
    """Grade an answer from anywhere. Without `value`, its final figure is read from the text."""
    gold = item.gold
    if gold.unanswerable:
        return incorrect("should_abstain", "It answers what the filings do not say.")
    is_list = gold.amounts or gold.absent
    if is_list or (table and gold.phrases and not gold.leads):
        listed = grade_lists(gold, text, table)
        # A phrase that is a figure may be given in another scale, which `grade_phrases` allows.
        if not gold.figures if listed.correct else is_list:
            return listed
    if gold.figures and value:
        return grade_value(gold.figures, value)
    if gold.figures:
        return grade_final_figure(gold.figures, text, item.question)
    if gold.phrases:
        return grade_phrases(gold, text)
    return grade_prose(gold.text, text, item.question)
