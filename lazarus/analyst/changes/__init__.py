"""What changed between a company's filings: as a diff, and as answers to questions."""

from lazarus.analyst.changes.answering import ChangeAnswers
from lazarus.analyst.changes.diff import diff_filings

__all__ = ["ChangeAnswers", "diff_filings"]
