"""Questions that lean on the one before."""

import pytest

from lazarus.errors import InputError, NotFoundError
from lazarus.question.follow_up import standing_alone
from lazarus.values.caller import Caller
from lazarus.values.search import Filters
from tests.support.filings import statement, write_filing
from tests.support.small_store import engine_with


def last_of(engine, *questions):
    answer = None
    for question in questions:
        answer = engine.ask(question, follows=answer and answer.id)
    return answer


@pytest.mark.parametrize(
    ("questions", "asked_as"),
    [
        (["What was Acme's revenue in 2024?", "And the year before?"],
         "What was Acme's revenue in FY2023?"),
        (["Acme capex in fiscal 2024", "and the prior year?", "And the one before that?"],
         "Acme capex in FY2022"),
        (["Acme revenue in Q2 2025", "and the quarter before?"], "Acme revenue in Q1 FY2025"),
        (["Acme revenue in Q2 2025", "what about a year earlier"], "Acme revenue in Q2 FY2024"),
        (["Who is Acme's CEO?", "What was its revenue in 2024?"],
         "What was Acme's revenue in 2024?"),
        (["Acme revenue in 2024", "2022?"], "Acme revenue in 2022"),
        (["Acme Magnets revenue in 2024", "What about Rockets?"], "Acme Rockets revenue in 2024"),
        (["Acme revenue in 2024", "and in Europe?"], "Acme Europe revenue in 2024"),
        (["Nonesuch Kites sales in 2024", "and operating income?"],
         "Nonesuch Kites operating income in 2024"),
        (["What was Acme's gross margin in 2024?", "Same thing for Nonesuch"],
         "What was Nonesuch's gross margin in 2024?"),
        (["For a board deck, what was Acme's capex in 2024?", "how about Nonesuch in 2023?"],
         "what was Nonesuch's capex in 2023?"),
        (["How much did Acme spend on R&D in 2024?", "What's that as a % of revenue?"],
         "What's Acme's R&D as a % of revenue in 2024?"),
        (["What was Acme's revenue in 2024?", "How much did it spend on capex?"],
         "How much did Acme spend on capex in 2024?"),
        (["Acme return on assets in 2024", "What about on equity?"],
         "Acme return on equity in 2024"),
        (["Acme revenue in 2024", "And since 2022?"],
         "Acme revenue in each year from 2022 to 2024"),
        (["Acme revenue in Q2 2025", "and Q1?"], "Acme revenue in Q1 FY2025"),
        (["nonesuch kites revenue 2024", "op income?"], "nonesuch kites op income 2024"),
        (["Acme's interest expense in 2024", "How many times did net income cover it?"],
         "How many times did net income cover Acme's interest expense in 2024?"),
        (["Acme revenue in 2024", "and excluding Asia?"], "Acme revenue in 2024 excluding Asia"),
        (["Acme Europe revenue in 2024", "and in total?"], "Acme revenue in 2024"),
        (["Acme R&D in 2024", "and as a % of revenue?"], "Acme R&D in 2024 as a % of revenue"),
        (["Acme revenue in Q2 2025", "same quarter last year?"], "Acme revenue in Q2 FY2024"),
        (["Acme revenue in Q2 2025", "And for the six months?"],
         "Acme revenue in the first half of FY2025"),
        (["Acme revenue in 2024", "just the Europe region?"], "Acme Europe revenue in 2024"),
        (["Acme adjusted EBITDA in 2024", "and GAAP net income?"], "Acme net income in 2024"),
        (["Acme's capex in 2024", "How much did that rise from 2022?"],
         "How much did Acme's capex rise from 2022 to 2024?"),
        (["Nonesuch's Kites sales in 2024", "And its operating income?"],
         "Nonesuch's Kites operating income in 2024"),
        (["What was Acme's revenue in 2024?", "What was their net income?"],
         "What was Acme's net income in 2024?"),
        (["What was Acme's revenue in 2024?", "How much did it change from the year before?"],
         "How much did Acme's revenue change from the year before in 2024?"),
        (["What was Acme's revenue in 2024?", "How does that compare with 2022?"],
         "How does Acme's revenue in 2024 compare with 2022?"),
        (["What was Acme's revenue in 2024?", "Nonesuch's inventories in 2023"],
         "Nonesuch's inventories in 2023"),
    ],
)  # fmt: skip
def test_a_follow_up_is_written_out_and_answered(two_companies, questions, asked_as):
    answer = last_of(two_companies, *questions)
    assert (answer.asked_as, answer.status) == (asked_as, "verified")


