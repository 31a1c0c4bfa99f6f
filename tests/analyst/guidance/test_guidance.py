import pytest


def amounts(answer):
    return [[cell and cell.amount for cell in row.cells] for row in answer.table.rows]


@pytest.mark.parametrize(
    ("question", "amount"),
    [
        ("What is Acme's capex guidance for 2024?", 45e6),
        ("What did Acme's 2023 10-K say it would spend on capex in 2024?", 60e6),
        ("What was Acme's original capex guidance for 2024?", 60e6),
        ("What tax rate does Acme see for 2024?", 24),
        ("What is the midpoint of Acme's 2024 revenue guidance?", 1060e6),
        ("Low end of Acme's 2024 net sales outlook?", 1040e6),
    ],
)
def test_one_figure_of_guidance(outlooks, question, amount):
    answer = outlooks.ask(question)
    assert (answer.status, answer.value.amount) == ("verified", amount)
    assert "guided to" in answer.answer


@pytest.mark.parametrize(
    ("question", "ends"),
    [
        ("What does Acme expect net sales to be in 2024?", [1040e6, 1080e6]),
        ("Acme 2024 comparable sales guidance", [-3, -1]),
        ("What revenue range did Acme give for Q2 2024?", [250e6, 270e6]),
        ("What is Acme's operating income guidance for 2024?", [90e6, 95e6]),
        ("What was Acme's prior operating income guidance for 2024?", [80e6, 95e6]),
    ],
)
def test_a_range_is_two_cells_marked_as_guidance(outlooks, question, ends):
    answer = outlooks.ask(question)
    assert (answer.status, answer.value, amounts(answer)) == ("verified", None, [ends])
    assert {cell.note for cell in answer.table.cells} == {"guidance"}


def test_both_bases_are_given_unless_one_is_asked_for(outlooks):
    both = outlooks.ask("What gross margin did Acme guide to for Q2 2024?")
    assert [float(row[0]) for row in amounts(both)] == [33.2, 37.5]
    adjusted = outlooks.ask("What non-GAAP gross margin did Acme guide to for Q2 2024?")
    assert adjusted.value.amount == 37.5


def test_two_months_name_the_filings_that_came_out_in_them(outlooks):
    answer = outlooks.ask("Acme's 2024 capex guidance: February against April")
    assert amounts(answer) == [[60e6], [45e6]]


def test_a_bound_is_said(outlooks):
    assert "more than $45 million" in outlooks.ask("Acme's 2024 capex guidance?").answer


def test_the_whole_outlook_is_a_table(outlooks):
    answer = outlooks.ask("What is Acme's guidance for Q2 2024?")
    assert [250e6, 270e6] in amounts(answer)


@pytest.mark.parametrize(
    ("question", "lead"),
    [
        ("Did Acme's 2023 net sales beat its guidance?", "Yes."),
        ("Did Acme miss its 2023 net sales guidance?", "No."),
        ("Were Acme's 2023 net sales within guidance?", "No."),
    ],
)
def test_a_result_is_compared_with_the_guidance(outlooks, question, lead):
    answer = outlooks.ask(question)
    assert answer.answer.startswith(lead)
    assert "$20 million above the top of the guidance" in answer.answer
    assert (answer.status, answer.value.amount) == ("verified", 1000e6)


def test_the_gap_to_the_midpoint(outlooks):
    question = "How far above the midpoint of guidance were Acme's 2023 net sales?"
    assert outlooks.ask(question).value.amount == 40e6


@pytest.mark.parametrize(
    "question",
    [
        "What were Acme's net sales in 2024?",
        "Did Acme's 2024 net sales beat its guidance?",
        "What is Acme's cost of sales guidance for 2023?",
        "What was Acme's budgeted cost of sales for 2023?",
        "What is Acme's Freedonia revenue guidance for 2024?",
        "What is Acme's research spending guidance for 2024 in dollars?",
    ],
)
def test_guidance_and_results_never_stand_in_for_each_other(outlooks, question):
    assert outlooks.ask(question).status == "abstained"


def test_a_name_may_stand_in_the_sentence_before(outlooks):
    answer = outlooks.ask("What restructuring charges does Acme expect from the Phoenix Plan?")
    assert (answer.status, amounts(answer)) == ("unverified", [[3e6, 4e6]])


def test_a_schedule_gives_what_is_expected_for_one_of_its_years(outlooks):
    assert outlooks.ask("What patent amortization does Acme expect in 2025?").value.amount == 13e6


def test_revenue_that_is_expected_at_no_given_time_is_no_years_guidance(outlooks):
    assert outlooks.ask("What is Acme's revenue guidance for 2025?").status == "abstained"


def test_a_figure_that_something_is_expected_of_is_offered_in_doubt(outlooks):
    answer = outlooks.ask("How much severance does Acme expect to pay?")
    assert (answer.status, answer.value.amount) == ("unverified", 2e6)


def test_guidance_alone_does_not_say_whether_it_was_raised(outlooks):
    assert outlooks.ask("Did Acme raise its tax rate guidance?").status == "unverified"


@pytest.mark.parametrize(
    ("question", "amount"),
    [
        ("Back in February 2024, what capex did Acme guide to for 2024?", 60e6),
        ("Going into 2023, what did Acme expect for the low end of net sales?", 940e6),
    ],
)
def test_a_remark_may_say_which_guidance_is_meant(outlooks, question, amount):
    assert outlooks.ask(question).value.amount == amount


@pytest.mark.parametrize(
    "question",
    [
        "Acme's 2024 capex guidance: August against April",
        "How did Acme's 2024 capex guidance change between October and April?",
    ],
)
def test_a_month_that_names_no_filing_is_a_doubt(outlooks, question):
    assert outlooks.ask(question).status == "unverified"
