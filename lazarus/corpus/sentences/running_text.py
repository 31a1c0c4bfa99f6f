"""A filing's running text as sentences, each with the headings and the period in force on it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from lazarus.corpus.sentences.headings import (
    Headings,
    LeadIn,
    find_segments,
    is_heading,
    read_lead_in,
    split_run_in,
)
from lazarus.corpus.sentences.resolving import calendar_of
from lazarus.corpus.structure.outline import Block, outline
from lazarus.corpus.structure.sections import CELL_GAP
from lazarus.finance.periods import Period
from lazarus.store.view import CorpusView
from lazarus.text.sentences import split_sentences

BULLETS = "•·●▪◦■–- "
_NO_LEAD_IN = LeadIn(None, expects=False)
#: Some filers' markup leaves no space after a sentence or a heading: "details.Our", "TaxesThe".
_RUN_TOGETHER = re.compile(
    r"(?:(?<=[a-z\d)]{2}\.)|(?<=\d \.))(?=[A-Z][a-z]+ )"
    r"|(?<=[a-z]{3})(?=(?:The|We|Our|As|In|On|At|For|During) )"
)
#: Some set each tagged figure and year apart from its comma, which would break their lists.
_LOOSE_COMMA = re.compile(r" ,(?= )")
_STATES_A_FIGURE = re.compile(r"[$€£] ?\d|\d ?%")


@dataclass(frozen=True, slots=True)
class FilingSentence:
    #: As printed on the page, without its bullet or a space before a comma.
    text: str
    page: int
    section: str
    #: The segment in force, if any, and the nearest subheading.
    headings: tuple[str, ...]
    #: Counts from 0 within the filing. A bullet is a paragraph.
    paragraph: int
    #: The period that a heading above it names, or the lead-in of its list.
    period: Period | None = None
    #: The segment that it is about; () where no heading narrows it; None if that is unclear.
    members: tuple[str, ...] | None = None
    bullet: bool = False
    #: Whether it is a bullet under "Outlook", or after "The company expects:".
    outlook: bool = False


def sentences_of(corpus: CorpusView, sha256: str) -> tuple[FilingSentence, ...]:
    """Every sentence outside the filing's tables and headings, in reading order."""
    return corpus.derive(sha256, "sentences", lambda: tuple(_read(corpus, sha256)))


def _read(corpus: CorpusView, sha256: str) -> Iterator[FilingSentence]:
    filing = corpus.filing(sha256)
    pages = outline(corpus.pages(sha256), filing.form)
    blocks = [(page, block) for page, found in pages.items() for block in _rejoined(found)]
    segments = find_segments(
        [block.lines[0] for _, block in blocks if block.kind == "heading"],
        [block.lines[0] for _, block in blocks if block.kind == "prose"],
    )
    calendar = calendar_of(filing)
    above, lead_in = Headings(segments, calendar), _NO_LEAD_IN
    for number, (page, block) in enumerate(blocks):
        above.enter(block.section)
        is_titled = block.kind == "heading" or (
            block.kind == "prose" and is_heading(block.lines[0])
        )
        if is_titled and not _STATES_A_FIGURE.search(block.lines[0]):
            above.read(block.lines[0])
            lead_in = _NO_LEAD_IN
            continue
        for line in _paragraphs(block):
            text = line.lstrip(BULLETS)
            above.saw_prose()
            lead_in = lead_in if text != line else _NO_LEAD_IN
            for heading, sentence in _sentences(text):
                if heading:
                    above.read(heading)
                    above.saw_prose()
                yield FilingSentence(
                    sentence,
                    page,
                    block.section,
                    above.names,
                    number,
                    lead_in.period or above.period,
                    above.members,
                    bullet=text != line,
                    outlook=lead_in.expects or (above.outlook and text != line),
                )
            if text == line and text.endswith(":"):
                lead_in = read_lead_in(split_sentences(text)[-1], calendar)


def _sentences(paragraph: str) -> Iterator[tuple[str, str]]:
    """Each sentence, with the heading that runs into it, if one does."""
    for piece in _RUN_TOGETHER.split(_LOOSE_COMMA.sub(",", paragraph)):
        yield from map(split_run_in, split_sentences(piece))


def _rejoined(blocks: Sequence[Block]) -> list[Block]:
    """A sentence that a line break cut in two is one again."""
    whole: list[Block] = []
    for block in blocks:
        last, line = whole[-1].lines[-1] if whole else "", block.lines[0]
        is_open = len(last) > 60 and last[-1] not in ".:;?!" and CELL_GAP not in last[8:]
        if is_open and whole[-1].kind == block.kind == "prose" and line.split()[0].islower():
            whole[-1] = whole[-1]._replace(lines=(f"{last} {line}",))
        else:
            whole.append(block)
    return whole


def _paragraphs(block: Block) -> Sequence[str]:
    """A table's footnotes and a list of bullets may be laid out as rows, and are still prose."""
    shortest = 80 if block.kind == "table" else 1
    return [line for line in block.lines if len(line) >= shortest and CELL_GAP not in line[8:]]
