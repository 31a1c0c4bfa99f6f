"""What a question is read to ask, apart from any figure."""

import pytest

from lazarus.question.request import read_request
from lazarus.question.subject import Across, Arithmetic, Line, Number


@pytest.fixture
def read(two_companies):
    return lambda question: read_request(question, two_companies.corpus())


def written(node):
    match node:
        case Line():
            return node.text.lower()
        case Number():
            return str(node.amount)
        case Arithmetic():
            return f"({f' {node.operator} '.join(map(written, node.parts))})"
    name = node.operation if isinstance(node, Across) else "list"
    return f"{name}({', '.join(map(written, node.parts))})"


@pytest.mark.parametrize(
    "question",
    [
        "For a diligence exercise, what was Acme's goodwill in 2024?",
        "For the pro forma balance sheet I need Acme's goodwill in 2024.",
        "Filling in the back years. Acme goodwill for 2024?",
        "Deals matter for a serial SPAC. What was Acme's goodwill in 2024?",
        "Is Acme overpaying for deals? Give me its goodwill for 2024.",
        "Acme goodwill in 2024, for the growth durability slide",
        "What was Acme's goodwill in 2024? I treat it as capex.",
        "What was Acme's goodwill in 2024? Need it for EV/sales.",
        "Need a number for the P/B: Acme goodwill in 2024.",
        "Razor/blade question: what was Acme's goodwill in 2024?",
        "Q3 got all the attention, but what was Acme's goodwill in 2024?",
        "Where did Acme's goodwill land in 2024?",
        "Acme Anvill goodwill in 2024",
    ],
)
def test_the_askers_reasons_are_no_part_of_the_line(read, question):
    request = read(question)
    assert (request.shape, written(request.subject)) == ("figure", "goodwill")
    assert [period.year for period in request.scope.periods] == [2024]
    assert not request.definitions


@pytest.mark.parametrize(
    ("question", "subject"),
    [
        ("Acme total debt to adjusted EBITDA, 2024", "(total debt / adjusted ebitda)"),
        ("What share of Acme's 2024 net income was returned as dividends?",
         "(returned dividends % net income)"),
        ("How much of Acme's 2024 revenue went to capex, in percent?", "(capex % revenue)"),
        ("How much did Acme's nuts and bolts sales grow in 2024?",
         "growth(list(nuts, bolts sales))"),
        ("How much higher was Acme's revenue in 2024 than two years earlier?", "excess(revenue)"),
        ("Acme Prime+ revenue in 2024", "prime revenue"),
        ("Acme S&M expense in 2024", "s&m expense"),
        ("Acme's cash to equity in 2024 (cash less debt over equity)", "((cash - debt) / equity)"),
    ],
)  # fmt: skip
def test_operations_are_told_from_names(read, question, subject):
    assert written(read(question).subject) == subject


@pytest.mark.parametrize(
    ("question", "formula"),
    [
        ("Acme book-to-bill for 2024 (orders over sales)", "(orders / sales)"),
        ("What part of Acme's 2024 FCF (CFO less capex) is that?", "(cfo - capex)"),
        ("Acme 2024 net debt = debt (all of it) + leases (all of them) - cash",
         "((debt + leases) - cash)"),
    ],
)  # fmt: skip
def test_a_formula_is_filed_under_the_name_that_it_defines(read, question, formula):
    assert [written(node) for node in read(question).definitions.values()] == [formula]


@pytest.mark.parametrize(
    ("question", "shape"),
    [
        ("Where is Acme incorporated?", "words"),
        ("What were Acme's competitors in 2024?", "open"),
        ("What was Acme's backlog in 2024?", "figure"),
        ("What did Acme acquire in 2024?", "words"),
        ("What was Acme's 2024 settlement about?", "words"),
        ("Acme's tax rate jumped in 2024. What does management put that down to?", "words"),
        ("Acme had a tax benefit in 2022, which looks odd. Why was there one?", "words"),
        ("Where was Acme's current ratio at the end of 2024?", "figure"),
        ("Was Acme's 2024 revenue larger in Asia or in Europe?", "pick"),
        ("Did Acme's revenue grow in 2024?", "yes_no"),
    ],
)
def test_the_shape_of_the_answer(read, question, shape):
    assert read(question).shape == shape


@pytest.mark.parametrize(
    ("wording", "periods"),
    [
        ("between September 30 and December 31, 2023", [(2023, 9), (2023, 12)]),
        ("from December 31 to March 31, 2024", [(2023, 12), (2024, 3)]),
    ],
)
def test_a_date_without_its_year_takes_its_neighbours(read, wording, periods):
    named = read(f"Acme's cash {wording}").scope.periods
    assert [(period.year, period.month) for period in named] == periods


@pytest.mark.parametrize(
    ("wording", "year", "quarter", "months"),
    [("the first two quarters of 2025", 2025, 2, 6), ("the quarter before Q1 2025", 2024, 4, 3)],
)
def test_a_period_may_be_named_by_its_quarters(read, wording, year, quarter, months):
    (period,) = read(f"Acme's revenue in {wording}").scope.periods
    assert (period.year, period.quarter, period.months) == (year, quarter, months)


@pytest.mark.parametrize(
    "wording",
    [
        "for the twelve months through Q2 2025",
        "over the four quarters ended June 30, 2025",
        "over the last 365 days",
    ],
)
def test_a_trailing_year_is_one_window(read, wording):
    assert read(f"Acme's revenue {wording}").timing.trailing_days == 365
