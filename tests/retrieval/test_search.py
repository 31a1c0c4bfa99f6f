import pytest

from lazarus.retrieval.dense.vectors import embed_missing
from tests.support.models import require_models


def places(result):
    return [(hit.document, hit.page) for hit in result.results]


NONESUCH_2023, NONESUCH_2024 = (f"Nonesuch Kites, Inc. FY{year} 10-K" for year in (2023, 2024))
ACME = "Acme Anvil Corp FY2024 10-K"


@pytest.mark.parametrize(
    ("question", "route", "first"),
    [
        ("Nonesuch capex in FY2023", "lookup", (NONESUCH_2023, 7)),
        ("Why did Nonesuch's gross margin rise in 2024?", "open", (NONESUCH_2024, 3)),
        ("What could halt Nonesuch's production? (2023 10-K)", "open", (NONESUCH_2023, 2)),
        ("Compare Acme's and Nonesuch's total assets in 2024", "comparison", (ACME, 3)),
    ],
)
def test_the_route_leads_to_the_page(two_companies, question, route, first):
    result = two_companies.search(question)
    assert (result.route, places(result)[0]) == (route, first)


def test_each_operand_and_company_gets_a_query_and_a_page(two_companies):
    result = two_companies.search("Return on assets of Acme and Nonesuch in 2024", k=6)
    wanted = {(ACME, 2), (ACME, 3), (NONESUCH_2024, 5), (NONESUCH_2024, 6)}
    assert wanted <= set(places(result))
    assert sum(q.endswith(("net income", "total assets")) for q in result.queries) == 4


def test_a_year_with_no_filing_is_found_in_a_later_ones_column(two_companies):
    assert places(two_companies.search("Nonesuch net income in 2021"))[0] == (NONESUCH_2023, 5)


def test_a_missing_company_is_named_and_never_replaced(two_companies):
    result = two_companies.search("What was Globex's revenue in 2024?")
    assert (result.results, result.missing) == ((), ("Globex",))


def test_a_table_passage_keeps_its_title_headings_and_scale(two_companies):
    hit = two_companies.search("Acme valuation allowance 2024").results[0]
    assert hit.kind == "table"
    for words in ("Income Taxes", "in millions", "2024", "Valuation allowance"):
        assert words in f"{hit.heading} {hit.text}"


def test_without_vectors_or_models_it_searches_by_words_and_says_so(engine, tmp_path):
    result = engine.variant(dense=True, rerank=True, models_dir=tmp_path).search(
        "What could halt Nonesuch's production?"
    )
    assert result.results[0].page == 2
    assert "no vectors yet" in result.notes[0]
    assert "not reranked" in result.notes[1]


def test_the_dense_path_finds_a_page_that_shares_no_word_with_the_question(own_engine):
    require_models()
    engine = own_engine.variant(dense=True, sparse=False)
    embed_missing(engine.store, engine.wiring.embedder, engine.settings)
    best = engine.search("Would storms or drizzle hurt Nonesuch?").results[0]
    assert "depends on the weather" in best.text
