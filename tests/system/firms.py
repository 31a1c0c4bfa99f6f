"""Small annual reports of made-up firms. No two print the same figure, so a mix-up shows."""

import hashlib
from dataclasses import dataclass
from pathlib import Path

from tests.support.filings import Heading, statement, write_filing

_FIRMS = {
    "Quillon": "anchors", "Brambleton": "lanterns", "Farrowgate": "saddles",
    "Hexworth": "telescopes", "Juniperus": "barrels", "Marlowick": "umbrellas",
    "Oakhollow": "compasses", "Pennifold": "whistles", "Thistledown": "ladders",
    "Vellacott": "hammocks", "Wrenfield": "kettles", "Zephyrine": "trumpets",
}  # fmt: skip


@dataclass(frozen=True)
class Firm:
    name: str
    product: str
    #: In millions.
    sales: int
    path: Path

    @property
    def sha256(self):
        return hashlib.sha256(self.path.read_bytes()).hexdigest()

    @property
    def question(self):
        return f"What were {self.name}'s net sales in FY2023?"

    @property
    def prose_question(self):
        return f"Where does {self.name} make its {self.product}?"

    def check(self, answer):
        """Assert that this is the right answer to `question`, from this firm's own filing."""
        assert answer["status"] == "verified", answer["answer"]
        assert answer["value"] == {"amount": self.sales * 10**6, "unit": "usd"}
        assert {citation["sha256"] for citation in answer["citations"]} == {self.sha256}


def write_firms(folder):
    firms = [
        Firm(name, product, 1207 + 131 * number, folder / f"{name.lower()}.pdf")
        for number, (name, product) in enumerate(_FIRMS.items())
    ]
    for firm in firms:
        pages = [_business(firm), _income(firm.sales)]
        write_filing(firm.path, pages, company=f"{firm.name} Corp", year=2023)
    return firms


def _business(firm):
    return [
        Heading("Item 1. Business"),
        f"We make our {firm.product} in one factory in Duluth, Minnesota.",
        f"We sell {firm.product} to wholesalers, and to the public through a catalogue.",
    ]


def _income(sales):
    rows = [
        ["Net sales", sales, sales - 96],
        ["Cost of sales", 713, 688],
        ["Gross profit", sales - 713, sales - 784],
        ["Selling, general and administrative", 254, 241],
        ["Operating income", sales - 967, sales - 1025],
        ["Provision for income taxes", 52, 38],
        ["Net income", sales - 1019, sales - 1063],
    ]
    return statement("Consolidated Statements of Income", (2023, 2022), rows)
