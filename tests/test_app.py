import json

import pytest
from click.testing import CliRunner

import lazarus
from lazarus import Lazarus, LazarusError
from lazarus.service.cli import main
from tests.conftest import SAMPLE
from tests.support.data import needs_data, real_filing
from tests.support.replies import CAPEX

LEXICAL = {"dense": False, "rerank": False}


@pytest.fixture
def app(engine):
    with Lazarus(home=str(engine.settings.home), **LEXICAL) as app:
        yield app


def run(engine, *arguments):
    home = {"LAZARUS_HOME": str(engine.settings.home), "LAZARUS_RERANK": "false"}
    return CliRunner().invoke(main, arguments, env=home)


def test_the_package_exports_only_the_class_and_its_error():
    assert lazarus.__all__ == ["Lazarus", "LazarusError"]


def test_the_class_ingests_searches_asks_and_verifies(tmp_path):
    with Lazarus(home=tmp_path, **LEXICAL) as app:
        assert len(app.ingest(str(SAMPLE / "nonesuch-2024-10k.pdf")).added) == 1
        assert app.search(CAPEX, k=1)[0].page == 7
        assert app.ask(CAPEX).value.amount == 128_000_000
        assert app.verify(CAPEX, "$128 million").verdict == "supported"


def test_filters_hide_the_other_filings(app):
    answer = app.ask(CAPEX, filters={"fiscal_year": 2023})
    assert (answer.status, answer.abstention) == ("abstained", "period_missing")


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda app: app.ask("  "), "empty"),
        (lambda app: app.ask("why? " * 100_000), "limit"),
        (lambda app: app.ask("\ud800"), "Unicode"),
        (lambda app: app.ask(CAPEX, filters={"year": 2024}), "year"),
        (lambda app: app.search(CAPEX, k=0), "k must"),
        (lambda app: app.verify(CAPEX, ""), "answer is empty"),
    ],
)
def test_bad_input_gets_an_error_that_names_the_cause(app, call, message):
    with pytest.raises(LazarusError, match=message):
        call(app)


def test_a_bad_setting_is_named(tmp_path):
    with pytest.raises(LazarusError, match="retries"):
        Lazarus(home=tmp_path, retries=-1)


def test_an_empty_store_abstains_and_says_what_to_do(tmp_path):
    with Lazarus(home=tmp_path, **LEXICAL) as app:
        answer = app.ask("What was revenue in 2024?")
    assert answer.status == "abstained"
    assert "ingest" in answer.answer


def test_ask_prints_the_answer_its_source_and_its_status(engine):
    output = run(engine, "ask", CAPEX).output
    assert "$128 million" in output.splitlines()[0]
    assert "FY2024 10-K, page 7" in output
    assert "VERIFIED" in output


def test_ask_prints_the_body_of_the_query_route(engine):
    body = json.loads(run(engine, "ask", CAPEX, "--json").output)
    assert body["value"] == {"amount": 128_000_000, "unit": "usd"}


def test_verify_prints_the_right_figure_for_a_wrong_one(engine):
    output = run(engine, "verify", CAPEX, "It was $128 billion.").output
    assert output.startswith("CONTRADICTED")
    assert "expected $128 million" in output


@needs_data
def test_a_real_statement_line_is_verified_on_its_page(tmp_path):
    with Lazarus(home=tmp_path, **LEXICAL) as app:
        app.ingest([real_filing("3M_2018_10K"), real_filing("3M_2019_10K")])
        answer = app.ask("What was 3M's capital expenditure in FY2018?")
    assert (answer.status, answer.value.amount) == ("verified", 1_577_000_000)
    assert (answer.citations[0].document, answer.citations[0].page) == (
        "3M Company FY2018 10-K",
        60,
    )
