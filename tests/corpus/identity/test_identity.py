from datetime import date

import pytest

from lazarus.values.filing import Identity
from tests.support.covers import ACT, CAPTION, MASTHEAD, annual, of, quarterly
from tests.support.data import needs_data, real_filing
from tests.support.reading import read


@pytest.mark.parametrize(
    ("printed", "body", "company"),
    [
        ("ACME ANVIL CORP" + CAPTION, "Acme Anvil Corp makes anvils.", "Acme Anvil Corp"),
        ("Commission File No. 1-3619  ACME INC." + CAPTION, "", "ACME INC."),
        ("A C M E , I N C ." + CAPTION, "Acme, Inc. is old. Acme, Inc. is big.", "Acme, Inc."),
        ("anvils.com, inc." + CAPTION, "", "anvils.com, inc."),
        ("eAnvil Inc.\n____________" + CAPTION, "", "eAnvil Inc."),
        ("ACME ANVIL\nCORPORATION" + CAPTION, "", "ACME ANVIL CORPORATION"),
        ("ACME & SONS" + CAPTION, "Acme & Sons is old. Acme & Sons is big.", "Acme & Sons"),
        ("ACME ANVIL CO" + CAPTION, "The Acme-Anvil Company is old.", "The Acme-Anvil Company"),
        ("McACME’S CORPORATION" + CAPTION, "McAcme’s Corporation", "McAcme’s Corporation"),
        ("ACME CORPORATION\nACME POWER COMPANY" + CAPTION, "", "ACME CORPORATION"),
        (
            "Commission File Number  Exact Name of Registrant  State of Incorporation\n"
            "1-12609  A&B CORPORATION  California\n1-2348  ACME AND BOLT COMPANY  California",
            "",
            "A&B CORPORATION",
        ),
        (
            "1-12609 A&B CORPORATION California 94-3234914\nIndicate by check mark",
            "I have reviewed this Annual Report on Form 10-K for the year ended December 31, 2023 "
            "of A&B Corporation;",
            "A&B Corporation",
        ),
        (
            "Commission file number 001-02217" + CAPTION,
            "To the Board of Directors and Shareowners of The Acme Company and subsidiaries\n",
            "The Acme Company",
        ),
        ("ACME INC.\n(Exact name of Registrant as\nspecified in its charter)", "", "ACME INC."),
        ("Acme Bancorp\n(a Delaware corporation)\n1 Main Street", "", "Acme Bancorp"),
    ],
)
def test_the_company(printed, body, company):
    assert of(annual(name=printed), "", body).company == company


@pytest.mark.parametrize(
    ("cover", "form", "end"),
    [
        (annual("DECEMBER 31 , 2023"), "10-K", date(2023, 12, 31)),
        (annual("Dec. 30, 2023, or"), "10-K", date(2023, 12, 30)),
        (annual("30 September 2023"), "10-K", date(2023, 9, 30)),
        (annual().replace("year ended", "year ended:\n"), "10-K", date(2023, 12, 31)),
        (annual().replace("FORM 10-K", "F ORM 10‑K"), "10-K", date(2023, 12, 31)),
        (annual().replace("10-K", "10-K/A\n(Amendment No. 1)"), "10-K/A", date(2023, 12, 31)),
        (annual().replace("10-K", "20-F"), "20-F", date(2023, 12, 31)),
        (annual().replace("fiscal year", "52 weeks"), "10-K", date(2023, 12, 31)),
        (
            annual().replace(
                "ended December 31, 2023", "ended  Commission file\nMay 31, 2023  1-58"
            ),
            "10-K",
            date(2023, 5, 31),
        ),
        (quarterly("June 17, 2023 (24 weeks)"), "10-Q", date(2023, 6, 17)),
        (
            f"{MASTHEAD}FORM 8-K\nCURRENT {ACT}Date of Report (Date of earliest event reported): "
            f"May 5, 2023 (May 3, 2023)\nAcme Inc.{CAPTION}",
            "8-K",
            date(2023, 5, 5),
        ),
        (
            f"{MASTHEAD}FORM 8-K\nCURRENT {ACT}March 1, 2023\n(Date of Report)\nAcme Inc.{CAPTION}",
            "8-K",
            date(2023, 3, 1),
        ),
    ],
)
def test_the_form_and_its_period(cover, form, end):
    found = of(cover)

    assert (found.form, found.period_end) == (form, end)


def test_a_cover_is_found_behind_a_letter_that_mentions_another_form():
    letter = "Dear shareholders, see the Form 8-K we gave the Securities and Exchange Commission."

    assert of("", letter, annual()).form == "10-K"


@pytest.mark.parametrize(
    ("ended", "body", "year"),
    [
        ("January 1, 2023", "", 2022),
        ("June 30, 2023", "", 2023),
        ("January 28, 2023", "The year ended January 28, 2023 (“fiscal 2022”) was good.", 2022),
        ("January 28, 2023", "Fiscal 2022, which ended on January 29, 2022, was good.", 2023),
        ("January 28, 2023", "fiscal 2023 " * 9 + "fiscal 2022 " * 8, 2023),
        ("January 28, 2023", "fiscal 2023 " * 2 + "fiscal 2022 " * 9, 2022),
        ("February 3, 2024", "Sales rose in 2023. " * 9 + "They may fall in 2024.", 2023),
        ("March 31, 2023", "Sales rose in 2022. " * 9, 2023),
    ],
)
def test_a_year_has_the_name_that_the_company_gives_it(ended, body, year):
    assert of(annual(ended), "", body).fiscal_year == year


