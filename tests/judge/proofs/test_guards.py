"""Each case passes only while one small rule of the judge is on. Its id names the rule."""

import pytest

from tests.judge.proofs.test_figures import judge
from tests.support.filings import Heading, write_html_filing
from tests.support.models import Fixed, require_models
from tests.support.small_store import engine_with
from tests.support.statements import BALANCE, CASH_FLOW, INCOME, note, statements

_BALANCE = [*BALANCE[:6], ["Long-term operating lease liabilities", 519, 419], *BALANCE[6:]]
_PAGES = [
    [
        Heading("Item 7. Management's Discussion and Analysis"),
        "As of December 31, 2023, $11.7 million of the $15.0 million authorization remained.",
        "We expect our tolling rate to be 19.5% in 2024.",
        "In 2023, we did not count depreciation toward savings of $36 million.",
        "In 2023, we paid $41 million for dredging and $27 million in berth fees.",
        "Pilots cost $83 million in 2023.",
        "Rent rose in 2023. This was due to new depots.",
        "Our Chief Risk Officer is Ann Lee.",
        "In 2023, we opened a yard. We hired 10 pilots.",
        *note("Other measures were as follows", ["Free cash flow", 3409, 2817],
              ["Impairment of mooring rights", 58, 12], ["Cost of tolling revenue", 612, 580]),
        *note("Other costs were as follows", ["Shipping:"], [" Overseas", 171, 166],
              [" Home", 182, 181]),
    ],
    *statements(INCOME, _BALANCE, CASH_FLOW),
    [
        Heading("Note 2. Other"),
        "We hold 63 patents.",
        *note("The balances of the Harbor venture were as follows", ["Inventories", 18, 13],
              ["Total assets", 328, 407]),
        *note("The result is reconciled as follows", ["Segment operating income", 6102, 5200],
              ["Corporate costs", -593, -584]),
        *note("Deferred taxes were as follows", ["Foreign deferred tax assets", 282, 157],
              ["Gross deferred tax assets", 1321, 805], ["Total deferred tax assets", 1160, 650],
              ["Net deferred tax assets", 1009, 561]),
        Heading("Note 3. Commitments"),
        *note("As of December 31, 2023, our obligations were as follows",
              ["Interest payments", 139, 1974, 2113], ["Purchase commitments", 50, 90, 140],
              head=["", "2024", "Thereafter", "Total"]),
        *note("The following derivatives were outstanding at December 31, 2023",
              ["Euro forwards", 518, 185, 703], ["Peso forwards", 65, 8, 73],
              ["Total forward contracts", 583, 193, 776],
              head=["", "Designated", "Undesignated", "Total"]),
    ],
]  # fmt: skip


@pytest.fixture(scope="module")
def engine(tmp_path_factory):
    folder = tmp_path_factory.mktemp("guards")
    write_html_filing(folder / "2023.html", _PAGES)
    write_html_filing(folder / "2021.html", [["We had 90 depots."]], year=2021)
    with engine_with(folder) as engine:
        yield engine


