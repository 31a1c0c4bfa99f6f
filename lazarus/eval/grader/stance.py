"""Whether an answer says yes or no, or up or down, when it may not use those words."""

import re

from lazarus.eval.grader import words

_OUTRIGHT = re.compile(
    r"(?:^\W*|, |\b(?:so|answer is):? )(yes|no)(?=\s*(?:[,.;:!—–-]|$))", re.IGNORECASE
)
_CLAUSE_END = re.compile(r";|, (?=the |it )|\b(?:and|but|because|as it|which|while|although)\b")
_ASIDE = re.compile(r"\(.*?\)")
#: How much of the question a sentence must restate to count as its answer.
_RESTATES = 0.6


def yes_or_no(sentence: str) -> bool | None:
    """What a text says outright at its start; None if it opens in another way."""
    said = _OUTRIGHT.match(sentence)
    return said[1].lower() == "yes" if said else None


def said_yes(text: str, question: str) -> bool | None:
    """An outright yes or no; else whether the text affirms the question or denies it."""
    for sentence in words.sentences(text):
        if said := _OUTRIGHT.search(sentence):
            return said[1].lower() == "yes"
    asked = words.direction(question)
    for sentence in _restatements(text, question):
        claim = _main_clause(sentence, question)
        denied = words.has("negation", claim)
        if not asked:
            return not denied
        if said_way := words.direction(claim):
            return (said_way == asked) != denied
    return None


def said_direction(text: str, question: str) -> str | None:
    claims = (s for s in _restatements(text, question) if not words.has("negation", s))
    return next(filter(None, map(words.direction, claims)), None)


def _subject(question: str) -> frozenset[str]:
    """What a question is about, less its asides and the direction that it asks of."""
    bare = _ASIDE.sub("", question)
    return words.terms(words.pattern("rise").sub("", words.pattern("fall").sub("", bare)))


def _restatements(text: str, question: str) -> list[str]:
    """The sentences that speak to the question: marked conclusions, last first, then the rest."""
    subject = _subject(question)
    found = [
        sentence
        for sentence in words.sentences(text)
        if words.share(subject, sentence) >= _RESTATES
        and not sentence.endswith("?")
        and not words.has("preamble", sentence)
        and not words.has("refusal", sentence)
    ]
    return [s for s in reversed(found) if words.has("conclusion", s)] + found


def _main_clause(sentence: str, question: str) -> str:
    """The clause about the question, so that a "not" in another does not turn it round."""
    clauses = _CLAUSE_END.split(_ASIDE.sub("", sentence))
    return max(clauses, key=lambda clause: words.share(words.terms(question), clause))
