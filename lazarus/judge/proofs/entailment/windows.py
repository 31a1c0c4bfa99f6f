"""The few sentences of some filings that come nearest to a clause."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from lazarus.judge.proofs.entailment.terms import terms_of
from lazarus.store.view import CorpusView
from lazarus.text.sentences import split_sentences
from lazarus.text.stems import stems
from lazarus.values.answer import Citation
from lazarus.values.filing import Filing, Passage

_LOWER = re.compile(r"(?<![\w.@/-])[a-z]+\b(?!\.com)")
_CAPITALIZED = re.compile(r"(?<=[a-z,] )[A-Z]\w+")
_SENTENCES_TRIED = 24
#: What a word is worth in a heading, and in the text before the clause, beside one of its own.
_HEADING_WORTH, _CONTEXT_WORTH = 0.7, 0.15
_CITED_BONUS, _SECOND_SENTENCE_COST, _LATER_FILING_COST, _WORD_COST = 0.1, 0.06, 0.02, 0.0008
_LONGEST_TITLE, _LONGEST_SENTENCE = 10, 1200


class Sentence(NamedTuple):
    page: int
    #: The subheading above it, or the line that leads to its list.
    heading: str
    text: str
    is_prose: bool
    #: The first sentence of its paragraph, which says what the others are about.
    opening: str


@dataclass(frozen=True, slots=True)
class Window:
    """One sentence, or two or three that follow each other on a page."""

    filing: Filing
    sentences: tuple[Sentence, ...]
    #: The share of the clause's words that it has, each weighted by its rarity.
    coverage: float
    #: Whether the heading has words of the clause that the sentences lack.
    needs_heading: bool
    #: The words of the clause and of its context that it has.
    shared: frozenset[str]

    @property
    def page(self) -> int:
        return self.sentences[0].page

    @property
    def is_prose(self) -> bool:
        return all(sentence.is_prose for sentence in self.sentences)

    @property
    def text(self) -> str:
        return " ".join(sentence.text for sentence in self.sentences)

    @property
    def premise(self) -> str:
        heading = self.sentences[0].heading.rstrip(":")
        return f"{heading}: {self.text}" if self.needs_heading else self.text

    @property
    def surroundings(self) -> str:
        first = self.sentences[0]
        return f"{first.heading} {first.opening} {self.text}"

    @property
    def citation(self) -> Citation:
        filing = self.filing
        return Citation(
            sha256=filing.sha256, document=filing.title, page=self.page, quote=self.text
        )


class SentenceIndex:
    """A filing's sentences, and those in which each stem occurs."""

    def __init__(self, passages: Sequence[Passage]) -> None:
        self.sentences = list(dict.fromkeys(_sentences(passages)))
        self.places: dict[str, list[int]] = defaultdict(list)
        whole = "\n".join(passage.text for passage in passages)
        #: The stems that are printed in lower case somewhere, and with a capital in mid-sentence.
        self.common, self.proper = (
            frozenset(stems(" ".join(set(case.findall(whole))))) for case in (_LOWER, _CAPITALIZED)
        )
        for at, sentence in enumerate(self.sentences):
            for word in terms_of(sentence.text):
                self.places[word].append(at)

    def rarity(self, word: str) -> float:
        """A word that the filing lacks counts as a rare one, and no more: it may be a synonym."""
        return math.log(1 + len(self.sentences) / (len(self.places.get(word, ())) + 3))

    def has_phrase(self, first: str, second: str) -> bool:
        """Whether these two words are one of the filing's terms, which it uses more than once."""
        places = [set(self.places.get(term, ())) for term in terms_of(f"{first} {second}")]
        texts = (self.sentences[at].text.lower() for at in set.intersection(*places or [set()]))
        return sum(f"{first} {second}" in text for text in texts) > 1

    def runs(self, weights: dict[str, float]) -> Iterator[tuple[Sentence, ...]]:
        """The sentences that have most of these words, alone and with each neighbour."""
        scores: Counter[int] = Counter()
        for word, weight in weights.items():
            scores.update(dict.fromkeys(self.places.get(word, ()), round(weight * 1000)))
        for at, _ in scores.most_common(_SENTENCES_TRIED):
            for start, end in (
                (at - back, at + on) for back in range(3) for on in range(1, 4 - back)
            ):
                run = tuple(self.sentences[max(start, 0) : end])
                # Rows of a table would lend each other their names.
                is_prose = len(run) < 3 or all(sentence.is_prose for sentence in run)
                if run[0].page == run[-1].page and is_prose:
                    yield run


def nearest_windows(
    words: Collection[str],
    context: Collection[str],
    filings: Sequence[Filing],
    corpus: CorpusView,
    cited: Sequence[Citation],
) -> list[Window]:
    """Windows that share stems with a clause and its context, best first."""
    pages = {(citation.sha256, citation.page) for citation in cited}
    scores: dict[Window, float] = {}
    for order, filing in enumerate(filings):
        index = sentence_index(corpus, filing.sha256)
        own = {word: index.rarity(word) for word in sorted(words)}
        around = {w: index.rarity(w) * _CONTEXT_WORTH for w in sorted(context) if w not in own}
        total = sum(own.values()) or 1.0
        for run in index.runs(own | around):
            inside = frozenset().union(*(terms_of(sentence.text) for sentence in run))
            above = terms_of(run[0].heading) - inside
            from_heading = _weight(own, above) * _HEADING_WORTH
            coverage = (_weight(own, inside) + from_heading) / total
            shared = (inside | above) & (own.keys() | around.keys())
            scores[Window(filing, run, coverage, from_heading > 0, shared)] = (
                coverage
                + _weight(around, inside | above) / total
                + _CITED_BONUS * ((filing.sha256, run[0].page) in pages)
                - _SECOND_SENTENCE_COST * (len(run) - 1)
                - _LATER_FILING_COST * order
                - _WORD_COST * len(inside)
            )
    return sorted(scores, key=lambda window: -scores[window])


def _weight(weights: dict[str, float], present: frozenset[str]) -> float:
    return sum(weight for word, weight in weights.items() if word in present)


def sentence_index(corpus: CorpusView, sha256: str) -> SentenceIndex:
    return corpus.derive(sha256, "sentence index", lambda: SentenceIndex(corpus.passages(sha256)))


def _sentences(passages: Sequence[Passage]) -> Iterator[Sentence]:
    section = heading = lead = ""
    for passage in passages:
        if passage.kind == "summary":
            continue
        if passage.heading != section:
            section, heading = passage.heading, passage.heading.rpartition(" > ")[2]
        for line in passage.text.splitlines():
            lead = lead if line[:1] in "•▪●◦-–" else ""
            texts = [text[:_LONGEST_SENTENCE] for text in split_sentences(line)]
            for text in texts:
                is_prose = "  " not in text
                yield Sentence(passage.page, lead or heading, text, is_prose, texts[0])
            if line.endswith(":"):
                lead = texts[-1]
            elif len(line.split()) <= _LONGEST_TITLE and line[-1:].isalpha() and not lead:
                heading = line
