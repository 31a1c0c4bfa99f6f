from dataclasses import replace

import pytest

from lazarus.corpus.sentences import facts_in_sentences, without_sentence_tables
from tests.support.filings import Heading, cover, statement, write_filing, write_pdf
from tests.support.small_store import engine_with

COUNTS = (
    "As of February 14, 2024, there were 31,618,562 shares of Class A common stock and 850,000 "
    "shares of Class B common stock outstanding."
)
DISCUSSION = [
    Heading("Item 7. Management's Discussion and Analysis of Financial Condition"),
    Heading("Overview"),
    "We report two segments: Forge Works and Hand Tools. Net sales increased 5% to $900 million.",
    "In 2022, rent was $7 million. Freight was $4 million.",
    "Our revolving credit line is $50 million. Backlog was $3,862.",
    Heading("Forge Works"),
    "Net sales decreased 2% to $300 million.",
    Heading("Liquidity and Capital Resources"),
    "Operating cash flow rose to $80 million. We expect 2024 capital expenditures of $30 million.",
    "Estimated amortization for 2024 is $6 million.",
    Heading("2022 Compared with 2021"),
    "Interest expense fell to $3 million.",
]
NOTES = [
    Heading("Item 8. Financial Statements and Supplementary Data"),
    Heading("Notes to Consolidated Financial Statements"),
    "(Dollars in thousands, except per share amounts)",
    "Advertising was $812, $790 and $655 in 2023, 2022 and 2021. Options were granted at $12.50.",
    "Unfilled orders were $3,862.",
]


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    folder = tmp_path_factory.mktemp("sentences")
    write_pdf(folder / "acme.pdf", [[*cover("Acme Anvil Corp", 2023), COUNTS], DISCUSSION, NOTES])
    with engine_with(folder) as engine:
        yield engine.store.view()


@pytest.fixture(scope="module")
def facts(corpus):
    found = facts_in_sentences(corpus, corpus.filings[0].sha256)
    return {fact.cell.printed: fact for fact in found}


def test_a_fact_is_led_by_its_sentence(facts):
    fact = facts["$900 million"]
    assert (fact.table.page, fact.table.lead) == (2, "Net sales increased 5% to $900 million.")
    assert (fact.cell.label, fact.cell.amount, fact.cell.measure) == ("Net sales", 9e8, "level")


def test_a_segments_sentence_is_not_the_companys(facts):
    members = [facts[f"${n} million"].cell.members for n in (900, 300, 80)]
    assert members == [(), ("Forge Works",), ()]


def test_a_period_comes_from_the_paragraph_or_the_annual_discussion(facts):
    periods = [str(facts[f"${n} million"].cell.period) for n in (4, 900, 50)]
    assert periods == ["FY2022", "FY2023", "None"]


def test_guidance_is_marked(facts):
    cell = facts["$30 million"].cell
    assert (cell.basis, str(cell.period)) == (("guidance",), "FY2024")


def test_an_estimate_for_a_later_year_is_guidance(facts):
    assert facts["$6 million"].cell.basis == ("guidance",)


def test_a_heading_that_begins_with_its_year_dates_what_follows(facts):
    assert str(facts["$3 million"].cell.period) == "FY2022"


def test_the_notes_scale_holds_for_amounts_but_not_for_prices(facts):
    assert [facts[printed].cell.amount for printed in ("$812", "$12.50")] == [812_000, 12.5]


def test_the_cover_gives_each_class_once(corpus, facts):
    (table,) = without_sentence_tables(corpus.tables(corpus.filings[0].sha256))
    assert [(cell.members, cell.amount) for cell in table.cells] == [
        (("Class A",), 31_618_562),
        (("Class B",), 850_000),
    ]
    assert not any("31,618,562" in printed for printed in facts)


def test_a_sentence_that_an_earlier_release_stored_as_a_table_is_dropped(facts):
    table = facts["$900 million"].table
    assert without_sentence_tables([replace(table, title=""), table]) == (table,)


def test_a_text_that_never_writes_a_scale_takes_that_of_the_statements_in_doubt(tmp_path):
    told = [Heading("Item 7. Discussion"), *(f"Cost {n} was $4{n}5 in 2023." for n in range(9))]
    rows = [["Net sales", 900, 800], ["Cost of sales", 500, 450], ["Net income", 400, 350]]
    income = statement("Consolidated Statements of Income", (2023, 2022), rows)
    write_filing(tmp_path / "acme.pdf", [told, income])
    with engine_with(tmp_path) as engine:
        view = engine.store.view()
        fact = facts_in_sentences(view, view.filings[0].sha256)[0]
    assert (fact.cell.amount, bool(fact.table.doubt)) == (405e6, True)


def test_a_figure_that_is_repeated_has_the_scale_that_a_note_gives_it_elsewhere(corpus):
    found = facts_in_sentences(corpus, corpus.filings[0].sha256)
    assert [fact.cell.amount for fact in found if fact.cell.printed == "$3,862"] == [3_862_000] * 2
