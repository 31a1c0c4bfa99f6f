import csv
import io

import pytest
from openpyxl import Workbook, load_workbook

from lazarus.errors import InputError, JudgeError
from lazarus.service.batch.questions import BatchQuestion, from_file
from lazarus.service.batch.running import run_batch
from lazarus.values.caller import OWNER
from tests.support.service import EVENTS, REVENUE, client_for, events, problem, site_of

GRID = {
    "companies": ["Nonesuch", "Acme Anvil"],
    "metrics": ["revenue", "net income"],
    "periods": ["2023", "FY2024"],
}
FORMULAS = ["=1+1", "+1+1", "-1+1", "@SUM(1)", "\t=1+1", "＝1+1"]


def rows_of(content):
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))


def test_companies_by_metrics_become_a_grid_of_only_verified_numbers(firm):
    book = load_workbook(
        io.BytesIO(client_for(firm).post("/v1/batches?format=xlsx", json=GRID).data)
    )
    assert list(book["Grid"].values) == [
        ("company", "period", "revenue (usd)", "net income (usd)"),
        ("Nonesuch", "FY2023", 1_560_000_000, 134_000_000),
        ("Nonesuch", "FY2024", 1_755_000_000, 186_000_000),
        ("Acme Anvil", "FY2023", 8_642_000_000, 1_300_000_000),
        ("Acme Anvil", "FY2024", "abstained", "abstained"),
    ]
    heading, first, *_ = book["Answers"].values
    assert "FY2023 10-K, page " in first[heading.index("citations")]


def test_a_batch_streams_its_rows_and_is_recalled_without_asking_again(firm):
    client = client_for(firm)
    names, data = zip(
        *events(client.post("/v1/batches", json=GRID, headers=EVENTS).text), strict=True
    )
    assert names == ("plan", *["row"] * 8, "batch")
    path, recorded = f"/v1/batches/{data[-1]['id']}", firm.audit.length()
    assert client.get(path).json == data[-1]
    assert rows_of(client.get(f"{path}?format=csv").data)[0]["value"] == "1560000000"
    assert firm.audit.length() == recorded
    problem(client.get(f"/v1/batches/{data[1]['answer']['id']}"), 404)


def test_text_that_looks_like_a_formula_stays_text(client):
    path = f"/v1/batches/{client.post('/v1/batches', json={'questions': FORMULAS}).json['id']}"
    rows = rows_of(client.get(f"{path}?format=csv").data)
    assert [row["question"] for row in rows] == [f"'{formula}" for formula in FORMULAS]
    sheet = load_workbook(io.BytesIO(client.get(f"{path}?format=xlsx").data))["Answers"]
    assert [(cell.value, cell.data_type) for cell in sheet["D"][1:]] == [(f, "s") for f in FORMULAS]


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({}, "The batch is empty"),
        ({"companies": ["A"]}, "Name at least one metric."),
        ({"questions": [REVENUE, " "]}, "Question 2: The question is empty."),
        (dict.fromkeys(GRID, tuple(map(str, range(1950, 2100)))), "up to 2,000 questions"),
    ],
)
def test_a_bad_batch_is_refused_before_any_of_it_is_asked(firm, body, cause):
    recorded = firm.audit.length()
    assert cause in problem(client_for(firm).post("/v1/batches", json=body), 422)
    assert firm.audit.length() == recorded


def test_a_question_that_fails_costs_only_its_row(firm):
    def ask(question):
        if question == "bad":
            raise JudgeError("The judge failed to run.")
        return firm.ask(question)

    questions = [BatchQuestion(question="bad"), BatchQuestion(question=REVENUE)]
    batch = run_batch(firm, OWNER, questions, ask, lambda _row: None)
    assert [row.status for row in batch.rows] == ["error", "verified"]


@pytest.mark.parametrize(
    "text",
    [
        "company,metric,period\nNonesuch,revenue,FY2024\n",
        "\ufeffCoverage;;\r\n;;\r\nTicker;Line Item;Year\r\n Nonesuch ;revenue;2024.0\r\n;;\r\n",
        "FY\tMETRIC\tIssuer\n2024\trevenue\tNonesuch",
        f"Question\n{REVENUE}\n",
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, text):
    (path := tmp_path / "batch.csv").write_text(text, encoding="utf-8", newline="")
    assert [item.question for item in from_file(path, (), (), ())] == [REVENUE]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("company,metric\nA,revenue\nB,\n", "Line 3 of batch.csv has no metric"),
        ("metric,period\nrevenue,2024\n", "Line 2 of batch.csv has no company"),
        ("company,metric,period\nA,revenue,2024\n,,2023\n", "Line 3 of batch.csv has no company"),
        ("company,metric,period\nA,cash,45657\n", "The period '45657' is unclear"),
        ("company,metric,period\nA,cash,03/04/2023\n", "The period '03/04/2023' is unclear"),
        ("firm,thing\nA,revenue\n", "no header row"),
    ],
)
def test_an_unclear_file_names_its_cause(tmp_path, text, cause):
    (path := tmp_path / "batch.csv").write_text(text)
    with pytest.raises(InputError, match=cause):
        list(from_file(path, (), (), ()))


def test_a_question_takes_the_company_and_period_of_its_row(tmp_path):
    rows = ["question,company,year", "What was revenue?,Acme,2023", f"{REVENUE},nonesuch,2024"]
    (path := tmp_path / "batch.csv").write_text("\n".join(rows))
    asked = [item.question for item in from_file(path, (), (), ())]
    assert asked == ["Acme, FY2023: What was revenue?", REVENUE]


def test_the_command_fills_a_sheet_of_companies_from_its_options(firm, tmp_path):
    book, out = Workbook(), tmp_path / "out.csv"
    for row in (["Company", "Year"], ["Nonesuch", 2024], ["Acme Anvil", 2023]):
        book.active.append(row)
    book.save(path := tmp_path / "companies.xlsx")
    result = site_of(firm).invoke("batch", path, "--metric", "revenue", "--out", out)
    assert result.stderr.splitlines()[-1] == "2 verified"
    assert [row["value"] for row in rows_of(out.read_bytes())] == ["1755000000", "8642000000"]
    assert "would overwrite" in site_of(firm).invoke("batch", path, "--out", path, status=2).stderr