@pytest.mark.parametrize(
    ("earlier", "question", "asked_as"),
    [
        ("Acme's adjusted EPS in 2024", "And on a GAAP basis?", "Acme's EPS in 2024"),
        ("Acme's revenue in Europe in 2024", "And total revenue?", "Acme's total revenue in 2024"),
        ("Acme's diluted EPS in 2024", "and basic?", "Acme's basic EPS in 2024"),
        ("Acme's gross margin in 2024", "and net?", "Acme's net margin in 2024"),
        ("Acme revenue in 2024", "Thanks. Can you do 2023 as well?", "Acme revenue in 2023"),
        ("Acme revenue in 2024", "Sorry, I meant just Europe.", "Acme Europe revenue in 2024"),
        ("Acme revenue in 2024", "How much was europe?", "Acme europe revenue in 2024"),
        ("Acme revenue in 2024", "and the two years before?", "Acme revenue in FY2022 and FY2023"),
        ("Acme revenue in Q2 2025", "and 2024?", "Acme revenue in Q2 FY2024"),
        ("Acme revenue in Q2 2025", "the prior-year quarter?", "Acme revenue in Q2 FY2024"),
        ("Acme revenue growth from 2023 to 2024", "and the year before?",
         "Acme revenue growth in FY2023"),
        ("Acme R&D in 2024 as a % of revenue", "and capex?",
         "Acme capex in 2024 as a % of revenue"),
        ("Acme's same-store sales in Europe in 2024", "And Asia?",
         "Acme's same-store sales in Asia in 2024"),
        ("Acme's cash at December 31, 2024", "and at the start of the year?",
         "Acme's cash at the end of FY2023"),
        ("How much did Acme spend on capex in 2024?", "and operating cash flow?",
         "What was Acme's operating cash flow in 2024?"),
        ("Acme revenue in 2024", "Break that down by segment.",
         "Break Acme's revenue down by segment in 2024?"),
        ("Acme's net income in 2024", "And before tax?", "Acme's net income in 2024 before tax"),
        ("Acme's cash in 2023", "Perfect. Now the latest year", "Acme's cash in the latest year"),
        ("Acme's R&D in 2024", "How much of revenue is that?",
         "What percentage of revenue is Acme's R&D in 2024?"),
        ("Acme's Asia revenue in 2024", "Is that more than Europe?",
         "Is Acme's Asia revenue more than Europe revenue in 2024?"),
        ("Acme's Asia revenue in 2024", "And what was capex?",
         "What was Acme's Asia capex in 2024?"),
        ("Acme revenue in Q2 2024", "and for the year?", "Acme revenue in FY2024"),
        ("Acme R&D in 2024", "And capex for that same year?", "Acme capex in 2024"),
        ("Acme R&D in Q2 2025", "and the March quarter?", "Acme R&D in the March 2025 quarter"),
        ("Acme cash at June 30, 2025", "And at year-end?", "Acme cash at the end of FY2024"),
        ("Acme R&D in 2024", "and the prior two years?", "Acme R&D in FY2022 and FY2023"),
        ("Acme Asia sales in 2024", "as a share of total sales?",
         "Acme Asia sales in 2024 as a share of total sales"),
        ("Acme sales for the twelve months ended June 30, 2025", "a year earlier?",
         "Acme sales for the twelve months ended June 30, 2024"),
        ("Acme orders in 2024", "what about average ticket", "Acme average ticket in 2024"),
        ("Acme's Marine sales in 2024", "What about Off-Road?", "Acme's Off-Road sales in 2024"),
        ("Acme FFO due to holders in 2024", "And per diluted share?",
         "Acme FFO due to holders in 2024 per diluted share"),
        ("Acme EBITDA in 2024", "And the margin?", "What was Acme's EBITDA margin in 2024?"),
        ("Acme capex in 2024", "And the guide for next year?",
         "What is Acme's capex guidance for FY2025?"),
        ("Acme capex guidance for 2024", "What did it actually spend?",
         "What did Acme actually spend on capex in 2024?"),
        ("Why did Acme's revenue rise in 2024?", "By how much?",
         "By how much did Acme's revenue rise in 2024?"),
        ("I'm working through Acme's 2024 results. What was revenue?", "and R&D?",
         "What was R&D for Acme in 2024?"),
        ("Which companies have more than $5 million of goodwill?", "And over $1 billion?",
         "Which companies have over $1 billion of goodwill?"),
    ],
)  # fmt: skip
def test_a_follow_up_replaces_only_what_it_names(two_companies, earlier, question, asked_as):
    read = two_companies.wiring.analyst().read
    assert standing_alone(question, earlier, two_companies.corpus(), read) == asked_as


