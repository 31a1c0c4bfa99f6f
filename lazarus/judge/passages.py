"""Finding words in the filings: on one page, and together within a few sentences."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial, reduce

from lazarus.judge.case import Case
from lazarus.judge.printed import sentences_of
from lazarus.judge.question import Need
from lazarus.judge.sentences import Sentence
from lazarus.judge.wording import Terms, synonyms, terms
from lazarus.store.view import CorpusView
from lazarus.values.answer import Citation
from lazarus.values.filing import Filing, Page

Weights = Mapping[Need, float]
Place = tuple[str, int]
_WINDOW_CHARS = 700
_PAGES_READ = 6


@dataclass(frozen=True, eq=False)
class Window:
    """A run of sentences on a page."""

    filing: Filing
    page: Page
    sentences: Sequence[Sentence]
    #: Its own, and those of the headings that it stands under.
    terms: Terms

    @property
    def text(self) -> str:
        return " ".join(sentence.text for sentence in self.sentences)

    def citation(self, wanted: Terms) -> Citation:
        """Quotes the sentence that has most of some words."""
        best = max(self.sentences, key=lambda sentence: len(wanted & sentence.terms))
        sha256, title = self.filing.sha256, self.filing.title
        return Citation(sha256=sha256, document=title, page=self.page.number, quote=best.text)


def as_needs(words: Terms) -> list[Need]:
    return [Need(word, synonyms(word)) for word in sorted(words)]


def pages_with(need: Need, case: Case) -> set[Place]:
    """Among the filings that may bear on the question."""
    found: set[Place] = set()
    for filing in case.all_filings:
        build = partial(_index, filing.sha256, case.corpus)
        index = case.corpus.derive(filing.sha256, "judge words", build)
        for choice in need.choices:
            numbers = reduce(frozenset.intersection, (index.get(t, frozenset()) for t in choice))
            found.update((filing.sha256, number) for number in numbers)
    return found


def weigh(needs: Sequence[Need], case: Case) -> Weights:
    """A rare word says more. One that no page has is a paraphrase as often as an invention."""
    total = sum(filing.pages for filing in case.all_filings) + 1
    counts = {need: len(pages_with(need, case)) or max(total / 10, 1) for need in needs}
    return {need: math.log(1 + total / count) for need, count in counts.items()}


def weighted_share(weights: Weights, found: Terms) -> float:
    total = sum(weights.values())
    return sum(w for need, w in weights.items() if need.is_met(found)) / total if total else 1.0


def page_shares(case: Case, *wanted: Weights) -> Counter[Place]:
    """For each page, its share of each lot of words, summed."""
    shares: dict[Place, float] = defaultdict(float)
    for weights in wanted:
        total = sum(weights.values())
        for need, weight in weights.items():
            for place in sorted(pages_with(need, case)):
                shares[place] += weight / total
    return Counter(shares)


def windows(case: Case, fits: Callable[[Filing], bool], *wanted: Weights) -> Iterator[Window]:
    """Each run of sentences on the few pages that have most of what is wanted."""
    corpus = case.corpus
    ranked = [p for p, _ in page_shares(case, *wanted).most_common() if fits(corpus.filing(p[0]))]
    for sha256, number in ranked[:_PAGES_READ]:
        page = corpus.page(sha256, number)
        sentences = sentences_of(page, sha256, corpus)
        for start, first in enumerate(sentences):
            end = start + 1
            while end < len(sentences) and sentences[end].end - first.start <= _WINDOW_CHARS:
                end += 1
            run = sentences[start:end]
            above = terms(" ".join((page.section, *first.headings)))
            yield Window(corpus.filing(sha256), page, run, above.union(*(s.terms for s in run)))


def _index(sha256: str, corpus: CorpusView) -> dict[str, frozenset[int]]:
    pages: dict[str, list[int]] = defaultdict(list)
    for page in corpus.pages(sha256):
        for term in terms(f"{page.section} {page.text}"):
            pages[term].append(page.number)
    return {term: frozenset(numbers) for term, numbers in pages.items()}
