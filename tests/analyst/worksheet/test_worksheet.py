from decimal import Decimal

import pytest

from lazarus.analyst.worksheet import solve_in_excerpts
from lazarus.eval.contexts import stored_contexts
from lazarus.eval.items import Context, Gold, Item
from lazarus.finance.calculator import evaluate
from lazarus.finance.catalogue import load_catalogue
from lazarus.values.search import Filters


def excerpt(lead, rows, *after):
    table = [[cell.strip() for cell in row.split("|")] for row in rows.strip("\n").split("\n")]
    return Context(id=lead, before=(lead,), table=table, after=after)


EXCERPTS = {
    "products": excerpt(
        "The following table shows revenue by product (in thousands):",
        """
                              | 2024 (1) | 2023 Restated | 2022   | % Change
        Kites                 | $1,200   | $1,000        | $900   | 20%
        Stunt kites           | 100      | 80            | 50     | 25%
        Windsocks and banners | 300      | 400           | 150    | (25)%
        Total revenue         | $1,600   | $1,480        | $1,100 | 8%
        Average order value   | 12       | 10            | 9      | 20%
        Cash used in tooling  | (30)     | (20)          | 10     | 50%""",
        "Rent expense was $6 million, $5 million and $4 million in 2024, 2023 and 2022, "
        "respectively.",
        "The order backlog increased to $90 million in 2024 from $60 million in 2023.",
    ),
    "balances": excerpt(
        "Changes in the warranty reserve were as follows (in millions):",
        """
                               | 2024 | 2023
        Balance at January 1   | $50  | $40
        Claims paid            | (5)  | (2)
        Provisions             | 30   | 12
        Balance at December 31 | $75  | $50""",
    ),
    "schedule": excerpt(
        "Our contractual obligations are as follows (in millions):",
        """
                         | Total | Less than 1 year | More than 5 years
        Operating leases | $200  | $50              | $150
        Long-term debt   | 600   | 100              | 500
        Total            | $800  | $150             | $650""",
    ),
    "quarters": excerpt(
        "Our share prices were as follows:",
        """
        2024           | High   | Low
        First quarter  | $12.00 | $8.00
        Second quarter | $15.00 | $10.00""",
    ),
    "unscaled": excerpt(
        "Staff costs are as follows:", "|2024|2023\nWages|$24.9|$20.0\nBonus|$2|$1"
    ),
}


@pytest.fixture(scope="module")
def stored(engine):
    items = [Item(id=n, question="", gold=Gold(text=""), context=c) for n, c in EXCERPTS.items()]
    with stored_contexts(engine, items) as (scratch, scoped):
        yield scratch, {item.id: Filters(sha256=item.sha256) for item in scoped}


@pytest.fixture(scope="module")
def solve(stored):
    engine, filters = stored

    def solve(name, question, **extension):
        catalogue = load_catalogue([extension]) if extension else engine.wiring.analyst().catalogue
        solution = solve_in_excerpts(question, engine.corpus(filters=filters[name]), catalogue)
        return solution and solution.proposal

    return solve


