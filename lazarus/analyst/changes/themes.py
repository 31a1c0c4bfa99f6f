"""The words and names that one filing uses and another never does. They show what is new."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence

from lazarus.analyst.changes.edits import Edit
from lazarus.analyst.changes.paragraphs import FilingText, lasting_words
from lazarus.finance.dates import MONTH
from lazarus.text.stems import stem

_NAME = re.compile(r"(?<=[a-z,] )[A-Z][A-Za-z&-]+(?: (?:of )?[A-Z][A-Za-z&-]+)*|\b[A-Z]{3,}\b")
_MOST_SURVEYED, _MOST_TERMS = 60, 14


def survey(edits: Sequence[Edit], old: FilingText, new: FilingText) -> Iterator[Edit]:
    """The news, led by what says most that is new. A theme that has been shown counts little."""
    terms = {edit: _terms(edit, old, new) for edit in edits if edit.is_news}
    uses = Counter(term for found in terms.values() for term in found)
    shown: Counter[object] = Counter()

    def worth(edit: Edit) -> float:
        themes = sum(math.log1p(uses[term]) / (1 + 3 * shown[term]) for term in terms[edit])
        size = math.log(2 + edit.pair.weight) * (1 if edit.after else 0.5)
        return (edit.novelty + math.pow(themes, 0.7)) * size / (1 + shown[id(edit.pair)] / 2)

    waiting = sorted(terms, key=worth, reverse=True)
    close, rest = waiting[:_MOST_SURVEYED], waiting[_MOST_SURVEYED:]
    while close:
        best = max(close, key=worth)
        close.remove(best)
        shown.update((*terms[best], id(best.pair)))
        yield best
    yield from rest


def prominence(edits: Sequence[Edit], old: FilingText, new: FilingText) -> dict[Edit, float]:
    """From 0 to 1: how often the others repeat an edit's new word. A filing dwells on its news."""
    terms = {edit: _terms(edit, old, new) for edit in edits}
    uses = Counter(term for found in terms.values() for term in found)
    most = max(uses.values(), default=0)
    return {
        edit: max((uses[term] - 1 for term in found), default=0) / max(most - 1, 1)
        for edit, found in terms.items()
    }


def only_in(edits: Sequence[Edit], other: FilingText) -> list[str]:
    """The names, and the words used more than once, that the other filing lacks."""
    names: Counter[str] = Counter()
    words: Counter[str] = Counter()
    for edit in edits:
        text = edit.shown.text
        names.update(name for name in _NAME.findall(text) if _is_new(name, other))
        lasting = (word for word in lasting_words(text) if len(word) > 4 and word in text)
        words.update(word for word in lasting if stem(word) not in other.stems)
    repeated = Counter({word: count for word, count in words.items() if count > 1 and stem(word)})
    return [term for term, _ in (names + names + repeated).most_common(_MOST_TERMS)]


def _is_new(name: str, other: FilingText) -> bool:
    return not (other.has(lasting_words(name)) or re.fullmatch(MONTH, name, re.IGNORECASE))


def _terms(edit: Edit, old: FilingText, new: FilingText) -> frozenset[str]:
    other = old if edit.after else new
    return frozenset(map(stem, lasting_words(edit.shown.text))) - other.stems - {""}
