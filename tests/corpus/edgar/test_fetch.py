import json
from itertools import pairwise

import pytest
from filelock import FileLock

from lazarus.corpus.edgar.client import open_edgar
from lazarus.corpus.edgar.index import find_registrant, find_submissions
from tests.support.edgar import CIK, Site, income_statement, inline_filing, submission
from tests.support.reading import lazarus

AGENT = "Example Ltd admin@example.com"
RELEASE = "Acme Anvil Corp today announced a new anvil."


def file_10k(site, year, **more):
    content = inline_filing(income_statement(year), year=year)
    return site.file("10-K", f"{year}-12-31", f"{year + 1}-02-15", content, **more)


@pytest.fixture
def site():
    with Site().serving() as site:
        yield site


@pytest.fixture
def command(site, settings):
    def command(*arguments, agent=AGENT, **more):
        return lazarus(
            settings.home, *arguments, edgar_url=site.url, edgar_user_agent=agent, **more
        )

    return command


def stored(command):
    return json.loads(command("documents", "--json").stdout)["documents"]


def test_the_years_asked_for_are_fetched_politely_ingested_and_not_fetched_again(site, command):
    file_10k(site, 2023)
    site.file("10-K/A", "2022-12-31", "2023-04-01", "<html></html>")
    wanted = [file_10k(site, 2022), file_10k(site, 2021, older=True)]
    file_10k(site, 2020, older=True)

    first = command("fetch", "anvl", "--form", "10k", "--years", "2021-2022")
    times = [time for _, _, time in site.requests]
    again = command("fetch", "ANVL", "--years", "FY2021 to FY2022")

    assert first.stdout.endswith("Added 2, duplicates 0, failed 0.\n")
    assert again.stdout.endswith("Added 0, duplicates 2, failed 0.\n")
    assert [path for path in site.paths if "Archives" in path] == wanted
    assert {agent for _, agent, _ in site.requests} == {AGENT}
    assert min(later - earlier for earlier, later in pairwise(times)) >= 0.2
    assert [(f["fiscal_year"], f["ticker"], f["aliases"]) for f in stored(command)] == [
        (year, "ANVL", ["ROADRUNNER TRAPS INC"]) for year in (2022, 2021)
    ]


def test_with_no_years_the_latest_is_fetched_and_an_8k_comes_with_its_exhibits(site, command):
    whole = submission(("8-K", "See Exhibit 99.1."), ("EX-99.1", RELEASE), form="8-K")
    site.file("8-K", "2022-05-01", "2022-05-02", whole.replace("anvil", "spring"))
    latest = site.file("8-K", "2023-05-01", "2023-05-02", whole)
    file_10k(site, 2010, older=True)

    command("fetch", CIK, "--form", "8-K")

    (filing,) = stored(command)
    assert site.paths == [f"/submissions/CIK{CIK:010}.json", latest]
    assert command("documents", "show", filing["name"], "--page", 2).stdout == f"{RELEASE}\n"


@pytest.mark.parametrize(
    ("year_end", "form", "ended", "years"),
    [
        ("0928", "10-Q", "2023-12-30", [2024]),
        ("1231", "10-K", "2023-01-01", [2022]),
        ("1231", "10-Q", "2023-04-02", [2023]),
        ("0131", "10-Q", "2023-07-29", [2023, 2024]),
    ],
)
def test_years_are_fiscal_years(settings, monkeypatch, year_end, form, ended, years):
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    with Site(year_end).serving() as site:
        site.file(form, ended, ended, "<html></html>")
        settings = settings.changed(edgar_url=site.url, edgar_user_agent=AGENT)
        with open_edgar(settings) as edgar:
            acme = find_registrant(edgar, settings, str(CIK))
            found = [
                year
                for year in range(2020, 2027)
                if find_submissions(edgar, acme, [form], range(year, year + 1))
            ]

    assert found == years


def test_a_block_stops_every_request_and_keeps_what_had_arrived(site, command):
    _, blocked, unasked = (file_10k(site, year) for year in (2023, 2022, 2021))
    site.replies[blocked] = [(403, "<title>SEC.gov | Request Rate Threshold Exceeded</title>")]

    first = command("fetch", CIK, "--years", "2021-2023")
    made = len(site.requests)
    again = command("fetch", CIK, "--years", "2021-2023")

    assert (first.exit_code, first.stdout.splitlines()[-1]) == (
        1,
        "Added 1, duplicates 0, failed 2.",
    )
    assert "blocked this address for 10 minutes" in first.stdout
    assert "Try again in 10 minutes" in again.stderr
    assert unasked not in site.paths and len(site.requests) == made


