"""A filing as paragraphs that can be compared, whatever their dates and figures."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

from lazarus.corpus.sentences import FilingSentence, sentences_of
from lazarus.finance.dates import MONTH
from lazarus.store.view import CorpusView
from lazarus.text.stems import stem

Shingle = tuple[str, str, str]

_ROLLING = re.compile(
    rf"(?:\b(?:{MONTH}(?= \d)|first|second|third|fourth|three|six|nine|twelve|(?:m|b|tr)illion"
    r"|q[1-4]"
    r"|quarters?|months?|half|years?|ended|fiscal|respectively)\b|[$(]*\d[\d,.]*[%)]*)"
    r"(?:\W+(?:and|of|the)\b)*"
)
_WORD = re.compile(r"[^\W\d_]+")
#: In words. A shorter line is a caption, a page's footer or a scrap of a table.
_SHORTEST = 6


def lasting_words(text: str) -> tuple[str, ...]:
    """The words that stay the same when a sentence is rolled forward to the next period."""
    return tuple(_WORD.findall(_ROLLING.sub(" ", text.lower())))


def shingles_of(words: tuple[str, ...]) -> frozenset[Shingle]:
    return frozenset(zip(words, words[1:], words[2:], strict=False))


def squashed(text: str) -> str:
    """Without the spacing, case and punctuation that differ between two prints of one text."""
    return re.sub(r"\W+", "", text.lower())


@dataclass(frozen=True, eq=False)
class Paragraph:
    #: It may run over to the next page.
    sentences: tuple[FilingSentence, ...]

    @cached_property
    def text(self) -> str:
        return " ".join(sentence.text for sentence in self.sentences)

    @cached_property
    def words(self) -> tuple[str, ...]:
        return lasting_words(self.text)

    @cached_property
    def shingles(self) -> frozenset[Shingle]:
        return shingles_of(self.words)

    @property
    def section(self) -> str:
        return self.sentences[0].section

    @property
    def heading(self) -> str:
        return " > ".join(self.sentences[0].headings)


@dataclass(frozen=True)
class FilingText:
    paragraphs: tuple[Paragraph, ...]
    #: Every word of the filing's running text, and every run of three.
    words: frozenset[str]
    shingles: frozenset[Shingle]

    @cached_property
    def stems(self) -> frozenset[str]:
        return frozenset(map(stem, self.words))

    def has(self, words: tuple[str, ...]) -> bool:
        return self.words.issuperset(words) and shingles_of(words) <= self.shingles

    def novelty(self, words: tuple[str, ...]) -> float:
        """The share of a text's runs of three words that are nowhere in this filing."""
        own = shingles_of(words)
        return len(own - self.shingles) / len(own) if own else 0.0


def text_of(corpus: CorpusView, sha256: str) -> FilingText:
    def build() -> FilingText:
        found = [Paragraph(run) for run in _runs(sentences_of(corpus, sha256))]
        return FilingText(
            tuple(paragraph for paragraph in found if len(paragraph.words) >= _SHORTEST),
            frozenset(word for paragraph in found for word in paragraph.words),
            frozenset(shingle for paragraph in found for shingle in paragraph.shingles),
        )

    return corpus.derive(sha256, "paragraphs", build)


def _runs(sentences: tuple[FilingSentence, ...]) -> Iterator[tuple[FilingSentence, ...]]:
    """A paragraph that a page break cut in mid-sentence is joined again."""
    held: tuple[FilingSentence, ...] = ()
    for _, group in groupby(sentences, lambda sentence: sentence.paragraph):
        run = tuple(group)
        is_open = held and held[-1].text[-1] not in '.:;?!”")' and not run[0].bullet
        if is_open and (run[0].text[0].islower() or len(held[-1].text) > 120):
            held += run
            continue
        if held:
            yield held
        held = run
    if held:
        yield held
