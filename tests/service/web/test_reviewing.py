import json

from playwright.sync_api import expect

from lazarus.service.access import create_key
from lazarus.service.review import ReviewQueue
from lazarus.values.caller import Caller
from tests.support.browsing import MARKUP, downloaded, go
from tests.support.service import UNANSWERABLE, VAGUE


def test_a_reviewer_gives_a_key_and_corrects_an_answer(visit, firm):
    firm.ask(f"{UNANSWERABLE} {MARKUP}", caller=Caller("rita", "reader", frozenset(["default"])))
    key = create_key(firm, "rita", "reviewer")
    page = visit("#review", firm)
    page.get_by_label("API key").press("Escape")
    page.get_by_role("button", name="Sign in").click()
    for attempt in ("lz_wrong", key):
        page.get_by_label("API key").fill(attempt)
        page.keyboard.press("Enter")
        if attempt != key:
            expect(page.locator("#key-problem")).to_have_text("The key is unknown or revoked.")
    expect(page.locator("#pending")).to_have_text("1")
    page.get_by_text(MARKUP).first.click()
    expect(page.get_by_text("rita could see only default")).to_be_visible()
    page.get_by_role("button", name="Correct", exact=True).click()
    expect(page.locator(".review .problem")).to_contain_text("give the right one")

    page.get_by_label("The right answer").fill("$900 million")
    page.get_by_role("link", name="Audit record").click()
    expect(page.locator("#answer-result .result")).to_be_visible()
    with page.expect_response("**/v1/reviews?limit=0"):
        page.go_back()
    expect(page.get_by_label("The right answer")).to_have_value("$900 million")
    page.get_by_role("button", name="Correct", exact=True).click()
    expect(page.locator(".review > summary")).to_contain_text("Corrected by rita")
    expect(page.locator("#pending")).to_be_empty()
    page.get_by_text("Learn from this correction").click()
    expect(page.locator(".lesson")).to_contain_text("Nothing was learned.")
    assert (
        json.load(downloaded(page, page.get_by_text("Export corrections")))["answer"]
        == "$900 million"
    )

    go(page, "History")
    expect(page.locator(".entries")).to_contain_text("Corrected by rita: $900 million")
    page.locator(".entries a").click()
    expect(page.locator("#answer-result .decision")).to_contain_text("Corrected by rita")
    expect(page.locator("main img, main b")).to_have_count(0)
    go(page, "Filings")
    expect(page.locator("#upload-form")).to_be_hidden()
    page.get_by_text("Sign out").click()
    expect(page.get_by_label("API key")).to_be_visible()


def test_the_queue_is_paged_filtered_and_searched_and_says_who_decided_first(visit, shared_server):
    engine = shared_server.replica.engine
    doubtful = engine.ask(VAGUE)
    for year in range(1990, 2011):
        engine.ask(f"What was Nonesuch's revenue in FY{year}?")
    page, items = visit("#review"), ".review > summary .question"
    page.get_by_role("button", name="Older").click()
    expect(page.locator(items)).to_have_count(2)
    page.get_by_role("button", name="Newer").click()
    expect(page.locator(items)).to_have_count(20)
    page.get_by_role("button", name="Unverified 1").click()
    expect(page.locator(items)).to_have_count(1)

    page.locator(items).click()
    ReviewQueue(engine, Caller("rita", "reviewer")).decide(doubtful.id, "reject")
    page.get_by_role("button", name="Approve", exact=True).click()
    expect(page.locator(".review")).to_contain_text("rita decided first")
    expect(page.locator(".review > summary")).to_contain_text("Rejected by rita")
    page.get_by_role("button", name="All").click()
    page.locator("#review-form").get_by_label("Search").fill("fy1995")
    expect(page.locator(items)).to_have_text(["What was Nonesuch's revenue in FY1995?"])
