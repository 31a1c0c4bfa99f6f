"""A table, with the sentences that go with it, as a proposal for the judge."""

from collections.abc import Iterable

from lazarus.analyst.tables.cells import first_of_each_page
from lazarus.values.answer import AbstainReason, AnswerTable, Proposal


def table_proposal(
    table: AnswerTable, sentences: Iterable[str], doubts: Iterable[str] = ()
) -> Proposal:
    doubts = tuple(dict.fromkeys(doubts))
    return Proposal(
        text="\n".join((*sentences, *(f"Caution: {doubt}." for doubt in doubts))),
        reasoner="builtin",
        citations=first_of_each_page(table.cells),
        doubts=doubts,
        table=table,
    )


def refusal(reason: AbstainReason, text: str) -> Proposal:
    return Proposal(text=text, reasoner="builtin", abstention=reason)
