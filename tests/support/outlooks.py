"""Three filings of Acme Anvil Corp, whose guidance, wording and figures keep moving."""

from tests.support.filings import Heading, statement, write_filing

STEEL = (
    "We buy most of our steel from two mills, and the loss of either would delay our deliveries."
)
RIVALS = "We compete with larger makers of anvils, which may lower their prices to win customers."
STRIKE = "A strike by the drivers who haul our freight could keep finished anvils from dealers."
TARIFFS = (
    "New tariffs on coke imported from Freedonia could raise the cost of running our furnaces."
)
_DISCUSSION = Heading("Item 7. Management's Discussion and Analysis of Financial Condition")
_RISKS = Heading("Item 1A. Risk Factors")


def write_outlooks(folder):
    """The 10-Ks for 2022 and 2023, and the 10-Q for the first quarter of 2024."""
    write_filing(folder / "acme-2022.pdf", _annual_2022(), year=2022)
    write_filing(folder / "acme-2023.pdf", _annual_2023(), year=2023)
    quarter = {"year": 2024, "form": "10-Q", "ended": "March 31, 2024"}
    write_filing(folder / "acme-2024-q1.pdf", _first_quarter(), **quarter)


def _annual_2022():
    risks = [_RISKS, STEEL, RIVALS, STRIKE]
    discussion = [
        _DISCUSSION,
        "As of December 31, 2022, we had 410 employees in the foundry and the shipping yard.",
        "We expect 2023 net sales to be between $940 million and $980 million.",
    ]
    return [risks, discussion, _income([2022, 2021], [900, 850], [600, 570])]


def _annual_2023():
    risks = [_RISKS, STEEL.replace("two mills", "a single mill"), RIVALS, TARIFFS]
    discussion = [
        _DISCUSSION,
        "As of December 31, 2023, we had 455 employees in the foundry and the shipping yard.",
        "We expect capital expenditures to exceed $60 million in 2024.",
        "Research spending for pollution control at the foundry is expected to be $2 million in "
        "2024.",
        Heading("2024 Outlook"),
        "• Net sales of $1,040 million to $1,080 million",
        "• Comparable sales decline of 1% to 3%",
        "• Effective tax rate of approximately 24%",
    ]
    plans = [
        Heading("Note 4. Restructuring"),
        "In December we adopted the Phoenix Plan. We expect to record restructuring charges of $3 "
        "million to $4 million.",
        "We have accrued severance of $2 million, which we expect to pay soon.",
        "About $9 million of revenue is expected to be recognized from unfilled orders.",
        Heading("Note 5. Intangible Assets"),
        "Estimated amortization of our patents is as follows (in millions):",
        [["", "Amount"], ["2024", 14], ["2025", 13], ["2026", 11], ["Thereafter", 27]],
    ]
    return [risks, discussion, plans, _income([2023, 2022], [1000, 900], [650, 610])]


def _first_quarter():
    discussion = [
        Heading("Item 2. Management's Discussion and Analysis of Financial Condition"),
        "Read this with our Annual Report on Form 10-K for the year ended December 31, 2023.",
        "We expect capital expenditures to exceed $45 million in 2024.",
        "We expect 2024 operating income of $90 million to $95 million, compared to prior "
        "guidance of $80 million to $95 million.",
        Heading("Business Outlook"),
        [
            ["Q2 2024", "GAAP", "Non-GAAP"],
            ["Gross margin", "33.2%", "37.5%"],
            ["Revenue", "$250-270 million", "$250 -  270 million"],
        ],
    ]
    return [discussion]


def _income(years, sales, costs):
    profits = [amount - cost for amount, cost in zip(sales, costs, strict=True)]
    rows = [
        ["Net sales", *sales],
        ["Cost of sales", *costs],
        ["Gross profit", *profits],
        ["Income taxes", 100, 100],
        ["Net income", *(profit - 100 for profit in profits)],
    ]
    title = "Consolidated Statements of Income"
    return [Heading("Item 8. Financial Statements"), *statement(title, years, rows)]
