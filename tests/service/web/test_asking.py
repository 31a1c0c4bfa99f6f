import csv
import io
import re
import threading

from playwright.sync_api import expect

from tests.support.browsing import MARKUP, ask, downloaded, go, highlighted, overflows, pick, send
from tests.support.endpoint import scripted
from tests.support.service import MARGIN, REVENUE, UNANSWERABLE, VAGUE

MEMO = f"""# Nonesuch {MARKUP}

Nonesuch's **revenue** was $1,755 million in FY2024. Net income was $134 million in FY2024.

| Nonesuch | FY2023 |
|---|---|
| Revenue | $1,560 million |
"""


def tab_back_to(page, locator):
    for _ in range(30):
        page.keyboard.press("Shift+Tab")
        if locator.evaluate("element => element === document.activeElement"):
            return
    raise AssertionError("The keyboard does not reach it.")


def test_by_keyboard_alone_each_figure_opens_its_cell(visit, two_companies):
    page = visit()
    expect(page.get_by_label("Question", exact=True)).to_be_focused()
    expect(ask(page, MARGIN).locator("header .badge")).to_have_text("Verified")
    figure = page.locator(".result table").get_by_role("button", name="$1,755 million")
    tab_back_to(page, figure)
    page.keyboard.press("Enter")
    assert highlighted(page, two_companies) == "1,755"
    as_text = page.get_by_role("button", name="Text", exact=True)
    as_text.press("Enter")
    expect(page.locator("#viewer td mark.current")).to_contain_text("1,755")
    as_text.press("Enter")
    page.keyboard.press("Escape")
    expect(page.locator("#viewer")).to_be_hidden()
    expect(figure).to_be_focused()

    page.locator(".answer .figure.final").click()
    expect(page.locator(".page mark")).to_have_count(2)
    page.get_by_text("checks passed").click()
    expect(page.locator(".checks .badge").first).to_have_text("Passed")
    assert b"1,755" in downloaded(page, page.get_by_text("Download the evidence")).read()


def test_questions_sent_together_are_answered_in_turn_and_outlast_a_reload(visit):
    page, held = visit(), []
    page.route("**/v1/query", lambda route: held.append(route), times=1)
    send(page, REVENUE)
    send(page, "And in FY2023?")
    expect(page.locator("#thread > li").last).to_contain_text("Waiting")
    held[0].continue_()
    for _ in ("as it arrives", "after a reload"):
        expect(page.locator("#thread .question")).to_have_text([REVENUE, "And in FY2023?"])
        expect(page.locator("#thread .final")).to_have_text(["$1,755 million", "$1,560 million"])
        expect(page.locator("#thread > li").last).to_contain_text("Understood as")
        page.reload()
    page.get_by_role("link", name="New conversation").click()
    expect(page.locator("#thread > li")).to_have_count(0)


def test_a_filter_outlasts_a_reload_and_narrows_nothing_once_it_is_cleared(visit):
    page = visit()
    company = page.locator("#ask-form").get_by_label("Company")
    page.get_by_text("Only some filings").click()
    company.fill("Acme Anvil")
    expect(ask(page, "What was revenue in FY2024?").locator(".final")).to_have_text("$900 million")
    page.reload()
    page.get_by_text("Only some filings").click()
    expect(company).to_have_value("Acme Anvil")
    company.clear()
    turn = ask(page, "And Nonesuch?")
    expect(turn.locator(".final")).to_have_text("$1,755 million")
    turn.get_by_role("link", name="Audit record").click()
    expect(page.locator("#answer-result")).to_contain_text("as “And Nonesuch?”")


