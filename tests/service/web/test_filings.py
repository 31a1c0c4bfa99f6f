import re

import pytest
from openpyxl import load_workbook
from playwright.sync_api import expect

from tests.support.browsing import MARKUP, ask, downloaded, go, highlighted, overflows, pick
from tests.support.edgar import inline_filing, table
from tests.support.models import require_models
from tests.support.service import ACME_REVENUE, REVENUE, acme_filing

YEARS = range(2023, 2016, -1)


@pytest.fixture
def with_html(own_engine, tmp_path):
    """With an HTML 10-K whose statement is wider than a phone."""
    lines = {"Net sales": 1200, "Cost of sales": 900, "Gross profit": 300, "Net income": 100}
    rows = [[name, *(f"{size - 10 * age:,}" for age in range(7))] for name, size in lines.items()]
    title = "<div>CONSOLIDATED STATEMENTS OF INCOME</div><div>(In millions)</div>"
    next_page = '<div style="page-break-before:always">Notes</div>'
    body = f"{title}{table(['', *map(str, YEARS)], *rows)}{next_page}"
    (tmp_path / "acme.htm").write_text(inline_filing(body))
    own_engine.ingest([tmp_path / "acme.htm"], vectors=False)
    return own_engine


def test_an_html_filings_table_is_drawn_with_the_right_cell_marked(visit, with_html):
    page, mark = visit("#verify", with_html, width=360), "#viewer td mark.current"
    page.get_by_label("The question").fill("What were Acme Anvil's net sales in FY2018?")
    page.get_by_label("The answer or memo").fill("Net sales were $1,200 million in FY2018.")
    page.get_by_role("button", name="Verify", exact=True).click()
    page.locator(".answer .figure.bad").click()
    expect(page.locator(mark)).to_have_text("1,150")
    for shown in (
        page.locator(mark),
        *(page.locator("#viewer th", has_text=t) for t in ("2018", "Net sales")),
    ):
        expect(shown).to_be_in_viewport(ratio=0.9)
    page.get_by_label("Next page").click()
    expect(page.locator("#viewer-sheet")).to_have_text("Notes")
    page.get_by_label("Previous page").click()
    expect(page.locator(mark)).to_have_text("1,150")


def test_a_quote_opens_its_source_until_the_filing_is_removed(visit, firm):
    page = visit(engine=firm)
    acme = ask(page, ACME_REVENUE)
    nonesuch = ask(page, REVENUE)
    nonesuch.get_by_text("1 source").click()
    nonesuch.locator("blockquote").click()
    expect(page.locator(".page mark.current")).to_be_visible()
    firm.remove(next(f.sha256 for f in firm.corpus().filings if f.name == "acme.pdf"))
    acme.locator(".figure.final").click()
    expect(page.locator("#viewer-sheet")).to_contain_text("has been removed")
    expect(page.locator("#viewer-title")).to_contain_text("Acme Anvil")
    expect(page.locator("#viewer-download")).to_be_hidden()


def test_filings_are_uploaded_corrected_moved_and_removed(visit, firm, tmp_path):
    page = visit("#filings", firm)
    content = acme_filing(tmp_path / "a.pdf", prose=MARKUP).read_bytes()
    pick(page.locator("#upload-form [type=file]"), {"empty.pdf": b"", "a&amp;b.pdf": content})
    page.get_by_label("Into the collection").fill("drafts")
    page.get_by_role("button", name="Add 2 files").click()
    expect(page.locator("#uploads li")).to_contain_text(["is empty", "Added to drafts: Acme"])
    page.get_by_label("Find a filing").fill("drafts 10k")
    row = page.locator("#filing-list tbody tr")
    expect(row).to_contain_text("is also held as acme.pdf")
    page.get_by_role("button", name="a&amp;b.pdf").click()
    expect(page.locator(".page img")).to_be_visible()
    page.get_by_role("button", name="Text", exact=True).click()
    page.get_by_label("Next page").click()
    expect(page.locator("#viewer .drawn")).to_contain_text(MARKUP)

    row.get_by_label("Edit").click()
    page.locator("#filing-form").get_by_label("Company").fill("Johnson & Johnson")
    page.get_by_label("Move to").fill("health")
    page.get_by_role("button", name="Save").click()
    expect(page.locator("#filing-dialog")).to_be_hidden()
    page.get_by_label("Find a filing").fill("Johnson and Johnson")
    expect(row).to_contain_text("health")
    assert {"correct", "move"} <= {record.get("request_kind") for record in firm.audit.records()}

    warnings = []
    page.once("dialog", lambda dialog: (warnings.append(dialog.message), dialog.accept()))
    row.get_by_label("Remove").click()
    expect(page.locator("#filing-list")).to_have_text("0 filings")
    assert "every collection that holds it: health" in warnings[0]


def test_a_reload_warns_of_waiting_files_and_then_names_them(visit):
    page, warnings = visit("#filings"), []
    page.get_by_label("Into the collection").click()
    pick(page.locator("#upload-form [type=file]"), {"waiting.pdf": b"%PDF"})
    page.once("dialog", lambda dialog: (warnings.append(dialog.type), dialog.accept()))
    page.reload()
    expect(page.locator("#uploads li")).to_contain_text(re.compile("waiting.pdf.*Choose it again"))
    assert warnings == ["beforeunload"]


def test_an_upload_is_embedded_and_says_so_meanwhile(visit, own_engine, tmp_path):
    require_models()
    engine = own_engine.variant(dense=True)
    page = visit("#filings", engine)
    pick(
        page.locator("#upload-form [type=file]"),
        {"a.pdf": acme_filing(tmp_path / "a.pdf").read_bytes()},
    )
    page.evaluate("""() => new MutationObserver((changes) => changes.forEach(
        ({ addedNodes }) => addedNodes.forEach((node) => (window.said += node.textContent))
    )).observe(uploads, { childList: true, subtree: true })""")
    page.get_by_role("button", name="Add 1 file").click()
    expect(page.locator("#uploads li")).to_contain_text("Added to default", timeout=300_000)
    assert "Indexing it by meaning" in page.evaluate("window.said")
    assert [engine.corpus().filing(sha).name for sha in engine.corpus().embedded()] == ["a.pdf"]


def test_a_company_has_its_gaps_its_statements_and_its_changes(visit, two_companies):
    page = visit("#filings", width=360)
    page.get_by_role("link", name="Nonesuch Kites").first.click()
    income = page.locator("#statements .grid").first
    income.get_by_role("button", name="1,755").click()
    expect(page.locator("#viewer-cell")).to_contain_text("Net sales")
    page.get_by_label("Close the filing").click()
    page.locator("#statements-form").get_by_label("From").fill("2023")
    page.get_by_role("button", name="Show", exact=True).click()
    expect(income.locator("thead th")).to_have_text(["FY2023", "FY2024"])
    book = load_workbook(downloaded(page, page.get_by_text("Download the workbook")))

    page.get_by_role("button", name="Compare").click()
    expect(page.locator("#changes > .sides").first).to_contain_text(re.compile("FY2023.*FY2024"))
    assert not overflows(page)
    page.locator("#changes .card").first.get_by_role("button").first.click()
    expect(page.locator(".page img")).to_be_visible()
    page.get_by_label("Close the filing").click()

    go(page, "Filings")
    page.get_by_role("link", name="Acme Anvil").first.click()
    expect(page.locator("#company-filings .note")).to_contain_text("Q1 FY2025 10-Q")

    link = book.active["C5"].hyperlink
    page.goto(f"{link.target}#{link.location}")
    assert "Net sales" in highlighted(page, two_companies)
