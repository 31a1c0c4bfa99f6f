import io
import json
import re
import threading
from pathlib import Path

import pypdfium2
from openpyxl import load_workbook
from playwright.sync_api import expect

from lazarus.service.access import create_key
from tests.support.endpoint import scripted
from tests.support.service import MARGIN, REVENUE, UNANSWERABLE, acme_filing

MARKUP = "<img src=x onerror=alert(1)><b>bold</b>"


def ask(page, question):
    expect(page.get_by_label("Question", exact=True)).to_be_focused()
    page.keyboard.insert_text(question)
    page.keyboard.press("Enter")


def tab_to(page, locator):
    for _ in range(30):
        page.keyboard.press("Tab")
        if locator.evaluate("element => element === document.activeElement"):
            return
    raise AssertionError("The keyboard does not reach it.")


def highlighted(page, engine, name="nonesuch-2024-10k.pdf"):
    """The words of the PDF itself that lie under the highlight on the screen."""
    mark, image = page.locator(".page mark.current"), page.locator(".page img")
    expect(mark).to_be_in_viewport()
    box, frame = mark.bounding_box(), image.bounding_box()
    corpus = engine.corpus()
    path = corpus.original(next(filing.sha256 for filing in corpus.filings if filing.name == name))
    with pypdfium2.PdfDocument(path) as document:
        sheet = document[int(page.locator("#viewer-page").input_value()) - 1]
        scale = sheet.get_width() / frame["width"]
        left = (box["x"] - frame["x"]) * scale
        top = sheet.get_height() - (box["y"] - frame["y"]) * scale
        area = (left, top - box["height"] * scale, left + box["width"] * scale, top)
        return sheet.get_textpage().get_text_bounded(*area).strip("$ ")


def overflows(page):
    return page.evaluate("document.documentElement.scrollWidth > innerWidth")


def test_by_keyboard_alone_each_figure_opens_its_cell(visit, firm):
    page = visit(firm)
    ask(page, MARGIN)
    expect(page.locator(".result > header .badge")).to_have_text("Verified")
    figure = page.locator(".result table").get_by_role("button", name="$1,755 million")
    tab_to(page, figure)
    page.keyboard.press("Enter")
    assert highlighted(page, firm) == "1,755"
    as_text = page.get_by_role("button", name="Text", exact=True)
    as_text.press("Enter")
    expect(page.locator("#viewer pre mark.current")).to_have_text("1,755")
    as_text.press("Enter")
    page.keyboard.press("Escape")
    expect(page.locator("#viewer")).to_be_hidden()
    expect(figure).to_be_focused()

    page.locator(".answer .figure.final").click()
    expect(page.locator(".page mark")).to_have_count(2)
    page.get_by_text("checks passed").click()
    expect(page.locator(".checks .badge").first).to_have_text("Passed")
    with page.expect_download() as evidence:
        page.get_by_text("Download the evidence").click()
    assert "1,755" in Path(evidence.value.path()).read_text()


def test_attempts_arrive_as_they_are_made_and_say_why_there_was_a_retry(visit, firm):
    release = threading.Event()

    def held_back(_request):
        release.wait(30)
        return {"answer": "Nonesuch's revenue was $1,755 million in FY2024."}

    with scripted({"answer": "Nonesuch's revenue was $1,755 billion in FY2024."}, held_back) as llm:
        page = visit(firm.variant(reasoner="llm", llm_judge=False, **llm.settings))
        ask(page, REVENUE)
        expect(page.locator(".attempts .findings")).to_contain_text("Scale.")
        expect(page.locator(".result")).to_have_count(0)
        release.set()
        expect(page.locator(".result .attempts strong").first).to_have_text("Attempt 1: retried")
        expect(page.locator(".result .answer")).to_contain_text("$1,755 million")


def test_on_a_phone_a_pasted_answer_is_checked_and_repaired(visit, firm):
    page = visit(firm, "#verify", width=360)
    page.get_by_label("The question").fill(REVENUE)
    # The kite takes two of JavaScript's string units and one of Python's.
    page.get_by_label("The answer").fill("🪁 Revenue was $1,560 million in FY2024.")
    page.get_by_role("button", name="Verify", exact=True).click()
    expect(page.locator(".result > header .badge")).to_have_text("Contradicted")
    expect(page.locator(".answer .figure.bad")).to_have_text("$1,560 million", use_inner_text=True)
    page.get_by_role("button", name="Verify and repair").click()
    expect(page.locator("#verify-result > .note")).to_contain_text("this replaces it")
    page.locator(".answer .figure.final").click()
    assert highlighted(page, firm) == "1,755"
    assert page.locator("#viewer").bounding_box()["width"] == 360
    page.get_by_label("Close the filing").click()
    assert not overflows(page)
    for view in ("Ask", "Batch", "Filings", "Review"):
        page.get_by_role("navigation").get_by_role("link", name=view).click()
        expect(page).to_have_title(re.compile(f"^{view}"))
        assert not overflows(page)


