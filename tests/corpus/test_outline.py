import pytest

from lazarus.corpus.structure.outline import outline, section_of
from lazarus.values.filing import Page

PROSE = "Anvils are heavy, and we sell a great many of them. " * 7
NOTES = "Item 8. Financial Statements\n\nNotes to Consolidated Financial Statements\n\n"


def sections(*texts, form="10-K"):
    pages = [Page(number, text) for number, text in enumerate(texts, 1)]
    return [section_of(blocks) for blocks in outline(pages, form).values()]


@pytest.mark.parametrize(
    "heading",
    ["Item 1A. Risk Factors", "ITEM 1A — RISK FACTORS.", "Item 1(a).\nRisk Factors Affecting Us"],
)
def test_items_have_their_usual_titles(heading):
    assert sections(f"{heading}\n\n{PROSE}", PROSE) == ["Item 1A. Risk Factors"] * 2


def test_contents_and_cross_references_start_no_item():
    contents = "".join(f"Item {n}.  Properties  {n + 3}\n" for n in range(2, 7))
    pointer = "Item 1A. Risk Factors of this report lists more."

    found = sections(
        contents, f"{contents}\nItem 1. Business\n\n{PROSE * 2}", f"{pointer}\n{PROSE}"
    )

    assert found == ["", "Item 1. Business", "Item 1. Business"]


@pytest.mark.parametrize("style", ["Note {}. {}", "NOTE {} – {}", "{}. {}", "({}) {}"])
def test_notes_are_followed_in_order_and_footnotes_are_not_notes(style):
    first, second = style.format(1, "Policies"), style.format(2, "Leases")

    found = sections(f"{NOTES}{first}\n\n{PROSE}", f"{second}\n\n(7) Includes Rent\n\n{PROSE}")

    assert found[1] == "Item 8. Financial Statements > Note 2. Leases"


def test_statements_at_the_back_and_exhibits_leave_the_last_item():
    found = sections(
        f"Item 15. Exhibits\n\n{PROSE}",
        f"Report of Independent Registered Public Accounting Firm\n\n{PROSE}",
        f"Exhibit 21.1\n\n{PROSE}",
    )

    assert found == ["Item 15. Exhibits", "Item 8. Financial Statements", "Exhibit 21.1"]


def test_a_discussion_may_open_with_a_sentence():
    opening = "The following is Management’s discussion and analysis of the results of Acme Bank."

    assert sections(opening, form="10-Q") == ["Item 2. Management's Discussion and Analysis"]


def test_running_headers_and_page_numbers_are_left_out():
    bodies = [
        f"{word} are sold here." for word in ("Anvils", "Bolts", "Coils", "Dyes", "Eggs", "Fans")
    ]
    pages = [Page(n, f"Acme | 10-K | {n}\n\n{body}\n\n{n}") for n, body in enumerate(bodies, 1)]

    assert [block.lines for block in outline(pages, "10-K")[2]] == [("Bolts are sold here.",)]


FIRST_NOTE = "Item 8. Financial Statements > Note 1. Basis of Presentation"


@pytest.mark.parametrize(
    "item", ["Item 5. Market for Equity", "Item 7A. Market Risk", "Signatures"]
)
@pytest.mark.parametrize(
    "opening",
    [
        "Notes to Consolidated Financial Statements\n\n1. Basis of Presentation\n\n",
        "NOTE 1\n\nBasis of Presentation\n\n",
        "Note 1. Basis of Presentation. ",
        "Note 1 – Basis of Presentation ",
    ],
)
def test_notes_are_the_statements_whatever_item_they_follow(item, opening):
    found = sections(f"Item 1. Business\n\n{item}\n\n{PROSE}", opening + PROSE)

    assert found[1] == FIRST_NOTE


def test_a_cross_reference_to_a_note_starts_none():
    found = sections(f"Item 7A. Market Risk\n\nNote 2. Leases\n\n1. General\n\n{PROSE}")

    assert found == ["Item 7A. Market Risk"]


def test_item_8_starts_on_the_page_that_lists_its_notes():
    listed = "".join(f"Note {n}. Policies  {n + 40}\n" for n in range(1, 6))

    found = sections("Item 7A. Market Risk", f"Item 8. Financial Statements\n{listed}", PROSE)

    assert found[2] == "Item 8. Financial Statements"


@pytest.mark.parametrize(
    ("item", "section"),
    [
        ("Item 7A. Market Risk", "Item 8. Financial Statements"),
        ("Item 9A. Controls and Procedures", "Item 9A. Controls and Procedures"),
    ],
)
def test_an_auditors_report_starts_the_statements_unless_it_is_on_the_controls(item, section):
    report = "Report of Independent Registered Public Accounting Firm\n\nTo the Board of Acme\n\n"

    assert sections(f"{item}\n\n{PROSE}", report + PROSE)[1] == section


def test_an_items_number_at_the_head_of_a_page_takes_no_title():
    found = sections("Item 1A. Risk Factors", f"Item 1A\n\nBusiness\n\n{PROSE}")

    assert found[1] == "Item 1A. Risk Factors"


@pytest.mark.parametrize(
    "heading",
    [
        "Item 7. M\n\nanagement's Discussion and Analysis",
        "It\n\nem 7. Management's Discussion and Analysis",
        "Item 7.\n\nManagement's Discussion and Analysis. The following is a summary of this year.",
    ],
)
def test_a_heading_may_be_cut_in_two_or_run_into_its_paragraph(heading):
    found = sections(f"Item 6. [Reserved]\n\n{heading}\n\n{PROSE}")
    assert found == ["Item 7. Management's Discussion and Analysis"]


@pytest.mark.parametrize(
    ("item", "section"),
    [
        ("Item 16. Form 10-K Summary", "Item 8. Financial Statements > Note 2. Leases"),
        ("Item 7. Management's Discussion", "Item 7. Management's Discussion and Analysis"),
    ],
)
def test_a_balance_sheet_with_no_title_starts_the_statements_outside_the_discussion(item, section):
    rows = "Total assets  9  8\nTotal liabilities and stockholders' deficit  9  8"
    assert sections(item, rows, f"2. Leases\n\n{PROSE}")[-1] == section
