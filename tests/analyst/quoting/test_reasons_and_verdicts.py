import pytest

from lazarus.analyst.quoting.wants import new_names
from tests.support.filings import Heading, write_filing
from tests.support.small_store import engine_with

DISCUSSION = [
    Heading("Item 2. Management's Discussion and Analysis of Financial Condition"),
    "We report two segments: Forge Works and Hand Tools.",
    Heading("Net Sales"),
    "Net sales increased in the six months ended June 30, 2024 due to a larger dealer network.",
    "Net sales increased in the three months ended June 30, 2024 due to higher anvil prices.",
    Heading("Gross Margin"),
    "Gross margin decreased in the three months ended June 30, 2024 due to:",
    "• dearer coke,",
    "• overtime at the foundry, and",
    "• scrap from a faulty mould.",
    Heading("Hand Tools"),
    "Net sales increased in the three months ended June 30, 2024 due to a new line of hammers.",
]
OTHER = [
    Heading("Liquidity and Capital Resources"),
    "We have never paid royalties to a licensor. We use swaps to hedge the price of coke.",
    "If a lender withdrew, we might have to sell the quarry.",
    "Backlog is the value of signed orders that have not yet been shipped.",
    "Management evaluates whether there is substantial doubt about our ability to continue as a "
    "going concern.",
    "We identified a material weakness in our internal control over inventory counts.",
    "Our largest customer, Coyote Holdings, accounted for 16% of net sales.",
    "We sold the Tongs business to Ajax Capital in May 2024.",
    "Rent fell in the three months ended June 30, 2024 due to the following:",
    [["", "2024", "2023"], ["Yard", 4, 6], ["Shed", 1, 2]],
    "These amounts leave out the quarry.",
    'Our Drop Forging Unit ("DFU") is the oldest. Zenith Partners took a stake in DFU in 2024.',
    "We sold the inventory of the Tongs business to Hector Supply.",
    Heading("Item 1A. Risk Factors"),
    "The following risks are the ones that we consider most important to our business.",
    "Strong competition could reduce the prices that we can charge for anvils.",
    "Rivals are larger than we are. They also spend more on selling than we do.",
]


@pytest.fixture(scope="module")
def ask(tmp_path_factory):
    folder = tmp_path_factory.mktemp("reasons")
    details = {"year": 2024, "form": "10-Q", "ended": "June 30, 2024"}
    write_filing(folder / "acme.pdf", [DISCUSSION, OTHER], **details)
    with engine_with(folder) as engine:
        yield engine.ask


@pytest.mark.parametrize(
    ("question", "reason"),
    [
        ("Why did Acme's net sales rise in Q2 2024?", "anvil prices"),
        ("Why did Acme's net sales rise in the first half of 2024?", "dealer network"),
        ("Why did Acme's Hand Tools net sales rise in Q2 2024?", "hammers"),
        ("My boss is on the warpath. Why did Acme's net sales rise in Q2 2024?", "anvil prices"),
    ],
)
def test_the_reason_is_that_of_the_period_and_segment_asked(ask, question, reason):
    answer = ask(question)
    given = [
        words for words in ("anvil prices", "dealer network", "hammers") if words in answer.answer
    ]
    assert (given, answer.status) == ([reason], "verified")


def test_every_driver_of_a_list_is_quoted(ask):
    text = ask("Why did Acme's gross margin fall in Q2 2024?").answer
    assert all(driver in text for driver in ("dearer coke", "overtime", "faulty mould"))


def test_a_reason_for_the_other_direction_is_not_verified(ask):
    assert ask("Why did Acme's gross margin rise in Q2 2024?").status != "verified"


@pytest.mark.parametrize(
    ("question", "lead"),
    [
        ("Does Acme use swaps to hedge?", "Yes."),
        ("Has Acme paid royalties to a licensor?", "No."),
        ("Does Acme have a material weakness?", "Yes."),
        ("Does Acme have a going concern warning?", "No."),
        ("Is Acme selling the quarry?", "That is left open"),
    ],
)
def test_a_yes_or_no_question_leads_with_its_verdict(ask, question, lead):
    assert ask(question).answer.startswith(lead)


def test_a_question_for_a_figure_gets_no_definition(ask):
    assert ask("How much was Acme's backlog?").status == "abstained"


def test_a_name_and_its_figure(ask):
    answer = ask("Who is Acme's largest customer, and how big is it?")
    assert "Coyote Holdings" in answer.answer
    assert answer.value.amount == 16


def test_the_main_risks_are_the_captions_of_the_risk_factors(ask):
    answer = ask("What are Acme's main risk factors?")
    assert "Strong competition" in answer.answer
    assert "Rivals are larger" not in answer.answer


def test_a_rival_name_is_quoted_too(ask):
    text = ask("To whom did Acme sell the Tongs business?").answer
    assert "Ajax Capital" in text
    assert "Hector Supply" in text


def test_a_table_between_two_sentences_is_marked_as_a_gap(ask):
    answer = ask("Why did Acme's rent fall in Q2 2024?")
    assert "the following: ... These amounts" in answer.answer
    assert answer.status == "unverified"


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("We sold our stake in the Complex Media business.", set()),
        ("We sold the business to Ajax Capital and Hector Supply.", {"Ajax", "Hector"}),
    ],
)
def test_the_name_of_what_was_bought_is_not_its_buyer(text, names):
    assert new_names(text, "Who bought Acme's media business?") == names


@pytest.mark.parametrize(
    "question",
    [
        "Why did Acme's net sales rise in Q2 2024? And who said so?",
        "Acme's largest customer changed, didn't it? From whom to whom?",
    ],
)
def test_a_further_question_that_is_not_answered_is_a_doubt(ask, question):
    assert ask(question).status != "verified"


def test_the_filings_own_abbreviation_stands_for_the_name_asked_about(ask):
    answer = ask("Who took a stake in Acme's Drop Forging Unit?")
    assert "Zenith Partners" in answer.citations[0].quote


def test_a_spelt_number_in_the_question_is_not_looked_for(ask):
    assert "anvil prices" in ask("Acme's Q2 2024 net sales rose by almost ten percent. Why?").answer
