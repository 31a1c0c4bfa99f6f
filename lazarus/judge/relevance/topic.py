"""Whether a true text is about what was asked. This is no proof of anything that it says."""

import re
from collections.abc import Sequence

from lazarus.judge.case import Case
from lazarus.judge.claims.vocabulary import unexplained, without_names, without_periods
from lazarus.judge.proofs.proof import facts_of
from lazarus.judge.verdict import Ruling
from lazarus.question.lines import read_phrase
from lazarus.question.subject import Wording
from lazarus.retrieval.facts.index import NEUTRAL, stems_in

_LEAST_RELEVANCE = -4


def unmet_words(text: str, rulings: Sequence[Ruling], case: Case) -> list[str]:
    """The question's words that the text leaves out, if they are too many; else none.

    A measure that was asked about must be in the text or in what it quotes. Of the other words,
    half must be there or on the pages that it cites.
    """
    facts = facts_of(ruling.proof for ruling in rulings if ruling.proof)
    passages = [citation for ruling in rulings for citation in ruling.passages]
    labels = (" ".join((*fact.cell.parents, fact.cell.label, fact.table.title)) for fact in facts)
    said = " ".join((text, *(citation.quote for citation in passages), *labels))
    places = {(c.sha256, c.page) for c in passages} | {(f.sha256, f.table.page) for f in facts}
    near = stems_in(said).union(*(stems_in(case.corpus.page(*place).text) for place in places))
    keys = {mention.measure.key for mention in case.catalogue.mentioned(said)}

    def is_met(word: Wording) -> bool:
        own = stems_in(word.text) - NEUTRAL
        if word.measure:
            return word.measure.key in keys or own <= stems_in(said) or _is_spelt_out(word, said)
        return own <= near or _is_spelt_out(word, said)

    asked = _asked(case)
    unmet = [word for word in asked if not is_met(word)]
    lines = [word for word in asked if word.measure]
    is_off = (lines and all(word in unmet for word in lines)) or len(unmet) * 2 > len(asked)
    is_line_unmet = case.request.shape == "figure" and any(word in unmet for word in lines)
    if not is_off or (not is_line_unmet and _is_relevant(text, case)):
        return []
    return [word.text for word in unmet]


def _is_relevant(text: str, case: Case) -> bool:
    """Whether the reranker takes it for an answer, with the names that any text shares left out."""
    names = [name for company in case.companies for name in case.names_of(company)]
    asked, said = (without_names(without_periods(one), names) for one in (case.request.focus, text))
    relevance = case.analyst.ranker.relevance
    logits = relevance(asked, [said]) if relevance else None
    return bool(logits and logits[0] >= _LEAST_RELEVANCE)


def _asked(case: Case) -> list[Wording]:
    """The words of its lines or, for a question in words, all that name anything."""
    request = case.request
    lines = request.subject.lines() if request.subject else []
    if not lines:
        names = [name for company in case.companies for name in case.names_of(company)]
        lines = [read_phrase(without_names(without_periods(request.focus), names), case.catalogue)]
    words = (word for line in lines for word in line.words if word.standing not in ("hint", "verb"))
    return [word for word in words if word.measure or unexplained(word.text)]


def _is_spelt_out(word: Wording, text: str) -> bool:
    """ "CFO" is met by "Chief Financial Officer"."""
    initials = r"\w+ ".join(word.text)
    return word.text.isalpha() and word.text.isupper() and bool(re.search(rf"\b{initials}", text))