NOT_SUPPORTED = {
    "is_only_a_whole": "At December 31, 2023, $15.0 million of authorization remained.",
    "_may_be": "Acme has reported a tolling rate of 19.5% in 2024.",
    "_is_denied": "Acme's savings were $36 million in 2023.",
    "names_a_neighbour": "Acme's berth dredging took $41 million in 2023.",
    "_leans_on_context": "Acme's net sales rose in 2023. This was due to new depots.",
    "_is_a_part": "Acme's shipping costs were $171 million in 2023.",
    "is_other_class": "Acme's tolling revenue was $612 million in 2023.",
    "is_never_gaap": "Acme's non-GAAP net income was $4,407 million in 2023.",
    "_lacks_head": "Acme's mooring rights were $58 million in 2023.",
    "_is_one_term": "Acme's operating lease liabilities were $519 million at the end of 2023.",
    "other_member": "Acme's interest payments were $1,974 million at the end of 2023.",
    "_is_one_column": "Acme's euro forwards were $518 million in 2023.",
    "_rival": "Acme's deferred tax assets were $282 million in 2023.",
}
CONTRADICTED = {
    "_stands_in_for_the_whole": "Acme's operating income was $6,102 million in 2023.",
    "is_overruled": "Acme's total assets were $328 million at the end of 2023.",
    "_along_its_row": "Acme's net margin fell to 35.2% in 2023.",
}
NOT_CONTRADICTED = {
    "is_dated": (None, "Acme's net income was $2,950 million."),
    "printed.is_dated": (None, "Acme hired 12 pilots in 2023."),
    "has_conventions": (None, "Acme's return on assets was 30.1% in 2023."),
    "unit_agrees": (None, "Acme's net income was 4,407% in 2023."),
    "_unless_told": (None, "Acme's cost of pilots fell to $83 million in 2023."),
    "_other_words": (None, "Acme has a Harbor venture. Total assets were $328 million in 2023."),
    "_is_offered": ("What was Acme's net income in 2023?",
                    "North Harbor Dues came to $77 million."),
    "is_from_rounded_rates": ("How much did Acme's operating margin expand in 2023?",
                              "Operating margin widened by 2.1 percentage points to 44.0%."),
}  # fmt: skip
SUPPORTED = {
    "_opens_a_phrase": (None, "Separately, rent rose in 2023."),
    "_is_spelt_out": ("Who is Acme's CRO?", "Its Chief Risk Officer is Ann Lee."),
    "is_cut_short": (None, "Acme's net margin in 2023 = 4,407 / 12,513 = 0.3521."),
    "is_never_gaap": (None, "Acme's non-GAAP free cash flow was $3,409 million in 2023."),
    "_is_filed_for": ("How many patents did Acme hold in 2023?", "Acme holds 63 patents."),
    "_with_words_after": (None, "In 2023, Acme's net sales of $12,513 million less $7,004 million "
                                "of cost of sales leaves $5,509 million."),
    "_is_whole_without_head": (None, "Acme's taxes were $1,102 million in 2023."),
    "head_of": (None, "Acme ended 2023 with $1,901 million of cash."),
    "_said": (None, "Acme has a Harbor venture. Its total assets were $328 million in 2023."),
    "_lacks_head": (None, "Acme's mooring rights impairment was $58 million in 2023."),
    "_is_one_column": (None, "Acme's interest payments were $2,113 million at the end of 2023."),
}  # fmt: skip


@pytest.mark.parametrize("rule", NOT_SUPPORTED)
def test_what_would_pass_without_the_rule(engine, rule):
    assert judge(engine, NOT_SUPPORTED[rule], Fixed(1.0)).verdict != "supported"


@pytest.mark.parametrize("rule", CONTRADICTED)
def test_what_would_not_be_called_wrong_without_the_rule(engine, rule):
    assert judge(engine, CONTRADICTED[rule], Fixed(1.0)).verdict == "contradicted"


@pytest.mark.parametrize("rule", NOT_CONTRADICTED)
def test_what_would_be_decided_without_the_rule(engine, rule):
    question, text = NOT_CONTRADICTED[rule]
    assert judge(engine, text, Fixed(0.0), question).verdict == "unverifiable"


@pytest.mark.parametrize("rule", SUPPORTED)
def test_what_would_be_left_unproved_without_the_rule(engine, rule):
    question, text = SUPPORTED[rule]
    judgement = judge(engine, text, Fixed(1.0), question)
    assert judgement.claims[-1].status in ("printed", "derived", "entailed"), judgement.findings
    assert question is None or judgement.verdict == "supported", judgement.findings


def test_a_margin_that_went_the_other_way_is_not_named_by_its_numerator(engine):
    (finding,) = judge(engine, CONTRADICTED["_along_its_row"], Fixed(1.0)).findings
    assert "but it went from 33.5% to 35.2%" in finding.message


def test_the_reranker_knows_an_answer_in_other_words(engine):
    asked, text = "How many inventions does Acme protect?", "Acme holds 63 patents."
    assert engine.verify(asked, text).verdict == "unverifiable"
    require_models()
    assert engine.variant(rerank=True).verify(asked, text).verdict == "supported"
