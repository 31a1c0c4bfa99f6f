"""What keeps a quotation from being the whole answer. With any doubt, it is not verified."""

from collections.abc import Iterator, Sequence

from lazarus.analyst.prose.excerpts import Excerpt
from lazarus.analyst.prose.fit import Candidate, Reading, effect_of
from lazarus.analyst.prose.wants import Want, gives
from lazarus.retrieval.vocabulary import vocabulary

_UNMET: dict[Want, str] = {
    "cause": "the quotation gives no cause",
    "name": "the quotation names no one and nothing",
    "date": "the quotation gives no date",
    "figure": "the quotation gives no figure",
    "verdict": "the conclusion is left to the reader",
}
#: The reranker's logit below which an excerpt may share the question's words and not its sense.
_RELEVANT = 1.0
_TIMELY = 0.8


def doubts_about(
    reading: Reading, candidates: Sequence[Candidate], chosen: Sequence[Excerpt], text: str
) -> Iterator[str]:
    best, query = candidates[0], reading.query
    # Topics that are scattered over several excerpts say nothing of each other.
    yield from (t.wording for t in reading.essential if reading.covers(best.excerpt, t) < 0.5)
    yield from (_UNMET[w] for w in sorted(reading.wants) if not gives(w, text, query.question))
    if not reading.essential:
        yield "the question names no subject to check the quotation against"
    if best.relevance is not None and best.relevance < _RELEVANT:
        yield "the quotation may only touch on the question"
    if (
        reading.is_of_another_year(best.excerpt)
        or reading.timeliness.get(best.excerpt.sha256, 0) < _TIMELY
    ):
        yield "the quotation may be about another period"
    if best.excerpt.is_row:
        yield "the row is quoted, and its columns were not read"
    if _moves_the_other_way(reading, best.excerpt):
        yield "the filing reports a move the other way"
    quoted = {excerpt.sha256 for excerpt in chosen}
    for company in query.scope.companies:
        if not any(filing.sha256 in quoted for filing in company.filings):
            yield company.name


def _moves_the_other_way(reading: Reading, excerpt: Excerpt) -> bool:
    moves = [topic for topic in reading.topics if topic.role == "movement"]
    effect = effect_of(excerpt)
    any_move = any(f" {word} " in effect for way in vocabulary().movement.values() for word in way)
    return bool(moves) and any_move and not any(topic.match(effect) for topic in moves)
