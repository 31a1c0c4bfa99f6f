"""Files with no fixed pages: HTML, plain text, and EDGAR's submissions that hold either."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from lxml import etree

from lazarus.corpus.readers.html import parse_html, read_html
from lazarus.corpus.readers.html.xbrl import in_words
from lazarus.corpus.readers.pager import Content, Inline, paginate
from lazarus.corpus.readers.plain_text import read_text
from lazarus.corpus.readers.submission import OPENING, Document, split_submission
from lazarus.corpus.tables.aspects.measures import measure_of_tag
from lazarus.corpus.tables.aspects.members import narrowing
from lazarus.corpus.tables.periods.calendar import FiscalCalendar
from lazarus.errors import UnreadableFileError
from lazarus.values.aspects import with_origins
from lazarus.values.facts import Cell, Table
from lazarus.values.filing import Identity, Page

_FROM_TAG = with_origins(
    period="tag", unit="tag", scale="tag", sign="tag", measure="tag", basis="tag", members="tag"
)
#: The members that make a figure another's than the consolidated registrant's.
_ENTITIES = {
    "Parent Company": "parent only",
    "Pro Forma": "pro forma",
    "Guarantor": "guarantor",
    "Forecast": "forecast",
}


def read_markup(path: Path, *, is_html: bool, max_pages: int) -> Content:
    content = path.read_bytes()
    documents, filer = [Document(content, is_html)], Identity()
    if OPENING.search(content, 0, 4096):
        documents, filer = split_submission(content)
    parts, warnings = _opened(documents)
    flows, tagged = read_html([part for part in parts if not isinstance(part, str)])
    pieces = [read_text(part) if isinstance(part, str) else flows.pop(0) for part in parts]
    stated = tagged.model_dump(exclude_defaults=True) | {"aliases": tagged.aliases + filer.aliases}
    declared = filer.model_copy(update=stated)
    return replace(paginate(pieces, max_pages), declared=declared, warnings=warnings)


def _opened(documents: Sequence[Document]) -> tuple[list[str | etree._Element], list[str]]:
    """Each as text or as a tree. An exhibit that cannot be read is left out, with a warning."""
    parts: list[str | etree._Element] = []
    warnings = []
    for document in documents:
        try:
            parts.append((parse_html if document.is_html else _decoded)(document.content))
        except UnreadableFileError as error:
            if not parts:
                raise
            warnings.append(f"its {document.kind} is left out: {error}")
    return parts, warnings


def _decoded(content: bytes) -> str:
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise UnreadableFileError(
            f"it is not UTF-8 text (line {line}); save it as UTF-8"
        ) from error


def inline_table(figure: Inline, page: Page, identity: Identity) -> Table:
    """A tagged figure in a sentence has no row label, so its concept's name stands for one."""
    tagged = figure.tagged
    concept, _, narrowed = tagged.concept.partition(" [")
    members = tuple(member for _, member in tagged.members)
    period = FiscalCalendar.of(identity).ending(tagged.end, tagged.months) if tagged.end else None
    cell = Cell(
        row=0,
        column=0,
        label=in_words(concept).removesuffix(" 1"),  # the taxonomy's mark for a replaced concept
        parents=members,
        heading="",
        amount=figure.number * tagged.scale,
        unit=tagged.unit,
        scale=tagged.scale,
        printed=figure.printed,
        period=period,
        tag=tagged.concept,
        measure=measure_of_tag(tagged),
        basis=("guidance",) if "Forecast" in narrowed else (),
        members=tuple(member for _, member in narrowing(tagged)),
        read_from=_FROM_TAG,
    )
    entity = next((name for member, name in _ENTITIES.items() if member in narrowed), "")
    return Table(
        page.number, "", (cell,), section=page.section, lead=figure.sentence, entity=entity
    )