def test_a_question_that_is_lost_is_asked_again_and_its_quotation_opens_its_page(visit):
    page = visit()
    page.route("**/v1/query", lambda route: route.abort(), times=1)
    send(page, "Why did Nonesuch's net sales increase in FY2024?")
    page.get_by_text("Ask it again").click()
    quotation = page.locator(".answer a.figure").first
    quotation.click()
    expect(page.locator(".page mark.current")).to_be_in_viewport()
    page.get_by_role("button", name="Text", exact=True).click()
    expect(page.locator(".drawn mark").first).to_contain_text(quotation.inner_text()[:20])


def test_an_alternative_is_one_click_away_and_a_doubtful_figure_is_not_green(visit):
    page = visit()
    turn = ask(page, VAGUE)
    expect(turn.locator("header .badge")).to_have_text("Unverified")
    expect(turn.locator(".figure.final.good")).to_have_count(0)
    turn.get_by_text(re.compile(r"^\d attempts?$")).click()
    expect(turn.locator(".attempts > li > strong").last).to_contain_text(": unverified")
    expect(turn.get_by_text("k = ").first).to_be_hidden()
    choice = turn.locator(".choices button").first
    figure = choice.inner_text().rpartition(" · ")[2]
    choice.click()
    expect(page.locator("#thread > li").nth(1).locator(".answer")).to_contain_text(figure)
    page.get_by_text("from now on").click()
    expect(page.locator(".lesson [role=status]")).to_contain_text("Learned.")
    expect(ask(page, VAGUE).locator(".figure.final.good")).to_have_text(figure)


def test_a_series_has_a_chart_and_its_cells_open_and_copy(visit, two_companies):
    page = visit()
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    turn = ask(page, "Show Nonesuch's revenue for each year from 2022 to 2024")
    expect(turn.locator(".bars span")).to_have_count(3)
    turn.locator(".grid").get_by_role("button", name="1,560").click()
    expect(page.locator("#viewer-cell")).to_contain_text(re.compile("Net sales.*2023.*1,560"))
    saved = downloaded(page, turn.get_by_text("Download CSV")).read().decode("utf-8-sig")
    assert list(csv.reader(io.StringIO(saved)))[1][1:4] == [
        "1420000000",
        "1560000000",
        "1755000000",
    ]
    turn.get_by_role("button", name="Copy").click()
    expect(turn.get_by_role("button", name="Copied")).to_be_visible()
    assert "\t1560000000\t" in page.evaluate("navigator.clipboard.readText()")


def test_in_an_export_a_formula_stays_text_and_a_doubtful_figure_is_no_number(visit):
    page = visit()
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    cells = [{"amount": -5, "unit": "usd", "status": s} for s in ("verified", "unverified")]
    table = {"title": "T", "columns": ["@a", "b"], "rows": [{"label": "\t=1+1", "cells": cells}]}
    page.evaluate("async (t) => (await import('/static/parts/export.js')).copyTable(t)", table)
    copied = page.evaluate("navigator.clipboard.readText()")
    assert copied.splitlines() == ["T\t'@a\tb", "'=1+1 (usd)\t-5\tunverified: -5"]


def test_a_refusal_leads_on_and_a_bad_folded_filter_says_so(visit):
    page = visit()
    turn = ask(page, UNANSWERABLE)
    expect(turn.get_by_role("link", name="Add the filing")).to_have_attribute("href", "#filings")
    turn.get_by_text("Reword the question").click()
    expect(page.get_by_label("Question", exact=True)).to_have_value(UNANSWERABLE)
    page.get_by_text("Only some filings").click()
    page.locator("#ask-form").get_by_label("Fiscal year").fill("24")
    page.get_by_text("Only some filings").click()
    page.get_by_role("button", name="Ask", exact=True).click()
    expect(page.locator("#ask-problem")).to_contain_text("Fiscal year:")
    expect(page.locator("#ask-form").get_by_label("Fiscal year")).to_be_visible()


