"""What a company's filings show about a word of the question."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from lazarus.analyst.choosing.cells import stems_of
from lazarus.finance.quantities import currency_of, find_quantities
from lazarus.store.view import CorpusView
from lazarus.text.words import Key, PhraseIndex, label_key, phrase_key
from lazarus.values.filing import Filing

#: Enough of a company's prose to know its words by.
_MOST_FILINGS = 3
_SENTENCE_END = re.compile(r"(?<=[a-z)])\.\s+(?=[A-Z])|\n\s*•")
_LONGEST_SENTENCE = 600


@dataclass(frozen=True)
class Wording:
    """Of the filings, best first, only the first few are read."""

    filings: Sequence[Filing]
    corpus: CorpusView

    def is_printed(self, key: str) -> bool:
        return any(_spelt(key).search(text) for text in self._texts())

    def is_name(self, key: str) -> bool:
        """Whether the filings give the word a capital in the middle of their sentences."""
        inside = [
            found[0][0].isupper()
            for text in self._texts()
            for found in _spelt(key).finditer(text)
            if re.fullmatch(r"[a-z,] ", text[found.start() - 2 : found.start()])
        ]
        return 2 * sum(inside) > len(inside)

    def tells_of(self, keys: Key, *, money: bool) -> bool:
        """Whether some sentence has all of the words, and a figure of the right kind."""
        wanted = stems_of(keys)
        rarest = max(keys, key=len, default="")[:6]
        for text in self._texts():
            for sentence in _SENTENCE_END.split(text):
                if len(sentence) > _LONGEST_SENTENCE or rarest not in sentence.lower():
                    continue
                if wanted <= stems_of(phrase_key(sentence)):
                    units = [quantity.unit for quantity in find_quantities(sentence)]
                    if any(currency_of(unit) if money else True for unit in units):
                        return True
        return False

    def labels(self, keys: frozenset[str]) -> PhraseIndex[bool]:
        """The row labels of several words that hold one of these."""
        index: PhraseIndex[bool] = PhraseIndex()
        for filing in self.filings[:1]:
            for label in self.corpus.derive(filing.sha256, "labels", partial(self._labels, filing)):
                if not keys.isdisjoint(label):
                    index.add(label, True)
        return index

    def _labels(self, filing: Filing) -> set[Key]:
        cells = (cell for table in self.corpus.tables(filing.sha256) for cell in table.cells)
        texts = {text for cell in cells for text in (cell.label, *cell.parents)}
        texts |= {
            re.sub(r"\d{4}", "", c.heading)
            for t in self.corpus.tables(filing.sha256)
            for c in t.cells
        }
        keys = (tuple(label_key(text).split()) for text in texts)
        return {key for key in keys if len(key) > 1}

    def _texts(self) -> Iterator[str]:
        for filing in self.filings[:_MOST_FILINGS]:
            yield from (page.text for page in self.corpus.pages(filing.sha256))


def _spelt(key: str) -> re.Pattern[str]:
    stem = key.removesuffix("y") or key
    return re.compile(rf"\b{re.escape(stem)}(?:y|s|ies|es)?\b", re.IGNORECASE)
