import json
import random
from datetime import date

import pytest

from lazarus.corpus.identity.names import name_key
from lazarus.values.filing import Identity
from tests.support.covers import ACT, CAPTION, MASTHEAD, annual, identified, of, quarterly
from tests.support.data import DATA, needs_data

CERTIFIED = "I have reviewed this Annual Report on Form 10-K of {};"
AUDITED = "To the Shareholders of {0}:\nWe have audited the balance sheets of {0} as of May."
BUYING = "We are buying Bolt Works, Inc. The shareholders of Bolt Works, Inc. and we agreed."


@pytest.mark.parametrize(
    "name",
    [
        "Quillfeather Marlin Corporation",
        "Anvil Employers Holdings, Inc.",
        "Reno Stock Exchange, Inc.",
        "Commission Anvils Inc.",
        "1-800-ANVILS.COM, Inc.",
        "Anvil Holding AB (publ)",
    ],
)
def test_a_name_may_hold_the_forms_own_words(name):
    assert of(annual(name=name + CAPTION), BUYING).company == name


@needs_data
def test_names_from_the_secs_list():
    listed = json.loads((DATA / "sec" / "company_tickers.json").read_bytes()).values()
    names = random.Random(0).sample(sorted({row["title"] for row in listed}), 150)

    read = [of(annual(name=name + CAPTION), BUYING).company or "" for name in names]

    assert list(map(name_key, read)) == list(map(name_key, names))


def test_a_name_split_at_a_ligature_is_made_whole():
    assert of(annual(name="Na ti onal Anvil Corpora ti on" + CAPTION)).company == (
        "National Anvil Corporation"
    )


@pytest.mark.parametrize(
    "witness",
    [[CERTIFIED.format("Bolt Inc.")], [AUDITED.format("Bolt Inc.")], ["Bolt Inc.\nText."] * 3],
)
def test_one_witness_against_the_cover_is_reported_and_outweighed(witness):
    found, disputes = identified(annual(), "", *witness)

    assert found.company == "ACME ANVIL CORP"
    assert "Bolt Inc" in disputes["company"]


def test_a_company_on_which_the_witnesses_split_is_left_unknown():
    found, disputes = identified(annual(), declared=Identity(company="Bolt Inc."))

    assert found.company is None
    assert disputes["company"].endswith("left unknown")


def test_a_third_witness_settles_it():
    body = CERTIFIED.format("Bolt Inc.")

    assert of(annual(), "", body, declared=Identity(company="BOLT INC")).company == "Bolt Inc."


@pytest.mark.parametrize("tagged", ["ANVIL ACME CORP /DE/", "ACME ANVL CORP", "ACME"])
def test_edgars_way_of_writing_a_name_is_no_disagreement(tagged):
    found, disputes = identified(annual(), declared=Identity(company=tagged))

    assert (found.company, disputes) == ("ACME ANVIL CORP", {})


def test_a_former_name_is_no_disagreement():
    renamed = "We changed our name from Bolt Inc. to Acme Anvil Corp in May.\n"

    assert identified(annual(), "", renamed + AUDITED.format("Bolt Inc.")).disputes == {}


@pytest.mark.parametrize(
    ("cover", "body"),
    [
        ("ACME, INC.\nACME, L.P." + CAPTION, "Acme, Inc. owns Acme, L.P."),
        ("Acme, Inc." + CAPTION + "Delaware  12-3456789\nAcme, L.P." + CAPTION, ""),
        (
            "File Number  Exact Name of Registrant\n1-126  Acme, Inc.\n1-234  Acme, L.P.",
            CERTIFIED.format("Acme, Inc.") + CERTIFIED.format("Acme, L.P."),
        ),
    ],
)
def test_co_registrants(cover, body):
    found = of(annual(name=cover), "Indicate by check mark", body)

    assert (found.company, found.co_registrants) == ("Acme, Inc.", ("Acme, L.P.",))


def test_a_former_name_on_the_cover_is_no_co_registrant():
    found = of(annual() + "Bolt Inc.\n(Former name or former address)")

    assert (found.co_registrants, found.aliases) == ((), ("Bolt Inc.",))


def test_a_span_that_ends_in_another_month_does_not_give_the_quarter():
    body = "Three Months Ended\nMarch 31,\n" * 3 + "Nine Months Ended December 31, 2023  1,200"

    assert of(quarterly("March 31, 2023"), "", body).fiscal_quarter == 1


def test_a_quarter_on_which_the_witnesses_split_is_left_unknown():
    body = "Nine Months Ended June 30, 2023. See the year ended December 31, 2022."

    found, disputes = identified(quarterly("June 30, 2023"), "", body, "September 30, 2022")

    assert (found.fiscal_year, found.fiscal_quarter) == (None, None)
    assert "left unknown" in disputes["fiscal_quarter"]


def test_a_tagged_quarter_is_checked_against_the_period_end():
    body = "Six Months Ended June 30, 2023. See the year ended December 31, 2022."

    found, disputes = identified(
        quarterly("June 30, 2023"), "", body, declared=Identity(fiscal_quarter=1)
    )

    assert (found.fiscal_quarter, list(disputes)) == (2, ["fiscal_quarter"])


def test_a_cover_left_as_it_was_last_year_is_not_believed():
    body = (
        "Year Ended December 31, 2024\nIn connection with the Annual Report of Acme Anvil Corp on "
        "Form 10-K for the year ended December 31, 2024, the undersigned certifies."
    )

    found, disputes = identified(annual("December 31, 2023"), "", body)

    assert (found.period_end, found.fiscal_year, list(disputes)) == (None, None, ["period_end"])


YEAR = "For the fiscal year ended December 31, 2023\n"
MONTHS = "For the transition period from July 1, 2023 to December 31, 2023\n"


@pytest.mark.parametrize(
    ("top", "form", "start"),
    [
        (f"10-K\nT ANNUAL {ACT}{YEAR}¨ TRANSITION {ACT}", "10-K", None),
        (f"10-K\n☒ ANNUAL {ACT}{YEAR}☐ TRANSITION {ACT}{MONTHS}", "10-K", None),
        (f"10-K\n☐ ANNUAL {ACT}{YEAR}☒ TRANSITION {ACT}{MONTHS}", "10-KT", date(2023, 7, 1)),
        (f"10-K\nANNUAL {ACT}TRANSITION {ACT}{MONTHS}", "10-KT", date(2023, 7, 1)),
        (f"10-KT/A\n☒ TRANSITION {ACT}{MONTHS}", "10-KT/A", date(2023, 7, 1)),
    ],
)
def test_a_transition_report(top, form, start):
    found = of(f"{MASTHEAD}FORM {top}Acme Inc.{CAPTION}")

    assert (found.form, found.period_start, found.period_end) == (form, start, date(2023, 12, 31))


def test_a_proxy_is_of_the_year_that_it_reports_on():
    found = of(
        f"{MASTHEAD}SCHEDULE 14A\nProxy Statement Pursuant to Section 14(a)\n"
        "☐ Preliminary Proxy Statement\n☒ Definitive Proxy Statement\n"
        "Acme Inc.\n(Name of Registrant as Specified In Its Charter)",
        "We meet on March 7, 2024. Ratify the auditor for the year ended September 30, 2024.",
        "Pay for the fiscal year ended September 30, 2023.",
    )

    assert (found.company, found.form, found.fiscal_year) == ("Acme Inc.", "DEF 14A", 2023)
