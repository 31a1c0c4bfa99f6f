"""Yes or no, where a filing's own sentence settles a question."""

import re
from collections.abc import Sequence

from lazarus.analyst.quoting.causes import effect_of, moves
from lazarus.analyst.quoting.excerpts import Excerpt, prose_of
from lazarus.analyst.quoting.fit import ScoredExcerpt
from lazarus.analyst.quoting.question import COVERED, ProseQuestion
from lazarus.analyst.screens.assertion import asserts, denies
from lazarus.analyst.screens.vocabulary import DISCLOSURES, Disclosure
from lazarus.text.stems import stems, terms

#: A question with one of these is not settled by whether its subject is so.
_UNSETTLED = re.compile(
    r"\b(?:not|never|than|or|only|all|still|most|least)\b|n['’]t\b|\d ?%|\$", re.I
)


def find_disclosure(question: ProseQuestion) -> tuple[Disclosure, Excerpt | None] | None:
    """For a question that asks only whether a filing has a standard disclosure.

    The excerpt is the sentence that makes it, or None if the filing has none.
    """
    disclosure = next((d for d in DISCLOSURES if d.asked.search(question.query.text)), None)
    if not disclosure or len(question.query.scope.companies) != 1:
        return None
    known = set(stems(f"{disclosure.name} {' '.join(disclosure.search)} doubt"))
    others = [topic for topic in question.essential if known.isdisjoint(topic.key)]
    if len(others) > 1 or any(topic.role == "name" for topic in others):
        return None
    made = (e for e in prose_of(question.corpus, question.likeliest) if _makes(disclosure, e.text))
    return disclosure, next(made, None)


def _makes(disclosure: Disclosure, sentence: str) -> bool:
    found = disclosure.says.search(sentence)
    excepted = disclosure.unless and disclosure.unless.search(sentence)
    return bool(found and not excepted and asserts(sentence, found.span()))


def settle(
    question: ProseQuestion, ranked: Sequence[ScoredExcerpt]
) -> tuple[bool, ScoredExcerpt] | None:
    """The verdict of the best sentence that affirms or denies all that is asked."""
    if _UNSETTLED.search(question.query.text):
        return None
    for one in ranked[:6]:
        if (
            one.score >= ranked[0].score - 0.35
            and (so := _verdict(question, one.excerpt)) is not None
        ):
            return so, one
    return None


def _verdict(question: ProseQuestion, excerpt: Excerpt) -> bool | None:
    own = [topic for topic in question.essential if topic.match(excerpt.stems) >= COVERED]
    lacking = question.lacking(excerpt)
    is_about = own and 2 * len(lacking) < len(question.essential)
    if excerpt.kind != "sentence" or not is_about or any(t.role != "subject" for t in lacking):
        return None
    # What only the sentence before speaks of is neither affirmed nor denied by this one.
    borrowed = (t for t in question.essential if t not in own and t not in lacking)
    if any(topic.match(excerpt.above) < COVERED for topic in borrowed) and not question.ways:
        return None
    if question.is_of_the_period(excerpt) is False:
        return None
    if question.ways:
        told = moves(effect_of(excerpt.text))
        return told == question.ways if len(told) == len(question.ways) == 1 else None
    rarest = max(own, key=question.worth.__getitem__)
    words = {word for phrase, worth in rarest.phrases if worth >= COVERED for word in phrase}
    span = next((term.start, term.end) for term in terms(excerpt.text) if term.stem in words)
    return True if asserts(excerpt.text, span) else False if denies(excerpt.text, span) else None
