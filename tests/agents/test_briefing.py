"""What a capable model is shown."""

from decimal import Decimal

import pytest

from lazarus.agents.briefing.facts import FactFinder
from lazarus.agents.briefing.layout import Layout, amount_in_words
from lazarus.agents.briefing.passages import completed, for_a_retry, narrowed
from lazarus.agents.briefing.sheet import EvidenceSheet
from lazarus.values.facts import Cell
from lazarus.values.search import Hit


def hit_on(corpus, words, text=None):
    filing = max(corpus.filings, key=lambda one: one.fiscal_year)
    page = next(page for page in corpus.pages(filing.sha256) if words in page.text)
    return Hit(sha256=filing.sha256, document="", page=page.number, text=text or words, score=1)


@pytest.mark.parametrize("is_lead", [True, False])
def test_a_table_is_shown_whole_from_its_lead_or_from_a_row_without_its_name(engine, is_lead):
    corpus = engine.corpus()
    lead = "Net sales and operating income by segment were as follows (in millions):"
    hit = hit_on(corpus, lead) if is_lead else hit_on(corpus, lead, "1,755 1,560 1,420")
    layout = Layout(EvidenceSheet(), corpus)
    rows = layout.passage_with_facts(hit, set())["tables"][0]["rows"]
    row = next(row for row in rows if "Windsocks" in row)
    name, printed = row.split(" | ")[1].split("=")
    cell = layout.sheet.entries[name].fact.cell
    assert (cell.label, cell.printed) == ("Windsocks", printed)


def found_for(engine, question, rows):
    analyst, corpus = engine.wiring.analyst(), engine.corpus()
    found = FactFinder(analyst).find(analyst.read(question, corpus), corpus, rows)
    return [entry.amount / 10**6 for entry in found]


def test_the_operands_of_the_askers_own_formula_come_first_and_only_once(engine):
    question = "What was Nonesuch's capex in 2024 divided by its net sales in 2022?"
    amounts = found_for(engine, question, 8)
    assert amounts[:2] == [128, 1420]
    assert amounts.count(1420) == 1


@pytest.mark.parametrize(
    ("printed", "unit", "shown"),
    [("16,105,005", "count", "16,105,005"), ("3.0", "percent", "3.0%")],
)
def test_a_figure_is_shown_as_finely_as_it_is_printed(printed, unit, shown):
    amount = Decimal(printed.replace(",", "")).normalize()
    assert amount_in_words(amount, Cell(0, 0, "", (), "", amount, unit, 1, printed)) == shown


def test_a_heading_is_given_the_text_under_it(engine):
    heading = hit_on(engine.corpus(), "Note 2. Segment Information")
    assert "by segment were as follows" in completed(heading, engine.corpus()).text


def test_a_passage_that_is_too_long_is_cut_around_the_asked_words():
    filler = "Sales were steady. " * 50
    text = f"{filler}The tax benefit came from a release. It will not recur.\n{filler}"
    hit = Hit(sha256="a", document="", page=1, text=text, score=1)
    shown = narrowed(hit, "Why was there a tax benefit on sales?", 100).text
    assert "The tax benefit came from a release." in shown
    assert len(shown) <= 100


def test_a_retry_keeps_what_was_used_and_adds_only_what_is_on_topic():
    texts = [
        "Kite sales rose.",
        "Kite sales table.",
        "Forward-looking statements.",
        "Kite sales fell.",
    ]
    old, used, boilerplate, new = (
        Hit(sha256="a", document="", page=page, text=text, score=1)
        for page, text in enumerate(texts)
    )
    chosen = for_a_retry([old, used], [boilerplate, new], {("a", 1)}, "What were the kite sales?")
    assert chosen == [used, old, new]
