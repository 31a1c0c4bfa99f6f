"""Questions that the grammar misreads, and what the second reading makes of them."""

import pytest

from lazarus.analyst.analyst import Analyst
from lazarus.analyst.solution import Refusal, Solution
from tests.support.filings import Heading, write_html_filing
from tests.support.small_store import engine_with
from tests.support.statements import BALANCE, CASH_FLOW, INCOME, note, statements

M = 10**6
_OFFERING = "The June 2023 public offering brought gross proceeds of $37 million."
_PROCEEDS = (
    "What were the gross proceeds of Lantern's June 2023 public offering, "
    "before the bankers took their cut?"
)
_PAGES = [
    [
        Heading("Item 7. Management's Discussion and Analysis"),
        _OFFERING,
        "As of December 31, 2023, we have committed $41 million for the construction of new "
        "buildings and building improvements.",
        *note("Net sales by segment were as follows", ["Lamps", 8013, 7027], ["Wicks", 4500, 4000],
              ["Total net sales", 12513, 11027]),
    ],
    *statements(
        [*INCOME[:2], ["Impairment of goodwill and other intangibles", 396, 120], *INCOME[2:]],
        [["Goodwill", 658, 990], *BALANCE],
        CASH_FLOW,
    ),
    note("Our tooling was as follows", ["Moulds in service, at cost", 271, 263]),
]  # fmt: skip


@pytest.fixture(scope="module")
def engine(tmp_path_factory):
    folder = tmp_path_factory.mktemp("rereading")
    write_html_filing(folder / "10k.html", _PAGES, company="Lantern Goods Inc")
    with engine_with(folder) as engine:
        yield engine


def _value(solved):
    return isinstance(solved, Solution) and float(solved.proposal.value.amount)


@pytest.mark.parametrize(
    ("question", "amount"),
    [
        (_PROCEEDS, 37 * M),
        ("What had Lantern committed for new buildings and improvements in 2023?", 41 * M),
    ],
)
def test_a_misread_question_gets_the_nearest_fact_unverified(engine, question, amount):
    analyst = engine.wiring.analyst()
    assert _value(analyst.solve(question, engine.corpus(), reread=False)) != amount
    answer = engine.ask(question)
    assert answer.status == "unverified", answer.answer
    assert float(answer.value.amount) == amount


def test_a_figure_from_a_sentence_comes_with_it(engine):
    assert _OFFERING in engine.ask(_PROCEEDS).answer


def test_a_list_that_shares_its_last_noun_is_one_row(engine):
    answer = engine.ask("How big was the goodwill and intangibles write-down at Lantern in 2023?")
    assert float(answer.value.amount) == 396 * M


@pytest.mark.parametrize(
    "question",
    [
        "What were Lantern's Lamps net sales in the fourth quarter of 2023?",
        "What were Lantern's Lamps net sales in 2019?",
        "What were Lantern's Lamps net sales in 2023, in euros?",
        "What were Lantern's net sales in Peru in 2023?",
        "Gross proceeds of Lantern's June 2023 public offering in Peru that it cut?",
    ],
)
def test_another_period_currency_or_part_is_not_given_instead(engine, question):
    assert isinstance(engine.wiring.analyst().solve(question, engine.corpus()), Refusal)


def test_an_amount_is_not_given_for_a_count(engine):
    solved = engine.wiring.analyst().solve(
        _PROCEEDS.replace("What were the", "How many"), engine.corpus()
    )
    assert isinstance(solved, Refusal)


def test_a_line_of_the_catalogue_is_not_read_again(engine):
    asked = []
    analyst = Analyst(engine.wiring.analyst().catalogue, relevance=lambda *a: asked.append(a))
    assert _value(analyst.solve("Lantern's net income in 2023", engine.corpus())) == 4407 * M
    assert not asked


def test_a_bare_dollar_in_a_sentence_is_no_translation(tmp_path):
    pages = [["Net sales were $12,513 million in 2023."], *statements(INCOME, BALANCE, CASH_FLOW)]
    path = write_html_filing(tmp_path / "10k.html", pages, company="Lantern Goods Inc")
    path.write_text(path.read_text().replace("In millions", "In millions of Canadian dollars"))
    with engine_with(tmp_path) as engine:
        answer = engine.ask("What were Lantern's net sales in 2023, in US dollars?")
    assert answer.status == "abstained", answer.answer
