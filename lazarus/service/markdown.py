"""Answers and tables as Markdown, for chat clients. A filing's text stays text in it."""

import re

from lazarus.analyst.tables.printing import as_grid
from lazarus.values.answer import Answer, AnswerTable
from lazarus.values.statements import CompanyStatements

_STANDING = {
    "verified": "Verified against the filings.",
    "unverified": "NOT VERIFIED: check this against the sources before relying on it.",
    "abstained": "No answer was given.",
}


def as_markdown(answer: Answer, question: str = "") -> str:
    """Chat clients show only this text, so it carries the status, the sources and the reading."""
    is_reworded = question and answer.asked_as.split() not in ([], question.split())
    reading = f"Understood as: {_inline(answer.asked_as)}" if is_reworded else ""
    places = dict.fromkeys(f"- {cited.document}, page {cited.page}" for cited in answer.citations)
    others = [f"- {other.question}" for other in answer.alternatives]
    after = (_STANDING[answer.status], *answer.notes, "\n".join(places))
    after += ("You may have meant:", "\n".join(others)) if others else ()
    table = _table(answer.table) if answer.table else ""
    parts = (reading, _escaped(answer.answer), table, *map(_escaped, after))
    return "\n\n".join(filter(None, parts))


def statements_markdown(statements: CompanyStatements) -> str:
    after = map(_escaped, (_STANDING[statements.status], *statements.notes))
    return "\n\n".join((*map(_table, statements.tables), *after))


def _table(table: AnswerTable) -> str:
    """ "" for a list with no figures, which the answer's text gives already."""
    if not (table.rows and table.columns):
        return ""
    grid = as_grid(table)
    heading, *rows = ("| " + " | ".join(map(_inline, row)) + " |" for row in grid.rows)
    lines = "\n".join((heading, "|:--|" + "--:|" * len(table.columns), *rows))
    return "\n\n".join((f"**{_inline(grid.caption)}**", lines, *map(_inline, grid.key)))


def _escaped(text: str) -> str:
    """So that it becomes no link, image or tag."""
    return re.sub(r"[\\\[\]<`]", r"\\\g<0>", text)


def _inline(text: str) -> str:
    """So that it also ends no cell or row, and starts no emphasis."""
    return re.sub(r"[|*_~]", r"\\\g<0>", _escaped(" ".join(text.split())))
