"""Rows and sentences that are much alike, and the rules that keep a claim to the right one."""

import pytest

from tests.judge.proofs.test_figures import judge
from tests.support.filings import Heading, write_html_filing
from tests.support.models import Fixed
from tests.support.small_store import engine_with
from tests.support.statements import note, statements

_PAGES = [
    *statements(),
    [
        Heading("Note 4. Segments"),
        *note("Results of the Tongs segment were as follows",
              ["Tongs operating income", -150, -100]),
        *note("Results of the Anvils segment were as follows", ["Net sales", 7000, 6000],
              ["Operating income", 2000, 1500]),
        *note("Our ratios were as follows", ["Cost of sales", "56.0%", "58.1%"],
              ["Scrap", "3.5%", "3.1%"]),
        *note("Other amounts were as follows", ["Scrap", 438, 342],
              ["Deferred revenue from leases", 77, 70], ["Bolts cost of sales", 288, 280]),
    ],
    [
        "In March 2023, we opened a foundry in Ohio.",
        "Orders in backlog increased 44% from 1,087 orders at December 31, 2022 to 1,567 orders "
        "at December 31, 2023.",
    ],
    [
        "We opened a new foundry in Texas in June 2023 to serve rail customers.",
        "Orders in backlog decreased, however, by 18% from 2,214 orders at December 31, 2022 to "
        "1,824 orders at December 31, 2023.",
    ],
    ["In October 2023, we leased offices."],
    ["We leased sales offices near our customers."],
]  # fmt: skip


@pytest.fixture(scope="module")
def check(tmp_path_factory):
    folder = tmp_path_factory.mktemp("alike")
    write_html_filing(folder / "2023.html", _PAGES)
    with engine_with(folder) as engine:
        yield lambda text, question=None: judge(engine, text, Fixed(1.0), question)


def test_a_result_that_fell_is_a_loss_that_grew(check):
    asked = "How much did Acme's Tongs operating income change in 2023?"
    assert check("The Tongs operating loss grew by $50 million.", asked).verdict == "supported"
    assert check("The Tongs operating loss fell by $50 million.", asked).verdict == "contradicted"


def test_a_segment_in_one_part_of_a_question_does_not_narrow_the_other(check):
    asked = "What were Acme's Anvils net sales and total operating income in 2023?"
    text = "Operating income was ${} million. Anvils net sales were $7,000 million."
    assert check(text.format("5,509"), asked).verdict == "supported"
    assert check(text.format("2,000"), asked).verdict != "supported"


@pytest.mark.parametrize(
    "text",
    [
        "Acme's lease revenue was $77 million in 2023.",
        "Acme's bolts sales were $288 million in 2023.",
        "Acme's bolts sales rose 2.9% in 2023.",
    ],
)
def test_a_row_of_another_line_does_not_prove_the_line_in_its_name(check, text):
    assert check(text).verdict == "unverifiable"


def test_that_row_proves_its_own_line(check):
    assert check("Acme's bolts cost of sales was $288 million in 2023.").verdict == "supported"


def test_a_line_as_a_share_is_read_from_its_row_of_percentages(check):
    (claim,) = check("Acme's cost of sales was 56.0% of net sales in 2023.").claims
    assert claim.status == "printed"


def test_points_are_held_against_the_rate_and_not_the_amount(check):
    assert check("Acme's scrap rose 0.4 percentage points in 2023.").verdict == "supported"
    assert check("Acme's scrap rose 0.9 percentage points in 2023.").verdict == "contradicted"


def test_one_of_two_like_sentences_does_not_contradict_their_total(check):
    text = "Acme's orders in backlog were 3,391 at December 31, 2023."
    assert check(text).verdict == "unverifiable"


def test_a_closer_sentence_outranks_another_only_if_it_has_a_date_of_its_own(check):
    assert check("Acme opened a new foundry in March 2023.").verdict == "unverifiable"
    assert check("Acme leased sales offices in October 2023.").verdict == "supported"


def test_a_finding_names_the_line_without_the_date_that_opens_its_sentence(check):
    (finding,) = check("In 2023 Acme's dredging was $79 million.").findings
    assert "for “dredging”" in finding.message


@pytest.mark.parametrize(
    "text",
    [
        "Acme's operating activities used $4,919 million of cash in 2023.",
        "Acme used $4,919 million of cash in operations in 2023.",
        "Acme had an operating cash outflow of $4,919 million in 2023.",
    ],
)
def test_cash_that_was_provided_was_not_used(check, text):
    assert check(text).verdict == "contradicted"
