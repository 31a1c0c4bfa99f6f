"""Passages made whole, and the choice of them for a retry."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Collection, Sequence
from itertools import accumulate

from lazarus.agents.briefing.facts import in_turn
from lazarus.agents.briefing.sheet import page_of
from lazarus.corpus.sentences import without_sentence_tables
from lazarus.judge.proofs.pages import squeezed
from lazarus.retrieval.facts.index import Stems, stems_in
from lazarus.store.view import CorpusView
from lazarus.text.function_words import FUNCTION_WORDS
from lazarus.values.facts import Table
from lazarus.values.search import Hit

#: A passage of fewer characters is a heading, or little more.
_SHORTEST = 300
#: So much of a table's lead is enough to know it by.
_LEAD = 60
#: A further passage must have this share of the asked words that the best passage has.
_ENOUGH = 0.6
#: A sentence or a line, with the space after it.
_PIECE = re.compile(r".+?(?:[.!?]\s+|\n|\Z)", re.DOTALL)


def completed(hit: Hit, corpus: CorpusView) -> Hit:
    """With what follows it on its page, where it is only a heading or ends by announcing more."""
    lines = corpus.page(hit.sha256, hit.page).text.splitlines()
    ending = squeezed(hit.text)[-_LEAD:]
    read, text = "", hit.text
    for number, line in enumerate(lines, 1):
        read += squeezed(line)
        if ending and ending in read:
            for following in lines[number:]:
                if len(text) >= _SHORTEST and not text.rstrip().endswith(":"):
                    break
                text += f"\n{following}"
            break
    return hit.model_copy(update={"text": text})


def narrowed(hit: Hit, asked: str, longest: int) -> Hit:
    """Cut to the run of sentences, of at most so many characters, with the most asked words."""
    if len(hit.text) <= longest:
        return hit
    words = _asked_stems(asked)
    pieces = [piece[:longest] for piece in _PIECE.findall(hit.text)]
    found = [words & stems_in(piece) for piece in pieces]
    counts = Counter(stem for stems in found for stem in stems)
    ends = list(accumulate(map(len, pieces), initial=0))

    def run(start: int) -> slice:
        return slice(start, bisect_right(ends, ends[start] + longest) - 1)

    def worth(start: int) -> float:
        return sum(1 / counts[stem] for stem in frozenset().union(*found[run(start)]))

    starts = [at for at, stems in enumerate(found) if stems or not at]
    return hit.model_copy(update={"text": "".join(pieces[run(max(starts, key=worth))])})


def tables_of(hit: Hit, corpus: CorpusView) -> list[Table]:
    """Those that it introduces or holds a row of, with their continuations on the next page."""
    tables, text = without_sentence_tables(corpus.tables(hit.sha256)), squeezed(hit.text)

    def is_introduced(table: Table) -> bool:
        lead = squeezed(table.lead)[-_LEAD:]
        return len(lead) > _LEAD // 3 and lead in text

    own = [t for t in tables if t.page == hit.page and (is_introduced(t) or _has_row(text, t))]
    titles = {table.title for table in own[-1:] if table.title}
    after = [table for table in tables if table.page == hit.page + 1][:1]
    is_left_open = not own and hit.text.rstrip().endswith(":")
    return own + [t for t in after if is_left_open or is_introduced(t) or t.title in titles]


def for_a_retry(
    earlier: Sequence[Hit], found: Sequence[Hit], used: Collection[tuple[str, int]], asked: str
) -> list[Hit]:
    """The pages that were used; then the other earlier ones and the new ones on topic, in turn."""
    words = _asked_stems(asked)

    def overlap(hit: Hit) -> int:
        return len(words & stems_in(f"{hit.heading} {hit.text}"))

    old = {page_of(hit): hit for hit in earlier}
    least = _ENOUGH * max(map(overlap, (*earlier, *found)), default=0)
    new = [hit for hit in found if page_of(hit) not in old and overlap(hit) >= least]
    # The wider search may have joined more of an earlier page.
    old |= {
        page: hit
        for hit in found
        if (page := page_of(hit)) in old
        and len(hit.text) > len(old[page].text)
        and page not in used
    }
    kept = [hit for page, hit in old.items() if page in used]
    return kept + in_turn([[hit for page, hit in old.items() if page not in used], new])


def _asked_stems(asked: str) -> Stems:
    return stems_in(" ".join(word for word in asked.split() if word.lower() not in FUNCTION_WORDS))


def _has_row(text: str, table: Table) -> bool:
    """Whether the squeezed text has a row's figures, with or without the row's name."""
    names = {cell.row: squeezed(cell.label) for cell in table.cells}
    figures = dict.fromkeys(names, "")
    for cell in table.cells:
        figures[cell.row] += squeezed(cell.printed)
    # A few digits could be anything, so they count only after their name.
    marks = (row if len(row) >= 8 else names[number] + row for number, row in figures.items())
    return any(len(mark) >= 8 and mark in text for mark in marks)
