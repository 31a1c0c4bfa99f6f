"""What a later filing says that an earlier one did not, quoted from both."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from lazarus.analyst.changes.asking import ChangeAsk
from lazarus.analyst.changes.diff import changes_between, pairs_within
from lazarus.analyst.changes.edits import Edit, by_topic, edits_in
from lazarus.analyst.changes.paragraphs import text_of
from lazarus.analyst.quotations import Quotation, set_out
from lazarus.finance.quantities import currency_of, find_quantities
from lazarus.question.request import Request
from lazarus.retrieval.facts.ranker import Relevance
from lazarus.retrieval.routing.topics import Topic
from lazarus.store.view import CorpusView
from lazarus.values.answer import Citation, Proposal, Value
from lazarus.values.filing import Filing

#: In characters of quotation: for a question with a subject, and for a whole section.
_LONGEST, _LONGEST_SURVEY = 1800, 3200
_RERANKED, _PER_LOGIT = 24, 0.04
#: A further change is quoted if it scores within this of the best.
_MARGIN = 0.3


@dataclass(frozen=True)
class FilingPair:
    old: Filing
    new: Filing
    corpus: CorpusView


def tell_changes(
    request: Request,
    ask: ChangeAsk,
    topics: Sequence[Topic],
    compared: FilingPair,
    relevance: Relevance,
) -> Proposal:
    """With no topics, the weightiest changes of the section; otherwise those on the topics."""
    edits = _wanted_edits(ask, compared)
    ranked = _distinct(_ranked(edits, topics, relevance) if topics else _survey(edits))
    between = f"between {compared.old.title} and {compared.new.title}"
    if not ranked:
        about = "".join(f" on “{topic.wording}”" for topic in topics[:1])
        text = f"No such change{about} was found in the running text {between}."
        return Proposal(text=text, reasoner="builtin", abstention="not_disclosed")
    chosen = _fitting(ranked, _LONGEST if topics else _LONGEST_SURVEY)
    parts, citations = zip(*(_told(edit, compared) for edit in chosen), strict=True)
    doubts = [topic.wording for topic in ranked[0].lacks]
    more = ""
    if len(chosen) < len(ranked):
        doubts.append("there are more changes than are quoted")
        more = "\nThere are more; `lazarus diff` lists them all."
    lead = "Yes. " if request.shape == "yes_no" and not ranked[0].lacks else ""
    listed = "".join(f"\n- {part}" for part in parts)
    return Proposal(
        text=f"{lead}What changed {between}:{listed}{more}",
        reasoner="builtin",
        value=_only_amount(chosen) if topics and ask.wanted == "added" else None,
        citations=tuple(citation for some in citations for citation in some),
        doubts=tuple(doubts),
    )


def _wanted_edits(ask: ChangeAsk, compared: FilingPair) -> list[Edit]:
    pairs, _ = changes_between(compared.old, compared.new, compared.corpus)
    pairs = pairs_within(pairs, ask.section) if ask.section else pairs
    old, new = (text_of(compared.corpus, f.sha256) for f in (compared.old, compared.new))
    edits = [edit for pair in pairs for edit in edits_in(pair, old, new)]
    if ask.wanted == "added":
        return [edit for edit in edits if edit.after and edit.novelty > 0]
    return [edit for edit in edits if not edit.after] if ask.wanted == "removed" else edits


def _survey(edits: Sequence[Edit]) -> Iterator[Edit]:
    """The first new sentence of each changed paragraph, and then the second."""
    runs = [[e for e in run if e.is_news] for _, run in groupby(edits, lambda edit: id(edit.pair))]
    runs = [run for run in runs if run]
    yield from (edit for run in runs[:3] for edit in run[:2])
    yield from (run[0] for run in runs[3:])


def _ranked(
    edits: Sequence[Edit], topics: Sequence[Topic], relevance: Relevance
) -> list[Edit]:
    best = by_topic(edits, topics)[:_RERANKED]
    names = {topic for topic in topics if topic.role == "name"}
    best = [edit for edit in best if not (names and names <= set(edit.lacks))]
    query = " ".join(topic.wording for topic in topics)
    if best and (logits := relevance(query, [edit.shown.text[:500] for edit in best])):
        best = [replace(e, score=e.score + _PER_LOGIT * x) for e, x in zip(best, logits, strict=True)]
        best.sort(key=lambda edit: -edit.score)
    near = [edit for edit in best if edit.score >= best[0].score - _MARGIN]
    # What is added to a paragraph is one piece of news, so the rest of it follows its best part.
    rest = [e for e in edits if near and e.pair is near[0].pair and e.is_news]
    return [*near[:1], *rest[:4], *near[1:]]


def _distinct(edits: Iterable[Edit]) -> list[Edit]:
    """A filing often tells one thing in two places."""
    first: dict[str, Edit] = {}
    for edit in edits:
        first.setdefault(edit.shown.text, edit)
    return list(first.values())


def _fitting(ranked: list[Edit], room: int) -> list[Edit]:
    chosen = ranked[:1]
    room -= _length(ranked[0])
    for edit in ranked[1:]:
        if _length(edit) <= room:
            chosen.append(edit)
            room -= _length(edit)
    return chosen


def _length(edit: Edit) -> int:
    return sum(len(sentence.text) for sentence in (edit.before, edit.after) if sentence)


def _told(edit: Edit, compared: FilingPair) -> tuple[str, tuple[Citation, ...]]:
    sides = ((compared.old, edit.before), (compared.new, edit.after))
    quoted = [
        set_out([Quotation(filing.sha256, sentence.page, sentence.text)], compared.corpus)
        for filing, sentence in sides
        if sentence
    ]
    citations = tuple(citation for _, some in quoted for citation in some)
    if len(quoted) == 2:
        return f"Was: {quoted[0][0]} Now: {quoted[1][0]}", citations
    return f"{'Added' if edit.after else 'Removed'}: {quoted[0][0]}", citations


def _only_amount(edits: Sequence[Edit]) -> Value | None:
    """The sum of money that the added text is about, if it names just one."""
    found = {
        Value(amount=quantity.amount, unit=quantity.unit)
        for edit in edits
        if edit.pair is edits[0].pair
        for quantity in find_quantities(edit.shown.text)
        if quantity.unit and currency_of(quantity.unit)
    }
    return found.pop() if len(found) == 1 else None