@pytest.mark.parametrize(
    ("name", "question", "amount", "unit"),
    [
        ("products", "What was revenue from kites in 2023?", "1e6", "usd"),
        ("products", "What was the average order value in 2023?", "10e3", "usd"),
        ("products", "What was the change in Kites in 2024 from 2023?", "200e3", "usd"),
        ("products", "what was the % change in windsocks and banners in 2024", "-25", "percent"),
        ("products", "Percentage change in cash used in tooling in 2024?", "50", "percent"),
        ("products", "What was the average of stunt kites for 2023 and 2024?", "90e3", "usd"),
        ("products", "What was the average total revenue from 2022 to 2024?", "1393333.33", "usd"),
        ("products", "What is the sum of kites and stunt kites in 2024?", "1300e3", "usd"),
        ("products", "What is the total for stunt kites in 2023 and 2024?", "180e3", "usd"),
        ("products", "What percent of total revenue in 2024 was stunt kites?", "6.25", "percent"),
        ("products", "What is the ratio of kites to windsocks and banners in 2024?", "4", "ratio"),
        ("products", "How much more were kites than windsocks and banners in 2023?",
         "600e3", "usd"),
        ("products", "What was the highest windsocks and banners, 2022-2024?", "400e3", "usd"),
        ("products", "What was the CAGR of stunt kites from 2022 to 2024?", "41.42", "percent"),
        ("products", "How many years did stunt kites exceed $60 thousand?", "2", "count"),
        ("balances", "Percentage change in the warranty reserve in 2024?", "50", "percent"),
        ("balances", "What was the change in the warranty reserve during 2023?", "10e6", "usd"),
        ("schedule", "What percent of total contractual obligations is operating leases?",
         "25", "percent"),
        ("schedule", "What portion of total operating leases is due in more than 5 years?",
         "75", "percent"),
    ],
)  # fmt: skip
def test_a_plain_question_is_worked_out_and_verified(stored, name, question, amount, unit):
    engine, filters = stored
    answer = engine.ask(question, filters[name])
    assert (round(answer.value.amount, 2), answer.value.unit) == (Decimal(amount), unit)
    assert answer.status == "verified"
    if answer.calculation:
        operands = {operand.name: operand.amount for operand in answer.calculation.operands}
        assert evaluate(answer.calculation.expression, operands) == answer.value.amount


@pytest.mark.parametrize(
    ("name", "question", "lead"),
    [
        ("products", "In which year were windsocks and banners the largest?", "2023."),
        ("products", "In which years were stunt kites less than 90 thousand?", "2023 and 2022."),
        ("products", "Were kites greater in 2022 than in 2023?", "No."),
        ("products", "Did stunt kites exceed $90 thousand in 2024?", "Yes."),
        ("quarters", "In which quarter was the high price the lowest?", "Q1 2024."),
        ("quarters", "Change in the low price between the first and second quarter?",
         "Change in Low from Q1 2024 to Q2 2024 was $2"),
    ],
)  # fmt: skip
def test_the_conclusion_comes_first(solve, name, question, lead):
    assert solve(name, question).text.startswith(lead)


@pytest.mark.parametrize(
    ("name", "question", "amount", "doubt"),
    [
        ("products", "Percentage change in rent expense from 2022 to 2023?", "25", "sentence"),
        ("products", "What was the change in the order backlog in 2024?", "30e6", "sentence"),
        ("products", "What was the change in European kites in 2024?", "200e3", "European"),
        ("products", "What was the change in kites?", "200e3", "no periods"),
        ("products", "Difference in windsocks and banners between 2023 and 2024?",
         "-100e3", "size"),
        ("unscaled", "What were wages in 2024?", "24.9", "scale"),
    ],
)  # fmt: skip
def test_a_guess_is_never_verified(stored, solve, name, question, amount, doubt):
    proposal = solve(name, question)
    assert proposal.value.amount == Decimal(amount)
    assert doubt in " ".join(proposal.doubts)
    assert stored[0].ask(question, stored[1][name]).status != "verified"


@pytest.mark.parametrize(
    "question",
    [
        "Why did kites increase in 2024?",
        "What do windsocks and banners consist of?",
        "What are stunt kites?",
        "What was the change in kites from 2019 to 2020?",
        "What was goodwill in 2024?",
        "What would total revenue be in 2024 if kites doubled?",
        "?",
    ],
)
def test_what_the_page_does_not_settle_is_left_alone(solve, question):
    assert solve("products", question) is None


def test_it_follows_the_catalogue(solve):
    asked = "What is the proportion of stunt kites in total revenue in 2024?"
    as_ratio = solve("products", asked, conventions={"proportion": {"choice": "ratio"}})
    assert as_ratio.value.amount == Decimal("0.0625")
    aliased = solve("products", "What were flyers in 2024?", aliases={"flyers": "stunt kites"})
    assert (aliased.value.amount, aliased.doubts) == (100_000, ())
    taught = solve("products", "What was the hop in kites in 2024?", phrases={"change": ["hop"]})
    assert taught.value.amount == 200_000


def test_whole_filings_are_not_its_business(engine):
    asked = "What was the change in net sales from 2023 to 2024?"
    assert solve_in_excerpts(asked, engine.corpus(), engine.wiring.analyst().catalogue) is None
