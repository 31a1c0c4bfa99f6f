from lazarus.service.coverage import coverage_of
from lazarus.values.filing import Correction
from tests.support.filings import write_filing
from tests.support.service import client_for, problem


def test_the_reports_between_a_companys_filings_that_are_not_held_are_named(own_engine, tmp_path):
    annual = [write_filing(tmp_path / f"{year}.pdf", year=year) for year in (2020, 2023)]
    quarter = write_filing(tmp_path / "q2.pdf", year=2022, form="10-Q", ended="June 30, 2022")
    own_engine.ingest([*annual, quarter], vectors=False)
    [undated] = [f for f in own_engine.corpus().filings if f.form == "10-Q"]
    own_engine.correct(undated.sha256, Correction(fiscal_year=2022, fiscal_quarter=2))
    coverage = coverage_of("acme anvil", own_engine.corpus())
    assert [filing.fiscal_year for filing in coverage.filings] == [2023, 2022, 2020]
    assert coverage.missing == (
        "FY2021 10-K",
        "Q1 FY2022 10-Q",
        "Q3 FY2022 10-Q",
        "FY2022 10-K",
        "Q1 FY2023 10-Q",
        "Q2 FY2023 10-Q",
        "Q3 FY2023 10-Q",
    )
    assert coverage_of("Nonesuch", own_engine.corpus()).missing == ()
    assert "no filings of Bolt" in problem(client_for(own_engine).get("/v1/company?name=Bolt"), 404)
