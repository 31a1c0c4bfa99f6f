"""Every part of a question that may bear on its figure is used, or the answer is not verified."""

import pytest

M = 10**6


@pytest.mark.parametrize(
    "question",
    [
        "What were Lantern's net sales in 2023? I only want the wholesale channel.",
        "What were Lantern's net sales in 2023? Give it to me per share.",
        "What were Lantern's net sales in 2023? I want the growth rate.",
        "What were Lantern's net sales in 2023? Actually make that 2022.",
        "What were Lantern's net sales in 2023? I want them on a 52-week basis.",
        "What was Lantern's net income in 2023? Express it as a margin.",
        "What was Lantern's operating income in 2023? Please add back the restructuring.",
        "Lantern's 2023 operating margin. The adjusted one is what matters.",
        "Lantern's 2023 current ratio, leases stripped out of the liabilities",
        "Lantern's 2023 ROA: adjusted net income to total assets",
        "Lantern's DSO in 2023. Use a 360 day year.",
        "How much of Lantern's 2023 net sales was not from Wicks?",
        "Lantern's 2023 net sales, times four",
        "How much cash did Lantern make in 2023?",
        "Lantern's net capex in 2023",
        "The sum of Lantern's inventory and net income in 2023",
        "What was the value of Lantern's equity in the market in 2023?",
        "How profitable was Lantern's Wicks segment in 2023?",
    ],
)
def test_a_part_that_is_not_used_withholds_verified(lantern, question):
    assert lantern.ask(question).status != "verified"


def test_an_opening_by_that_gives_the_means_asks_for_no_breakdown(lantern):
    answer = lantern.ask("By reading only the income statement, what were Lantern's 2023 sales?")
    assert (answer.status, answer.table) == ("verified", None), answer.answer


def test_the_caution_names_the_words_that_were_not_used(lantern):
    answer = lantern.ask("What was Lantern's net income in 2023? I need the adjusted figure.")
    assert "the question also says 'adjusted'" in answer.answer


@pytest.mark.parametrize(
    "remark",
    [
        "I need it for the adjusted EBITDA bridge.",
        "Checking whether margins held.",
        "I want to size the inventory risk.",
        "Prices were supposed to be a tailwind.",
        "Margins look thin.",
        "I treat it as capex.",
        "Base this on the information provided in the income statement.",
        "I want net sales, not the profit.",
    ],
)
def test_a_reason_after_the_question_is_no_part_of_it(lantern, remark):
    answer = lantern.ask(f"What were Lantern's net sales in 2023? {remark}")
    assert (answer.status, answer.value.amount) == ("verified", 12513 * M), answer.answer


@pytest.mark.parametrize(
    ("question", "amount"),
    [
        ("Management at Lantern likes to mention free cash flow. What was it in 2023?", 3409 * M),
        ("Wicks is the whole Lantern story. What did it sell in 2023?", 4500 * M),
        ("How big was Lantern's wicks business in 2023?", 4500 * M),
        ("Is Lantern Wicks ailing? Give me its 2023 net sales.", 4500 * M),
        (
            "Did Lantern make a profit in 2023? Give me the operating cash flow less capex.",
            3909 * M,
        ),
        ("I treat capex as a real cost, so what did Lantern spend on it in 2023?", 1010 * M),
        ("We treat leases as debt, so I want Lantern's 2023 net income less capex.", 3397 * M),
        ("Lantern only prints sales year to date. What were net sales in Q3 2023?", 3113 * M),
        ("How did Lantern's 2023 net sales compare with 2022, in percent?", 148600 / 11027),
        ("Lantern's 2023 capex for every dollar of dividends", 1010 / 3000),
        ("What did Lantern add back for amortization of intangibles in 2023?", 611 * M),
        ("What was the inventory at Lantern on December 31, 2023?", 2604 * M),
        ("Lantern's amortization of intangibles add-back in 2023", 611 * M),
        ("Lantern's net sales for the four quarters through Q4 2023", 12513 * M),
        ("lantern gods net sales 2023", 12513 * M),
        ("Lantern's ROA for 2023, year-end assets not average", 440700 / 13513),
    ],
)
def test_the_question_is_told_from_what_surrounds_it(lantern, question, amount):
    answer = lantern.ask(question)
    assert answer.value, answer.answer
    assert float(answer.value.amount) == pytest.approx(amount)
