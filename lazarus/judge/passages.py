"""Finding words in the filings: on one page, and together within a few sentences."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from lazarus.judge.case import Case
from lazarus.judge.printed import sentences_of
from lazarus.judge.question import Need
from lazarus.judge.sentences import Sentence
from lazarus.judge.wording import Terms, synonyms, terms
from lazarus.values.answer import Citation
from lazarus.values.filing import Filing, Page

Weights = Mapping[Need, float]
_WINDOW_CHARS = 700
_PAGES_READ = 6


@dataclass(frozen=True, eq=False)
class Leaf:
    """A page, with its words."""

    filing: Filing
    page: Page
    terms: Terms


@dataclass(frozen=True, eq=False)
class Window:
    leaf: Leaf
    sentences: Sequence[Sentence]
    #: Its own, and those of the headings that it stands under.
    terms: Terms

    @property
    def text(self) -> str:
        return " ".join(sentence.text for sentence in self.sentences)

    def citation(self, wanted: Terms) -> Citation:
        """Quotes the sentence that has most of some words."""
        best = max(self.sentences, key=lambda sentence: len(wanted & sentence.terms))
        filing = self.leaf.filing
        return Citation(
            sha256=filing.sha256, document=filing.title, page=self.leaf.page.number, quote=best.text
        )


def leaves(case: Case) -> list[Leaf]:
    """Every page of the filings that may bear on the question."""

    def read(filing: Filing) -> list[Leaf]:
        pages = case.corpus.pages(filing.sha256)
        return [Leaf(filing, page, terms(f"{page.section} {page.text}")) for page in pages]

    filings = {filing.sha256: filing for filing in case.all_filings}
    return [
        leaf
        for sha256, filing in filings.items()
        for leaf in case.corpus.derive(sha256, "judge pages", lambda f=filing: read(f))  # type: ignore[misc]
    ]


def as_needs(words: Terms) -> list[Need]:
    return [Need(word, synonyms(word)) for word in sorted(words)]


def weigh(needs: Sequence[Need], case: Case) -> Weights:
    """A rare word says more. One that no page has is a paraphrase as often as an invention."""
    pages = leaves(case)
    counts = {need: sum(need.is_met(leaf.terms) for leaf in pages) for need in needs}
    return {
        need: math.log(1 + (len(pages) + 1) / (count or max(len(pages) / 10, 1)))
        for need, count in counts.items()
    }


def weighted_share(weights: Weights, found: Terms) -> float:
    total = sum(weights.values())
    return sum(w for need, w in weights.items() if need.is_met(found)) / total if total else 1.0


def windows(case: Case, *wanted: Weights) -> Iterator[Window]:
    """Each run of sentences on the few pages that have most of what is wanted."""
    ranked = sorted(
        leaves(case), key=lambda leaf: -sum(weighted_share(w, leaf.terms) for w in wanted)
    )
    for leaf in ranked[:_PAGES_READ]:
        sentences = sentences_of(leaf.page, leaf.filing.sha256, case.corpus)
        for start, first in enumerate(sentences):
            end = start + 1
            while end < len(sentences) and sentences[end].end - first.start <= _WINDOW_CHARS:
                end += 1
            run = sentences[start:end]
            above = terms(" ".join((leaf.page.section, *first.headings)))
            yield Window(leaf, run, above.union(*(sentence.terms for sentence in run)))
