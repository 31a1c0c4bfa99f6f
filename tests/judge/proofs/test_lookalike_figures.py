"""A figure of the right value that is not what the claim says, and one that is."""

import pytest

from tests.judge.proofs.test_figures import judge
from tests.support.filings import Heading, write_html_filing
from tests.support.models import Fixed, require_entailment_model
from tests.support.small_store import engine_with
from tests.support.statements import BALANCE, CASH_FLOW, INCOME, note, statements

_PAGES = [
    [
        Heading("Item 7. Management's Discussion and Analysis"),
        "There was no single customer that accounted for more than 10% of net sales in 2023.",
        "We reported return on equity (ROE) and return on tangible equity (ROTE).",
        "In 2023, ROTE was 29%.",
        "On May 12, 2023, we acquired Bolt Group, and on August 28, 2023, we acquired Cog Market.",
        "In July 2023, we entered into a $500 million revolver.",
        "The change will not be counted toward the $30 million of savings in 2023.",
        "Zorblat sales were $331 million in 2023.",
        "Unrecognized cost of RSUs will vest over four years.",
        *note("Our non-GAAP measures were as follows", ["Free cash flow", 3409, 2817]),
        *note("Other costs were as follows", ["Interest cost", "466.5", "521.8"],
              ["Sales and marketing spending", 465, 595], ["Total content liabilities", 750, 650]),
        "Sales of our product lines were as follows (in millions):",
        [["", "2023", "2022", "Total Change", "Operations Change"],
         ["Anvil sales", "$5,696", "$5,476", "4.0%", "5.7%"],
         ["Tong sales", "$1,200", "$1,000", "20.0%", "21.0%"]],
    ],
    *statements(INCOME, [*BALANCE[:4], ["Licenses", 1476, 960], *BALANCE[4:]], CASH_FLOW),
    [
        Heading("Note 2. Segments"),
        *note("Segment results were as follows", ["Anvils", 8000, 7000], ["Tongs", 4388, 4262],
              ["Total segment net sales", 12388, 11262]),
        Heading("Note 3. Notes Payable"),
        "Our notes payable fall due as follows (in millions):",
        [["", "Amount"], ["2024", "$233"], ["2025", 121], ["2026", 105], ["Thereafter", 900]],
        Heading("Note 4. Allowances"),
        *note("The allowance for inventory losses changed as follows", ["Write-offs", -199, -150],
              ["Additions", 122, 101]),
    ],
]  # fmt: skip


@pytest.fixture(scope="module")
def engine(tmp_path_factory):
    folder = tmp_path_factory.mktemp("figures")
    write_html_filing(folder / "2023.html", _PAGES)
    later = [["Our members watch more than 140 million hours a day."]]
    write_html_filing(folder / "2024.html", later, year=2024)
    write_html_filing(folder / "other.html", statements(), company="Harbor Trust Inc")
    with engine_with(folder) as engine:
        yield engine


@pytest.mark.parametrize(
    "text",
    [
        "A single customer made up more than 10% of Acme's net sales in 2023.",
        "The change will count toward Acme's $30 million of savings in 2023.",
        "Acme had $233 million of notes payable at the end of 2023.",
        "Acme acquired Bolt Group in August 2023.",
        "Acme set up a $500 million revolver in July 2023 and had drawn on it.",
        "Acme's net sales came to $12,388 million in 2023.",
        "Acme's anvil sales were $5,696 million in 2023, up 5.7% as reported.",
        "Acme stepped up sales and marketing spending year over year, to $465 million in 2023.",
        "In 2023, $750 million of Acme's content was not on the balance sheet.",
        "In 2023, Acme's members watched more than 140 million hours a day.",
    ],
    ids=["nobody", "denied", "due", "next event", "second deed", "subtotal", "basis",
         "direction", "denial", "later report"],
)  # fmt: skip
def test_no_model_can_pass_a_figure_that_differs_in_an_aspect(engine, text):
    assert judge(engine, text, Fixed(1.0)).verdict != "supported"


@pytest.mark.parametrize(
    "text",
    [
        "Acme spent $476 million on licenses in 2023.",
        "Acme's gross profit was $5,509 million in 2023, equal to 44.0% of net sales.",
        "Acme's interest cost fell by $56 million in 2023.",
        "Acme's net margin rose by 180 basis points in 2023.",
        "Acme's inventory write-offs were $199 million in 2023.",
        "Acme earned $4,407 million, or $4.41 a share, in 2023, up 19.3%.",
        "Acme's net sales were 9% higher than in the first quarter in 2023.",
    ],
    ids=["flow", "share", "rounded ends", "rounded rates", "outgoing", "either line", "base"],
)  # fmt: skip
def test_a_figure_that_may_be_right_is_not_contradicted(engine, text):
    assert judge(engine, text, Fixed(0.0)).verdict != "contradicted"


@pytest.mark.parametrize(
    "text",
    [
        "Acme's non-GAAP free cash flow was $3,409 million in 2023.",
        "Acme earned $4,407 million in 2023, up 19% from a year earlier, or $4.41 a share.",
        "At the end of 2023, Acme had $233 million of notes payable due in 2024.",
        "Acme acquired Bolt Group in May 2023.",
        "Acme's unrecognized RSU cost will vest over four years.",
        "In 2023 Acme's cost of sales was $7,004 million, followed by taxes at $1,102 million.",
    ],
    ids=["never GAAP", "again per share", "due", "own event", "plural", "a list"],
)
def test_its_right_twin_is_supported(engine, text):
    judgement = judge(engine, text, Fixed(1.0))
    assert judgement.verdict == "supported", judgement.findings


def test_the_abbreviation_of_a_longer_name_is_another_measure(engine):
    text = "Acme's return on equity was 29% in 2023."
    assert judge(engine, text, Fixed(0.0)).verdict != "supported"


def test_a_verb_that_the_row_implies_needs_no_passage(engine):
    text = "Acme {} total liabilities of $3,001 million as of December 31, 2023."
    assert judge(engine, text.format("carried"), Fixed(0.0)).verdict == "unverifiable"
    require_entailment_model()
    assert engine.verify(None, text.format("carried")).verdict == "supported"
    assert engine.verify(None, text.format("refinanced")).verdict == "unverifiable"


def test_a_question_may_name_a_product_in_place_of_its_company(engine):
    text = "Acme's Zorblat sales were $331 million in 2023."
    assert engine.verify("What were Zorblat's sales in 2023?", text).verdict == "supported"
    assert engine.verify("What were Quuxil's sales in 2023?", text).verdict == "unverifiable"