def test_a_follow_up_that_names_nothing_does_not_repeat_the_earlier_answer(two_companies):
    assert last_of(two_companies, "Acme revenue in 2024", "and the other?").status != "verified"


def test_a_part_of_the_earlier_company_is_not_taken_for_another_company(tmp_path):
    rows = [["Domestic", 700, 600], ["International", 300, 200], ["Total revenue", 1000, 800]]
    table = statement("Revenue by segment", (2023, 2022), rows)
    write_filing(tmp_path / "acme.pdf", [table])
    write_filing(tmp_path / "ibc.pdf", [["We make bolts."]], company="International Bolt Corp")
    with engine_with(tmp_path) as engine:
        answer = last_of(engine, "Acme's Domestic revenue in 2023", "ok, now International")
    assert answer.asked_as == "Acme's International revenue in 2023"


@pytest.mark.parametrize(
    ("earlier", "question"),
    [("And for 2021-2023?", "revenue is that?"), ("Acme revenue in 2024", "sıx months"),
     ("?", "and?"), ("Acme revenue in 2024", "...")],
)  # fmt: skip
def test_scraps_of_questions_are_refused_and_raise_nothing(two_companies, earlier, question):
    assert two_companies.ask(question, follows=[earlier]).status != "verified"


def test_why_takes_the_earlier_line(two_companies):
    answer = last_of(two_companies, "Nonesuch's gross margin in 2024?", "Why did it rise?")
    assert answer.asked_as == "Why did Nonesuch's gross margin rise in 2024?"


def test_a_missing_company_is_not_taken_for_a_segment(two_companies):
    answer = last_of(two_companies, "Acme's revenue in 2024", "What about Globex?")
    assert answer.status == "abstained"


def test_the_trail_keeps_both_wordings(two_companies):
    first = two_companies.ask("Acme's revenue in 2024")
    second = two_companies.ask("and the year before?", follows=first.id)
    opening = two_companies.audit.events(second.id)[0]
    assert (opening["typed"], opening["follows"]) == ("and the year before?", first.id)
    assert opening["question"] == second.asked_as


def test_the_earlier_turns_of_a_chat_serve_too(two_companies):
    answer = two_companies.ask("and 2022?", follows=["Hello", "Acme's revenue in 2024", "and R&D?"])
    assert answer.asked_as == "Acme's R&D in 2022"


def test_the_earlier_filters_carry_over(two_companies):
    first = two_companies.ask("revenue in 2024", Filters(company="Acme"))
    assert two_companies.ask("and R&D?", follows=first.id).value.amount == 90_000_000


def test_only_an_answer_that_the_caller_may_see_can_be_followed(two_companies):
    first = two_companies.ask("Acme's revenue in 2024")
    with pytest.raises(NotFoundError):
        two_companies.ask("and 2023?", caller=Caller("other", "reader"), follows=first.id)
    with pytest.raises(InputError, match="not an answer"):
        two_companies.ask("and 2023?", follows=two_companies.verify(None, "Acme grew.").id)