def test_the_notice_that_the_service_is_away_goes_when_it_is_back(visit):
    page = visit()
    expect(page.locator("#welcome .suggestion").first).to_be_visible()
    page.context.set_offline(True)
    go(page, "Filings")
    expect(page.locator("#trouble")).to_have_text("The service cannot be reached.")
    page.context.set_offline(False)
    expect(page.locator("#filing-list")).to_contain_text("4 filings")
    expect(page.locator(".problem")).to_have_count(0)


def test_attempts_arrive_as_they_are_made_and_say_why_there_was_a_retry(visit, firm):
    release = threading.Event()

    def held_back(_request):
        release.wait(60)
        return {"answer": "Nonesuch's revenue was $1,755 million in FY2024."}

    with scripted({"answer": "Nonesuch's revenue was $1,755 billion in FY2024."}, held_back) as llm:
        page = visit(engine=firm.variant(reasoner="llm", llm_judge=False, **llm.settings))
        send(page, REVENUE)
        expect(page.locator(".attempts .findings")).to_contain_text("Scale.")
        expect(page.locator(".result")).to_have_count(0)
        release.set()
        expect(page.locator(".result .attempts strong").first).to_have_text("Attempt 1: retried")
        expect(page.locator(".result .answer")).to_contain_text("$1,755 million")


def test_on_a_phone_a_pasted_answer_is_checked_and_repaired(visit, two_companies):
    page = visit("#verify", width=360)
    page.get_by_label("The question").fill(REVENUE)
    # The kite takes two of JavaScript's string units and one of Python's.
    page.get_by_label("The answer or memo").fill("🪁 Revenue was $1,560 million in FY2024.")
    page.get_by_role("button", name="Verify", exact=True).click()
    expect(page.locator(".result > header .badge")).to_have_text("Contradicted")
    expect(page.locator(".answer .figure.bad")).to_have_text("$1,560 million", use_inner_text=True)
    page.get_by_role("button", name="Verify and repair").click()
    expect(page.locator("#verify-result > .note")).to_contain_text("this replaces it")
    page.locator(".answer .figure.final").click()
    assert highlighted(page, two_companies) == "1,755"
    expect(page.locator("#viewer-cell")).to_contain_text(re.compile("Net sales.*2024"))
    assert page.locator("#viewer").bounding_box()["width"] == 360
    page.get_by_label("Close the filing").click()
    assert not overflows(page)
    for view in ("Ask", "Batch", "History", "Filings", "Review"):
        go(page, view)
        expect(page).to_have_title(re.compile(f"^{view}"))
        page.wait_for_load_state("networkidle")
        assert not overflows(page)


def test_a_memo_is_marked_up_whether_pasted_or_uploaded_and_is_found_again(visit):
    page = visit("#verify")

    def is_marked_up(within):
        memo = page.locator(within).locator(".memo")
        expect(memo.locator("p .figure.bad")).to_have_text("$134 million")
        expect(memo.locator("td .figure.good")).to_have_text("$1,560 million")
        expect(memo.locator("h3")).to_have_text(f"Nonesuch {MARKUP}")

    page.get_by_label("The answer or memo").fill(MEMO)
    page.get_by_role("button", name="Verify", exact=True).click()
    is_marked_up("#verify-result")
    pasted = page.url
    pick(page.get_by_label("Upload a memo"), {"memo.md": MEMO.encode()})
    expect(page).not_to_have_url(pasted)
    page.reload()
    is_marked_up("#verify-result")
    expect(page.locator(".result > header")).to_contain_text("1 contradicted")
    short_id = page.locator(".result footer code").inner_text()

    go(page, "History")
    page.get_by_label("Search your answers").fill("nonesuch $134")
    expect(page.locator(".entries > li")).to_have_count(2)
    page.goto(f"{page.url.partition('#')[0]}#answer/{short_id}")
    is_marked_up("#answer-result")
    expect(page.locator("main img, main b")).to_have_count(0)


def test_the_api_docs_load_nothing_from_outside(visit):
    expect(visit("docs").get_by_text("Answer a question.")).to_be_visible()
