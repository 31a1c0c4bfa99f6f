"""A quotation with its doubts, or the reason that there is none."""

import re
from collections.abc import Sequence

from lazarus.analyst.quotations import set_out
from lazarus.analyst.quoting.compose import choose, quotations_of, risk_captions, widened
from lazarus.analyst.quoting.doubts import doubts_about
from lazarus.analyst.quoting.excerpts import Excerpt
from lazarus.analyst.quoting.figures import only_value
from lazarus.analyst.quoting.fit import ScoredExcerpt, rank_excerpts
from lazarus.analyst.quoting.question import ProseQuestion
from lazarus.analyst.quoting.verdicts import find_disclosure, settle
from lazarus.analyst.screens.vocabulary import Disclosure
from lazarus.analyst.solving.doubts import NO_CONCLUSION
from lazarus.retrieval.retriever import Retriever
from lazarus.retrieval.routing.targets import find_targets
from lazarus.retrieval.routing.topics import Topic
from lazarus.values.answer import AbstainReason, Proposal, Value

_ASKS_WHOSE = re.compile(r"\b(?:which|what) (?:compan|fil|firm)|\bwho(?:se)?\b", re.IGNORECASE)
_LOGITS_PER_SHARE = 14


def answer(question: ProseQuestion, retriever: Retriever, *, thorough: bool) -> Proposal:
    if refusal := _out_of_scope(question):
        return refusal
    ranked = rank_excerpts(question, retriever, thorough=thorough)
    if refusal := _uncovered_period(question, ranked):
        return refusal
    if "verdict" in question.wants and (disclosed := find_disclosure(question)):
        return _disclosure(question, *disclosed)
    of_risks = {topic.key for topic in question.essential} - {("factor",)} == {("risk",)}
    if of_risks and (captions := risk_captions(question.likeliest, question.corpus)):
        return _quoted(question, "", captions, ["these are only the first of its risk factors"])
    if refusal := _unanswered(question, ranked):
        return refusal
    lead, doubts = "", []
    if "verdict" in question.wants and (settled := settle(question, ranked)):
        lead, ranked = "Yes. " if settled[0] else "No. ", [settled[1], *ranked]
    elif "verdict" in question.wants:
        lead, doubts = "That is left open by: ", [NO_CONCLUSION]
    chosen = choose(question, ranked)
    value = only_value(question, ranked[0].excerpt) if "figure" in question.wants else None
    if question.wants_only_a_figure:
        doubts.append("it is not certain that this is the figure that was asked for")
    doubts = [*doubts_about(question, ranked, chosen), *doubts]
    if doubts and not question.wants_only_a_figure:
        chosen = widened(question, ranked, chosen)
    return _quoted(question, lead, chosen, doubts, value)


def _quoted(
    question: ProseQuestion,
    lead: str,
    excerpts: Sequence[Excerpt],
    doubts: Sequence[str],
    value: Value | None = None,
) -> Proposal:
    text, citations = set_out(quotations_of(excerpts), question.corpus)
    text = f"{lead}{text}".strip()
    return Proposal(
        text=text, reasoner="builtin", value=value, citations=citations, doubts=tuple(doubts)
    )


def _disclosure(question: ProseQuestion, asked: Disclosure, made: Excerpt | None) -> Proposal:
    if made:
        return _quoted(question, "Yes. ", [made], ())
    lead = f"No. {question.corpus.filing(question.likeliest).title} does not report {asked.name}."
    return _quoted(question, lead, [], ["no quotation can show that it is absent"])


def _out_of_scope(question: ProseQuestion) -> Proposal | None:
    companies = question.query.scope.companies
    if missing := [company.name for company in companies if not company.filings]:
        return _refuse("company_missing", f"There are no filings of {' or '.join(missing)} here.")
    has_name = any(topic.role == "name" for topic in question.topics)
    if not (companies or (has_name and _ASKS_WHOSE.search(question.query.asked))):
        return _refuse("company_not_named", "The question names none of the companies here.")
    if not question.hits:
        return _refuse("not_disclosed", "Nothing in the filings bears on this question.")
    return None


def _uncovered_period(question: ProseQuestion, ranked: Sequence[ScoredExcerpt]) -> Proposal | None:
    """A filing may still tell of an event in a year that it does not report on."""
    if ranked and any(str(m.year) in ranked[0].excerpt.text for m in question.query.scope.periods):
        return None
    for company in question.query.scope.companies:
        target = find_targets(question.query, company.filings)[0]
        if not target.covered:
            whose = f" of {company.name}" if company.name else ""
            return _refuse("period_missing", f"No filing{whose} here covers {target.label}.")
    return None


def _unanswered(question: ProseQuestion, ranked: Sequence[ScoredExcerpt]) -> Proposal | None:
    # A name is in the answer too if its words are, in another order.
    said = {
        word for one in ranked[:1] for word in (one.excerpt.stems + one.excerpt.context).split()
    }
    absent = [t for t in question.essential if not (question.lexicon.has(t) or said >= set(t.key))]
    if names := [topic for topic in absent if topic.role == "name"]:
        return _refuse(
            "premise_unsupported", f"The filings searched never mention {_listed(names)}."
        )
    if ranked and _is_an_answer(question, ranked[0]):
        return None
    what = "gives that figure" if question.wants_only_a_figure else "answers this"
    never = f" The filings searched never mention {_listed(absent)}." if absent else ""
    return _refuse("not_disclosed", f"No passage {what}.{never}")


def _is_an_answer(question: ProseQuestion, best: ScoredExcerpt) -> bool:
    lacking = [topic for topic in question.essential if not question.covers(best.excerpt, topic)]
    if any(_is_asked_abbreviation(question, topic) for topic in lacking):
        return False
    if len(question.essential) - len(lacking) > 1:
        # Beside several that are there, a word that the filings never use is the asker's own.
        lacking = [t for t in lacking if t.role != "subject" or question.lexicon.has(t)]
    if not lacking or question.is_usual_answer(best.excerpt.text):
        return True
    if any(topic.role == "name" for topic in lacking):
        return False
    worth = question.worth.__getitem__
    share = sum(map(worth, lacking)) / sum(map(worth, question.essential))
    if best.relevance is None:
        return share <= 0.5
    # The reranker knows more synonyms than any list: the surer it is, the more may be lacking.
    return best.relevance > _LOGITS_PER_SHARE * (share - 0.6)


def _is_asked_abbreviation(question: ProseQuestion, topic: Topic) -> bool:
    """In "AISC per ounce for 2022", it is the very figure that is wanted."""
    request = question.request
    is_of_a_period = request.shape in ("figure", "open") and bool(request.scope.periods)
    return is_of_a_period and len(topic.wording) > 2 and topic.wording.isupper()


def _listed(topics: Sequence[Topic]) -> str:
    return ", ".join(f"“{topic.wording[:40]}”" for topic in topics[:6])


def _refuse(reason: AbstainReason, text: str) -> Proposal:
    return Proposal(text=text, reasoner="builtin", abstention=reason)
