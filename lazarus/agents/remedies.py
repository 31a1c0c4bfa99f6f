"""What the next attempt does about each type of finding."""

from typing import NamedTuple

from lazarus.values.answer import FindingType


class Remedy(NamedTuple):
    #: Words that are added to the search.
    search: str
    #: What the model is told to do differently.
    instruction: str


REMEDIES: dict[FindingType, Remedy] = {
    "scale": Remedy(
        "in millions thousands except per share",
        "Use each figure's id, which carries the scale in the table's own note.",
    ),
    "period": Remedy(
        "fiscal year ended",
        "Match each figure to its column heading: columns may run oldest first, and a quarter "
        "may stand beside the year to date.",
    ),
    "entity": Remedy(
        "consolidated",
        "Use only figures of the company or segment that was asked about.",
    ),
    "wrong_line": Remedy(
        "consolidated statements total",
        "Use the line that the question names, not a narrower or wider one beside it.",
    ),
    "sign": Remedy(
        "net loss used in",
        "Brackets mean negative. Losses and net outflows are negative; spending that is asked "
        "for by name is positive.",
    ),
    "arithmetic": Remedy(
        "",
        "Do no arithmetic yourself: give a result with its expression, and write its id.",
    ),
    "invented_constant": Remedy(
        "",
        "Every number in the expression must be a fact's id or come from the question.",
    ),
    "incomplete": Remedy(
        "compared with prior year",
        "Answer every part of the question, and give each figure that it asks for.",
    ),
    "unsupported": Remedy(
        "",
        "Put an unsupported claim in the passage's own words and cite it, or else leave it out.",
    ),
    "bad_citation": Remedy(
        "",
        "Copy each quote exactly, and give the id of the passage that it stands in.",
    ),
}
