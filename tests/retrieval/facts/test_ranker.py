import pytest

from lazarus.analyst.choosing.rows import CLEAR
from lazarus.finance.catalogue import built_in_catalogue
from lazarus.retrieval.facts.ranker import FactRanker


@pytest.fixture
def rank(two_companies):
    corpus = two_companies.corpus()
    filings = [f for f in corpus.filings if f.company.startswith("Acme") and f.form == "10-K"]

    def ranked(phrase, relevance=None):
        return FactRanker(built_in_catalogue(), relevance).rank(phrase, filings, corpus)

    return ranked


@pytest.mark.parametrize(
    ("phrase", "label"),
    [
        ("royalty commitments total", "Royalty commitments"),
        ("valuaton allowance", "Valuation allowance"),
        ("DTA total", "Total deferred tax assets"),
        ("Europe sales", "Europe"),
        ("capex", "Purchases of property and equipment"),
    ],
)
def test_typos_abbreviations_and_synonyms_find_the_row(rank, phrase, label):
    assert rank(phrase)[0].fact.cell.label == label


def test_confidences_leave_room_for_none_of_the_rows(rank):
    found = rank("submarine revenue")
    assert found[0].missing == ("submarine",)
    assert found[0].confidence < CLEAR < rank("Magnets revenue")[0].confidence


def test_the_reranker_moves_the_confidence(rank):
    def favouring(word):
        return lambda _, texts: [10.0 if word in text else -10.0 for text in texts]

    def confidence(word):
        found = rank("obligations and commitments", favouring(word))
        return max(each.confidence for each in found if "Royalty" in each.fact.cell.label)

    assert confidence("Royalty") > 2 * confidence("Purchase")