def test_filings_are_uploaded_browsed_and_removed_and_their_text_stays_text(visit, firm, tmp_path):
    page = visit(firm, "#filings")
    content = acme_filing(tmp_path / "a.pdf", prose=MARKUP).read_bytes()
    files = [("empty.pdf", b""), ("a&amp;b.pdf", content)]
    page.locator("[type=file]").set_input_files(
        [{"name": name, "mimeType": "application/pdf", "buffer": data} for name, data in files]
    )
    expect(page.locator("#uploads li")).to_contain_text(["is empty", "Added: Acme Anvil Corp"])
    page.get_by_label("Find a filing").fill("a&amp;b")
    expect(page.locator("#filing-list tbody tr")).to_have_count(1)
    page.get_by_role("button", name="Acme Anvil Corp", exact=True).click()
    expect(page.locator(".page img")).to_be_visible()
    page.get_by_role("button", name="Text", exact=True).click()
    page.get_by_label("Next page").click()
    expect(page.locator("#viewer pre")).to_contain_text(MARKUP)
    page.once("dialog", lambda dialog: dialog.accept())
    page.get_by_label("Remove Acme").click()
    expect(page.locator("#filing-list")).to_have_text("0 filings")
    assert len(firm.corpus().filings) == 3


def test_a_reviewer_gives_a_key_and_corrects_an_answer(visit, firm):
    answer = firm.ask(f"{UNANSWERABLE} {MARKUP}")
    key = create_key(firm, "rita", "reviewer")
    page = visit(firm, "#review")
    for attempt in ("lz_wrong", key):
        page.get_by_label("API key").fill(attempt)
        page.keyboard.press("Enter")
        if attempt != key:
            expect(page.locator("#key-problem")).to_have_text("The key is unknown or revoked.")
    expect(page.locator("#pending")).to_have_text("1")
    page.get_by_text(MARKUP).first.click()
    page.get_by_role("button", name="Correct", exact=True).click()
    expect(page.locator(".review .problem")).to_contain_text("give the right one")
    page.get_by_label("The right answer").fill("$900 million")
    page.get_by_role("button", name="Correct", exact=True).click()
    expect(page.locator("#pending")).to_be_empty()
    with page.expect_download() as export:
        page.get_by_text("Export corrections").click()
    assert json.loads(Path(export.value.path()).read_text())["answer"] == "$900 million"
    page.get_by_role("link", name=f"Audit record {answer.id[:8]}").click()
    expect(page.locator("#answer-result .decision")).to_contain_text("Corrected by rita")
    expect(page.locator("main img, main b")).to_have_count(0)
    page.get_by_role("link", name="Filings").click()
    expect(page.locator("#upload-form")).to_be_hidden()
    page.get_by_text("Sign out").click()
    expect(page.get_by_label("API key")).to_be_visible()


def test_a_batch_fills_a_table_that_survives_a_reload_and_downloads(visit, firm):
    page = visit(firm, "#batch")
    page.get_by_label("Companies").fill("Nonesuch\nAcme Anvil\n")
    page.get_by_label("Metrics").fill("revenue")
    page.get_by_label("Periods").fill("2024")
    page.get_by_text("Run batch").click()
    expect(page.locator("#batch-result strong")).to_have_text("1 of 2 answers verified")
    page.reload()
    with page.expect_download() as sheet:
        page.get_by_text("Download xlsx").click()
    book = load_workbook(io.BytesIO(Path(sheet.value.path()).read_bytes()))
    assert book["Grid"]["C2"].value == 1_755_000_000
    page.get_by_role("link", name="$1,755 million").click()
    expect(page.locator("#answer-result .question")).to_have_text(REVENUE)


def test_the_api_docs_load_nothing_from_outside(visit, engine):
    expect(visit(engine, "docs").get_by_text("Answer a question.")).to_be_visible()
