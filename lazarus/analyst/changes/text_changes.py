"""What a later filing says that an earlier one did not, quoted from both."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal

from lazarus.analyst.changes.aligning import BOILERPLATE, section_weight
from lazarus.analyst.changes.asking import ChangeAsk
from lazarus.analyst.changes.diff import changes_between, pairs_within
from lazarus.analyst.changes.edits import Edit, by_topic, edits_in, rolled_elsewhere
from lazarus.analyst.changes.paragraphs import FilingText, text_of
from lazarus.analyst.changes.subjects import coverage
from lazarus.analyst.changes.themes import only_in, prominence, survey
from lazarus.analyst.quotations import Quotation, set_out
from lazarus.analyst.solving.doubts import NO_CONCLUSION
from lazarus.finance.quantities import currency_of, find_quantities
from lazarus.question.request import Request
from lazarus.retrieval.facts.ranker import Relevance
from lazarus.retrieval.routing.topics import Topic
from lazarus.store.view import CorpusView
from lazarus.values.answer import Citation, Proposal, Value
from lazarus.values.filing import Filing

#: In characters of quotation: for a question with a subject, and for a whole section.
_LONGEST, _LONGEST_SURVEY = 2600, 3200
_RUNS_ON = 600
_RERANKED, _PER_LOGIT = 24, 0.04
#: A further change is quoted if it scores within this of the best.
_MARGIN = 0.3
#: The score of a sentence that is known to be on the subject, and what a new theme adds.
_KNOWN, _THEME = 1.8, 0.2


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
    amounts: Sequence[Decimal] = (),
) -> Proposal:
    """With no topics, a survey of the section; otherwise the changes on the topics.

    `amounts` is the subject's figure in each filing, where it has one.
    """
    old, new = (text_of(compared.corpus, f.sha256) for f in (compared.old, compared.new))
    edits = _wanted_edits(ask, compared, old, new)
    on_topic = _on_topic(ask, edits, topics, amounts, old, new) if topics else edits
    found = _ranked(on_topic, edits, topics, relevance) if topics else survey(edits, old, new)
    between = f"between {compared.old.title} and {compared.new.title}"
    if not (ranked := _distinct(found)):
        about = "".join(f" on “{topic.wording}”" for topic in topics[:1])
        text = f"No such change{about} was found in the running text {between}."
        return Proposal(text=text, reasoner="builtin", abstention="not_disclosed")
    chosen = _fitting(ranked, _LONGEST if topics else _LONGEST_SURVEY)
    parts, citations = zip(*(_told(run, compared) for run in _runs(chosen, edits)), strict=True)
    quoted = {edit.shown.text for edit in chosen}
    left = [e for e in on_topic if e.is_news and not e.lacks and e.shown.text not in quoted]
    lacks = ranked[0].lacks
    is_off = 3 * len(lacks) > len(topics) or any(topic.role == "name" for topic in lacks)
    doubts = [topic.wording for topic in lacks]
    if topics and not (lacks or _is_plainly_on(ranked[0], topics) or _states(ranked[0], amounts)):
        doubts.append("the change may only touch on the subject")
    is_one_sided = not (any(e.before for e in chosen) and any(e.after for e in chosen))
    if topics and ask.wanted == "changed" and is_one_sided:
        doubts.append("only one of the two filings is quoted")
    if topics and ask.wanted == "added" and ranked[0].before:
        doubts.append("the nearest change rewords a sentence, and may not be the news")
    left = left or [edit for edit in ranked if edit not in chosen and not edit.lacks]
    # That a sentence changed does not show which way its figure went.
    is_settled = request.shape == "yes_no" and not (is_off or request.comparison.supposes)
    doubts += [NO_CONCLUSION] * (request.shape == "yes_no" and not is_settled)
    lead = "Yes. " * is_settled
    return Proposal(
        text="\n".join(
            (
                f"{lead}What changed {between}:",
                *(f"- {part}" for part in parts),
                *(_more(left, old, new) if left else ()),
            )
        ),
        reasoner="builtin",
        value=_only_amount(chosen) if topics and ask.wanted == "added" else None,
        citations=tuple(citation for some in citations for citation in some),
        doubts=(*doubts, *(["there are more changes than are quoted"] if left else ())),
    )


def _more(left: Sequence[Edit], old: FilingText, new: FilingText) -> Iterator[str]:
    if added := only_in([edit for edit in left if edit.after], old):
        yield f"Other new terms: {', '.join(added)}."
    if removed := only_in([edit for edit in left if not edit.after], new):
        yield f"Other terms that are gone: {', '.join(removed)}."
    yield "There are more changes; `lazarus diff` lists them all."


def _wanted_edits(
    ask: ChangeAsk, compared: FilingPair, old: FilingText, new: FilingText
) -> list[Edit]:
    pairs, _ = changes_between(compared.old, compared.new, compared.corpus)
    if ask.section and any(map(ask.section, (*old.paragraphs, *new.paragraphs))):
        pairs = pairs_within(pairs, ask.section)
    pairs = [pair for pair in pairs if section_weight(pair.shown) > BOILERPLATE] or pairs
    edits = [edit for pair in pairs for edit in edits_in(pair, old, new)]
    if ask.wanted == "added":
        return [edit for edit in edits if edit.after and edit.novelty > 0]
    if ask.wanted == "changed" and not ask.section:
        return [*edits, *rolled_elsewhere(edits, old, new)]
    if ask.wanted == "removed":
        return [
            edit for edit in edits if not edit.after or (ask.subject.strip() and edit.drops_words)
        ]
    return edits


def _is_plainly_on(edit: Edit, topics: Sequence[Topic]) -> bool:
    """In the asker's own words. A sentence that runs on may have them by chance."""
    text = edit.shown.text
    has_all = min(coverage(topics, f"{edit.pair.shown.heading} | {text}")) == 1
    return has_all and len(text) < _RUNS_ON


