import pytest

from tests.support.outlooks import STRIKE, TARIFFS


@pytest.mark.parametrize(
    ("question", "quoted", "left_out"),
    [
        ("What is new in Acme's risk factors?", TARIFFS, STRIKE),
        (
            "My model no longer works. What is new in Acme's 2023 10-K risk factors?",
            TARIFFS,
            STRIKE,
        ),
        ("What did Acme drop from its risk factors in the 2023 10-K?", STRIKE, TARIFFS),
        ("How did Acme's language on steel change from 2022 to 2023?", "a single mill", TARIFFS),
        (
            "What does Acme's 2023 10-K say on tariffs that wasn't in the 2022 10-K?",
            TARIFFS,
            STRIKE,
        ),
    ],
)
def test_the_changes_asked_about_are_quoted(outlooks, question, quoted, left_out):
    answer = outlooks.ask(question)
    assert quoted in answer.answer
    assert left_out not in answer.answer
    assert answer.status == "verified"


def test_a_first_mention_names_the_filing(outlooks):
    answer = outlooks.ask("When did Acme first mention Freedonia?")
    assert (answer.status, answer.citations[0].quote) == ("verified", TARIFFS)
    assert "FY2023 10-K" in answer.answer


def test_a_mention_in_the_earliest_filing_may_not_be_the_first(outlooks):
    assert outlooks.ask("When did Acme first mention steel?").status == "unverified"


def test_what_is_never_mentioned_has_no_first_mention(outlooks):
    assert outlooks.ask("When did Acme first mention Ruritania?").status == "abstained"


@pytest.mark.parametrize(
    ("question", "opening"),
    [
        ("Did Acme change its capex guidance?", "Yes. Acme Anvil Corp lowered"),
        ("Did Acme raise its 2024 capex guidance?", "No. Acme Anvil Corp lowered"),
        ("Has Acme raised its operating income outlook?", "Yes. Acme Anvil Corp raised"),
    ],
)
def test_a_change_of_guidance_leads_with_the_verdict(outlooks, question, opening):
    answer = outlooks.ask(question)
    assert answer.answer.startswith(opening)
    assert (answer.status, len(answer.table.rows)) == ("verified", 2)


def test_a_change_in_a_line_stays_a_calculation(outlooks):
    answer = outlooks.ask("How much did Acme's net sales change between the 2022 and 2023 10-Ks?")
    assert answer.value.amount == 100e6


def test_a_missing_filing_is_said_to_be_missing(outlooks):
    answer = outlooks.ask("What changed in Acme's risk factors between the 2019 and 2022 10-Ks?")
    assert answer.abstention == "period_missing"


def test_one_periods_figure_is_taken_from_each_filing(outlooks):
    answer = outlooks.ask("Acme's 2022 cost of sales in the 2022 10-K versus the 2023 10-K?")
    assert [cell.amount for cell in answer.table.cells] == [600e6, 610e6]


def test_the_sentence_that_gives_a_figure_is_on_the_subject_in_any_words(outlooks):
    answer = outlooks.ask(
        "How did Acme's headcount disclosure change from the 2022 to the 2023 10-K?"
    )
    assert "410 employees" in answer.answer
    assert "455 employees" in answer.answer


def test_the_midpoints_of_changed_guidance_are_given(outlooks):
    answer = outlooks.ask("How did the midpoint of Acme's operating income guidance change?")
    assert "The midpoint was $87.5 million, and is now $92.5 million" in answer.answer