def test_a_passing_fault_is_retried_and_a_missing_or_huge_file_costs_only_itself(site, command):
    missing, huge, shaky = (file_10k(site, year) for year in (2023, 2022, 2021))
    del site.replies[missing]
    site.replies[huge] = "x" * (2**20 + 1)
    site.replies[shaky] = [(503, "Busy"), (200, site.replies[shaky])]

    result = command("fetch", CIK, "--years", "2021-2023", max_file_mb=1)

    assert result.stdout.endswith("Added 1, duplicates 0, failed 2.\n")
    assert "answered 404" in result.stdout and "limit of 1 MB" in result.stdout


@pytest.mark.parametrize(
    ("arguments", "agent", "cause"),
    [
        (["ANVL"], "", "Set LAZARUS_EDGAR_USER_AGENT"),
        (["ANVL"], "admin@example.com", "Set LAZARUS_EDGAR_USER_AGENT"),
        (["ANVL"], f"{AGENT}\r\nX-Other: 1", "Set LAZARUS_EDGAR_USER_AGENT"),
        (["ANVL", "--years", "recent"], AGENT, "such as 2023 or 2021-2024"),
        (["ANVL", "--collection", "/"], AGENT, "collection's name"),
    ],
)
def test_a_bad_request_is_never_sent(site, command, arguments, agent, cause):
    result = command("fetch", *arguments, agent=agent)

    assert result.exit_code and cause in result.stderr
    assert site.requests == []


@pytest.mark.parametrize(
    ("arguments", "reply", "cause"),
    [
        (["NOPE"], None, "lists no ticker 'NOPE'"),
        ([CIK, "--years", "1999"], None, "no 10-K of ACME ANVIL CORP for FY1999"),
        ([CIK], [(403, "Undeclared Automated Tool")], "refused the request (403)"),
        ([CIK], "<html>Maintenance</html>", "not a list of submissions"),
    ],
)
def test_what_cannot_be_fetched_says_why(site, command, arguments, reply, cause):
    file_10k(site, 2023)
    if reply:
        site.replies[f"/submissions/CIK{CIK:010}.json"] = reply

    result = command("fetch", *arguments)

    assert (result.exit_code, cause in result.stderr) == (1, True)


def test_two_commands_never_download_at_once(site, command, settings):
    with FileLock(settings.home / "edgar.lock"):
        refused = command("gazetteer")
    allowed = command("gazetteer")

    assert "Another command is downloading" in refused.stderr
    assert allowed.stdout == "Tickers listed 1, filings updated 0.\n"
    assert site.paths == ["/files/company_tickers.json"]


def test_statements_that_are_in_an_exhibit_are_fetched_with_their_report(site, command):
    form = inline_filing("<p>The statements are in Exhibit&#160;13.</p>")
    own = site.file("10-K", "2023-12-31", "2024-02-15", form)
    whole = submission(("10-K", form), ("EX-13", f"<html><body>{income_statement()}</body></html>"))
    site.replies[own.replace("acme.htm", f"{CIK:010}-24-000000.txt")] = whole

    command("fetch", CIK)
    again = command("fetch", CIK)

    (filing,) = stored(command)
    assert "income statement" in command("documents", "show", filing["name"]).stdout
    assert again.stdout.endswith("Added 0, duplicates 1, failed 0.\n")


def test_a_40f_comes_with_its_exhibits(site, command):
    whole = submission(("40-F", "See Exhibit 99.2."), ("EX-99.2", RELEASE), form="40-F")
    site.file("40-F", "2023-12-31", "2024-03-01", whole)

    command("fetch", CIK, "--form", "40-F")

    assert [filing["pages"] for filing in stored(command)] == [2]


def test_a_10k_is_found_under_its_other_names_and_each_missing_year_is_named(site, command):
    for form, year in (("10-K405", 2000), ("10-KT", 2002)):
        site.file(form, f"{year}-12-31", f"{year + 1}-03-01", inline_filing("<p>A</p>", year=year))

    result = command("fetch", CIK, "--years", "2000-2003")

    assert "EDGAR has no 10-K of ACME ANVIL CORP for FY2001, FY2003." in result.stdout
    assert result.stdout.endswith("Added 2, duplicates 0, failed 0.\n")