def _states(edit: Edit, amounts: Sequence[Decimal]) -> bool:
    """Whether it went from the one amount to the other. It is then on the subject, in any words."""
    if not (edit.before and edit.after and len(set(amounts)) == 2):
        return False
    sides = zip((edit.before, edit.after), amounts, strict=True)
    return all(any(q.amount == amount for q in find_quantities(s.text)) for s, amount in sides)


def _on_topic(
    ask: ChangeAsk,
    edits: Sequence[Edit],
    topics: Sequence[Topic],
    amounts: Sequence[Decimal],
    old: FilingText,
    new: FilingText,
) -> list[Edit]:
    known = [replace(e, score=_KNOWN) for e in edits if _states(e, amounts)]
    is_measure = any(topic.role == "measure" for topic in topics)
    of_figures = ask.wanted == "changed" and (is_measure or not ask.of_wording)
    found = by_topic(edits, topics, of_figures=of_figures)
    themes = prominence([e for e in found if e.score >= found[0].score - _MARGIN], old, new)
    found = [replace(edit, score=edit.score + _THEME * themes.get(edit, 0)) for edit in found]
    return [*known, *sorted(found, key=lambda edit: -edit.score)]


def _ranked(
    on_topic: Sequence[Edit], edits: Sequence[Edit], topics: Sequence[Topic], relevance: Relevance
) -> list[Edit]:
    best = list(on_topic[:_RERANKED])
    names = {topic for topic in topics if topic.role == "name"}
    best = [edit for edit in best if not (names and names <= set(edit.lacks))]
    query = " ".join(topic.wording for topic in topics)
    if best and (logits := relevance(query, [edit.shown.text[:500] for edit in best])):
        best = [
            replace(e, score=e.score + _PER_LOGIT * x) for e, x in zip(best, logits, strict=True)
        ]
        best.sort(key=lambda edit: -edit.score)
    near = [edit for edit in best if edit.score >= best[0].score - _MARGIN]
    # What one filing alone says is half of the answer, so the best of the other's comes next.
    other = [
        e
        for e in best
        if near and bool(e.after) != bool(near[0].after) and {*e.lacks} <= {*near[0].lacks}
    ]
    # What is added to a paragraph is one piece of news, so the rest of it follows its best part.
    rests = [
        [e for e in edits if e.pair is one.pair and e.is_news][:4]
        for one in (*near[:1], *other[:1])
    ]
    return [*near[:1], *other[:1], *(edit for rest in rests for edit in rest), *near[1:]]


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


def _runs(chosen: Sequence[Edit], edits: Sequence[Edit]) -> Iterator[list[Edit]]:
    """The changes of one paragraph together and in reading order, and neighbours as one."""
    place = {id(edit.shown): at for at, edit in enumerate(edits)}
    pairs = list(dict.fromkeys(id(edit.pair) for edit in chosen))
    run: list[Edit] = []
    for edit in sorted(chosen, key=lambda e: (pairs.index(id(e.pair)), place[id(e.shown)])):
        if run and not _follows(run[-1], edit):
            yield run
            run = []
        run.append(edit)
    yield run


def _follows(last: Edit, edit: Edit) -> bool:
    paragraph = edit.pair.after if edit.after else edit.pair.before
    alike = (bool(last.before), bool(last.after)) == (not edit.after, not edit.before)
    adjacent = paragraph and f"{last.shown.text} {edit.shown.text}" in paragraph.text
    return bool(alike and adjacent and last.shown.page == edit.shown.page)


def _told(run: Sequence[Edit], compared: FilingPair) -> tuple[str, tuple[Citation, ...]]:
    sides = (
        (compared.old, [edit.before for edit in run if edit.before]),
        (compared.new, [edit.after for edit in run if edit.after]),
    )
    quoted = [
        set_out(
            [Quotation(filing.sha256, said[0].page, " ".join(s.text for s in said))],
            compared.corpus,
        )
        for filing, said in sides
        if said
    ]
    citations = tuple(citation for _, some in quoted for citation in some)
    if len(quoted) == 2:
        return f"Was: {quoted[0][0]} Now: {quoted[1][0]}", citations
    return f"{'Added' if run[0].after else 'Removed'}: {quoted[0][0]}", citations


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
