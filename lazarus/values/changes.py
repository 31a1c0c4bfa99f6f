"""What changed between two filings."""

from typing import Literal

from lazarus.values.answer import Citation
from lazarus.values.base import Frozen

#: A paragraph is "rolled" where only its dates and figures moved.
ChangeKind = Literal["added", "removed", "reworded", "rolled"]


class ParagraphVersion(Frozen):
    """A paragraph as one of the two filings prints it."""

    page: int
    text: str
    #: The start and end in `text` of each run of words that the other version lacks.
    marks: tuple[tuple[int, int], ...] = ()


class ParagraphChange(Frozen):
    kind: ChangeKind
    section: str
    heading: str
    before: ParagraphVersion | None
    after: ParagraphVersion | None


class FigureVersion(Frozen):
    #: Such as "$9 billion to $10 billion".
    text: str
    citation: Citation


class FigureChange(Frozen):
    """Guidance that moved, or a statement's figure that is printed differently for one period."""

    kind: Literal["guidance", "restated"]
    label: str
    period: str
    before: FigureVersion
    after: FigureVersion


class ComparedFiling(Frozen):
    sha256: str
    title: str


class FilingDiff(Frozen):
    id: str = ""
    before: ComparedFiling
    after: ComparedFiling
    figures: tuple[FigureChange, ...]
    #: What matters most comes first, and rolled paragraphs last.
    changes: tuple[ParagraphChange, ...]
    #: How many further changes a limit left out.
    omitted: int = 0
    #: How many paragraphs stayed as they were.
    unchanged: int
    notes: tuple[str, ...] = ()
