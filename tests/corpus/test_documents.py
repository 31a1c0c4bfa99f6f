import json

import pytest

from lazarus.corpus.ingest.gaps import find_gaps
from lazarus.values.filing import Filing
from tests.support.filings import write_filing
from tests.support.reading import lazarus

OLD, NEW = "nonesuch-2023-10k.pdf", "nonesuch-2024-10k.pdf"


@pytest.fixture
def documents(own_engine):
    return lambda *arguments: lazarus(own_engine.settings.home, "documents", *arguments)


def listed(documents, *options):
    return [
        found["name"] for found in json.loads(documents("--json", *options).stdout)["documents"]
    ]


def test_listing_is_newest_first_and_may_be_filtered(documents):
    heading, first, _ = documents().stdout.splitlines()

    assert heading.split()[:2] == ["Hash", "Filing"]
    assert "Nonesuch Kites, Inc. FY2024 10-K  2024-12-31" in first
    assert listed(documents) == [NEW, OLD]
    assert listed(documents, "--fiscal-year", "2023") == [OLD]


def test_showing_a_filing_and_one_of_its_pages(documents, own_engine):
    filing = next(found for found in own_engine.corpus().filings if found.name == NEW)
    income = own_engine.corpus().statements(filing.sha256)[0]

    lines = [" ".join(line.split()) for line in documents("show", NEW).stdout.splitlines()]
    page = documents("show", filing.sha256[:8], "--page", income.page).stdout

    assert {"fiscal year 2024", "vectors no", f"page {income.page} income statement"} <= set(lines)
    assert "Net sales  $ 1,755" in page


def test_removing_takes_the_stored_copy_too(documents, own_engine):
    corpus = own_engine.corpus()
    (original,) = (corpus.original(found.sha256) for found in corpus.filings if found.name == OLD)

    assert documents("remove", OLD).exit_code == 0
    assert listed(documents) == [NEW]
    assert not original.exists()


@pytest.mark.parametrize("more", [["typo.pdf"], [""], ["--collection", "other"]])
def test_a_mistake_removes_nothing(documents, more):
    result = documents("remove", OLD, *more)

    assert (result.exit_code, "There is no filing" in result.stderr) == (1, True)
    assert listed(documents) == [NEW, OLD]


def test_gaps_are_shown_by_company(documents, own_engine, tmp_path):
    earlier = write_filing(tmp_path / "f.pdf", company="NONESUCH KITES INC", year=2020)
    own_engine.ingest([earlier], vectors=False)

    _, row = documents("gaps").stdout.splitlines()

    assert row == "Nonesuch Kites, Inc.  FY2020 to FY2024  FY2021, FY2022"


@pytest.mark.parametrize(
    ("held", "gaps"),
    [
        ([("10-K", 2021, None), ("10-K/A", 2022, None), ("10-K", 2023, None)], ["FY2022"]),
        ([("10-K", 2021, None), ("10-Q", 2022, 2)], []),
        ([("10-Q", 2021, 3), ("10-Q", 2022, 2)], ["FY2021", "Q1 FY2022"]),
        ([("8-K", None, None)], []),
    ],
)
def test_what_counts_as_a_gap(held, gaps):
    place = {"sha256": "", "name": "", "media_type": "pdf", "pages": 1}
    filings = [Filing(form=f, fiscal_year=y, fiscal_quarter=q, **place) for f, y, q in held]

    assert find_gaps(filings) == gaps
