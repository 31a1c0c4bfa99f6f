"""Plans that are told in long or loose sentences, and how they change from year to year."""

import pytest

from tests.support.filings import Heading, write_filing
from tests.support.small_store import engine_with

_EARLIER = [
    Heading("Item 1. Business"),
    "Our core strategy is to grow our rental membership business in every state of the union.",
    "We value our people highly and train them well. We had 410 employees in our 12 depots at the "
    "end of 2022. Few of them leave us in their first year.",
    Heading("Item 7. Management's Discussion and Analysis"),
    "We expect capital expenditures to be $61 million in 2023.",
]
_LATER = [
    Heading("Item 1. Business"),
    "Our core strategy is to grow our business in every state of the union.",
    "Safety comes first at each yard, and every manager is measured by it. We had 455 employees "
    "in our 14 depots at the end of 2023. Turnover among drivers remains a concern to the board.",
    Heading("Item 7. Management's Discussion and Analysis"),
    "We estimate that we will spend approximately $75 million, net of approximately $4 million of "
    "landlord allowances, in capital expenditures during 2024, including approximately $34 "
    "million, net of those allowances, for showrooms.",
    "That total includes the remodeling of approximately 17 existing depots, as well as the "
    "planned opening of approximately 10 new kiosks.",
    "Approximately $9 million, $6 million, and $3 million of the $20 million cost of our moulds is "
    "expected to be amortized in each of the next three years.",
    "We expect free cash flow to be $50 million in 2024.",
    "We expect free cash flow in 2024 to be between $25 million and $75 million.",
    Heading("Earnings Outlook"),
    "Amounts are in millions.",
    [["", "Outlook", "2023", "2022"], ["Royalty income", "$110 - $130", "$105", "$98"]],
    Heading("Restructuring"),
    "We believe we can reach $12 million to $15 million in annualized savings by 2027.",
]


@pytest.fixture(scope="module")
def ask(tmp_path_factory):
    folder = tmp_path_factory.mktemp("plans")
    write_filing(folder / "2022.pdf", [_EARLIER], year=2022)
    write_filing(folder / "2023.pdf", [_LATER], year=2023)
    with engine_with(folder) as engine:
        yield engine.ask


@pytest.mark.parametrize(
    ("question", "amount"),
    [
        ("How much capex is Acme budgeting for 2024, net of landlord allowances?", 75e6),
        ("Acme 2024 capex guide?", 75e6),
        ("How much of the cost of its moulds does Acme expect to amortize in 2024?", 9e6),
        ("How much of Acme's planned 2024 capex is for showrooms?", 34e6),
        ("How many kiosks is Acme planning to open in 2024?", 10),
        ("How many depots does Acme plan to remodel in 2024?", 17),
        ("What capex does Acme expect next year?", 75e6),
        ("How many dollars of capex does Acme plan for 2024?", 75e6),
        ("In the 2022 10-K, what was Acme's steer on 2023 capex?", 61e6),
        ("What is the top of Acme's range for savings by 2027?", 15e6),
    ],
)
def test_the_sentence_is_chosen_and_then_its_figure(ask, question, amount):
    assert ask(question).value.amount == amount


@pytest.mark.parametrize(
    "question", ["What's Acme's 2024 capex envelope?", "What capex did Acme signal for 2024?"]
)
def test_a_year_to_come_that_is_not_asked_of_as_past_gets_guidance_in_doubt(ask, question):
    answer = ask(question)
    assert (answer.status, answer.value.amount) == ("unverified", 75e6)


@pytest.mark.parametrize(
    "question", ["What was Acme's capex in 2024?", "How many kiosks did Acme open in 2024?"]
)
def test_a_result_is_not_answered_with_a_plan(ask, question):
    assert ask(question).status == "abstained"


@pytest.mark.parametrize(
    ("question", "both"),
    [
        ("Is Acme getting more capital intensive? Compare the capex outlook in the 2022 10-K with "
         "the one in the 2023 10-K.", ("$61 million", "$75 million")),
        ("What did Acme's capex guidance go from and to in its last two annual reports?",
         ("$61 million", "$75 million")),
        ("How did the number of depots that Acme discloses change from the 2022 10-K to the 2023 "
         "10-K?", ("12 depots", "14 depots")),
        ("Acme reworded its core strategy sentence in the 2023 10-K vs the 2022 one. What got "
         "dropped?", ("rental membership business", "grow our business")),
    ],
)  # fmt: skip
def test_both_filings_are_given(ask, question, both):
    text = ask(question).answer
    assert [words for words in both if words not in text] == []


@pytest.mark.parametrize(
    ("line", "ends"), [("free cash flow", [25e6, 75e6]), ("royalty income", [110e6, 130e6])]
)
def test_a_range_is_found_beside_one_figure_or_beside_years_of_results(ask, line, ends):
    answer = ask(f"What {line} range does Acme expect for 2024?")
    assert [cell.amount for cell in answer.table.cells] == ends


def test_a_question_for_a_name_gets_no_figure_that_is_only_near_it(ask):
    assert ask("Which kind of kiosks does Acme plan to open?").value is None


def test_a_changed_sentence_does_not_confirm_which_way_a_figure_went(ask):
    answer = ask(
        "Did Acme reduce the depots that it discloses from the 2022 10-K to the 2023 10-K?"
    )
    assert (answer.answer.startswith("Yes"), answer.status) == (False, "unverified")
