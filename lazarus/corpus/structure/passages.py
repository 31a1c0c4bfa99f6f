"""Passages: the units of search. Each lies on one page, and fits the embedder with its heading."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby

from lazarus.corpus.structure.outline import Block, share_in
from lazarus.corpus.structure.sections import CELL_GAP
from lazarus.corpus.structure.tokens import FRAME, TokenCounter
from lazarus.text.sentences import split_sentences
from lazarus.values.facts import Table
from lazarus.values.filing import Page, Passage, PassageKind

#: A list whose items end in semicolons can be longer than a passage.
_STOPS = ".;?"
_Cut = tuple[int, PassageKind, str, str]
_FIGURE = re.compile(r"  (?:\$\s*)?\(?(?!(?:19|20)\d\d\b)\d[\d,.]*\s?\)?\s?%?(?:  |$)")
_TERM = re.compile(r"[a-z]{6,}")
#: The shares of a passage that its heading, and a table's repeated head, may take.
_HEADING_SHARE, _TABLE_HEAD_SHARE = 0.25, 0.4
#: A subheading starts a new passage once the last is this full; shorter topics share one.
_FULL_ENOUGH = 0.35
#: In characters.
_SCRAP = 150


def cut_structured(
    blocks: Mapping[int, Sequence[Block]], tables: Sequence[Table], limit: int
) -> tuple[Passage, ...]:
    """Narrative and table passages in reading order, and then a summary of each long section."""
    cutter = _Cutter(limit)
    on_page = defaultdict(list)
    for table in tables:
        on_page[table.page].append(table)
    cuts = [cut for page in blocks for cut in cutter.page(page, blocks[page], on_page[page])]
    return _numbered([*cuts, *cutter.summaries(blocks)])


def cut_fixed(pages: Sequence[Page], limit: int, overlap: int) -> tuple[Passage, ...]:
    """Windows of words with no regard to structure, as in the published recipe."""
    tokens = TokenCounter()
    return _numbered(
        (page.number, "narrative", "", text)
        for page in pages
        for text in _windows(page.text, limit - FRAME, tokens, overlap)
    )


def _numbered(cuts: Iterable[_Cut]) -> tuple[Passage, ...]:
    return tuple(Passage(number, *cut) for number, cut in enumerate(cuts))


def _windows(text: str, room: float, tokens: TokenCounter, overlap: int = 0) -> Iterator[str]:
    """Slices of the text that fit. Only a run too long to fit by itself is cut within a word."""
    words = list(re.finditer(rf"\S{{1,{max(1, int(room) // 2)}}}", text))
    start = 0
    while start < len(words):
        end, used = start + 1, tokens[words[start][0]]
        while end < len(words) and (used := used + tokens[words[end][0]]) <= room:
            end += 1
        yield text[words[start].start() : words[end - 1].end()]
        shared, following = 0.0, end
        while following - 1 > start and end < len(words):
            if (shared := shared + tokens[words[following - 1][0]]) > overlap:
                break
            following -= 1
        start = following


class _Cutter:
    def __init__(self, limit: int) -> None:
        self._limit = limit - FRAME
        self._tokens = TokenCounter()

    def page(self, number: int, blocks: Sequence[Block], tables: list[Table]) -> list[_Cut]:
        """A scrap, such as a table's footnote, joins the passage before it where there is room."""
        cuts: list[_Cut] = []
        for cut in self._parts(number, blocks, tables):
            if cuts and cut[1] == "narrative" and len(cut[3]) < _SCRAP:
                _, kind, heading, text = cuts[-1]
                joined = f"{text}\n{cut[3]}"
                same_item = heading.partition(" > ")[0] == cut[2].partition(" > ")[0]
                if same_item and self._tokens.count(f"{heading} {joined}") <= self._limit:
                    cuts[-1] = number, kind, heading, joined
                    continue
            cuts.append(cut)
        return cuts

    def _parts(self, number: int, blocks: Sequence[Block], tables: list[Table]) -> Iterator[_Cut]:
        prose: list[Block] = []
        for block in blocks:
            if prose and block.section != prose[-1].section:
                yield from self._narrative(number, prose)
                prose = []
            if block.kind != "table":
                prose.append(block)
                continue
            caption = self._caption(prose)
            yield from self._narrative(number, prose)
            yield from self._table(number, block, caption, tables)
            prose = []
        yield from self._narrative(number, prose)

    def summaries(self, blocks: Mapping[int, Sequence[Block]]) -> Iterator[_Cut]:
        """The opening sentences that share most words with the rest, from the best page of each."""
        leads = defaultdict(list)
        for page, found in blocks.items():
            for block in found:
                if block.kind == "prose" and block.section and block.lines[0][0].isupper():
                    sentence = split_sentences(block.lines[0][:600], marks=_STOPS)[0]
                    if 60 < len(sentence) < 450 and sentence.endswith("."):
                        leads[block.section].append((page, sentence))
        for section, sentences in leads.items():
            if len(sentences) >= 4 and not section.startswith(("Exhibit", "Signatures")):
                yield self._summary(section, sentences)

    def _summary(self, section: str, sentences: list[tuple[int, str]]) -> _Cut:
        terms = [set(_TERM.findall(sentence.lower())) for _, sentence in sentences]
        uses = Counter(term for found in terms for term in found)
        scores = [sum(uses[term] - 1 for term in found) / (len(found) + 8) for found in terms]
        pages = (list(on) for _, on in groupby(range(len(terms)), lambda i: sentences[i][0]))
        ranked = [sorted(on, key=lambda index: -scores[index])[:4] for on in pages]
        best = max(ranked, key=lambda on: sum(scores[index] for index in on))
        heading, room = self._heading(section)
        chosen = []
        for index in best:
            if (room := room - self._tokens.count(sentences[index][1])) >= 0:
                chosen.append(index)
        text = "\n".join(sentences[index][1] for index in sorted(chosen))
        page, first = sentences[best[0]]
        return page, "summary", heading, text or self._clipped(first, self._heading(section)[1])

    def _heading(self, *parts: str) -> tuple[str, float]:
        """The heading, and the room that it leaves."""
        whole = " > ".join(dict.fromkeys(filter(None, parts)))
        heading = self._clipped(whole, _HEADING_SHARE * self._limit).rstrip(" >")
        return heading, self._limit - self._tokens.count(heading)

    def _clipped(self, text: str, room: float) -> str:
        if self._tokens.count(text) <= room:
            return text
        return next(_windows(text, room, self._tokens))

    def _pieces(self, line: str, room: float) -> Iterator[tuple[str, float]]:
        """The line whole if it fits, else its sentences, with the cost of each."""
        if (cost := self._tokens.count(line)) <= room:
            yield line, cost
            return
        for sentence in split_sentences(line, marks=_STOPS):
            if (cost := self._tokens.count(sentence)) <= room:
                yield sentence, cost
            else:
                for part in _windows(sentence, room, self._tokens):
                    yield part, self._tokens.count(part)

    def _narrative(self, page: int, blocks: list[Block]) -> Iterator[_Cut]:
        heading, text, room, only_headings = "", "", 0.0, True
        least_room = (1 - _HEADING_SHARE) * self._limit
        for block in blocks:
            joint = "\n"
            for piece, cost in self._pieces(block.lines[0], least_room):
                new_topic = block.kind == "heading" and not only_headings
                if text and (cost > room or (new_topic and room < (1 - _FULL_ENOUGH) * least_room)):
                    yield page, "narrative", heading, text
                    text = ""
                if not text:
                    heading, room = self._heading(block.section, block.topic)
                text = f"{text}{joint}{piece}" if text else piece
                room, joint, only_headings = room - cost, " ", block.kind == "heading"
        if text:
            yield page, "narrative", heading, text

    def _caption(self, prose: list[Block]) -> list[str]:
        """Take the headings and the short lead-in that stand just above a table."""
        caption: list[str] = []
        room = _TABLE_HEAD_SHARE * self._limit
        while prose and (prose[-1].kind == "heading" or prose[-1].lines[0].endswith(":")):
            if (room := room - self._tokens.count(prose[-1].lines[0])) < 0:
                break
            caption.insert(0, prose.pop().lines[0])
        return caption

    def _table(
        self, page: int, block: Block, caption: list[str], tables: list[Table]
    ) -> Iterator[_Cut]:
        """Every part of a long table repeats its title, scale and column headings."""
        table = _typed(block, tables)
        heading, room = self._heading(block.section, (table and table.title) or block.topic)
        first = next((n for n, line in enumerate(block.lines) if _FIGURE.search(line)), 0)
        while first and CELL_GAP not in block.lines[first - 1]:
            first -= 1
        head, rows = [*caption, *block.lines[:first]], block.lines[first:]
        if table and table.scale_note and table.scale_note not in " ".join(head):
            head.insert(len(caption), table.scale_note)
        repeated = self._clipped("\n".join(head[len(caption) :]), _TABLE_HEAD_SHARE * room)
        if table and table.scale_note not in repeated:
            repeated = self._clipped(f"{table.scale_note}\n{repeated}", _TABLE_HEAD_SHARE * room)
        spare = room - self._tokens.count(repeated)
        lines: list[str] = []
        for line in (*head, *rows):
            for piece, cost in self._pieces(line, spare):
                if cost > room:
                    # A row heading goes with the rows under it.
                    moved = self._tokens.count(lines[-1]) if _is_row_heading(lines) else spare
                    carried = [lines.pop()] if moved + cost <= spare else []
                    yield page, "table", heading, "\n".join(lines)
                    lines = [*filter(None, (repeated, *carried))]
                    room = spare - (moved if carried else 0)
                lines.append(piece)
                room -= cost
        yield page, "table", heading, "\n".join(lines)


def _is_row_heading(lines: list[str]) -> bool:
    return len(lines) > 2 and CELL_GAP not in lines[-1] and CELL_GAP in lines[-2]


def _typed(block: Block, tables: list[Table]) -> Table | None:
    """The table that was read from these lines."""
    best = max(tables, key=lambda table: share_in(table, block), default=None)
    return best if best and share_in(best, block) > 0.3 else None
