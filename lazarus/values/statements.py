"""A company's statements over time."""

from typing import Literal

from lazarus.values.answer import AnswerTable
from lazarus.values.base import Frozen


class CompanyStatements(Frozen):
    id: str = ""
    company: str
    #: "verified" only where every cell is.
    status: Literal["verified", "unverified"] = "unverified"
    #: The income statement, balance sheet and cash flow statement, less any that no filing prints.
    tables: tuple[AnswerTable, ...]
    #: The periods and statements that could not be given, and what the marks on cells mean.
    notes: tuple[str, ...] = ()
