"""Questions answered by a winner, a yes or a no, or a refusal with its reason."""

import pytest


@pytest.mark.parametrize(
    ("question", "lead"),
    [
        ("Who had the higher gross margin in 2024, Acme or Nonesuch?", "Nonesuch"),
        ("Which spent less on R&D in 2024, Acme or Nonesuch?", "Nonesuch"),
        ("Which had more revenue in total in 2024, Acme or Nonesuch?", "Nonesuch"),
        ("In which year from 2022 to 2024 was Acme's revenue highest?", "2023"),
        ("Was FY2023 or FY2024 the better year for Acme's net income?", "FY2023"),
        ("Did Acme's operating cash flow cover its capex in 2022?", "No."),
        ("Which of Acme's segments had the most revenue in 2024?", "Anvils"),
        ("Which Acme segment grew fastest in 2024?", "Rockets"),
        ("Which region had the lowest revenue for Acme in 2024?", "Asia"),
        ("What was Acme's largest region by revenue in 2024?", "Europe"),
        ("Which of Nonesuch's segments had the higher operating income in 2024?", "Kites"),
        ("Magnets vs Rockets: which Acme segment had more revenue in 2024?", "Magnets"),
        ("Which of Acme's three segments had the least revenue in 2024?", "Rockets"),
        ("Was Acme's 2024 revenue larger in Asia or in Europe?", "Europe"),
        ("Rank Acme (2023) and Nonesuch (2021) by revenue", "Nonesuch"),
        ("Did Acme's revenue grow in 2024?", "No."),
        ("Was Acme's free cash flow positive in 2022?", "No."),
        ("Was Acme profitable in 2024?", "Yes."),
        ("Did Nonesuch's inventories rise every year from 2022 to 2024?", "No."),
        ("Did Acme's R&D increase each year from 2022 to 2024?", "Yes."),
        ("Did Acme's revenue grow in each of 2023 and 2024?", "No."),
        ("Was Acme's net income positive in every year from 2022 to 2024?", "No."),
    ],
)
def test_the_conclusion_comes_first(two_companies, question, lead):
    answer = two_companies.ask(question)
    assert answer.answer.startswith(lead), answer.answer
    assert answer.status == "verified", answer.attempts[-1].findings


@pytest.mark.parametrize(
    ("question", "reason"),
    [
        ("What was Globex's revenue in 2024?", "company_missing"),
        ("What was Acme's revenue in 2015?", "period_missing"),
        ("What was revenue in 2024?", "company_not_named"),
        ("What was Acme's advertising expense in 2024?", "not_disclosed"),
        ("Why did Nonesuch's net sales fall in 2024?", "premise_unsupported"),
        ("Why did Nonesuch lose money in 2024?", "premise_unsupported"),
    ],
)
def test_a_refusal_gives_its_reason(two_companies, question, reason):
    answer = two_companies.ask(question)
    assert (answer.status, answer.abstention, answer.value) == ("abstained", reason, None)


@pytest.mark.parametrize(
    "question",
    [
        "What was Acme's adjusted operating income in 2024?",
        "What was Acme's pet segment revenue in 2024?",
        "What was Acme's Azure revenue in 2024?",
        "What was Acme's Business segment revenue in 2024?",
        "What was the revenue of Acme's segment in 2024?",
        "For Antarctica, what was Acme's revenue in 2024?",
        "What was Acme's organic revenue growth in 2024?",
        "What share of Acme's revenue was there in 2024?",
        "What was Acme's gross margin divided by its inventories in 2024?",
    ],
)
def test_an_easier_question_is_never_verified_in_place_of_the_one_asked(two_companies, question):
    assert two_companies.ask(question).status != "verified"


def test_steadiness_is_judged_over_some_years_though_each_year_is_named(two_companies):
    answer = two_companies.ask(
        "Is Acme's gross margin consistent, moving no more than 2% each year?"
    )
    assert answer.answer.startswith("No.")
