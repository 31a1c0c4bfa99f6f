"""The earliest stored filing that speaks of something."""

from collections.abc import Sequence

from lazarus import deadline
from lazarus.analyst.changes.asking import ChangeAsk
from lazarus.analyst.changes.paragraphs import text_of
from lazarus.analyst.changes.subjects import PRESENT, coverage
from lazarus.analyst.named_filings import newest_first
from lazarus.analyst.quotations import Quotation, set_out
from lazarus.retrieval.routing.topics import Topic
from lazarus.store.view import CorpusView
from lazarus.values.answer import Proposal
from lazarus.values.filing import Filing


def first_mention(ask: ChangeAsk, topics: Sequence[Topic], corpus: CorpusView) -> Proposal:
    """A name must be there in its own words. With one, the question's other words are optional."""
    topics = [topic for topic in topics if topic.role == "name"] or topics
    named = {filing for source in ask.sources for filing in source.filings}
    filings = newest_first(named or ask.company.filings)[::-1]
    subject = "“" + " ".join(topic.wording for topic in topics) + "”"
    for at, filing in enumerate(filings):
        deadline.check()
        if quotation := _mention(filing, topics, ask, corpus):
            return _answer(subject, filings[: at + 1], quotation, corpus)
    text = f"No filing of {ask.company.name} here mentions {subject}."
    return Proposal(text=text, reasoner="builtin", abstention="not_disclosed")


def _mention(
    filing: Filing, topics: Sequence[Topic], ask: ChangeAsk, corpus: CorpusView
) -> Quotation | None:
    """The sentence that has every topic. Of several, the first in the asker's own words."""
    pages = {
        p.number for p in corpus.pages(filing.sha256) if min(coverage(topics, p.text)) >= PRESENT
    }
    found = [
        (min(coverage(topics, sentence.text)), sentence)
        for paragraph in (text_of(corpus, filing.sha256).paragraphs if pages else ())
        if ask.section is None or ask.section(paragraph)
        for sentence in paragraph.sentences
        if sentence.page in pages
    ]
    worth, best = max(found, key=lambda pair: pair[0], default=(0, None))
    return Quotation(filing.sha256, best.page, best.text) if best and worth >= PRESENT else None


def _answer(
    subject: str, filings: Sequence[Filing], quotation: Quotation, corpus: CorpusView
) -> Proposal:
    *earlier, filing = filings
    quote, citations = set_out([quotation], corpus)
    day = filing.period_end
    ended = f", for the period ended {day:%B} {day.day}, {day.year}" if day else ""
    if earlier:
        rest = f"No earlier filing here does, back to {earlier[0].title}."
    else:
        rest = "That is the earliest filing here, so it may have come up before."
    return Proposal(
        text=f"{subject} is first mentioned in {filing.title}{ended}. {quote} {rest}",
        reasoner="builtin",
        citations=citations,
        doubts=() if earlier else ("no earlier filing is stored",),
    )
