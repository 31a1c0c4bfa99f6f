"""Text that is set with spaces, in HTML that does not say so with a `pre` element."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from lazarus.corpus.readers.html.blocks import Block, RawParagraph
from lazarus.corpus.readers.plain_text import read_text

#: A label, a run of spaces, and a figure that ends the line.
_ROW = re.compile(r"[A-Za-z)](?: ?\.)*[ \xa0]{3,}[$(\d][^A-Za-z\n]*$", re.MULTILINE)
_LEAST_ROWS = 4


def with_fixed_width(blocks: Sequence[Block]) -> Iterator[Block]:
    """The blocks, with each run of paragraphs that holds such a table read as plain text."""
    for plain, group in groupby(blocks, lambda b: isinstance(b, RawParagraph) and not b.marks):
        run = list(group)
        lines = [block.raw for block in run if plain and isinstance(block, RawParagraph)]
        spaced = (line for line in lines if "   " in line or "\xa0\xa0" in line)
        if sum(len(_ROW.findall(line)) for line in spaced) >= _LEAST_ROWS and _is_narrow(lines):
            yield from read_text("\n".join(line.strip("\r\n") for line in lines))
        else:
            yield from run


def _is_narrow(paragraphs: Sequence[str]) -> bool:
    """Whether its lines were broken by their writer, and not left for a browser to wrap."""
    lines = [line for paragraph in paragraphs for line in paragraph.split("\n")]
    return sum(len(line) > 200 for line in lines) * 20 < len(lines)
