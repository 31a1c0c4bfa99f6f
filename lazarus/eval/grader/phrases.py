"""Grading an answer whose gold is a list of phrases that it must hold."""

import re

from lazarus.eval.grader import words
from lazarus.eval.grader.figures import states
from lazarus.eval.grader.gold import read_gold
from lazarus.eval.grader.verdicts import Grade, correct, incorrect, partial, ungraded
from lazarus.eval.items import Gold

#: A pasted page holds every phrase, and is no answer.
_ROOM = 700
#: A longer phrase is a passage, which may be quoted with a few words more or less.
_PHRASE_TERMS = 4
_MOST = 0.8
_YEAR = r"(?<!\d)(?:19|20)\d\d(?!\d)"


def grade_phrases(gold: Gold, text: str) -> Grade:
    if gold.leads:
        if re.match(rf"\W*(?:the )?(?:{_forms(gold.phrases[0])})", text, re.IGNORECASE):
            return correct("It leads with the gold choice.")
        return incorrect("wrong_conclusion", "It does not lead with the gold choice.")
    # Where the first line holds them all, the working under it is no padding.
    lead = text.partition("\n")[0]
    if all(_holds(lead, phrase) for phrase in gold.phrases):
        text = lead
    lacking = [phrase for phrase in gold.phrases if not _holds(text, phrase)]
    if lacking:
        verdict = incorrect if len(lacking) == len(gold.phrases) else partial
        return verdict("missing_content", f"It lacks: {'; '.join(lacking)}")
    if len(text) > _ROOM + len(gold.text):
        return ungraded("It holds the gold phrases, among too much else to tell.")
    if _is_one_of_several(gold, text):
        if re.match(rf"{_YEAR}\b[.,:]", text):
            return incorrect("wrong_conclusion", "It leads with another year.")
        return ungraded("It names the gold year, but another first.")
    return correct("It holds every gold phrase.")


def _holds(text: str, phrase: str) -> bool:
    if figures := read_gold(phrase, "").figures:
        return bool(re.search(_forms(phrase), text)) or any(states(text, f) for f in figures)
    wanted = words.terms(phrase)
    if len(wanted) > _PHRASE_TERMS:
        return words.share(wanted, text) >= _MOST
    return bool(re.search(_forms(phrase), " ".join(text.split()), re.IGNORECASE))


def _forms(phrase: str) -> str:
    """A pattern for any of a phrase's forms. A figure must not be part of a longer one."""
    forms = (re.escape(" ".join(form.split()).rstrip(".")) for form in phrase.split("|"))
    return "|".join(
        rf"(?<![\d.,]){form}(?![.,]?\d)" if form[:1].isdigit() else form for form in forms
    )


def _is_one_of_several(gold: Gold, text: str) -> bool:
    """ "In which year?" is not answered by a text that merely has that year in it."""
    return bool(re.fullmatch(_YEAR, gold.text)) and re.findall(_YEAR, text)[:1] != [gold.text]