@pytest.mark.parametrize(
    ("ended", "body", "period"),
    [
        ("December 31, 2022", "See our report for the year ended June 30, 2022.", (2023, 2)),
        ("October 29, 2022", "Thirty-nine weeks ended. " + "Sales in 2022. " * 5, (2022, 3)),
        ("April 2, 2023", "April 2, 2023  January 1, 2023", (2023, 1)),
        ("November 20, 2022", "the fiscal year ended August 28, 2022", (2023, 1)),
        ("September 9, 2023", "36 Weeks Ended", (2023, 3)),
    ],
)
def test_a_quarter_is_counted_from_the_companys_year_end(ended, body, period):
    found = of(quarterly(ended), "", body)

    assert (found.fiscal_year, found.fiscal_quarter) == period


@pytest.mark.parametrize(
    ("text", "ticker"),
    [
        ("Trading Symbol(s)\n1.5% Notes  AN26  NYSE\nCommon Stock  ANVL  NYSE", "ANVL"),
        ("Trading symbol\nClass B Common Stock AN.B New York Stock Exchange", "AN.B"),
        ("Trading symbol\nCOMMON STOCK  ANVL  THE NASDAQ STOCK MARKET LLC", "ANVL"),
        ("Indicate by check mark\nOur common stock trades under the symbol “ZQ.”", "ZQ"),
        ("Indicate by check mark\nWe bought Bolt Inc. (NYSE: BOLT) in May.", None),
    ],
)
def test_the_ticker(text, ticker):
    assert of(annual() + text).ticker == ticker


@pytest.mark.parametrize(
    ("body", "aliases"),
    [
        ("Acme Anvil Corp (“AAC,” the “Company” or “we”) and the “SEC”", ("AAC",)),
        ("Acme Anvil Corp (Acme or the Company) makes anvils.", ("Acme",)),
        ("Acme Anvil Corp, formerly known as Bolt Works, Inc., is old.", ("Bolt Works, Inc.",)),
        ("We changed our name from Bolt, Inc. to Acme Anvil Corp. Sales rose.", ("Bolt, Inc.",)),
        ("We sued Spring Ltd., formerly known as Coil Ltd., in May.", ()),
    ],
)
def test_the_companys_other_names(body, aliases):
    assert of(annual(), "", body).aliases == aliases


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "Acme Announces Fourth Quarter Fiscal 2022 Results\nRENO, March 9, 2023 -- Acme, Inc. "
            "(NASDAQ: ACME) today announced results for the period ended January 28, 2023.",
            ("Acme, Inc.", "ACME", date(2023, 1, 28), 2022, 4),
        ),
        (
            "ACME RESORTS REPORTS SECOND QUARTER 2023 RESULTS\nReno, August 2, 2023 – Acme Resorts "
            "International (NYSE: AR) today reported results for the quarter ended June 30, 2023.",
            ("Acme Resorts International", "AR", date(2023, 6, 30), 2023, 2),
        ),
        (
            "July 20, 2023 – Acme & Sons (NYSE: AS) today announced results for second-quarter "
            "2023.\nSee our Annual Report on Form 10-K for the fiscal year ended January 1, 2023.",
            ("Acme & Sons", "AS", None, 2023, 2),
        ),
        (
            "April 27, 2023 – Acme, Inc. (NYSE: AC) today reported first-quarter 2023 results.\n"
            "Three Months Ended\n(In Millions, Except Per Share Amounts)  Apr 1, 2023  Apr 2, 2022",
            ("Acme, Inc.", "AC", date(2023, 4, 1), 2023, 1),
        ),
    ],
)
def test_an_earnings_release(text, expected):
    found = of(text)

    assert found.form == "earnings release"
    fields = ("company", "ticker", "period_end", "fiscal_year", "fiscal_quarter")
    assert tuple(getattr(found, field) for field in fields) == expected


def test_a_printed_annual_report():
    found = of(
        "2023 Annual Report",
        "We sued the owners of Stuart and won.",
        "To the Shareholders of Acme Anvil Corp:\nResults for the year ended December 31, 2023",
        "We have audited the balance sheets of Acme Anvil Corp and its subsidiaries.",
    )

    assert (found.company, found.form, found.fiscal_year) == (
        "Acme Anvil Corp",
        "annual report",
        2023,
    )


def test_what_is_not_said_is_not_guessed():
    assert of("Minutes of the anvil club, 3 May 2023. Tea was served.") == Identity()


@pytest.mark.parametrize(
    ("ended", "tagged", "year"), [("January 28", 2022, 2022), ("December 31", 2022, 2023)]
)
def test_a_tagged_year_is_believed_unless_it_cannot_be_this_one(ended, tagged, year):
    found = of(annual(f"{ended}, 2023"), declared=Identity(fiscal_year=tagged))

    assert found.fiscal_year == year


@needs_data
@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("FOOTLOCKER_2022_10K", ("Foot Locker, Inc.", "FL", "10-K", 2021, None)),
        ("FOOTLOCKER_2023Q3_10Q", ("Foot Locker, Inc.", "FL", "10-Q", 2022, 3)),
        ("BESTBUY_2024Q2_10Q", ("Best Buy Co., Inc.", "BBY", "10-Q", 2024, 2)),
        ("AMCOR_2023Q4_EARNINGS", ("Amcor plc", "AMCR", "earnings release", 2023, 4)),
    ],
)
def test_real_filings(name, expected):
    found = read(real_filing(name)).identity

    fields = ("company", "ticker", "form", "fiscal_year", "fiscal_quarter")
    assert tuple(getattr(found, field) for field in fields) == expected
