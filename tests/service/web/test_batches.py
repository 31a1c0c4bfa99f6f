import re

from openpyxl import Workbook, load_workbook
from playwright.sync_api import expect

from lazarus.service.review import ReviewQueue
from tests.support.browsing import MARKUP, downloaded, go
from tests.support.service import REVENUE
from tests.support.spreadsheets import saved_by_libreoffice


def test_a_batch_outlasts_a_lost_connection_a_later_mistake_and_a_reload(visit):
    page = visit("#batch")
    page.route("**/v1/batches/*offset*", lambda route: route.abort(), times=1)
    page.get_by_label("Companies").fill("Nonesuch, Acme Anvil\n")
    page.get_by_label("Metrics").fill("revenue")
    page.get_by_label("Periods").fill("2023-2024")
    page.get_by_text("Run batch").click()
    expect(page).to_have_url(re.compile("#batch/[0-9a-f]{32}$"))
    tally = page.locator("#batch-result strong")
    expect(tally).to_have_text("4 of 4 answers verified")
    page.get_by_label("Periods").fill("someday")
    page.get_by_text("Run batch").click()
    expect(page.locator(".problem")).to_contain_text("'someday' is unclear")
    expect(tally).to_be_visible()
    page.reload()
    link = load_workbook(downloaded(page, page.get_by_text("Download xlsx")))["Grid"]["C3"]
    assert link.value == 1_755_000_000
    page.goto(link.hyperlink.target)
    expect(page.locator("#answer-result .question")).to_have_text(REVENUE)
    expect(page.locator("#viewer-cell")).to_contain_text("1,755")


def test_pasted_cells_are_a_sheet_whose_own_columns_stay_text(visit):
    page = visit("#batch")
    page.get_by_label("Whole questions").fill(
        f"Who\tTicker\tMetric\tYear\n{MARKUP}\tANVL\trevenue\t2024"
    )
    page.get_by_text("Run batch").click()
    cells = page.locator("#batch-result tbody td")
    expect(cells).to_contain_text(
        ["in FY2024?", MARKUP, "ANVL", "2024", "Verified", "$900 million"]
    )


def test_a_batch_can_be_stopped(visit, firm, monkeypatch):
    monkeypatch.setattr("lazarus.store.batches.Batches.claim", lambda *_: None)  # a busy service
    page = visit("#batch", firm)
    page.get_by_label("Whole questions").fill(REVENUE)
    page.get_by_text("Run batch").click()
    expect(page.locator("#batch-result tbody")).to_contain_text("Waiting")
    page.get_by_role("button", name="Stop").click()
    expect(page.locator("#batch-result tbody")).to_contain_text("stopped before this question")


def test_an_uploaded_workbook_shows_its_reviews_and_is_in_the_history(
    visit, shared_server, tmp_path
):
    book = Workbook()
    for row in (["Company", "Metric", "Year"], ["Nonesuch", "cash", 2015]):
        book.active.append(row)
    saved = saved_by_libreoffice(book, tmp_path / "old.xlsx")
    page = visit("#batch")
    page.get_by_label("Upload xlsx or CSV").set_input_files(saved)
    expect(page.locator("#batch-result strong")).to_have_text("0 of 1 answer verified")
    queue = ReviewQueue(shared_server.replica.engine)
    queue.decide(queue.page().reviews[0].id, "correct", "$7 million")
    go(page, "History")
    page.get_by_role("link", name="old.xlsx").click()
    expect(page.locator("#batch-result tbody")).to_contain_text("Corrected by local: $7 million")
